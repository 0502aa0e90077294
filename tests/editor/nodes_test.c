/* The tree of running nodes, where each is defined, and what each holds. */
#include "editor/debug/locate.h"
#include "editor/desk.h"

#define CART                                                                             \
    "actor:\n Cart:\n  params: {speed: 2}\n  children: {axle: {repeat: 2, children: "    \
    "{wheel: {}}}}\n Shot: {tags: [fast], children: {glow: {persistent: true}}}\n" SCENE \
    "   cart: {use: Cart, position: \"= vec3(tick * speed, 0, 0)\"}\n"                   \
    "   lamp: {light: {}, visible: false}\n Other: {}\n"

/* The keys of the rows that a request gives, with a space after each. */
static const char *keys(desk *at, const char *body) {
    const json_t *rows = desk_at(desk_call(at, "nodes/list", "%s", body), "rows");
    const char *all = "";
    for (size_t i = 0; i < json_array_size(rows); i++)
        all = test_format("%s%s ", all, desk_text(json_array_get(rows, i), "key"));
    return all;
}

static json_t *get(desk *at, const char *node) {
    return desk_call(at, "nodes/get", "{'node': '%s'}", node);
}

static const json_t *named(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (keel_same(desk_text(json_array_get(list, i), "name"), name))
            return json_array_get(list, i);
    }
    return NULL;
}

static const json_t *value_in(const json_t *node, const char *section, const char *name) {
    return named(desk_at(named(desk_at(node, "sections"), section), "values"), name);
}

static keel_node spawn(desk *at, const char *actor, keel_node parent) {
    return keel_spawn(at->editor->app->world, &(keel_spawn_desc){.actor = actor, .parent = parent});
}

static const char *path_of(desk *at, keel_node node) {
    keel_text path = {0};
    keel_locate_path(at->editor->app->world, node, &path);
    const char *text = test_format("%s", keel_text_get(&path));
    keel_text_free(&path);
    return text;
}

TEST(only_what_is_open_is_listed_and_a_repeat_is_one_row) {
    desk *at = desk_open(CART);
    assert_string_equal(keys(at, "{}"), " cart lamp ");
    assert_string_equal(keys(at, "{'open': ['cart', 'gone', 'gone[]']}"),
                        " cart cart/axle[] lamp ");
    assert_string_equal(keys(at, "{'open': ['cart', 'cart/axle[]', 'cart/axle[1]']}"),
                        " cart cart/axle[] cart/axle[0] cart/axle[1] cart/axle[1]/wheel lamp ");
    json_t *list = desk_call(at, "nodes/list", "{'open': ['cart'], 'first': 2}");
    assert_json(list, "nodes", "6");
    assert_json(list, "rows.0.copies", "2");
    assert_json(list, "rows.1.components", "['light']");
    assert_json(list, "rows.1.shown", "false");
    assert_json(desk_call(at, "nodes/list", "{'first': 99}"), "rows", "[]");
    desk_close(at);
}

TEST(revealing_opens_the_way_and_turns_to_the_page) {
    desk *at = desk_open(SCENE "   a: {children: {b: {repeat: 5000, children: {c: {}}}}}\n");
    json_t *list = desk_call(at, "nodes/list", "{'reveal': 'a/b[4000]/c', 'count': 4}");
    assert_json(list, "total", "5004");
    assert_json(list, "revealed", "4004");
    assert_json(list, "first", "4002");
    assert_json(list, "rows.2.key", "a/b[4000]/c");
    assert_json(list, "rows.2.depth", "4");
    assert_json(list, "opened", "['a/b[4000]','a/b[]','a','']");
    assert_json(desk_call(at, "nodes/list", "{'open': ['a'], 'reveal': 'a/b[]'}"), "revealed", "2");
    assert_json(desk_call(at, "nodes/list", "{'reveal': 'a/b[5000]'}"), "revealed", "");
    assert_json(desk_call(at, "nodes/list", "{'search': 'b[49'}"), "total", "111");
    assert_string_equal(keys(at, "{'search': '[49]'}"), "a/b[49] ");
    desk_close(at);
}

TEST(a_search_finds_names_tags_and_components_at_any_depth) {
    desk *at = desk_open(CART);
    spawn(at, "Shot", (keel_node){0});
    assert_string_equal(keys(at, "{'search': 'HEE'}"), "cart/axle[0]/wheel cart/axle[1]/wheel ");
    assert_string_equal(keys(at, "{'search': 'le[1'}"), "cart/axle[1] ");
    assert_string_equal(keys(at, "{'search': 'light'}"), "lamp ");
    assert_string_equal(keys(at, "{'search': 'fast'}"), "Shot ");
    assert_string_equal(keys(at, "{'search': 'nothing'}"), "");
    desk_close(at);
}

TEST(a_node_leads_to_the_body_that_defines_it_wherever_it_is_moved) {
    desk *at = desk_open(CART);
    keel_world *world = at->editor->app->world;
    assert_json(get(at, "cart/axle[1]/wheel"), "selection",
                "{'node':'cart/axle[1]/wheel','path':'children.cart.children.axle.children.wheel',"
                "'repeated':true,'spawned':false,'subject':{'kind':'scene','name':'Main'}}");
    keel_node cart = keel_locate_node(world, "cart");
    keel_scope_move(world->tree, keel_locate_node(world, "lamp"), cart);
    assert_json(get(at, "cart/lamp"), "selection.path", "children.lamp");
    assert_json(get(at, path_of(at, spawn(at, NULL, cart))), "selection", "{'node':'cart/node'}");

    spawn(at, "Shot", (keel_node){0});
    assert_true(keel_change_scene(world, "Other"));
    assert_json(get(at, "glow"), "selection",
                "{'node':'glow','path':'children.glow','repeated':false,'spawned':true,"
                "'subject':{'kind':'actor','name':'Shot'}}");
    assert_json(get(at, "cart"), "exists", "false");
    desk_close(at);
}

TEST(every_node_has_a_path_of_its_own_however_many_share_its_name) {
    desk *at = desk_open(CART);
    keel_world *world = at->editor->app->world;
    keel_node nodes[400] = {0};
    for (size_t i = 0; i < KEEL_COUNT(nodes); i++) {
        nodes[i] = spawn(at, i % 2 ? "Shot" : NULL, i % 5 == 4 ? nodes[i / 2] : (keel_node){0});
        assert_true(keel_node_equal(keel_locate_node(world, path_of(at, nodes[i])), nodes[i]));
    }
    const char *path = path_of(at, nodes[3]);
    assert_contains(path, "Shot#");
    keel_destroy(world, nodes[3]);
    spawn(at, "Shot", (keel_node){0});
    assert_json(get(at, path), "exists", "false");
    assert_json(get(at, "Shot#99999999999.1/#/#1."), "exists", "false");
    desk_close(at);
}

TEST(values_are_live_and_say_what_writes_them) {
    desk *at = desk_start(play_project("symbols: {wind: 3, count: 9}", CART));
    desk_run(at, 5);
    json_t *cart = get(at, "cart");
    assert_json(value_in(cart, "Transform", "position"), "value", "[10,0,0]");
    assert_json(value_in(cart, "Transform", "position"), "expression", "attached");
    assert_json(value_in(cart, "Parameters", "speed"), "value", "2");
    json_t *axle = get(at, "cart/axle[1]");
    assert_json(value_in(axle, "Transform", "world_position"), "value", "[10,0,0]");
    assert_json(value_in(axle, "Symbols", "index"), "value", "1");
    assert_json(value_in(axle, "Symbols from above", "wind"), "from", "app");
    assert_null(value_in(axle, "Symbols from above", "count"));
    spawn(at, "Shot", (keel_node){0});
    assert_json(value_in(get(at, "Shot"), "Symbols", "age"), "value", "0");

    keel_world *world = at->editor->app->world;
    keel_node_set_position(world, keel_locate_node(world, "cart"), (keel_vec3){1, 2, 3});
    assert_json(value_in(get(at, "cart"), "Transform", "position"), "expression", "detached");
    desk_close(at);
}

typedef struct Link {
    const struct Link *next;
    int number;
} Link;
KEEL_TYPE(Link, KEEL_REF(next, Link), KEEL_FIELD(number));

typedef struct {
    int hits;
    float rate;
    const char *label;
    keel_node self;
    KEEL_LIST_OF(int) marks;
    Link ring;
} Target;
KEEL_TYPE(Target, KEEL_FIELD(hits), KEEL_FIELD(rate), KEEL_FIELD(label), KEEL_FIELD(self),
          KEEL_LIST(marks), KEEL_STATE(ring, Link));

static void tick_target(keel_world *world, keel_node node, void *component) {
    (void)world;
    Target *target = component;
    target->hits++;
    target->self = node;
    target->label = "a\xff";
    target->ring = (Link){&target->ring, 7};
}

static void bind_target(keel_context *context) {
    keel_bind_component(context,
                        &(keel_component_desc){.type = KEEL_TYPE_OF(Target), .tick = tick_target});
}

TEST(a_games_own_component_shows_what_its_c_has_written) {
    const char *folder = play_project(
        "", SCENE "   t:\n    model: {shape: cone, material: {color: '= rgb(1, 0, tick / 4)'}}\n"
                  "    components: {Target: {rate: = tick * 2, marks: "
                  "[0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7]}}\n");
    desk *at = desk_start_with((keel_app_desc){.project = folder, .game = bind_target});
    desk_run(at, 2);
    json_t *node = get(at, "t");
    assert_json(value_in(node, "Target", "hits"), "value", "2");
    assert_json(value_in(node, "Target", "rate"), "value", "4");
    assert_json(value_in(node, "Target", "rate"), "expression", "attached");
    assert_json(value_in(node, "Target", "label"), "value", "a\xef\xbf\xbd");
    assert_json(value_in(node, "Target", "self"), "value", "t");
    assert_json(value_in(node, "Target", "marks[9]"), "value", "9");
    assert_json(value_in(node, "Target", "marks (count)"), "value", "18");
    assert_json(value_in(node, "Target", "ring.next.number"), "value", "7");
    assert_json(value_in(node, "model", "shape"), "value", "cone");
    assert_json(value_in(node, "model", "material.color"), "value", "[1,0,0.5,1]");
    desk_close(at);
}

TEST(wrong_arguments_are_refused_by_name) {
    desk *at = desk_open(CART);
    assert_contains(desk_refusal(at, "nodes/list", "{'open': [1]}"), "\"open\"");
    assert_contains(desk_refusal(at, "nodes/list", "{'count': 501}"), "count");
    assert_contains(desk_refusal(at, "nodes/get", "{}"), "node");
    desk_close(at);
}
