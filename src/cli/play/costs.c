#include "cli/play/costs.h"

/* The key is of text, since a reload frees a source and may give its address to another. */
static keel_cost *find(keel_costs *costs, const keel_cost *like) {
    keel_text *key = &costs->key;
    const uint32_t place[] = {like->line, like->column};
    size_t file_size = strlen(like->file) + 1;
    keel_text_cut(key, 0);
    keel_text_add_bytes(key, place, sizeof place);
    keel_text_add_bytes(key, like->file, file_size);
    keel_text_add(key, like->what);
    keel_map_entry *entry = keel_map_put(&costs->by_place, key->bytes, key->size);
    if (!entry->value) {
        const char *file = entry->key + sizeof place;
        keel_cost fresh = {file, file + file_size, like->line, like->column, 0, 0};
        entry->value = keel_copy(&fresh, sizeof fresh);
    }
    return entry->value;
}

void keel_costs_add(keel_costs *costs, const keel_cost *more) {
    if (!more->rows) return;
    keel_cost *cost = find(costs, more);
    if (!cost->rows) KEEL_PUSH(costs->spent, cost);
    cost->rows += more->rows;
    cost->nanoseconds += more->nanoseconds;
}

static int by_falling_time(const void *left, const void *right) {
    const keel_cost *a = *(keel_cost *const *)left, *b = *(keel_cost *const *)right;
    return (a->nanoseconds < b->nanoseconds) - (a->nanoseconds > b->nanoseconds);
}

void keel_costs_rank(keel_costs *costs) {
    if (costs->spent.count)
        qsort(costs->spent.items, costs->spent.count, sizeof(keel_cost *), by_falling_time);
}

void keel_costs_clear_into(keel_costs *costs, keel_costs *total) {
    for (size_t i = 0; i < costs->spent.count; i++) {
        keel_cost *cost = costs->spent.items[i];
        keel_costs_add(total, cost);
        cost->rows = cost->nanoseconds = 0;
    }
    costs->spent.count = 0;
}

void keel_costs_free(keel_costs *costs) {
    for (size_t i = 0; i < costs->by_place.count; i++) free(costs->by_place.entries[i].value);
    keel_map_free(&costs->by_place);
    KEEL_ARRAY_FREE(costs->spent);
    keel_text_free(&costs->key);
}
