/* Expressions from C. The language is described in docs/expressions.md.
 *
 * The caller releases the expressions and sets of functions that it makes. Any thread may use an
 * expression, each with a tree of its own; a call that is given a place is one on that tree. */
#ifndef KEEL_EXPR_H
#define KEEL_EXPR_H

#include <keel/scope.h>

/* A parsed expression. Counted and immutable. */
typedef struct keel_expr keel_expr;

/* Parses `text`, which has no leading `=` and is copied. Names and types are checked later, where
 * it is used. Returns NULL, with a message, if it does not parse. */
KEEL_API keel_expr *keel_expr_parse(const char *text, keel_diag *diag);

/* A set of functions that C adds to the language. Counted. */
typedef struct keel_functions keel_functions;

enum { KEEL_MAX_FUNCTION_ARGUMENTS = 8 };

typedef struct keel_function_desc {
    const char *name;
    keel_value_type result;
    keel_value_type arguments[KEEL_MAX_FUNCTION_ARGUMENTS]; /* They end at the first KEEL_NONE. */

    /* Must be pure: it is called only when an argument has changed, and once for
     * all the nodes that share its arguments. A string that it returns is copied. A result of
     * the wrong type counts as NaN, false or an empty string. It runs on the thread that asks for
     * the value. */
    keel_value (*call)(void *user, const keel_value *arguments);
    void *user; /* Must outlive the expressions that call the function. */
    const char *doc;
} keel_function_desc;

KEEL_API keel_functions *keel_functions_create(void);

/* Copies `desc` and its strings. Fails, with a message, if the description is incomplete or the
 * name is taken. No other thread may be compiling with the set meanwhile. */
KEEL_API bool keel_functions_add(keel_functions *functions, const keel_function_desc *desc,
                                 keel_diag *diag);

/* Where an expression's names are looked up. Messages go to the tree's. */
typedef struct keel_expr_place {
    keel_tree *tree; /* Required. */
    keel_scope scope;
    const keel_functions *functions; /* Optional; retained while it is needed. */
} keel_expr_place;

/* Evaluates it once. KEEL_NONE if a name is missing or a type is wrong. Text is valid until the
 * next call. */
KEEL_API keel_value keel_expr_value(const keel_expr *expr, keel_expr_place place);

/* Compiles it as the scope's symbol `name`, in place of any there is. It follows what it reads. */
KEEL_API bool keel_expr_define(const keel_expr *expr, keel_expr_place place, const char *name);

/* Compiles it, and keeps the field at `path` of `object` equal to it. That ends with the scope, or
 * when the result is given to keel_scope_destroy; the field then has its default again. Returns
 * {0} if the field cannot be found or the expression does not fit it. `object` must outlive the
 * binding. */
KEEL_API keel_scope keel_expr_bind(const keel_expr *expr, keel_expr_place place,
                                   const keel_type *type, void *object, const char *path);

#endif
