#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>

uint64_t keel_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    hash = keel_hash_mix(hash, size);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = keel_hash_mix(hash, word);
    }
    for (word = 0; size > 0; size--) word = word << 8 | at[size - 1];
    return keel_hash_mix(hash, word);
}

/* The bucket that holds the key, or else the empty one where it would go. */
static uint32_t *find_bucket(const keel_map *map, uint64_t hash, const void *key, size_t size) {
    size_t mask = map->bucket_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        if (!map->buckets[at]) return &map->buckets[at];
        const keel_map_entry *entry = &map->entries[map->buckets[at] - 1];
        if (entry->hash == hash && entry->key_size == size && memcmp(entry->key, key, size) == 0) {
            return &map->buckets[at];
        }
    }
}

static uint32_t *bucket_of(const keel_map *map, const keel_map_entry *entry) {
    return find_bucket(map, entry->hash, entry->key, entry->key_size);
}

static void grow(keel_map *map) {
    map->bucket_count = KEEL_MAX(map->bucket_count * 2, 8);
    map->entries = keel_resize(map->entries, map->bucket_count / 2, sizeof *map->entries);
    free(map->buckets);
    map->buckets = keel_alloc(map->bucket_count, sizeof *map->buckets);
    for (size_t i = 0; i < map->count; i++) *bucket_of(map, &map->entries[i]) = (uint32_t)i + 1;
}

keel_map_entry *keel_map_find(const keel_map *map, const void *key, size_t size) {
    if (!map->count) return NULL;
    uint32_t found = *find_bucket(map, keel_hash_bytes(0, key, size), key, size);
    return found ? &map->entries[found - 1] : NULL;
}

void *keel_map_get(const keel_map *map, const void *key, size_t size) {
    const keel_map_entry *entry = keel_map_find(map, key, size);
    return entry ? entry->value : NULL;
}

keel_map_entry *keel_map_put(keel_map *map, const void *key, size_t size) {
    if (map->count >= map->bucket_count / 2) grow(map);
    uint64_t hash = keel_hash_bytes(0, key, size);
    uint32_t *bucket = find_bucket(map, hash, key, size);
    if (!*bucket) {
        map->entries[map->count] =
            (keel_map_entry){.key = keel_copy(key, size), .key_size = size, .hash = hash};
        *bucket = (uint32_t)++map->count;
    }
    return &map->entries[*bucket - 1];
}

/* Moves later buckets back, so that no probe stops early at the hole. */
static void close_hole(keel_map *map, size_t hole) {
    size_t mask = map->bucket_count - 1;
    for (size_t at = (hole + 1) & mask; map->buckets[at]; at = (at + 1) & mask) {
        size_t home = map->entries[map->buckets[at] - 1].hash & mask;
        if (((at - home) & mask) < ((at - hole) & mask)) continue;
        map->buckets[hole] = map->buckets[at];
        hole = at;
    }
    map->buckets[hole] = 0;
}

void *keel_map_remove(keel_map *map, const void *key, size_t size) {
    if (!map->count) return NULL;
    uint32_t *bucket = find_bucket(map, keel_hash_bytes(0, key, size), key, size);
    uint32_t found = *bucket;
    if (!found) return NULL;
    keel_map_entry removed = map->entries[found - 1];
    close_hole(map, (size_t)(bucket - map->buckets));
    if (found < map->count) {
        *bucket_of(map, &map->entries[map->count - 1]) = found;
        map->entries[found - 1] = map->entries[map->count - 1];
    }
    map->count--;
    free(removed.key);
    return removed.value;
}

void keel_map_free(keel_map *map) {
    for (size_t i = 0; i < map->count; i++) free(map->entries[i].key);
    free(map->entries);
    free(map->buckets);
    *map = (keel_map){0};
}
