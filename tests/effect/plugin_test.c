/* What a plug-in can count on: its calls, its messages, and what it draws. */
#include "support/play.h"

#include "draw/hash.h"
#include "scene/view.h"

typedef void paint_fn(keel_canvas *canvas);

typedef struct {
    int ticks;
    float seen_x;
    paint_fn *paint;
} Easel;
KEEL_TYPE(Easel, KEEL_FIELD(ticks, .initial = 100), KEEL_FIELD(seen_x));

typedef struct {
    int size;
} Round;
KEEL_TYPE(Round, KEEL_FIELD(size));

typedef struct {
    int late_ticks;
} Tally;
KEEL_TYPE(Tally, KEEL_FIELD(late_ticks));

typedef struct {
    int until;
    keel_variant tip;
    KEEL_LIST_OF(Round) spares;
    Tally tally;
} Pen;
KEEL_TYPE(Pen, KEEL_FIELD(until), KEEL_FIELD(tip, .family = "tip"), KEEL_LIST_AS(spares, Round),
          KEEL_STATE(tally, Tally));

static const keel_color red = {1, 0, 0, 1}, green = {0, 1, 0, 1}, blue = {0, 0, 1, 1};
static int open_worlds;

static void open_easel(keel_world *world, void *state) {
    (void)world, (void)state;
    open_worlds++;
}

static void close_easel(keel_world *world, void *state) {
    (void)world, (void)state;
    open_worlds--;
}

static void tick_easel(keel_world *world, void *state) {
    Easel *easel = state;
    easel->ticks++;
    keel_node mover = keel_find(world, (keel_node){0}, "mover");
    if (mover.slot) easel->seen_x = keel_node_world_position(world, mover).x;
}

static void draw_easel(const keel_world *world, void *state, const keel_frame *frame) {
    (void)world;
    const Easel *easel = state;
    if (easel->paint) easel->paint(frame->canvas);
}

static void check_pen(const keel_config *config, keel_diag *diag) {
    const Pen *pen = keel_config_data(config, KEEL_TYPE_OF(Pen));
    if (pen && pen->until < 0)
        keel_report(diag, KEEL_ERROR, keel_config_origin(config, &pen->until).where, "too soon");
}

static void tick_pen(keel_world *world, keel_node node, void *component) {
    (void)node;
    if (keel_world_time(world) * 60 < ((Pen *)component)->until + 0.5)
        keel_debug_line(world, (keel_vec3){-9, 0.25F, 0}, (keel_vec3){9, 0.25F, 0}, green);
}

static void late_tick_pen(keel_world *world, keel_node node, void *component) {
    (void)world, (void)node;
    ((Pen *)component)->tally.late_ticks++;
}

static void bind(keel_context *context) {
    keel_bind_kind(context, &(keel_kind_desc){.name = "pen", .type = KEEL_TYPE_OF(Pen)});
    keel_bind_variant(context, "tip", KEEL_TYPE_OF(Round));
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Pen), "pen", .tick = tick_pen,
                                                        .late_tick = late_tick_pen});
    keel_bind_plugin(context, &(keel_plugin_desc){KEEL_TYPE_OF(Easel), .open = open_easel,
                                                  .close = close_easel, .tick = tick_easel,
                                                  .draw = draw_easel, .check = check_pen});
}

static play *start(const char *config, const char *renderer) {
    play *game =
        play_app((keel_app_desc){play_project("", config), .renderer = renderer, .width = PLAY_SIDE,
                                 .height = PLAY_SIDE, .headless = true, .game = bind});
    assert_silent(&game->diag);
    return game;
}

static Easel *easel_of(const play *game) {
    return keel_world_plugin(game->world, KEEL_TYPE_OF(Easel));
}

static void paint(play *game, paint_fn *painting) {
    easel_of(game)->paint = painting;
    play_run(game, 1);
}

#define BLACK "scene:\n Main:\n  background: '#000000'\n  children:\n" CAMERA
#define WALL                                                                                    \
    "   wall: {position: [5, 0, 2], scale: [10, 20, 0.01], model: {material: {shading: unlit, " \
    "color: '#0000ff'}}}\n"

static const char *const renderers[] = {"gl", "gles"};

TEST(each_world_has_its_own_state_and_ticks_after_transforms) {
    play *one = start(SCENE "   mover: {position: {x: = tick}}\n", "null"),
         *two = start(BLACK, "null");
    assert_int_equal(open_worlds, 2);
    play_run(one, 3);
    assert_int_equal(easel_of(one)->ticks, 103);
    assert_near(easel_of(one)->seen_x, 3, 0);
    assert_int_equal(easel_of(two)->ticks, 100);
    assert_null(keel_world_plugin(one->world, KEEL_TYPE_OF(Pen)));
    play_close(one);
    play_close(two);
    assert_int_equal(open_worlds, 0);
}

TEST(a_kind_can_be_a_component_with_state_that_outlasts_a_reload) {
    const char *config = "pen:\n Fine:\n  params: {n: 1}\n  until: %s\n" SCENE
                         "   a: {repeat: 2, pen: {use: Fine, with: {n: = index + 5}}}\n";
    play *game = start(test_format(config, "= n"), "null");
    const Pen *pen = keel_node_component(game->world, play_node(game, "a[1]"), KEEL_TYPE_OF(Pen));
    assert_int_equal(pen->until, 6);
    play_run(game, 4);
    require(play_edit(game, MAIN_FILE, test_format(config, "= n * 2")));
    assert_int_equal(pen->until, 12);
    assert_int_equal(pen->tally.late_ticks, 4);
    assert_false(play_edit(game, MAIN_FILE, test_format(config, "-1")));
    assert_contains(play_heard(game), "main.yaml:4:10: error: too soon");
    play_close(game);
}

TEST(a_field_is_traced_to_its_line_through_variants_and_lists) {
    play *game = start(SCENE "   a:\n    pen:\n     tip:\n      Round:\n       size: = tick\n"
                             "     spares:\n      - {}\n      - size: 2\n",
                       "null");
    keel_node node = play_node(game, "a");
    const Pen *pen = keel_node_component(game->world, node, KEEL_TYPE_OF(Pen));
    play_run(game, 3);
    assert_near(play_number(game, "a", "pen.tip.size"), 3, 0);
    keel_origin origin = keel_node_origin(game->world, node, &((const Round *)pen->tip.data)->size);
    require(origin.where.line == 8 && origin.written && origin.varies);
    origin = keel_node_origin(game->world, node, &pen->spares.items[1].size);
    require(origin.where.line == 11 && origin.written && !origin.varies);
    origin = keel_node_origin(game->world, node, &pen->spares.items[0].size);
    require(origin.where.line == 10 && !origin.written);
    assert_null(keel_node_origin(game->world, node, game).where.source);
    play_close(game);
}

TEST(a_debug_line_shows_through_walls_until_the_next_tick) {
    play *game = start(BLACK WALL "   a: {pen: {until: 2}}\n", "gl");
    play_run(game, 2);
    assert_int_equal(play_pixel(game, 5, 0.25), 0x00ff00);
    play_draw(game, 1);
    assert_int_equal(game->view->drawing.corner_count, 2);
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 5, 0.25), 0x0000ff);
    keel_debug_line(game->world, (keel_vec3){-9, 0.25F, 0}, (keel_vec3){9, 0.25F, 0}, red);
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 5, 0.25), 0xff0000);
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 5, 0.25), 0x0000ff);
    play_close(game);
}

static void square(keel_canvas *canvas, keel_brush brush, float x, float y, keel_color color) {
    *keel_canvas_sprites(canvas, &brush, 1) =
        (keel_sprite){{x, y, 0}, 4, .color = keel_color_pack(color)};
}

static void paint_world(keel_canvas *canvas) {
    square(canvas, (keel_brush){0}, 0, 7, red);
    square(canvas, (keel_brush){.space = KEEL_SPACE_OVERLAY}, 5, 0, red);
    square(canvas, (keel_brush){.order = 1, .additive = 1}, -7, 0, green);
    square(canvas, (keel_brush){0}, -7, 0, red);
    *keel_canvas_sprites(canvas, NULL, 1) =
        (keel_sprite){{-5, -4, 0}, 1, {6, 0, 0}, 0, {0, 255, 0, 255}};
    keel_corner *corners = keel_canvas_triangles(canvas, NULL, 1);
    const keel_vec3 places[] = {{-9, -9, 0}, {-9, -6, 0}, {-1, -9, 0}};
    for (int i = 0; i < 3; i++)
        corners[i] = (keel_corner){places[i], .color = {255, 255, 255, 255}};
}

TEST(geometry_in_the_world_is_hidden_ordered_and_blended_as_asked) {
    for (size_t i = 0; i < KEEL_COUNT(renderers); i++) {
        play *game = start(BLACK WALL, renderers[i]);
        paint(game, paint_world);
        assert_int_equal(play_pixel(game, -1, 7), 0xff0000);
        assert_int_equal(play_pixel(game, 1, 7), 0x0000ff);
        assert_int_equal(play_pixel(game, 5, 0), 0xff0000);
        assert_int_equal(play_pixel(game, -7, 0), 0xffff00);
        assert_int_equal(play_pixel(game, -8, -4), 0x00ff00);
        assert_int_equal(play_pixel(game, -5, -3), 0);
        assert_int_equal(play_pixel(game, -8, -8), 0xffffff);
        assert_int_equal(play_pixel(game, -2, -6.5), 0);
        play_close(game);
    }
}

static void paint_in_fog(keel_canvas *canvas) {
    square(canvas, (keel_brush){0}, -6, 0, red);
    square(canvas, (keel_brush){.additive = 1}, 0, 0, red);
    square(canvas, (keel_brush){.space = KEEL_SPACE_OVERLAY}, 6, 0, red);
}

TEST(thick_fog_tints_what_covers_and_swallows_what_adds) {
    play *game = start(BLACK "  fog: {color: '#00ff00', distance: 1}\n", "gl");
    paint(game, paint_in_fog);
    assert_int_equal(play_pixel(game, -6, 0), 0x00ff00);
    assert_int_equal(play_pixel(game, 0, 0), play_pixel(game, 0, 6));
    assert_int_equal(play_pixel(game, 6, 0), 0xff0000);
    play_close(game);
}

/* The top left quarter shows one texel of an atlas, over a panel that is clipped to the top half.
 */
static void paint_screen(keel_canvas *canvas) {
    static const uint8_t texels[4][4] = {[1] = {255, 255, 255, 255}};
    keel_image *atlas = keel_image_create(2, 2, texels[0]);
    keel_brush glyphs = {.order = 1, .texture = {.image = atlas, .filter = KEEL_FILTER_NEAREST}};
    keel_canvas_rect(canvas, &glyphs, (keel_rect){0, 0, 20, 10}, (keel_rect){1, 0, 1, 1}, green);
    keel_canvas_rect(canvas, &glyphs, (keel_rect){0, 10, 20, 10}, (keel_rect){1, 0, 1, 1}, blue);
    keel_release(atlas);
    keel_canvas_rect(canvas, &(keel_brush){.clipped = true, .clip = {-5, -5, 99, 25}},
                     (keel_rect){0, 0, 40, 40}, (keel_rect){0}, red);
}

TEST(layers_on_the_screen_are_textured_clipped_and_batched) {
    for (size_t i = 0; i < KEEL_COUNT(renderers); i++) {
        play *game = start(BLACK WALL, renderers[i]);
        paint(game, paint_screen);
        play_run(game, 1);
        assert_int_equal(play_pixel(game, -5, 7), 0x00ff00);
        assert_int_equal(play_pixel(game, -5, 2), 0x0000ff);
        assert_int_equal(play_pixel(game, 5, 0.25), 0xff0000);
        assert_int_equal(play_pixel(game, 5, -0.25), 0x0000ff);
        assert_int_equal(play_pixel(game, -5, -5), 0);
        play_draw(game, 1);
        assert_int_equal(game->view->drawing.stroke_count, 2);
        play_close(game);
    }
}

static uint64_t hash_with(play *game, paint_fn *painting) {
    paint(game, painting);
    keel_draw_list list = keel_world_draw(game->world, PLAY_SIDE, PLAY_SIDE, 1);
    return keel_draw_list_hash(&list);
}

TEST(a_frame_is_drawn_again_only_if_its_geometry_differs) {
    play *game = start(BLACK, "null");
    uint64_t empty = hash_with(game, NULL), painted = hash_with(game, paint_world);
    assert_int_not_equal(empty, painted);
    assert_int_equal(painted, hash_with(game, paint_world));
    assert_int_not_equal(painted, hash_with(game, paint_in_fog));
    assert_int_equal(empty, hash_with(game, NULL));
    play_close(game);
}
