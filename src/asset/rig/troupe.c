#include "asset/rig/troupe.h"

KEEL_DECLARE_KERNELS(keel_troupe_kernels, keel_troupe_kernels);

static void *alloc_lanes(keel_rig *rig, size_t size) {
    char *bytes = keel_arena_alloc(&rig->arena, size + sizeof(keel_f32x8), 1);
    return bytes + -(uintptr_t)bytes % sizeof(keel_f32x8);
}

void keel_troupe_init(keel_troupe *troupe, keel_rig *rig) {
    *troupe = (keel_troupe){.rig = rig, .kernels = KEEL_PICK_KERNELS(keel_troupe_kernels)};
    troupe->pose = alloc_lanes(rig, rig->value_count * 4 * sizeof *troupe->pose);
    troupe->worlds = alloc_lanes(rig, rig->node_count * sizeof *troupe->worlds);
}

bool keel_troupe_can_solo(const keel_troupe *troupe, const keel_rig_layer *layer) {
    return keel_rig_layer_is_whole(layer) && layer->voices[0].clip != KEEL_RIG_NONE &&
           troupe->rig->clips[layer->voices[0].clip].is_straight;
}

void keel_troupe_cast_solo(keel_troupe *troupe, keel_rig_voice voice) {
    troupe->soloists |= 1U << troupe->count;
    troupe->voices[troupe->count++] = voice;
}

void keel_troupe_cast_as_rig(keel_troupe *troupe) {
    const float *from = (const float *)troupe->rig->pose;
    float *to = (float *)troupe->pose + troupe->count++;
    for (size_t i = 0; i < troupe->rig->value_count * 4; i++) to[i * KEEL_TROUPE_LANES] = from[i];
}

static keel_f32x4 lane_of(const keel_vectors8 *v, unsigned lane) {
    return (keel_f32x4){v->x[lane], v->y[lane], v->z[lane], 0};
}

keel_matrix keel_troupe_world(const keel_troupe *troupe, uint32_t node, unsigned lane) {
    const keel_matrices8 *m = &troupe->worlds[node];
    return (keel_matrix){lane_of(&m->x, lane), lane_of(&m->y, lane), lane_of(&m->z, lane),
                         lane_of(&m->origin, lane)};
}
