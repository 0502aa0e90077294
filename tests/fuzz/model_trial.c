#include "fuzz/model_trial.h"

#include "asset/kmesh.h"
#include "asset/model.h"
#include "asset/rig/troupe.h"
#include "import/clyde/model.h"
#include "import/glb/glb.h"
#include "support/test.h"

/* Of parts and of clips. More would take the same paths. */
enum { MOST_TRIED = 4 };

static bool is_finite(keel_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

static void check_mesh(const keel_mesh *mesh) {
    require(mesh->index_count && mesh->index_count % 3 == 0);
    for (uint32_t i = 0; i < mesh->index_count; i++) require(mesh->indices[i] < mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        require(is_finite(mesh->vertices[i].position));
}

static void read_pose(const keel_rig *rig, const keel_troupe *troupe, const keel_rig_part *part) {
    keel_box boxes[KEEL_TROUPE_LANES];
    keel_rig_bound(rig, part);
    troupe->kernels->bound(troupe, part, boxes);
    if (!part->mesh->deformer) return;
    size_t room = keel_deformer_most_items(part->mesh->deformer);
    keel_vec4 *items = keel_alloc(room, sizeof *items), *lanes[KEEL_TROUPE_LANES];
    require(keel_rig_write(rig, part, items) <= room);
    for (size_t i = 0; i < KEEL_TROUPE_LANES; i++) lanes[i] = items;
    troupe->kernels->write(troupe, part, lanes);
    free(items);
}

static void play(keel_rig *rig, keel_troupe *troupe, uint32_t clip) {
    float length = rig->model->clips[clip].length;
    require(isfinite(length) && length >= 0);
    const keel_rig_layer layers[] = {
        {{{clip, 0, 1}}, 1, KEEL_RIG_NONE, 1},
        {{{clip, length / 3, 1}}, 1, KEEL_RIG_NONE, 1},
        {{{clip, length, 1}, {0, 0.25F, 0.5F}}, 2, rig->node_count / 2, 0.75F},
    };
    troupe->kernels->begin(troupe);
    for (size_t i = 0; i < KEEL_COUNT(layers); i++) {
        keel_rig_reset(rig);
        keel_rig_lay(rig, &layers[i]);
        if (keel_troupe_can_solo(troupe, &layers[i])) {
            keel_troupe_cast_solo(troupe, layers[i].voices[0]);
        } else {
            keel_troupe_cast_as_rig(troupe);
        }
    }
    keel_rig_finish(rig);
    troupe->kernels->finish(troupe);
    for (size_t i = 0; i < KEEL_MIN(rig->model->part_count, MOST_TRIED); i++)
        read_pose(rig, troupe, &rig->parts[i]);
}

static void pose(const keel_model *model) {
    keel_rig rig;
    keel_troupe troupe;
    keel_rig_init(&rig, model);
    keel_troupe_init(&troupe, &rig);
    for (uint32_t i = 0; i < KEEL_MIN(model->clip_count, MOST_TRIED); i++) play(&rig, &troupe, i);
    keel_rig_free(&rig);
}

static void convert(const keel_model *model, const keel_vfs *vfs, const char *path) {
    keel_bytes *baked = keel_kmesh_bake(model, vfs, path, NULL);
    require(baked && !keel_block_check(baked));
    keel_diag diag = {0};
    keel_bytes *glb = keel_glb_write(baked, (keel_location){0}, &diag);
    require(!glb == (diag.errors > 0));
    keel_diag_clear(&diag);
    keel_release(glb);
    keel_release(baked);
}

static void use(const keel_model *model) {
    require(is_finite(model->bounds.min) && is_finite(model->bounds.max));
    for (size_t i = 0; i < KEEL_MIN(model->part_count, MOST_TRIED); i++) {
        check_mesh(model->parts[i].mesh);
        model_cast_ray(model->parts[i].mesh);
    }
    pose(model);
}

void model_try(keel_vfs *vfs, const char *path) {
    keel_assets *assets = keel_assets_create(vfs);
    keel_clyde_register(assets);
    keel_diag diag = {0};
    const keel_model *model = keel_assets_model(assets, path, (keel_location){0}, &diag);
    require(!model == (diag.errors > 0));
    if (model) {
        use(model);
        convert(model, vfs, path);
    }
    keel_release(model);
    keel_diag_clear(&diag);
    keel_assets_destroy(assets);
}
