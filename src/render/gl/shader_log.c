#include "render/gl/shader_log.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include <keel/asset.h>

#include <stdlib.h>

static const char digits[] = "0123456789";

/* Mesa writes `0:12(5): error: ...`, NVIDIA `0(12) : error C1008: ...` and others
 * `ERROR: 0:12: ...`. Gives 0 unless the line is one that was spliced in. */
static unsigned long line_in(const char *entry, const char **text) {
    const char *at = entry + strcspn(entry, digits);
    at += strspn(at, digits);
    char *end = NULL;
    unsigned long line = *at ? strtoul(at + 1, &end, 10) : 0;
    if (line <= KEEL_GL_USER_LINES) return 0;
    at = end + strcspn(end, ":");
    at += strspn(at, ": ");
    if (keel_starts_with(at, "error") && strchr(at, ':')) at = strchr(at, ':') + 1;
    *text = at + strspn(at, " ");
    return line;
}

static void remove_prefixes(char *text) {
    size_t size = strlen(KEEL_SHADER_PREFIX);
    for (char *at = strstr(text, KEEL_SHADER_PREFIX); at; at = strstr(at, KEEL_SHADER_PREFIX))
        memmove(at, at + size, strlen(at + size) + 1);
}

/* The driver's columns are of the spliced text. This points at the name that `text` quotes, or else
 * at the line's start. */
static keel_location locate(const keel_source *source, uint32_t line, const char *text) {
    keel_location where = {source, 1, 1};
    const char *start = source->text;
    for (; where.line < line && strchr(start, '\n'); where.line++) start = strchr(start, '\n') + 1;
    const char *quoted = text + strcspn(text, "`'\"");
    quoted += *quoted != 0;
    char *name = keel_copy(quoted, strcspn(quoted, "'\"("));
    const char *found = *name ? strstr(start, name) : NULL;
    if (!found || found > start + strcspn(start, "\n")) found = start + strspn(start, " \t");
    for (; start < found; start++) where.column += ((unsigned char)*start & 0xc0U) != 0x80;
    free(name);
    return where;
}

/* The errors after the first on a line only follow from it. */
static bool report_entry(const char *entry, const keel_source *source, unsigned long *last,
                         keel_diag *diag) {
    const char *text = NULL;
    unsigned long line = line_in(entry, &text);
    if (!line || line == *last || strstr(entry, "warning") || strstr(entry, "WARNING"))
        return false;
    *last = line;
    if (line > KEEL_GL_CALLER_LINES) {
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(source->path),
                    "a shader's functions are `void vertex(inout Point point)` and "
                    "`void surface(Point point, inout Material material)`: %s",
                    text);
    } else {
        keel_report(diag, KEEL_ERROR, locate(source, (uint32_t)(line - KEEL_GL_USER_LINES), text),
                    "%s", text);
    }
    return true;
}

void keel_gl_report_log(const char *log, const keel_source *source, keel_diag *diag) {
    bool reported = false;
    unsigned long last = 0;
    for (const char *at = log; *at; at += strspn(at, "\n")) {
        size_t size = strcspn(at, "\n");
        char *entry = keel_copy(at, size);
        remove_prefixes(entry);
        reported |= report_entry(entry, source, &last, diag);
        free(entry);
        at += size;
    }
    if (reported) return;
    keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(source->path), "the graphics driver refused it: %s",
                log);
}
