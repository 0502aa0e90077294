/* Loading a model, and asking where its clips put things. */
#include "fixture.h"

#include "asset/rig/names.h"
#include "asset/rig/rig.h"
#include "base/text.h"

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

keel_vec3 node_position(const keel_model *model, const char *clip, float time, const char *node) {
    uint32_t index = keel_model_find_clip(model, clip), bone = keel_model_find_bone(model, node);
    require(index != KEEL_RIG_NONE && bone != KEEL_RIG_NONE);
    keel_rig rig;
    keel_rig_init(&rig, model);
    keel_rig_reset(&rig);
    keel_rig_lay(&rig, &(keel_rig_layer){{{index, time, 1}}, 1, KEEL_RIG_NONE, 1});
    keel_rig_finish(&rig);
    keel_f32x4 origin = rig.worlds[bone].origin;
    keel_rig_free(&rig);
    return (keel_vec3){origin[0], origin[1], origin[2]};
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
