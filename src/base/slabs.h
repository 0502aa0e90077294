/* Many blocks of one size, packed into huge pages where the system has those. A sweep over
 * megabytes then needs few address translations, and making them takes few page faults. */
#ifndef KEEL_BASE_SLABS_H
#define KEEL_BASE_SLABS_H

#include "base/array.h"

enum { KEEL_SLAB_SIZE = 2 << 20, KEEL_LARGEST_IN_SLAB = KEEL_SLAB_SIZE / 16 };

/* Start from {0}. */
typedef struct keel_slabs {
    KEEL_ARRAY(struct keel_slab *) roomy;
} keel_slabs;

/* Zeroed, and aligned to a cache line. `size` is a multiple of one, and the same in every call. */
void *keel_slabs_take(keel_slabs *slabs, size_t size);

/* A slab goes back to the system with its last block. */
void keel_slabs_give_back(keel_slabs *slabs, void *block);

/* Once every block has been given back. */
void keel_slabs_free(keel_slabs *slabs);

#endif
