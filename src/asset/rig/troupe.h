/* A troupe is up to eight poses of one rig, worked out together with a lane to each. They come to
 * the same bits as the rig's own pose would. Begin it, cast its lanes, finish it, and then read it.
 */
#ifndef KEEL_ASSET_RIG_TROUPE_H
#define KEEL_ASSET_RIG_TROUPE_H

#include "asset/rig/rig.h"

enum { KEEL_TROUPE_LANES = 8 };

typedef struct keel_vectors8 {
    keel_f32x8 x, y, z;
} keel_vectors8;

typedef struct keel_matrices8 {
    keel_vectors8 x, y, z, origin;
} keel_matrices8;

typedef struct keel_troupe {
    const keel_rig *rig;
    const struct keel_troupe_kernels *kernels;
    keel_f32x8 *pose; /* One for each float of a rig's pose. */
    keel_matrices8 *worlds;
    unsigned count;    /* Of the lanes that are cast. */
    unsigned soloists; /* The lanes that have yet to be sampled from their voices. */
    keel_rig_voice voices[KEEL_TROUPE_LANES];
} keel_troupe;

typedef struct keel_troupe_kernels {
    void (*begin)(keel_troupe *troupe);
    void (*finish)(keel_troupe *troupe);

    /* As keel_rig_bound, for all eight lanes. */
    void (*bound)(const keel_troupe *troupe, const keel_rig_part *part, keel_box *out);

    /* As keel_rig_write, to a place for each of the eight lanes. Those that are not cast may share
     * one. It fills all of the deformer's most items. */
    void (*write)(const keel_troupe *troupe, const keel_rig_part *part, keel_vec4 *const *out);
} keel_troupe_kernels;

/* Its memory is the rig's, and goes with that. */
void keel_troupe_init(keel_troupe *troupe, keel_rig *rig);

/* Whether a layer over the resting pose is no more than one clip at one time, of the kind that a
 * troupe samples by itself. */
bool keel_troupe_can_solo(const keel_troupe *troupe, const keel_rig_layer *layer);

/* Cast the next lane: as the one voice of such a layer, or in the pose that the rig holds. */
void keel_troupe_cast_solo(keel_troupe *troupe, keel_rig_voice voice);
void keel_troupe_cast_as_rig(keel_troupe *troupe);

/* From a node to the model in one lane, once it is finished. */
keel_matrix keel_troupe_world(const keel_troupe *troupe, uint32_t node, unsigned lane);

#endif
