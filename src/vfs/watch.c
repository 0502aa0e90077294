/* Every folder is watched, and an event is only a cue to compare its folder with what was last
 * seen there. So it does not matter which steps an editor takes to save a file. */
#include "base/accents.h"
#include "base/diag.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/path.h"
#include "vfs/paths.h"
#include "vfs/remount.h"
#include "vfs/spelling.h"

#include <uv.h>

enum {
    QUIET_MS = 50,
    LONGEST_WAIT_MS = 1000, /* A file that never rests, such as a log, must not hide the others. */
    RETRY_MS = 500,         /* How often a folder that the system will not watch is scanned. */
    FLOOD_EVENTS = 4096,    /* The system drops events without a word when its queue is full. */
    MAX_ITEMS = 100000,
};

typedef struct folder folder;

/* What was last seen under one name. */
typedef struct item {
    uint64_t version;
    uint64_t scan;  /* The last one that found it. */
    bool touched;   /* An event named it: two quick writes can share a time stamp. */
    folder *folder; /* NULL for a file. */
} item;

struct folder {
    uv_fs_event_t event;
    keel_watch *watch;
    const folder *parent;
    char *path;
    uint64_t identity;
    keel_map items;
    bool stale;
};

struct keel_watch {
    keel_vfs *vfs;
    const keel_archive *archive; /* The root's. Every other mount lies inside it. */
    uv_loop_t loop;
    folder *root;
    size_t item_count;
    uint64_t scan;
    keel_map changed;
    size_t events;          /* Since the last scan. */
    uint64_t due, deadline; /* The next scan is at the earlier; each is UINT64_MAX for never. */
};

static void on_event(uv_fs_event_t *event, const char *name, int kinds, int status) {
    (void)kinds;
    (void)status;
    folder *in = (folder *)event;
    keel_watch *watch = in->watch;
    if (++watch->events < FLOOD_EVENTS && name && name[0] == '.') return;
    char *composed = keel_compose(name);
    item *named = name ? keel_map_get_text(&in->items, composed ? composed : name) : NULL;
    free(composed);
    if (named) named->touched = true;
    in->stale = true;
    watch->due = uv_now(&watch->loop) + QUIET_MS;
    watch->deadline = KEEL_MIN(watch->deadline, uv_now(&watch->loop) + LONGEST_WAIT_MS);
}

static void note_change(const folder *in, const char *name) {
    keel_watch *watch = in->watch;
    char *path = keel_file_path_join(in->path, name);
    char *full = keel_file_path_join(watch->archive->system_folder, path);
    for (size_t i = 0; i < watch->vfs->mounts.count; i++) {
        const char *mount = watch->vfs->mounts.items[i]->system_folder;
        if (mount && keel_starts_with(full, mount) && full[strlen(mount)] == '/')
            keel_map_put_text(&watch->changed, full + strlen(mount) + 1)->value = watch;
    }
    free(full);
    free(path);
}

static folder *create_folder(keel_watch *watch, const folder *parent, const char *path) {
    folder *made = keel_alloc(1, sizeof *made);
    *made = (folder){.watch = watch, .parent = parent, .path = keel_copy_text(path), .stale = true};
    uv_fs_event_init(&watch->loop, &made->event);
    return made;
}

static void free_folder(uv_handle_t *handle) {
    folder *closed = (folder *)handle;
    keel_map_free(&closed->items);
    free(closed->path);
    free(closed);
}

static void remove_item(folder *in, const char *name);

static void remove_folder(folder *gone) {
    while (gone->items.count > 0) remove_item(gone, gone->items.entries[gone->items.count - 1].key);
    uv_close((uv_handle_t *)&gone->event, free_folder);
}

static void remove_item(folder *in, const char *name) {
    item *gone = keel_map_get_text(&in->items, name);
    if (gone->folder)
        remove_folder(gone->folder);
    else
        note_change(in, name);
    keel_map_remove_text(&in->items, name);
    in->watch->item_count--;
    free(gone);
}

static bool may_enter(const folder *from, uint64_t identity) {
    for (int depth = 0; from; from = from->parent)
        if (from->identity == identity || ++depth > KEEL_MAX_FOLDER_DEPTH) return false;
    return true;
}

static void compare(folder *in, const char *name, const char *path, keel_entry now) {
    keel_watch *watch = in->watch;
    bool is_folder = now.kind == KEEL_ENTRY_FOLDER;
    item *seen = keel_map_get_text(&in->items, name);
    if (seen && is_folder != (seen->folder != NULL)) {
        remove_item(in, name);
        seen = NULL;
    }
    if (!seen) {
        if (watch->item_count >= MAX_ITEMS) return;
        watch->item_count++;
        seen = keel_alloc(1, sizeof *seen);
        *seen =
            (item){.touched = true, .folder = is_folder ? create_folder(watch, in, path) : NULL};
        keel_map_put_text(&in->items, name)->value = seen;
    }
    if (seen->touched || seen->version != now.version) {
        if (seen->folder)
            seen->folder->stale = true;
        else
            note_change(in, name);
    }
    *seen = (item){.version = now.version, .scan = watch->scan, .folder = seen->folder};
}

static void visit(void *user, const char *name) {
    folder *in = user;
    if (name[0] == '.') return;
    const keel_archive *archive = in->watch->archive;
    char *path = keel_file_path_join(in->path, name);
    keel_entry now = archive->type->find(archive, path);
    if (now.kind == KEEL_ENTRY_FILE ||
        (now.kind == KEEL_ENTRY_FOLDER && may_enter(in, now.identity)))
        compare(in, name, path, now);
    free(path);
}

static void listen_to(folder *place) {
    keel_watch *watch = place->watch;
    char *full = keel_file_path_on_disk(watch->archive->system_folder, place->path);
    int status = uv_fs_event_start(&place->event, on_event, full, 0);
    free(full);
    if (status == 0 || status == UV_EACCES) return;
    place->stale = true;
    watch->due = uv_now(&watch->loop) + RETRY_MS;
}

/* It listens anew, as the folder may have been replaced, and before it lists, so as to miss
 * nothing in between. */
static void scan(folder *place) {
    const keel_archive *archive = place->watch->archive;
    place->stale = false;
    place->identity = archive->type->find(archive, place->path).identity;
    uv_fs_event_stop(&place->event);
    if (!keel_archive_is_generated(place->watch->archive, place->path)) {
        listen_to(place);
        archive->type->list(archive, place->path, visit, place);
    }
    for (size_t i = place->items.count; i-- > 0;) {
        const item *seen = place->items.entries[i].value;
        if (seen->scan != place->watch->scan) remove_item(place, place->items.entries[i].key);
    }
}

static void scan_below(folder *place, bool everything) {
    if (place->stale || everything) scan(place);
    for (size_t i = 0; i < place->items.count; i++) {
        const item *seen = place->items.entries[i].value;
        if (seen->folder) scan_below(seen->folder, everything);
    }
}

static void catch_up(keel_watch *watch) {
    bool flooded = watch->events >= FLOOD_EVENTS;
    watch->events = 0;
    watch->due = watch->deadline = UINT64_MAX;
    watch->scan++;
    scan_below(watch->root, flooded);
}

keel_watch *keel_watch_create(keel_vfs *vfs) {
    if (!KEEL_GIVEN(KEEL_STDERR, vfs, "vfs")) return NULL;
    keel_watch *watch = keel_alloc(1, sizeof *watch);
    if (uv_loop_init(&watch->loop) != 0) {
        free(watch);
        return NULL;
    }
    watch->vfs = keel_retain(vfs);
    watch->archive = vfs->mounts.items[0];
    if (watch->archive->beneath) watch->archive = watch->archive->beneath;
    watch->due = watch->deadline = UINT64_MAX;
    if (watch->archive->system_folder) {
        watch->root = create_folder(watch, NULL, "");
        catch_up(watch);
        keel_map_free(&watch->changed);
    }
    return watch;
}

void keel_watch_destroy(keel_watch *watch) {
    if (!watch) return;
    if (watch->root) remove_folder(watch->root);
    uv_run(&watch->loop, UV_RUN_DEFAULT);
    uv_loop_close(&watch->loop);
    keel_map_free(&watch->changed);
    keel_release(watch->vfs);
    free(watch);
}

keel_paths *keel_watch_poll(keel_watch *watch) {
    if (!watch) return NULL;
    uv_run(&watch->loop, UV_RUN_NOWAIT);
    uv_update_time(&watch->loop);
    if (uv_now(&watch->loop) < KEEL_MIN(watch->due, watch->deadline)) return NULL;
    catch_up(watch);
    keel_vfs_remount(watch->vfs, &watch->changed);
    return watch->changed.count > 0 ? keel_paths_take(&watch->changed) : NULL;
}
