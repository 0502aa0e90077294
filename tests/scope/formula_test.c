/* Expressions in scopes, and the tree's columns against the plain meaning of a lookup. */
#include "support/test.h"

#include <keel/expr.h>

typedef struct {
    keel_vec3 size;
    const char *label;
} Sail;
KEEL_TYPE(Sail, KEEL_FIELD(size, .initial = 1, .fills = true), KEEL_FIELD(label));

static keel_diag diag;

static bool define(keel_expr_place place, const char *name, const char *text) {
    keel_expr *expr = keel_expr_parse(text, &diag);
    bool defined = keel_expr_define(expr, place, name);
    keel_release(expr);
    return defined;
}

static keel_scope bind_text(keel_expr_place place, Sail *sail, const char *path, const char *text) {
    keel_expr *expr = keel_expr_parse(text, &diag);
    keel_scope binding = keel_expr_bind(expr, place, KEEL_TYPE_OF(Sail), sail, path);
    keel_release(expr);
    return binding;
}

static double number(keel_expr_place place, const char *name) {
    return keel_scope_get(place.tree, place.scope, name, keel_number(-1)).number;
}

static keel_expr_place new_root(void) {
    keel_diag_clear(&diag);
    keel_tree *tree = keel_tree_create(&diag);
    return (keel_expr_place){.tree = tree, .scope = keel_tree_root(tree)};
}

static keel_expr_place below(keel_expr_place place) {
    place.scope = keel_scope_create(place.tree, &(keel_scope_desc){.parent = place.scope});
    return place;
}

TEST(a_written_symbol_is_detached_on_that_scope_only_until_attached) {
    keel_expr_place root = new_root(), a = below(root), b = below(root);
    keel_scope_put(root.tree, root.scope, "wind", keel_number(1));
    require(define(a, "wind", "wind * 2") && define(b, "wind", "wind * 2"));
    keel_scope_put(root.tree, a.scope, "wind", keel_number(50));
    keel_scope_put(root.tree, root.scope, "wind", keel_number(3));
    require(number(a, "wind") == 50 && number(b, "wind") == 6);
    require(keel_scope_attach(root.tree, a.scope, "wind") && number(a, "wind") == 6);
    assert_silent(&diag);
    keel_tree_destroy(root.tree);
}

TEST(a_bound_field_follows_its_expression_until_the_binding_ends) {
    keel_expr_place root = new_root();
    Sail sail = {0};
    keel_scope_put(root.tree, root.scope, "wind", keel_number(2));
    keel_scope binding = bind_text(root, &sail, "size", "wind + 1");
    bind_text(root, &sail, "label", "'force ' + str(wind)");
    keel_scope_put(root.tree, root.scope, "wind", keel_number(4));
    require(sail.size.z == 5);
    assert_string_equal(sail.label, "force 4");
    keel_scope_destroy(root.tree, binding);
    require(sail.size.z == 1);
    require(!bind_text(root, &sail, "size.x", "wnd").slot);
    assert_said(&diag, "did you mean \"wind\"?");
    keel_tree_destroy(root.tree);
}

TEST(an_expression_is_evaluated_once_where_it_is_asked) {
    keel_expr_place root = new_root();
    keel_scope_put(root.tree, root.scope, "name", keel_string("Tern"));
    keel_expr *expr = keel_expr_parse("app:name + '!'", &diag);
    assert_string_equal(keel_expr_value(expr, below(root)).text, "Tern!");
    keel_release(expr);
    keel_tree_destroy(root.tree);
}

TEST(a_cycle_is_reported_with_its_chain) {
    keel_expr_place root = new_root();
    require(define(root, "a", "b ?? 1") && !define(root, "b", "a + 1"));
    assert_said(&diag, "cycle: a -> b -> a");
    keel_tree_destroy(root.tree);
}

static int calls;

static keel_value counted(void *user, const keel_value *arguments) {
    (void)user;
    calls++;
    return arguments[0];
}

TEST(a_change_evaluates_its_dependants_and_nothing_else) {
    keel_expr_place root = new_root();
    keel_functions *functions = keel_functions_create();
    keel_function_desc desc = {
        .name = "counted", .result = KEEL_NUMBER, .arguments = {KEEL_NUMBER}, .call = counted};
    require(keel_functions_add(functions, &desc, &diag));
    root.functions = functions;
    keel_expr_place groups[20];
    for (int g = 0; g < 20; g++) {
        groups[g] = below(root);
        keel_scope_put(root.tree, groups[g].scope, "wind", keel_number(g));
        for (int i = 0; i < 10; i++) {
            keel_expr_place leaf = below(groups[g]);
            keel_scope_put(root.tree, leaf.scope, "own", keel_number(i));
            require(define(leaf, "x", "counted(floor(wind) + own)"));
        }
    }
    calls = 0;
    keel_scope_put(root.tree, root.scope, "wind", keel_number(1));
    keel_scope_put(root.tree, root.scope, "tide", keel_number(1));
    require(calls == 0);
    keel_scope_put(root.tree, groups[7].scope, "wind", keel_number(99));
    assert_int_equal(calls, 10);
    keel_release(functions);
    keel_tree_destroy(root.tree);
}

enum { SCOPES = 300 };

static void change_at_random(keel_expr_place *places, uint64_t *seed) {
    keel_expr_place *at = &places[1 + test_below(seed, SCOPES - 1)],
                    other = places[test_below(seed, SCOPES)];
    keel_tree *tree = at->tree;
    if (!keel_scope_exists(tree, other.scope)) other = places[0];
    if (!keel_scope_exists(tree, at->scope)) {
        *at = below(other);
        require(define(*at, "sum", "(sum ?? 0) + (a ?? 100) + 2 * (b ?? 7)"));
        return;
    }
    const char *name = test_below(seed, 2) ? "a" : "b";
    size_t choice = test_below(seed, 40);
    if (choice == 0) keel_scope_destroy(tree, at->scope);
    if (choice >= 1 && choice < 10) keel_scope_move(tree, at->scope, other.scope);
    if (choice >= 10 && choice < 20) keel_scope_remove(tree, other.scope, name);
    if (choice >= 20)
        keel_scope_put(tree, other.scope, name, keel_number((double)test_below(seed, 50)));
}

static void check_sum(keel_expr_place place) {
    keel_value above = keel_scope_get(place.tree, keel_scope_parent(place.tree, place.scope), "sum",
                                      keel_number(0));
    double a = keel_scope_get(place.tree, place.scope, "a", keel_number(100)).number;
    double b = keel_scope_get(place.tree, place.scope, "b", keel_number(7)).number;
    assert_near(number(place, "sum"), above.number + a + 2 * b, 0);
}

TEST(after_any_changes_every_formula_agrees_with_a_fresh_lookup) {
    keel_expr_place places[SCOPES] = {new_root()};
    keel_tree *tree = places[0].tree;
    for (size_t i = 1; i < SCOPES; i++) places[i].tree = tree;
    uint64_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        keel_tree_begin(tree);
        for (size_t n = 1 + test_below(&seed, 5); n > 0; n--) change_at_random(places, &seed);
        keel_tree_end(tree);
        for (size_t i = 1; i < SCOPES; i++) {
            if (keel_scope_exists(tree, places[i].scope)) check_sum(places[i]);
        }
    }
    keel_tree_destroy(tree);
    keel_diag_clear(&diag);
}
