#include "wire/wiring.h"

#include "base/diag.h"
#include "base/text.h"
#include "wire/commands.h"

keel_wiring *keel_wiring_create(keel_diag *diag) {
    keel_wiring *wiring = keel_alloc(1, sizeof *wiring);
    wiring->diag = diag;
    wiring->limit = KEEL_WIRE_DEEPEST;
    return wiring;
}

void keel_wiring_destroy(keel_wiring *wiring) {
    keel_runs_free(wiring);
    for (size_t i = 0; i < wiring->contexts.count; i++) free(wiring->contexts.items[i]);
    KEEL_ARRAY_FREE(wiring->contexts);
    KEEL_ARRAY_FREE(wiring->doomed);
    KEEL_ARRAY_FREE(wiring->sparse_channels);
    KEEL_ARRAY_FREE(wiring->garbage);
    keel_map_free(&wiring->members);
    keel_map_free(&wiring->subscriptions);
    keel_map_free(&wiring->attached);
    keel_map_free(&wiring->views);
    keel_map_free(&wiring->names);
    keel_arena_free(&wiring->restored_values);
    free(wiring);
}

static void say(const keel_wiring *wiring, keel_severity severity, keel_site site,
                const char *text) {
    keel_source file = {.path = site.file};
    keel_location where = {site.file ? &file : NULL, site.line, site.line != 0};
    keel_report(keel_diag_or_stderr(wiring ? wiring->diag : NULL), severity, where, "%s", text);
}

void keel_wiring_error(const keel_wiring *wiring, keel_site site, const char *format, ...) {
    keel_text text = {0};
    keel_text_format(&text, "%s: ", site.call ? site.call : "wiring");
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(&text, format, arguments);
    va_end(arguments);
    say(wiring, KEEL_ERROR, site, text.bytes);
    keel_text_free(&text);
}

void keel_wiring_duplicate(const keel_wiring *wiring, keel_site site, const char *what,
                           keel_site first) {
    keel_wiring_error(wiring, site, "%s is bound already", what);
    say(wiring, KEEL_NOTE, first, "it was first bound here");
}

const char *keel_wiring_name(keel_wiring *wiring, const char *name) {
    if (!name) return NULL;
    keel_map_entry *entry = keel_map_put_text(&wiring->names, name);
    entry->value = entry->key;
    return entry->key;
}

keel_site keel_wiring_site(keel_wiring *wiring, keel_site site) {
    return (keel_site){keel_wiring_name(wiring, site.call), keel_wiring_name(wiring, site.file),
                       site.line};
}

/* Refusing only the deepest call would leave two listeners that each dispatch again with 2^100
 * calls to make. */
void keel_wiring_overflow(keel_wiring *wiring, const char *call, const keel_type *type) {
    if (!wiring->limit) return;
    keel_wiring_error(wiring, (keel_site){.call = call},
                      "%s is nested %d calls deep; look for a listener, command or mediator that "
                      "sets itself off",
                      type->name, KEEL_WIRE_DEEPEST);
    wiring->limit = 0;
    wiring->untidy = true;
}

void keel_wiring_free_later(keel_wiring *wiring, void *block) {
    KEEL_PUSH(wiring->garbage, block);
    wiring->untidy = true;
}

void keel_wiring_tidy(keel_wiring *wiring) {
    wiring->depth++;
    for (size_t i = 0; i < wiring->doomed.count; i++) {
        wiring->limit = KEEL_WIRE_DEEPEST;
        keel_context_tear_down(wiring->doomed.items[i]);
    }
    wiring->depth--;
    for (size_t i = 0; i < wiring->sparse_channels.count; i++)
        keel_channel_compact(wiring->sparse_channels.items[i]);
    for (size_t i = 0; i < wiring->ended_runs.count; i++)
        KEEL_PUSH(wiring->spare_runs, wiring->ended_runs.items[i]);
    for (size_t i = 0; i < wiring->garbage.count; i++) free(wiring->garbage.items[i]);
    wiring->doomed.count = wiring->sparse_channels.count = wiring->garbage.count = 0;
    wiring->ended_runs.count = 0;
    wiring->limit = KEEL_WIRE_DEEPEST;
    wiring->untidy = false;
}
