/* Assimp silently drops an indented line, and a vertex with a number such as `.5`; every face after
 * such a vertex then joins the wrong ones. It also takes a comment after a face for indices. */
#include "import/prepare.h"

#include "base/letters.h"
#include "base/text.h"
#include "vfs/path.h"

static bool holds_numbers(const char *line) {
    size_t word = strcspn(line, " \t\r\n");
    return (line[0] == 'v' && word <= 2) || (line[0] == 'f' && word == 1);
}

static void add_numbers(keel_text *out, const char *line, size_t size) {
    size_t copied = 0, at = 1;
    for (; at < size && line[at] != '#'; at++) {
        if (line[at] != '.' || keel_is_digit(line[at - 1])) continue;
        keel_text_add_bytes(out, line + copied, at - copied);
        keel_text_add(out, "0");
        copied = at;
    }
    keel_text_add_bytes(out, line + copied, at - copied);
}

void keel_prepare_obj(keel_import_files *files) {
    const char *name = keel_file_path_name(files->decoding->path);
    const keel_bytes *file = keel_import_files_read(files, name);
    const char *line = file->data, *end = line + file->size;
    keel_text out = {0};
    while (line < end) {
        line += strspn(line, " \t");
        size_t size = strcspn(line, "\r\n");
        if (holds_numbers(line))
            add_numbers(&out, line, size);
        else
            keel_text_add_bytes(&out, line, size);
        keel_text_add(&out, "\n");
        line += size + (line[size] == '\r' && line[size + 1] == '\n' ? 2 : 1);
    }
    keel_import_files_offer(files, name, keel_text_get(&out), out.size);
    keel_text_free(&out);
}
