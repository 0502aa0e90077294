#include "config/yaml_pairs.h"

#include "base/map.h"

enum { FEW_KEYS = 12 };

/* The pairs of one map, as they are gathered. Only a long one gets an index. */
typedef struct {
    keel_yaml *yaml;
    keel_diag *diag;
    keel_yaml_pair *pairs;
    uint32_t count;
    bool indexed;
    keel_map index;
} pair_list;

/* Adds the pair and returns NULL, or returns the one that has its key. */
static keel_yaml_pair *add_pair(pair_list *list, const keel_yaml_pair *pair) {
    if (list->indexed) {
        keel_map_entry *entry = keel_map_put_text(&list->index, pair->key.text);
        if (entry->value) return entry->value;
        entry->value = &list->pairs[list->count];
    }
    for (uint32_t i = 0; !list->indexed && i < list->count; i++) {
        const char *key = list->pairs[i].key.text;
        if (*key == *pair->key.text && strcmp(key, pair->key.text) == 0) return &list->pairs[i];
    }
    list->pairs[list->count++] = *pair;
    return NULL;
}

static bool is_merge_key(const keel_yaml_node *key) {
    return keel_yaml_is_plain(key) && key->text[0] == '<' && strcmp(key->text, "<<") == 0;
}

/* The maps that a `<<` names: one, or a list of them. */
static const keel_yaml_node *merge_sources(const keel_yaml_node *value, uint32_t *count) {
    *count = value->form == KEEL_YAML_LIST ? value->count : 1;
    return value->form == KEEL_YAML_LIST ? value->items : value;
}

static void merge_pairs(pair_list *list, const keel_yaml_node *value) {
    uint32_t count = 0;
    const keel_yaml_node *maps = merge_sources(value, &count);
    for (size_t n = 0; n < count; n++) {
        const keel_yaml_node *map = &maps[n];
        if (map->form != KEEL_YAML_MAP) {
            KEEL_YAML_FLAW(list, map->where, "\"<<\" takes a mapping, or a list of them");
            continue;
        }
        for (uint32_t i = 0; i < map->count; i++) {
            keel_yaml_pair pair = map->pairs[i];
            pair.key.merged = true;
            add_pair(list, &pair);
        }
    }
}

static void add_written_pair(pair_list *list, const keel_yaml_pair *pair) {
    if (pair->key.form != KEEL_YAML_SCALAR) {
        KEEL_YAML_FLAW(list, pair->key.where,
                       "a key must be text; put quotes round one that holds brackets");
        return;
    }
    if (pair->key.broken) return;
    keel_yaml_pair *earlier = add_pair(list, pair);
    if (earlier && earlier->key.merged) {
        *earlier = *pair;
    } else if (earlier) {
        KEEL_YAML_FLAW(list, pair->key.where, "\"%s\" is written twice; the first is on line %u",
                       pair->key.text, earlier->key.where.line);
    }
}

void keel_yaml_gather_pairs(keel_yaml *yaml, keel_yaml_node *map, const keel_yaml_node *children,
                            size_t child_count, keel_diag *diag) {
    size_t most = child_count / 2;
    for (size_t i = 0; i + 1 < child_count; i += 2) {
        uint32_t count = 0;
        const keel_yaml_node *maps =
            is_merge_key(&children[i]) ? merge_sources(&children[i + 1], &count) : NULL;
        for (uint32_t k = 0; k < count; k++) most += maps[k].count;
    }
    pair_list list = {.yaml = yaml,
                      .diag = diag,
                      .pairs = keel_arena_alloc(&yaml->arena, most, sizeof *list.pairs),
                      .indexed = most > FEW_KEYS};
    for (size_t i = 0; i + 1 < child_count; i += 2) {
        if (is_merge_key(&children[i])) {
            merge_pairs(&list, &children[i + 1]);
        } else {
            add_written_pair(&list, &(keel_yaml_pair){children[i], children[i + 1]});
        }
    }
    if (list.indexed) keel_map_free(&list.index);
    map->pairs = list.pairs;
    map->count = list.count;
}

const keel_yaml_pair *keel_yaml_pair_of(const keel_yaml_node *map, const char *key) {
    for (uint32_t i = 0; map && map->form == KEEL_YAML_MAP && i < map->count; i++) {
        const char *text = map->pairs[i].key.text;
        if (*text == *key && strcmp(text, key) == 0) return &map->pairs[i];
    }
    return NULL;
}
