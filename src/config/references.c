/* Listing definitions and references. The references are found by resolving each definition again
 * and noting every name that is followed, so they cannot disagree with the resolver. */
#include "config/resolver.h"

void keel_record(keel_pass *pass, keel_written name, const keel_kind *kind,
                 const keel_definition *target, const char *path) {
    keel_recorder *recorder = pass->recorder;
    if (!recorder || !recorder->visit || !name.env->holder) return;
    /* An asset is followed as a config and then as a file, and is one reference. */
    const keel_definition *holder = name.env->holder;
    uint64_t key[] = {(uintptr_t)holder->sheet, name.node->start, (uintptr_t)target,
                      keel_hash_text(0, path)};
    keel_map_entry *seen = keel_map_put(&recorder->seen, key, sizeof key);
    if (seen->value) return;
    seen->value = recorder;
    keel_reference reference = {.holder = &holder->site,
                                .kind = kind ? &kind->desc : NULL,
                                .target = target ? &target->site : NULL,
                                .path = path,
                                .node = name.node};
    recorder->visit(recorder->user, &reference);
}

static bool is_sought(const keel_parameter_search *search, const keel_parameter *parameter) {
    if (!parameter) return false;
    keel_location a = parameter->key->where, b = search->declared;
    return a.line == b.line && a.column == b.column && keel_same(a.source->path, b.source->path);
}

void keel_record_argument(keel_pass *pass, const keel_parameter *parameter, keel_location where) {
    const keel_parameter_search *search = pass->recorder ? pass->recorder->search : NULL;
    if (search && is_sought(search, parameter))
        search->visit(search->user, KEEL_MENTION_ARGUMENT, where);
}

void keel_record_name(keel_pass *pass, keel_written text, const char *name) {
    const keel_parameter_search *search = pass->recorder ? pass->recorder->search : NULL;
    const keel_frame *frame = NULL;
    if (!search || !is_sought(search, keel_find_visible(text.env, search->name, &frame))) return;
    bool reads_it = keel_same(name, search->name);
    if (reads_it ? keel_find_visible(text.env, search->new_name, &frame) != NULL
                 : keel_same(name, search->new_name)) {
        search->visit(search->user, KEEL_MENTION_CLASH, text.node->where);
    } else if (reads_it) {
        search->visit(search->user, KEEL_MENTION_EXPRESSION, text.node->where);
    }
}

static void resolve_and_forget(keel_pass *pass, keel_definition *definition) {
    keel_release(keel_resolve_body(pass, definition));
    keel_cache_free(pass->cache);
    keel_arena_reset(&pass->scratch);
    pass->made = 0;
}

void keel_configs_discover(keel_configs *configs, const keel_paths *paths) {
    size_t known = configs->sheets.count;
    for (size_t i = 0; i < paths->count; i++) keel_configs_adopt(configs, paths->items[i]);
    keel_map cache = {0};
    keel_pass pass = keel_pass_begin(configs, NULL);
    pass.cache = &cache;
    for (size_t i = known; i < configs->sheets.count; i++) {
        const keel_sheet *sheet = configs->sheets.entries[i].value;
        for (size_t k = 0; k < sheet->definitions.count; k++)
            resolve_and_forget(&pass, sheet->definitions.items[k]);
    }
    keel_pass_end(&pass);
}

void keel_configs_visit_sites(keel_configs *configs,
                              void (*visit)(void *user, const keel_config_site *site), void *user) {
    for (size_t i = 0; i < configs->sheets.count; i++) {
        const keel_sheet *sheet = configs->sheets.entries[i].value;
        for (size_t k = 0; k < sheet->definitions.count; k++) {
            visit(user, &sheet->definitions.items[k]->site);
        }
    }
}

static void record_all(keel_configs *configs, keel_recorder recorder) {
    keel_map cache = {0};
    keel_pass pass = keel_pass_begin(configs, NULL);
    pass.recorder = &recorder;
    pass.cache = &cache;
    for (size_t i = 0; i < configs->sheets.count; i++) {
        const keel_sheet *sheet = configs->sheets.entries[i].value;
        for (size_t k = 0; k < sheet->definitions.count; k++)
            resolve_and_forget(&pass, sheet->definitions.items[k]);
    }
    keel_pass_end(&pass);
    keel_map_free(&recorder.seen);
}

void keel_configs_visit_references(keel_configs *configs,
                                   void (*visit)(void *user, const keel_reference *reference),
                                   void *user) {
    record_all(configs, (keel_recorder){.visit = visit, .user = user});
}

void keel_configs_search_parameter(keel_configs *configs, const keel_parameter_search *search) {
    record_all(configs, (keel_recorder){.search = search});
}
