/* Loading a model, and asking where its clips put things. */
#include "fixture.h"

#include "asset/pose.h"
#include "base/text.h"

#include <cglm/cglm.h>

const keel_model *load_mounted(const char *folder, const char *mount, const char *path,
                               keel_diag *diag) {
    keel_vfs *vfs = keel_vfs_open(folder, diag);
    require(vfs);
    const keel_model *model = NULL;
    if (!mount || keel_vfs_mount(vfs, mount, (keel_location){0}, diag)) {
        keel_assets *assets = keel_assets_create(vfs);
        model = keel_assets_model(assets, path, (keel_location){0}, diag);
        keel_assets_destroy(assets);
    }
    keel_release(vfs);
    return model;
}

const keel_model *load(const char *folder) {
    keel_diag diag = {0};
    const keel_model *model = load_mounted(folder, NULL, "a.mesh", &diag);
    assert_silent(&diag);
    require(model);
    return model;
}

bool loads_saying(const char *folder, const char *part) {
    keel_diag diag = {0};
    const keel_model *model = load_mounted(folder, NULL, "a.mesh", &diag);
    assert_said(&diag, part);
    keel_diag_clear(&diag);
    bool loaded = model != NULL;
    keel_release(model);
    return loaded;
}

static const keel_block_part *stored_part(const keel_block *block, size_t part) {
    require(part < block->parts.count);
    return (const keel_block_part *)keel_block_at(block, block->parts) + part;
}

const keel_block_mesh *stored_mesh(const keel_model *model, size_t part) {
    const keel_block *block = keel_model_block(model);
    return (const keel_block_mesh *)keel_block_at(block, block->meshes) +
           stored_part(block, part)->mesh;
}

const keel_block_clip *clip_named(const keel_model *model, const char *name) {
    const keel_block *block = keel_model_block(model);
    const keel_block_clip *clips = keel_block_at(block, block->clips);
    for (uint32_t i = 0; i < block->clips.count; i++)
        if (keel_same(keel_block_at(block, clips[i].name), name)) return &clips[i];
    test_fail(__FILE__, __LINE__, "there is no clip \"%s\"", name);
}

/* Linear keys only. As in OGRE, a rotation is a normalised blend. */
static void sample(const keel_block *block, keel_span span, float time, bool turns, vec4 out) {
    const keel_block_key *keys = keel_block_at(block, span);
    require(span.count > 0);
    uint32_t at = 0;
    while (at + 1 < span.count && keys[at + 1].time <= time) at++;
    keel_block_key a = keys[at], b = keys[KEEL_MIN(at + 1, span.count - 1)];
    float share = b.time > a.time ? fmaxf(time - a.time, 0) / (b.time - a.time) : 0;
    vec4 from = {a.value.x, a.value.y, a.value.z, a.value.w},
         to = {b.value.x, b.value.y, b.value.z, b.value.w};
    if (turns)
        glm_quat_nlerp(from, to, share, out);
    else
        glm_vec4_lerp(from, to, share, out);
}

static void pose_node(const keel_block *block, const keel_block_track *track, float time,
                      keel_affine *local) {
    vec4 position, rotation, scale;
    sample(block, track->positions, time, false, position);
    sample(block, track->rotations, time, true, rotation);
    sample(block, track->scales, time, false, scale);
    mat4 turn;
    glm_quat_mat4(rotation, turn);
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 4; c++) local->rows[r][c] = c < 3 ? turn[c][r] * scale[c] : position[r];
}

keel_vec3 node_position(const keel_model *model, const char *clip, float time, const char *node) {
    keel_span moved = clip_named(model, clip)->tracks;
    const keel_block *block = keel_model_block(model);
    keel_block *posed = memcpy(keel_alloc(block->size, 1), block, block->size);
    keel_block_node *nodes = (keel_block_node *)keel_block_at(posed, posed->nodes);
    const keel_block_track *tracks = keel_block_at(block, moved);
    for (uint32_t i = 0; i < moved.count; i++)
        if (tracks[i].rotations.count)
            pose_node(block, &tracks[i], time, &nodes[tracks[i].node].local);
    keel_affine *worlds = keel_pose_nodes(posed);
    keel_vec3 position = {NAN, NAN, NAN};
    for (uint32_t i = 0; i < block->nodes.count; i++)
        if (keel_same(keel_block_at(block, nodes[i].name), node))
            position =
                (keel_vec3){worlds[i].rows[0][3], worlds[i].rows[1][3], worlds[i].rows[2][3]};
    free(worlds);
    free(posed);
    return position;
}

keel_vec3 morph_offset(const keel_model *model, const char *clip, size_t key, size_t part,
                       size_t vertex) {
    const keel_block *block = keel_model_block(model);
    keel_span moved = clip_named(model, clip)->tracks, targets = stored_mesh(model, part)->morphs;
    const keel_block_track *tracks = keel_block_at(block, moved);
    const keel_block_morph *morphs = keel_block_at(block, targets);
    keel_vec3 sum = {0};
    for (uint32_t t = 0; t < moved.count; t++) {
        if (tracks[t].node != stored_part(block, part)->node) continue;
        require(key < tracks[t].weight_times.count);
        assert_int_equal(tracks[t].weights.count, tracks[t].weight_times.count * targets.count);
        const float *weights =
            (const float *)keel_block_at(block, tracks[t].weights) + key * targets.count;
        for (uint32_t m = 0; m < targets.count; m++) {
            keel_vec3 step =
                ((const keel_block_delta *)keel_block_at(block, morphs[m].deltas))[vertex].position;
            sum = (keel_vec3){sum.x + weights[m] * step.x, sum.y + weights[m] * step.y,
                              sum.z + weights[m] * step.z};
        }
    }
    return sum;
}
