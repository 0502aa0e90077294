/* Walking the names that a config's expressions read. */
#include "config/names.h"

typedef struct {
    keel_name_visitor *visit;
    void *user;
    const keel_config *config;
} walk;

static void visit_term(const walk *w, keel_term term) {
    size_t count = 0;
    const keel_expr_name *names = term.expr ? keel_expr_names(term.expr, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        w->visit(w->user,
                 &(keel_name_use){w->config, &names[i], term.hops[i] == KEEL_NOT_A_PARAMETER});
    }
}

static void visit_setting(const walk *w, const keel_setting *setting) {
    visit_term(w, setting->term);
    for (size_t i = 0; i < setting->count; i++) visit_setting(w, &setting->items[i]);
}

void keel_config_visit_names(const keel_config *config, keel_name_visitor *visit, void *user) {
    walk w = {visit, user, config};
    visit_setting(&w, &config->settings);
    for (size_t i = 0; i < config->parameter_count; i++) visit_setting(&w, &config->parameters[i]);
    for (size_t i = 0; i < config->pick_count; i++) visit_term(&w, config->picks[i].term);
}
