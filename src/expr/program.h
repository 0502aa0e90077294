/* What later rooms use of expressions: their names, and programs that evaluate them in columns. */
#ifndef KEEL_EXPR_PROGRAM_H
#define KEEL_EXPR_PROGRAM_H

#include <keel/expr.h>

#include "scope/program.h"

/* Parses `text`, which has no leading `=` and starts at `where`. Counted and immutable; it holds
 * a reference to its source. NULL, with a message, if it does not parse. */
keel_expr *keel_expr_parse_at(const char *text, keel_location where, keel_diag *diag);

/* An expression whose value is `value`. */
keel_expr *keel_expr_constant(keel_value value, keel_location where);

/* The expression `node(path)`. NULL, with a message, if that does not parse. */
keel_expr *keel_expr_path(const char *path, keel_location where, keel_diag *diag);

/* A vector or colour of `type` whose component i is parts[i], or that of `whole` where parts[i] is
 * NULL. `whole` may be NULL if no part is; `fills` lets it be a number. Its names are those of
 * `whole` and then of each part, in order and not merged, since each keeps its own meaning. */
keel_expr *keel_expr_compose(keel_value_type type, const keel_expr *whole, bool fills,
                             const keel_expr *const parts[4], keel_location where);

const char *keel_expr_text(const keel_expr *expr);
keel_location keel_expr_where(const keel_expr *expr);

/* Equal for expressions that mean the same, wherever they are written. */
uint64_t keel_expr_hash(const keel_expr *expr);

/* A name that an expression reads. `pi` and `tau` are not names. Calling `random` or `noise`
 * reads the optional name `seed`. `self`, `node("/door")` and `target.position` are names too,
 * with that spelling as their `name`. */
typedef struct keel_expr_name {
    const char *scope; /* `row` in `row:index`, or NULL. */
    const char *name;
    bool optional; /* Every use of it is on the left of a `??`. */
    keel_location where;

    const char *path;   /* For a node: its path, which is "." for `self`. */
    const char *member; /* For something of a node's: `position` in `target.position`. */
    unsigned owner;     /* Then, how many names back the one that gives the node is. */
} keel_expr_name;

static inline bool keel_name_is_remote(const keel_expr_name *name) {
    return name->path || name->member;
}

/* Its distinct names: at most KEEL_MOST_READS. */
const keel_expr_name *keel_expr_names(const keel_expr *expr, size_t *count);

/* What a name is where the expression is used. */
typedef struct keel_name_type {
    keel_value_type type; /* KEEL_NONE: there is no such name. */
    bool unknown;         /* It is taken to exist, with whichever type fits. For checking only. */
    bool absent;          /* A missing member: to need it fails, but the caller says why. */
    const char *likely;   /* For a missing name, what was probably meant; or NULL. */
} keel_name_type;

typedef struct keel_compile_desc {
    const keel_name_type *names;     /* One for each of the expression's names. */
    keel_value_type want;            /* The result is converted to it; KEEL_NONE takes any. */
    bool fills;                      /* A number may stand for the whole of `want`. */
    const char *what;                /* The field or symbol, for messages; may be NULL. */
    const keel_functions *functions; /* Those that C registered; may be NULL. */
} keel_compile_desc;

/* Checks names and types. `*type` is the result's, or KEEL_NONE if an unknown name decides it. */
bool keel_expr_check(const keel_expr *expr, const keel_compile_desc *desc, keel_value_type *type,
                     keel_diag *diag);

/* Checks and compiles. The program is counted. NULL, with a message, if the check fails. */
keel_program *keel_expr_compile(const keel_expr *expr, const keel_compile_desc *desc,
                                keel_diag *diag);

/* Evaluates once, with a value of the described type for each name that exists. The bits are
 * those that a program gives. A string result lives in `strings`. */
bool keel_expr_evaluate(const keel_expr *expr, const keel_compile_desc *desc,
                        const keel_value *values, keel_arena *strings, keel_value *result,
                        keel_diag *diag);

/* The same for one that is compiled already. */
keel_value keel_program_evaluate(const keel_program *program, const keel_value *values,
                                 keel_arena *strings);

#endif
