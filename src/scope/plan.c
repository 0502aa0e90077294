#include "scope/plan.h"

typedef enum { RETIRED, AWAITED, FREE, TAKEN } record_use;

typedef struct {
    record_use use;
    uint32_t first_hidden, last_hidden, next_hidden;
} entry;

typedef struct keel_plan {
    uint32_t count, wanted;
    uint32_t first_free, last_free;
    entry entries[];
} keel_plan;

void keel_plan_begin(keel_tree *tree, uint32_t count) {
    count = KEEL_MAX(count, (uint32_t)tree->records.count);
    tree->plan = keel_alloc(1, sizeof(keel_plan) + count * sizeof(entry));
    tree->plan->count = count;
    for (size_t i = 0; i < tree->records.count; i++) tree->plan->entries[i].use = TAKEN;
    while (tree->records.count < count) keel_tree_add_record(tree, KEEL_GENERATIONS);
}

static bool set_aside(keel_tree *tree, keel_scope handle, record_use use) {
    keel_plan *plan = tree->plan;
    if (handle.slot >= plan->count || plan->entries[handle.slot].use != RETIRED ||
        !handle.generation || handle.generation >= KEEL_GENERATIONS)
        return false;
    plan->entries[handle.slot].use = use;
    keel_seat_at(tree, handle.slot)->generation = handle.generation;
    return true;
}

bool keel_plan_scope(keel_tree *tree, keel_scope scope) { return set_aside(tree, scope, AWAITED); }

bool keel_plan_hidden(keel_tree *tree, uint32_t parent, keel_scope hidden) {
    if (parent >= tree->plan->count || !set_aside(tree, hidden, AWAITED)) return false;
    entry *entries = tree->plan->entries, *above = &entries[parent];
    *(above->last_hidden ? &entries[above->last_hidden].next_hidden : &above->first_hidden) =
        hidden.slot;
    above->last_hidden = hidden.slot;
    return true;
}

static void append_free(keel_tree *tree, uint32_t slot) {
    keel_plan *plan = tree->plan;
    *(plan->last_free ? &keel_record_at(tree, plan->last_free)->next : &plan->first_free) = slot;
    keel_record_at(tree, slot)->next = 0;
    plan->last_free = slot;
}

bool keel_plan_free(keel_tree *tree, keel_scope next_handle) {
    if (!set_aside(tree, next_handle, FREE)) return false;
    append_free(tree, next_handle.slot);
    return true;
}

uint32_t keel_plan_take(keel_tree *tree, const keel_place_desc *desc) {
    keel_plan *plan = tree->plan;
    uint32_t slot = plan->wanted;
    plan->wanted = 0;
    if (!slot && desc->hidden && desc->parent < plan->count) {
        slot = plan->entries[desc->parent].first_hidden;
        plan->entries[desc->parent].first_hidden = plan->entries[slot].next_hidden;
    }
    plan->entries[slot].use = TAKEN;
    return slot;
}

void keel_plan_add(keel_tree *tree, uint32_t slot, const keel_place_desc *desc) {
    tree->plan->wanted = slot;
    keel_tree_add(tree, desc);
}

void keel_plan_end(keel_tree *tree) {
    keel_plan *plan = tree->plan;
    if (!plan) return;
    for (uint32_t slot = 0; slot < plan->count; slot++) {
        if (plan->entries[slot].use == AWAITED &&
            ++keel_seat_at(tree, slot)->generation < KEEL_GENERATIONS)
            append_free(tree, slot);
    }
    if (plan->last_free) {
        keel_record_at(tree, plan->last_free)->next = tree->free_records;
        tree->free_records = plan->first_free;
    }
    free(plan);
    tree->plan = NULL;
}
