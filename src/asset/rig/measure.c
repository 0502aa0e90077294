/* Bounds that hold for every pose of a rig. */
#include "asset/rig/rig.h"

#include <math.h>
#include <stdlib.h>

/* For each float of a pose, all that it can come to. Blending stays within that. */
typedef struct {
    float *least, *most;
} ranges;

static ranges find_ranges(const keel_rig *rig) {
    size_t size = rig->value_count * sizeof(keel_f32x4);
    ranges all = {keel_copy(rig->rest, size), keel_copy(rig->rest, size)};
    /* A game may set any morph's weight from 0 to 1. */
    for (size_t i = keel_rig_start(rig, KEEL_RIG_WEIGHTS); i < rig->value_count * 4; i++) {
        all.least[i] = fminf(all.least[i], 0);
        all.most[i] = fmaxf(all.most[i], 1);
    }
    for (size_t c = 0; c < rig->model->clip_count; c++) {
        for (size_t i = 0; i < rig->clips[c].curve_count; i++) {
            const keel_curve *curve = &rig->clips[c].curves[i];
            for (size_t k = 0; !curve->turns && k < curve->used; k++)
                keel_curve_range(curve, k, &all.least[curve->target + k],
                                 &all.most[curve->target + k]);
        }
    }
    return all;
}

static keel_box box_of_vertex(const keel_mesh *mesh, size_t vertex, ranges weights) {
    keel_box box = {.center = keel_from3(mesh->vertices[vertex].position)};
    for (size_t m = 0; m < mesh->deformer->morph_count; m++) {
        keel_f32x4 step = keel_from3(mesh->deformer->morphs[m].deltas[vertex].position);
        box.center += step * ((weights.most[m] + weights.least[m]) / 2);
        box.half += keel_abs4(step) * ((weights.most[m] - weights.least[m]) / 2);
    }
    return box;
}

/* A skinned vertex lies between the places that its joints would each give it, and so within the
 * box round theirs. The extent after the joints' is for the part's own node. */
static void spread_vertices(const keel_rig_part *part, ranges weights, keel_extent *extents) {
    const keel_deformer *deformer = part->mesh->deformer;
    for (size_t v = 0; v < part->mesh->vertex_count; v++) {
        keel_box box = box_of_vertex(part->mesh, v, weights);
        bool skinned = false;
        for (size_t k = 0; deformer->joint_count && k < 4; k++) {
            if (deformer->influences[v].weights[k] == 0) continue;
            uint32_t joint = deformer->influences[v].joints[k];
            keel_extent_add(&extents[joint], keel_box_move(&part->joints[joint].inverse_bind, box));
            skinned = true;
        }
        if (!skinned) keel_extent_add(&extents[deformer->joint_count], box);
    }
}

static void measure_part(keel_rig *rig, keel_rig_part *part, ranges all) {
    const keel_mesh *mesh = part->mesh;
    size_t joints = mesh->deformer ? mesh->deformer->joint_count : 0;
    keel_extent *extents = keel_alloc(joints + 1, sizeof *extents);
    for (size_t i = 0; i <= joints; i++) extents[i] = KEEL_NO_EXTENT;
    size_t first = keel_rig_start(rig, KEEL_RIG_WEIGHTS) + rig->nodes[part->node].first_weight;
    if (mesh->deformer)
        spread_vertices(part, (ranges){all.least + first, all.most + first}, extents);
    else
        extents[0] = (keel_extent){keel_from3(mesh->bounds.min), keel_from3(mesh->bounds.max)};
    keel_rig_box *boxes = keel_arena_alloc(&rig->arena, joints + 1, sizeof *boxes);
    for (size_t i = 0; i <= joints; i++) {
        if (extents[i].min[0] > extents[i].max[0]) continue;
        boxes[part->box_count++] =
            (keel_rig_box){keel_box_of(extents[i]), i < joints ? part->joints[i].node : part->node};
    }
    part->boxes = boxes;
    free(extents);
}

static float length_of(keel_f32x4 v) { return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]); }

static keel_f32x4 farthest(ranges all, size_t at) {
    return keel_max4(keel_abs4(keel_load4(all.least + at)), keel_abs4(keel_load4(all.most + at)));
}

/* How far from the origin a node can be, and the most that it can magnify. */
typedef struct {
    float distance, stretch;
} span;

static span span_of(const keel_rig *rig, size_t index, ranges all, span above) {
    keel_f32x4 position = farthest(all, keel_rig_start(rig, KEEL_RIG_POSITIONS) + index * 4);
    keel_f32x4 scale = farthest(all, keel_rig_start(rig, KEEL_RIG_SCALES) + index * 4);
    const keel_matrix *m = &rig->nodes[index].local;
    float largest = fmaxf(scale[0], fmaxf(scale[1], scale[2]));
    float shear =
        fabsf(keel_dot4(m->x, m->y)) + fabsf(keel_dot4(m->y, m->z)) + fabsf(keel_dot4(m->z, m->x));
    return (span){above.distance + above.stretch * length_of(position),
                  above.stretch * sqrtf(largest * largest + shear)};
}

/* As if every chain of bones were pulled straight. */
static float reach_of(const keel_rig *rig, ranges all) {
    span *spans = keel_alloc(rig->node_count, sizeof *spans);
    for (size_t i = 0; i < rig->node_count; i++) {
        uint32_t parent = rig->nodes[i].parent;
        spans[i] = span_of(rig, i, all, parent == KEEL_RIG_NONE ? (span){0, 1} : spans[parent]);
    }
    float reach = 0;
    for (size_t p = 0; p < rig->model->part_count; p++) {
        for (size_t i = 0; i < rig->parts[p].box_count; i++) {
            const keel_rig_box *at = &rig->parts[p].boxes[i];
            float corner = length_of(keel_abs4(at->box.center) + at->box.half);
            reach = fmaxf(reach, spans[at->node].distance + spans[at->node].stretch * corner);
        }
    }
    free(spans);
    return reach;
}

void keel_rig_measure(keel_rig *rig) {
    ranges all = find_ranges(rig);
    for (size_t i = 0; i < rig->model->part_count; i++) measure_part(rig, &rig->parts[i], all);
    rig->reach = reach_of(rig, all);
    free(all.least);
    free(all.most);
}
