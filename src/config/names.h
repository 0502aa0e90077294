#ifndef KEEL_CONFIG_NAMES_H
#define KEEL_CONFIG_NAMES_H

#include "config/resolved.h"
#include "expr/program.h"

typedef struct keel_name_use {
    const keel_config *config;
    const keel_expr_name *name;
    bool is_symbol; /* Otherwise a parameter. */
} keel_name_use;

typedef void keel_name_visitor(void *user, const keel_name_use *use);

/* Which of a field's `per_item` names, which may be NULL, the term's name at `index` is; or -1. */
int keel_term_item_input(keel_term term, size_t index, const char *per_item);

/* Visits each name in its fields, parameters and picks, but not in the configs that it holds. */
void keel_config_visit_names(const keel_config *config, keel_name_visitor *visit, void *user);

#endif
