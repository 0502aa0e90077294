/* Heap memory, counted objects and arenas. Running out of memory ends the process with a message,
 * so no call here returns NULL; input sizes are limited where they are read. */
#ifndef KEEL_BASE_MEMORY_H
#define KEEL_BASE_MEMORY_H

#include <keel/base.h>

#include <stdarg.h>

#define KEEL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KEEL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KEEL_MAX(a, b) ((a) > (b) ? (a) : (b))

enum { KEEL_CACHE_LINE = 64 };

static inline size_t keel_round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

/* Asks for memory that is about to be used. Chunks are too short for the processor to guess. */
static inline void keel_prefetch(const void *bytes, size_t size) {
#pragma GCC unroll 12
    for (size_t at = 0; at < size; at += KEEL_CACHE_LINE)
        __builtin_prefetch((const char *)bytes + at);
    __asm__ volatile(""); /* Or gcc finds that the function has no effect, and drops its calls. */
}

/* All of these are ended with free(). */
void *keel_alloc(size_t count, size_t size) __attribute__((returns_nonnull)); /* Zeroed. */
void *keel_alloc_aligned(size_t size) __attribute__((returns_nonnull)); /* Zeroed; a cache line. */
void *keel_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *keel_copy(const void *bytes, size_t size) __attribute__((returns_nonnull)); /* Adds a NUL. */
char *keel_copy_text(const char *text); /* NULL gives NULL. */

/* Memory straight from the system, aligned to `size`, which is a power of two. */
void *keel_alloc_huge(size_t size) __attribute__((returns_nonnull));
void keel_free_huge(void *block, size_t size);

/* A zeroed, counted object. `finish` frees what it owns and may be NULL. */
void *keel_counted_create(size_t size, void (*finish)(void *object))
    __attribute__((returns_nonnull));

/* Memory that is freed all at once. Start from {0}. */
typedef struct keel_arena {
    struct keel_arena_block *block;
    size_t used;
} keel_arena;

void *keel_arena_alloc(keel_arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull)); /* Zeroed. */
void *keel_arena_copy(keel_arena *arena, const void *bytes, size_t size)
    __attribute__((returns_nonnull)); /* Adds a NUL. */
char *keel_arena_text(keel_arena *arena, const char *text);
char *keel_arena_format(keel_arena *arena, const char *format, ...) KEEL_PRINTF(2);

bool keel_arena_holds(const keel_arena *arena, const void *address);

/* Forgets the contents and keeps the largest block, so that steady reuse allocates nothing. */
void keel_arena_reset(keel_arena *arena);
void keel_arena_free(keel_arena *arena);

#endif
