#include "kit/effect/birth.h"

#include <math.h>

/* What a particle draws lots for, after those of its fields. */
enum { ACROSS = 100, UP, DEEP, TILT, TURN };

static const float tau = 6.2831853F;

/* A unit vector whose y is `height`, `turn` of the way round. */
static keel_vec3 on_sphere(float height, float turn) {
    float radius = sqrtf(fmaxf(1 - height * height, 0));
    return (keel_vec3){radius * cosf(turn * tau), height, radius * sinf(turn * tau)};
}

/* Evenly spread over a shape of unit size. */
static keel_vec3 point_in_shape(const keel_layer *layer, uint32_t serial) {
    keel_emitter_shape shape = layer->fields->shape;
    if (shape == KEEL_EMIT_POINT) return (keel_vec3){0};
    float across = keel_layer_chance(layer, serial, ACROSS),
          up = keel_layer_chance(layer, serial, UP), deep = keel_layer_chance(layer, serial, DEEP);
    if (shape == KEEL_EMIT_BOX) return (keel_vec3){across - 0.5F, up - 0.5F, deep - 0.5F};
    bool ball = shape == KEEL_EMIT_SPHERE;
    float depth = ball ? cbrtf(deep) : shape == KEEL_EMIT_DISC ? sqrtf(deep) : 1;
    return keel_plus((keel_vec3){0}, on_sphere(ball ? up * 2 - 1 : 0, across), depth / 2);
}

/* A unit vector, evenly spread over the cone round `axis` that is `opening` deep. */
static keel_vec3 heading(const keel_layer *layer, uint32_t serial, keel_vec3 axis, float opening) {
    float length = sqrtf(keel_vec3_dot(axis, axis));
    if (!(length > 0)) return (keel_vec3){0};
    keel_vec3 stray = on_sphere(1 - opening * keel_layer_chance(layer, serial, TILT),
                                keel_layer_chance(layer, serial, TURN));
    /* A mirror takes the pole that is farther from the axis onto it. */
    float pole = axis.y > 0 ? -1 : 1;
    stray.y *= pole;
    keel_vec3 normal = keel_plus((keel_vec3){0, pole, 0}, axis, -1 / length);
    return keel_plus(stray, normal,
                     -2 * keel_vec3_dot(stray, normal) / keel_vec3_dot(normal, normal));
}

/* The node is taken to have come in a straight line, so a quick one leaves an even trail. */
static void leave_node(keel_particle *particle, const keel_litter *litter, float inherit,
                       float age) {
    particle->position =
        keel_plus(keel_placed(&litter->place, particle->position, 1), litter->velocity, -age);
    particle->velocity =
        keel_plus(keel_placed(&litter->place, particle->velocity, 0), litter->velocity, inherit);
}

static void launch(const keel_litter *litter, const keel_layer *layer, keel_particle *particles,
                   size_t first, size_t count) {
    const keel_effect *fields = layer->fields;
    keel_column_of offset, direction, speed, lifespan;
    keel_layer_evaluate(layer, &fields->offset, 3, particles, count, &offset);
    keel_layer_evaluate(layer, &fields->direction, 3, particles, count, &direction);
    keel_layer_evaluate(layer, &fields->speed, 1, particles, count, &speed);
    keel_layer_evaluate(layer, &fields->lifespan, 1, particles, count, &lifespan);
    float opening = 1 - cosf(fields->spread * tau / 360);
    for (size_t i = 0; i < count; i++) {
        keel_particle born = particles[i];
        keel_vec3 at = point_in_shape(layer, born.serial), extent = fields->extent;
        keel_vec3 way = heading(layer, born.serial, keel_vector_at(&direction, i), opening);
        born.position =
            keel_plus(keel_vector_at(&offset, i),
                      (keel_vec3){at.x * extent.x, at.y * extent.y, at.z * extent.z}, 1);
        born.velocity = keel_plus((keel_vec3){0}, way, keel_number_at(&speed, i));
        born.lifespan = keel_number_at(&lifespan, i);
        double age = fmax(litter->first_age - (double)(first + i) * litter->spacing, 0);
        if (fields->space == KEEL_EFFECT_WORLD)
            leave_node(&born, litter, fields->inherit, (float)age);
        keel_flight flight = keel_flight_of(fields, age);
        particles[i] = keel_fly(born, &flight);
    }
}

void keel_litter_bear(const keel_litter *litter, const keel_layer *layer, keel_cloud *cloud) {
    for (size_t first = 0; first < litter->count; first += KEEL_PARTICLE_BLOCK) {
        size_t count = KEEL_MIN(litter->count - first, (size_t)KEEL_PARTICLE_BLOCK);
        size_t before = cloud->particles.count;
        keel_particle *particles = KEEL_RESERVE(cloud->particles, before + count) + before;
        for (size_t i = 0; i < count; i++)
            particles[i] = (keel_particle){.serial = cloud->emitted++};
        launch(litter, layer, particles, first, count);
        cloud->particles.count += count;
    }
}
