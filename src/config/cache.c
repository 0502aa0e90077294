/* The keys that make equal requests share one config, and the cache that they index. */
#include "config/resolver.h"

/* Whether quotes would change how it reads. */
static bool reads_by_style(const keel_yaml_node *scalar) {
    double number = 0;
    return keel_yaml_is_plain(scalar) &&
           (!*scalar->text || keel_number_scan(scalar->text, &number) ||
            keel_yaml_is_null(scalar) || keel_same_folded(scalar->text, "true") ||
            keel_same_folded(scalar->text, "false"));
}

uint64_t keel_content_hash(const keel_yaml_node *node) {
    uint64_t hash = keel_hash_mix(node->form, node->broken);
    if (node->form == KEEL_YAML_SCALAR) {
        return keel_hash_text(keel_hash_mix(hash, reads_by_style(node)), node->text);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        bool map = node->form == KEEL_YAML_MAP;
        if (map) hash = keel_hash_text(hash, node->pairs[i].key.text);
        hash =
            keel_hash_mix(hash, keel_content_hash(map ? &node->pairs[i].value : &node->items[i]));
    }
    return hash;
}

/* Addresses are safe in a key, since the cached config holds the sheets that they point into. A
 * made scalar has no lasting address. */
static uint64_t hash_written(uint64_t hash, keel_written written, unsigned depth) {
    const keel_yaml_node *node = written.node;
    if (!node) return keel_hash_mix(hash, 0);
    hash = keel_hash_mix(keel_hash_mix(hash, (uintptr_t)written.env->sheet), node->start);
    hash = keel_hash_mix(hash, node->made ? keel_content_hash(node) : (uintptr_t)node);
    hash = keel_hash_mix(hash, (uintptr_t)written.env->holder);
    for (const keel_env *env = written.env; keel_may_vary(written) && env; env = env->outer) {
        if (env->first == env->end) continue;
        hash = keel_hash_mix(keel_hash_mix(hash, env->frame->hash), depth - env->frame->depth);
        hash = keel_hash_mix(keel_hash_mix(hash, env->first), env->end);
    }
    return hash;
}

uint64_t keel_request_key(const keel_request *request) {
    uint64_t hash = keel_hash_mix((uintptr_t)request->kind, request->blind);
    hash = keel_hash_text(hash, request->name);
    for (const keel_layer *layer = request->layers; layer; layer = layer->next) {
        hash = keel_hash_mix(hash_written(hash, layer->value, request->depth), layer->path.count);
        if (layer->path.count) hash = hash_written(hash, layer->path_at, request->depth);
    }
    for (size_t i = 0; i < request->answer_count; i++) {
        hash =
            keel_hash_text(keel_hash_mix(hash, request->answers[i].id), request->answers[i].text);
    }
    return hash;
}

static void let_go(keel_resolved *resolved) {
    if (resolved) resolved->cache_entries--;
    keel_release(resolved);
}

void keel_cache_put(keel_map *cache, uint64_t key, keel_resolved *resolved) {
    keel_map_entry *entry = keel_map_put(cache, &key, sizeof key);
    keel_resolved *before = entry->value;
    entry->value = keel_retain(resolved);
    resolved->cache_entries++;
    let_go(before);
}

void keel_cache_remove(keel_map *cache, size_t index) {
    let_go(keel_map_remove(cache, cache->entries[index].key, cache->entries[index].key_size));
}

void keel_cache_free(keel_map *cache) {
    for (size_t i = 0; i < cache->count; i++) let_go(cache->entries[i].value);
    keel_map_free(cache);
}

size_t keel_configs_trim(keel_configs *configs) {
    keel_map *cache = &configs->cache;
    /* Freeing one config may leave those that it held unused. */
    for (size_t before = SIZE_MAX; cache->count < before;) {
        before = cache->count;
        for (size_t i = before; i-- > 0;) {
            const keel_resolved *resolved = cache->entries[i].value;
            if (keel_reference_count(resolved) == resolved->cache_entries) {
                keel_cache_remove(cache, i);
            }
        }
    }
    configs->trim_at = cache->count * 2;
    return cache->count;
}
