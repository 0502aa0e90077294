#include "app/snapshot/saves.h"

#include "app/replay/recorder.h"
#include "app/replay/replayer.h"
#include "app/snapshot/snapshot.h"
#include "base/diag.h"
#include "loop/state.h"
#include "platform/user_folder.h"
#include "snapshot/encoding.h"
#include "vfs/disk.h"
#include "vfs/replace.h"
#include "wire/host.h"

#include <sys/stat.h>

KEEL_TYPE(keel_saved, KEEL_FIELD(path), KEEL_FIELD(succeeded));
KEEL_TYPE(keel_loaded, KEEL_FIELD(path), KEEL_FIELD(succeeded));

bool keel_saves_write(keel_app *app, const char *path) {
    keel_app_rest(app);
    keel_snapshot *snapshot = keel_app_take(app, app->diag);
    if (!snapshot) return KEEL_FAIL(app->diag, KEEL_IN_FILE(path), "the game was not saved");
    keel_datum *root = &snapshot->root;
    keel_put_arguments(keel_put_group(root, "set"), app->desc.symbols, app->desc.symbol_count);
    keel_input_save(&app->input, keel_put_group(root, "input"));
    keel_text bytes = {0};
    keel_snapshot_encode(snapshot, &bytes);
    keel_snapshot_destroy(snapshot);
    uv_stat_t status;
    bool is_odd = !keel_disk_status(path, &status) && (status.st_mode & S_IFMT) != S_IFREG;
    bool written =
        is_odd ? KEEL_FAIL(app->diag, KEEL_IN_FILE(path), "cannot write it: it is not a plain file")
               : keel_file_replace(path, bytes.bytes, bytes.size, KEEL_WRITE_DURABLY, app->diag);
    keel_text_free(&bytes);
    return written;
}

/* What the file holds, or else why it cannot be read. */
static bool read_from_disk(const char *path, keel_text *bytes) {
    uv_stat_t status;
    int failure = keel_disk_status(path, &status);
    bool is_plain = !failure && (status.st_mode & S_IFMT) == S_IFREG;
    if (is_plain) failure = keel_disk_read_marked(path, KEEL_SAVE_MAGIC, bytes);
    if (is_plain && !failure) return true;
    keel_text_cut(bytes, 0);
    keel_text_add(bytes, failure ? uv_strerror(failure) : "it is not a plain file");
    return false;
}

/* A file enters the run from outside, so a recording keeps it. */
static bool fetch(keel_app *app, const char *path, keel_text *bytes) {
    bool found = false;
    keel_tape_entry file;
    if (app->replayer && keel_replayer_next_file(app->replayer, &file)) {
        found = file.counts[0] != 0;
        keel_text_add_bytes(bytes, file.bytes, file.size);
    } else {
        found = read_from_disk(path, bytes);
    }
    keel_recorder_note_file(app, found, keel_text_get(bytes), bytes->size);
    if (found) return true;
    /* A player who has not saved yet may still press Continue, and that does not fail the run. */
    bool is_usual = app->saves.serving && keel_same(keel_text_get(bytes), uv_strerror(UV_ENOENT));
    keel_report(app->diag, is_usual ? KEEL_WARNING : KEEL_ERROR, KEEL_IN_FILE(path),
                "cannot read it: %s", keel_text_get(bytes));
    return false;
}

static bool is_open_to(const keel_app *app, const keel_datum *symbol) {
    for (size_t i = 0; i < app->desc.symbol_count; i++) {
        if (keel_same(app->desc.symbols[i].name, symbol->name)) return false;
    }
    const keel_setting *symbols =
        keel_setting_find(&app->project->settings_config->settings, "symbols");
    const keel_setting *declared = keel_setting_find(symbols, symbol->name);
    keel_value_type type = keel_get_value(symbol, NULL).type;
    return declared && type != KEEL_NONE &&
           (declared->value.type == KEEL_NONE || declared->value.type == type);
}

/* The saved run's `--set` holds for each symbol that this run has not set. */
static void adopt_symbols(keel_app *app, const keel_datum *set) {
    KEEL_EACH_MEMBER (symbol, keel_get_member(set, "with")) {
        if (!is_open_to(app, symbol)) continue;
        keel_value value = symbol->value;
        if (value.type == KEEL_STRING) value.text = keel_arena_text(&app->arena, value.text);
        size_t count = app->desc.symbol_count++;
        keel_argument *all = keel_arena_alloc(&app->arena, count + 1, sizeof *all);
        for (size_t i = 0; i < count; i++) all[i] = app->desc.symbols[i];
        all[count] = (keel_argument){keel_arena_text(&app->arena, symbol->name), value};
        app->desc.symbols = all;
    }
}

/* A seed that a run starts with goes before that of the save that it starts from. */
static void adopt_seed(keel_app *app, double seed) {
    if (!app->saves.opened && app->desc.seed) {
        keel_world_set_seed(app->world, *app->desc.seed);
        return;
    }
    if (seed == keel_app_seed(app) || !(seed >= 0 && seed <= UINT32_MAX)) return;
    app->seed = (uint32_t)seed;
    app->desc.seed = &app->seed;
}

/* What is said of no other file is said of the save. */
static void pass_on(keel_app *app, const keel_diag *said, const char *path) {
    for (const keel_message *at = said->messages; at && at < said->messages + said->count; at++) {
        keel_location where = {&(keel_source){.path = at->file ? at->file : path}, at->line,
                               at->column};
        keel_report(app->diag, at->severity, where, "%s", at->text);
    }
}

static bool restore(keel_app *app, const keel_snapshot *snapshot, const char *path) {
    const keel_datum *root = &snapshot->root, *world = keel_get_member(root, "world");
    if (!world) return KEEL_FAIL(app->diag, KEEL_IN_FILE(path), "it is not a saved game");
    keel_app_desc before = app->desc;
    adopt_symbols(app, keel_get_member(root, "set"));
    keel_diag said = {0};
    bool restored = keel_app_restore(app, snapshot, &said);
    pass_on(app, &said, path);
    keel_diag_clear(&said);
    if (!restored) {
        app->desc = before;
        return false;
    }
    adopt_seed(app, keel_get_number(world, "seed"));
    app->input_tick = keel_loop_get_state(app->loop)->tick;
    /* A load that the game asks for leaves the player's hands where they are. */
    if (!app->saves.serving) keel_input_load(&app->input, keel_get_member(root, "input"));
    return true;
}

bool keel_saves_read(keel_app *app, const char *path) {
    keel_text bytes = {0};
    keel_snapshot *snapshot =
        fetch(app, path, &bytes)
            ? keel_snapshot_decode(keel_text_get(&bytes), bytes.size, path, app->diag)
            : NULL;
    keel_text_free(&bytes);
    bool restored = snapshot && restore(app, snapshot, path);
    keel_snapshot_destroy(snapshot);
    return restored;
}

/* A replay leaves the player's saves alone, and takes the outcome from the recording. Plug-ins
 * write their state as a snapshot is taken, so it still takes one. */
static bool feign_writing(keel_app *app) {
    keel_app_rest(app);
    keel_snapshot_destroy(keel_app_take(app, app->diag));
    keel_tape_entry outcome;
    return !keel_replayer_next_file(app->replayer, &outcome) || outcome.counts[0] != 0;
}

static bool write_for_game(keel_app *app, const char *path) {
    bool written = app->replayer ? feign_writing(app) : keel_saves_write(app, path);
    keel_recorder_note_file(app, written, "", 0);
    return written;
}

static bool carry_out(keel_app *app, keel_save_request request) {
    app->saves.busy = true;
    bool done =
        request.loads ? keel_saves_read(app, request.path) : write_for_game(app, request.path);
    keel_context *root = keel_app_context(app);
    if (request.loads) {
        KEEL_DISPATCH(root, keel_loaded, request.path, done);
    } else {
        KEEL_DISPATCH(root, keel_saved, request.path, done);
    }
    app->saves.busy = false;
    free(request.path);
    keel_app_rest(app);
    keel_app_flush(app);
    return done;
}

/* Those that its listeners ask for wait for the next time. */
void keel_saves_serve(keel_app *app) {
    keel_saves *saves = &app->saves;
    size_t count = saves->waiting.count;
    if (!count) return;
    saves->serving = true;
    for (size_t i = 0; i < count; i++) carry_out(app, saves->waiting.items[i]);
    saves->serving = false;
    saves->waiting.count -= count;
    memmove(saves->waiting.items, saves->waiting.items + count,
            saves->waiting.count * sizeof *saves->waiting.items);
}

void keel_saves_finish(keel_app *app) {
    keel_saves *saves = &app->saves;
    saves->closed = true;
    for (size_t i = 0; i < saves->waiting.count; i++) {
        keel_save_request request = saves->waiting.items[i];
        if (!request.loads && !app->replayer && saves->opened) keel_saves_write(app, request.path);
        free(request.path);
    }
    KEEL_ARRAY_FREE(saves->waiting);
}

static bool is_busy(const keel_app *app) {
    const keel_world *world = app->world;
    return !app->saves.opened || app->saves.busy || app->diversions || app->loop->in_frame ||
           app->loop->listeners.depth || world->life.busy || world->life.reshaping ||
           world->tree->notifying || keel_context_is_calling(keel_app_context(app));
}

static bool ask(keel_app *app, const char *path, bool loads, const char *call) {
    if (!path || !*path) return KEEL_FAIL(app->diag, KEEL_NOWHERE, "%s was given no path", call);
    if (app->saves.closed)
        return KEEL_FAIL(app->diag, KEEL_NOWHERE,
                         "%s was called as the world was ending; listen for the loop's exit "
                         "stage, which comes before that",
                         call);
    keel_save_request request = {keel_copy_text(path), loads};
    if (is_busy(app)) {
        KEEL_PUSH(app->saves.waiting, request);
        return true;
    }
    keel_saves_serve(app);
    return carry_out(app, request);
}

bool keel_app_save(keel_app *app, const char *path) { return ask(app, path, false, __func__); }

bool keel_app_load(keel_app *app, const char *path) { return ask(app, path, true, __func__); }

const char *keel_app_save_path(keel_app *app, const char *name) {
    if (!name || !*name || strpbrk(name, "/\\")) {
        keel_report(app->diag, KEEL_ERROR, KEEL_NOWHERE, "%s takes a file's name, with no folder",
                    __func__);
        return NULL;
    }
    keel_map_entry *entry = keel_map_put_text(&app->saves.paths, name);
    if (entry->value) return entry->value;
    char *folder = keel_user_folder(app->project->settings->name, app->diag);
    if (folder) entry->value = keel_arena_format(&app->arena, "%s%s", folder, name);
    free(folder);
    return entry->value;
}
