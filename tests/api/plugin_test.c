/* The calls that the kit is built on, as a plug-in outside Keel makes them. */
#include <keel/keel.h>

#include "api/misuse.h"
#include "support/play.h"

typedef struct {
    float height;
} Lift;
KEEL_TYPE(Lift, KEEL_FIELD(height));

typedef struct {
    float width, damage;
    const char *prey;
    keel_variant load;
    const keel_texture_config *skin;
    const keel_actor *bait;
} Trap;
KEEL_TYPE(Trap, KEEL_FIELD(width, .per_item = "along across"), KEEL_FIELD(damage, .deferred = true),
          KEEL_FIELD(prey), KEEL_FIELD(load, .family = "load", .deferred = true),
          KEEL_TEXTURE(skin), KEEL_ACTOR(bait));

static void inspect_trap(const keel_occasion *occasion, const void *component) {
    const Trap *trap = component;
    keel_occasion sprung = *occasion;
    sprung.names = &(keel_argument){"fall", keel_number(0)};
    sprung.name_count = 1;
    keel_release(keel_occasion_compute(&sprung, &trap->damage));
    keel_release(keel_occasion_compute(&sprung, &trap->load));
    keel_occasion_require(occasion, "tag", trap->prey,
                          keel_occasion_origin(occasion, &trap->prey).where);
}

static void draw_trap(const keel_world *world, keel_node node, const void *component,
                      const keel_frame *frame) {
    const Trap *trap = component;
    if (!keel_node_has_tag(world, node, "smudged")) return;
    const keel_brush brushes[] = {{.space = (keel_space)WRONG},
                                  {.texture.filter = (keel_filter)WRONG},
                                  {.texture.wrap_u = (keel_wrap)WRONG},
                                  {.texture.wrap_v = (keel_wrap)WRONG},
                                  {0}};
    for (size_t i = 0; i < KEEL_COUNT(brushes); i++) {
        *keel_canvas_sprites(frame->canvas, &brushes[i], 1) = (keel_sprite){.size = trap->width};
        memset(keel_canvas_lines(frame->canvas, &brushes[i], 1), 0, 2 * sizeof(keel_corner));
    }
}

static keel_agent_status stare(keel_agent *agent, const void *fields) {
    const Lift *lift = fields;
    keel_scope_put(keel_world_tree(agent->world), agent->node, "luck",
                   keel_number(keel_agent_random(agent)));
    require(keel_agent_face(agent, (keel_vec3){NAN, 0, 0}) == KEEL_AGENT_FAILED);
    return keel_agent_face(agent, (keel_vec3){lift->height, 0, 0});
}

static void bind(keel_context *context) {
    keel_bind_component(context,
                        &(keel_component_desc){KEEL_TYPE_OF(Trap), "trap", .inspect = inspect_trap,
                                               .draw = draw_trap});
    keel_bind_variant_as(context, "load", "raise", KEEL_TYPE_OF(Lift));
    keel_bind_behavior(context, "stare", KEEL_TYPE_OF(Lift), stare);
}

static play *open_with(const char *config) {
    const char *folder = play_project("", config);
    play_paint(folder, "red.png", 0xff0000);
    return play_app((keel_app_desc){folder, .game = bind, .width = PLAY_SIDE, .height = PLAY_SIDE,
                                    .renderer = "null"});
}

static Trap *trap_of(const play *game) {
    return keel_node_component(game->world, play_node(game, "pit"), KEEL_TYPE_OF(Trap));
}

TEST(an_expression_is_evaluated_for_each_item) {
    play *game = open_with(SCENE "   pit: {symbols: {gain: 2}, trap: {width: = across * gain}}\n");
    keel_node pit = play_node(game, "pit");
    const float *field = &trap_of(game)->width;
    const double *inputs[] = {NULL, (const double[]){1, 2, 3}};
    float widths[3] = {0};
    assert_int_equal(keel_node_item_inputs(game->world, pit, field), 2);
    assert_true(keel_node_evaluate(game->world, pit, field, inputs, 3, widths));
    assert_true(widths[0] == 2 && widths[1] == 4 && widths[2] == 6);
    reports(&game->diag, keel_node_evaluate(game->world, pit, field, NULL, 3, widths), "inputs");
    reports(&game->diag, keel_node_evaluate(game->world, pit, field, inputs, 3, NULL), "results");
    play_close(game);
}

TEST(a_deferred_field_is_computed_with_the_occasions_names) {
    play *game = open_with(
        SCENE "   pit: {trap: {damage: = fall * 2, load: {raise: {height: = fall + 1}}}}\n");
    const Trap *trap = trap_of(game);
    const keel_argument fall = {"fall", keel_number(4)};
    const keel_occasion occasion = {game->world, play_node(game, "pit"), &fall, 1, NULL};
    keel_outcome *damage = keel_occasion_compute(&occasion, &trap->damage);
    keel_outcome *load = keel_occasion_compute(&occasion, &trap->load);
    require(damage && load);
    assert_near(damage->value.number, 8, 0);
    assert_string_equal(load->variant.type->name, "raise");
    assert_ptr_equal(load->variant.type->self(), KEEL_TYPE_OF(Lift));
    assert_near(((const Lift *)load->variant.data)->height, 5, 0);
    assert_true(keel_occasion_origin(&occasion, &trap->damage).written);
    assert_false(keel_occasion_origin(&occasion, &trap->width).written);
    keel_release(damage);
    keel_release(load);
    play_close(game);
}

TEST(an_inspection_refuses_a_tag_that_nothing_has) {
    play *game = open_with(SCENE "   pit: {trap: {prey: mouse}}\n   mouse: {tags: [mouse]}\n");
    assert_false(play_edit(game, MAIN_FILE,
                           SCENE "   pit: {trap: {prey: moose}}\n   mouse: {tags: [mouse]}\n"));
    assert_contains(play_heard(game),
                    "main.yaml:4:23: error: no actor in the project has the tag \"moose\"");
    play_close(game);
}

TEST(a_variable_is_written_where_it_is_declared) {
    play *game =
        open_with(SCENE "   yard: {symbols: {hits: 1}, children: {pit: {scale: = hits}}}\n");
    const keel_occasion occasion = {.world = game->world, .node = play_node(game, "yard/pit")};
    keel_variable found;
    assert_true(keel_occasion_find(&occasion, "hits", NOWHERE, NULL, &found));
    assert_true(keel_variable_set(game->world, found.node, found.name,
                                  keel_number(found.value.number + 2)));
    keel_world_settle(game->world);
    assert_near(play_symbol(game, "yard", "hits"), 3, 0);
    assert_near(keel_node_scale(game->world, occasion.node).x, 3, 0);
    play_close(game);
}

TEST(a_held_texture_loads_and_a_held_actor_is_recast) {
    play *game = open_with(SCENE "   pit: {trap: {skin: red.png, bait: {scale: 2}}}\n");
    keel_sampler skin =
        keel_node_texture(game->world, play_node(game, "pit"), &trap_of(game)->skin);
    const keel_image *image = keel_assets_image(keel_world_assets(game->world), "red.png", NOWHERE,
                                                keel_world_diag(game->world));
    assert_ptr_equal(skin.image, image);
    assert_int_equal(image->pixels[0], 255);
    keel_release(image);
    keel_release(skin.image);

    keel_node bait = keel_spawn(game->world, &(keel_spawn_desc){.config = trap_of(game)->bait});
    keel_node_set_position(game->world, bait, (keel_vec3){7, 0, 0});
    assert_true(play_edit(game, MAIN_FILE, SCENE "   pit: {trap: {bait: {scale: 3}}}\n"));
    assert_true(keel_node_recast(game->world, bait, trap_of(game)->bait));
    assert_near(keel_node_scale(game->world, bait).x, 3, 0);
    assert_near(keel_node_position(game->world, bait).x, 7, 0);
    play_close(game);
}

TEST(a_brush_with_a_wrong_enum_is_an_error_and_draws_nothing) {
    play *game = open_with(SCENE CAMERA "   pit: {tags: [smudged], trap: {}}\n");
    play_draw(game, 1);
    assert_int_equal(game->view->drawing.stroke_count, 2);
    assert_true(keel_view_pixel(game->view, (keel_vec3){0}, NULL));
    assert_contains(play_heard(game), "keel_brush");
    play_close(game);
}

TEST(the_chosen_camera_draws_until_none_is_chosen) {
    play *game = open_with(SCENE CAMERA "   side: {position: [5, 0, 0], camera: {}}\n");
    assert_true(keel_choose_camera(game->world, play_node(game, "side")));
    play_draw(game, 1);
    assert_near(game->view->eye.x, 5, 1e-5);
    assert_true(keel_choose_camera(game->world, (keel_node){0}));
    play_draw(game, 1);
    assert_near(game->view->eye.z, 10, 1e-5);
    play_close(game);
}

TEST(the_world_holds_a_cursors_image_until_it_is_replaced) {
    play *game = open_with(SCENE CAMERA);
    keel_image *image = keel_image_create(1, 1, NULL);
    assert_true(keel_set_cursor(game->world, &(keel_cursor_desc){.image = image}));
    assert_int_equal(keel_reference_count(image), 2);
    assert_true(keel_set_cursor(game->world, NULL));
    assert_int_equal(keel_reference_count(image), 1);
    keel_release(image);
    play_close(game);
}

TEST(a_world_gives_its_configs_and_the_licence_of_its_font) {
    play *game = open_with(SCENE CAMERA);
    keel_paths *scenes = keel_configs_names(keel_world_configs(game->world), "scene", NULL);
    assert_int_equal(scenes->count, 1);
    assert_string_equal(scenes->items[0], "Main");
    keel_release(scenes);
    assert_contains(keel_default_font_licence(), "Copyright");
    play_close(game);
}

TEST(a_force_lasts_for_one_tick) {
    play *game =
        open_with(SCENE "   ball: {body: {size: 1, mass: 2, gravity: [0, 0, 0], drag: 0}}\n");
    keel_node ball = play_node(game, "ball");
    assert_true(keel_add_force(game->world, ball, (keel_vec3){120, 0, 0}, NULL));
    play_run(game, 3);
    const keel_body *body = keel_node_component(game->world, ball, KEEL_TYPE_OF(keel_body));
    assert_near(keel_world_dt(game->world), 1.0 / 60, 1e-12);
    assert_near(body->velocity.x, 1, 1e-4);
    play_close(game);
}

TEST(a_wall_hides_what_is_behind_it) {
    play *game = open_with(
        SCENE
        "   map: {ground: {rows: ['.#.', '...'], legend: {'#': {wall: {}}, .: {floor: {}}}}}\n");
    assert_false(keel_is_in_sight(game->world, (keel_vec3){0, 0, 0}, (keel_vec3){2, 0, 0}));
    assert_true(keel_is_in_sight(game->world, (keel_vec3){0, 0, 1}, (keel_vec3){2, 0, 1}));
    assert_null(keel_tile_at(game->world, (keel_vec3){NAN, 0, 0}));
    play_close(game);
}

TEST(an_agent_turns_to_a_point_and_draws_seeded_numbers) {
    double luck[2];
    for (size_t run = 0; run < KEEL_COUNT(luck); run++) {
        play *game =
            open_with(SCENE "   bot: {behavior: {turn_speed: 360, do: {stare: {height: 9}}}}\n");
        play_run(game, 1);
        luck[run] = play_symbol(game, "bot", "luck");
        assert_near(play_number(game, "bot", "rotation.y"), -6, 1e-3);
        play_run(game, 30);
        assert_near(play_number(game, "bot", "rotation.y"), -90, 1e-3);
        assert_true(play_symbol(game, "bot", "luck") != luck[run]);
        play_close(game);
    }
    assert_true(luck[0] == luck[1] && luck[0] >= 0 && luck[0] < 1);
}

TEST(a_held_actor_or_texture_cannot_be_changed_through_one_node) {
    play *game = open_with(SCENE "   pit: {trap: {skin: red.png, bait: {position: [1, 0, 0]}}}\n");
    keel_node pit = play_node(game, "pit");
    assert_false(keel_node_set(game->world, pit, "trap.bait.position.x", keel_number(5)));
    assert_contains(play_heard(game), "\"bait.position\" is shared");
    assert_false(keel_node_set(game->world, pit, "trap.skin.filter", keel_string("nearest")));
    assert_contains(play_heard(game), "\"skin.filter\" is shared");
    keel_node bait = keel_spawn(game->world, &(keel_spawn_desc){.config = trap_of(game)->bait});
    assert_near(keel_node_position(game->world, bait).x, 1, 0);
    play_close(game);
}
