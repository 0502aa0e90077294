#include "app/replay/tally.h"

/* How many siblings so far have had one name. */
typedef struct {
    uint32_t name, count;
} namesakes;

typedef struct {
    keel_tree *tree;
    KEEL_ARRAY(uint32_t) due;   /* The scopes whose children need keys. */
    KEEL_ARRAY(namesakes) seen; /* A hash table. */
} rekeying;

static void forget_names(rekeying *r, uint32_t first) {
    size_t children = 0;
    for (uint32_t at = first; at; at = keel_record_at(r->tree, at)->next) children++;
    for (r->seen.count = 2; r->seen.count < 2 * children;) r->seen.count *= 2;
    memset(KEEL_RESERVE(r->seen, r->seen.count), 0, r->seen.count * sizeof *r->seen.items);
}

static uint32_t count_namesake(const rekeying *r, uint32_t name) {
    size_t mask = r->seen.count - 1, at = name & mask;
    while (r->seen.items[at].count && r->seen.items[at].name != name) at = (at + 1) & mask;
    r->seen.items[at].name = name;
    return ++r->seen.items[at].count;
}

static void key_children(rekeying *r, uint32_t parent) {
    keel_tree *tree = r->tree;
    uint32_t *keys = tree->sums.keys.items;
    uint32_t first = keel_tree_skip_hidden(tree, keel_record_at(tree, parent)->first);
    keel_record_at(tree, parent)->reshaped = false;
    forget_names(r, first);
    for (uint32_t at = first; at; at = keel_record_at(tree, at)->next) {
        const keel_record *child = keel_record_at(tree, at);
        uint64_t name =
            keel_tally_mix(keel_tally_mix(1, keel_tally_text(child->name)), child->copy);
        uint64_t place = (uint64_t)keys[parent] << 32 | count_namesake(r, (uint32_t)name);
        uint32_t key = (uint32_t)keel_tally_mix(name, place) | 1;
        if (child->reshaped || (child->first && key != keys[at])) KEEL_PUSH(r->due, at);
        if (key != keys[at]) keel_chunk_outdate(tree, keel_seat_at(tree, at)->chunk, UINT64_MAX);
        keys[at] = key;
    }
}

bool keel_tally_rekey(keel_tree *tree) {
    while (tree->sums.keys.count < tree->records.count) KEEL_PUSH(tree->sums.keys, 0);
    tree->sums.keys.items[KEEL_ROOT_SLOT] = 1;
    if (!keel_record_at(tree, KEEL_ROOT_SLOT)->reshaped) return false;
    rekeying r = {.tree = tree};
    key_children(&r, KEEL_ROOT_SLOT);
    while (r.due.count) key_children(&r, r.due.items[--r.due.count]);
    KEEL_ARRAY_FREE(r.due);
    KEEL_ARRAY_FREE(r.seen);
    return true;
}
