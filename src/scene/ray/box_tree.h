/* A bounding volume hierarchy that is quick to build: items are sorted along a Morton curve, and
 * each four in a row share a box, level by level. It has no links. */
#ifndef KEEL_SCENE_RAY_BOX_TREE_H
#define KEEL_SCENE_RAY_BOX_TREE_H

#include "scene/ray/boxes.h"

typedef struct keel_boxed {
    float sides[2][3];
    uint32_t id;
} keel_boxed;

typedef struct keel_box_tree keel_box_tree;

/* Counted. */
keel_box_tree *keel_box_tree_create(const keel_boxed *items, size_t count);

/* Visits at least each item whose box the line meets by `*reach`, which a visit may shorten. */
void keel_box_tree_walk(const keel_box_tree *tree, const keel_box_probe *probe, const double *reach,
                        void (*visit)(void *user, uint32_t id), void *user);

#endif
