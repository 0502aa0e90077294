/* `gl` and `gles` draw the same picture of a scene that has every feature. */
#include "animation/arm.h"
#include "support/command.h"

#include <keel/vfs.h>

/* The tolerance that docs/rendering.md states. */
enum { MOST_DIFFERENCE = 2, PIXELS_PER_EXCEPTION = 1000 };

static const char children[] =
    "  children:\n"
    "   sun: {rotation: [-50, 30, 0], light: {shadows: true, shadow_distance: 40}}\n"
    "   spot: {position: [-4, 5, 2], rotation: [-80, 0, 0],\n"
    "          light: {type: spot, intensity: 30, color: \"#ff8040\", shadows: true}}\n"
    "   bulb: {position: [3, 1, 3], light: {type: point, intensity: 3, range: 9, shadows: true}}\n"
    "   lamp: {repeat: 40, position: \"= vec3(index / 2 - 10, -0.5, 4)\",\n"
    "          light: {type: point, range: 1, intensity: 0.2, color: \"= hsv(index / 9, 1, 1)\"}}\n"
    "   floor:\n"
    "    position: [0, -1, 0]\n"
    "    scale: 60\n"
    "    model: {shape: plane, material: {texture: {file: noise.png, scale: 20, rotation: 20}}}\n"
    "   ball:\n"
    "    repeat: 3\n"
    "    position: = vec3(index * 2 - 6, 0, 0)\n"
    "    scale: [-2, 2, 2]\n"
    "    model:\n"
    "     shape: sphere\n"
    "     material: {normal_map: noise.png, occlusion_map: noise.png, emissive_map: noise.png,\n"
    "                metallic_roughness_map: noise.png, emissive_strength: = index / 4}\n"
    "   mirror: {scale: 2, model: {shape: sphere, material: {metallic: 1, roughness: 0.1}}}\n"
    "   fence:\n"
    "    position: [2, 0, 0]\n"
    "    scale: 1.5\n"
    "    model: {shape: box, material: {texture: {file: noise.png, filter: nearest, wrap: "
    "mirror},\n"
    "                                   alpha: mask, double_sided: true}}\n"
    "   cone: {position: [4, 0, 0], scale: 2, model: {shape: cone, material: {shading: vertex}}}\n"
    "   glass: {position: [1, 0, 2], model: {shape: box, material: {color: \"#40c0ff80\"}}}\n"
    "   painted: {position: [-3, -0.5, 3], model: painted.obj}\n"
    "   wavy:\n"
    "    position: [6, 0, 0]\n"
    "    scale: 2\n"
    "    model:\n"
    "     shape: capsule\n"
    "     material: {shader: {file: wavy.glsl, uniforms: {phase: = time}, textures: {dye: "
    "noise.png}}}\n"
    "   arm: {position: [0, 3, -2], scale: 0.4, model: arm.kmesh,\n"
    "         animation: {clip: Swing, layers: [{clip: Nod}]}}\n"
    "   sparks:\n"
    "    position: [-4, 2, 0]\n"
    "    effect: {burst: 60, spread: 90, speed: 4, size: 0.3, additive: 1, stretch: 0.1,\n"
    "             layers: {smoke: {burst: 5, spread: 90, size: 1, texture: noise.png, sorted: "
    "true}}}\n";

static const char shader[] = "uniform float phase;\nuniform sampler2D dye;\n"
                             "void vertex(inout Point point) { point.position.x += 0.2 * "
                             "sin(point.local.y * 9.0 + phase); }\n"
                             "void surface(Point point, inout Material material) {\n"
                             "    material.color.rgb = texture(dye, point.uv).rgb;\n}\n";

/* Lines, and a clipped rectangle on the screen. */
static const char game[] =
    "#include <keel/keel.h>\n"
    "typedef struct { int unused; } Marks;\nKEEL_TYPE(Marks, KEEL_FIELD(unused));\n"
    "static void draw(const keel_world *w, keel_node n, const void *c, const keel_frame *frame) {\n"
    "    (void)w, (void)n, (void)c;\n"
    "    keel_corner *ends = keel_canvas_lines(frame->canvas, NULL, 1);\n"
    "    ends[0] = (keel_corner){.position = {-8, 0, 1}, .color = {255, 0, 0, 255}};\n"
    "    ends[1] = (keel_corner){.position = {8, 3, -1}, .color = {0, 255, 0, 255}};\n"
    "    keel_canvas_rect(frame->canvas, &(keel_brush){.clipped = true, .clip = {4, 4, 20, 9}},\n"
    "                     (keel_rect){0, 0, 50, 50}, (keel_rect){0}, (keel_color){1, 0, 1, "
    "0.5f});\n"
    "}\n"
    "void keel_game(keel_context *context) {\n"
    "    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Marks), .draw = draw});\n"
    "}\n";

static void write_noise(const char *folder) {
    enum { WIDTH = 12, HEIGHT = 6 };
    uint8_t pixels[WIDTH * HEIGHT * 4];
    uint64_t seed = 6;
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)(64 + test_below(&seed, 192));
    keel_image *image = keel_image_create(WIDTH, HEIGHT, pixels);
    require(keel_image_save(image, test_format("%s/noise.png", folder), NULL));
    keel_release(image);
}

static const char *project(const char *scene, const char *camera, int samples) {
    const char *folder = arm_project(
        test_format("scene:\n Main:\n  shadow_resolution: 256\n  components: {Marks: {}}\n%s%s"
                    "   eye: {position: [1, 4, 10], camera: {look_at: [0, 1, 0], %s}}\n",
                    scene, children, camera));
    test_write(folder, "keel.yaml",
               test_format("window: {width: 240, height: 135, samples: %d}\n"
                           "system: {sim_frame_rate: 5}\n",
                           samples));
    test_write(folder, "wavy.glsl", shader);
    test_write(folder, "painted.obj", "v 0 0 0 1 0 0\nv 2 0 0 0 1 0\nv 1 1 0 0 0 1\nf 1 2 3\n");
    test_write(folder, "src/game.c", game);
    write_noise(folder);
    return folder;
}

/* Mesa is held to ES 3.0, without the extensions most easily leant on, and prints any misuse. */
static const keel_image *shoot(const char *folder, const char *renderer) {
    const char *const *strict = TEST_WORDS(
        "MESA_DEBUG=1", "MESA_GLES_VERSION_OVERRIDE=3.0",
        "MESA_EXTENSION_OVERRIDE=-GL_OES_texture_float_linear -GL_EXT_sRGB_write_control "
        "-GL_EXT_color_buffer_half_float -GL_EXT_texture_filter_anisotropic -GL_EXT_depth_clamp");
    const char *name = test_format("%s.png", renderer);
    test_process run = test_start(TEST_WORDS(KEEL_COMMAND, "run", folder, "--headless", "--frames",
                                             "2", "--renderer", renderer, "--screenshot",
                                             test_format("%s/%s", folder, name)),
                                  strcmp(renderer, "gles") == 0 ? strict : NULL);
    const char *said = assert_status(test_finish(run), 0).err;
    if (strstr(said, "error") || strstr(said, "warning")) test_fail(__FILE__, __LINE__, "%s", said);
    keel_archive *files = keel_folder_archive_create(folder);
    keel_vfs *vfs = keel_vfs_create(files);
    keel_assets *assets = keel_assets_create(vfs);
    const keel_image *picture = keel_assets_image(assets, name, (keel_location){0}, NULL);
    require(picture);
    keel_assets_destroy(assets);
    keel_release(vfs);
    keel_release(files);
    return picture;
}

static int difference(const uint8_t *a, const uint8_t *b) {
    return KEEL_MAX(KEEL_MAX(abs(a[0] - b[0]), abs(a[1] - b[1])), abs(a[2] - b[2]));
}

static void assert_agreement(const char *folder) {
    const keel_image *gl = shoot(folder, "gl"), *gles = shoot(folder, "gles");
    size_t count = (size_t)gl->width * gl->height, apart = 0, detailed = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = &gl->pixels[i * 4];
        apart += difference(pixel, &gles->pixels[i * 4]) > MOST_DIFFERENCE;
        detailed += i && difference(pixel, pixel - 4) > MOST_DIFFERENCE;
    }
    assert_in_range(apart, 0, count / PIXELS_PER_EXCEPTION);
    assert_in_range(detailed, count / 5, count); /* Two blank pictures would agree too. */
    keel_release(gl);
    keel_release(gles);
}

TEST(they_agree_under_a_gradient_sky_with_fog_and_multisampling) {
    assert_agreement(project("  sky: {}\n  fog: {distance: 90, height: 9}\n", "fov: 50", 4));
}

TEST(they_agree_under_a_panorama_with_an_orthographic_camera) {
    assert_agreement(
        project("  sky: {panorama: noise.png}\n  exposure: -1\n  tone_mapping: filmic\n",
                "projection: orthographic, height: 9", 1));
}
