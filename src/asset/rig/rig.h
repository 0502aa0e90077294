/* A rig is a model's nodes, clips and skins, laid out to be posed quickly. It holds one pose at a
 * time: reset it, lay clips over it, finish it, and then read it. */
#ifndef KEEL_ASSET_RIG_RIG_H
#define KEEL_ASSET_RIG_RIG_H

#include "asset/rig/curve.h"
#include "base/memory.h"

#define KEEL_RIG_NONE UINT32_MAX

typedef struct keel_rig_node {
    keel_matrix local; /* At rest. */
    uint32_t parent;
    bool moved;                          /* By some clip. */
    uint32_t first_weight, weight_count; /* For the morph targets of its parts. */
} keel_rig_node;

typedef struct keel_rig_clip {
    const keel_curve *curves;
    size_t curve_count;
    bool is_straight; /* No curve is cubic, and each gives four floats. */
} keel_rig_clip;

typedef struct keel_rig_joint {
    keel_matrix inverse_bind;
    uint32_t node;
} keel_rig_joint;

/* Round the vertices that one node moves, in that node's space, however they are morphed. */
typedef struct keel_rig_box {
    keel_box box;
    uint32_t node;
} keel_rig_box;

typedef struct keel_rig_part {
    const keel_mesh *mesh; /* Before it is skinned or morphed. */
    uint32_t node;
    const keel_rig_joint *joints;
    const keel_rig_box *boxes;
    size_t box_count;
    bool shares_pose; /* Its mesh reads the same pose as that of the part before it. */
} keel_rig_part;

typedef struct keel_rig {
    const keel_model *model; /* Not retained. */
    keel_rig_node *nodes;
    uint32_t node_count;
    keel_rig_clip *clips; /* As the model's. */
    keel_rig_part *parts; /* As the model's. */
    float reach;          /* No mix of its clips takes a vertex farther from the origin. */

    /* A pose is `value_count` vectors: every node's rotation, then their positions, then their
     * scales, and then the morph weights, four to a vector. */
    size_t value_count;
    keel_f32x4 *rest, *pose, *layer, *voice;
    bool *masked;
    keel_matrix *worlds; /* From each node to the model, once it is finished. */
    keel_arena arena;
} keel_rig;

/* Where in a pose, in floats, each of these starts. */
enum { KEEL_RIG_ROTATIONS, KEEL_RIG_POSITIONS, KEEL_RIG_SCALES, KEEL_RIG_WEIGHTS };
static inline size_t keel_rig_start(const keel_rig *rig, size_t values) {
    return values * rig->node_count * 4;
}

void keel_rig_init(keel_rig *rig, const keel_model *model);
void keel_rig_free(keel_rig *rig);

/* Gives the parts their boxes, and the rig its reach. */
void keel_rig_measure(keel_rig *rig);

enum { KEEL_VOICES = 3 };

typedef struct keel_rig_voice {
    uint32_t clip; /* With none, it is the pose below the layer. */
    float time;
    float share; /* How far it has taken over from the voices before it. */
} keel_rig_voice;

typedef struct keel_rig_layer {
    keel_rig_voice voices[KEEL_VOICES]; /* The oldest first. */
    uint32_t voice_count;
    uint32_t mask; /* The node that it is kept to, with those below that; or none. */
    float weight;
} keel_rig_layer;

/* Whether it is one voice, which takes over all that it moves. */
static inline bool keel_rig_layer_is_whole(const keel_rig_layer *layer) {
    return layer->voice_count == 1 && layer->weight >= 1 && layer->mask == KEEL_RIG_NONE;
}

void keel_rig_reset(keel_rig *rig);
void keel_rig_lay(keel_rig *rig, const keel_rig_layer *layer);
void keel_rig_set_morph(keel_rig *rig, const char *name, float weight);
void keel_rig_finish(keel_rig *rig);

/* The box round a part as it is posed, in the model's space. */
keel_box keel_rig_bound(const keel_rig *rig, const keel_rig_part *part);

/* Writes a deformed part's pose as draw.h lays it out, and returns how many items that took. */
size_t keel_rig_write(const keel_rig *rig, const keel_rig_part *part, keel_vec4 *out);

static inline size_t keel_deformer_most_items(const keel_deformer *deformer) {
    size_t matrices = deformer->joint_count ? (size_t)deformer->joint_count + 1 : 0;
    return 1 + 3 * matrices + deformer->morph_count;
}

#endif
