#include "editor/view/preview.h"

#include <keel/kit/vector.h>

#include "asset/panorama.h"
#include "base/diag.h"
#include "editor/view/extent.h"
#include "kit/effect/effect.h"
#include "kit/ground/terrain.h"
#include "kit/interface/screen.h"

#include <uv.h>

enum {
    TICKS_A_SECOND = 60,
    TICK_NS = 1000000000 / TICKS_A_SECOND,
    MOST_TICKS_OWED = 15,
    REHEARSED_TICKS = 120, /* An effect is run this long, to see how far it spreads. */
    GRID_LINES = 10,       /* On each side of the middle. */
};

/* The world. */

static bool only_shows(const keel_type *type) {
    const keel_type *kept[] = {KEEL_TYPE_OF(keel_effect), KEEL_TYPE_OF(keel_effects),
                               KEEL_TYPE_OF(keel_widget), KEEL_TYPE_OF(keel_style),
                               KEEL_TYPE_OF(keel_screen), KEEL_TYPE_OF(keel_ground),
                               KEEL_TYPE_OF(keel_grounds)};
    for (size_t i = 0; i < KEEL_COUNT(kept); i++) {
        if (kept[i] == type) return true;
    }
    return false;
}

/* Every component stays, so that its symbols do, but most lose their functions. */
static keel_catalog quiet_copy(const keel_catalog *catalog) {
    keel_catalog copy = *catalog;
    memset(&copy.components, 0, sizeof copy.components);
    memset(&copy.plugins, 0, sizeof copy.plugins);
    for (size_t i = 0; i < catalog->components.count; i++) {
        keel_component_kind kind = catalog->components.items[i];
        bool moves_camera = keel_same(kind.key, "follow") || keel_same(kind.key, "orbit");
        if (i > KEEL_ATTACHMENTS && !moves_camera && !only_shows(kind.type)) {
            kind.tick = kind.late_tick = kind.added = kind.removed = NULL;
            kind.released = kind.restored = NULL;
            kind.draw = NULL;
        }
        KEEL_PUSH(copy.components, kind);
    }
    for (size_t i = 0; i < catalog->plugins.count; i++) {
        if (only_shows(catalog->plugins.items[i].type))
            KEEL_PUSH(copy.plugins, catalog->plugins.items[i]);
    }
    return copy;
}

static void end_world(keel_preview *preview) {
    keel_world_destroy(preview->world);
    preview->world = NULL;
    KEEL_ARRAY_FREE(preview->catalog.components);
    KEEL_ARRAY_FREE(preview->catalog.plugins);
    keel_diag_clear(&preview->said);
}

void keel_preview_close(keel_preview *preview) {
    end_world(preview);
    if (preview->project) preview->project->closing = NULL;
    *preview = (keel_preview){.builds = preview->builds, .studio = preview->studio};
}

void keel_preview_free(keel_preview *preview) {
    keel_preview_close(preview);
    keel_release(preview->studio);
}

static void on_project_closing(void *preview) { keel_preview_close(preview); }

static void supply(keel_world *world, const char *name, keel_value value) {
    keel_scope root = keel_tree_root(world->tree);
    if (value.type != KEEL_NODE && !keel_scope_get(world->tree, root, name, (keel_value){0}).type)
        keel_scope_put(world->tree, root, name, value);
}

/* An actor may read what a repeat or the scene round it would give. */
static void supply_surroundings(keel_world *world, const keel_world *game) {
    const char *name = NULL;
    keel_value value;
    for (size_t i = 0; keel_scope_symbol(game->tree, game->scene, i, &name, &value); i++)
        supply(world, name, value);
    supply(world, "index", keel_number(0));
    supply(world, "count", keel_number(1));
}

static void begin_world(keel_preview *preview, keel_app *app) {
    keel_project *project = preview->project = app->project;
    project->closing = on_project_closing;
    project->closing_user = preview;
    preview->catalog = quiet_copy(&project->catalog);
    preview->builds++;
    preview->had_particles = false;
    preview->world = keel_world_create(&(keel_world_desc){.catalog = &preview->catalog,
                                                          .diag = &preview->said,
                                                          .seed = keel_app_seed(app),
                                                          .dt = 1.0 / TICKS_A_SECOND});
    keel_host_declare_symbols(&project->host, preview->world, project->settings_config);
    keel_world_set_symbols(preview->world, project->settings_config, app->desc.symbols,
                           app->desc.symbol_count);
}

static void tick(keel_preview *preview) {
    uint64_t next = preview->world->clock.tick + 1;
    keel_world_tick(preview->world,
                    (keel_world_clock){next, (double)next / TICKS_A_SECOND, 1.0 / TICKS_A_SECOND});
}

/* The stage. */

/* Its squares are a power of ten in metres, and it fades toward its edges. */
static void paint_grid(void *owner, const keel_frame *frame) {
    const keel_preview *preview = owner;
    keel_bounds box = preview->bounds;
    float step = powf(10, roundf(log10f(keel_vec3_distance(box.min, box.max) / 8 + 1e-9F)));
    float x = roundf((box.min.x + box.max.x) / 2 / step), y = fminf(box.min.y, 0) - step / 100;
    float z = roundf((box.min.z + box.max.z) / 2 / step);
    for (int line = -GRID_LINES; line <= GRID_LINES; line++) {
        float across = (float)line;
        uint8_t alpha = (uint8_t)(48 * (GRID_LINES - abs(line)) / GRID_LINES);
        keel_corner *ends = keel_canvas_lines(frame->canvas, NULL, 4);
        for (int i = 0; i < 8; i++) {
            float along = (float)(i & 1) * (i & 2 ? 1.0F : -1.0F) * GRID_LINES;
            ends[i] = (keel_corner){
                {(x + (i & 4 ? across : along)) * step, y, (z + (i & 4 ? along : across)) * step},
                .color = {190, 200, 220, i & 1 ? 0 : alpha}};
        }
    }
}

static void fit_to_image(keel_preview *preview, const keel_config *actor) {
    const keel_model_config *model = keel_setting_find(&actor->settings, "model")->config->data;
    const char *file = model->material->texture->file;
    const keel_image *image =
        file ? keel_assets_image(preview->catalog.assets, file, KEEL_NOWHERE, NULL) : NULL;
    if (!image) return;
    keel_vec3 scale = {(float)image->width / (float)image->height, 1, 1};
    keel_node_set_scale(preview->world, preview->node, scale);
    keel_world_settle(preview->world);
    keel_release(image);
}

static void light_as_studio(keel_preview *preview) {
    if (!preview->studio) preview->studio = keel_panorama_studio();
    preview->world->viewer.lighting.studio = keel_retain(preview->studio);
}

static bool place_actor(keel_preview *preview, const keel_app *app, const keel_exhibit *exhibit) {
    keel_world *world = preview->world;
    const keel_config *actor = keel_exhibit_actor(preview->project, exhibit, &preview->said);
    if (!actor) return false;
    supply_surroundings(world, app->world);
    keel_world_open_scene(world, NULL, KEEL_NOWHERE);
    if (preview->staging != KEEL_STAGED_IMAGE) light_as_studio(preview);
    preview->node = keel_spawn(world, &(keel_spawn_desc){.config = actor->data});
    if (preview->staging == KEEL_STAGED_IMAGE) fit_to_image(preview, actor);
    /* A menu is usually hidden until it is wanted. */
    keel_node_set(world, preview->node, "visible", keel_bool(true));
    if (keel_setting_find(&actor->settings, "interface")) preview->staging = KEEL_STAGED_SCREEN;
    keel_release(actor);
    return true;
}

static bool build(keel_preview *preview, keel_app *app, const keel_exhibit *exhibit) {
    end_world(preview);
    begin_world(preview, app);
    preview->staging = keel_exhibit_staging(app->project, exhibit);
    bool built = preview->staging == KEEL_STAGED_SCENE
                     ? keel_world_open_scene(preview->world, exhibit->name, KEEL_NOWHERE)
                     : place_actor(preview, app, exhibit);
    if (built) tick(preview); /* Effects warm up in their first. */
    return built;
}

static bool is_effect(const keel_preview *preview) {
    return keel_scope_exists(preview->world->tree, preview->node) &&
           keel_node_component(preview->world, preview->node, KEEL_TYPE_OF(keel_effect));
}

/* Particles have no bounds but those of what is drawn. */
static void rehearse(keel_preview *preview) {
    for (int i = 0; i < REHEARSED_TICKS; i++) {
        tick(preview);
        if (i % 10) continue;
        keel_draw_list list = keel_world_draw(preview->world, 1, 1, 1);
        keel_drawing drawn = list.views[list.view_count - 1].drawing;
        for (const keel_sprite *at = drawn.sprites; drawn.sprite_count--; at++) {
            keel_vec3 half = {at->size / 2, at->size / 2, at->size / 2};
            keel_bounds_take(&preview->bounds, keel_vec3_add(at->position, half));
            keel_bounds_take(&preview->bounds, keel_vec3_subtract(at->position, half));
        }
    }
}

/* Returns whether that used up the effect, which then has to be built again. */
static bool measure(keel_preview *preview) {
    keel_world *world = preview->world;
    preview->bounds = keel_bounds_below(world, world->scene, NULL);
    bool rehearsed = is_effect(preview);
    if (rehearsed) rehearse(preview);
    if (keel_bounds_exist(preview->bounds)) return rehearsed;
    preview->bounds = (keel_bounds){{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}};
    return rehearsed;
}

/* An effect that is edited goes on from about where it was, and not from nothing. */
static bool rebuild(keel_preview *preview, keel_app *app, const keel_exhibit *exhibit) {
    uint64_t ticks = KEEL_MIN(preview->world->clock.tick, REHEARSED_TICKS);
    if (!build(preview, app, exhibit)) return false;
    while (ticks-- && is_effect(preview)) tick(preview);
    return true;
}

/* Returns false once an effect has played out. */
static bool catch_up(keel_preview *preview) {
    uint64_t due = (uv_hrtime() - preview->clock) / TICK_NS;
    preview->clock += due * TICK_NS;
    for (due = KEEL_MIN(due, MOST_TICKS_OWED); due; due--) tick(preview);
    const keel_effects *effects = keel_world_plugin(preview->world, KEEL_TYPE_OF(keel_effects));
    preview->had_particles |= effects->particle_count > 0;
    return preview->staging == KEEL_STAGED_SCENE || !preview->had_particles ||
           effects->particle_count > 0;
}

static uint64_t hash_of(const keel_exhibit *exhibit) {
    const char *texts[] = {exhibit->kind, exhibit->name, exhibit->owner_kind, exhibit->owner_name,
                           exhibit->clip};
    uint64_t hash = 0;
    for (size_t i = 0; i < KEEL_COUNT(texts); i++) hash = keel_hash_text(hash, texts[i]);
    return hash;
}

static bool open_anew(keel_preview *preview, keel_app *app, const keel_exhibit *exhibit) {
    keel_preview_close(preview);
    preview->exhibit = hash_of(exhibit);
    preview->faces_away = keel_same(exhibit->kind, "actor");
    bool built =
        build(preview, app, exhibit) && (!measure(preview) || build(preview, app, exhibit));
    preview->clock = uv_hrtime();
    return built;
}

bool keel_preview_show(keel_preview *preview, keel_app *app, const keel_exhibit *exhibit,
                       uint64_t revision, keel_diag *diag) {
    bool shown = true;
    if (preview->project != app->project || preview->exhibit != hash_of(exhibit)) {
        shown = open_anew(preview, app, exhibit);
    } else if (preview->revision != revision) {
        shown = rebuild(preview, app, exhibit);
    }
    preview->revision = revision;
    if (shown && !catch_up(preview)) shown = build(preview, app, exhibit);
    if (!shown) {
        keel_diag_append(diag, &preview->said);
        keel_preview_close(preview);
        return false;
    }
    keel_painter *painter = &preview->world->painter;
    painter->overlay = preview->staging == KEEL_STAGED_OBJECT ? paint_grid : NULL;
    painter->owner = preview;
    return true;
}

bool keel_preview_camera(const keel_preview *preview, float aspect, keel_free_camera *camera) {
    if (preview->staging == KEEL_STAGED_SCENE) return false;
    keel_free_camera facing = {.eye = {0, 0, 1}, .fov = 35};
    if (preview->staging == KEEL_STAGED_OBJECT)
        facing.eye = (keel_vec3){0.6F, 0.45F, preview->faces_away ? -1 : 1};
    *camera = keel_camera_framing(facing, preview->bounds, aspect);
    /* A ball or a flat image leaves the corners of its box empty. */
    if (preview->staging != KEEL_STAGED_OBJECT) camera->eye.z *= 0.75F;
    return true;
}
