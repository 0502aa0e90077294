/* Memory that is to be prefetched a little at a time, between other work. A processor has only some
 * twenty fetches under way, and drops the rest of a burst. */
#ifndef KEEL_BASE_ERRAND_H
#define KEEL_BASE_ERRAND_H

#include "base/bits.h"
#include "base/memory.h"

enum { KEEL_ERRAND_PIECE = 4 * KEEL_CACHE_LINE, KEEL_MOST_PIECES = 64 };

/* Start with `next` and `end` at 0. It has room for two calls of keel_errand_add_columns and four
 * of keel_errand_add. */
typedef struct keel_errand {
    size_t next, end;
    const char *pieces[4 * KEEL_MOST_PIECES];
} keel_errand;

static inline void keel_errand_add(keel_errand *errand, const void *bytes, size_t size) {
    size_t count =
        KEEL_MIN((size + KEEL_ERRAND_PIECE - 1) / KEEL_ERRAND_PIECE, (size_t)KEEL_MOST_PIECES / 2);
    const char **piece = errand->pieces + errand->end;
    errand->end += count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) piece[i] = (const char *)bytes + i * KEEL_ERRAND_PIECE;
}

/* Adds a piece from the start of each of these columns, which are `stride` bytes apart. */
static inline void keel_errand_add_columns(keel_errand *errand, const void *first, size_t stride,
                                           uint64_t columns) {
    const char **piece = errand->pieces + errand->end;
    KEEL_EACH_BIT (column, columns) *piece++ = (const char *)first + column * stride;
    errand->end = (size_t)(piece - errand->pieces);
}

/* Fetches the next piece, if there is one. */
static inline void keel_errand_step(keel_errand *errand) {
    if (errand && errand->next < errand->end)
        keel_prefetch(errand->pieces[errand->next++], KEEL_ERRAND_PIECE);
}

static inline void keel_errand_finish(keel_errand *errand) {
    for (size_t i = errand->next; i < errand->end; i++)
        keel_prefetch(errand->pieces[i], KEEL_ERRAND_PIECE);
    errand->next = errand->end = 0;
}

#endif
