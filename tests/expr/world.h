/* A few names for expressions to read, and shorthands for evaluating among them. */
#ifndef KEEL_TESTS_EXPR_WORLD_H
#define KEEL_TESTS_EXPR_WORLD_H

#include "expr/program.h"
#include "reflect/value.h"
#include "support/test.h"

/* The names are f = 9, größe = 2, row:index = 4, v = vec3(1, 2, 3), tint = rgba(1, 0.5, 0, 0.5),
 * on = true and who = "Ann". `any` is taken to exist, for checking. This gives the value as
 * text, or else the messages. `desc.names` is filled in here. */
const char *outcome_of(const keel_expr *expr, keel_compile_desc desc);
const char *outcome_as(const char *text, keel_compile_desc desc);
const char *outcome(const char *text);

/* The name of the type that checking gives, or else the messages. Nodes are taken to exist. */
const char *checked(const char *text);

#define assert_gives(text, want) assert_string_equal(outcome(text), want)
#define assert_refused(text, part) assert_contains(outcome(text), part)

#endif
