/* Moves an effect's particles on, and decides when more are born and when it has finished. */
#include "kit/effect/birth.h"

#include <math.h>

enum { WARM_UP_STEPS = 256 };

/* Sums of ticks fall a hair either side of the round times that people write. */
static const double hair = 1e-7;

static const double shortest_wait = 1e-3; /* Between bursts. */

/* One effect's step from state->age on. */
typedef struct {
    keel_effects *effects;
    keel_effect_state *state;
    double seconds;
    keel_affine place;
    keel_vec3 velocity;
    size_t layers; /* Seen so far. */
    bool busy;     /* Some layer has particles, or may have more. */
} step;

/* Moves the layer's cloud to its turn in the list, so those of layers that are gone end up last. */
static keel_cloud *take_cloud(step *s, const keel_layer *layer) {
    keel_cloud *found = keel_layer_cloud(layer, s->state, s->layers);
    if (!found) {
        s->state->clouds.items =
            keel_resize(s->state->clouds.items, ++s->state->clouds.count, sizeof *found);
        found = &KEEL_LAST(s->state->clouds);
        *found = (keel_cloud){.layer = layer->name};
    }
    keel_cloud *turn = &s->state->clouds.items[s->layers++], displaced = *turn;
    *turn = *found;
    *found = displaced;
    return turn;
}

static void drop_clouds(keel_effect_state *state, size_t kept) {
    for (; state->clouds.count > kept; state->clouds.count--) {
        KEEL_ARRAY_FREE(KEEL_LAST(state->clouds).particles);
    }
}

/* One that dies in this step stays until the next, for the frames that are drawn within it. */
static void move(const step *s, const keel_layer *layer, keel_cloud *cloud) {
    keel_flight flight = keel_flight_of(layer->fields, s->seconds);
    keel_particle *particles = cloud->particles.items;
    size_t kept = 0;
    for (size_t i = 0; i < cloud->particles.count; i++) {
        if (particles[i].age < particles[i].lifespan)
            particles[kept++] = keel_fly(particles[i], &flight);
    }
    s->effects->particle_count -= (int64_t)(cloud->particles.count - kept);
    cloud->particles.count = kept;
}

static size_t count_living(const keel_cloud *cloud) {
    const float nearly = 0.9999F; /* So that rounding cannot overfill a limit that just fits. */
    size_t living = 0;
    for (size_t i = 0; i < cloud->particles.count; i++)
        living += cloud->particles.items[i].age < cloud->particles.items[i].lifespan * nearly;
    return living;
}

/* How many of `wanted` more there is room for. */
static size_t admit(const step *s, const keel_layer *layer, const keel_cloud *cloud,
                    double wanted) {
    const int *limit = &layer->fields->limit;
    double room = *limit - (double)cloud->particles.count;
    if (wanted > room) room = fmax(*limit - (double)count_living(cloud), 0);
    double in_world = fmax((double)(KEEL_MOST_PARTICLES - s->effects->particle_count), 0);
    if (wanted <= fmin(room, in_world)) return (size_t)wanted;
    keel_diag *diag = keel_world_diag(layer->world);
    keel_location where = keel_node_origin(layer->world, layer->node, limit).where;
    if (room < in_world) {
        keel_report(diag, KEEL_WARNING, where,
                    "this effect has reached its \"limit\" of %d particles, so some are not "
                    "emitted; raise that, or lower \"rate\", \"burst\" or \"lifespan\"",
                    *limit);
    } else {
        keel_report(diag, KEEL_WARNING, where,
                    "a world holds at most %d particles, so some of this effect's are not emitted",
                    KEEL_MOST_PARTICLES);
    }
    return (size_t)fmin(room, in_world);
}

/* Returns whether there was room for them all. Those that fit are spread over the same time. */
static bool bear(const step *s, const keel_layer *layer, keel_cloud *cloud, double wanted,
                 double first_age, double spacing) {
    size_t count = admit(s, layer, cloud, wanted);
    if (count) {
        keel_litter litter = {count, first_age, spacing * wanted / (double)count, s->place,
                              s->velocity};
        keel_litter_bear(&litter, layer, cloud);
        s->effects->particle_count += (int64_t)count;
    }
    return (double)count == wanted;
}

/* In these two, times count from the end of the layer's delay. It emits in [from, to), and the
 * step ends at `end`. */
static void emit_flow(const step *s, const keel_layer *layer, keel_cloud *cloud, double from,
                      double to, double end) {
    double rate = layer->fields->rate, before = cloud->owed;
    if (!(rate > 0) || to <= from) return;
    double due = floor(before + (to - from) * rate + hair);
    cloud->owed = before + (to - from) * rate - due;
    if (due > 0) bear(s, layer, cloud, due, end - from - (1 - before) / rate, 1 / rate);
}

static void emit_bursts(const step *s, const keel_layer *layer, keel_cloud *cloud, double from,
                        double to, double end) {
    const keel_effect *fields = layer->fields;
    if (fields->burst <= 0) return;
    double every = fields->every > 0 ? fmax(fields->every, shortest_wait) : 0;
    double first = every > 0 ? ceil((from - hair) / every) : 0;
    if (every == 0 && from > hair) return;
    for (uint64_t i = 0; i == 0 || every > 0; i++) {
        double at = (fmax(first, 0) + (double)i) * every;
        if (at + hair >= to || !bear(s, layer, cloud, fields->burst, end - at, 0)) return;
    }
}

static bool varies(const keel_layer *layer, const void *field) {
    return keel_node_origin(layer->world, layer->node, field).varies;
}

static bool may_emit_after(const keel_layer *layer, double time) {
    const keel_effect *fields = layer->fields;
    if (layer->ended || (fields->duration > 0 && time + hair >= fields->duration)) return false;
    if (fields->rate > 0 || fields->every > 0 || time <= hair) return true;
    /* One that emits nothing now may be waiting for C, or for an expression, to turn it up. */
    bool alone = !layer->name && !fields->layers.count;
    return (alone && !fields->burst) || varies(layer, &fields->rate);
}

static void step_layer(void *user, const keel_layer *layer) {
    step *s = user;
    const keel_effect *fields = layer->fields;
    keel_cloud *cloud = take_cloud(s, layer);
    move(s, layer, cloud);
    double start = s->state->age - fields->delay, end = start + s->seconds;
    double from = fmax(start, 0), to = fields->duration > 0 ? fmin(end, fields->duration) : end;
    if (!layer->stopped) {
        emit_bursts(s, layer, cloud, from, to, end);
        emit_flow(s, layer, cloud, from, to, end);
    }
    s->busy = s->busy || cloud->particles.count || may_emit_after(layer, end);
}

static void take_step(step *s, const keel_world *world, keel_node node, const keel_effect *effect,
                      double seconds) {
    s->seconds = seconds;
    s->layers = 0;
    s->busy = false;
    keel_effect_each_layer(world, node, effect, step_layer, s);
    drop_clouds(s->state, s->layers);
    s->state->age += seconds;
}

static void begin(step *s, const keel_world *world, keel_node node, const keel_effect *effect) {
    keel_tree *tree = keel_world_tree(world);
    double seed = keel_scope_get(tree, keel_tree_root(tree), "seed", keel_number(0)).number;
    uint64_t own = effect->seed ? effect->seed : (uint64_t)node.slot << 32 | node.generation;
    s->state->seed = keel_hash_bytes(own, &seed, sizeof seed);
    int steps = (int)fmin(ceil(effect->warm_up / keel_world_dt(world)), WARM_UP_STEPS);
    for (int i = 0; i < steps; i++) take_step(s, world, node, effect, effect->warm_up / steps);
}

void keel_effect_tick(keel_world *world, keel_node node, void *component) {
    keel_effect *effect = component;
    double dt = keel_world_dt(world);
    step s = {keel_world_plugin(world, KEEL_TYPE_OF(keel_effects)), &effect->state,
              .place = keel_node_world_transform(world, node)};
    keel_vec3 origin = keel_placed(&s.place, (keel_vec3){0}, 1);
    if (effect->state.age == 0) {
        begin(&s, world, node, effect);
    } else {
        s.velocity =
            keel_plus((keel_vec3){0}, keel_plus(origin, effect->state.origin, -1), (float)(1 / dt));
    }
    effect->state.origin = origin;
    take_step(&s, world, node, effect, dt);
    for (size_t i = 0; i < s.layers; i++)
        s.effects->recount += (int64_t)effect->state.clouds.items[i].particles.count;
    if (!s.busy && !effect->keep && node.slot != keel_world_scene(world).slot)
        keel_destroy(world, node);
}

void keel_effect_end(keel_world *world, keel_node node, void *component) {
    (void)world, (void)node;
    keel_effect *effect = component;
    drop_clouds(&effect->state, 0);
    free(effect->state.clouds.items);
    effect->state.clouds.items = NULL;
}
