/* Which colliders touch, from tick to tick. */
#include "kit/physics/physics.h"

/* A touch outlasts this many ticks apart, so that a wobble is not a new contact. */
enum { LONGEST_LAPSE = 5 };

void keel_touch_note(keel_physics *physics, uint32_t a, uint32_t b, keel_v3 point, keel_v3 normal) {
    keel_v3 closing = v3_sub(keel_velocity_at(keel_collider_at(physics, b), point),
                             keel_velocity_at(keel_collider_at(physics, a), point));
    KEEL_PUSH(physics->meetings,
              (keel_meeting){.a = KEEL_MIN(a, b),
                             .b = KEEL_MAX(a, b),
                             .order = (uint32_t)physics->meetings.count,
                             .point = v3_floats(point),
                             .normal = v3_floats(v3_scale(normal, a < b ? 1 : -1)),
                             .speed = (float)fmax(v3_dot(closing, normal), 0)});
}

void keel_touches_wake(keel_physics *physics) {
    for (size_t i = 0; i < physics->touches.count; i++) {
        keel_collider *a = keel_collider_at(physics, physics->touches.items[i].a);
        keel_collider *b = keel_collider_at(physics, physics->touches.items[i].b);
        /* Either may have changed its layers. */
        if (a->disturbed || b->disturbed || !keel_can_touch(a, b)) a->rest = b->rest = 0;
    }
}

static uint64_t pair(uint32_t a, uint32_t b) { return (uint64_t)a << 32 | b; }

static int by_pair(const void *left, const void *right) {
    const keel_meeting *a = left, *b = right;
    if (a->a != b->a || a->b != b->b) return pair(a->a, a->b) < pair(b->a, b->b) ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Keeps an old touch that was not seen in this tick, if that may be because nothing looked. */
static void carry_over(keel_physics *physics, keel_touch touch) {
    const keel_collider *a = keel_collider_at(physics, touch.a);
    const keel_collider *b = keel_collider_at(physics, touch.b);
    touch.lapse += a->active || b->active;
    if (touch.lapse <= LONGEST_LAPSE && a->present && b->present)
        KEEL_PUSH(physics->next_touches, touch);
}

/* Updates the touches, and leaves only the meetings that are new. */
static void merge(keel_physics *physics) {
    keel_touches old = physics->touches;
    keel_meeting *meetings = physics->meetings.items;
    size_t count = physics->meetings.count, at = 0;
    if (count) qsort(meetings, count, sizeof *meetings, by_pair);
    physics->next_touches.count = physics->meetings.count = 0;
    uint64_t last = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = pair(meetings[i].a, meetings[i].b);
        if (key == last) continue;
        last = key;
        for (; at < old.count && pair(old.items[at].a, old.items[at].b) < key; at++)
            carry_over(physics, old.items[at]);
        KEEL_PUSH(physics->next_touches, (keel_touch){meetings[i].a, meetings[i].b, 0});
        if (at < old.count && pair(old.items[at].a, old.items[at].b) == key) {
            at++;
        } else {
            meetings[physics->meetings.count++] = meetings[i];
        }
    }
    for (; at < old.count; at++) carry_over(physics, old.items[at]);
    physics->touches = physics->next_touches;
    physics->next_touches = old;
}

void keel_touches_tell(keel_physics *physics) {
    merge(physics);
    for (size_t i = 0; i < physics->meetings.count; i++) {
        keel_meeting met = physics->meetings.items[i];
        keel_node a = keel_collider_at(physics, met.a)->node;
        keel_node b = keel_collider_at(physics, met.b)->node;
        keel_vec3 reversed = v3_floats(v3_scale(v3_of(met.normal), -1));
        keel_node_send(physics->world, a, KEEL_TYPE_OF(keel_contact),
                       &(keel_contact){a, b, met.point, met.normal, met.speed});
        keel_node_send(physics->world, b, KEEL_TYPE_OF(keel_contact),
                       &(keel_contact){b, a, met.point, reversed, met.speed});
    }
    physics->meetings.count = 0;
}
