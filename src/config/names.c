/* Walking the names that a config's expressions read. */
#include "config/names.h"

#include <string.h>

typedef struct {
    keel_name_visitor *visit;
    void *user;
    const keel_config *config;
} walk;

int keel_term_item_input(keel_term term, size_t index, const char *per_item) {
    enum { MOST_INPUTS = 8 };
    size_t count = 0;
    const keel_expr_name *name = &keel_expr_names(term.expr, &count)[index];
    if (term.hops[index] != KEEL_NOT_A_PARAMETER || name->scope || keel_name_is_remote(name))
        return -1;
    for (int input = 0; per_item && *per_item && input < MOST_INPUTS; input++) {
        size_t size = strcspn(per_item, " ");
        if (strncmp(per_item, name->name, size) == 0 && !name->name[size]) return input;
        per_item += size + strspn(per_item + size, " ");
    }
    return -1;
}

static void visit_term(const walk *w, keel_term term, const char *per_item) {
    size_t count = 0;
    const keel_expr_name *names = term.expr ? keel_expr_names(term.expr, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (keel_term_item_input(term, i, per_item) >= 0) continue;
        w->visit(w->user,
                 &(keel_name_use){w->config, &names[i], term.hops[i] == KEEL_NOT_A_PARAMETER});
    }
}

static void visit_setting(const walk *w, const keel_setting *setting) {
    visit_term(w, setting->term, setting->field ? setting->field->per_item : NULL);
    for (size_t i = 0; i < setting->count; i++) visit_setting(w, &setting->items[i]);
}

void keel_config_visit_names(const keel_config *config, keel_name_visitor *visit, void *user) {
    walk w = {visit, user, config};
    visit_setting(&w, &config->settings);
    for (size_t i = 0; i < config->parameter_count; i++) visit_setting(&w, &config->parameters[i]);
    for (size_t i = 0; i < config->pick_count; i++) visit_term(&w, config->picks[i].term, NULL);
}
