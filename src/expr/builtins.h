/* The language's operators and functions: what each accepts, and what it is made of. */
#ifndef KEEL_EXPR_BUILTINS_H
#define KEEL_EXPR_BUILTINS_H

#include "base/text.h"
#include "expr/graph.h"

/* How the arguments' types give the result's. */
typedef enum keel_signature {
    KEEL_TAKES_COMPONENTS, /* Numbers, and vectors or colours of one type, by component. */
    KEEL_TAKES_SUMMANDS,   /* Those, or strings. */
    KEEL_TAKES_NUMBERS,
    KEEL_TAKES_BOOLS,
    KEEL_TAKES_PAIR,     /* Two of one type. */
    KEEL_TAKES_BRANCHES, /* A bool, then two of one type. */
    KEEL_TAKES_VECTORS,  /* All of one type: numbers or vectors. */
    KEEL_TAKES_VEC3S,
    KEEL_TAKES_PIECES, /* Numbers and vectors that add up to the result. */
    KEEL_TAKES_ANY,
} keel_signature;

typedef struct keel_builtin keel_builtin;

/* One use of a builtin. */
typedef struct keel_use {
    const keel_builtin *builtin;
    keel_graph *graph; /* NULL while only checking. */
    keel_typed arguments[KEEL_MAX_FUNCTION_ARGUMENTS];
    keel_location places[KEEL_MAX_FUNCTION_ARGUMENTS];
    unsigned count;
    keel_location where;
    keel_ref seed;
    keel_value_type type; /* The result's. */
} keel_use;

/* It is made of `whole` if it has one. Otherwise each component is made of `each`, or else of
 * `op`, which is repeated for more than two arguments. */
struct keel_builtin {
    const char *name;
    unsigned fewest, most; /* Arguments. */
    keel_signature takes;
    keel_value_type gives; /* KEEL_NONE: it follows from the arguments. */
    keel_op op;
    bool seeded; /* It reads `seed`. */
    keel_ref (*each)(keel_graph *graph, const keel_ref *arguments);
    keel_typed (*whole)(const keel_use *use);
};

/* NULL if there is none. */
const keel_builtin *keel_builtin_find(const char *name);
const keel_builtin *keel_operator_find(const char *spelling, unsigned operands);

void keel_guess_builtin(keel_guess *guess);

/* Checks the arguments, converts them as needed and sets `type`; or reports why not. */
bool keel_use_check(keel_use *use, keel_diag *diag);

/* Adds a checked use to its graph. */
keel_typed keel_use_lower(const keel_use *use);

/* Reports unless `given` is within the range. */
bool keel_check_argument_count(const char *name, unsigned given, unsigned fewest, unsigned most,
                               keel_location where, keel_diag *diag);

/* The functions that C registered. `functions` may be NULL. */
const keel_function_desc *keel_functions_find(const keel_functions *functions, const char *name);
void keel_guess_function(keel_guess *guess, const keel_functions *functions);

#endif
