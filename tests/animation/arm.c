#include "arm.h"

#include "asset/builder.h"

enum { UPPER, HAND, FLAG, FACE };

#define STORE(builder, items) keel_builder_store(builder, items, KEEL_COUNT(items), sizeof *(items))

static keel_affine moved(float x, float y) {
    return (keel_affine){{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, 0}}};
}

static void add_node(keel_builder *builder, const char *name, uint32_t parent, keel_affine local) {
    keel_block_node node = {keel_builder_text(builder, name), parent, local};
    KEEL_PUSH(builder->nodes, node);
}

static void add_square(keel_builder *builder, uint32_t node, float x, keel_block_mesh mesh) {
    const keel_vertex vertices[] = {{{x - 1, -1, 0}, {0, 0, 1}, {0, 1}},
                                    {{x + 1, -1, 0}, {0, 0, 1}, {1, 1}},
                                    {{x + 1, 1, 0}, {0, 0, 1}, {1, 0}},
                                    {{x - 1, 1, 0}, {0, 0, 1}, {0, 0}}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    mesh.vertices = STORE(builder, vertices);
    mesh.indices = STORE(builder, indices);
    KEEL_PUSH(builder->parts, (keel_block_part){node, (uint32_t)builder->meshes.count, 0});
    KEEL_PUSH(builder->meshes, mesh);
}

static void add_squares(keel_builder *builder) {
    const keel_block_joint joints[] = {{UPPER, moved(0, 0)}, {HAND, moved(-4, 0)}};
    const keel_influence held = {{0, 1}, {0, 1}}, influences[] = {held, held, held, held};
    keel_block_mesh skin = {.joints = STORE(builder, joints)};
    skin.influences = STORE(builder, influences);
    add_square(builder, FACE, 4, skin);
    add_square(builder, FLAG, 0, (keel_block_mesh){0});
    const keel_delta up = {.position.y = 3}, deltas[] = {up, up, up, up};
    keel_block_morph morphs[] = {{.name = keel_builder_text(builder, "Lift")}};
    morphs->deltas = STORE(builder, deltas);
    add_square(builder, FACE, 0, (keel_block_mesh){.morphs = STORE(builder, morphs)});
}

static void add_clip(keel_builder *builder, const char *name, keel_block_track track) {
    keel_block_clip clip = {.name = keel_builder_text(builder, name), .length = 1};
    clip.tracks = keel_builder_store(builder, &track, 1, sizeof track);
    KEEL_PUSH(builder->clips, clip);
}

static keel_block_track path(keel_builder *builder, uint32_t node, keel_vec2 from, keel_vec2 to,
                             float arrival) {
    const keel_block_key keys[] = {{0, {from.x, from.y, 0, 0}}, {arrival, {to.x, to.y, 0, 0}}};
    return (keel_block_track){node, .positions = STORE(builder, keys)};
}

static void add_clips(keel_builder *builder) {
    const keel_vec2 home = {0, 0}, right = {4, 0}, up = {0, 4}, far = {-100, 0}, out = {6, 0};
    add_clip(builder, "Slide", path(builder, UPPER, home, right, 1));
    keel_block_track track = path(builder, UPPER, home, right, 0.5F);
    track.position_curve.interpolation = KEEL_INTERPOLATION_STEP;
    add_clip(builder, "Steps", track);
    track = path(builder, UPPER, home, right, 1);
    const float level[16] = {0}, ramp[] = {0, 1};
    track.position_curve = (keel_block_curve){KEEL_INTERPOLATION_CUBIC, STORE(builder, level)};
    add_clip(builder, "Ease", track);
    add_clip(builder, "Up", path(builder, UPPER, up, up, 1));
    const keel_block_key turns[] = {{0, {0, 0, 0, 1}}, {1, {0, 0, -0.70710678F, -0.70710678F}}};
    add_clip(builder, "Swing", (keel_block_track){UPPER, .rotations = STORE(builder, turns)});
    add_clip(builder, "Reach", path(builder, HAND, out, out, 1));
    add_clip(builder, "Hoist", path(builder, FLAG, (keel_vec2){-5, 0}, (keel_vec2){-5, 6}, 1));
    keel_span weights = STORE(builder, ramp);
    add_clip(builder, "Nod", (keel_block_track){FACE, .weight_times = weights, .weights = weights});
    add_clip(builder, "Leave", path(builder, UPPER, far, far, 1));
}

const char *arm_project(const char *config) {
    keel_builder builder = {0};
    add_node(&builder, "upper", KEEL_BLOCK_NONE, moved(0, 0));
    add_node(&builder, "hand", UPPER, moved(4, 0));
    add_node(&builder, "flag", KEEL_BLOCK_NONE, moved(-5, 0));
    add_node(&builder, "face", KEEL_BLOCK_NONE, moved(0, -6));
    keel_block_material white = keel_builder_plain_material(&builder, "white");
    white.shading = KEEL_SHADING_UNLIT;
    KEEL_PUSH(builder.materials, white);
    add_squares(&builder);
    add_clips(&builder);
    keel_bytes *block = keel_builder_finish(&builder);
    const char *folder =
        play_project("system: {sim_frame_rate: 10}\nsymbols: {mood: Slide, n: 0}\n", config);
    test_write_bytes(folder, "arm.kmesh", block->data, block->size);
    keel_release(block);
    return folder;
}
