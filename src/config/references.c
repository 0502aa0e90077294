/* Listing definitions and references. The references are found by resolving each definition again
 * and noting every name that is followed, so they cannot disagree with the resolver. */
#include "config/resolver.h"

void keel_record(keel_pass *pass, keel_written name, const keel_kind *kind,
                 const keel_definition *target, const char *path) {
    keel_recorder *recorder = pass->recorder;
    if (!recorder || !name.env->holder) return;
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

static void resolve_and_forget(keel_pass *pass, keel_definition *definition) {
    keel_release(keel_resolve_body(pass, definition));
    keel_cache_free(pass->cache);
    keel_arena_reset(&pass->scratch);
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

void keel_configs_visit_references(keel_configs *configs,
                                   void (*visit)(void *user, const keel_reference *reference),
                                   void *user) {
    keel_recorder recorder = {.visit = visit, .user = user};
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
