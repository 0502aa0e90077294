#include "base/memory.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static _Noreturn void out_of_memory(void) {
    fputs("keel: error: out of memory\n", stderr);
    _Exit(1);
}

static void *checked(void *block) {
    if (!block) out_of_memory();
    return block;
}

static size_t total_size(size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4) out_of_memory();
    return total ? total : 1;
}

void *keel_alloc(size_t count, size_t size) { return checked(calloc(1, total_size(count, size))); }

void *keel_alloc_aligned(size_t size) {
    size = keel_round_up(total_size(1, size), KEEL_CACHE_LINE);
    return memset(checked(aligned_alloc(KEEL_CACHE_LINE, size)), 0, size);
}

/* libuv has nothing for this. Twice the size holds an aligned piece, and the rest goes back. */
void *keel_alloc_huge(size_t size) {
    char *mapped = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) out_of_memory();
    size_t before = -(uintptr_t)mapped % size;
    if (before) munmap(mapped, before);
    munmap(mapped + before + size, size - before);
#ifdef MADV_HUGEPAGE
    madvise(mapped + before, size, MADV_HUGEPAGE);
#endif
    return mapped + before;
}

void keel_free_huge(void *block, size_t size) { munmap(block, size); }

void *keel_resize(void *block, size_t count, size_t size) {
    return checked(realloc(block, total_size(count, size)));
}

void *keel_copy(const void *bytes, size_t size) {
    char *copy = keel_resize(NULL, size + 1, 1);
    if (size) memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *keel_copy_text(const char *text) { return text ? keel_copy(text, strlen(text)) : NULL; }

/* Sits just before a counted object, and is what a weak reference points at. */
typedef struct keel_weak {
    alignas(max_align_t) atomic_uint references;
    atomic_uint keepers; /* Of this memory: each weak reference, and the others all together. */
    void (*finish)(void *object);
} counted_header;

static counted_header *header_of(const void *counted) { return (counted_header *)counted - 1; }

void *keel_counted_create(size_t size, void (*finish)(void *object)) {
    counted_header *header = keel_alloc(1, sizeof *header + size);
    atomic_init(&header->references, 1);
    atomic_init(&header->keepers, 1);
    header->finish = finish;
    return header + 1;
}

void *keel_retain(const void *counted) {
    if (counted)
        atomic_fetch_add_explicit(&header_of(counted)->references, 1, memory_order_relaxed);
    return (void *)counted;
}

void keel_release(const void *counted) {
    if (!counted) return;
    counted_header *header = header_of(counted);
    if (atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) > 1) return;
    if (header->finish) header->finish(header + 1);
    keel_weak_destroy(header);
}

size_t keel_reference_count(const void *counted) {
    return counted ? atomic_load(&header_of(counted)->references) : 0;
}

keel_weak *keel_weak_create(const void *counted) {
    if (!counted) return NULL;
    atomic_fetch_add_explicit(&header_of(counted)->keepers, 1, memory_order_relaxed);
    return header_of(counted);
}

void *keel_weak_lock(keel_weak *weak) {
    unsigned seen = weak ? atomic_load_explicit(&weak->references, memory_order_relaxed) : 0;
    while (seen > 0)
        if (atomic_compare_exchange_weak(&weak->references, &seen, seen + 1)) return weak + 1;
    return NULL;
}

void keel_weak_destroy(keel_weak *weak) {
    if (weak && atomic_fetch_sub_explicit(&weak->keepers, 1, memory_order_acq_rel) == 1) free(weak);
}

typedef struct keel_arena_block {
    alignas(max_align_t) struct keel_arena_block *previous;
    size_t size;
} keel_arena_block;

enum { FIRST_BLOCK_SIZE = 512 };

static void *take(keel_arena *arena, size_t size) {
    size = keel_round_up(size, alignof(max_align_t));
    if (!arena->block || arena->block->size - arena->used < size) {
        size_t grown = arena->block ? arena->block->size * 2 : FIRST_BLOCK_SIZE;
        size_t room = KEEL_MAX(grown, size);
        keel_arena_block *block = keel_resize(NULL, sizeof *block + room, 1);
        *block = (keel_arena_block){.previous = arena->block, .size = room};
        *arena = (keel_arena){.block = block};
    }
    void *taken = (char *)(arena->block + 1) + arena->used;
    arena->used += size;
    return taken;
}

void *keel_arena_alloc(keel_arena *arena, size_t count, size_t size) {
    size_t total = total_size(count, size);
    return memset(take(arena, total), 0, total);
}

void *keel_arena_copy(keel_arena *arena, const void *bytes, size_t size) {
    char *copy = take(arena, size + 1);
    if (size) memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *keel_arena_text(keel_arena *arena, const char *text) {
    return text ? keel_arena_copy(arena, text, strlen(text)) : NULL;
}

char *keel_arena_format(keel_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = (size_t)KEEL_MAX(length, 0) + 1;
    char *text = keel_arena_alloc(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool keel_arena_holds(const keel_arena *arena, const void *address) {
    for (const keel_arena_block *block = arena->block; block; block = block->previous) {
        if ((uintptr_t)address - (uintptr_t)(block + 1) < block->size) return true;
    }
    return false;
}

static void free_blocks(keel_arena_block *block) {
    while (block) {
        keel_arena_block *previous = block->previous;
        free(block);
        block = previous;
    }
}

void keel_arena_reset(keel_arena *arena) {
    if (!arena->block) return;
    free_blocks(arena->block->previous);
    arena->block->previous = NULL;
    arena->used = 0;
}

void keel_arena_free(keel_arena *arena) {
    free_blocks(arena->block);
    *arena = (keel_arena){0};
}
