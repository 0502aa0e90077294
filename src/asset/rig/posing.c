/* Mixes clips into a rig's pose, and reads the pose out. */
#include "asset/rig/names.h"
#include "asset/rig/rig.h"

static void copy_pose(const keel_rig *rig, keel_f32x4 *to, const keel_f32x4 *from) {
    memcpy(to, from, rig->value_count * sizeof *to);
}

static float *weights_of(const keel_rig *rig, const keel_f32x4 *pose, size_t node) {
    return (float *)pose + keel_rig_start(rig, KEEL_RIG_WEIGHTS) + rig->nodes[node].first_weight;
}

static void blend_node(const keel_rig *rig, size_t node, keel_f32x4 *pose, const keel_f32x4 *toward,
                       float share) {
    if (rig->nodes[node].moved) {
        size_t position = node + rig->node_count, scale = position + rig->node_count;
        pose[node] = keel_slerp(pose[node], toward[node], share);
        pose[position] += (toward[position] - pose[position]) * share;
        pose[scale] += (toward[scale] - pose[scale]) * share;
    }
    float *weights = weights_of(rig, pose, node);
    const float *wanted = weights_of(rig, toward, node);
    for (size_t i = 0; i < rig->nodes[node].weight_count; i++)
        weights[i] += (wanted[i] - weights[i]) * share;
}

static void sample(const keel_rig *rig, keel_rig_voice voice, keel_f32x4 *pose) {
    if (voice.clip == KEEL_RIG_NONE) return;
    const keel_rig_clip *clip = &rig->clips[voice.clip];
    keel_curves_sample(clip->curves, clip->curve_count, voice.time, (float *)pose);
}

void keel_rig_reset(keel_rig *rig) { copy_pose(rig, rig->pose, rig->rest); }

void keel_rig_lay(keel_rig *rig, const keel_rig_layer *layer) {
    if (!layer->voice_count || !(layer->weight > 0)) return;
    if (keel_rig_layer_is_whole(layer)) {
        sample(rig, layer->voices[0], rig->pose);
        return;
    }
    copy_pose(rig, rig->layer, rig->pose);
    sample(rig, layer->voices[0], rig->layer);
    for (size_t v = 1; v < layer->voice_count; v++) {
        copy_pose(rig, rig->voice, rig->pose);
        sample(rig, layer->voices[v], rig->voice);
        for (size_t i = 0; i < rig->node_count; i++)
            blend_node(rig, i, rig->layer, rig->voice, layer->voices[v].share);
    }
    for (size_t i = 0; i < rig->node_count; i++) {
        uint32_t parent = rig->nodes[i].parent;
        rig->masked[i] = layer->mask == KEEL_RIG_NONE || layer->mask == i ||
                         (parent != KEEL_RIG_NONE && rig->masked[parent]);
        if (rig->masked[i]) blend_node(rig, i, rig->pose, rig->layer, KEEL_MIN(layer->weight, 1));
    }
}

void keel_rig_set_morph(keel_rig *rig, const char *name, float weight) {
    for (size_t p = 0; p < rig->model->part_count; p++) {
        uint32_t morph = keel_mesh_find_morph(rig->parts[p].mesh, name);
        if (morph != KEEL_RIG_NONE) weights_of(rig, rig->pose, rig->parts[p].node)[morph] = weight;
    }
}

#define PICK(v, a, b, c) __builtin_shufflevector(v, v, a, b, c, 3)

/* Dividing by the quaternion's square makes up for its not being quite of unit length. */
KEEL_INLINE keel_matrix matrix_from(keel_f32x4 q, keel_f32x4 position, keel_f32x4 scale) {
    keel_f32x4 twice = q * (2 / KEEL_MAX(keel_dot4(q, q), 1e-30F));
    keel_f32x4 x = PICK(q, 1, 0, 0) * PICK(twice, 1, 1, 2) * (keel_f32x4){-1, 1, 1, 0} +
                   PICK(q, 2, 3, 3) * PICK(twice, 2, 2, 1) * (keel_f32x4){-1, 1, -1, 0};
    keel_f32x4 y = PICK(q, 0, 0, 1) * PICK(twice, 1, 0, 2) * (keel_f32x4){1, -1, 1, 0} +
                   PICK(q, 3, 2, 3) * PICK(twice, 2, 2, 0) * (keel_f32x4){-1, -1, 1, 0};
    keel_f32x4 z = PICK(q, 0, 1, 0) * PICK(twice, 2, 2, 0) * (keel_f32x4){1, 1, -1, 0} +
                   PICK(q, 3, 3, 1) * PICK(twice, 1, 0, 1) * (keel_f32x4){1, -1, -1, 0};
    return (keel_matrix){
        (x + (keel_f32x4){1, 0, 0, 0}) * scale[0], (y + (keel_f32x4){0, 1, 0, 0}) * scale[1],
        (z + (keel_f32x4){0, 0, 1, 0}) * scale[2], position * (keel_f32x4){1, 1, 1, 0}};
}

void keel_rig_finish(keel_rig *rig) {
    size_t count = rig->node_count;
    const keel_f32x4 *rotations = rig->pose, *positions = rotations + count,
                     *scales = positions + count;
    const keel_rig_node *nodes = rig->nodes;
    keel_matrix *worlds = rig->worlds;
    for (size_t i = 0; i < count; i++) {
        keel_matrix local =
            nodes[i].moved ? matrix_from(rotations[i], positions[i], scales[i]) : nodes[i].local;
        worlds[i] = nodes[i].parent == KEEL_RIG_NONE
                        ? local
                        : keel_matrix_compose(&worlds[nodes[i].parent], &local);
    }
}

keel_box keel_rig_bound(const keel_rig *rig, const keel_rig_part *part) {
    keel_extent extent = KEEL_NO_EXTENT;
    for (const keel_rig_box *at = part->boxes; at < part->boxes + part->box_count; at++)
        keel_extent_add(&extent, keel_box_move(&rig->worlds[at->node], at->box));
    return keel_box_of(extent);
}

size_t keel_rig_write(const keel_rig *rig, const keel_rig_part *part, keel_vec4 *out) {
    const keel_deformer *deformer = part->mesh->deformer;
    size_t used = 1, joints = deformer->joint_count;
    if (joints) {
        keel_matrix_store(&rig->worlds[part->node], out + used);
        used += 3;
    }
    for (size_t j = 0; j < joints; j++, used += 3) {
        const keel_rig_joint *joint = &part->joints[j];
        keel_matrix skin = keel_matrix_compose(&rig->worlds[joint->node], &joint->inverse_bind);
        keel_matrix_store(&skin, out + used);
    }
    size_t first_morph = used;
    const float *weights = weights_of(rig, rig->pose, part->node);
    for (size_t m = 0; m < deformer->morph_count; m++) {
        if (weights[m] != 0) out[used++] = (keel_vec4){(float)m, weights[m], 0, 0};
    }
    out[0] = (keel_vec4){(float)first_morph, (float)used, 0, 0};
    return used;
}
