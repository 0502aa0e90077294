/* Rebuilding a tree with the handles that another had. While a tree has a plan, new scopes take the
 * records that were set aside for them, and those that are not in the plan take new ones. */
#ifndef KEEL_SCOPE_PLAN_H
#define KEEL_SCOPE_PLAN_H

#include "scope/tree.h"

/* The tree has only its root. Its records up to `count` are set aside, as retired ones. */
void keel_plan_begin(keel_tree *tree, uint32_t count);

/* Each of these gives one record a use, and is false if the handle cannot be one or its record has
 * a use already. Hidden scopes take their parent's in the order given; free ones are reused in it.
 */
bool keel_plan_scope(keel_tree *tree, keel_scope scope);
bool keel_plan_hidden(keel_tree *tree, uint32_t parent, keel_scope hidden);
bool keel_plan_free(keel_tree *tree, keel_scope next_handle);

/* keel_tree_add, into a record that keel_plan_scope has set aside. */
void keel_plan_add(keel_tree *tree, uint32_t slot, const keel_place_desc *desc);

/* A record that nothing has taken is freed, as if its scope had been destroyed. */
void keel_plan_end(keel_tree *tree);

/* For keel_tree_add: the record that is set aside for it, or 0. */
uint32_t keel_plan_take(keel_tree *tree, const keel_place_desc *desc);

#endif
