#include "kit/physics/bvh.h"

/* Below the deepest cut by place, leaves are halved as they lie, which bounds the depth. */
enum { MOST_LEAVES = 4, DEEPEST_CUT = 40, FEW = 24 };

/* Puts first those whose middles are in the lower half of the longest side, and counts them. */
static uint32_t cut(keel_bvh_leaf *leaves, uint32_t count, keel_aabb box) {
    keel_v3 size = v3_sub(box.max, box.min);
    keel_v3 axis = size.x >= size.y && size.x >= size.z ? (keel_v3){1, 0, 0}
                   : size.y >= size.z                   ? (keel_v3){0, 1, 0}
                                                        : (keel_v3){0, 0, 1};
    double middle = v3_dot(axis, v3_add(box.min, box.max));
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (v3_dot(axis, v3_add(leaves[i].box.min, leaves[i].box.max)) >= middle) continue;
        keel_bvh_leaf kept = leaves[low];
        leaves[low++] = leaves[i];
        leaves[i] = kept;
    }
    return low;
}

static void grow(keel_bvh *tree, uint32_t first, uint32_t count, int depth) {
    keel_bvh_leaf *leaves = tree->leaves.items + first;
    keel_aabb box = leaves->box;
    for (uint32_t i = 1; i < count; i++) box = aabb_join(box, leaves[i].box);
    size_t own = tree->branches.count;
    KEEL_PUSH(tree->branches, (keel_bvh_branch){box, first, count > MOST_LEAVES ? 0 : count, 0});
    if (count > MOST_LEAVES) {
        uint32_t low = depth < DEEPEST_CUT ? cut(leaves, count, box) : 0;
        if (low == 0 || low == count) low = count / 2;
        grow(tree, first, low, depth + 1);
        grow(tree, first + low, count - low, depth + 1);
    }
    tree->branches.items[own].after = (uint32_t)tree->branches.count;
}

void keel_bvh_build(keel_bvh *tree) {
    tree->branches.count = 0;
    if (tree->leaves.count) grow(tree, 0, (uint32_t)tree->leaves.count, 0);
}

void keel_bvh_free(keel_bvh *tree) {
    KEEL_ARRAY_FREE(tree->leaves);
    KEEL_ARRAY_FREE(tree->branches);
}

__attribute__((always_inline)) static inline void
walk(const keel_bvh *tree, bool (*meets)(const keel_aabb *, const keel_aabb *),
     const keel_aabb *probe, keel_indices *found) {
    for (uint32_t at = 0; at < tree->branches.count;) {
        const keel_bvh_branch *branch = &tree->branches.items[at];
        bool met = meets(&branch->box, probe);
        for (uint32_t i = 0; met && i < branch->count; i++) {
            const keel_bvh_leaf *leaf = &tree->leaves.items[branch->first + i];
            if (meets(&leaf->box, probe)) KEEL_PUSH(*found, leaf->id);
        }
        at = met ? at + 1 : branch->after;
    }
}

void keel_bvh_in_box(const keel_bvh *tree, const keel_aabb *box, keel_indices *found) {
    walk(tree, aabb_meet, box, found);
}

static void note_neighbor(keel_neighbors *of, uint32_t id) {
    if (of->count < KEEL_MOST_NEIGHBORS) of->ids[of->count] = id;
    of->count++;
}

static void pair_leaves(const keel_bvh_leaf *leaves, const keel_bvh_branch *a,
                        const keel_bvh_branch *b, keel_neighbors *by_id) {
    for (uint32_t i = a->first; i < a->first + a->count; i++) {
        for (uint32_t j = KEEL_MAX(b->first, i + 1); j < b->first + b->count; j++) {
            if (!aabb_meet(&leaves[i].box, &leaves[j].box)) continue;
            note_neighbor(&by_id[leaves[i].id], leaves[j].id);
            note_neighbor(&by_id[leaves[j].id], leaves[i].id);
        }
    }
}

/* Each bottom branch is tried against only what follows it. */
void keel_bvh_neighbors(const keel_bvh *tree, keel_neighbors *by_id) {
    for (size_t i = 0; i < tree->leaves.count; i++) by_id[tree->leaves.items[i].id].count = 0;
    const keel_bvh_branch *branches = tree->branches.items;
    for (uint32_t own = 0; own < tree->branches.count; own++) {
        for (uint32_t at = own; branches[own].count && at < tree->branches.count;) {
            bool met = aabb_meet(&branches[at].box, &branches[own].box);
            if (met && branches[at].count)
                pair_leaves(tree->leaves.items, &branches[own], &branches[at], by_id);
            at = met ? at + 1 : branches[at].after;
        }
    }
}

/* Narrows `span`, a part of a line, to where it is from `low` to `high` ahead of its start. */
static bool clip(double low, double high, double way, double span[2]) {
    if (way == 0) return low <= 0 && high >= 0;
    span[0] = fmax(span[0], (way > 0 ? low : high) / way);
    span[1] = fmin(span[1], (way > 0 ? high : low) / way);
    return span[0] <= span[1];
}

/* The line goes from its `min` to its `max`. */
static bool meets_line(const keel_aabb *box, const keel_aabb *line) {
    keel_v3 low = v3_sub(box->min, line->min), high = v3_sub(box->max, line->min);
    keel_v3 way = v3_sub(line->max, line->min);
    double span[2] = {0, 1};
    return clip(low.x, high.x, way.x, span) && clip(low.y, high.y, way.y, span) &&
           clip(low.z, high.z, way.z, span);
}

void keel_bvh_on_line(const keel_bvh *tree, keel_v3 from, keel_v3 way, keel_indices *found) {
    walk(tree, meets_line, &(keel_aabb){from, v3_add(from, way)}, found);
}

static int by_index(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void keel_indices_sort(keel_indices *indices) {
    uint32_t *items = indices->items;
    if (indices->count > FEW) {
        qsort(items, indices->count, sizeof *items, by_index);
        return;
    }
    for (size_t i = 1; i < indices->count; i++) {
        uint32_t moving = items[i];
        size_t at = i;
        for (; at && items[at - 1] > moving; at--) items[at] = items[at - 1];
        items[at] = moving;
    }
}
