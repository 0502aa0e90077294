/* Misuse of scene.h, app.h and the kit's headers. */
#include <keel/keel.h>

#include "api/misuse.h"
#include "support/play.h"

static play *open_yard(void) {
    return play_start(
        play_project("input: {actions: {jump: [space]}, axes: {turn: {positive: [d]}}}",
                     "actor: {Box: {params: {size: 1}}}\n" SCENE CAMERA
                     "   box: {symbols: {hits: 0}, model: {shape: box}, animation: {}}\n"),
        "null");
}

static void misuse_fields(keel_world *world, keel_diag *diag, keel_node node) {
    const keel_vec3 one = {1, 1, 1};
    reports(diag, keel_node_get(world, node, "scale").type, "keel_node_get");
    reports(diag, keel_node_set(world, node, "scale", keel_number(1)), "keel_node_set");
    reports(diag, keel_node_attach(world, node, "scale"), "keel_node_attach");
    reports(diag, keel_node_position(world, node).x != 0, "keel_node_position");
    reports(diag, keel_node_rotation(world, node).x != 0, "keel_node_rotation");
    reports(diag, keel_node_scale(world, node).x != 0, "keel_node_scale");
    reports(diag, keel_node_set_position(world, node, one), "keel_node_set_position");
    reports(diag, keel_node_set_rotation(world, node, one), "keel_node_set_rotation");
    reports(diag, keel_node_set_scale(world, node, one), "keel_node_set_scale");
    reports(diag, keel_node_teleport(world, node, one), "keel_node_teleport");
    reports(diag, keel_node_world_position(world, node).x != 0, "keel_node_world_position");
    reports(diag, keel_node_world_transform(world, node).rows[0][0] != 0,
            "keel_node_world_transform");
    reports(diag, keel_node_drawn_transform(world, node, &(keel_frame){0}).rows[0][0] != 0,
            "keel_node_drawn_transform");
}

static void misuse_parts(keel_world *world, keel_diag *diag, keel_node node) {
    const keel_texture_config *field = NULL;
    const keel_occasion occasion = {.world = world, .node = node};
    reports(diag, keel_destroy(world, node), "keel_destroy");
    reports(diag, keel_node_has_tag(world, node, "a"), "keel_node_has_tag");
    reports(diag, keel_node_is_shown(world, node), "keel_node_is_shown");
    reports(diag, keel_node_component(world, node, KEEL_TYPE_OF(keel_body)), "keel_node_component");
    reports(diag, keel_play(world, node, NULL), "keel_play");
    reports(diag, keel_node_playing(world, node, 0).clip, "keel_node_playing");
    reports(diag, keel_node_model(world, node, NULL), "keel_node_model");
    reports(diag, keel_node_origin(world, node, &field).written, "keel_node_origin");
    reports(diag, keel_node_item_inputs(world, node, &field), "keel_node_item_inputs");
    reports(diag, keel_node_evaluate(world, node, &field, NULL, 0, NULL), "keel_node_evaluate");
    reports(diag, keel_node_texture(world, node, &field).image, "keel_node_texture");
    reports(diag, keel_node_recast(world, node, NULL), "keel_node_recast");
    reports(diag, keel_occasion_compute(&occasion, &field), "keel_occasion_compute");
    reports(diag, keel_occasion_origin(&occasion, &field).written, "keel_occasion_origin");
    reports(diag, keel_add_impulse(world, node, (keel_vec3){0}, NULL), "keel_add_impulse");
    reports(diag, keel_add_force(world, node, (keel_vec3){0}, NULL), "keel_add_force");
    reports(diag, keel_set_static_boxes(world, node, NULL, 0), "keel_set_static_boxes");
}

/* To these, {0} means the scene or nothing. */
static void misuse_places(play *game, keel_node node) {
    keel_world *world = game->world;
    keel_diag *diag = &game->diag;
    reports(diag, keel_spawn(world, &(keel_spawn_desc){.parent = node}).slot, "keel_spawn");
    reports(diag, keel_find(world, node, "box").slot, "keel_find");
    reports(diag, keel_choose_camera(world, node), "keel_choose_camera");
    reports(diag, keel_app_photograph(game->app, &(keel_photo_desc){.camera = node}), "`camera`");
    reports(diag, keel_set_focus(world, node), "keel_set_focus");
    reports(diag, keel_widget_rect(world, node).width != 0, "keel_widget_rect");
    reports(diag, keel_play_sound(world, &(keel_sound_desc){"a.wav", .node = node}),
            "keel_play_sound");
    reports(diag,
            keel_occasion_find(&(keel_occasion){world, .node = node}, "hits", NOWHERE, NULL, NULL),
            "keel_occasion_find");

    assert_false(keel_node_send(world, node, KEEL_TYPE_OF(keel_click), &(keel_click){0}));
    assert_false(keel_variable_set(world, node, "hits", keel_number(1)));
    assert_int_equal(keel_find_tagged(world, "a", node).slot, 0);
    assert_int_equal(keel_find_with(world, KEEL_TYPE_OF(keel_body), node).slot, 0);
    const keel_ray ray = {{0, 0, 5}, {0, 0, -1}, 0};
    assert_true(keel_cast_ray(world, ray, &(keel_ray_filter){.ignore = node}, NULL));
    assert_false(keel_cast_solid_ray(world, ray, &(keel_solid_filter){.ignore = node}, NULL));
    assert_silent(diag);
}

TEST(each_call_on_a_node_that_is_not_there_names_itself) {
    play *game = open_yard();
    keel_node gone = keel_spawn(game->world, NULL);
    assert_true(keel_destroy(game->world, gone));
    keel_spawn(game->world, NULL);
    const keel_node nodes[] = {gone, {0}, {UINT32_MAX, 1}, keel_scope_create(game->tree, NULL)};
    for (size_t i = 0; i < KEEL_COUNT(nodes); i++) {
        misuse_fields(game->world, &game->diag, nodes[i]);
        misuse_parts(game->world, &game->diag, nodes[i]);
    }
    misuse_places(game, gone);
    misuse_places(game, nodes[2]);
    play_run(game, 2);
    play_close(game);
}

TEST(a_node_refuses_what_is_missing_or_wrong) {
    play *game = open_yard();
    keel_world *world = game->world;
    keel_diag *diag = &game->diag;
    keel_node box = play_node(game, "box");
    const keel_occasion occasion = {.world = world, .node = box};
    const keel_occasion unnamed = {.world = world, .node = box, .name_count = 1};
    reports(diag, keel_node_has_tag(world, box, NULL), "no tag");
    reports(diag, keel_node_get(world, box, NULL).type, "keel_node_get");
    reports(diag, keel_node_get(world, box, "size").type, "size");
    reports(diag, keel_node_set(world, box, NULL, keel_number(1)), "keel_node_set");
    reports(diag, keel_node_set(world, box, "scale", WRONG_VALUE), "valid value");
    reports(diag, keel_node_set(world, box, "animation.clip", NO_TEXT), "valid value");
    reports(diag, keel_node_attach(world, box, NULL), "keel_node_attach");
    reports(diag, keel_node_drawn_transform(world, box, NULL).rows[0][0] != 0, "no frame");
    reports(diag, keel_node_component(world, box, NULL), "no type");
    reports(diag, keel_node_send(world, box, NULL, NULL), "keel_node_send");
    reports(diag, keel_node_send(world, box, KEEL_TYPE_OF(keel_click), NULL), "keel_node_send");
    reports(diag, keel_play(world, box, &(keel_play_desc){.layer = WRONG}), "keel_play");
    reports(diag, keel_play(world, box, &(keel_play_desc){.clip = "Run"}), "Run");
    reports(diag, keel_node_playing(world, box, WRONG).clip, "keel_node_playing");
    reports(diag, keel_node_origin(world, box, NULL).written, "no field");
    reports(diag, keel_node_item_inputs(world, box, NULL), "no field");
    reports(diag, keel_node_evaluate(world, box, NULL, NULL, 0, NULL), "no field");
    reports(diag, keel_node_texture(world, box, NULL).image, "no field");
    reports(diag, keel_node_recast(world, box, NULL), "keel_node_recast");
    reports(diag, keel_occasion_compute(&occasion, NULL), "no field");
    reports(diag, keel_occasion_compute(&unnamed, &box), "no name");
    reports(diag, keel_occasion_origin(&occasion, NULL).written, "no field");
    reports(diag, keel_occasion_require(&occasion, NULL, "a", NOWHERE), "keel_occasion_require");
    reports(diag, keel_occasion_find(&occasion, NULL, NOWHERE, NULL, NULL), "no name");
    reports(diag, keel_occasion_find(&occasion, "misses", NOWHERE, NULL, NULL), "misses");
    reports(diag, keel_occasion_find(&occasion, "hits", NOWHERE, &WRONG_VALUE, NULL),
            "valid value");
    reports(diag, keel_variable_set(world, box, NULL, keel_number(1)), "no name");
    reports(diag, keel_variable_set(world, box, "misses", keel_number(1)), "misses");
    reports(diag, keel_variable_set(world, box, "hits", WRONG_VALUE), "valid value");
    reports(diag, keel_variable_set(world, box, "hits.x", keel_number(1)), "hits.x");
    reports(diag, keel_choose_camera(world, box), "keel_choose_camera");
    reports(diag, keel_add_force(world, box, (keel_vec3){0}, NULL), "dynamic body");
    reports(diag, keel_set_static_boxes(world, box, NULL, 1), "no boxes");
    play_close(game);
}

static keel_node spawn_box(keel_world *world, const keel_argument *argument) {
    return keel_spawn(world, &(keel_spawn_desc){"Box", .arguments = argument, .argument_count = 1});
}

TEST(a_world_refuses_what_is_missing_or_wrong) {
    play *game = open_yard();
    keel_world *world = game->world;
    keel_diag *diag = &game->diag;
    const keel_node none = {0};
    reports(diag, keel_change_scene(world, NULL), "keel_change_scene");
    reports(diag, keel_change_scene(world, "Attic"), "Attic");
    reports(diag, keel_spawn(world, &(keel_spawn_desc){.actor = "Bag"}).slot, "Bag");
    reports(diag, keel_spawn(world, &(keel_spawn_desc){"Box", .kind = "bag"}).slot, "bag");
    reports(diag, spawn_box(world, NULL).slot, "no name");
    reports(diag, spawn_box(world, &(keel_argument){"size", WRONG_VALUE}).slot, "valid value");
    reports(diag, spawn_box(world, &(keel_argument){"size", NO_TEXT}).slot, "valid value");
    reports(diag, keel_find(world, none, NULL).slot, "no path");
    reports(diag, keel_find_tagged(world, NULL, none).slot, "no tag");
    reports(diag, keel_find_with(world, NULL, none).slot, "no type");
    reports(diag, keel_world_plugin(world, NULL), "no type");
    reports(diag, keel_cast_ray(world, (keel_ray){0}, NULL, NULL), "no direction");
    reports(diag, keel_cast_solid_ray(world, (keel_ray){0}, NULL, NULL), "no direction");
    reports(diag, keel_find_overlaps(world, NULL, NULL, 0), "keel_find_overlaps");
    reports(
        diag,
        keel_find_overlaps(world, &(keel_overlap_desc){.shape = (keel_solid_shape)WRONG}, NULL, 0),
        "keel_find_overlaps");
    reports(diag, keel_find_way(world, NULL, NULL), "no desc");
    reports(diag, keel_play_sound(world, NULL), "`sound`");
    reports(diag, keel_play_sound(world, &(keel_sound_desc){.sound = "Bang"}), "Bang");
    reports(diag, keel_set_cursor(world, &(keel_cursor_desc){.shape = (keel_cursor_shape)WRONG}),
            "keel_set_cursor");
    assert_true(keel_set_cursor(world, NULL) && keel_set_focus(world, none));
    assert_true(keel_find_way(world, &(keel_way_desc){0}, NULL));
    assert_true(keel_point_pixel(world, (keel_vec3){0}, NULL));
    assert_int_equal(keel_event_field(&(keel_named_event){0}, NULL).type, KEEL_NONE);
    play_close(game);
}

TEST(an_app_refuses_what_is_missing_or_wrong) {
    play *game = open_yard();
    keel_app *app = game->app;
    keel_diag *diag = &game->diag;
    const char *const rows[][2] = {{NULL, "no name"}, {"duck", "\"duck\""}};
    for (size_t i = 0; i < KEEL_COUNT(rows); i++) {
        const char *name = rows[i][0], *said = rows[i][1];
        reports(diag, keel_app_set_action(app, name, true), said);
        reports(diag, keel_app_set_axis(app, name, 1), said);
        reports(diag, keel_action_down(game->world, name), said);
        reports(diag, keel_action_pressed(game->world, name), said);
        reports(diag, keel_action_released(game->world, name), said);
        reports(diag, keel_axis(game->world, name) != 0, said);
    }
    reports(diag, keel_app_set_pointer(app, (keel_vec2){NAN, 0}), "keel_app_set_pointer");
    reports(diag, keel_app_add_gesture(app, (keel_gesture){(keel_gesture_kind)WRONG, 0}),
            "keel_app_add_gesture");
    reports(diag, keel_app_save(app, NULL), "no path");
    reports(diag, keel_app_load(app, NULL), "no path");
    reports(diag, keel_app_save_path(app, NULL), "keel_app_save_path");
    reports(diag, keel_app_reload(app, NULL, 1), "no path");
    reports(diag, keel_app_reload(app, (const char *[]){NULL}, 1), "no path");
    reports(diag,
            keel_bind_plugin(keel_app_context(app),
                             &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_click)}),
            "keel_game");
    reports(diag, (keel_app_quit(app, -1), false), "keel_app_quit");
    assert_null(keel_app_window(app));
    play_close(game);
}

static void refuse_app(keel_app_desc desc, const char *said) {
    keel_diag diag = {0};
    desc.project = play_project("symbols: {wind: 1}", "scene: {Main: {}}");
    desc.on_demand = true;
    prints(keel_app_create(&desc), said);
    desc.diag = &diag;
    reports(&diag, keel_app_create(&desc), said);
}

TEST(an_app_is_not_made_from_a_desc_with_a_hole) {
    refuse_app((keel_app_desc){.mod_count = 1}, "no path");
    refuse_app((keel_app_desc){.mods = (const char *[]){NULL}, .mod_count = 1}, "no path");
    refuse_app((keel_app_desc){.symbol_count = 1}, "no name");
    refuse_app((keel_app_desc){.symbols = &(keel_argument){"wind", WRONG_VALUE}, .symbol_count = 1},
               "valid value");
    refuse_app((keel_app_desc){.symbols = &(keel_argument){"wind", NO_TEXT}, .symbol_count = 1},
               "valid value");
    refuse_app((keel_app_desc){.render_system_count = 1}, "render_systems[0]");
    refuse_app((keel_app_desc){.scene = "Attic"}, "Attic");
    refuse_app((keel_app_desc){.renderer = "chalk"}, "chalk");
}

static keel_diag binding_errors;

static void bind_holes(keel_context *context) {
    keel_diag *diag = &binding_errors;
    const keel_type *type = KEEL_TYPE_OF(keel_timer);
    reports(diag, keel_bind_component(context, NULL), "keel_bind_component");
    reports(diag, keel_bind_component(context, &(keel_component_desc){0}), "keel_bind_component");
    reports(diag, keel_bind_plugin(context, NULL), "keel_bind_plugin");
    reports(diag, keel_bind_plugin(context, &(keel_plugin_desc){0}), "keel_bind_plugin");
    reports(diag, keel_bind_kind(context, NULL), "keel_bind_kind");
    reports(diag, keel_bind_kind(context, &(keel_kind_desc){0}), "a name");
    reports(diag, keel_bind_variant(context, NULL, type), "keel_bind_variant");
    reports(diag, keel_bind_variant(context, "load", NULL), "keel_bind_variant");
    reports(diag, keel_bind_variant_as(context, "load", NULL, type), "keel_bind_variant_as");
    reports(diag, keel_bind_function(context, NULL), "keel_bind_function");
    reports(diag, keel_bind_function(context, &(keel_function_desc){0}), "function");
    reports(diag, keel_bind_archive(context, NULL), "keel_bind_archive");
    reports(diag, keel_bind_node_context(context, NULL, bind_holes), "keel_bind_node_context");
    reports(diag, keel_bind_node_context(context, type, NULL), "keel_bind_node_context");
    reports(diag, keel_bind_behavior(context, "idle", type, NULL), "NULL");
    reports(diag, keel_bind_event(context, NULL, type), "NULL");
    reports(diag, keel_bind_event(context, "bump", NULL), "NULL");
    reports(diag, keel_bind_action(context, NULL), "NULL");
    reports(diag, keel_bind_action(context, &(keel_action_desc){"bump", .type = type}), "NULL");
}

TEST(a_game_cannot_bind_a_desc_with_a_hole) {
    keel_app *app =
        keel_app_create(&(keel_app_desc){.project = play_project("", "scene: {Main: {}}"),
                                         .game = bind_holes,
                                         .on_demand = true,
                                         .diag = &binding_errors});
    assert_non_null(app); /* Each error was taken as it came. */
    keel_app_destroy(app);
    assert_silent(&binding_errors);
}
