#include "scene/ray/box_tree.h"

#include "base/bits.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 4, MOST_LEVELS = 16, AXIS_BITS = 10, CELLS = 1 << AXIS_BITS };

struct keel_box_tree {
    uint32_t *ids; /* In the curve's order. */
    size_t count;

    /* Box i of level 0 holds the ids from i * WIDTH; above that, it holds levels[below][i]. */
    keel_boxes *levels[MOST_LEVELS];
    size_t box_counts[MOST_LEVELS];
    int top;
};

typedef struct {
    uint32_t code, item;
} key;

static void finish(void *object) {
    keel_box_tree *tree = object;
    free(tree->ids);
    for (int level = 0; level <= tree->top; level++) free(tree->levels[level]);
}

/* Each keeps `side` where `other` is NaN. */
static float least(float side, float other) { return other < side ? other : side; }
static float greatest(float side, float other) { return other > side ? other : side; }

/* Puts two zeros between each of the low ten bits. */
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ffU;
    bits = (bits | bits << 8) & 0x0300f00fU;
    bits = (bits | bits << 4) & 0x030c30c3U;
    return (bits | bits << 2) & 0x09249249U;
}

static float middle(const keel_boxed *item, int axis) {
    return (item->sides[0][axis] + item->sides[1][axis]) / 2;
}

/* Gives the keys their places on a curve through the cube round them. False if that is a point. */
static bool place(key *keys, size_t count, const keel_boxed *items) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float at = middle(&items[keys[i].item], axis);
            low[axis] = least(low[axis], at);
            high[axis] = greatest(high[axis], at);
        }
    }
    float side = fmaxf(fmaxf(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
    float scale = CELLS / side;
    if (!(scale > 0 && scale < INFINITY)) return false;
    for (size_t i = 0; i < count; i++) {
        keys[i].code = 0;
        for (int axis = 0; axis < 3; axis++) {
            float cell = (middle(&items[keys[i].item], axis) - low[axis]) * scale;
            keys[i].code |= spread((uint32_t)least(CELLS - 1, cell)) << axis;
        }
    }
    return true;
}

static void sort_by_digit(const key *from, key *to, size_t count, int digit) {
    uint32_t starts[CELLS + 1] = {0};
    int shift = digit * AXIS_BITS;
    for (size_t i = 0; i < count; i++) starts[(from[i].code >> shift) % CELLS + 1]++;
    for (size_t i = 1; i < CELLS; i++) starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++) to[starts[(from[i].code >> shift) % CELLS]++] = from[i];
}

/* A crowded cell, as a statue on a wide plain makes, gets a finer curve of its own. */
static void sort(key *keys, key *spare, size_t count, const keel_boxed *items) {
    enum { CROWD = 64 };
    if (!place(keys, count, items)) return;
    sort_by_digit(keys, spare, count, 0);
    sort_by_digit(spare, keys, count, 1);
    sort_by_digit(keys, spare, count, 2);
    memcpy(keys, spare, count * sizeof *keys);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && keys[end].code == keys[first].code) end++;
        if (end - first > CROWD && end - first < count)
            sort(keys + first, spare, end - first, items);
    }
}

/* Adds a level of empty boxes, enough to hold `count` things. */
static keel_boxes *add_level(keel_box_tree *tree, size_t count) {
    size_t boxes = (count + WIDTH - 1) / WIDTH, sets = boxes / WIDTH + 1;
    keel_boxes *level = tree->levels[++tree->top] = keel_alloc_aligned(sets * sizeof *level);
    tree->box_counts[tree->top] = boxes;
    for (size_t i = 0; i < sets; i++) {
        for (int axis = 0; axis < 3; axis++) {
            level[i].sides[0][axis] += INFINITY;
            level[i].sides[1][axis] -= INFINITY;
        }
    }
    return level;
}

static void widen(keel_boxes *level, size_t box, int axis, float low, float high) {
    keel_f32x4(*sides)[3] = level[box / WIDTH].sides;
    sides[0][axis][box % WIDTH] = least(sides[0][axis][box % WIDTH], low);
    sides[1][axis][box % WIDTH] = greatest(sides[1][axis][box % WIDTH], high);
}

static void add_leaves(keel_box_tree *tree, const key *keys, const keel_boxed *items) {
    keel_boxes *level = add_level(tree, tree->count);
    for (size_t i = 0; i < tree->count; i++) {
        const keel_boxed *item = &items[keys[i].item];
        tree->ids[i] = item->id;
        for (int axis = 0; axis < 3; axis++)
            widen(level, i / WIDTH, axis, item->sides[0][axis], item->sides[1][axis]);
    }
}

static void add_branches(keel_box_tree *tree) {
    const keel_boxes *below = tree->levels[tree->top];
    size_t count = tree->box_counts[tree->top];
    keel_boxes *level = add_level(tree, count);
    for (size_t i = 0; i < count; i++) {
        const keel_boxes *set = &below[i / WIDTH];
        for (int axis = 0; axis < 3; axis++) {
            widen(level, i / WIDTH, axis, set->sides[0][axis][i % WIDTH],
                  set->sides[1][axis][i % WIDTH]);
        }
    }
}

keel_box_tree *keel_box_tree_create(const keel_boxed *items, size_t count) {
    keel_box_tree *tree = keel_counted_create(sizeof *tree, finish);
    *tree = (keel_box_tree){.ids = keel_alloc(count, sizeof *tree->ids), .count = count, .top = -1};
    key *keys = keel_alloc(count, 2 * sizeof *keys);
    for (size_t i = 0; i < count; i++) keys[i].item = (uint32_t)i;
    sort(keys, keys + count, count, items);
    add_leaves(tree, keys, items);
    free(keys);
    while (tree->box_counts[tree->top] > WIDTH) add_branches(tree);
    return tree;
}

typedef struct {
    const keel_box_tree *tree;
    const keel_box_probe *probe;
    const double *reach;
    void (*visit)(void *user, uint32_t id);
    void *user;
} walker;

static unsigned nearest_of(unsigned lanes, keel_f32x4 entries) {
    unsigned nearest = keel_lowest(lanes);
    KEEL_EACH_BIT (lane, lanes) {
        if (entries[lane] < entries[nearest]) nearest = lane;
    }
    return nearest;
}

/* Level -1 is the ids. */
static void walk(const walker *w, int level, size_t set) {
    const keel_box_tree *tree = w->tree;
    size_t first = set * WIDTH;
    if (level < 0) {
        for (size_t i = first; i < KEEL_MIN(first + WIDTH, tree->count); i++)
            w->visit(w->user, tree->ids[i]);
        return;
    }
    keel_f32x4 entries;
    unsigned lanes = keel_boxes_met(&tree->levels[level][set], w->probe, *w->reach, &entries);
    lanes &= (1U << KEEL_MIN(tree->box_counts[level] - first, (size_t)WIDTH)) - 1;
    while (lanes) {
        unsigned lane = nearest_of(lanes, entries);
        if (entries[lane] > *w->reach) return;
        lanes &= ~(1U << lane);
        walk(w, level - 1, first + lane);
    }
}

void keel_box_tree_walk(const keel_box_tree *tree, const keel_box_probe *probe, const double *reach,
                        void (*visit)(void *user, uint32_t id), void *user) {
    walk(&(walker){tree, probe, reach, visit, user}, tree->top, 0);
}
