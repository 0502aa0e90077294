#include "base/lines.h"

keel_lines keel_lines_in(const char *text, size_t size) {
    keel_lines lines = {0};
    KEEL_RESERVE(lines, 1);
    for (size_t at = 0; at < size; at += KEEL_LAST(lines).size) {
        const char *start = text + at, *end = memchr(start, '\n', size - at);
        KEEL_PUSH(lines, (keel_line){start, end ? (size_t)(end + 1 - start) : size - at});
    }
    return lines;
}
