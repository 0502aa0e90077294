/* Turns particles into sprites. Their looks are computed here and not in the tick: nothing else
 * depends on them, and they are then smooth at any frame rate. */
#include "kit/effect/layer.h"

#include <math.h>

typedef struct keel_far_sprite {
    float distance; /* Squared. */
    uint32_t index;
    keel_sprite sprite;
} far_sprite;

typedef struct {
    keel_effects *effects;
    const keel_effect_state *state;
    const keel_frame *frame;
    keel_affine place;
    float scale;
    float order;
} painting;

static keel_image *make_dot(void) {
    enum { SIDE = 64 };
    uint8_t pixels[SIDE][SIDE][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float across = (float)x * 2 / (SIDE - 1) - 1, down = (float)y * 2 / (SIDE - 1) - 1;
            float inside = fmaxf(1 - across * across - down * down, 0);
            pixels[y][x][3] = (uint8_t)lrintf(inside * inside * inside * UINT8_MAX);
        }
    }
    return keel_image_create(SIDE, SIDE, &pixels[0][0][0]);
}

static keel_sampler soft_dot(keel_effects *effects) {
    if (!effects->dot) effects->dot = make_dot();
    return (keel_sampler){keel_retain(effects->dot), KEEL_FILTER_LINEAR, KEEL_WRAP_CLAMP,
                          KEEL_WRAP_CLAMP};
}

static float squared_distance(keel_vec3 a, keel_vec3 b) {
    keel_vec3 between = keel_plus(a, b, -1);
    return keel_vec3_dot(between, between);
}

static void make_sprites(const painting *p, const keel_layer *layer, const keel_particle *particles,
                         size_t count, keel_sprite *out) {
    const keel_effect *fields = layer->fields;
    keel_column_of size, color, angle, sway;
    keel_layer_evaluate(layer, &fields->size, 1, particles, count, &size);
    keel_layer_evaluate(layer, &fields->color, 4, particles, count, &color);
    keel_layer_evaluate(layer, &fields->angle, 1, particles, count, &angle);
    keel_layer_evaluate(layer, &fields->sway, 3, particles, count, &sway);
    bool local = fields->space == KEEL_EFFECT_LOCAL;
    for (size_t i = 0; i < count; i++) {
        const keel_particle *particle = &particles[i];
        /* A streak trails behind its particle, and no farther than that has come. */
        keel_vec3 streak =
            keel_plus((keel_vec3){0}, particle->velocity, KEEL_MIN(fields->stretch, particle->age));
        keel_vec3 middle = keel_plus(particle->position, streak, -0.5F);
        middle = keel_plus(middle, keel_vector_at(&sway, i), local ? 1 : p->scale);
        const float *rgba = color.values + i * color.stride;
        out[i] = (keel_sprite){
            .position = local ? keel_placed(&p->place, middle, 1) : middle,
            .size = keel_number_at(&size, i) * p->scale,
            .stretch = local ? keel_placed(&p->place, streak, 0) : streak,
            .angle = keel_number_at(&angle, i) * 0.017453293F,
            .color = keel_color_pack((keel_color){rgba[0], rgba[1], rgba[2], rgba[3]})};
    }
}

static int far_first(const void *left, const void *right) {
    const far_sprite *a = left, *b = right;
    if (a->distance != b->distance) return a->distance > b->distance ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static void sort_sprites(const painting *p, keel_sprite *sprites, size_t count) {
    far_sprite *sorting = KEEL_RESERVE(p->effects->sorting, count);
    for (size_t i = 0; i < count; i++) {
        float distance = squared_distance(sprites[i].position, p->frame->view->eye);
        sorting[i] = (far_sprite){isnan(distance) ? 0 : distance, (uint32_t)i, sprites[i]};
    }
    qsort(sorting, count, sizeof *sorting, far_first);
    for (size_t i = 0; i < count; i++) sprites[i] = sorting[i].sprite;
}

static bool is_alive(const keel_particle *particle, const keel_flight *back) {
    float age = particle->age + back->seconds;
    return age >= 0 && age < particle->lifespan;
}

static keel_sprite *ask_for_sprites(const painting *p, const keel_layer *layer, size_t count) {
    keel_brush brush = {.order = p->order,
                        .texture =
                            keel_node_texture(layer->world, layer->node, &layer->fields->texture),
                        .additive = layer->fields->additive};
    if (!brush.texture.image) brush.texture = soft_dot(p->effects);
    keel_sprite *sprites = keel_canvas_sprites(p->frame->canvas, &brush, count);
    keel_release(brush.texture.image);
    return sprites;
}

static void paint_layer(void *user, const keel_layer *layer) {
    const painting *p = user;
    const keel_cloud *cloud = keel_layer_cloud(layer, p->state, 0);
    if (!cloud || !cloud->particles.count) return;
    keel_flight back =
        keel_flight_of(layer->fields, (p->frame->fraction - 1) * keel_world_dt(layer->world));
    const keel_particle *next = cloud->particles.items;
    size_t living = 0;
    for (size_t i = 0; i < cloud->particles.count; i++) living += is_alive(&next[i], &back);
    if (!living) return;

    keel_sprite *sprites = ask_for_sprites(p, layer, living);
    for (size_t first = 0; first < living; first += KEEL_PARTICLE_BLOCK) {
        keel_particle block[KEEL_PARTICLE_BLOCK];
        size_t count = KEEL_MIN(living - first, (size_t)KEEL_PARTICLE_BLOCK);
        for (size_t taken = 0; taken < count; next++) {
            if (is_alive(next, &back)) block[taken++] = keel_fly(*next, &back);
        }
        make_sprites(p, layer, block, count, sprites + first);
    }
    if (layer->fields->sorted) sort_sprites(p, sprites, living);
}

void keel_effect_draw(const keel_world *world, keel_node node, const void *component,
                      const keel_frame *frame) {
    const keel_effect *effect = component;
    painting p = {keel_world_plugin(world, KEEL_TYPE_OF(keel_effects)), &effect->state, frame,
                  .place = keel_node_drawn_transform(world, node, frame)};
    for (int axis = 0; axis < 3; axis++) {
        keel_vec3 along = {p.place.rows[0][axis], p.place.rows[1][axis], p.place.rows[2][axis]};
        p.scale += sqrtf(keel_vec3_dot(along, along)) / 3;
    }
    p.order = -sqrtf(squared_distance(keel_placed(&p.place, (keel_vec3){0}, 1), frame->view->eye));
    keel_effect_each_layer(world, node, effect, paint_layer, &p);
}
