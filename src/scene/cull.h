/* From a chunk of nodes to the instances of one part that a view can see. */
#ifndef KEEL_SCENE_CULL_H
#define KEEL_SCENE_CULL_H

#include "scene/look.h"

enum { KEEL_PLANES = 6, KEEL_ALL_PLANES = (1 << KEEL_PLANES) - 1 };

/* One view's question to the scene. */
typedef struct keel_culling {
    keel_world *world;
    float planes[KEEL_PLANES][4]; /* Unit normals, pointing inward. */
    uint64_t tick;
    float fraction;
} keel_culling;

/* Rows of a chunk that may be in view. */
typedef struct keel_prospect {
    const keel_chunk *chunk;
    uint64_t rows;
    uint32_t planes; /* Those that a row may be beyond. With none, every row is in view. */
    uint32_t first;  /* Where its instances go, when threads share the filling. */
} keel_prospect;

typedef struct keel_cull_job {
    const keel_culling *culling;
    const keel_look_part *part;
    const keel_chunk *chunk, *next; /* `next` is one that comes soon, to prefetch. */
    uint64_t rows;
    unsigned planes;        /* As in a prospect. */
    const keel_tint *tints; /* One for each row; NULL where all have the part's. */
} keel_cull_job;

typedef struct keel_cull_kernels {
    /* Writes a prospect for each chunk whose region reaches into the view, and gives how many. Its
     * rows are those that are shown and whose transforms mirror, or do not. */
    size_t (*survey)(const keel_culling *culling, const keel_look_part *part,
                     keel_chunk *const *chunks, size_t count, bool mirrored, keel_prospect *out);

    /* Gives the rows that are in view, and appends their instances unless `out` is NULL. */
    uint64_t (*cull)(const keel_cull_job *job, keel_instance *out);
} keel_cull_kernels;

/* Writes the instances of a part, from one of its look's lists, and gives how many. `mirrored` is
 * as in a batch. */
size_t keel_fill_part(const keel_culling *culling, const keel_look_part *part, int list,
                      bool mirrored, keel_instance *out);

/* Which of a chunk's `rows` have the part in view. */
uint64_t keel_rows_in_view(const keel_culling *culling, const keel_look_part *part,
                           const keel_chunk *chunk, uint64_t rows);

#endif
