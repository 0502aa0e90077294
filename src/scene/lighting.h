/* What lights a view: its lights and their shadows, its sky and fog, and how it is exposed. */
#ifndef KEEL_SCENE_LIGHTING_H
#define KEEL_SCENE_LIGHTING_H

#include "scene/batches.h"
#include "scene/kinds.h"

typedef struct keel_sky {
    const char *panorama;
    keel_color zenith, horizon, ground;
    float intensity, turn, glow, blur;
    bool backdrop;
} keel_sky;

typedef struct keel_fog {
    keel_color color;
    float start, distance, height;
} keel_fog;

KEEL_DECLARE_TYPE(keel_sky);
KEEL_DECLARE_TYPE(keel_fog);

/* A light that may matter to the view. */
typedef struct keel_candidate {
    keel_view_light light;
    const keel_light *settings;
    float importance;
} keel_candidate;

/* Start from {0}. Nothing here but `studio` affects a later picture. */
typedef struct keel_lighting {
    const keel_panorama *studio; /* Counted; the sky of a model that is shown by itself. */
    keel_view_sky sky;
    keel_view_fog fog;
    KEEL_ARRAY(keel_candidate) candidates; /* The most important first. */
    keel_view_light lights[KEEL_MAX_LIGHTS];
    keel_sight sights[KEEL_SHADOW_MAPS];
    keel_view views[KEEL_SHADOW_MAPS + 1]; /* The shadows', with room for the picture's. */
    size_t view_count;
} keel_lighting;

/* Each sets its part of `view`, whose camera is set. */
void keel_view_surround(keel_world *world, keel_view *view);
void keel_view_gather_lights(keel_world *world, keel_view *view, float fraction);

/* Lists the shadow views of the lights that were gathered, and points those lights to them. */
void keel_view_cast_shadows(keel_world *world, const keel_view *view, float fraction);

/* The value now of one of the scene's own fields, held to its range. */
double keel_scene_number(const keel_world *world, const char *name);

/* The caller releases it. NULL if the sky has none or, with a message, if it cannot be loaded. */
const keel_panorama *keel_sky_load(keel_world *world, const keel_sky *sky,
                                   const keel_setting *settings);

void keel_lighting_use_studio(keel_lighting *lighting);
void keel_lighting_free(keel_lighting *lighting);

#endif
