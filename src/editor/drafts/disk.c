/* Where drafts meet the disk: taking in its changes, saving and reverting. */
#include "editor/drafts/state.h"

#include "base/diag.h"
#include "config/edit.h"
#include "editor/drafts/lines.h"
#include "editor/drafts/place.h"
#include "vfs/path.h"
#include "vfs/paths.h"
#include "vfs/spelling.h"

keel_paths *keel_drafts_list(const keel_editor *editor, const char *path) {
    const keel_map *drafts = keel_overlay_drafts(editor->files);
    keel_map chosen = {0};
    for (size_t i = 0; i < drafts->count; i++) {
        if (!path || keel_same(path, drafts->entries[i].key))
            keel_map_put_text(&chosen, drafts->entries[i].key);
    }
    return keel_paths_take(&chosen);
}

typedef enum news { NO_NEWS, NEW_CONFLICT, MERGED } news;

static news meet(keel_editor *editor, const char *path, const keel_bytes *theirs) {
    keel_draft *draft = keel_draft_at(editor, path);
    if (keel_bytes_equal(theirs, draft->conflicts ? draft->theirs : draft->base)) return NO_NEWS;
    keel_bytes *merged = NULL;
    if (keel_lines_merge(path, draft->base, draft->now, theirs, &merged)) {
        keel_overlay_put(editor->files, path, theirs, merged);
        keel_release(merged);
        return MERGED;
    }
    keel_release(draft->theirs);
    draft->theirs = keel_retain(theirs);
    draft->conflicts = true;
    return NEW_CONFLICT;
}

/* A file that cannot be read is left for the save to report. */
static news sync_one(keel_editor *editor, const char *path, bool thorough) {
    const keel_archive *disk = editor->files->beneath;
    keel_draft *draft = keel_draft_at(editor, path);
    uint64_t version = disk->type->find(disk, path).version;
    if (!thorough && version == draft->disk_version) return NO_NEWS;
    draft->disk_version = version;
    keel_bytes *theirs = NULL;
    news found =
        keel_archive_load(disk, path, &theirs, NULL) ? meet(editor, path, theirs) : NO_NEWS;
    keel_release(theirs);
    return found;
}

void keel_drafts_sync(keel_editor *editor, bool thorough) {
    keel_paths *paths = keel_drafts_list(editor, NULL);
    keel_map merged = {0};
    for (size_t i = 0; i < paths->count; i++) {
        news found = sync_one(editor, paths->items[i], thorough);
        if (found == MERGED) keel_map_put_text(&merged, paths->items[i]);
        if (found == NEW_CONFLICT) editor->revision++;
    }
    if (merged.count) {
        keel_drafts_reload(editor, &merged);
        keel_drafts_changed(editor);
    }
    editor->drafts->synced = editor->revision;
    keel_map_free(&merged);
    keel_release(paths);
}

static bool may_save(const keel_editor *editor, const char *path, keel_diag *diag) {
    const char *why = keel_file_place_forbids(editor->files->beneath, path);
    if (why) return KEEL_FAIL(diag, KEEL_IN_FILE(path), "cannot save this file: %s", why);
    return !keel_draft_at(editor, path)->conflicts ||
           KEEL_FAIL(diag, KEEL_IN_FILE(path),
                     "this file has changed on disk too; choose which version to keep, then save");
}

static const keel_source *as_source(keel_arena *arena, const keel_bytes *bytes) {
    if (!bytes) return NULL;
    keel_source source = {.text = bytes->data, .size = bytes->size};
    return keel_arena_copy(arena, &source, sizeof source);
}

static keel_file_change plan_write(const keel_editor *editor, const char *path, keel_arena *arena) {
    const keel_draft *draft = keel_draft_at(editor, path);
    const char *full = keel_arena_path_on_disk(arena, editor->files->system_folder, path);
    keel_file_change change = {full, as_source(arena, draft->base), as_source(arena, draft->now),
                               NULL, keel_overlay_permissions(editor->files, path)};
    if (!draft->now) keel_overlay_note_permissions(editor->files, path, change.permissions);
    return change;
}

static bool write_all(keel_editor *editor, const keel_paths *paths, keel_diag *diag) {
    keel_arena arena = {0};
    keel_file_change *changes = keel_arena_alloc(&arena, paths->count, sizeof *changes);
    for (size_t i = 0; i < paths->count; i++)
        changes[i] = plan_write(editor, paths->items[i], &arena);
    bool written = keel_edit_files(editor->files->system_folder, changes, paths->count, diag);
    for (size_t i = 0; written && i < paths->count; i++) {
        keel_overlay_put(editor->files, paths->items[i], NULL, NULL);
    }
    keel_arena_free(&arena);
    return written;
}

bool keel_drafts_save(keel_editor *editor, const char *path, keel_diag *diag) {
    keel_drafts_sync(editor, true);
    keel_paths *paths = keel_drafts_list(editor, path);
    bool good = true;
    for (size_t i = 0; i < paths->count; i++) good &= may_save(editor, paths->items[i], diag);
    if (good && paths->count && (good = write_all(editor, paths, diag))) {
        editor->drafts->history.sealed = true;
        keel_drafts_changed(editor);
    }
    keel_release(paths);
    return good;
}

static keel_undo_step step_for(const char *verb, const char *path) {
    keel_text label = {0};
    keel_text_format(&label, "%s %s", verb, path ? keel_file_path_name(path) : "all");
    return (keel_undo_step){.label = label.bytes};
}

static const keel_bytes *on_disk(const keel_draft *draft) {
    return draft->conflicts ? draft->theirs : draft->base;
}

/* Makes a draft `now`, as a change to what the disk has. */
static void rebase(keel_editor *editor, keel_undo_step *step, const char *path,
                   const keel_bytes *now) {
    const keel_draft *draft = keel_draft_at(editor, path);
    keel_turn *turn = keel_undo_step_put(step, path, draft->now, now);
    if (draft->conflicts) {
        turn->ends_conflict = true;
        turn->old_base = keel_retain(draft->base);
        turn->new_base = keel_retain(draft->theirs);
    }
    keel_overlay_put(editor->files, path, on_disk(draft), now);
}

static void record(keel_editor *editor, keel_undo_step *step) {
    keel_drafts_reload(editor, &step->turns);
    keel_history_add(&editor->drafts->history, step);
    keel_drafts_changed(editor);
}

bool keel_drafts_revert(keel_editor *editor, const char *path, keel_diag *diag) {
    keel_drafts_sync(editor, true);
    keel_paths *paths = keel_drafts_list(editor, path);
    bool any = paths->count > 0;
    if (any) {
        keel_undo_step step = step_for("Revert", path);
        for (size_t i = 0; i < paths->count; i++)
            rebase(editor, &step, paths->items[i], on_disk(keel_draft_at(editor, paths->items[i])));
        record(editor, &step);
    }
    keel_release(paths);
    return any || !path || KEEL_FAIL(diag, KEEL_NOWHERE, "\"%s\" has no unsaved changes", path);
}

void keel_drafts_resolve(keel_editor *editor, const char *path, bool mine) {
    const keel_draft *draft = keel_draft_at(editor, path);
    keel_bytes *merged = keel_lines_overrule(path, draft->base, mine ? draft->now : draft->theirs,
                                             mine ? draft->theirs : draft->now);
    keel_undo_step step = step_for("Resolve", path);
    rebase(editor, &step, path, merged);
    keel_release(merged);
    record(editor, &step);
}
