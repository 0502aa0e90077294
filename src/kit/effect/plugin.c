#include "kit/effect/plugin.h"

#include <keel/app.h>

#include "kit/effect/effect.h"

#include <math.h>

/* At the fullest, if no field varies. */
static double most_alive(const keel_effect *effect) {
    double span =
        effect->duration > 0 ? fmin(effect->duration, effect->lifespan) : effect->lifespan;
    return effect->rate * span +
           effect->burst * (effect->every > 0 ? ceil(span / effect->every) : 1);
}

static void check_limit(const keel_config *config, const keel_effect *effect, keel_diag *diag) {
    const void *fields[] = {&effect->lifespan, &effect->duration, &effect->limit};
    for (size_t i = 0; i < KEEL_COUNT(fields); i++) {
        if (keel_config_origin(config, fields[i]).varies) return;
    }
    if (most_alive(effect) <= effect->limit) return;
    const void *cause = effect->rate > 0 ? (const void *)&effect->rate : &effect->burst;
    keel_report(diag, KEEL_WARNING, keel_config_origin(config, cause).where,
                "this makes %.0f particles at once, but \"limit\" is %d; raise that, or emit fewer",
                most_alive(effect), effect->limit);
}

static void check(const keel_config *config, keel_diag *diag) {
    const keel_effect *effect = keel_config_data(config, KEEL_TYPE_OF(keel_effect));
    if (!effect) return;
    keel_origin rate = keel_config_origin(config, &effect->rate);
    if (!rate.written && !keel_config_origin(config, &effect->burst).written &&
        !effect->layers.count)
        keel_report(diag, KEEL_WARNING, rate.where,
                    "this effect emits nothing; give it a \"rate\", a \"burst\" or \"layers\"");
    keel_origin wind = keel_config_origin(config, &effect->wind);
    if (wind.written && !keel_config_origin(config, &effect->drag).written)
        keel_report(diag, KEEL_WARNING, wind.where,
                    "wind moves particles only through drag; add \"drag: 1\", or use \"gravity\"");
    check_limit(config, effect, diag);
}

static void begin_tick(keel_world *world, void *state) {
    (void)world;
    keel_effects *effects = state;
    effects->particle_count = effects->recount;
    effects->recount = 0;
}

static void close_world(keel_world *world, void *state) {
    (void)world;
    keel_effects *effects = state;
    keel_release(effects->dot);
    KEEL_ARRAY_FREE(effects->sorting);
}

void keel_effect_plugin(keel_context *context) {
    keel_bind_kind(context, &(keel_kind_desc){.name = "effect",
                                              .type = KEEL_TYPE_OF(keel_effect),
                                              .doc = "Particles: fire, smoke, sparks, rain."});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(keel_effect),
                                                        .key = "effect",
                                                        .doc = "The particles that it emits.",
                                                        .late_tick = keel_effect_tick,
                                                        .draw = keel_effect_draw,
                                                        .removed = keel_effect_end});
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_effects),
                                                  .tick = begin_tick,
                                                  .close = close_world,
                                                  .check = check});
}
