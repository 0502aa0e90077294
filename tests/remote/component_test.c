#include "scene/world.h"
#include "stage.h"

typedef struct {
    keel_node target, spare;
    KEEL_LIST_OF(keel_node) route;
} Guard;
KEEL_TYPE(Guard, KEEL_FIELD(target, .scoped = true), KEEL_FIELD(spare), KEEL_LIST(route));

/* A world that knows Guard. */
typedef struct {
    keel_diag diag;
    keel_vfs *vfs;
    keel_catalog catalog;
    keel_world *world;
} barracks;

static void open_barracks(barracks *b, const char *children) {
    *b = (barracks){.vfs = keel_vfs_open(project_with(children, NULL), NULL)};
    keel_configs *configs = keel_configs_create(&(keel_configs_desc){.vfs = b->vfs});
    keel_catalog_init(&b->catalog, configs, keel_assets_create(b->vfs), NULL);
    keel_catalog_add_component(&b->catalog, &(keel_component_desc){.type = KEEL_TYPE_OF(Guard)},
                               &b->diag);
    keel_catalog_close(&b->catalog, &b->diag);
    keel_configs_load(configs, &b->diag);
    b->world = keel_world_create(&(keel_world_desc){.catalog = &b->catalog, .diag = &b->diag});
    keel_world_open_scene(b->world, "Main", (keel_location){0});
}

static void close_barracks(barracks *b) {
    keel_world_destroy(b->world);
    keel_configs_destroy(b->catalog.configs);
    keel_assets_destroy(b->catalog.assets);
    keel_catalog_free(&b->catalog);
    keel_release(b->vfs);
    keel_diag_clear(&b->diag);
}

static void tick(const barracks *b) {
    keel_world_tick(b->world, (keel_world_clock){.tick = b->world->clock.tick + 1});
}

static keel_node find(const barracks *b, const char *path) {
    keel_node node = keel_find(b->world, (keel_node){0}, path);
    require(node.slot);
    return node;
}

static bool same(keel_node a, keel_node b) {
    return a.slot == b.slot && a.generation == b.generation;
}

TEST(a_field_written_as_a_path_is_a_handle_once_its_node_is_made) {
    barracks b;
    open_barracks(&b, "guard:\n"
                      "  components: {Guard: {target: ../yard/gate, route: [/yard, '.', = self]}}\n"
                      "  symbols: {far: = target.position.x ?? -1}\n"
                      "yard: {children: {gate: {position: [5, 0, 0]}}}\n");
    keel_node own = find(&b, "guard");
    Guard *guard = keel_node_component(b.world, own, KEEL_TYPE_OF(Guard));
    require(same(guard->target, find(&b, "yard/gate")));
    require(same(guard->spare, (keel_node){0}));
    require(guard->route.count == 3 && same(guard->route.items[0], find(&b, "yard")));
    require(same(guard->route.items[1], own) && same(guard->route.items[2], own));
    assert_near(keel_scope_get(b.world->tree, own, "far", keel_number(0)).number, 5, 0);

    keel_destroy(b.world, guard->target);
    tick(&b);
    require(same(guard->target, (keel_node){0}));
    assert_silent(&b.diag);
    close_barracks(&b);
}

TEST(a_handle_that_c_writes_stays) {
    barracks b;
    open_barracks(&b, "guard: {components: {Guard: {target: /gate}}}\ngate: {}\nwell: {}\n");
    Guard *guard = keel_node_component(b.world, find(&b, "guard"), KEEL_TYPE_OF(Guard));
    guard->target = find(&b, "well");
    keel_destroy(b.world, find(&b, "gate"));
    tick(&b);
    require(same(guard->target, find(&b, "well")));
    assert_silent(&b.diag);
    close_barracks(&b);
}

TEST(a_field_that_names_no_node_is_a_mistake) {
    barracks b;
    open_barracks(&b, "guard: {components: {Guard: {target: ../gaet}}}\ngate: {}\n");
    assert_said(&b.diag, "main.yaml:4:44: error: there is no node \"../gaet\"");
    assert_said(&b.diag, "did you mean \"gate\"?");
    close_barracks(&b);
    open_barracks(&b, "guard: {components: {Guard: {target: [1, 2]}}}\n");
    assert_said(&b.diag, "\"target\" takes a node, not a list of 2; write its path");
    close_barracks(&b);
}
