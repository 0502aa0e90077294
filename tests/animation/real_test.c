/* Real models, played by the engine. */
#include "arm.h"

#include "asset/rig/troupe.h"
#include "base/text.h"
#include "support/command.h"

#include <keel/import.h>

#include <unistd.h>

#define FILES KEEL_CHECKOUT "/../shared/data"

static const char *mesh_of(const char *skeleton) {
    const char *file = strrchr(skeleton, '/') + 1;
    const char *stem = strstr(skeleton, ".zip/") ? file : skeleton;
    stem = test_format("%.*s", (int)(strlen(stem) - strlen(".skeleton")), stem);
    return keel_has_extension(stem, ".mesh") ? stem : test_format("%s.mesh", stem);
}

static void assert_pose(const char *folder, json_t *pose) {
    json_t *bones = json_object_get(pose, "bone_positions"), *at;
    const char *bone,
        *config = test_format(SCENE "   it:\n    model: %s\n    animation: %s\n    children:\n",
                              mesh_of(json_string_value(json_object_get(pose, "skeleton"))),
                              json_string_value(json_object_get(pose, "animation")));
    json_object_foreach(bones, bone, at) config =
        test_format("%s     %s: {bone: %s}\n", config, bone, bone);
    test_write(folder, MAIN_FILE, config);
    play *game = play_start(folder, "null");
    play_run(game, (int)lround(json_number_value(json_object_get(pose, "time")) * 60));
    json_object_foreach(bones, bone, at) {
        assert_at(game, test_format("it/%s", bone), json_number_value(json_array_get(at, 0)),
                  json_number_value(json_array_get(at, 1)),
                  json_number_value(json_array_get(at, 2)));
    }
    play_heard(game); /* Some of the meshes come without their materials. */
    play_close(game);
}

TEST(nodes_on_bones_are_where_ogre_has_the_bones) {
    if (access(FILES, R_OK) != 0) skip();
    const char *folder = play_project("mounts: [Sinbad.zip]\n", "");
    assert_status(test_finish(test_start(TEST_WORDS("cp", "-R", "--no-preserve=mode",
                                                    FILES "/ogre/v1.20", FILES "/ogre/v1.40",
                                                    FILES "/ogre/packs/Sinbad.zip", folder),
                                         NULL)),
                  0);
    json_t *all = json_load_file(FILES "/ogre/expected.json", 0, NULL);
    json_t *poses = json_object_get(all, "poses");
    require(json_array_size(poses) > 0);
    for (size_t i = 0; i < json_array_size(poses); i++)
        assert_pose(folder, json_array_get(poses, i));
    json_decref(all);
}

static keel_f32x4 moved_by(const keel_vec4 *rows, keel_f32x4 point) {
    point[3] = 1;
    return (keel_f32x4){keel_dot4(keel_load4(rows), point), keel_dot4(keel_load4(rows + 1), point),
                        keel_dot4(keel_load4(rows + 2), point), 0};
}

/* As a render system would place it, from the pose's items. */
static keel_f32x4 posed_vertex(const keel_rig *rig, const keel_rig_part *part,
                               const keel_vec4 *items, size_t vertex) {
    const keel_deformer *deformer = part->mesh->deformer;
    keel_f32x4 point = keel_from3(part->mesh->vertices[vertex].position), sum = {0};
    for (size_t i = deformer ? (size_t)items->x : 0; deformer && i < (size_t)items->y; i++)
        point +=
            keel_from3(deformer->morphs[(size_t)items[i].x].deltas[vertex].position) * items[i].y;
    if (!deformer || !deformer->joint_count)
        return keel_box_move(&rig->worlds[part->node], (keel_box){.center = point}).center;
    const keel_influence *influence = &deformer->influences[vertex];
    for (size_t k = 0; k < 4; k++)
        sum +=
            moved_by(items + 4 + (size_t)influence->joints[k] * 3, point) * influence->weights[k];
    return sum;
}

static void assert_bounded(const keel_rig *rig, const keel_rig_part *part) {
    const keel_deformer *deformer = part->mesh->deformer;
    keel_vec4 *items = keel_alloc(deformer ? keel_deformer_most_items(deformer) : 1, sizeof *items);
    if (deformer) keel_rig_write(rig, part, items);
    keel_box box = keel_rig_bound(rig, part);
    for (size_t v = 0; v < part->mesh->vertex_count; v++) {
        keel_f32x4 point = posed_vertex(rig, part, items, v);
        require(!keel_signs4(keel_abs4(point - box.center) > box.half + rig->reach * 1e-5F));
        require(sqrtf(keel_dot4(point, point)) <= rig->reach * 1.0001F);
    }
    free(items);
}

static keel_rig_layer any_layer(const keel_model *model, uint64_t *seed) {
    keel_rig_layer layer = {.voice_count = 1 + (uint32_t)test_below(seed, KEEL_VOICES),
                            .mask = KEEL_RIG_NONE,
                            .weight = 1};
    for (size_t v = 0; v < KEEL_VOICES; v++) {
        layer.voices[v].clip = (uint32_t)test_below(seed, model->clip_count);
        layer.voices[v].time = (float)test_fraction(seed) * 2;
        layer.voices[v].share = (float)test_fraction(seed);
    }
    return layer;
}

static void strike(keel_rig *rig, const keel_rig_layer *layer) {
    keel_rig_reset(rig);
    keel_rig_lay(rig, layer);
    keel_rig_finish(rig);
}

static void assert_mixes_are_bounded(keel_rig *rig) {
    uint64_t seed = 7;
    for (int round = 0; round < 40; round++) {
        keel_rig_layer layer = any_layer(rig->model, &seed);
        strike(rig, &layer);
        for (size_t p = 0; p < rig->model->part_count; p++) assert_bounded(rig, &rig->parts[p]);
    }
}

static void assert_lane_is_as_rig(const keel_troupe *troupe, unsigned lane,
                                  const keel_rig_part *part) {
    keel_box boxes[KEEL_TROUPE_LANES], box = keel_rig_bound(troupe->rig, part);
    troupe->kernels->bound(troupe, part, boxes);
    assert_memory_equal(&boxes[lane], &box, sizeof box);
    if (!part->mesh->deformer) return;
    size_t most = keel_deformer_most_items(part->mesh->deformer);
    keel_vec4 *items = keel_alloc(most * (KEEL_TROUPE_LANES + 1), sizeof *items);
    keel_vec4 *out[KEEL_TROUPE_LANES];
    for (size_t i = 0; i < KEEL_TROUPE_LANES; i++) out[i] = items + most * (i + 1);
    troupe->kernels->write(troupe, part, out);
    keel_rig_write(troupe->rig, part, items);
    assert_memory_equal(out[lane], items, most * sizeof *items);
    free(items);
}

static void assert_troupe_is_as_rig(keel_rig *rig) {
    keel_troupe troupe;
    keel_troupe_init(&troupe, rig);
    uint64_t seed = 11;
    for (unsigned round = 0; round < 64; round++) {
        keel_rig_layer layers[KEEL_TROUPE_LANES];
        troupe.kernels->begin(&troupe);
        for (unsigned lane = 0; lane <= round % KEEL_TROUPE_LANES; lane++) {
            layers[lane] = any_layer(rig->model, &seed);
            strike(rig, &layers[lane]);
            if (keel_troupe_can_solo(&troupe, &layers[lane]))
                keel_troupe_cast_solo(&troupe, layers[lane].voices[0]);
            else
                keel_troupe_cast_as_rig(&troupe);
        }
        troupe.kernels->finish(&troupe);
        for (unsigned lane = 0; lane < troupe.count; lane++) {
            strike(rig, &layers[lane]);
            for (size_t p = 0; p < rig->model->part_count; p++)
                assert_lane_is_as_rig(&troupe, lane, &rig->parts[p]);
        }
    }
}

static void check_rig(const char *folder, const char *path, void (*check)(keel_rig *rig)) {
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    keel_import_register(assets);
    const keel_model *model = keel_assets_model(assets, path, (keel_location){0}, NULL);
    require(model && model->clip_count);
    keel_rig rig;
    keel_rig_init(&rig, model);
    check(&rig);
    keel_rig_free(&rig);
    keel_release(model);
    keel_assets_destroy(assets);
    keel_release(vfs);
}

static void check_rigs(void (*check)(keel_rig *rig)) {
    check_rig(arm_project(""), "arm.kmesh", check);
    if (access(FILES, R_OK) != 0) return;
    const char *const names[] = {"Fox", "CesiumMan", "CesiumMilkTruck", "InterpolationTest"};
    for (size_t i = 0; i < KEEL_COUNT(names); i++) {
        const char *folder = test_folder(), *file = test_format("%s.glb", names[i]);
        const char *source = test_format(FILES "/gltf/%s/%s", names[i], file);
        assert_status(test_finish(test_start(TEST_WORDS("cp", source, folder), NULL)), 0);
        check_rig(folder, file, check);
    }
}

TEST(bounds_hold_every_vertex_in_any_mix_of_clips) { check_rigs(assert_mixes_are_bounded); }

TEST(poses_made_together_have_the_bits_of_those_made_alone) {
    check_rigs(assert_troupe_is_as_rig);
    setenv("KEEL_SIMD", "portable", 1);
    check_rigs(assert_troupe_is_as_rig);
    unsetenv("KEEL_SIMD");
}
