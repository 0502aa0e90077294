/* Expressions in scopes, from C. */
#include "base/diag.h"
#include "expr/formula.h"
#include "reflect/value.h"
#include "scope/watcher.h"

static bool check_call(const keel_expr *expr, keel_expr_place place, const char *call) {
    if (!place.tree) return KEEL_FAIL(KEEL_STDERR, KEEL_NOWHERE, "%s was given no tree", call);
    if (!keel_tree_check(place.tree, place.scope, call)) return false;
    return expr || KEEL_FAIL(place.tree->diag, KEEL_NOWHERE, "%s was given no expression", call);
}

keel_value keel_expr_value(const keel_expr *expr, keel_expr_place place) {
    keel_value result = {0}, values[KEEL_MOST_READS];
    if (!check_call(expr, place, __func__)) return result;
    keel_tree *tree = place.tree;
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(expr, &count);
    keel_name_type types[KEEL_MOST_READS];
    for (size_t i = 0; i < count; i++) {
        values[i] = keel_tree_read(tree, place.scope.slot,
                                   (keel_read){.scope = names[i].scope, .name = names[i].name});
        types[i] = (keel_name_type){.type = values[i].type};
        if (values[i].type == KEEL_NONE)
            types[i].likely = keel_tree_likely(tree, place.scope.slot, names[i].name);
    }
    keel_arena_reset(&tree->answers);
    keel_compile_desc desc = {.names = types, .functions = place.functions};
    return keel_expr_evaluate(expr, &desc, values, &tree->answers, &result, tree->diag)
               ? result
               : (keel_value){0};
}

static keel_formula *formula_in(const keel_expr *expr, keel_expr_place place) {
    return keel_formula_create(&(keel_formula_desc){.expr = expr, .functions = place.functions});
}

static bool compiled(const keel_tree *tree, uint32_t scope, const keel_slot *slot) {
    keel_row row = keel_row_at(tree, scope);
    int index =
        keel_layout_find(keel_chunk_layout(row.chunk), slot->role, keel_interned(tree, slot->name));
    return row.chunk->table->columns[index].program != NULL;
}

bool keel_expr_define(const keel_expr *expr, keel_expr_place place, const char *name) {
    if (!check_call(expr, place, __func__)) return false;
    keel_tree *tree = place.tree;
    if (!name || !*name)
        return KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s was given no name", __func__);
    uint32_t scope = place.scope.slot;
    keel_slot slot = {.name = name, .formula = formula_in(expr, place)};
    keel_layout *layout =
        keel_layout_with(keel_layout_at(tree, scope), keel_record_at(tree, scope)->name, slot);
    keel_tree_fit(tree, scope, layout);
    keel_tree_attach(tree, scope, slot.role, name);
    keel_release(layout);
    keel_release(slot.formula);
    bool good = compiled(tree, scope, &slot);
    keel_tree_changed(tree);
    return good;
}

keel_scope keel_expr_bind(const keel_expr *expr, keel_expr_place place, const keel_type *type,
                          void *object, const char *path) {
    keel_tree *tree = place.tree;
    keel_place field;
    if (!check_call(expr, place, __func__) ||
        !KEEL_GIVEN(tree->diag, type && object && path, "type, object or path") ||
        !keel_place_find(type, object, path, &field, tree->diag))
        return (keel_scope){0};
    keel_slot slot = {.name = field.field->name,
                      .role = KEEL_ROLE_FIELD,
                      .type =
                          field.component < 0 ? keel_type_holds(field.field->type()) : KEEL_NUMBER,
                      .fills = field.field->fills,
                      .formula = formula_in(expr, place)};
    keel_watcher *watcher = keel_watcher_add(tree, place.scope.slot, NULL, &slot);
    keel_release(slot.formula);
    if (!compiled(tree, watcher->slot, &slot)) {
        keel_tree_remove(tree, watcher->slot);
        return (keel_scope){0};
    }
    watcher->place = field;
    keel_scope binding = keel_handle_at(tree, watcher->slot);
    keel_tree_changed(tree);
    return binding;
}
