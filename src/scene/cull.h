/* From a chunk of nodes to the instances of one part that a view can see. */
#ifndef KEEL_SCENE_CULL_H
#define KEEL_SCENE_CULL_H

#include "scene/look.h"

/* One view's question to the scene. */
typedef struct keel_culling {
    keel_world *world;
    float planes[6][4]; /* Unit normals, pointing inward. */
    uint64_t tick;
    float fraction;
} keel_culling;

typedef struct keel_cull_job {
    const keel_culling *culling;
    const keel_look_part *part;
    const keel_chunk *chunk, *next; /* `next` is one that comes soon, to prefetch. */
    uint64_t rows;
    const keel_tint *tints; /* One for each row; NULL where all have the part's. */
} keel_cull_job;

typedef struct keel_cull_kernels {
    /* Appends the instances of the rows that are in view, and gives those rows. */
    uint64_t (*cull)(const keel_cull_job *job, keel_instance *out);
} keel_cull_kernels;

#endif
