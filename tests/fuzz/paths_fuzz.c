/* An input is tried as the path of a field, of a node and of a file, and as a pattern of files. */
#include "fuzz/text.h"

#include "app/app.h"
#include "base/accents.h"
#include "base/diag.h"
#include "reflect/path.h"
#include "vfs/path.h"

#include <fnmatch.h>

#define CONFIG                                                                     \
    "actor:\n Cart:\n  tags: [a, b]\n  rotation: = vec3(0, time, 0)\n"             \
    "  symbols: {a.b: 1}\n  light: {intensity: = 1 + time}\n  camera: {fov: 50}\n" \
    "  model: {shape: box, material: {color: '#ff0000'}}\n"                        \
    "  behavior: {patrol: [[1, 0, 0], [0, 0, 0]]}\n  on: {start: [{wait: 1}]}\n"   \
    "  children: {axle: {repeat: 2, children: {wheel: {}}}}\n"                     \
    "scene:\n Main:\n  children: {cart: Cart, größe: {}}\n"

#define FILE_OF(path, text) \
    { path, text, sizeof(text) - 1 }

static const keel_memory_file files[] = {
    FILE_OF("config/main.yaml", CONFIG), FILE_OF("a", "a"), FILE_OF("b/a.png", "b/a.png"),
    FILE_OF("b/c/a b.png", "b/c/a b.png"), FILE_OF("b/c/d/é", "b/c/d/é")};

static keel_app *app;
static keel_diag said;

void fuzz_seeds(void) {
    static const char *const seeds[] = {"a.b[2][\"c\"].x",
                                        "rotation.y",
                                        "tags[1]",
                                        "light.intensity",
                                        "camera['fov']",
                                        "model.material.color.r",
                                        "symbols[\"a.b\"]",
                                        "behavior.patrol[0].x",
                                        "on.events.start.do[0].seconds",
                                        "children.axle.repeat",
                                        "cart/axle[1]/wheel",
                                        "/größe/../cart/./axle[0]",
                                        "b\\c/../a.png",
                                        "C:/a",
                                        "b/**/*.png",
                                        "b/c/d/?"};
    for (size_t i = 0; i < KEEL_COUNT(seeds); i++) fuzz_seed_text(seeds[i]);
}

static void end_app(void) {
    keel_app_destroy(app);
    keel_diag_clear(&said);
}

static void start_app(void) {
    keel_archive *archive = keel_memory_archive_create(files, KEEL_COUNT(files));
    app = keel_app_create_over(&(keel_app_desc){.renderer = "null", .threads = 1, .diag = &said},
                               archive);
    keel_release(archive);
    assert_silent(&said);
    require(app);
    atexit(end_app);
}

/* A path that is written out reads back as the same steps. */
static void try_steps(const char *text) {
    keel_arena arena = {0};
    keel_path path = {0}, again = {0};
    fuzz_explained(keel_path_parse(text, &arena, &path, KEEL_NOWHERE, &said), &said);
    keel_text written = {0};
    for (size_t i = 0; i < path.count; i++) keel_path_add(&written, path.steps[i]);
    require(keel_path_parse(keel_text_get(&written), &arena, &again, KEEL_NOWHERE, NULL));
    require(again.count == path.count);
    for (size_t i = 0; i < path.count; i++) {
        require(keel_same(path.steps[i].key, again.steps[i].key));
        require(path.steps[i].index == again.steps[i].index);
    }
    keel_text_free(&written);
    keel_arena_free(&arena);
}

/* What is written is what is read, on a node of this input's own. */
static void try_field(keel_world *world, const char *path) {
    keel_node shared = keel_find(world, (keel_node){0}, "cart");
    keel_value value = keel_node_get(world, shared, path);
    if (said.errors) require(value.type == KEEL_NONE);
    if (!fuzz_explained(!said.errors, &said)) return;
    keel_node own = keel_spawn(world, &(keel_spawn_desc){.actor = "Cart"});
    keel_value other = value;
    if (other.type != KEEL_STRING && other.type != KEEL_NODE) other.v[0] = other.v[0] != 1;
    if (fuzz_explained(keel_node_set(world, own, path, other), &said))
        fuzz_require_same(other, keel_node_get(world, own, path));
    fuzz_require_same(value, keel_node_get(world, shared, path));
    fuzz_explained(keel_node_attach(world, own, path), &said);
    require(keel_destroy(world, own));
}

static void try_node(keel_world *world, const char *path) {
    keel_node from = keel_find(world, (keel_node){0}, "cart/axle[0]");
    keel_node found = keel_find(world, from, path);
    require(!found.slot || keel_scope_exists(keel_world_tree(world), found));
    if (*path == '/') require(keel_node_equal(found, keel_find(world, (keel_node){0}, path)));
    require(!said.count);
    keel_expr *expr = keel_expr_path(path, KEEL_NOWHERE, &said);
    size_t count = 0;
    if (fuzz_explained(expr, &said))
        require(keel_same_composed(keel_expr_names(expr, &count)->path, path));
    keel_release(expr);
}

static void require_normal(const char *normal) {
    require(!strchr(normal, '\\') && !strstr(normal, "//"));
    require(!keel_file_path_has_name(normal, "..") && !keel_file_path_has_name(normal, "."));
    char *again = keel_file_path_normalize(normal);
    require(keel_same(again, normal));
    free(again);
}

static void try_file(const keel_vfs *vfs, const char *path) {
    char *normal = keel_file_path_normalize(path);
    if (normal) require_normal(normal);
    const keel_memory_file *named = NULL;
    for (size_t i = 0; i < KEEL_COUNT(files); i++) {
        if (keel_same(files[i].path, normal)) named = &files[i];
    }
    require((keel_vfs_info(vfs, path).kind == KEEL_ENTRY_FILE) == (named != NULL));
    keel_bytes *bytes = keel_vfs_read(vfs, path, KEEL_NOWHERE, &said);
    require(fuzz_explained(bytes, &said) == (named != NULL));
    require(!named || keel_same(bytes->data, named->data));
    keel_release(bytes);
    free(normal);
}

/* Keel's `*` takes whole characters, and fnmatch's takes bytes. */
static bool splits_a_character(const char *pattern) {
    for (const char *star = strchr(pattern, '*'); star; star = strchr(star + 1, '*')) {
        if (((unsigned char)star[1] & 0xc0) == 0x80) return true;
    }
    return false;
}

/* The C library is a second opinion on the patterns that mean the same to both. */
static void try_pattern(const keel_vfs *vfs, const char *pattern) {
    keel_paths *found = keel_vfs_match(vfs, pattern);
    char *normal = keel_file_path_normalize(pattern);
    require(normal || !found->count);
    bool is_shared =
        normal && !strstr(normal, "**") && !strpbrk(normal, "[?") && !splits_a_character(normal);
    size_t fitting = 0;
    for (size_t i = 0; is_shared && i < KEEL_COUNT(files); i++) {
        const char *path = files[i].path;
        if (!strpbrk(pattern, "/\\")) path = keel_file_path_name(path);
        fitting += fnmatch(normal, path, FNM_PATHNAME) == 0;
    }
    require(!is_shared || fitting == found->count);
    for (size_t i = 1; i < found->count; i++)
        require(strcmp(found->items[i - 1], found->items[i]) < 0);
    keel_release(found);
    free(normal);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!app) start_app();
    char *text = keel_copy(bytes, size);
    try_steps(text);
    try_field(app->world, text);
    try_node(app->world, text);
    try_file(app->project->vfs, text);
    try_pattern(app->project->vfs, text);
    free(text);
    return 0;
}
