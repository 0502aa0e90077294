#include "fuzz/support/fuzz.h"

#include "base/memory.h"
#include "base/text.h"

#include <glob.h>
#include <sys/stat.h>

static fuzz_visitor *seed_visitor;
static keel_text scratch;

size_t fuzz_each_file(const char *pattern, fuzz_visitor *visit) {
    keel_text whole = {0};
    keel_text_format(&whole, "%s/%s", KEEL_CHECKOUT, pattern);
    glob_t found = {0};
    glob(whole.bytes, GLOB_BRACE, NULL, &found);
    keel_text_free(&whole);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat info;
        FILE *file = fopen(found.gl_pathv[i], "rb");
        require(file && fstat(fileno(file), &info) == 0);
        size_t size = (size_t)info.st_size;
        uint8_t *bytes =
            keel_resize(NULL, KEEL_MAX(size, 1), 1); /* Exact, so ASan sees overruns. */
        require(fread(bytes, 1, size, file) == size);
        fclose(file);
        visit(found.gl_pathv[i], bytes, size);
        free(bytes);
    }
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

void fuzz_seed(const void *bytes, size_t size) { seed_visitor("a seed", bytes, size); }

void fuzz_seed_text(const char *text) { fuzz_seed(text, strlen(text)); }

void fuzz_seed_files(const char *pattern) { require(fuzz_each_file(pattern, seed_visitor)); }

void fuzz_each_seed(fuzz_visitor *visit) {
    seed_visitor = visit;
    fuzz_seeds();
}

static void remove_scratch(void) {
    test_remove(scratch.bytes);
    keel_text_free(&scratch);
}

const char *fuzz_folder(void) {
    if (scratch.bytes) return scratch.bytes;
    const char *base = getenv("TMPDIR");
    keel_text_format(&scratch, "%s/keel-fuzz-XXXXXX", base ? base : "/tmp");
    require(mkdtemp(scratch.bytes));
    atexit(remove_scratch);
    return scratch.bytes;
}
