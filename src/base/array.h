/* Growable arrays. Start from {0}. The macros evaluate `array` more than once. */
#ifndef KEEL_BASE_ARRAY_H
#define KEEL_BASE_ARRAY_H

#include "base/memory.h"

#include <stdlib.h>

#define KEEL_ARRAY(T)           \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

static inline void *keel_array_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) return items;
    *capacity = KEEL_MAX(needed, KEEL_MAX(*capacity * 2, 4));
    return keel_resize(items, *capacity, size);
}

#define KEEL_RESERVE(array, needed)                                                      \
    ((array).items = keel_array_grow((void *)(array).items, &(array).capacity, (needed), \
                                     sizeof *(array).items))

#define KEEL_PUSH(array, ...) \
    (KEEL_RESERVE(array, (array).count + 1)[(array).count] = (__VA_ARGS__), (void)(array).count++)

#define KEEL_LAST(array) ((array).items[(array).count - 1])

/* Fills the hole with the last item, so it does not keep order. */
#define KEEL_SWAP_REMOVE(array, index) \
    ((array).items[index] = KEEL_LAST(array), (void)(array).count--)

#define KEEL_ARRAY_FREE(array)                          \
    (free((void *)(array).items), (array).items = NULL, \
     (void)((array).count = (array).capacity = 0))

#endif
