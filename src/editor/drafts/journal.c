/* Each editor that has drafts locks one numbered folder. There, index.json names two versions of
 * each file by their stamps, and each version is a file of that name. Versions are written first
 * and the index last, so a crash at any moment leaves a whole state. A power cut may not, so
 * flushed.json is the last index that is known to be on the disk, and its versions are kept. */
#include "editor/drafts/journal.h"

#include "base/diag.h"
#include "editor/drafts/place.h"
#include "vfs/disk.h"
#include "vfs/path.h"
#include "vfs/replace.h"

#include <inttypes.h>
#include <jansson.h>
#include <unistd.h>

#define JOURNALS ".keel/drafts"
#define INDEX "index.json"
#define FLUSHED "flushed.json"

enum { FORMAT = 1, MOST_JOURNALS = 16, NS_BEFORE_FLUSH = 500000000 };

static const char damaged[] = "it is damaged";

static bool has_link(keel_arena *arena, const char *root, const char *path) {
    bool found = false;
    for (size_t size = 1; size <= strlen(path) && !found; size++) {
        if (path[size] && path[size] != '/') continue;
        uv_fs_t request;
        const char *part = keel_arena_format(arena, "%s/%.*s", root, (int)size, path);
        found = uv_fs_readlink(NULL, &request, part, NULL) == 0;
        uv_fs_req_cleanup(&request);
    }
    return found;
}

/* Locks a folder that has an index, or one that has none. The system ends the lock with the
 * process, however that ends. */
static bool claim(keel_journal *journal, const char *root, int number, bool is_used) {
    keel_arena arena = {0};
    const char *path = keel_arena_format(&arena, JOURNALS "/%d", number);
    const char *folder = keel_arena_format(&arena, "%s/%s", root, path);
    bool is_there = !has_link(&arena, root, path) && (is_used || !keel_disk_make_folder(folder));
    uv_fs_t request;
    bool is_usable = is_there && (is_used || !KEEL_FS(access, &request, folder, W_OK | X_OK));
    uv_file lock = is_usable ? keel_disk_lock(folder, false) : -1;
    uv_stat_t status;
    const char *index = keel_arena_format(&arena, "%s/" INDEX, folder);
    if (lock >= 0 && (keel_disk_status(index, &status) == 0) == is_used) {
        *journal = (keel_journal){.folder = keel_copy_text(folder), .lock = lock};
    } else {
        keel_disk_close(lock);
    }
    keel_arena_free(&arena);
    return journal->folder != NULL;
}

static void remove_unless_kept(void *kept, const char *path) {
    if (!keel_map_get_text(kept, keel_file_path_name(path))) keel_disk_remove(path);
}

static bool flush_file(const char *folder, const char *name) {
    char *path = keel_file_path_join(folder, name);
    int failure = keel_disk_flush(path);
    free(path);
    return !failure;
}

static void flush(keel_journal *journal) {
    journal->due = 0;
    const char *folder = journal->folder;
    bool good = true;
    for (size_t i = 0; i < journal->stored.count; i++)
        good &= flush_file(folder, journal->stored.entries[i].key);
    char *index = keel_file_path_join(folder, INDEX), *copy = keel_file_path_join(folder, FLUSHED);
    keel_text text = {0};
    if (good && !keel_disk_read(index, &text) &&
        keel_file_replace(copy, text.bytes, text.size, KEEL_WRITE_OWN | KEEL_WRITE_DURABLY, NULL)) {
        keel_map_put_text(&journal->stored, FLUSHED)->value = journal;
        keel_disk_visit(folder, remove_unless_kept, &journal->stored);
    }
    keel_text_free(&text);
    free(index);
    free(copy);
}

void keel_journal_poll(keel_journal *journal) {
    if (journal->due && uv_hrtime() >= journal->due) flush(journal);
}

void keel_journal_close(keel_journal *journal) {
    if (journal->due) flush(journal);
    if (journal->folder) keel_disk_close(journal->lock);
    free(journal->folder);
    keel_map_free(&journal->stored);
    *journal = (keel_journal){0};
}

static bool load_version(const keel_archive *folder, const json_t *stamp, keel_bytes **bytes) {
    if (json_is_null(stamp)) return true;
    const char *name = json_string_value(stamp);
    return name && strspn(name, "0123456789abcdef") == strlen(name) &&
           keel_archive_load(folder, name, bytes, NULL) && *bytes &&
           keel_same(keel_bytes_stamp(*bytes).text, name);
}

static const char *load_draft(const keel_archive *folder, const json_t *file,
                              keel_archive *overlay) {
    const char *path = json_string_value(json_object_get(file, "path"));
    if (!path) return damaged;
    if (keel_file_place_forbids(overlay->beneath, path))
        return "it names a file that the editor may not change";
    keel_bytes *base = NULL, *now = NULL;
    bool whole = load_version(folder, json_object_get(file, "base"), &base) &&
                 load_version(folder, json_object_get(file, "draft"), &now);
    if (whole) keel_overlay_put(overlay, path, base, now);
    json_int_t permissions = json_integer_value(json_object_get(file, "permissions"));
    keel_overlay_note_permissions(overlay, path, (int)(permissions & 0777));
    keel_release(base);
    keel_release(now);
    return whole ? NULL : damaged;
}

/* All of it or none. Returns why not. */
static const char *load(const char *system_path, const char *name, keel_archive *overlay) {
    keel_archive *folder = keel_folder_archive_create(system_path);
    keel_bytes *bytes = NULL;
    keel_archive_load(folder, name, &bytes, NULL);
    json_t *index = bytes ? json_loadb(bytes->data, bytes->size, 0, NULL) : NULL;
    const json_t *files = json_object_get(index, "files");
    json_int_t format = json_integer_value(json_object_get(index, "format"));
    const char *failure = format > FORMAT                       ? "it needs a newer Keel"
                          : format < 1 || !json_is_array(files) ? damaged
                                                                : NULL;
    for (size_t i = 0; !failure && i < json_array_size(files); i++)
        failure = load_draft(folder, json_array_get(files, i), overlay);
    const keel_map *drafts = keel_overlay_drafts(overlay);
    while (failure && drafts->count) keel_overlay_put(overlay, drafts->entries[0].key, NULL, NULL);
    json_decref(index);
    keel_release(bytes);
    keel_release(folder);
    return failure;
}

/* Stands in for a project's folder that cannot be written to. NULL if the user has no home. */
static const char *spare_root(keel_arena *arena, const char *project) {
    const char *state = getenv("XDG_STATE_HOME"), *real = keel_disk_resolve(arena, project);
    char home[4096];
    if (!state || *state != '/') {
        if (uv_os_homedir(home, &(size_t){sizeof home})) return NULL;
        state = keel_arena_format(arena, "%s/.local/state", home);
    }
    return keel_arena_format(arena, "%s/keel/%016" PRIx64, state, keel_hash_text(0, real));
}

static void restore_from(const char *root, keel_journal *journal, keel_archive *overlay,
                         keel_diag *diag) {
    for (int i = 0; root && !journal->folder && i < MOST_JOURNALS; i++) {
        if (!claim(journal, root, i, true)) continue;
        const char *failure = load(journal->folder, INDEX, overlay);
        if (failure == damaged) failure = load(journal->folder, FLUSHED, overlay);
        if (!failure) return;
        keel_report(diag, KEEL_WARNING, KEEL_NOWHERE,
                    "the unsaved work in %s was not restored: %s; delete that folder to give it up",
                    journal->folder + (root == overlay->system_folder ? strlen(root) + 1 : 0),
                    failure);
        keel_journal_close(journal);
    }
}

void keel_journal_restore(keel_journal *journal, keel_archive *overlay, keel_diag *diag) {
    if (!overlay->system_folder) return;
    keel_arena arena = {0};
    restore_from(spare_root(&arena, overlay->system_folder), journal, overlay, diag);
    restore_from(overlay->system_folder, journal, overlay, diag);
    keel_arena_free(&arena);
}

static bool claim_unused(keel_journal *journal, const char *project) {
    keel_arena arena = {0};
    const char *roots[] = {project, spare_root(&arena, project)};
    for (size_t r = 0; r < KEEL_COUNT(roots); r++) {
        for (int i = 0; roots[r] && !journal->folder && i < MOST_JOURNALS; i++)
            claim(journal, roots[r], i, false);
    }
    keel_arena_free(&arena);
    return journal->folder != NULL;
}

static bool write_file(const keel_journal *journal, const char *name, const void *data, size_t size,
                       keel_diag *diag) {
    char *path = keel_file_path_join(journal->folder, name);
    bool written = keel_file_replace(path, data, size, KEEL_WRITE_OWN, diag);
    free(path);
    return written;
}

static json_t *store(const keel_journal *journal, const keel_bytes *bytes, keel_stamp stamp,
                     keel_map *stored, keel_diag *diag) {
    if (!bytes) return json_null();
    if (!keel_map_get_text(&journal->stored, stamp.text) &&
        !write_file(journal, stamp.text, bytes->data, bytes->size, diag)) {
        return NULL;
    }
    keel_map_put_text(stored, stamp.text)->value = stored;
    return json_string(stamp.text);
}

static bool write_index(const keel_journal *journal, const keel_archive *overlay, keel_map *stored,
                        keel_diag *diag) {
    const keel_map *drafts = keel_overlay_drafts(overlay);
    json_t *files = json_array();
    bool good = true;
    for (size_t i = 0; good && i < drafts->count; i++) {
        const char *path = drafts->entries[i].key;
        const keel_draft *draft = drafts->entries[i].value;
        good = json_array_append_new(
                   files,
                   json_pack("{ss si so so}", "path", path, "permissions",
                             keel_overlay_permissions(overlay, path), "base",
                             store(journal, draft->base, draft->base_stamp, stored, diag), "draft",
                             store(journal, draft->now, draft->stamp, stored, diag))) == 0;
    }
    json_t *index = json_pack("{si so}", "format", FORMAT, "files", files);
    char *text = json_dumps(index, JSON_INDENT(1));
    good = good && text && write_file(journal, INDEX, text, strlen(text), diag);
    if (good) keel_map_put_text(stored, INDEX)->value = stored;
    free(text);
    json_decref(index);
    return good;
}

static void empty(keel_journal *journal) {
    if (!journal->folder) return;
    char *index = keel_file_path_join(journal->folder, INDEX);
    keel_disk_remove(index);
    free(index);
    keel_disk_visit(journal->folder, remove_unless_kept, &(keel_map){0});
    journal->due = 0;
    keel_journal_close(journal);
}

/* It may have been deleted with the rest of the cache. */
static bool is_intact(const keel_journal *journal) {
    uv_fs_t request;
    bool intact =
        uv_fs_fstat(NULL, &request, journal->lock, NULL) == 0 && request.statbuf.st_nlink > 0;
    uv_fs_req_cleanup(&request);
    return intact;
}

bool keel_journal_write(keel_journal *journal, const keel_archive *overlay, keel_diag *diag) {
    const keel_map *drafts = keel_overlay_drafts(overlay);
    if (journal->folder && !is_intact(journal)) keel_journal_close(journal);
    if (!drafts->count) {
        empty(journal);
        return true;
    }
    if (!journal->folder && !claim_unused(journal, overlay->system_folder))
        return KEEL_FAIL(diag, KEEL_NOWHERE, "cannot make a folder in " JOURNALS);
    keel_map stored = {0};
    bool written = write_index(journal, overlay, &stored, diag);
    if (!written) {
        journal->due = 0; /* The index on disk names versions that `stored` may lack. */
    } else if (!journal->due) {
        journal->due = uv_hrtime() + NS_BEFORE_FLUSH;
    }
    keel_map_free(&journal->stored);
    journal->stored = stored;
    return written;
}
