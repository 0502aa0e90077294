#include "tools/project.h"

#include "support/play.h"
TEST(a_good_project_passes) {
    const char *folder = project_with("actor: {Box: {model: {shape: box}}}");
    assert_string_equal(assert_status(test_keel("check", folder), 0).err, "");
    assert_string_equal(json_at(printed("check", folder, "--json"), "messages"), "[]");
}

TEST(every_mistake_is_listed_in_one_run_unused_files_included) {
    const char *folder = project_with("actor:\n"
                                      "  A: {postion: [1, 2, 3]}\n"
                                      "  B: {use: A}\n"
                                      "  C: {scale: = wnd}\n");
    test_write(folder, "models/unused.yaml", "kind: model\nshape: cube\n");
    const char *said = refusal("check", folder);
    assert_contains(said, "config/main.yaml:2:7: error: ");
    assert_contains(said, "config/main.yaml:4:");
    assert_contains(said, "models/unused.yaml:2:8: error: ");

    const char *json = assert_status(test_keel("check", folder, "--json"), 1).out;
    assert_string_equal(json_at(json, "errors"), "3");
    assert_string_equal(json_at(json, "messages", "0", "file"), "\"config/main.yaml\"");
    assert_string_equal(json_at(json, "messages", "0", "line"), "2");
    assert_contains(json_at(json, "messages", "0", "text"), "position");
}

TEST(json_is_given_even_when_the_project_cannot_be_opened_or_is_not_text) {
    const char *folder = project_with("actor: {\"\xff\": {}}");
    test_outcome outcome = assert_status(test_keel("check", folder, "--json"), 1);
    assert_string_equal(json_at(outcome.out, "messages", "0", "severity"), "\"error\"");
    outcome = assert_status(test_keel("check", test_format("%s/n\xe9", folder), "--json"), 1);
    assert_string_equal(json_at(outcome.out, "errors"), "1");
}

TEST(a_field_that_can_have_no_effect_is_a_warning) {
    const char *const idle[][2] = {
        {"camera: {height: 5}", "\"height\" does nothing without \"projection: orthographic\""},
        {"camera: {projection: orthographic, fov: 30}", "\"fov\" does nothing"},
        {"camera: {near: 5, far: 2}", "sees nothing"},
        {"light: {range: 5}", "without \"type: point\" or \"spot\""},
        {"light: {type: point, angle: 5}", "without \"type: spot\""},
        {"light: {shadow_distance: 5}", "without \"shadows\""},
        {"sky: {turn: 90}", "without \"panorama\""},
        {"model: {shape: box, segments: 9}", "without \"shape: plane\""},
        {"model: {material: {shading: unlit, emissive: '#ff0000'}}", "\"emissive\" does nothing"},
        {"model: {material: {color: '= rgba(1, 0, 0, age)'}}", "add \"alpha: blend\""},
        {"model: {material: {color: {a: = age}}}", "add \"alpha: blend\""},
        {"effect: {rate: 1, texture: {scale: 2}}", "\"scale\" does nothing"},
        {"model: {material: {color: {r: = age}, emissive: '#ff0000'}}", NULL},
        {"model: {material: {color: {a: = age}, alpha: blend}}", NULL},
        {"camera: {fov: 30}, light: {type: Spot, range: 2, angle: 5}", NULL},
        {"camera: {projection: perspective, fov: 30, height: 5}", NULL},
        {"camera: {projection: '= if(time > 1, \"orthographic\", \"perspective\")', height: 5}",
         NULL}};
    for (size_t i = 0; i < KEEL_COUNT(idle); i++) {
        const char *folder = play_project("", test_format(SCENE "   a: {%s}\n", idle[i][0]));
        const char *said = assert_status(test_keel("check", folder), 0).err;
        if (idle[i][1])
            assert_contains(said, idle[i][1]);
        else
            assert_null(strstr(said, "warning"));
    }
}

TEST(a_png_with_a_bad_colour_profile_loads_quietly) {
    enum { AFTER_HEADER = 33 };
    const char profile[] = "\0\0\0\3iCCPx\0\0\0\0\0\0";
    const char *folder = play_project("", "texture: {T: {file: a.png}}\n");
    play_paint(folder, "a.png", 0xff0000);
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    const keel_bytes *png = keel_vfs_read(vfs, "a.png", (keel_location){0}, NULL);
    char file[512];
    require(png && png->size + sizeof profile < sizeof file);
    size_t size = png->size + sizeof profile - 1;
    memcpy(file, png->data, AFTER_HEADER);
    memcpy(file + AFTER_HEADER, profile, sizeof profile - 1);
    memcpy(file + AFTER_HEADER + sizeof profile - 1, (const char *)png->data + AFTER_HEADER,
           png->size - AFTER_HEADER);
    keel_release(png);
    keel_release(vfs);
    test_write_bytes(folder, "a.png", file, size);
    assert_null(strstr(assert_status(test_keel("check", folder), 0).err, "libpng"));
}
