#include "kit/effect/layer.h"

#include <math.h>

/* A node with more has been reported, and must not take for ever. */
enum { MOST_LAYERS = 256 };

typedef struct {
    keel_layer_fn *visit;
    void *user;
    size_t visited;
} walk;

static void walk_from(walk *w, keel_layer layer) {
    const keel_effect *fields = layer.fields;
    layer.stopped |= fields->stopped;
    layer.ended |=
        fields->stopped && !keel_node_origin(layer.world, layer.node, &fields->stopped).varies;
    w->visit(w->user, &layer);
    for (size_t i = 0; i < fields->layers.count && ++w->visited < MOST_LAYERS; i++) {
        keel_layer inner = layer;
        inner.fields = fields->layers.items[i];
        if (!inner.fields) continue; /* A saved game had one that the files have lost. */
        inner.name = keel_hash_text(layer.name, fields->layers.keys[i]);
        inner.seed =
            keel_hash_mix(layer.seed, keel_hash_text(inner.fields->seed, fields->layers.keys[i]));
        walk_from(w, inner);
    }
}

void keel_effect_each_layer(const keel_world *world, keel_node node, const keel_effect *effect,
                            keel_layer_fn *visit, void *user) {
    walk_from(&(walk){visit, user, 0},
              (keel_layer){world, node, effect, .seed = effect->state.seed});
}

keel_cloud *keel_layer_cloud(const keel_layer *layer, const keel_effect_state *state,
                             size_t first) {
    for (size_t i = first; i < state->clouds.count; i++) {
        if (state->clouds.items[i].layer == layer->name) return &state->clouds.items[i];
    }
    return NULL;
}

/* Each field has its own chance, so that large particles are not always the quick ones. These
 * numbers decide what saved effects look like, and so must not follow the struct's layout. */
static uint32_t purpose_of(const keel_effect *effect, const void *field) {
    const void *fields[] = {&effect->offset, &effect->direction, &effect->speed, &effect->lifespan,
                            &effect->size,   &effect->color,     &effect->angle, &effect->sway};
    uint32_t purpose = 0;
    while (purpose < KEEL_COUNT(fields) && fields[purpose] != field) purpose++;
    return purpose;
}

static void fill_input(const keel_layer *layer, const void *field, keel_particle_input input,
                       const keel_particle *particles, size_t count, double *out) {
    uint32_t purpose = purpose_of(layer->fields, field);
    for (const keel_particle *at = particles; at < particles + count; at++, out++) {
        switch (input) {
        case KEEL_CHANCE: *out = keel_layer_chance(layer, at->serial, purpose); break;
        case KEEL_SERIAL: *out = at->serial; break;
        case KEEL_AGE: *out = at->age; break;
        case KEEL_LIFE: *out = at->age / at->lifespan; break;
        default: *out = at->lifespan; break;
        }
    }
}

void keel_layer_evaluate(const keel_layer *layer, const void *field, size_t width,
                         const keel_particle *particles, size_t count, keel_column_of *column) {
    column->values = field;
    column->stride = 0;
    unsigned read = keel_node_item_inputs(layer->world, layer->node, field);
    if (!read) return;
    double numbers[KEEL_PARTICLE_INPUTS][KEEL_PARTICLE_BLOCK];
    const double *inputs[KEEL_PARTICLE_INPUTS];
    for (keel_particle_input input = 0; input < KEEL_PARTICLE_INPUTS; input++) {
        inputs[input] = numbers[input];
        if (read >> input & 1) fill_input(layer, field, input, particles, count, numbers[input]);
    }
    keel_node_evaluate(layer->world, layer->node, field, inputs, count, column->computed);
    column->values = column->computed;
    column->stride = width;
}

/* The solution of v' = gravity + drag * (wind - v). */
keel_flight keel_flight_of(const keel_effect *effect, double seconds) {
    /* Going back through more drag than this would magnify rounding into sight. */
    const double most_undone = 8;
    double drag = seconds < 0 ? fmin(effect->drag, most_undone / -seconds) : effect->drag;
    bool slight = fabs(drag * seconds) < 1e-6;
    double reach = slight ? seconds : -expm1(-drag * seconds) / drag;
    double fall = slight ? seconds * seconds / 2 : (seconds - reach) / drag;
    keel_vec3 pull = keel_plus(effect->gravity, effect->wind, (float)drag);
    return (keel_flight){.seconds = (float)seconds,
                         .decay = (float)(1 - drag * reach),
                         .reach = (float)reach,
                         .gained = keel_plus((keel_vec3){0}, pull, (float)reach),
                         .moved = keel_plus((keel_vec3){0}, pull, (float)fall)};
}
