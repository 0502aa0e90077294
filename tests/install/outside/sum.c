/* Uses only Keel::core. It is compiled as C++ too. */
#include <keel/expr.h>

int main(void) {
    keel_tree *tree = keel_tree_create(NULL);
    keel_expr *expr = keel_expr_parse("max(40, 1) + 2", NULL);
    keel_expr_place place = {tree, keel_tree_root(tree), NULL};
    keel_value sum = keel_expr_value(expr, place);
    keel_release(expr);
    keel_tree_destroy(tree);
    return sum.number != 42;
}
