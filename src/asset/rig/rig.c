/* Lays a model block out as a rig. */
#include "asset/rig/rig.h"

#include "asset/model.h"

#include <cglm/cglm.h>

#define NEW(rig, T, count) ((T *)keel_arena_alloc(&(rig)->arena, count, sizeof(T)))

enum { KEY_FLOATS = sizeof(keel_block_key) / sizeof(float) };

static void add_nodes(keel_rig *rig, const keel_block *block) {
    const keel_block_node *stored = keel_block_at(block, block->nodes);
    rig->node_count = block->nodes.count;
    rig->nodes = NEW(rig, keel_rig_node, rig->node_count);
    for (uint32_t i = 0; i < rig->node_count; i++)
        rig->nodes[i] =
            (keel_rig_node){.local = keel_matrix_of(&stored[i].local), .parent = stored[i].parent};
}

static const keel_rig_joint *joints_of(keel_rig *rig, const keel_block *block, keel_span span) {
    const keel_block_joint *stored = keel_block_at(block, span);
    keel_rig_joint *joints = NEW(rig, keel_rig_joint, span.count);
    for (uint32_t i = 0; i < span.count; i++)
        joints[i] = (keel_rig_joint){keel_matrix_of(&stored[i].inverse_bind), stored[i].node};
    return joints;
}

static bool skinned_alike(const keel_block *block, const keel_block_mesh *a,
                          const keel_block_mesh *b) {
    return a->joints.count && a->joints.count == b->joints.count && !a->morphs.count &&
           !b->morphs.count &&
           memcmp(keel_block_at(block, a->joints), keel_block_at(block, b->joints),
                  a->joints.count * sizeof(keel_block_joint)) == 0;
}

static void add_parts(keel_rig *rig, const keel_block *block) {
    const keel_block_part *stored = keel_block_at(block, block->parts);
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    rig->parts = NEW(rig, keel_rig_part, block->parts.count);
    for (uint32_t i = 0; i < block->parts.count; i++) {
        const keel_block_mesh *mesh = &meshes[stored[i].mesh];
        keel_rig_part *part = &rig->parts[i];
        part->mesh = keel_model_unposed(rig->model, i);
        part->node = stored[i].node;
        part->shares_pose = i > 0 && part[-1].node == part->node &&
                            skinned_alike(block, mesh, &meshes[stored[i - 1].mesh]);
        part->joints = part->shares_pose ? part[-1].joints : joints_of(rig, block, mesh->joints);
        keel_rig_node *node = &rig->nodes[part->node];
        node->weight_count = KEEL_MAX(node->weight_count, mesh->morphs.count);
    }
}

/* An axis that is scaled to nothing has no direction, but the other two give it one. */
static void take_apart(const keel_matrix *local, keel_f32x4 *rotation, keel_f32x4 *scale) {
    const keel_f32x4 columns[] = {local->x, local->y, local->z};
    float hand = keel_matrix_mirrors(local) ? -1 : 1;
    mat3 axes = GLM_MAT3_IDENTITY_INIT;
    for (int c = 0; c < 3; c++) {
        float length = sqrtf(keel_dot4(columns[c], columns[c])) * (c == 0 ? hand : 1);
        (*scale)[c] = length;
        if (length == 0) continue;
        keel_f32x4 axis = columns[c] / length;
        memcpy(axes[c], &axis, sizeof axes[c]);
    }
    for (int c = 0; c < 3; c++) {
        if ((*scale)[c] == 0) glm_vec3_cross(axes[(c + 1) % 3], axes[(c + 2) % 3], axes[c]);
    }
    versor turn;
    glm_mat3_quat(axes, turn);
    glm_quat_normalize(turn);
    *rotation = keel_load4(turn);
}

static void add_poses(keel_rig *rig) {
    size_t weights = 0, nodes = rig->node_count;
    for (size_t i = 0; i < nodes; i++) {
        rig->nodes[i].first_weight = (uint32_t)weights;
        weights += rig->nodes[i].weight_count;
    }
    rig->value_count = nodes * KEEL_RIG_WEIGHTS + (weights + 3) / 4;
    rig->rest = NEW(rig, keel_f32x4, rig->value_count);
    rig->pose = NEW(rig, keel_f32x4, rig->value_count);
    rig->layer = NEW(rig, keel_f32x4, rig->value_count);
    rig->voice = NEW(rig, keel_f32x4, rig->value_count);
    rig->masked = NEW(rig, bool, nodes);
    rig->worlds = NEW(rig, keel_matrix, nodes);
    for (size_t i = 0; i < nodes; i++) {
        take_apart(&rig->nodes[i].local, &rig->rest[i], &rig->rest[nodes * KEEL_RIG_SCALES + i]);
        rig->rest[nodes * KEEL_RIG_POSITIONS + i] = rig->nodes[i].local.origin;
    }
    float *rest = (float *)rig->rest + keel_rig_start(rig, KEEL_RIG_WEIGHTS);
    for (size_t i = 0; i < rig->model->part_count; i++) {
        const keel_deformer *deformer = rig->parts[i].mesh->deformer;
        for (size_t m = 0; deformer && m < deformer->morph_count; m++)
            rest[rig->nodes[rig->parts[i].node].first_weight + m] = deformer->morphs[m].weight;
    }
}

static bool have_same_times(const keel_curve *a, const keel_curve *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->times[i * a->time_stride] == b->times[i * b->time_stride];
    return same;
}

/* Exporters give keys to every channel of every bone, whether or not it moves. */
static bool is_constant(const keel_curve *curve) {
    bool constant = !curve->slopes;
    for (size_t i = 1; constant && i < curve->count; i++) {
        for (size_t k = 0; k < curve->used; k++)
            constant &= curve->values[i * curve->stride + k] == curve->values[k];
    }
    return constant;
}

typedef struct {
    const keel_block *block;
    keel_curve *curves;
    size_t count;
} curve_list;

static void add_curve(curve_list *list, keel_curve curve, keel_block_curve form) {
    if (!curve.count || !curve.used) return;
    curve.steps = form.interpolation == KEEL_INTERPOLATION_STEP;
    curve.cuts_across = form.interpolation == KEEL_INTERPOLATION_CHORD;
    curve.slopes = form.slopes.count ? keel_block_at(list->block, form.slopes) : NULL;
    if (is_constant(&curve)) curve.count = 1;
    float seconds = curve.times[(size_t)(curve.count - 1) * curve.time_stride] - curve.times[0];
    curve.keys_per_second = seconds > 0 ? (float)(curve.count - 1) / seconds : 0;
    list->curves[list->count++] = curve;
}

static void add_track(keel_rig *rig, curve_list *list, const keel_block_track *track) {
    const keel_span keys[] = {track->rotations, track->positions, track->scales};
    const keel_block_curve forms[] = {track->rotation_curve, track->position_curve,
                                      track->scale_curve};
    keel_rig_node *node = &rig->nodes[track->node];
    for (size_t i = 0; i < KEEL_COUNT(keys); i++) {
        if (!keys[i].count) continue;
        const float *first = keel_block_at(list->block, keys[i]);
        node->moved = true;
        add_curve(list,
                  (keel_curve){first, first + 1, .count = keys[i].count, .time_stride = KEY_FLOATS,
                               .stride = KEY_FLOATS, .width = 4, .used = 4,
                               .target = keel_rig_start(rig, i) + (size_t)track->node * 4,
                               .turns = i == KEEL_RIG_ROTATIONS},
                  forms[i]);
    }
    if (!track->weight_times.count) return;
    uint32_t width = track->weights.count / track->weight_times.count;
    add_curve(list,
              (keel_curve){keel_block_at(list->block, track->weight_times),
                           keel_block_at(list->block, track->weights),
                           .count = track->weight_times.count, .time_stride = 1, .stride = width,
                           .width = width, .used = KEEL_MIN(width, node->weight_count),
                           .target = keel_rig_start(rig, KEEL_RIG_WEIGHTS) + node->first_weight},
              track->weight_curve);
}

/* Curves with as many keys mostly have the same times. */
static int by_key_count(const void *left, const void *right) {
    const keel_curve *a = left, *b = right;
    if (a->count != b->count) return a->count < b->count ? -1 : 1;
    if (a->target != b->target) return a->target < b->target ? -1 : 1;
    return (a->values > b->values) - (a->values < b->values);
}

static keel_rig_clip clip_of(keel_rig *rig, const keel_block *block, keel_span span) {
    enum { CURVES_PER_TRACK = 4 };
    const keel_block_track *tracks = keel_block_at(block, span);
    curve_list list = {block, NEW(rig, keel_curve, (size_t)span.count * CURVES_PER_TRACK), 0};
    for (uint32_t i = 0; i < span.count; i++) add_track(rig, &list, &tracks[i]);
    qsort(list.curves, list.count, sizeof *list.curves, by_key_count);
    for (size_t i = 1; i < list.count; i++)
        list.curves[i].same_times = have_same_times(&list.curves[i - 1], &list.curves[i]);
    bool is_straight = true;
    for (size_t i = 0; i < list.count; i++)
        is_straight &= !list.curves[i].slopes && list.curves[i].used == 4;
    return (keel_rig_clip){list.curves, list.count, is_straight};
}

void keel_rig_init(keel_rig *rig, const keel_model *model) {
    const keel_block *block = keel_model_block(model);
    *rig = (keel_rig){.model = model};
    add_nodes(rig, block);
    add_parts(rig, block);
    add_poses(rig);
    const keel_block_clip *clips = keel_block_at(block, block->clips);
    rig->clips = NEW(rig, keel_rig_clip, block->clips.count);
    for (uint32_t i = 0; i < block->clips.count; i++)
        rig->clips[i] = clip_of(rig, block, clips[i].tracks);
    keel_rig_measure(rig);
}

void keel_rig_free(keel_rig *rig) { keel_arena_free(&rig->arena); }
