#include "worm.h"

#include "asset/builder.h"

#include <math.h>

enum { JOINTS = 24, KEYS = 25, TRIANGLES = 576, VERTICES = TRIANGLES + 2, BONE_LENGTH = 4 };

#define STORE(builder, items) keel_builder_store(builder, items, KEEL_COUNT(items), sizeof *(items))

static keel_affine along(float z) {
    return (keel_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, z}}};
}

static void add_strip(keel_builder *builder) {
    keel_vertex vertices[VERTICES];
    keel_influence influences[VERTICES];
    uint32_t indices[TRIANGLES * 3];
    keel_block_joint joints[JOINTS];
    for (uint32_t i = 0; i < VERTICES; i++) {
        float z = (float)(i - i % 2) * JOINTS * BONE_LENGTH / VERTICES;
        uint32_t joint = i * (JOINTS - 1) / VERTICES;
        vertices[i] = (keel_vertex){{(float)(i % 2) * 20, 0, z}, {0, 1, 0}, {0, 0}};
        influences[i] = (keel_influence){{joint, joint + 1}, {0.5F, 0.5F}};
    }
    for (uint32_t i = 0; i < TRIANGLES * 3; i++)
        indices[i] = i / 3 + (i / 3 % 2 ? i % 3 : 2 - i % 3);
    for (uint32_t i = 0; i < JOINTS; i++)
        joints[i] = (keel_block_joint){i, along(-(float)(i + 1) * BONE_LENGTH)};
    keel_block_mesh mesh = {.vertices = STORE(builder, vertices)};
    mesh.indices = STORE(builder, indices);
    mesh.joints = STORE(builder, joints);
    mesh.influences = STORE(builder, influences);
    KEEL_PUSH(builder->meshes, mesh);
    keel_block_material material = keel_builder_plain_material(builder, "skin");
    KEEL_PUSH(builder->materials, material);
    KEEL_PUSH(builder->parts, (keel_block_part){0});
}

static keel_block_track wriggle(keel_builder *builder, uint32_t joint) {
    keel_block_key keys[KEYS];
    for (int i = 0; i < KEYS; i++) {
        float time = (float)i / (KEYS - 1), half = sinf(time * 2 * (float)M_PI + (float)joint) / 4;
        keys[i] = (keel_block_key){time, {0, sinf(half), 0, cosf(half)}};
    }
    return (keel_block_track){joint, .rotations = STORE(builder, keys)};
}

keel_bytes *worm_create(void) {
    keel_builder builder = {0};
    keel_block_track tracks[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++) {
        keel_block_node node = {keel_builder_text(&builder, ""), i ? i - 1 : KEEL_BLOCK_NONE,
                                along(BONE_LENGTH)};
        KEEL_PUSH(builder.nodes, node);
        tracks[i] = wriggle(&builder, i);
    }
    add_strip(&builder);
    keel_block_clip clip = {.name = keel_builder_text(&builder, "Run"), .length = 1};
    clip.tracks = STORE(&builder, tracks);
    KEEL_PUSH(builder.clips, clip);
    return keel_builder_finish(&builder);
}
