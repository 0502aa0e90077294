/* The new text of each scalar that names a parameter. */
#include "refs/rename.h"

#include "base/accents.h"
#include "base/diag.h"
#include "config/edit_patch.h"
#include "config/explain.h"
#include "expr/program.h"
#include "expr/token.h"
#include "reflect/path.h"

typedef struct {
    keel_renaming *plan;
    keel_configs *configs;
    const char *old, *name;
    keel_diag *diag;
    keel_map seen;
    bool good;
} renamer;

/* Not `true` or `pi`, say. */
static bool reads_as_a_name(const char *name) {
    keel_expr *expr = keel_expr_parse_at(name, KEEL_NOWHERE, NULL);
    size_t count = 0;
    const keel_expr_name *names = expr ? keel_expr_names(expr, &count) : NULL;
    bool is_name = count == 1 && keel_same(names->name, name);
    keel_release(expr);
    return is_name;
}

/* A word after a dot is a member, and one before a bracket is a function. */
static void reword_expression(const renamer *r, const char *text, keel_text *out) {
    keel_token token = {.text = text + 1};
    bool is_member = false;
    while (keel_token_next(&token, NULL) && token.kind != KEEL_TOKEN_END) {
        const char *after = token.text + token.size;
        const char *word = keel_arena_copy(&r->plan->strings, token.text, token.size);
        if (!is_member && keel_same_composed(word, r->old) &&
            after[strspn(after, " \t\n")] != '(') {
            keel_text_format(out, "%.*s%s", (int)(token.text - text), text, r->name);
            text = after;
        }
        is_member = keel_token_is(&token, ".");
    }
    keel_text_add(out, text);
}

static void reword_path(const renamer *r, const char *text, keel_text *out) {
    keel_path path = {0};
    keel_path_parse(text, &r->plan->strings, &path, KEEL_NOWHERE, NULL);
    for (size_t i = 0; i < path.count; i++) {
        keel_step step = path.steps[i];
        if (i && keel_same(path.steps[i - 1].key, "with") && keel_same(step.key, r->old))
            step.key = r->name;
        keel_path_add(out, step);
    }
}

/* What an alias holds is found where it is written. */
static const keel_yaml_node *scalar_at(const keel_yaml_node *node, keel_location where) {
    if (node->form == KEEL_YAML_SCALAR)
        return node->where.line == where.line && node->where.column == where.column ? node : NULL;
    const keel_yaml_node *found = NULL;
    for (size_t i = 0; !found && !node->alias && i < node->count; i++) {
        const keel_yaml_node *key = keel_yaml_key_at(node, i);
        if (key) found = scalar_at(key, where);
        if (!found) found = scalar_at(keel_yaml_value_at(node, i), where);
    }
    return found;
}

static bool plan_mention(renamer *r, keel_mention mention, keel_location where) {
    if (mention == KEEL_MENTION_CLASH)
        return KEEL_FAIL(r->diag, where,
                         "\"%s\" means something else here already; choose another name", r->name);
    if (mention == KEEL_MENTION_EXPRESSION && !reads_as_a_name(r->name))
        return KEEL_FAIL(
            r->diag, where,
            "this expression could not read a parameter called \"%s\"; use letters, digits and _",
            r->name);
    const keel_yaml *yaml = keel_configs_file(r->configs, where.source->path);
    const keel_yaml_node *node = yaml ? scalar_at(yaml->root, where) : NULL;
    if (!node) return KEEL_FAIL(r->diag, where, "the name cannot be changed here");
    keel_text text = {0};
    if (mention == KEEL_MENTION_EXPRESSION) {
        reword_expression(r, node->text, &text);
    } else if (keel_same(node->text, r->old)) {
        keel_text_add(&text, r->name);
    } else {
        reword_path(r, node->text, &text);
    }
    keel_rename_reword(r->plan, yaml, where,
                       keel_arena_text(&r->plan->strings, keel_text_get(&text)));
    keel_text_free(&text);
    return true;
}

static void visit(void *user, keel_mention mention, keel_location where) {
    renamer *r = user;
    if (!where.source) return; /* The C gave that argument. */
    uint64_t key[] = {(uintptr_t)where.source, where.line, where.column, mention};
    keel_map_entry *seen = keel_map_put(&r->seen, key, sizeof key);
    if (!seen->value) r->good &= plan_mention(r, mention, where);
    seen->value = r;
}

bool keel_rename_plan_parameter(keel_renaming *plan, keel_configs *configs,
                                const keel_yaml_node *key, const char *name, keel_diag *diag) {
    renamer r = {plan, configs, key->text, name, diag, .good = true};
    visit(&r, KEEL_MENTION_ARGUMENT, key->where);
    keel_configs_search_parameter(configs,
                                  &(keel_parameter_search){key->where, key->text, name, visit, &r});
    keel_map_free(&r.seen);
    return r.good && keel_rename_finish_plan(plan, diag);
}
