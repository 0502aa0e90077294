/* Values on their way from one place to another. */
#ifndef KEEL_KIT_HANDLERS_TWEENS_H
#define KEEL_KIT_HANDLERS_TWEENS_H

#include "kit/handlers/handlers.h"

static inline bool keel_can_tween(keel_value_type type) {
    return type >= KEEL_NUMBER && type <= KEEL_COLOR;
}

/* Copies the name, and takes the place of any tween of the same thing. */
void keel_tweens_add(keel_handling *handling, keel_tween tween);
void keel_tweens_stop(keel_handling *handling, keel_node node, const char *name);
void keel_tweens_tick(keel_world *world, keel_handling *handling);
void keel_tweens_clear(keel_handling *handling);

#endif
