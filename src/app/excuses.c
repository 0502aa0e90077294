#include "app/excuses.h"

#include "base/diag.h"
#include "config/names.h"

static uint64_t place_key(const char *file, uint32_t line, uint32_t column) {
    return keel_hash_text((uint64_t)line << 32 | column, file);
}

static uint64_t key_of(keel_location where) {
    return place_key(where.source ? where.source->path : NULL, where.line, where.column);
}

/* Returns whether it was new. */
static bool add(keel_map *set, const void *key, size_t size) {
    keel_map_entry *entry = keel_map_put(set, key, size);
    bool first = !entry->value;
    entry->value = set;
    return first;
}

void keel_excuses_free(keel_excuses *excuses) {
    keel_map_free(&excuses->places);
    keel_map_free(&excuses->covered);
}

bool keel_is_excused(const keel_excuses *excuses, keel_location where) {
    uint64_t place = key_of(where);
    return keel_map_get(&excuses->places, &place, sizeof place) != NULL;
}

static void excuse_name(void *user, const keel_name_use *use) {
    keel_excuses *excuses = user;
    uint64_t place = key_of(use->name->where);
    add(&excuses->places, &place, sizeof place);
}

static void excuse_held(keel_excuses *excuses, const keel_setting *setting) {
    if (setting->config) keel_excuse_config(excuses, setting->config);
    for (size_t i = 0; i < setting->count; i++) excuse_held(excuses, &setting->items[i]);
}

void keel_excuse_config(keel_excuses *excuses, const keel_config *config) {
    uintptr_t address = (uintptr_t)config;
    if (!add(&excuses->covered, &address, sizeof address)) return;
    keel_config_visit_names(config, excuse_name, excuses);
    excuse_held(excuses, &config->settings);
}

typedef struct {
    keel_excuses *excuses;
    keel_map names; /* Of the symbols and parameters whose values could not be read. */
} losses;

static void add_unread(losses *lost, const keel_setting *settings, size_t count) {
    for (const keel_setting *at = settings; count--; at++) {
        if (keel_setting_is_unread(at)) add(&lost->names, at->key, strlen(at->key));
    }
}

static void excuse_if_lost(void *user, const keel_name_use *use) {
    losses *lost = user;
    const char *name = use->name->name;
    if (keel_map_get(&lost->names, name, strlen(name))) excuse_name(lost->excuses, use);
}

void keel_excuse_lost_names(keel_excuses *excuses, const keel_config *const *configs,
                            size_t count) {
    losses lost = {.excuses = excuses};
    for (size_t i = 0; i < count; i++) {
        const keel_setting *symbols = keel_setting_find(&configs[i]->settings, "symbols");
        if (symbols) add_unread(&lost, symbols->items, symbols->count);
        add_unread(&lost, configs[i]->parameters, configs[i]->parameter_count);
        if (configs[i]->partial) keel_excuse_config(excuses, configs[i]);
    }
    for (size_t i = 0; lost.names.count && i < count; i++) {
        keel_config_visit_names(configs[i], excuse_if_lost, &lost);
    }
    keel_map_free(&lost.names);
}

void keel_tell_unexcused(keel_excuses *excuses, const keel_diag *from, keel_diag *to) {
    bool told = true;
    for (size_t i = 0; i < from->count; i++) {
        keel_message message = from->messages[i];
        uint64_t place = place_key(message.file, message.line, message.column);
        if (message.severity == KEEL_ERROR && message.line) {
            told = add(&excuses->places, &place, sizeof place);
        } else if (message.severity != KEEL_NOTE) {
            told = true;
        }
        if (told) keel_diag_append(to, &(keel_diag){.messages = &message, .count = 1});
    }
}
