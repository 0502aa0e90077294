/* Characters: carried by what they stand on, then moved across, and then up or down. */
#include "kit/physics/sweep.h"

/* A jump is still allowed this many seconds after walking off an edge. */
static const double jump_grace = 0.1, fastest_fall = 60;

enum { MOST_SLIDES = 5 };

typedef struct {
    keel_physics *physics;
    keel_character *character;
    keel_footing *footing;
    uint32_t index;
    keel_v3 at, half;
    double dt, least_level; /* The least y of a normal that it can stand on. */
    bool grounded;
} walker;

/* A move across, which may yet be dropped for a better one. */
typedef struct {
    keel_v3 end;
    keel_stop walls[MOST_SLIDES];
    size_t wall_count;
} stride;

static keel_stop sweep(const walker *w, keel_v3 *at, keel_v3 way) {
    keel_stop stop = keel_sweep(w->physics, *at, w->half, way);
    *at = v3_along(*at, way, stop.share);
    return stop;
}

/* An edge holds it up as the face behind that edge would; but a fall must land well onto one. */
static bool holds_it(const walker *w, const keel_stop *stop) {
    return stop->hit && (stop->gap.normal.y >= w->least_level ||
                         (stop->gap.face.y >= w->least_level &&
                          stop->gap.normal.y > (w->grounded ? 0.01 : 0.5)));
}

static void touch(const walker *w, const keel_stop *stop) {
    keel_touch_note(w->physics, w->index, stop->collider, stop->gap.point, stop->gap.normal);
}

static keel_v3 without(keel_v3 way, keel_v3 normal) {
    return v3_along(way, normal, -v3_dot(way, normal));
}

static stride go_across(const walker *w, keel_v3 from, keel_v3 wanted) {
    stride made = {.end = from};
    keel_v3 way = wanted;
    for (int i = 0; i < MOST_SLIDES && v3_dot(way, wanted) > 1e-14; i++) {
        keel_stop stop = sweep(w, &made.end, way);
        if (!stop.hit) break;
        keel_v3 normal = stop.gap.normal;
        way = v3_level(v3_scale(way, 1 - stop.share));
        if (normal.y >= w->least_level) {
            way.y = -v3_dot(way, normal) / normal.y;
        } else { /* A steep slope is a wall, so that pressing on it gains no height. */
            way = without(way, v3_unit(v3_level(normal), (keel_v3){0}));
            made.walls[made.wall_count++] = stop;
        }
    }
    return made;
}

/* Goes up, across and down, and takes that if it gets further and ends on a low enough step. */
static void try_step(const walker *w, keel_v3 way, stride *plain) {
    double height = w->character->step_height;
    keel_v3 raised = w->at;
    sweep(w, &raised, v3_up(height + w->footing->height));
    stride over = go_across(w, raised, way);
    keel_stop landing = sweep(w, &over.end, v3_up(w->at.y - over.end.y - KEEL_SKIN));
    double floor = w->at.y - w->half.y + w->footing->height;
    double gain = v3_dot(v3_sub(over.end, plain->end), v3_unit(way, way));
    if (holds_it(w, &landing) && landing.gap.point.y <= floor + height + 1e-3 && gain > 1e-5)
        *plain = over;
}

/* Brings a body up to the character's own speed, as fast as its strength allows. */
static void push(const walker *w, const keel_stop *wall) {
    keel_collider *other = keel_collider_at(w->physics, wall->collider);
    if (!keel_is_dynamic(other) || wall->collider == w->footing->ground) return;
    keel_body *body = keel_body_of(other);
    keel_v3 way = v3_unit(v3_level(v3_scale(wall->gap.normal, -1)), (keel_v3){0});
    double lag = v3_dot(v3_sub(v3_of(w->character->velocity), v3_of(body->velocity)), way);
    double gain = fmin(lag, w->character->strength * w->dt / body->mass);
    if (gain > 0) body->velocity = v3_floats(v3_along(v3_of(body->velocity), way, gain));
}

static void move_across(walker *w, keel_v3 way) {
    stride made = go_across(w, w->at, way);
    if (made.wall_count && w->grounded) try_step(w, way, &made);
    for (size_t i = 0; i < made.wall_count; i++) {
        touch(w, &made.walls[i]);
        push(w, &made.walls[i]);
    }
    w->character->pace = (float)(v3_length(v3_level(v3_sub(made.end, w->at))) / w->dt);
    w->at = made.end;
}

static void stand(walker *w, const keel_stop *stop) {
    const keel_figure *ground = &keel_collider_at(w->physics, stop->collider)->figure;
    touch(w, stop);
    *w->footing = (keel_footing){.ground = stop->collider,
                                 .anchor = v3_into(&ground->axes, v3_sub(w->at, ground->position)),
                                 .height = fmax(stop->gap.point.y - (w->at.y - w->half.y), 0),
                                 .grace = jump_grace};
    w->character->velocity.y = 0;
    w->character->grounded = true;
}

/* Keeps it on the ground going down slopes and stairs. */
static bool cling(walker *w, double stride_length) {
    keel_v3 at = w->at;
    double drop = fmax(w->character->step_height, stride_length) + 2 * KEEL_SKIN;
    keel_stop stop = sweep(w, &at, v3_up(-drop));
    if (!holds_it(w, &stop)) return false;
    w->at = at;
    stand(w, &stop);
    return true;
}

static void fly(walker *w) {
    keel_character *character = w->character;
    double before = character->velocity.y, start = w->at.y;
    double after = fmax(before - character->gravity * w->dt, -fastest_fall);
    double rise = (before + after) / 2 * w->dt;
    character->velocity.y = (float)after;
    keel_v3 way = v3_up(rise);
    for (int i = 0; i < MOST_SLIDES; i++) {
        keel_stop stop = sweep(w, &w->at, way);
        if (!stop.hit) return;
        if (rise < 0 && holds_it(w, &stop)) {
            stand(w, &stop);
            return;
        }
        touch(w, &stop);
        if (rise > 0 && stop.gap.normal.y < -0.7) break;
        way = without(v3_scale(way, 1 - stop.share), stop.gap.normal);
    }
    /* It has met a ceiling, or is wedged between steep slopes, and may then jump out. */
    if (rise > 0 || start - w->at.y < 1e-4) character->velocity.y = 0;
    if (rise < 0 && start - w->at.y < 1e-4) w->footing->grace = jump_grace;
}

/* How far what it stands on has taken it. */
static keel_v3 carried(const walker *w) {
    if (w->footing->ground == KEEL_NO_COLLIDER) return (keel_v3){0};
    const keel_collider *ground = keel_collider_at(w->physics, w->footing->ground);
    bool carries =
        ground->present &&
        (ground->gliding || (keel_is_dynamic(ground) && ground->figure.shape == KEEL_SOLID_BOX));
    if (!carries) return (keel_v3){0};
    keel_v3 way = v3_sub(keel_figure_point(&ground->figure, w->footing->anchor), w->at);
    return ground->gliding || v3_within(way, w->half.y) ? way : (keel_v3){0};
}

/* The ground has moved already, and may be in the way of its own passenger. */
static void ride(walker *w, keel_v3 way) {
    keel_physics *physics = w->physics;
    size_t count = physics->pieces.count, others = 0;
    keel_piece *pieces = physics->pieces.items;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].collider == w->footing->ground) continue;
        keel_piece kept = pieces[others];
        pieces[others++] = pieces[i];
        pieces[i] = kept;
    }
    physics->pieces.count = others;
    sweep(w, &w->at, v3_up(way.y));
    w->at = go_across(w, w->at, v3_level(way)).end;
    physics->pieces.count = count;
}

/* One that was placed up to its waist in a thin floor must come out on top, and not below. */
static void get_clear(walker *w) {
    keel_v3 raised = v3_add(w->at, v3_up(w->half.y + KEEL_SKIN)), sunk = w->at;
    w->at = keel_squeeze_out(w->physics, sunk, w->half);
    if (w->at.y > sunk.y - w->half.x ||
        !v3_equal(keel_squeeze_out(w->physics, raised, w->half), raised))
        return;
    w->at = raised;
    sweep(w, &w->at, v3_sub(sunk, raised));
}

static void steer(walker *w) {
    keel_character *character = w->character;
    keel_v3 velocity = v3_of(character->velocity);
    keel_v3 lack = v3_level(v3_sub(v3_of(character->walk), velocity));
    velocity = v3_add(velocity, v3_capped(lack, character->acceleration * w->dt));
    if (character->jump && w->footing->grace > 0 && velocity.y <= 0)
        velocity.y = sqrt(2.0 * character->gravity * character->jump_height);
    character->velocity = v3_floats(velocity);
    w->footing->grace = velocity.y > 0 ? 0 : fmax(w->footing->grace - w->dt, 0);
    w->grounded = w->footing->ground != KEEL_NO_COLLIDER && velocity.y <= 0;
}

static void face_the_way(keel_world *world, keel_node node, const keel_character *character,
                         double dt) {
    keel_v3 way = v3_level(v3_of(character->walk));
    if (character->turn_speed == 0 || v3_within(way, 1e-3)) return;
    keel_affine transform = keel_node_world_transform(world, node);
    keel_v3 back = keel_columns_of(&transform).z;
    double lack = remainder((atan2(-way.x, -way.z) - atan2(back.x, back.z)) / KEEL_DEGREE, 360);
    double most = character->turn_speed * dt;
    keel_vec3 rotation = keel_node_rotation(world, node);
    rotation.y = (float)remainder(rotation.y + fmax(-most, fmin(lack, most)), 360);
    keel_node_set_rotation(world, node, rotation);
}

static void step(keel_physics *physics, uint32_t index, double dt) {
    keel_collider *collider = keel_collider_at(physics, index);
    keel_character *character = keel_character_of(collider);
    walker w = {.physics = physics,
                .character = character,
                .footing = &collider->footing,
                .index = index,
                .at = collider->figure.position,
                .half = collider->figure.half,
                .dt = dt,
                .least_level = cos(character->max_slope * KEEL_DEGREE)};
    keel_v3 lift = carried(&w);
    steer(&w);
    keel_v3 way = v3_scale(v3_of(character->velocity), dt);
    /* The room to spare is for stepping, and for the others that have moved since the search. */
    keel_pieces_gather(physics, collider,
                       v3_length(lift) + 2 * v3_length(way) + character->gravity * dt * dt +
                           character->step_height + w.half.x);
    if (!v3_is_zero(lift)) ride(&w, lift);
    get_clear(&w);
    move_across(&w, v3_level(way));
    w.footing->ground = KEEL_NO_COLLIDER;
    character->grounded = false;
    if (!w.grounded || !cling(&w, v3_length(way))) fly(&w);

    collider->active = true;
    collider->disturbed = !v3_within(v3_sub(w.at, collider->figure.position), 1e-4);
    collider->figure.position = w.at;
    face_the_way(physics->world, collider->node, character, dt);
}

static bool walks(const keel_collider *collider) {
    return collider->present && collider->role == KEEL_AS_CHARACTER;
}

void keel_characters_step(keel_physics *physics, double dt) {
    for (uint32_t i = 0; i < physics->colliders.count; i++) {
        keel_collider *collider = keel_collider_at(physics, i);
        if (!walks(collider)) continue;
        step(physics, i, dt);
        collider->bounds = keel_figure_bounds(&collider->figure);
    }
    /* Only now, so that one tree serves them all. */
    physics->moving_is_built = false;
}
