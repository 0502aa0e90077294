#include "base/slabs.h"

#include <string.h>

/* The first cache line of a slab, which is aligned to its size. */
typedef struct keel_slab {
    void *spare;  /* Blocks that came back. Each holds the address of the next. */
    size_t fresh; /* Where those that were never taken begin. */
    size_t taken, capacity;
} keel_slab;

static keel_slab *open_slab(size_t size) {
    keel_slab *slab = keel_alloc_huge(KEEL_SLAB_SIZE);
    *slab = (keel_slab){.fresh = KEEL_CACHE_LINE,
                        .capacity = (KEEL_SLAB_SIZE - KEEL_CACHE_LINE) / size};
    return slab;
}

void *keel_slabs_take(keel_slabs *slabs, size_t size) {
    if (!slabs->roomy.count) KEEL_PUSH(slabs->roomy, open_slab(size));
    keel_slab *slab = KEEL_LAST(slabs->roomy);
    void *block = slab->spare;
    if (block) {
        slab->spare = *(void **)block;
    } else {
        block = (char *)slab + slab->fresh;
        slab->fresh += size;
    }
    if (++slab->taken == slab->capacity) slabs->roomy.count--;
    return memset(block, 0, size);
}

void keel_slabs_give_back(keel_slabs *slabs, void *block) {
    keel_slab *slab = (keel_slab *)((char *)block - (uintptr_t)block % KEEL_SLAB_SIZE);
    if (slab->taken-- == slab->capacity) KEEL_PUSH(slabs->roomy, slab);
    *(void **)block = slab->spare;
    slab->spare = block;
    if (slab->taken) return;
    size_t index = 0;
    while (slabs->roomy.items[index] != slab) index++;
    KEEL_SWAP_REMOVE(slabs->roomy, index);
    keel_free_huge(slab, KEEL_SLAB_SIZE);
}

void keel_slabs_free(keel_slabs *slabs) { KEEL_ARRAY_FREE(slabs->roomy); }
