/* The editor's picture: the game, a subject alone, picking, marks and play. */
#include "editor/desk.h"

#include "app/report.h"
#include "editor/view/viewpoint.h"

#define SIZE "'width': 40, 'height': 40"
#define SETTINGS "window: {width: 40, height: 40}\n"
#define FROM_BEHIND "'camera': {'eye': [0, 0, -10], 'target': [0, 0, 0], 'fov': 90}"
#define FLAT(color) "{shape: box, material: {shading: unlit, color: '" color "'}}"
#define RED_BOX "   box: {position: [5, 0, 0], scale: 4, model: " FLAT("#ff0000") "}\n"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff };

static desk *open_square(const char *config) { return desk_start(play_project(SETTINGS, config)); }

/* Of the last answer, which is 40 pixels wide. */
static uint32_t pixel(const desk *at, size_t x, size_t y) {
    require((y * 40 + x) * 4 < at->answer.size);
    const uint8_t *rgba = (const uint8_t *)at->answer.bytes + (y * 40 + x) * 4;
    return (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

/* A studio's tone mapping shifts particles a little. */
static bool is_like(uint32_t color, uint32_t other) { return !((color ^ other) & 0xc0c0c0); }

static size_t count_of(const desk *at, uint32_t color) {
    size_t count = 0;
    for (size_t i = 0; i < at->answer.size / 4; i++)
        count += is_like(pixel(at, i % 40, i / 40), color);
    return count;
}

static json_t *draw_alone(desk *at, const char *kind, const char *name) {
    return desk_call(at, "view/draw",
                     "{" SIZE ", 'alone': {'subject': {'kind': '%s', 'name': '%s'}}}", kind, name);
}

static desk *open_watched(const char *config) {
    return desk_start_with(
        (keel_app_desc){.project = play_project(SETTINGS, config), .reloads = true});
}

TEST(the_picture_is_sent_only_when_it_has_changed) {
    desk *at = open_square(SCENE CAMERA RED_BOX);
    const char *tag = desk_text(desk_call(at, "view/draw", "{" SIZE "}"), "tag");
    assert_int_equal(at->answer.size, 40 * 40 * 4);
    assert_int_equal(pixel(at, 30, 20), RED);
    desk_run(at, 3);
    assert_json(desk_call(at, "view/draw", "{" SIZE ", 'since': '%s'}", tag), "tag", tag);
    assert_string_equal(at->answer.type, "application/json");

    keel_world *world = at->editor->app->world;
    keel_node_set_position(world, keel_find(world, (keel_node){0}, "box"), (keel_vec3){-5, 0, 0});
    desk_call(at, "view/draw", "{" SIZE ", 'since': '%s'}", tag);
    assert_int_equal(pixel(at, 10, 20), RED);
    desk_close(at);
}

TEST(the_games_camera_keeps_its_shape_and_a_free_one_fills_the_room) {
    desk *at = open_square(SCENE CAMERA RED_BOX);
    assert_json(desk_call(at, "view/draw", "{'width': 90, 'height': 30}"), "width", "30");
    assert_json(desk_call(at, "view/draw", "{'width': 90, 'height': 30, " FROM_BEHIND "}"), "width",
                "90");
    desk_close(at);
}

TEST(a_free_camera_sees_past_menus_and_leaves_the_game_alone) {
    desk *at = open_square(SCENE CAMERA RED_BOX "   veil: {interface: {type: panel, anchor: fill},"
                                                " style: {background: '#00ff00'}}\n");
    keel_world *world = at->editor->app->world;
    json_t *before = keel_app_dump(at->editor->app);
    desk_call(at, "view/draw", "{" SIZE ", " FROM_BEHIND "}");
    assert_int_equal(pixel(at, 10, 20), RED);
    assert_near(keel_pixel_ray(world, (keel_vec2){20, 20}).direction.z, -1, 1e-6);
    json_t *after = keel_app_dump(at->editor->app);
    require(json_equal(before, after));
    json_decref(before);
    json_decref(after);

    assert_json(desk_call(at, "view/draw", "{" SIZE ", 'node': 'veil'}"), "mark.rect",
                "[0.0,0.0,1.0,1.0]");
    assert_int_equal(pixel(at, 30, 20), GREEN);
    assert_json(desk_call(at, "view/pick", "{" SIZE ", 'at': [0.75, 0.5]}"), "node", "veil");
    desk_close(at);
}

TEST(each_kind_is_shown_alone) {
    const char *folder = play_project(
        SETTINGS, SCENE CAMERA
        "  local: {material: {Own: {shading: unlit, color: '#0000ff'}}}\n"
        " Other: {background: '#00ff00'}\n"
        "material: {Paint: {shading: unlit, color: '#00ff00'}}\n"
        "model: {Brick: " FLAT(
            "#ff0000") "}\n"
                       "actor: {Wall: {scale: = 1 + index, model: Brick, on: {start: quit}}}\n"
                       "texture: {Sea: blue.png}\n"
                       "effect: {Puff: {warm_up: 1, rate: 200, size: 2, color: '#ff0000', texture: "
                       "white.png}}\n"
                       "style: {Loud: {background: '#ff0000', shadow: '#00000000'}}\n"
                       "interface: {Veil: {type: image, image: blue.png, anchor: fill}}\n");
    play_paint(folder, "blue.png", BLUE);
    play_paint(folder, "white.png", 0xffffff);
    desk *at = desk_start(folder);
    static const struct {
        const char *kind, *name, *staging;
        uint32_t color;
    } cases[] = {{"material", "Paint", "sample", GREEN}, {"model", "Brick", "object", RED},
                 {"actor", "Wall", "object", RED},       {"texture", "Sea", "image", BLUE},
                 {"file", "blue.png", "image", BLUE},    {"effect", "Puff", "object", RED},
                 {"scene", "Other", "scene", GREEN},     {"interface", "Veil", "screen", BLUE},
                 {"style", "Loud", "screen", RED}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        json_t *answer = draw_alone(at, cases[i].kind, cases[i].name);
        assert_json(answer, "alone.staging", cases[i].staging);
        assert_json(answer, "alone.note", "null");
        if (count_of(at, cases[i].color) < 20) fail_msg("%s is not seen", cases[i].name);
    }
    desk_call(at, "view/draw",
              "{" SIZE ", 'alone': {'subject': {'kind': 'material', 'name': 'Own',"
              " 'owner': {'kind': 'scene', 'name': 'Main'}}}}");
    assert_int_equal(pixel(at, 20, 20), BLUE);
    desk_close(at);
}

TEST(a_clip_or_an_animation_plays_on_its_model) {
    const char *folder =
        play_project(SETTINGS, SCENE "   gull: {model: gull.glb, animation: {use: Flap}}\n"
                                     "animation: {Flap: {clip: '0'}}\n");
    keel_vfs *example = keel_vfs_open(KEEL_CHECKOUT "/examples/harbour", NULL);
    keel_bytes *gull = keel_vfs_read(example, "models/gull.glb", (keel_location){0}, NULL);
    test_write_bytes(folder, "gull.glb", gull->data, gull->size);
    keel_release(gull);
    keel_release(example);
    desk *at = desk_start(folder);
    const char *clip = desk_text(draw_alone(at, "file", "gull.glb"), "alone.clips.0");
    const char *asks[] = {
        test_format("'subject': {'kind': 'file', 'name': 'gull.glb'}, 'clip': '%s'", clip),
        "'subject': {'kind': 'animation', 'name': 'Flap'}"};
    for (size_t i = 0; i < KEEL_COUNT(asks); i++) {
        desk_call(at, "view/draw", "{" SIZE ", 'alone': {%s}}", asks[i]);
        const keel_preview *preview = &at->editor->view->preview;
        assert_true(keel_node_playing(preview->world, preview->node, 0).length > 0);
    }
    desk_close(at);
}

TEST(what_has_no_picture_of_its_own_shows_the_game) {
    desk *at = open_square(SCENE CAMERA RED_BOX);
    assert_null(desk_at(draw_alone(at, "settings", "keel.yaml"), "alone"));
    assert_null(desk_at(draw_alone(at, "scene", "Main"), "alone"));
    assert_int_equal(pixel(at, 30, 20), RED);
    desk_close(at);
}

TEST(a_preview_follows_the_files_and_holds_none_of_them) {
    desk *at = open_watched(SCENE CAMERA);
    test_write(at->folder, "paint.yaml", "kind: material\nshading: unlit\ntexture: coat.png\n");
    play_paint(at->folder, "coat.png", RED);
    desk_await_revision(at);
    draw_alone(at, "material", "paint.yaml");
    assert_int_equal(pixel(at, 20, 20), RED);

    play_paint(at->folder, "coat.png", GREEN);
    desk_await_revision(at);
    draw_alone(at, "material", "paint.yaml");
    assert_int_equal(pixel(at, 20, 20), GREEN);

    require(remove(test_format("%s/paint.yaml", at->folder)) == 0);
    require(keel_app_reload(at->editor->app, (const char *[]){"paint.yaml"}, 1));
    desk_close(at);
}

typedef struct {
    int unused;
} Fuse;
KEEL_TYPE(Fuse, KEEL_FIELD(unused));

static void blow(keel_world *world, keel_node node, void *component) {
    (void)world, (void)node, (void)component;
    fail_msg("the game's C ran in a preview");
}

static void bind_fuse(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Fuse), .tick = blow,
                                                        .added = blow, .removed = blow});
}

TEST(the_games_c_does_not_run_in_a_preview) {
    const char *folder = play_project(
        SETTINGS, SCENE CAMERA
        "actor: {Bomb: {components: {Fuse: {}}, body: {}, model: " FLAT("#ff0000") "}}\n");
    desk *at = desk_start_with((keel_app_desc){.project = folder, .game = bind_fuse});
    size_t nodes = at->editor->app->world->node_count;
    draw_alone(at, "actor", "Bomb");
    assert_int_equal(pixel(at, 20, 20), RED);
    assert_int_equal(at->editor->app->world->node_count, nodes);
    desk_close(at);
}

TEST(a_click_selects_an_instance_and_then_its_parts) {
    desk *at = open_square(SCENE CAMERA
                           "   yard: {children: {cart: {use: Cart, position: [5, 0, 0]}}}\n"
                           "actor: {Cart: {children: {axle: {children: {wheel: {scale: 4, model: "
                           "{shape: box}}}}}}}\n");
    const char *click = "{" SIZE ", 'at': [0.75, 0.5], 'node': '%s'}";
    json_t *picked = desk_call(at, "view/pick", "{" SIZE ", 'at': [0.75, 0.5]}");
    assert_json(picked, "node", "yard/cart");
    assert_json(picked, "subject", "{'kind':'scene','name':'Main'}");
    assert_json(picked, "path", "children.yard.children.cart");
    const char *steps[] = {"yard/cart", "yard/cart/axle", "yard/cart/axle/wheel", "yard/cart"};
    for (size_t i = 1; i < KEEL_COUNT(steps); i++)
        assert_json(desk_call(at, "view/pick", click, steps[i - 1]), "node", steps[i]);
    assert_null(desk_at(desk_call(at, "view/pick", "{" SIZE ", 'at': [0.25, 0.5]}"), "node"));
    assert_json(desk_call(at, "view/pick", "{" SIZE ", 'at': [0.25, 0.5], " FROM_BEHIND "}"),
                "node", "yard/cart");
    desk_close(at);
}

static json_t *mark_of(desk *at, const char *node) {
    return desk_at(desk_call(at, "view/draw", "{" SIZE ", 'node': '%s'}", node), "mark");
}

TEST(a_mark_says_how_its_node_can_be_moved) {
    desk *at = open_square(
        SCENE CAMERA
        "   big: {scale: 2, children: {box: {position: [1, 0, 0], model: {shape: box}}}}\n"
        "   bob: {position: [1, = sin(time), 0]}\n"
        "   row: {repeat: 2}\n");
    json_t *mark = mark_of(at, "big/box");
    assert_json(mark, "origin", "[2.0,0.0,0.0]");
    assert_json(mark, "position", "[1.0,0.0,0.0]");
    assert_json(mark, "axes.1", "[0.0,2.0,0.0]");
    assert_json(mark, "box.7", "[3.0,1.0,1.0]");
    assert_json(mark, "locks", "[null,null,null]");
    assert_json(mark, "source.path", "children.big.children.box");

    mark = mark_of(at, "bob");
    assert_json(mark, "locks.0", "null");
    assert_contains(desk_text(mark, "locks.1"), "An expression");
    assert_contains(desk_text(mark_of(at, "row[1]"), "locks.0"), "copy of a repeat");
    assert_null(mark_of(at, "gone"));
    desk_close(at);
}

TEST(aiming_starts_from_the_games_camera_or_frames_a_node) {
    desk *at = open_square(SCENE CAMERA RED_BOX);
    json_t *camera = desk_call(at, "view/aim", "{" SIZE "}");
    assert_near(json_number_value(desk_at(camera, "fov")), 90, 0.01);
    assert_near(json_number_value(desk_at(camera, "eye.2")), 10, 0.2);
    camera = desk_call(at, "view/aim", "{" SIZE ", 'node': 'box'}");
    assert_json(camera, "target", "[5.0,0.0,0.0]");
    desk_call(at, "view/draw", "{" SIZE ", 'camera': %s}", desk_text(camera, ""));
    assert_int_equal(pixel(at, 20, 20), RED);
    assert_int_not_equal(pixel(at, 0, 20), RED);
    desk_close(at);
}

TEST(the_page_can_play_a_game_that_has_no_window) {
    desk *at =
        desk_start(play_project(SETTINGS "input: {actions: {jump: [space]}}\n", SCENE CAMERA));
    keel_world *world = at->editor->app->world;
    desk_call(at, "view/play", "{'events': [{'down': 'space'}], 'at': [0, 1]}");
    desk_run(at, 1);
    require(keel_action_pressed(world, "jump"));
    assert_near(keel_pointer(world).y, 39.5, 1e-6);
    desk_call(at, "view/play", "{'events': [{'up': 'space'}, {'text': 'x'}]}");
    desk_run(at, 1);
    require(!keel_action_down(world, "jump"));
    assert_int_equal(keel_read_gesture(world).character, 'x');
    assert_contains(desk_refusal(at, "view/play", "{'events': [{'down': 'spase'}]}"),
                    "did you mean \"space\"?");
    desk_close(at);
}

TEST(a_wrong_request_is_refused_with_its_reason) {
    desk *at = open_square(SCENE CAMERA "animation: {Walk: {clip: Walk}}\n");
    static const char *const cases[][2] = {
        {"{'width': 0, 'height': 4}", "at least 1"},
        {"{'width': 99999, 'height': 4}", "width"},
        {"{" SIZE ", 'camera': {'eye': [1e30, 0, 0]}}", "\"eye\" must be 3 numbers"},
        {"{" SIZE ", 'camera': {'eye': [1, 0, 0], 'target': [0, 0, 0]}}", "\"fov\""},
        {"{" SIZE ", 'alone': {}}", "needs a \"subject\""},
        {"{" SIZE ", 'alone': {'subject': {'kind': 'actor', 'name': '= a: }'}}}", "no actor"},
        {"{" SIZE ", 'alone': {'subject': {'kind': 'scene', 'name': 'Mian'}}}", "did you mean"},
        {"{" SIZE ", 'alone': {'subject': {'kind': 'animation', 'name': 'Walk'}}}",
         "nothing to play"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++)
        assert_contains(desk_refusal(at, "view/draw", "%s", cases[i][0]), cases[i][1]);
    desk_close(at);
}
