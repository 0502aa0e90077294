/* Changes to the drafts, and undoing them. */
#include "editor/drafts/state.h"

#include "base/diag.h"
#include "config/explain.h"
#include "editor/drafts/lines.h"
#include "editor/drafts/place.h"
#include "vfs/bytes.h"
#include "vfs/paths.h"

static keel_vfs *vfs_of(const keel_editor *editor) { return keel_editor_project(editor)->vfs; }

keel_bytes *keel_drafts_read_bytes(keel_editor *editor, const char *path, keel_diag *diag) {
    keel_arena arena = {0};
    keel_file_place place = keel_file_place_of(vfs_of(editor), path, &arena);
    keel_bytes *bytes = NULL;
    if (place.is_private) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "cannot read \"%s\": %s", path,
                    place.read_only);
    } else if (!place.path ||
               (keel_archive_load(editor->files, place.path, &bytes, diag) && !bytes)) {
        bytes = keel_vfs_read(vfs_of(editor), path, KEEL_NOWHERE, diag);
    }
    keel_arena_free(&arena);
    return bytes;
}

keel_bytes *keel_drafts_read_text(keel_editor *editor, const char *path, keel_diag *diag) {
    keel_bytes *bytes = keel_drafts_read_bytes(editor, path, diag);
    keel_bytes *text = keel_bytes_decode(bytes, NULL);
    keel_release(bytes);
    return text;
}

keel_yaml *keel_drafts_read(keel_editor *editor, const char *path, keel_diag *diag) {
    keel_bytes *bytes = keel_drafts_read_bytes(editor, path, diag);
    const keel_yaml *loaded = keel_configs_file(keel_editor_project(editor)->configs, path);
    /* A large file is far quicker to compare than to parse. */
    bool is_loaded = loaded && !loaded->flawed && keel_bytes_read_as(bytes, loaded->source);
    keel_yaml *yaml = is_loaded ? keel_retain(loaded) : NULL;
    if (bytes && !yaml) yaml = keel_yaml_parse(path, bytes->data, bytes->size, diag);
    keel_release(bytes);
    return yaml;
}

keel_yaml *keel_drafts_read_saved(keel_editor *editor, const char *path) {
    keel_arena arena = {0};
    const char *place = keel_file_place_of(vfs_of(editor), path, &arena).path;
    const keel_draft *draft = place ? keel_draft_at(editor, place) : NULL;
    keel_arena_free(&arena);
    if (!draft) return keel_drafts_read(editor, path, NULL);
    return draft->base ? keel_yaml_parse(path, draft->base->data, draft->base->size, NULL) : NULL;
}

const char *keel_drafts_why_read_only(keel_editor *editor, const char *path) {
    keel_arena arena = {0};
    const char *why = keel_file_place_of(vfs_of(editor), path, &arena).read_only;
    keel_arena_free(&arena);
    return why;
}

/* Puts a step's `after` in the drafts, or its `before`. */
static void show(keel_editor *editor, const keel_undo_step *step, bool after) {
    for (size_t i = 0; i < step->turns.count; i++) {
        const char *path = step->turns.entries[i].key;
        const keel_turn *turn = step->turns.entries[i].value;
        const keel_draft *draft = keel_draft_at(editor, path);
        const keel_bytes *from = after ? turn->before : turn->after;
        keel_overlay_put(editor->files, path, draft ? draft->base : from,
                         after ? turn->after : turn->before);
    }
}

bool keel_drafts_reload(keel_editor *editor, const keel_map *paths) {
    if (!editor->app) {
        bool started = keel_editor_try_start(editor);
        keel_problems_listen(editor);
        return started;
    }
    keel_map names = {0};
    for (size_t i = 0; i < paths->count; i++)
        keel_file_place_add_names(vfs_of(editor), paths->entries[i].key, &names);
    keel_paths *changed = keel_paths_take(&names);
    keel_diag said = {0};
    bool taken = keel_app_reload_quietly(editor->app, changed, &said);
    if (taken) keel_app_rest(editor->app);
    keel_diag_sort(&said);
    keel_problems_reloaded(editor, taken, &said);
    keel_app_flush(editor->app);
    keel_diag_clear(&said);
    keel_release(changed);
    return taken;
}

void keel_drafts_changed(keel_editor *editor) {
    keel_drafts *drafts = editor->drafts;
    editor->revision++;
    keel_diag failure = {0};
    keel_diag_clear(&drafts->of_journal);
    if (!keel_journal_write(&drafts->journal, editor->files, &failure)) {
        keel_report(&drafts->of_journal, KEEL_WARNING, KEEL_NOWHERE,
                    "unsaved work will be lost if the editor ends, since it has no copy: %s",
                    failure.count ? failure.messages[0].text : "a file's name is not UTF-8");
    }
    keel_diag_clear(&failure);
}

/* A change, as it is turned into a step. */
typedef struct plan {
    keel_editor *editor;
    keel_undo_step step;
    keel_arena arena;
    keel_diag *diag;
} plan;

/* Finds where a project path is to be written, and what is there once the edits so far are made. */
static const char *look_up(plan *p, const char *written, keel_bytes **held) {
    keel_file_place place = keel_file_place_of(vfs_of(p->editor), written, &p->arena);
    if (place.read_only) {
        keel_report(p->diag, KEEL_ERROR, KEEL_NOWHERE, "cannot change \"%s\": %s", written,
                    place.read_only);
        return NULL;
    }
    const keel_turn *turn = keel_map_get_text(&p->step.turns, place.path);
    const keel_draft *draft = keel_draft_at(p->editor, place.path);
    if (!turn && !draft)
        return keel_archive_load(p->editor->files, place.path, held, p->diag) ? place.path : NULL;
    *held = keel_retain(turn ? turn->after : draft->now);
    return place.path;
}

static bool fail_as_taken(plan *p, const char *path) {
    return KEEL_FAIL(p->diag, KEEL_NOWHERE, "there is a file \"%s\" already; choose another name",
                     path);
}

static bool plan_move(plan *p, const char *from, const char *to, const keel_bytes *contents) {
    keel_bytes *held = NULL;
    const char *path = look_up(p, to, &held);
    bool is_free = path && (!held || fail_as_taken(p, to));
    if (is_free) {
        keel_archive *files = p->editor->files;
        keel_undo_step_put(&p->step, path, NULL, contents);
        keel_overlay_note_permissions(files, path, keel_overlay_permissions(files, from));
    }
    keel_release(held);
    return is_free;
}

static bool suits(plan *p, const keel_draft_edit *edit, const keel_bytes *held) {
    if (held && edit->creates) return fail_as_taken(p, edit->path);
    if (!held && (!edit->text || edit->removes))
        return KEEL_FAIL(p->diag, KEEL_NOWHERE, "there is no file \"%s\"", edit->path);
    if (!edit->before || keel_bytes_read_as(held, edit->before)) return true;
    return KEEL_FAIL(p->diag, KEEL_IN_FILE(edit->path),
                     "this file has changed since it was loaded; mend any errors, and try again");
}

/* New text is saved as the old was. `held` may be NULL. */
static keel_bytes *encoded_like(const keel_bytes *held, const keel_source *text) {
    keel_encoding encoding = {0};
    keel_release(keel_bytes_decode(held, &encoding));
    return keel_bytes_take(keel_text_encode(text->text, text->size, encoding));
}

static bool plan_edit(plan *p, const keel_draft_edit *edit) {
    keel_bytes *held = NULL;
    const char *path = look_up(p, edit->path, &held);
    bool good = path && suits(p, edit, held);
    if (good) {
        keel_bytes *contents = edit->text ? encoded_like(held, edit->text) : keel_retain(held);
        keel_undo_step_put(&p->step, path, held, edit->removes || edit->moved_to ? NULL : contents);
        if (edit->moved_to && !edit->removes) good = plan_move(p, path, edit->moved_to, contents);
        keel_release(contents);
    }
    keel_release(held);
    return good;
}

/* Errors are told apart by their words alone, since an edit moves lines and files. */
static bool add_new_errors(const keel_diag *before, const keel_diag *after, keel_diag *diag) {
    keel_map known = {0};
    keel_arena counts = {0};
    for (size_t i = 0; i < before->count; i++) {
        keel_map_entry *entry = keel_map_put_text(&known, before->messages[i].text);
        if (!entry->value) entry->value = keel_arena_alloc(&counts, 1, sizeof(size_t));
        ++*(size_t *)entry->value;
    }
    bool any = false, keeping = false;
    for (size_t i = 0; i < after->count; i++) {
        keel_message *message = &after->messages[i];
        size_t *left = keel_map_get_text(&known, message->text);
        bool is_old = left && *left > 0;
        if (is_old) --*left;
        if (message->severity != KEEL_NOTE) keeping = message->severity == KEEL_ERROR && !is_old;
        if (keeping) keel_diag_append(diag, &(keel_diag){.messages = message, .count = 1});
        any |= keeping;
    }
    keel_map_free(&known);
    keel_arena_free(&counts);
    return any;
}

/* The step is in the drafts, and the project has errors. If they are the step's, takes it out. */
static bool take_back_if_at_fault(keel_editor *editor, const keel_undo_step *step,
                                  const keel_diag *earlier, keel_diag *diag) {
    keel_diag with = {0};
    keel_diag_append(&with, keel_problems_of_files(editor));
    show(editor, step, false);
    /* Any reload that succeeds would end a recording. */
    if (editor->app && editor->app->recorder && !earlier->errors)
        keel_problems_reloaded(editor, true, earlier);
    else
        keel_drafts_reload(editor, &step->turns);
    bool at_fault = add_new_errors(keel_problems_of_files(editor), &with, diag);
    if (!at_fault) {
        show(editor, step, true);
        keel_drafts_reload(editor, &step->turns);
    }
    keel_diag_clear(&with);
    return at_fault;
}

static bool take_step(keel_editor *editor, keel_undo_step *step, bool force, keel_diag *diag) {
    keel_diag earlier = {0};
    keel_diag_append(&earlier, keel_problems_of_files(editor));
    show(editor, step, true);
    bool kept = keel_drafts_reload(editor, &step->turns) || force ||
                !take_back_if_at_fault(editor, step, &earlier, diag);
    keel_diag_clear(&earlier);
    if (!kept) return false;
    keel_history_add(&editor->drafts->history, step);
    keel_drafts_changed(editor);
    return true;
}

bool keel_drafts_apply(keel_editor *editor, const keel_draft_change *change, keel_diag *diag) {
    plan p = {editor,
              {keel_copy_text(change->label ? change->label : "Edit"),
               keel_copy_text(change->merge),
               {0}},
              .diag = diag};
    bool good = true;
    for (size_t i = 0; good && i < change->count; i++) good = plan_edit(&p, &change->edits[i]);
    if (good && keel_undo_step_changes_anything(&p.step))
        good = take_step(editor, &p.step, change->force, diag);
    keel_undo_step_free(&p.step);
    keel_arena_free(&p.arena);
    return good;
}

/* A file may have changed on disk since the step, so the step is merged into it, not copied. */
static bool replay_turn(keel_editor *editor, const keel_map_entry *entry, bool forward,
                        keel_undo_step *replay) {
    const keel_turn *turn = entry->value;
    keel_bytes *held = NULL, *merged = NULL;
    bool fits = keel_archive_load(editor->files, entry->key, &held, NULL) &&
                keel_lines_merge(entry->key, forward ? turn->before : turn->after, held,
                                 forward ? turn->after : turn->before, &merged);
    if (fits) keel_undo_step_put(replay, entry->key, held, merged);
    keel_release(held);
    keel_release(merged);
    return fits;
}

static void reopen_conflicts(keel_editor *editor, const keel_undo_step *step, bool forward) {
    for (size_t i = 0; i < step->turns.count; i++) {
        const char *path = step->turns.entries[i].key;
        const keel_turn *turn = step->turns.entries[i].value;
        if (!turn->ends_conflict) continue;
        keel_overlay_put(editor->files, path, forward ? turn->new_base : turn->old_base,
                         forward ? turn->after : turn->before);
    }
}

bool keel_drafts_travel(keel_editor *editor, bool forward, keel_diag *diag) {
    keel_history *history = &editor->drafts->history;
    const char *verb = forward ? "redo" : "undo";
    if (history->done == (forward ? history->steps.count : 0))
        return KEEL_FAIL(diag, KEEL_NOWHERE, "there is nothing to %s", verb);
    size_t index = history->done - !forward;
    const keel_undo_step *step = &history->steps.items[index];
    keel_undo_step replay = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < step->turns.count; i++) {
        const keel_map_entry *entry = &step->turns.entries[i];
        fits = replay_turn(editor, entry, forward, &replay) ||
               KEEL_FAIL(diag, KEEL_IN_FILE(entry->key),
                         "cannot %s \"%s\": the same lines have changed on disk since, so that "
                         "step is skipped",
                         verb, step->label);
    }
    history->sealed = true;
    if (fits) {
        history->done = index + forward;
        show(editor, &replay, true);
        reopen_conflicts(editor, step, forward);
        keel_drafts_reload(editor, &replay.turns);
        keel_drafts_changed(editor);
    } else {
        keel_history_drop(history, index);
    }
    keel_undo_step_free(&replay);
    return fits;
}
