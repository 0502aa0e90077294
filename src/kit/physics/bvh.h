/* A tree of boxes, which finds those that meet a box or a line. Start from {0}. */
#ifndef KEEL_KIT_PHYSICS_BVH_H
#define KEEL_KIT_PHYSICS_BVH_H

#include "base/array.h"
#include "kit/physics/space.h"

typedef KEEL_ARRAY(uint32_t) keel_indices;

typedef struct keel_bvh_leaf {
    keel_aabb box;
    uint32_t id;
} keel_bvh_leaf;

/* Branches are in depth-first order. Only one at the bottom has leaves. */
typedef struct keel_bvh_branch {
    keel_aabb box;
    uint32_t first, count;
    uint32_t after; /* The next branch that is not below it. */
} keel_bvh_branch;

typedef struct keel_bvh {
    KEEL_ARRAY(keel_bvh_leaf) leaves; /* The caller fills these, and then builds. */
    KEEL_ARRAY(keel_bvh_branch) branches;
} keel_bvh;

void keel_bvh_build(keel_bvh *tree);
void keel_bvh_free(keel_bvh *tree);

/* These append ids, in no useful order. */
void keel_bvh_in_box(const keel_bvh *tree, const keel_aabb *box, keel_indices *found);
void keel_bvh_on_line(const keel_bvh *tree, keel_v3 from, keel_v3 way, keel_indices *found);

enum { KEEL_MOST_NEIGHBORS = 15 };

/* The other leaves that one meets. With a greater count than there is room for, it says nothing. */
typedef struct keel_neighbors {
    uint32_t count, ids[KEEL_MOST_NEIGHBORS];
} keel_neighbors;

/* Fills in every leaf's, far quicker than a search for each would. */
void keel_bvh_neighbors(const keel_bvh *tree, keel_neighbors *by_id);

void keel_indices_sort(keel_indices *indices);

#endif
