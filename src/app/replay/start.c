#include "app/replay/start.h"

#include "app/replay/tape.h"
#include "base/diag.h"

#include <libdeflate.h>

enum { MOST_FILES_NAMED = 10 };

static bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !keel_has_extension(path, *extensions)) extensions++;
    return *extensions != NULL;
}

bool keel_is_source_file(const char *path) {
    static const char *const anywhere[] = {".yaml", ".yml", ".xml", ".cfg", ".zip", ".h", NULL};
    return has_any_extension(path, anywhere) ||
           (keel_starts_with(path, "config/") && keel_has_extension(path, ".json")) ||
           (keel_starts_with(path, "src/") && keel_has_extension(path, ".c"));
}

/* What runs, builds and editors leave beside a project's own files. */
static bool is_left_over(const char *path) {
    static const char *const outputs[] = {".krec", ".ksave", ".csv", ".json", ".log",
                                          ".txt",  ".md",    ".o",   "~",     NULL};
    if (*path == '.' || strstr(path, "/.") || keel_starts_with(path, "build/")) return true;
    return !keel_is_source_file(path) && has_any_extension(path, outputs);
}

/* Its size and checksum, or 0 if it cannot be read or is itself a recording. */
static uint64_t fingerprint(const keel_vfs *vfs, const char *path) {
    keel_bytes *file = keel_vfs_read(vfs, path, KEEL_NOWHERE, NULL);
    bool counts = file && (file->size < KEEL_TAPE_MAGIC_SIZE ||
                           memcmp(file->data, KEEL_TAPE_MAGIC, KEEL_TAPE_MAGIC_SIZE) != 0);
    uint64_t print =
        counts ? (uint64_t)(file->size + 1) << 32 | libdeflate_crc32(0, file->data, file->size) : 0;
    keel_release(file);
    return print;
}

static void put_files(keel_datum *group, const keel_vfs *vfs) {
    keel_paths *paths = keel_vfs_list(vfs, "");
    for (size_t i = 0; i < paths->count; i++) {
        uint64_t print = is_left_over(paths->items[i]) ? 0 : fingerprint(vfs, paths->items[i]);
        if (print) keel_put_unsigned(group, paths->items[i], print);
    }
    keel_release(paths);
}

static void put_names(keel_datum *list, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) keel_put_text(list, NULL, names[i]);
}

keel_snapshot *keel_start_take(const keel_app *app) {
    keel_snapshot *snapshot = keel_snapshot_create();
    keel_datum *start = &snapshot->root;
    const keel_settings *settings = app->project->settings;
    keel_put_text(start, "keel", KEEL_VERSION);
    keel_put_text(start, "scene", app->desc.scene);
    if (app->desc.load) keel_put_text(start, "load", app->desc.load);
    if (app->desc.seed || !app->desc.load) keel_put_unsigned(start, "seed", keel_app_seed(app));
    keel_put_number(start, "sim_frame_rate", keel_app_loop_settings(app).sim_frame_rate);
    keel_put_unsigned(start, "width", (uint64_t)app->input.state.picture.x);
    keel_put_unsigned(start, "height", (uint64_t)app->input.state.picture.y);
    keel_put_arguments(keel_put_group(start, "set"), app->desc.symbols, app->desc.symbol_count);
    put_names(keel_put_list(start, "mods"), app->desc.mods, app->desc.mod_count);
    put_names(keel_put_list(start, "actions"), settings->input.actions.keys,
              settings->input.actions.count);
    put_names(keel_put_list(start, "axes"), settings->input.axes.keys, settings->input.axes.count);
    put_files(keel_put_group(start, "files"), app->project->vfs);
    return snapshot;
}

/* The desc's own may be text that has yet to be read as YAML, so the recorded ones follow them. */
static void add_symbols(const keel_datum *start, keel_app_desc *desc, keel_arena *arena) {
    size_t own = desc->symbol_count, count = 0;
    keel_argument *recorded = keel_get_arguments(keel_get_member(start, "set"), arena, &count);
    keel_argument *all = keel_arena_alloc(arena, own + count, sizeof *all);
    for (size_t i = 0; i < own; i++) all[i] = desc->symbols[i];
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < own && !keel_same(all[at].name, recorded[i].name)) at++;
        if (at == own) all[desc->symbol_count++] = recorded[i];
    }
    desc->symbols = all;
}

static void add_mods(const keel_datum *list, keel_app_desc *desc, keel_arena *arena) {
    const char **mods = keel_arena_alloc(arena, keel_member_count(list), sizeof *mods);
    KEEL_EACH_MEMBER (mod, list) {
        if (keel_get_text(mod, NULL)) mods[desc->mod_count++] = keel_get_text(mod, NULL);
    }
    desc->mods = mods;
}

void keel_start_describe(const keel_datum *start, keel_app_desc *desc, keel_arena *arena) {
    uint32_t seed = (uint32_t)keel_get_unsigned(start, "seed");
    desc->load = keel_get_text(start, "load");
    if (!desc->seed && keel_get_member(start, "seed"))
        desc->seed = keel_arena_copy(arena, &seed, sizeof seed);
    if (!desc->scene) desc->scene = keel_get_text(start, "scene");
    if (!desc->width) {
        desc->width = (uint32_t)KEEL_MIN(keel_get_unsigned(start, "width"), KEEL_LARGEST_WINDOW);
        desc->height = (uint32_t)KEEL_MIN(keel_get_unsigned(start, "height"), KEEL_LARGEST_WINDOW);
    }
    if (!desc->mod_count) add_mods(keel_get_member(start, "mods"), desc, arena);
    add_symbols(start, desc, arena);
}

static void warn(keel_diag *diag, size_t *count, const char *path, const char *how) {
    if ((*count)++ < MOST_FILES_NAMED)
        keel_report(diag, KEEL_WARNING, KEEL_IN_FILE(path), "this file %s the recording", how);
}

void keel_start_compare_files(const keel_datum *start, const keel_vfs *vfs, keel_diag *diag) {
    size_t count = 0;
    keel_map recorded = {0};
    KEEL_EACH_MEMBER (file, keel_get_member(start, "files")) {
        if (!file->name) continue;
        keel_map_put_text(&recorded, file->name)->value = (void *)file;
        uint64_t print = fingerprint(vfs, file->name);
        if (print != keel_get_unsigned(file, NULL))
            warn(diag, &count, file->name, print ? "differs from the one in" : "is gone since");
    }
    keel_paths *paths = keel_vfs_list(vfs, "");
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (keel_is_source_file(path) && !is_left_over(path) && !keel_map_get_text(&recorded, path))
            warn(diag, &count, path, "is new since");
    }
    if (count > MOST_FILES_NAMED)
        keel_report(diag, KEEL_NOTE, KEEL_NOWHERE, "%zu more files differ",
                    count - MOST_FILES_NAMED);
    keel_release(paths);
    keel_map_free(&recorded);
}
