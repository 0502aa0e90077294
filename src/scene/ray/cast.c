/* Finds the node that a ray hits first: by the boxes round nodes, and then by their triangles. */
#include "base/diag.h"
#include "scene/ray/posed.h"
#include "scene/world.h"

/* Building a list's tree costs about as much as this many searches without one. So it is built for
 * nodes that have stood still through that many, and moving ones never pay for it. */
enum { SEARCHES_BEFORE_TREE = 24, FEWEST_ROWS_FOR_TREE = 128, LANES = 4 };

typedef struct {
    keel_world *world;
    keel_ray_filter filter;
    keel_line ray;
    keel_box_probe probe;
    keel_nearest nearest;

    /* Being searched. */
    const keel_look *look;
    const keel_look_list *list;
} search;

static bool passes_filter(const search *s, uint32_t slot) {
    const keel_tree *tree = s->world->tree;
    bool tagged = !s->filter.tag;
    for (uint32_t at = slot; at; at = keel_record_at(tree, at)->parent) {
        keel_node node = keel_handle_at(tree, at);
        if (at == s->filter.ignore.slot && node.generation == s->filter.ignore.generation)
            return false;
        tagged = tagged || (keel_is_node_at(s->world, at) &&
                            keel_node_has_tag(s->world, node, s->filter.tag));
    }
    return tagged;
}

/* `id` counts rows, KEEL_CHUNK_ROWS to each chunk of the list. */
static void try_row(void *user, uint32_t id) {
    search *s = user;
    keel_row row = {s->list->chunks.items[id / KEEL_CHUNK_ROWS], id % KEEL_CHUNK_ROWS};
    if (!(row.chunk->live & keel_nodes_of(row.chunk)->shown & keel_bit(row.index))) return;
    uint32_t slot = keel_chunk_scopes(row.chunk)[row.index];
    if ((s->filter.tag || s->filter.ignore.slot) && !passes_filter(s, slot)) return;
    keel_affine transform = keel_row_transform(row, s->world->clock.tick, 1);
    if (s->look->puppet) {
        keel_ray_posed(s->look, slot, &transform, &s->ray, &s->nearest);
        return;
    }
    for (size_t p = 0; p < s->look->part_count; p++) {
        const keel_look_part *part = &s->look->parts[p];
        keel_ray_target target = keel_ray_target_of(part, slot, &transform, &part->transform);
        keel_ray_triangles(&target, &s->ray, &s->nearest);
    }
}

/* A model's bounds, with the slack for placing them. */
typedef struct {
    float center[3], half[3];
} extent;

static extent extent_of(keel_bounds bounds) {
    const float low[3] = {bounds.min.x, bounds.min.y, bounds.min.z};
    const float high[3] = {bounds.max.x, bounds.max.y, bounds.max.z};
    extent made;
    for (int axis = 0; axis < 3; axis++) {
        made.center[axis] = (low[axis] + high[axis]) / 2;
        made.half[axis] =
            (high[axis] - low[axis]) / 2 + (fabsf(low[axis]) + fabsf(high[axis])) * KEEL_BOX_SLACK;
    }
    return made;
}

/* The world's boxes round four rows, from `first`. */
KEEL_INLINE keel_boxes boxes_of(const keel_chunk *chunk, unsigned first, const extent *own) {
    const keel_block *block = keel_block_now(chunk, first / KEEL_BLOCK_ROWS);
    keel_boxes boxes;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        keel_f32x4 m[4];
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            m[k] = *(const keel_f32x4 *)&block->lanes[axis * 4 + k][first % KEEL_BLOCK_ROWS];
        keel_f32x4 center =
            m[0] * own->center[0] + m[1] * own->center[1] + m[2] * own->center[2] + m[3];
        keel_f32x4 half = keel_abs4(m[0]) * own->half[0] + keel_abs4(m[1]) * own->half[1] +
                          keel_abs4(m[2]) * own->half[2] + keel_abs4(m[3]) * KEEL_BOX_SLACK;
        boxes.sides[0][axis] = center - half;
        boxes.sides[1][axis] = center + half;
    }
    return boxes;
}

static unsigned live_lanes(const keel_chunk *chunk, unsigned first) {
    return (unsigned)(chunk->live >> first) & ((1U << LANES) - 1);
}

static void scan_list(search *s) {
    const extent own = extent_of(keel_ray_bounds_of(s->look));
    const keel_chunk_list *chunks = &s->list->chunks;
    for (uint32_t c = 0; c < chunks->count; c++) {
        const keel_chunk *chunk = chunks->items[c];
        for (unsigned first = 0; first < chunk->capacity; first += LANES) {
            unsigned lanes = live_lanes(chunk, first);
            if (!lanes) continue;
            keel_boxes boxes = boxes_of(chunk, first, &own);
            keel_f32x4 entries;
            lanes &= keel_boxes_met(&boxes, &s->probe, s->nearest.distance, &entries);
            KEEL_EACH_BIT (lane, lanes) try_row(s, c * KEEL_CHUNK_ROWS + first + lane);
        }
    }
}

static keel_boxed item_of(const keel_boxes *boxes, unsigned lane, uint32_t id) {
    keel_boxed item = {.id = id};
    for (int k = 0; k < 6; k++) item.sides[k / 3][k % 3] = boxes->sides[k / 3][k % 3][lane];
    return item;
}

static keel_box_tree *tree_of(const keel_look *look, const keel_look_list *list) {
    const extent own = extent_of(keel_ray_bounds_of(look));
    keel_boxed *items = keel_alloc(list->rows, sizeof *items);
    size_t count = 0;
    for (uint32_t c = 0; c < list->chunks.count; c++) {
        const keel_chunk *chunk = list->chunks.items[c];
        for (unsigned first = 0; first < chunk->capacity; first += LANES) {
            keel_boxes boxes = boxes_of(chunk, first, &own);
            KEEL_EACH_BIT (lane, live_lanes(chunk, first))
                items[count++] = item_of(&boxes, lane, c * KEEL_CHUNK_ROWS + first + lane);
        }
    }
    keel_box_tree *tree = keel_box_tree_create(items, count);
    free(items);
    return tree;
}

static void search_list(search *s, const keel_look *look, keel_look_list *list) {
    keel_ray_index *index = &list->rays;
    if (index->stamp != list->stamp) {
        keel_release(index->tree);
        *index = (keel_ray_index){.stamp = list->stamp};
    }
    if (list->rows >= FEWEST_ROWS_FOR_TREE && index->searches++ == SEARCHES_BEFORE_TREE)
        index->tree = tree_of(look, list);
    s->look = look;
    s->list = list;
    if (index->tree) {
        keel_box_tree_walk(index->tree, &s->probe, &s->nearest.distance, try_row, s);
    } else {
        scan_list(s);
    }
}

static bool aim(search *s, keel_ray ray) {
    const double from[3] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const double way[3] = {ray.direction.x, ray.direction.y, ray.direction.z};
    double size = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    const char *fault = !isfinite(from[0] + from[1] + from[2] + size) ? "a ray that is not finite"
                        : size == 0                                   ? "a ray with no direction"
                        : !(ray.length >= 0) ? "a ray whose length is not 0 or more"
                                             : NULL;
    if (fault) return KEEL_FAIL(s->world->diag, KEEL_NOWHERE, "keel_cast_ray was given %s", fault);
    for (int axis = 0; axis < 3; axis++) {
        s->ray.origin[axis] = from[axis];
        s->ray.direction[axis] = way[axis] / size;
    }
    s->probe = keel_box_probe_of(&s->ray);
    s->nearest.distance = ray.length > 0 ? ray.length : INFINITY;
    return true;
}

static keel_hit hit_of(const search *s) {
    const keel_nearest *nearest = &s->nearest;
    float point[3];
    for (int axis = 0; axis < 3; axis++)
        point[axis] = (float)(s->ray.origin[axis] + s->ray.direction[axis] * nearest->distance);
    return (keel_hit){
        .node = keel_handle_at(s->world->tree, nearest->slot),
        .point = {point[0], point[1], point[2]},
        .normal = {(float)nearest->normal[0], (float)nearest->normal[1], (float)nearest->normal[2]},
        .distance = (float)nearest->distance};
}

bool keel_cast_ray(keel_world *world, keel_ray ray, const keel_ray_filter *filter, keel_hit *hit) {
    search s = {.world = world};
    if (filter) s.filter = *filter;
    bool aimed = aim(&s, ray);
    for (size_t i = 0; aimed && i < world->looks.count; i++) {
        keel_look *look = world->looks.entries[i].value;
        search_list(&s, look, &look->lists[KEEL_STILL]);
        search_list(&s, look, &look->lists[KEEL_MOVING]);
    }
    if (hit) *hit = s.nearest.slot ? hit_of(&s) : (keel_hit){0};
    return s.nearest.slot != 0;
}
