/* Expressions as the tree's formulas. */
#ifndef KEEL_EXPR_FORMULA_H
#define KEEL_EXPR_FORMULA_H

#include "expr/program.h"
#include "scope/layout.h"

typedef struct keel_formula_desc {
    const keel_expr *expr;
    const keel_read *reads; /* One for each of its names; NULL reads them all as symbols. */
    const keel_functions *functions;
    const char *per_item; /* More names to suggest for one that is missing; not copied. */
    bool by_place; /* Equal text in another place is another formula, with its own messages. */
} keel_formula_desc;

/* Counted. It keeps what it needs of `desc`. */
keel_formula *keel_formula_create(const keel_formula_desc *desc);

#endif
