/* Expressions from C. The language is described in docs/expressions.md. */
#ifndef KEEL_EXPR_H
#define KEEL_EXPR_H

#include <keel/reflect.h>

/* A parsed expression. Counted. */
typedef struct keel_expr keel_expr;

/* A set of functions that C adds to the language. Counted. */
typedef struct keel_functions keel_functions;

#endif
