/* Rising orders, for qsort. */
#ifndef KEEL_BASE_ORDER_H
#define KEEL_BASE_ORDER_H

#include <stdint.h>
#include <string.h>

static inline int keel_by_uint64(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static inline int keel_by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

#endif
