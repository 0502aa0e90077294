/* A text as its lines. */
#ifndef KEEL_BASE_LINES_H
#define KEEL_BASE_LINES_H

#include "base/array.h"

#include <string.h>

typedef struct keel_line {
    const char *text;
    size_t size; /* With its line break. */
} keel_line;

typedef KEEL_ARRAY(keel_line) keel_lines;

/* They point into `text`. The caller frees the array. */
keel_lines keel_lines_in(const char *text, size_t size);

static inline bool keel_same_line(keel_line a, keel_line b) {
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

#endif
