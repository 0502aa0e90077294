#include "asset/panorama.h"
#include "draw/hash.h"
#include "scene/view.h"
#include "support/command.h"
#include "wall.h"

#define PLAIN "  tone_mapping: none\n"
#define RED_OVER_BLUE "  sky: {zenith: '#ff0000', horizon: '#ff0000', ground: '#0000ff'}\n"
#define PANORAMA_WITH(fields) PLAIN "  sky: {panorama: sky.hdr, " fields "}\n"
#define BALL_OF(material) "   ball: {scale: 14, model: {shape: sphere, material: {" material "}}}\n"

enum { WIDTH = 16, HEIGHT = 8 };

static const char header[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\n";

/* Run-length coded: red light of 2^stops from the half round -X, and green from that round +X. */
static size_t halves(uint8_t *file, int stops) {
    const uint8_t row[] = {2,   2, 0,   WIDTH, 136, 128, 136, 0,
                           136, 0, 136, 128,   144, 0,   144, (uint8_t)(129 + stops)};
    size_t size = sizeof header - 1;
    memcpy(file, header, size);
    for (int y = 0; y < HEIGHT; y++, size += sizeof row) memcpy(file + size, row, sizeof row);
    return size;
}

static void write_halves(const char *folder, int stops) {
    uint8_t file[256];
    test_write_bytes(folder, "sky.hdr", file, halves(file, stops));
}

TEST(a_sky_and_a_fog_may_be_named_configs) {
    static const char config[] =
        "sky:\n Flat: {params: {c: '#000000'}, zenith: = c, horizon: = c}\n"
        "fog:\n Thin: {distance: 9000}\n"
        "scene:\n Main:\n  sky: %s\n  fog: Thin\n  children:\n" CAMERA;
    const char *folder = play_project("", test_format(config, "{use: Flat, with: {c: '#4080c0'}}"));
    write_halves(folder, 0);
    play *game = play_start(folder, "gl");
    assert_near(play_number(game, "/", "fog.distance"), 9000, 0);
    require(keel_node_set(game->world, play_node(game, "/"), "fog.start", keel_number(1e9)));
    play_run(game, 1);
    assert_true((play_pixel(game, 0, 8) & 0xff) > 0xa0);
    require(play_edit(game, MAIN_FILE, test_format(config, "sky.hdr")));
    play_run(game, 1);
    assert_true(play_pixel(game, -8, 8) >> 16 > 0xc0);
    play_close(game);
}

TEST(a_gradient_is_seen_as_written_and_lights_each_side_with_its_colour) {
    play *game = wall_open("  sky: {zenith: '#4080c0', horizon: '#4080c0', ground: '#604020'}\n",
                           CAMERA NO_LIGHT);
    assert_int_equal(play_pixel(game, 0, 8), 0x4080c0);
    assert_int_equal(play_pixel(game, 0, -8), 0x604020);
    wall_change(game, PLAIN RED_OVER_BLUE, CAMERA NO_LIGHT BALL_OF("roughness: 1"));
    require(wall_channel(game, 0, 8, RED) > 2 * wall_channel(game, 0, -8, RED));
    require(wall_channel(game, 0, -8, BLUE) > 1.5 * wall_channel(game, 0, 8, BLUE));
    play_close(game);
}

TEST(white_things_vanish_in_an_even_sky_whatever_they_are_made_of) {
    play *game = wall_open("", CAMERA);
    keel_image *white =
        keel_image_create(2, 1, (const uint8_t[]){255, 255, 255, 255, 255, 255, 255, 255});
    require(keel_image_save(white, test_format("%s/white.png", game->folder), NULL));
    keel_release(white);
    for (int i = 0; i < 12; i++) {
        wall_change(game,
                    i < 6 ? PLAIN "  sky: {panorama: white.png, intensity: 0.5}\n"
                          : PLAIN "  sky: {zenith: [1, 1, 1], horizon: [1, 1, 1], ground: [1, 1, "
                                  "1], intensity: 0.5}\n",
                    test_format(CAMERA NO_LIGHT BALL_OF("metallic: %d, roughness: %g"), i % 2,
                                i % 3 / 2.0));
        for (int x = 0; x < 10; x += 3) assert_near(wall_light(game, x, 0), 0.5, 0.015);
    }
    play_close(game);
}

TEST(a_panorama_is_seen_mirrored_and_turned_and_reloads) {
    play *game = wall_open("", CAMERA);
    write_halves(game->folder, 2);
    wall_change(game, PANORAMA_WITH("intensity: 0.125"), CAMERA);
    assert_near(wall_channel(game, -5, 0, RED), 0.5, 0.01);
    assert_near(wall_channel(game, 5, 0, GREEN), 0.5, 0.01);

    write_halves(game->folder, 1);
    require(keel_app_reload(game->app, (const char *[]){"sky.hdr"}, 1));
    play_run(game, 1);
    assert_near(wall_channel(game, -5, 0, RED), 0.25, 0.01);

    /* A quarter turn anticlockwise, seen from above, takes +X to -Z, and -X behind the camera. */
    wall_change(game, PANORAMA_WITH("intensity: 0.25, turn: 90"), CAMERA);
    assert_near(wall_channel(game, -5, 0, GREEN), 0.5, 0.01);
    wall_change(game, PANORAMA_WITH("intensity: 0.25, turn: 90"),
                CAMERA WALL_OF("shading: vertex"));
    assert_near(wall_channel(game, 0, 0, RED), 0.5, 0.02);

    wall_change(game, PANORAMA_WITH("intensity: 0.25"),
                CAMERA WALL_OF("metallic: 1, roughness: 0"));
    assert_near(wall_channel(game, 5, 0, GREEN), 0.5, 0.02);
    assert_near(wall_channel(game, 5, 0, RED), 0, 0.01);
    wall_change(game, PANORAMA_WITH("intensity: 0.25"),
                CAMERA WALL_OF("metallic: 1, roughness: 0.7"));
    assert_near(wall_channel(game, 5, 0, RED), 0.17, 0.08);
    play_close(game);
}

TEST(a_damaged_panorama_is_a_located_error_and_never_a_crash) {
    const char *folder = play_project("", wall_scene(PANORAMA_WITH(""), CAMERA));
    assert_contains(assert_status(test_keel("check", folder), 1).err, "sky.hdr");
    uint8_t file[256];
    size_t size = halves(file, 0);
    test_write_bytes(folder, "sky.hdr", file, size - 1);
    const char *said = assert_status(test_keel("check", folder), 1).err;
    assert_contains(said, "config/main.yaml:4:");
    assert_contains(said, "cut short");

    for (size_t cut = 0; cut < size; cut++) {
        uint8_t *copy = keel_copy(file, cut + 1);
        copy[cut] = 255;
        keel_diag diag = {0};
        keel_panorama *made =
            keel_panorama_decode(&(keel_bytes){.data = copy, .size = cut + 1}, "sky.hdr", &diag);
        require(made ? cut + 1 == size : diag.errors == 1);
        keel_release(made);
        keel_diag_clear(&diag);
        free(copy);
    }
}

TEST(a_panorama_works_from_a_pack) {
    const char *folder = play_project("", wall_scene(PANORAMA_WITH(""), CAMERA));
    const char *pack = test_format("%s/game.zip", test_folder());
    write_halves(folder, 0);
    assert_status(test_keel("pack", folder, "-o", pack), 0);
    play *game = play_start(pack, "gles");
    play_run(game, 1);
    assert_int_equal(play_pixel(game, -9, 0), 0xff0000);
    play_close(game);
}

TEST(the_first_visible_sky_counts) {
    play *game =
        wall_open(PLAIN, CAMERA NO_LIGHT "   day: {visible: = tick < 2, sky: {ground: '#ffffff'}}\n"
                                         "   night: {sky: {ground: '#000020'}}\n");
    assert_int_equal(play_pixel(game, 0, -8), 0xffffff);
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 0, -8), 0x000020);
    play_close(game);
}

TEST(whatever_changes_the_light_has_the_frame_drawn_again_and_nothing_else_does) {
    static const char *const fields[] = {"exposure: = tick",
                                         "sky: {intensity: = tick}",
                                         "sky: {glow: = tick}",
                                         "sky: {turn: = tick, panorama: sky.hdr}",
                                         "sky: {blur: = tick / 4}",
                                         "sky: {backdrop: = tick < 2}",
                                         "fog: {start: = tick}",
                                         "fog: {distance: = tick}",
                                         "fog: {height: = tick}",
                                         "sky: {ground: '= rgb(tick / 4, 0, 0)'}",
                                         "shadow_resolution: = 64 * tick",
                                         "sky: {}\n  fog: {}"};
    for (size_t i = 0; i < KEEL_COUNT(fields); i++) {
        const char *folder =
            play_project("", wall_scene(test_format("  %s\n", fields[i]),
                                        CAMERA WALL "   sun: {light: {shadows: true}}\n"));
        write_halves(folder, 0);
        play *game = play_start(folder, "null");
        uint64_t hashes[2];
        for (int frame = 0; frame < 2; frame++) {
            play_run(game, 1);
            keel_draw_list list = keel_world_draw(game->world, PLAY_SIDE, PLAY_SIDE, 1);
            hashes[frame] = keel_draw_list_hash(&list);
        }
        assert_int_equal(hashes[0] == hashes[1], i + 1 == KEEL_COUNT(fields));
        play_close(game);
    }
}
