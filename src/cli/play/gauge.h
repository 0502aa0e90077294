/* An expression from the command line, read again and again in the scene's scope. It adds nothing
 * to the world, so watching a run does not change it. */
#ifndef KEEL_CLI_PLAY_GAUGE_H
#define KEEL_CLI_PLAY_GAUGE_H

#include "scene/world.h"

typedef struct keel_gauge {
    keel_expr *expr;
    keel_value_type want; /* KEEL_NONE takes any. */
    keel_program *program;
    const keel_functions *functions; /* These two are what it was compiled for. */
    uint8_t types[KEEL_MOST_READS];
    keel_arena texts;
} keel_gauge;

/* `label` stands for the file in messages. False, with a message, if `text` does not parse. */
bool keel_gauge_parse(keel_gauge *gauge, const char *label, const char *text, keel_diag *diag);
void keel_gauge_free(keel_gauge *gauge);

/* KEEL_NONE, with a message to the world's list, if it has no value. Text lasts until the next
 * reading. */
keel_value keel_gauge_read(keel_gauge *gauge, keel_world *world);

#endif
