/* Misuse of reflect.h, scope.h, expr.h and config.h. */
#include <keel/config.h>

#include "api/misuse.h"

typedef struct {
    float weight;
    const char *label;
    keel_value any;
} Crate;
KEEL_TYPE(Crate, KEEL_FIELD(weight), KEEL_FIELD(label), KEEL_FIELD(any));

static void hear(void *user, const char *name, keel_value value) {
    (void)user, (void)name, (void)value;
}

TEST(an_object_refuses_wrong_paths_and_values) {
    keel_diag diag = {0};
    const keel_type *type = KEEL_TYPE_OF(Crate);
    Crate crate = {0};
    prints(keel_type_field(NULL, 0, NULL), "keel_type_field");
    prints((keel_type_init(NULL, &crate), false), "keel_type_init");
    prints((keel_type_init(type, NULL), false), "keel_type_init");
    reports(&diag, keel_object_get(NULL, &crate, "weight", NULL, &diag), "keel_object_get");
    reports(&diag, keel_object_get(type, NULL, "weight", NULL, &diag), "keel_object_get");
    reports(&diag, keel_object_get(type, &crate, NULL, NULL, &diag), "keel_object_get");
    reports(&diag, keel_object_get(type, &crate, "wait", NULL, &diag), "wait");
    reports(&diag, keel_object_set(type, &crate, NULL, keel_number(1), &diag), "keel_object_set");
    reports(&diag, keel_object_set(type, &crate, "weight[3]", keel_number(1), &diag), "weight");
    reports(&diag, keel_object_set(type, &crate, "any", WRONG_VALUE, &diag), "valid value");
    reports(&diag, keel_object_set(type, &crate, "label", NO_TEXT, &diag), "valid value");
    assert_false(keel_value_equal(WRONG_VALUE, WRONG_VALUE));
    assert_true(keel_type_field(type, 2, NULL) && !keel_type_field(type, SIZE_MAX, NULL));
    assert_true(keel_object_get(type, &crate, "weight", NULL, NULL));
}

TEST(a_tree_with_no_list_prints_its_errors) {
    keel_tree *tree = keel_tree_create(NULL);
    keel_expr *expr = keel_expr_parse("missing", NULL);
    keel_expr_place place = {.tree = tree, .scope = keel_tree_root(tree)};
    prints(keel_scope_destroy(tree, (keel_scope){0}), "keel_scope_destroy");
    prints(keel_scope_destroy(tree, (keel_scope){0}), "keel_scope_destroy");
    prints(keel_expr_value(expr, place).type, "missing");
    prints(keel_expr_define(expr, place, "sum"), "missing");
    keel_release(expr);
    keel_tree_destroy(tree);
}

TEST(each_call_on_a_scope_that_is_not_there_names_itself) {
    keel_diag diag = {0};
    keel_tree *tree = keel_tree_create(&diag);
    keel_scope root = keel_tree_root(tree), gone = keel_scope_create(tree, NULL);
    assert_true(keel_scope_destroy(tree, gone));
    assert_int_equal(keel_scope_create(tree, NULL).slot, gone.slot);
    keel_expr *expr = keel_expr_parse("1", NULL);
    const keel_type *type = KEEL_TYPE_OF(Crate);
    Crate crate = {0};
    const keel_scope scopes[] = {gone, {0}, {UINT32_MAX, 1}};
    for (const keel_scope *at = scopes; at < scopes + 3; at++) {
        keel_expr_place place = {.tree = tree, .scope = *at};
        assert_false(keel_scope_exists(tree, *at));
        if (at->slot)
            reports(&diag, keel_scope_create(tree, &(keel_scope_desc){.parent = *at}).slot,
                    "keel_scope_create");
        reports(&diag, keel_scope_destroy(tree, *at), "keel_scope_destroy");
        reports(&diag, keel_scope_move(tree, *at, root), "keel_scope_move");
        reports(&diag, keel_scope_move(tree, root, *at), "keel_scope_move");
        reports(&diag, keel_scope_name(tree, *at), "keel_scope_name");
        reports(&diag, keel_scope_parent(tree, *at).slot, "keel_scope_parent");
        reports(&diag, keel_scope_first_child(tree, *at).slot, "keel_scope_first_child");
        reports(&diag, keel_scope_next_sibling(tree, *at).slot, "keel_scope_next_sibling");
        reports(&diag, keel_scope_put(tree, *at, "a", keel_number(1)), "keel_scope_put");
        reports(&diag, keel_scope_attach(tree, *at, "a"), "keel_scope_attach");
        reports(&diag, keel_scope_remove(tree, *at, "a"), "keel_scope_remove");
        reports(&diag, keel_scope_get(tree, *at, "a", (keel_value){0}).type, "keel_scope_get");
        reports(&diag, keel_scope_symbol(tree, *at, 0, NULL, NULL), "keel_scope_symbol");
        reports(&diag, keel_scope_refresh(tree, *at), "keel_scope_refresh");
        reports(&diag, keel_scope_owner(tree, *at, type), "keel_scope_owner");
        reports(&diag, keel_scope_call(tree, *at, "a", NULL, 0, NULL), "keel_scope_call");
        reports(&diag, keel_scope_listen(tree, *at, "a", hear, NULL).slot, "keel_scope_listen");
        reports(&diag, keel_expr_value(expr, place).type, "keel_expr_value");
        reports(&diag, keel_expr_define(expr, place, "a"), "keel_expr_define");
        reports(&diag, keel_expr_bind(expr, place, type, &crate, "weight").slot, "keel_expr_bind");
    }
    keel_release(expr);
    keel_tree_destroy(tree);
}

static keel_scope owned_by(keel_tree *tree, keel_owner_desc owner) {
    return keel_scope_create(tree, &(keel_scope_desc){.owner = owner});
}

TEST(a_scope_refuses_what_is_missing_or_wrong) {
    keel_diag diag = {0};
    keel_tree *tree = keel_tree_create(&diag);
    keel_scope root = keel_tree_root(tree);
    const keel_scope_function unnamed = {0};
    reports(&diag, owned_by(tree, (keel_owner_desc){.type = KEEL_TYPE_OF(Crate)}).slot, "object");
    reports(&diag, owned_by(tree, (keel_owner_desc){.function_count = 1}).slot, "function");
    reports(&diag, owned_by(tree, (keel_owner_desc){NULL, NULL, &unnamed, 1}).slot, "function");
    reports(&diag, (keel_tree_end(tree), false), "keel_tree_end");
    reports(&diag, keel_scope_put(tree, root, NULL, keel_number(1)), "no name");
    reports(&diag, keel_scope_put(tree, root, "a", WRONG_VALUE), "keel_scope_put");
    reports(&diag, keel_scope_put(tree, root, "a", NO_TEXT), "keel_scope_put");
    reports(&diag, keel_scope_attach(tree, root, NULL), "no name");
    reports(&diag, keel_scope_attach(tree, root, "a"), "\"a\"");
    reports(&diag, keel_scope_remove(tree, root, NULL), "no name");
    reports(&diag, keel_scope_get(tree, root, NULL, (keel_value){0}).type, "no name");
    reports(&diag, keel_scope_get(tree, root, "a", WRONG_VALUE).number != 0, "fallback");
    reports(&diag, keel_scope_owner(tree, root, NULL), "no type");
    reports(&diag, keel_scope_call(tree, root, NULL, NULL, 0, NULL), "no name");
    reports(&diag, keel_scope_call(tree, root, "a", NULL, 1, NULL), "no arguments");
    reports(&diag, keel_scope_call(tree, root, "a", NULL, 0, NULL), "\"a\"");
    reports(&diag, keel_scope_listen(tree, root, "a", NULL, NULL).slot, "no listener");
    keel_tree_destroy(tree);
}

TEST(a_scope_lists_its_own_symbols_in_order) {
    keel_tree *tree = keel_tree_create(NULL);
    keel_scope scope = keel_scope_create(tree, NULL);
    keel_scope_put(tree, keel_tree_root(tree), "outer", keel_number(1));
    keel_scope_put(tree, scope, "z", keel_number(2));
    keel_scope_put(tree, scope, "a", keel_string("three"));
    const char *name = NULL;
    keel_value value;
    assert_true(keel_scope_symbol(tree, scope, 0, &name, NULL));
    assert_string_equal(name, "z");
    assert_true(keel_scope_symbol(tree, scope, 1, NULL, &value));
    assert_string_equal(value.text, "three");
    assert_false(keel_scope_symbol(tree, scope, 2, &name, &value));
    keel_tree_destroy(tree);
}

static keel_value first(void *user, const keel_value *arguments) {
    (void)user;
    return arguments[0];
}

TEST(an_expression_refuses_what_is_missing_or_wrong) {
    keel_diag diag = {0};
    keel_tree *tree = keel_tree_create(&diag);
    keel_expr_place place = {.tree = tree, .scope = keel_tree_root(tree)}, nowhere = {0};
    keel_expr *expr = keel_expr_parse("1", NULL);
    const keel_type *type = KEEL_TYPE_OF(Crate);
    Crate crate = {0};
    reports(&diag, keel_expr_parse(NULL, &diag), "expression");
    prints(keel_expr_value(expr, nowhere).type, "no tree");
    prints(keel_expr_define(expr, nowhere, "a"), "no tree");
    prints(keel_expr_bind(expr, nowhere, type, &crate, "weight").slot, "no tree");
    reports(&diag, keel_expr_value(NULL, place).type, "no expression");
    reports(&diag, keel_expr_define(expr, place, NULL), "no name");
    reports(&diag, keel_expr_bind(expr, place, NULL, &crate, "weight").slot, "keel_expr_bind");
    reports(&diag, keel_expr_bind(expr, place, type, NULL, "weight").slot, "keel_expr_bind");
    reports(&diag, keel_expr_bind(expr, place, type, &crate, NULL).slot, "keel_expr_bind");
    reports(&diag, keel_expr_bind(expr, place, type, &crate, "wait").slot, "wait");

    keel_functions *functions = keel_functions_create();
    const keel_value_type wrong = (keel_value_type)WRONG;
    const keel_function_desc descs[] = {{NULL, KEEL_NUMBER, .call = first},
                                        {"f", KEEL_NUMBER, .call = NULL},
                                        {"f", wrong, .call = first},
                                        {"f", KEEL_NUMBER, {wrong}, .call = first}};
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++)
        reports(&diag, keel_functions_add(functions, &descs[i], &diag), "cannot add");
    reports(&diag, keel_functions_add(functions, NULL, &diag), "no desc");
    keel_release(functions);
    keel_release(expr);
    keel_tree_destroy(tree);
}

static keel_configs *crate_configs(void) {
    static const char text[] = "crate: {Box: {params: {size: 1}}}";
    keel_archive *root =
        keel_memory_archive_create(&(keel_memory_file){"config/a.yaml", text, strlen(text)}, 1);
    keel_vfs *vfs = keel_vfs_create(root);
    keel_configs *configs = keel_configs_create(&(keel_configs_desc){.vfs = vfs});
    keel_release(vfs);
    keel_release(root);
    require(keel_configs_add_kind(configs, &(keel_kind_desc){"crate", .type = KEEL_TYPE_OF(Crate)},
                                  NULL));
    return configs;
}

TEST(configs_refuse_what_is_missing_or_wrong) {
    keel_diag diag = {0};
    keel_configs *configs = crate_configs();
    const keel_type *type = KEEL_TYPE_OF(Crate);
    prints(keel_configs_create(NULL), "`vfs`");
    prints(keel_configs_create(&(keel_configs_desc){0}), "`vfs`");
    prints(keel_configs_names(configs, NULL, ""), "keel_configs_names");
    prints(keel_configs_listen(configs, NULL, NULL), "keel_configs_listen");
    reports(&diag, keel_configs_add_kind(configs, NULL, &diag), "no desc");
    reports(&diag, keel_configs_add_kind(configs, &(keel_kind_desc){.type = type}, &diag), "name");
    reports(&diag, keel_configs_add_kind(configs, &(keel_kind_desc){.name = "a"}, &diag), "type");
    reports(&diag, keel_configs_add_variant(configs, NULL, type, &diag), "name");
    reports(&diag, keel_configs_add_variant(configs, "load", NULL, &diag), "type");
    reports(&diag, keel_configs_get(configs, "crate", "Box", NULL, 0, &diag), "keel_configs_load");
    reports(&diag, keel_configs_reload(configs, NULL, 0, &diag), "load configs");

    assert_true(keel_configs_load(configs, &diag));
    reports(&diag, keel_configs_get(configs, NULL, "Box", NULL, 0, &diag), "no kind");
    reports(&diag, keel_configs_get(configs, "crate", NULL, NULL, 0, &diag), "NULL");
    reports(&diag, keel_configs_get(configs, "crate", "Bag", NULL, 0, &diag), "Bag");
    reports(&diag, keel_configs_get(configs, "crate", "Box", NULL, 1, &diag), "no name");
    const keel_argument wrong[] = {
        {NULL, keel_number(1)}, {"size", WRONG_VALUE}, {"size", NO_TEXT}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        reports(&diag, keel_configs_get(configs, "crate", "Box", &wrong[i], 1, &diag),
                "keel_configs_get");
    reports(&diag, keel_configs_reload(configs, NULL, 1, &diag), "no path");
    reports(&diag, keel_configs_reload(configs, (const char *[]){NULL}, 1, &diag), "no path");

    const keel_config *box = keel_configs_get(configs, "crate", "Box", NULL, 0, &diag);
    assert_null(keel_config_data(box, NULL));
    assert_null(keel_config_data(NULL, type));
    assert_false(keel_config_origin(box, NULL).written);
    assert_null(keel_configs_kind(configs, SIZE_MAX));
    keel_configs_unlisten(configs, NULL, NULL);
    keel_release(box);
    keel_configs_destroy(configs);
}

TEST(a_family_lists_its_types_in_the_order_added) {
    keel_configs *configs = crate_configs();
    assert_true(keel_configs_add_variant(configs, "load", KEEL_TYPE_OF(Crate), NULL));
    assert_ptr_equal(keel_configs_variant(configs, "load", 0), KEEL_TYPE_OF(Crate));
    assert_null(keel_configs_variant(configs, "load", 1));
    assert_null(keel_configs_variant(configs, "other", 0));
    assert_null(keel_configs_variant(configs, NULL, 0));
    keel_configs_destroy(configs);
}
