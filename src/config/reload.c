/* Taking in changed files, all or nothing.
 *
 * A reload swaps in new sheets, sets aside every config that needs something that changed, and
 * resolves what is then missing. Rolling back drops what needs the same things, and puts the old
 * sheets and configs back. */
#include "config/manager.h"

#include "vfs/bytes.h"
#include "vfs/path.h"

typedef struct {
    keel_definition *definition;
    keel_resolved *resolved;
} set_aside;

typedef struct keel_reload {
    keel_map paths; /* Each path whose sheet is swapped, to its old sheet or NULL. */
    keel_map needs; /* Those that changed. */
    KEEL_ARRAY(set_aside) configs;
    keel_map previous; /* The same configs, by the id of their definition. */
    keel_map cache;    /* The entries taken out of the cache. */
    bool language_changed;
    char *old_language;
} keel_reload;

keel_resolved *keel_reload_previous(const keel_configs *configs,
                                    const keel_definition *definition) {
    if (!configs->reload) return NULL;
    return keel_map_get(&configs->reload->previous, &definition->id, sizeof definition->id);
}

static void mark_changed(keel_reload *reload, uint64_t need) {
    keel_map_put(&reload->needs, &need, sizeof need)->value = reload;
}

static bool is_stale(const keel_reload *reload, const keel_resolved *resolved) {
    for (size_t i = 0; i < resolved->need_count; i++) {
        if (keel_map_get(&reload->needs, &resolved->needs[i], sizeof(uint64_t))) return true;
    }
    return resolved->flawed_in != 0;
}

static void set_config_aside(keel_reload *reload, keel_definition *definition) {
    if (!definition->resolved) return;
    KEEL_PUSH(reload->configs, (set_aside){definition, definition->resolved});
    keel_map_put(&reload->previous, &definition->id, sizeof definition->id)->value =
        definition->resolved;
    definition->resolved = NULL;
}

/* Takes out every stale config, and either keeps it for later or drops it. */
static void evict(keel_configs *configs, bool keep) {
    keel_reload *reload = configs->reload;
    configs->revision++;
    for (size_t i = 0; i < configs->sheets.count; i++) {
        const keel_sheet *sheet = configs->sheets.entries[i].value;
        for (size_t k = 0; k < sheet->definitions.count; k++) {
            keel_definition *definition = sheet->definitions.items[k];
            if (!definition->resolved || !is_stale(reload, definition->resolved)) continue;
            if (keep) set_config_aside(reload, definition);
            keel_release(definition->resolved);
            definition->resolved = NULL;
        }
    }
    for (size_t i = configs->cache.count; i-- > 0;) {
        const keel_map_entry *entry = &configs->cache.entries[i];
        if (!is_stale(reload, entry->value)) continue;
        if (keep) keel_cache_put(&reload->cache, *(const uint64_t *)entry->key, entry->value);
        keel_cache_remove(&configs->cache, i);
    }
}

uint64_t keel_configs_revision(const keel_configs *configs) { return configs->revision; }

static bool has_same_bytes(const keel_configs *configs, const keel_sheet *sheet) {
    keel_bytes *now =
        keel_vfs_read_within(configs->vfs, sheet->path, KEEL_TEXT_LIMIT, KEEL_NOWHERE, NULL);
    bool same = now && sheet->bytes && now->size == sheet->bytes->size &&
                memcmp(now->data, sheet->bytes->data, now->size) == 0;
    keel_release(now);
    return same;
}

/* The first half of a swap. All old sheets go first, since a name may move between files. */
static void take_out(keel_configs *configs, const char *path) {
    keel_reload *reload = configs->reload;
    keel_sheet *old = keel_map_get_text(&configs->sheets, path);
    if (old && has_same_bytes(configs, old)) return;
    /* Of any other file, a config knows only that it exists. */
    if (old || !keel_vfs_exists(configs->vfs, path, KEEL_NOWHERE, NULL) ||
        keel_is_yaml_path(path)) {
        mark_changed(reload, keel_need(path));
        keel_map_put_text(&reload->paths, path)->value = old;
    }
    if (!old) return;
    for (size_t i = 0; i < old->definitions.count; i++) {
        set_config_aside(reload, old->definitions.items[i]);
    }
    keel_sheet_uninstall(configs, old);
}

static void bring_in(keel_configs *configs, const char *path, const keel_sheet *old) {
    if (!keel_vfs_exists(configs->vfs, path, KEEL_NOWHERE, NULL)) return;
    if (!keel_is_managed_path(path) && !(old && old->pinned)) {
        if (configs->thorough) keel_configs_adopt(configs, path);
        return;
    }
    keel_sheet *sheet = keel_sheet_read(configs, path);
    sheet->pinned = old && old->pinned;
    keel_sheet_define(configs, sheet);
    for (size_t i = 0; i < sheet->definitions.count; i++) {
        mark_changed(configs->reload, keel_need(sheet->definitions.items[i]->site.name));
    }
}

/* A folder stands for the files that it has and the sheets that it had. */
static void add_pending(keel_configs *configs, const char *written) {
    char *path = keel_file_path_normalize(written);
    if (!path) return;
    size_t length = strlen(path);
    if (length) keel_map_put_text(&configs->pending, path);
    if (!keel_vfs_exists(configs->vfs, path, KEEL_NOWHERE, NULL)) {
        keel_paths *inside = keel_vfs_list(configs->vfs, path);
        for (size_t i = 0; i < inside->count; i++) {
            keel_map_put_text(&configs->pending, inside->items[i]);
        }
        keel_release(inside);
        for (size_t i = 0; i < configs->sheets.count; i++) {
            const char *had = configs->sheets.entries[i].key;
            if (length && (!keel_starts_with(had, path) || had[length] != '/')) continue;
            keel_map_put_text(&configs->pending, had);
        }
    }
    free(path);
}

static bool open_reload(keel_configs *configs, keel_diag *diag) {
    if (!configs->loaded)
        return KEEL_FAIL(diag, KEEL_NOWHERE, "load configs before reloading them");
    if (configs->reload || configs->notifying) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "a reload cannot begin during another");
    }
    configs->reload = keel_alloc(1, sizeof *configs->reload);
    return true;
}

static bool resolve_anew(keel_configs *configs, keel_diag *diag) {
    evict(configs, true);
    if (keel_configs_settle(configs, diag)) return true;
    keel_configs_roll_back(configs);
    return false;
}

bool keel_configs_begin_reload(keel_configs *configs, const char *const *paths, size_t count,
                               keel_diag *diag) {
    for (size_t i = 0; i < count; i++) add_pending(configs, paths[i]);
    if (!open_reload(configs, diag)) return false;
    for (size_t i = 0; i < configs->pending.count; i++) {
        take_out(configs, configs->pending.entries[i].key);
    }
    const keel_map *swapped = &configs->reload->paths;
    for (size_t i = 0; i < swapped->count; i++) {
        bring_in(configs, swapped->entries[i].key, swapped->entries[i].value);
    }
    return resolve_anew(configs, diag);
}

static void free_reload(keel_reload *reload) {
    for (size_t i = 0; i < reload->configs.count; i++) {
        keel_release(reload->configs.items[i].resolved);
    }
    for (size_t i = 0; i < reload->paths.count; i++) keel_release(reload->paths.entries[i].value);
    keel_cache_free(&reload->cache);
    keel_map_free(&reload->paths);
    keel_map_free(&reload->needs);
    keel_map_free(&reload->previous);
    KEEL_ARRAY_FREE(reload->configs);
    free(reload->old_language);
    free(reload);
}

static void restore_sheets(keel_configs *configs, const keel_map *swapped) {
    for (size_t i = 0; i < swapped->count; i++) {
        keel_sheet *fresh = keel_map_get_text(&configs->sheets, swapped->entries[i].key);
        if (fresh) keel_sheet_uninstall(configs, fresh);
        keel_release(fresh);
    }
    for (size_t i = 0; i < swapped->count; i++) {
        keel_sheet *old = swapped->entries[i].value;
        if (old) keel_sheet_install(configs, keel_retain(old));
    }
}

void keel_configs_roll_back(keel_configs *configs) {
    keel_reload *reload = configs->reload;
    if (!reload) return;
    evict(configs, false);
    restore_sheets(configs, &reload->paths);
    for (size_t i = 0; i < reload->configs.count; i++) {
        const set_aside *old = &reload->configs.items[i];
        keel_release(old->definition->resolved);
        old->definition->resolved = keel_retain(old->resolved);
    }
    for (size_t i = 0; i < reload->cache.count; i++) {
        const keel_map_entry *entry = &reload->cache.entries[i];
        keel_cache_put(&configs->cache, *(const uint64_t *)entry->key, entry->value);
    }
    if (reload->language_changed) {
        free(configs->language);
        configs->language = reload->old_language;
        reload->old_language = NULL;
    }
    configs->reload = NULL;
    free_reload(reload);
}

typedef KEEL_ARRAY(keel_config_update) update_list;

static void add_update(update_list *updates, const keel_definition *definition,
                       const keel_resolved *before, const keel_resolved *after) {
    if (before && before->flawed_in) before = NULL;
    if (definition->locals || before == after) return;
    if (before && after && before->config.hash == after->config.hash &&
        before->options == after->options) {
        return;
    }
    KEEL_PUSH(*updates,
              (keel_config_update){definition->kind->desc.name, definition->site.name,
                                   (const keel_config *)before, (const keel_config *)after});
}

static const keel_definition *successor(const keel_configs *configs, const keel_definition *old) {
    if (!old->sheet->resource) return keel_map_get_text(&old->kind->names, old->site.name);
    const keel_sheet *sheet = keel_map_get_text(&configs->sheets, old->sheet->path);
    const keel_definition *now =
        sheet && sheet->definitions.count ? *sheet->definitions.items : NULL;
    return now && now->kind == old->kind ? now : NULL;
}

static update_list find_updates(const keel_configs *configs) {
    const keel_reload *reload = configs->reload;
    update_list updates = {0};
    for (size_t i = 0; i < reload->configs.count; i++) {
        const set_aside *old = &reload->configs.items[i];
        const keel_definition *now = successor(configs, old->definition);
        add_update(&updates, old->definition, old->resolved, now ? now->resolved : NULL);
    }
    for (size_t i = 0; i < reload->paths.count; i++) {
        const keel_sheet *sheet = keel_map_get_text(&configs->sheets, reload->paths.entries[i].key);
        for (size_t k = 0; sheet && k < sheet->definitions.count; k++) {
            const keel_definition *now = sheet->definitions.items[k];
            if (!keel_reload_previous(configs, now)) add_update(&updates, now, NULL, now->resolved);
        }
    }
    return updates;
}

void keel_configs_commit(keel_configs *configs) {
    keel_reload *reload = configs->reload;
    if (!reload) return;
    update_list updates = configs->listeners.count ? find_updates(configs) : (update_list){0};
    if (!reload->language_changed) keel_map_free(&configs->pending);
    configs->reload = NULL;
    keel_configs_notify(configs, updates.items, updates.count);
    KEEL_ARRAY_FREE(updates);
    free_reload(reload);
}

bool keel_configs_reload(keel_configs *configs, const char *const *paths, size_t count,
                         keel_diag *diag) {
    if (!KEEL_GIVEN(diag, keel_has_texts(paths, count), "path")) return false;
    if (!keel_configs_begin_reload(configs, paths, count, diag)) return false;
    keel_configs_commit(configs);
    return true;
}

bool keel_configs_set_language(keel_configs *configs, const char *language, keel_diag *diag) {
    if (configs->loaded && !open_reload(configs, diag)) return false;
    char *old = configs->language;
    configs->language = keel_copy_text(language);
    if (!configs->reload) {
        free(old);
        return true;
    }
    configs->reload->language_changed = true;
    configs->reload->old_language = old;
    mark_changed(configs->reload, KEEL_LANGUAGE_NEED);
    if (!resolve_anew(configs, diag)) return false;
    keel_configs_commit(configs);
    return true;
}
