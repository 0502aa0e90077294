/* Keeps the draw list's table of values. It starts with one run for all the plain materials. A look
 * with other constants has a run for each part, and a chunk whose nodes have numbers of their own
 * has one for each part of each row. */
#ifndef KEEL_SCENE_VALUES_H
#define KEEL_SCENE_VALUES_H

#include "scene/look.h"

/* Start from {0}. */
typedef struct keel_values {
    KEEL_ARRAY(keel_vec4) table;
    uint64_t version;
} keel_values;

/* Sizes the runs of a look whose coats are made. */
void keel_values_measure(keel_look *look);

/* Whether the nodes of a new chunk have numbers of their own. Reports those of the wrong type. */
bool keel_values_vary(const keel_look *look, const keel_chunk *chunk);

/* Rewrites the runs that changed or moved. Batches are made after this. */
keel_draw_table keel_values_update(keel_world *world);

/* Where a row's run starts, in a chunk that has them. */
static inline uint32_t keel_values_of_row(const keel_look_part *part, const keel_chunk *chunk,
                                          unsigned row) {
    return keel_nodes_of(chunk)->values_at + part->values_before * chunk->capacity +
           row * part->value_count;
}

#endif
