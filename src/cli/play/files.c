/* Keeps a run from spoiling its own files, and from finding out late that it cannot write them. */
#include "base/diag.h"
#include "cli/play/play.h"
#include "vfs/disk.h"
#include "vfs/path.h"
#include "vfs/replace.h"

#include <sys/stat.h>

enum { LOAD, SAVE, REPLAY, RECORD, TRACE };

static const struct {
    const char *option;
    bool is_written_last;
} files[] = {
    [LOAD] = {"--load", false},
    [SAVE] = {"--save", true},
    [REPLAY] = {"--replay", false},
    [RECORD] = {"--record", false},
    [TRACE] = {"--trace", false},
    {"--input", false},
    {"--csv", false},
    {"--dump", true},
    {"--stats", true},
    {"--screenshot", true},
};

static const char *folder_of(keel_arena *arena, const char *path) {
    return keel_arena_format(arena, "%.*s.", (int)(keel_file_path_name(path) - path), path);
}

/* One spelling for each plain file, whether it is there yet or not. NULL for anything else. */
static const char *place_of(keel_call *call, const char *option) {
    const char *path = keel_call_option(call, option);
    if (!path || keel_same(path, "-")) return NULL;
    uv_stat_t status;
    if (!keel_disk_status(path, &status))
        return (status.st_mode & S_IFMT) == S_IFREG ? keel_disk_resolve(&call->arena, path) : NULL;
    const char *folder = keel_disk_resolve(&call->arena, folder_of(&call->arena, path));
    return folder ? keel_arena_format(&call->arena, "%s/%s", folder, keel_file_path_name(path))
                  : NULL;
}

int keel_outing_read_files(keel_outing *run) {
    keel_call *call = run->call;
    const char *places[KEEL_COUNT(files)];
    run->record = keel_call_option(call, "--record");
    for (size_t i = 0; i < KEEL_COUNT(files); i++) {
        const char *option = files[i].option;
        if (i <= TRACE && keel_same(keel_call_option(call, option), "-"))
            return keel_call_refuse(call, "%s takes a file, and not -", option);
        places[i] = place_of(call, option);
        for (size_t earlier = 0; places[i] && earlier < i; earlier++) {
            if (!keel_same(places[earlier], places[i]) || (earlier == LOAD && i == SAVE)) continue;
            if (earlier != REPLAY || i != RECORD)
                return keel_call_refuse(call, "%s and %s name the same file", files[earlier].option,
                                        option);
            run->renewed = places[i];
            run->record = keel_file_draft_name(&call->arena, places[i], "anew");
        }
    }
    return KEEL_EXIT_OK;
}

bool keel_outing_can_write(keel_outing *run) {
    for (size_t i = 0; i < KEEL_COUNT(files); i++) {
        const char *path = keel_call_option(run->call, files[i].option);
        if (!files[i].is_written_last || !path || keel_same(path, "-")) continue;
        if (!keel_file_can_replace(path, run->app->diag)) return false;
    }
    return true;
}

bool keel_outing_renew_recording(keel_outing *run) {
    if (!run->renewed) return true;
    keel_replayer *made = run->app && keel_outing_played_all(run)
                              ? keel_replayer_open(run->record, &run->call->diag)
                              : NULL;
    bool renewed =
        made && made->is_whole && keel_file_adopt(run->record, run->renewed, &run->call->diag);
    keel_replayer_close(made);
    if (renewed) return true;
    keel_disk_remove(run->record);
    return KEEL_FAIL(&run->call->diag, KEEL_IN_FILE(keel_call_option(run->call, "--record")),
                     "it was not recorded anew, and is left as it was");
}
