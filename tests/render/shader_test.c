/* A user's GLSL: what it draws, and what becomes of its mistakes. */
#include "support/command.h"
#include "support/play.h"

#define SURFACE(body) "void surface(Point point, inout Material material) {\n" body "\n}\n"
#define PAINT(rgb) SURFACE("material.color.rgb = " rgb ";")
#define TILES(shader)                                                                           \
    SCENE CAMERA "   tile:\n    repeat: 2\n    position: {x: = index * 10 - 5}\n    rotation: " \
                 "[90, 0, 0]\n    scale: 4\n    model:\n     shape: plane\n     material:\n"    \
                 "      shading: unlit\n      shader: {file: a.glsl, " shader "}\n"

static const char *const renderers[] = {"gl", "gles"};

static const char *project(const char *config, const char *glsl) {
    const char *folder = play_project("", config);
    test_write(folder, "a.glsl", glsl);
    play_paint(folder, "grey.png", 0x808080);
    return folder;
}

static play *show(const char *renderer, const char *config, const char *glsl) {
    play *game = play_start(project(config, glsl), renderer);
    play_run(game, 1);
    return game;
}

static void rewrite(play *game, const char *glsl) {
    require(play_edit(game, "a.glsl", glsl));
    play_run(game, 1);
}

TEST(uniforms_of_every_type_differ_by_node_in_one_draw) {
    for (size_t i = 0; i < KEEL_COUNT(renderers); i++) {
        play *game = show(
            renderers[i],
            TILES("uniforms: {level: = index, pair: [1, 2], eye: '#804020', tint: [0, 0, 0, 3], "
                  "steps: 2, on: = index > 0}"),
            "uniform float level; uniform vec2 pair;\nuniform highp vec3 eye;\n"
            "uniform vec4 tint; uniform int steps; uniform bool on;\n" PAINT(
                "on ? eye * level : vec3(pair.y - pair.x, tint.w - 3.0, steps / 2)"));
        assert_int_equal(play_pixel(game, -5, 0), 0xff00ff);
        assert_int_equal(play_pixel(game, 5, 0), 0x804020);
        play_draw(game, 1);
        assert_int_equal(game->draws, 1);
        play_close(game);
    }
}

TEST(a_texture_is_read_as_colour_or_as_numbers) {
    play *game = show("gl", TILES("textures: {a: grey.png, b: {file: grey.png, srgb: false}}"),
                      "uniform sampler2D b, a;\n" PAINT(
                          "vec3(texture(a, point.uv).r, texture(b, point.uv).r, 0)"));
    assert_int_equal(play_pixel(game, 5, 0), 0x80bc00);
    play_close(game);
}

TEST(a_vertex_moves_into_view_from_within_its_reach) {
    for (size_t i = 0; i < KEEL_COUNT(renderers); i++) {
        play *game = show(renderers[i], TILES("reach: 30, uniforms: {drop: 25}"),
                          "uniform float drop; // Both stages have it.\n"
                          "struct Pair { float drop, unit; };\n"
                          "float unit(float drop) { return Pair(drop, 1.0).drop; }\n"
                          "float only_here(float x) { return dFdx(x) * 0.0; }\n"
                          "#define DOWN \\\n vec3(0, -1, 0)\n"
                          "void vertex(inout Point p) { p.position += DOWN * unit(drop); }\n" PAINT(
                              "vec3(point.origin.y / drop, only_here(point.uv.x), 0)"));
        keel_node_set_position(game->world, play_node(game, "tile[0]"), (keel_vec3){0, 25, 0});
        play_run(game, 2);
        assert_int_equal(play_pixel(game, 0, 0), 0xff0000);
        play_close(game);
    }
}

TEST(a_plane_with_segments_has_inner_vertices_to_move) {
    play *game = show("gl",
                      SCENE CAMERA "   a: {rotation: [90, 0, 0], scale: 8, model: {shape: plane, "
                                   "segments: 2, material: {shading: unlit, shader: a.glsl}}}\n",
                      "void vertex(inout Point p) { if (p.uv.y == 0.5) p.position.x *= 2.0; }");
    assert_int_equal(play_pixel(game, 7, 0), 0xffffff);
    assert_int_not_equal(play_pixel(game, 7, 3), 0xffffff);
    assert_int_equal(play_pixel(game, -3, -3), 0xffffff);
    play_close(game);
}

TEST(a_changed_normal_is_lit) {
    play *game =
        show("gl",
             SCENE CAMERA "   sun: {rotation: [0, 60, 0], light: {}}\n"
                          "   wall: {scale: [20, 20, 0.1], model: {material: {shader: a.glsl}}}\n",
             SURFACE("material.normal = vec3(sign(point.position.x), 0, 1);"));
    assert_true(play_pixel(game, 2, 0) >> 16 > (play_pixel(game, -2, 0) >> 16) + 40);
    play_close(game);
}

TEST(a_shadow_follows_the_moved_vertices_and_the_discarded_pixels) {
    for (size_t i = 0; i < KEEL_COUNT(renderers); i++) {
        /* The slab ends up over x from -6 to -2, and its shadow 4 to the right of that. */
        play *game =
            show(renderers[i],
                 SCENE CAMERA "   sun: {rotation: [0, -45, 0], light: {shadows: true}}\n"
                              "   wall: {scale: [20, 20, 0.1], model: {}}\n"
                              "   slab: {position: [2, 0, 4], scale: [4, 12, 0.1],\n"
                              "          model: {material: {shader: {file: a.glsl, reach: 6}}}}\n",
                 "void vertex(inout Point point) { point.position.x -= 6.0; }\n" SURFACE(
                     "if (point.local.y > 0.0) discard;"));
        uint32_t shaded = play_pixel(game, 0, -3) >> 16;
        assert_true(play_pixel(game, 6, -3) >> 16 > shaded + 40);
        assert_true(play_pixel(game, 0, 3) >> 16 > shaded + 40);
        play_close(game);
    }
}

TEST(c_writes_a_uniform_of_one_node) {
    play *game =
        show("gl", TILES("uniforms: {level: 0}"), "uniform float level;" PAINT("vec3(level)"));
    keel_node tile = play_node(game, "tile[1]");
    const char *path = "model.material.shader.uniforms.level";
    require(keel_node_set(game->world, tile, path, keel_number(1)));
    assert_false(keel_node_set(game->world, tile, path, keel_string("high")));
    assert_contains(play_heard(game), "takes a number, not a string");
    play_run(game, 1);
    assert_int_equal(play_pixel(game, -5, 0), 0);
    assert_int_equal(play_pixel(game, 5, 0), 0xffffff);
    play_close(game);
}

TEST(a_compile_error_names_its_line_and_the_last_good_shader_stays) {
    for (size_t i = 0; i < KEEL_COUNT(renderers); i++) {
        play *game = show(renderers[i], TILES("uniforms: {a: 0, b: 1}"),
                          "uniform float a, b;\n" PAINT("vec3(b, a, a)"));
        for (int again = 0; again < 2; again++) {
            rewrite(game, "/* Two\n   lines. */\nuniform float b, a;\n" PAINT("vec3(a, b, oops)"));
            const char *said = play_heard(game);
            assert_contains(said, "a.glsl:5:33: error: ");
            assert_contains(said, "the last good shader stays");
            assert_int_equal(play_pixel(game, 5, 0), 0xff0000);
        }
        play_run(game, 1);
        assert_string_equal(play_heard(game), "");
        rewrite(game, "uniform float a, b;\n" PAINT("vec3(a, b, a)"));
        assert_int_equal(play_pixel(game, 5, 0), 0x00ff00);
        assert_false(play_edit(game, "a.glsl", "uniform float a, b;\nvoid surface() {"));
        assert_contains(play_heard(game), "a.glsl:2:1: error: the brackets");
        play_run(game, 1);
        assert_int_equal(play_pixel(game, 5, 0), 0x00ff00);
        play_close(game);
    }
}

TEST(one_that_never_compiled_is_magenta) {
    play *game = show("gl", TILES(""), "void surface(inout Material m) {}\n");
    assert_contains(play_heard(game), "a.glsl: error: a shader's functions are `void vertex(");
    assert_int_equal(play_pixel(game, 5, 0), 0xff00ff);
    play_close(game);
}

TEST(check_finds_mistakes_without_a_graphics_driver) {
    static const struct {
        const char *config, *glsl, *said;
    } cases[] = {
        {TILES("uniforms: {sped: 1}"), "uniform float speed;" SURFACE(""),
         "did you mean \"speed\"?"},
        {TILES(""), "uniform float speed;" SURFACE(""), "gives no value for \"speed\""},
        {TILES(""), "uniform sampler2D foam;" SURFACE(""), "add it to `textures`"},
        {TILES("uniforms: {a: 1}"), "uniform vec2 a;" SURFACE(""),
         "is of type vec2, but this is a number"},
        {TILES("uniforms: {a: = str(time)}"), "uniform float a;" SURFACE(""),
         "but this is a string"},
        {TILES("uniforms: {a: = tiem}"), "uniform float a;" SURFACE(""), "did you mean \"time\"?"},
        {"shader: {Unused: a.glsl}", "\nuniform mat4 m;",
         "a.glsl:2:9: error: a uniform is a float"},
        {"shader: {Unused: a.glsl}", "uniform float a[2];", "write a uniform as"},
        {"shader: {Unused: a.glsl}", "uniform float a, a;", "declared twice"},
        {"shader: {Unused: a.glsl}", "uniform sampler2D a, b, c, d, e;", "at most 4 textures"},
        {"shader: {Unused: a.glsl}", "#version 330\n", "leave out #version"},
        {"shader: {Unused: a.glsl}", "void main() {}", "a shader needs `void vertex("},
        {"shader: {Unused: a.glsl}", "", "a shader needs"},
        {"shader: {Unused: b.glsl}", "", "there is no file \"b.glsl\""},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        test_outcome checked = test_keel("check", project(cases[i].config, cases[i].glsl));
        assert_contains(assert_status(checked, 1).err, cases[i].said);
    }
}

TEST(scrambled_glsl_is_taken_or_refused_with_a_message) {
    static const char *const words[] = {
        "uniform ",     "float ",  "a", ";", ",",   "(", ")", "{", "}", "#", "\n", "/*", "//", "\\",
        "void surface", "struct ", ".", "=", "\xc3"};
    play *game = show("null", TILES(""), SURFACE(""));
    uint64_t seed = 6;
    for (int round = 0; round < 300; round++) {
        const char *glsl = round % 2 ? SURFACE("") : "";
        for (size_t n = test_below(&seed, 9); n > 0; n--)
            glsl = test_format("%s%s", glsl, words[test_below(&seed, KEEL_COUNT(words))]);
        bool taken = play_edit(game, "a.glsl", glsl);
        assert_int_equal(taken, !*play_heard(game));
    }
    play_close(game);
}

TEST(a_pack_carries_shaders_and_their_textures) {
    const char *folder = project(TILES("textures: {a: grey.png}"),
                                 "uniform sampler2D a;" PAINT("texture(a, point.uv).rgb"));
    const char *pack = test_format("%s/game.zip", test_folder());
    assert_status(test_keel("pack", folder, "-o", pack), 0);
    play *game = play_start(pack, "gl");
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 5, 0), 0x808080);
    play_close(game);
}
