/* A root context on a tree, with a log that callbacks write to. */
#ifndef KEEL_TESTS_WIRE_RIG_H
#define KEEL_TESTS_WIRE_RIG_H

#include "support/test.h"

#include <keel/wire.h>

#define T(type) KEEL_TYPE_OF(type)

/* The parameters of a hook, and of a listener or command. */
#define UNUSED __attribute__((unused))
#define HOOK keel_context *context UNUSED, void *self UNUSED
#define HANDLER HOOK, const void *event UNUSED

typedef struct Rig {
    keel_diag diag;
    keel_tree *tree;
    keel_scope top;
    keel_context *root;
    char log[2048];
} Rig;

extern Rig rig;

/* Returns the root, which is attached but not started. */
keel_context *rig_begin(void);

/* Destroys it all, and fails if anything was reported that assert_error did not expect. */
void rig_end(void);

keel_scope rig_scope(keel_scope parent);

/* A context that is attached to `scope` unless that is {0}, and is not started. */
keel_context *rig_nest(keel_context *parent, keel_scope scope);

/* Adds a word to the log. */
void note(const char *format, ...) KEEL_PRINTF(1);

/* Each of these empties what it has looked at. */
#define assert_log(want) (assert_string_equal(rig.log, want), (void)(rig.log[0] = '\0'))
#define assert_error(part) (assert_said(&rig.diag, part), keel_diag_clear(&rig.diag))

/* The call must fail, and say this. */
#define assert_refused(call, part) (require(!(call)), assert_error(part))

typedef struct {
    int value;
} Ping;
KEEL_DECLARE_TYPE(Ping);
KEEL_DECLARE_TYPE(Pong); /* It has no payload. */

bool ping(keel_context *context, int value);
bool pong(keel_context *context);
int value_of(const void *event);

/* Listeners or commands that note their letter, and the value of a Ping. */
void say_a(HANDLER);
void say_b(HANDLER);
void say_c(HANDLER);

#endif
