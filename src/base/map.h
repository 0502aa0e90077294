/* Hashing, and a hash map from byte strings to pointers. */
#ifndef KEEL_BASE_MAP_H
#define KEEL_BASE_MAP_H

#include <keel/base.h>

#include <string.h>

/* Folds `value` into `hash`; order matters. */
static inline uint64_t keel_hash_mix(uint64_t hash, uint64_t value) {
    uint64_t mixed = (hash * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U) ^ value;
    mixed = (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93U;
    return mixed ^ (mixed >> 29);
}

uint64_t keel_hash_bytes(uint64_t hash, const void *bytes, size_t size);

static inline uint64_t keel_hash_text(uint64_t hash, const char *text) {
    return text ? keel_hash_bytes(hash, text, strlen(text)) : keel_hash_mix(hash, UINT64_MAX);
}

typedef struct keel_map_entry {
    char *key; /* The map's own copy, followed by a NUL. It does not move. */
    size_t key_size;
    uint64_t hash;
    void *value;
} keel_map_entry;

/* Start from {0}. To visit it, walk entries[0..count): they are in the order added, except that a
 * removal moves the last entry into the hole. */
typedef struct keel_map {
    keel_map_entry *entries;
    size_t count;
    uint32_t *buckets; /* An entry's index plus one, or 0. */
    size_t bucket_count;
} keel_map;

/* The key's entry, or NULL. */
keel_map_entry *keel_map_find(const keel_map *map, const void *key, size_t size);

/* The value, or NULL. */
void *keel_map_get(const keel_map *map, const void *key, size_t size);

/* The key's entry, added with a NULL value if it is new. Valid until the map next changes. */
keel_map_entry *keel_map_put(keel_map *map, const void *key, size_t size);

/* Returns the value that was there, or NULL. */
void *keel_map_remove(keel_map *map, const void *key, size_t size);

/* Frees the keys, not the values. */
void keel_map_free(keel_map *map);

static inline void *keel_map_get_text(const keel_map *map, const char *key) {
    return keel_map_get(map, key, strlen(key));
}

static inline keel_map_entry *keel_map_put_text(keel_map *map, const char *key) {
    return keel_map_put(map, key, strlen(key));
}

static inline void *keel_map_remove_text(keel_map *map, const char *key) {
    return keel_map_remove(map, key, strlen(key));
}

#endif
