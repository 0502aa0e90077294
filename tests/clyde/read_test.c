/* Export files as data and as models, sound and damaged. */
#include "fixture.h"

#include "asset/model.h"

TEST(every_form_keeps_an_unknown_class_as_plain_data) {
    json_t *want = described("{'$class': 'my.Boat', 'speed': 0.1, 'afloat': true, 'owner': null,"
                             "'rig': 'SLOOP', 'sizes': [1, -2], 'crew': {'cook': ['Zoë']}}");
    const char *folder = test_folder();
    for (int form = 0; form < FORMS; form++) {
        write_export(folder, "x.dat",
                     "{'$': 'my.Boat', 'speed': 0.1, 'afloat': true, 'owner': null, 'rig': {'$': "
                     "'my.Rig', 'constant': 'SLOOP'}, 'sizes': [1, -2], 'crew': {'cook': ['Zoë']}}",
                     form);
        json_t *got = converted(test_format("%s/x.dat", folder));
        require(json_equal(got, want));
        json_decref(got);
    }
    json_decref(want);
}

TEST(ids_widen_past_one_byte) {
    const char *folder = test_folder(), *items = "'first'";
    for (int i = 1; i < 300; i++) items = test_format("%s,'%d'", items, i);
    for (int form = 0; form < VERSIONS; form++) {
        write_export(folder, "x.dat", test_format("[%s]", items), form);
        json_t *got = converted(test_format("%s/x.dat", folder));
        assert_string_equal(json_string_value(json_array_get(got, 299)), "299");
        json_decref(got);
    }
}

TEST(a_cycle_is_written_as_a_link) {
    const char *folder = test_folder();
    test_write(folder, "x.xml", "<java><object depth='0'><outer rdepth='0'/></object></java>");
    json_t *got = converted(test_format("%s/x.xml", folder));
    json_t *want = described("{'$id': 1, 'outer': {'$ref': 1}}");
    require(json_equal(got, want));
    json_decref(got);
    json_decref(want);
}

TEST(a_static_model_is_upright_and_textured_in_every_form) {
    const char *folder = test_folder();
    write_png(folder, "art/skin.png");
    for (int form = 0; form < FORMS; form++) {
        const char *path = form == XML_FORM ? "a/b/model.xml" : "a/b/model.dat";
        write_export(folder, path, static_model, form);
        keel_diag diag = {0};
        const keel_model *model = load_model(folder, path, &diag);
        assert_silent(&diag);
        require(model && model->part_count == 1 && model->materials[0].surface.texture.image);
        assert_memory_equal(model->materials[0].surface.texture.image->pixels,
                            ((uint8_t[]){200, 0, 0, 255}), 4);
        assert_near(model->bounds.max.x, 1, 1e-6);
        assert_near(model->bounds.max.y, 2, 1e-6);
        assert_near(model->parts[0].mesh->vertices[0].uv.y, 1, 0);
        keel_release(model);
    }
}

static void assert_waves(const keel_model *model) {
    require(model && model->clip_count == 2 && model->bone_count == 2);
    assert_string_equal(model->clips[0].name, "wave");
    assert_string_equal(model->clips[1].name, "idle");
    assert_near(model->clips[0].length, 0.5, 1e-6);
    assert_near(model->bounds.max.y, 2, 1e-6);

    const keel_block *block = keel_model_block(model);
    const keel_block_clip *clip = keel_block_at(block, block->clips);
    const keel_block_track *track = keel_block_at(block, clip->tracks);
    const keel_block_node *nodes = keel_block_at(block, block->nodes);
    require(clip->tracks.count == 1 && track->positions.count == 3);
    assert_string_equal(keel_block_at(block, nodes[track->node].name), "arm");
    const keel_block_key *places = keel_block_at(block, track->positions);
    const keel_block_key *turns = keel_block_at(block, track->rotations);
    assert_near(places[1].time, 0.25, 0);
    assert_near(places[1].value.z, 3, 1e-6);
    assert_near(turns[1].value.z, sqrt(0.5), 1e-6);
    assert_near(places[2].value.z, 1, 1e-6);
}

TEST(mapped_and_neighbouring_animations_become_clips_that_survive_baking) {
    const char *folder = test_folder();
    write_png(folder, "art/skin.png");
    for (int form = 0; form < FORMS; form++) {
        write_export(folder, "model.dat", skinned_model, form);
        write_export(folder, "moves/wave.dat", animation, form);
        write_export(folder, "idle/animation.dat", animation, form);
        const keel_model *model = load_model(folder, "model.dat", NULL);
        assert_waves(model);
        keel_release(model);
    }
    assert_status(test_keel("convert", test_format("%s/model.dat", folder),
                            test_format("%s/baked.kmesh", folder)),
                  0);
    const keel_model *baked = load_model(folder, "baked.kmesh", NULL);
    assert_waves(baked);
    keel_release(baked);
}

TEST(a_damaged_animation_costs_only_a_warning) {
    const char *folder = test_folder();
    write_export(folder, "model.dat", skinned_model, 0);
    test_write(folder, "moves/wave.dat", "\xFA\xCE\xAF\x0E\x10\x09");
    keel_diag diag = {0};
    const keel_model *model = load_model(folder, "model.dat", &diag);
    require(model && model->clip_count == 0 && diag.errors == 0);
    assert_said(&diag, "\"moves/wave.dat\": at offset 4, its version is 0x1009");
    keel_release(model);
    keel_diag_clear(&diag);
}

static bool is_refused(const char *folder, const char *bytes, size_t size) {
    test_write_bytes(folder, "hurt.dat", bytes, size);
    keel_diag diag = {0};
    const keel_model *model = load_model(folder, "hurt.dat", &diag);
    bool refused = !model;
    if (refused) assert_said(&diag, "hurt.dat");
    if (refused) assert_said(&diag, "at offset ");
    keel_release(model);
    keel_diag_clear(&diag);
    return refused;
}

TEST(damage_is_reported_with_the_name_and_offset) {
    const char *folder = test_folder();
    uint64_t seed = 5;
    for (int form = 0; form < FORMS; form++) {
        keel_text file = exported(skinned_model, form);
        int refusals = 0;
        for (int round = 0; round < 40; round++) {
            require(is_refused(folder, file.bytes, 1 + test_below(&seed, file.size - 1)));
            char *byte = file.bytes + test_below(&seed, file.size), sound = *byte;
            *byte = (char)test_below(&seed, 256);
            refusals += is_refused(folder, file.bytes, file.size);
            *byte = sound;
        }
        require(refusals > 4);
        keel_text_free(&file);
    }
}

TEST(a_failed_conversion_leaves_the_earlier_output) {
    const char *folder = test_folder();
    test_write(folder, "x.dat", "\xAC\xED");
    test_write(folder, "x.json", "earlier");
    test_outcome run =
        test_keel("convert", test_format("%s/x.dat", folder), test_format("%s/x.json", folder));
    assert_contains(assert_status(run, 1).err, "Java serialization");
    assert_string_equal(test_read(folder, "x.json"), "earlier");
}
