/* The sky, the fog and the scene's own fields, as a view has them. */
#include "asset/panorama.h"
#include "reflect/value.h"
#include "scene/world.h"

#include <cglm/cglm.h>

/* clang-format off */
KEEL_TYPE(keel_sky,
    KEEL_FIELD(panorama, .file = true,
        .doc = "An equirectangular image or Radiance .hdr file, in place of the gradient."),
    KEEL_FIELD(zenith, .initial_text = "#5b93d9", .doc = "The gradient's colour overhead."),
    KEEL_FIELD(horizon, .initial_text = "#c9dcec", .doc = "Its colour at the horizon."),
    KEEL_FIELD(ground, .initial_text = "#8a8378", .doc = "Its colour below."),
    KEEL_FIELD(intensity, .initial = 1, .min = 0, .doc = "Multiplies its light."),
    KEEL_FIELD(turn, .doc = "Turns the panorama about Y, in degrees."),
    KEEL_FIELD(glow, .initial = 1, .min = 0,
        .doc = "How brightly a gradient shows the sun's disc and halo."),
    KEEL_FIELD(blur, .min = 0, .max = 1, .doc = "Puts the backdrop out of focus."),
    KEEL_FIELD(backdrop, .initial = true,
        .doc = "False leaves the scene's background in view; the sky still gives light."));

KEEL_TYPE(keel_fog,
    KEEL_FIELD(color, .initial_text = "#00000000",
        .doc = "While this is transparent, the fog matches the horizon or the background."),
    KEEL_FIELD(start, .min = 0, .doc = "How far from the camera it begins."),
    KEEL_FIELD(distance, .initial = 200, .min = 1e-6,
        .doc = "How much of it hides 95% of what lies behind."),
    KEEL_FIELD(height, .min = 0,
        .doc = "It thins to a half with each rise of this much from y = 0; 0 for even fog."));
/* clang-format on */

static const keel_config *scene_config(const keel_world *world) {
    if (!keel_scope_exists(world->tree, world->scene)) return NULL;
    return keel_node_at(world, world->scene.slot)->blueprint->config;
}

static keel_value scene_value(const keel_world *world, const keel_field *field) {
    if (!keel_scope_exists(world->tree, world->scene)) return keel_field_initial(field);
    keel_row row = keel_row_at(world->tree, world->scene.slot);
    int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_FIELD,
                                keel_interned(world->tree, field->name));
    if (slot != KEEL_NO_SLOT) return keel_row_get(row, (size_t)slot);
    const keel_config *config = scene_config(world);
    return config ? keel_leaf_load(field->type(), (const char *)config->data + field->offset)
                  : keel_field_initial(field);
}

static const keel_field *scene_field(const keel_world *world, const char *name) {
    size_t offset = 0;
    return keel_type_find(&world->catalog->scene, name, &offset);
}

double keel_scene_number(const keel_world *world, const char *name) {
    const keel_field *field = scene_field(world, name);
    return fmin(fmax(scene_value(world, field).number, field->min), field->max);
}

static keel_color scene_color(const keel_world *world, const char *name) {
    const keel_field *field = scene_field(world, name);
    keel_color color;
    keel_leaf_store(field->type(), &color, scene_value(world, field));
    return color;
}

static bool is_shown(const keel_world *world, const keel_component *component) {
    keel_row row = keel_row_at(world->tree, component->node.slot);
    return keel_nodes_of(row.chunk)->shown & keel_bit(row.index);
}

/* In tree order. The tree is walked only if several are shown at once. */
static const keel_component *first_shown(const keel_world *world, int kind) {
    const keel_pool *pool = &world->pools.items[kind];
    const keel_component *found = NULL;
    size_t shown = 0;
    for (size_t i = 0; i < pool->live.count; i++) {
        if (!is_shown(world, pool->live.items[i])) continue;
        found = pool->live.items[i];
        shown++;
    }
    for (uint32_t at = KEEL_ROOT_SLOT; shown > 1 && at;
         at = keel_tree_next(world->tree, KEEL_ROOT_SLOT, at)) {
        const keel_component *here =
            keel_is_node_at(world, at) ? keel_component_on(world, at, kind) : NULL;
        if (here && is_shown(world, here)) return here;
    }
    return found;
}

static const keel_view_sky *sky_of(keel_world *world) {
    keel_lighting *lighting = &world->viewer.lighting;
    const keel_component *component = first_shown(world, KEEL_SKIES);
    if (!component) {
        lighting->sky = (keel_view_sky){.panorama = lighting->studio, .intensity = 1};
        return lighting->studio && !scene_config(world) ? &lighting->sky : NULL;
    }
    const keel_sky *sky = keel_component_data(component);
    lighting->sky =
        (keel_view_sky){.panorama = keel_node_at(world, component->node.slot)->blueprint->panorama,
                        .zenith = sky->zenith,
                        .horizon = sky->horizon,
                        .ground = sky->ground,
                        .intensity = sky->intensity,
                        .turn = glm_rad(fmodf(sky->turn, 360)),
                        .glow = sky->glow,
                        .blur = sky->blur,
                        .backdrop = sky->backdrop};
    return &lighting->sky;
}

static const keel_view_fog *fog_of(keel_world *world) {
    const keel_component *component = first_shown(world, KEEL_FOGS);
    if (!component) return NULL;
    const keel_fog *fog = keel_component_data(component);
    keel_view_fog *made = &world->viewer.lighting.fog;
    *made = (keel_view_fog){.color = fog->color,
                            .start = fog->start,
                            .density = sqrtf(logf(20)) / fmaxf(fog->distance, 1e-6F),
                            .thinning = fog->height > 0 ? GLM_LN2f / fog->height : 0};
    return made;
}

void keel_view_surround(keel_world *world, keel_view *view) {
    view->background = scene_color(world, "background");
    view->ambient = scene_color(world, "ambient");
    view->sky = sky_of(world);
    view->fog = fog_of(world);
    view->exposure = (float)keel_scene_number(world, "exposure");
    view->tone_mapping = view->sky ? KEEL_TONE_NEUTRAL : KEEL_TONE_NONE;
    const keel_config *config = scene_config(world);
    if (config && keel_setting_find(&config->settings, "tone_mapping"))
        view->tone_mapping = ((const keel_scene_config *)config->data)->tone_mapping;
}

const keel_panorama *keel_sky_load(keel_world *world, const keel_sky *sky,
                                   const keel_setting *settings) {
    const keel_setting *file = keel_setting_find(keel_setting_fields(settings), "panorama");
    if (!file || !sky->panorama) return NULL;
    return keel_assets_panorama(world->catalog->assets, sky->panorama, file->where, world->diag);
}

void keel_lighting_use_studio(keel_lighting *lighting) {
    if (!lighting->studio) lighting->studio = keel_panorama_studio();
}

void keel_lighting_free(keel_lighting *lighting) {
    keel_release(lighting->studio);
    KEEL_ARRAY_FREE(lighting->candidates);
    for (size_t i = 0; i < KEEL_SHADOW_MAPS; i++) keel_sight_free(&lighting->sights[i]);
}
