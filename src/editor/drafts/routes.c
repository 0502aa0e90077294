/* The routes for unsaved files, their text and problems, and the drafts' part in an editor's life.
 */
#include "editor/drafts/state.h"

#include "base/diag.h"
#include "config/references.h"
#include "vfs/bytes.h"
#include "vfs/path.h"
#include "vfs/paths.h"

static void catch_up(keel_editor *editor) {
    if (editor->drafts->synced == editor->revision) return;
    keel_problems_listen(editor);
    keel_drafts_sync(editor, false);
}

static void poll_drafts(keel_editor *editor) {
    catch_up(editor);
    keel_journal_poll(&editor->drafts->journal);
}

static json_t *done_if(bool done) { return done ? json_object() : NULL; }

/* A drag that was refused, or came back to its start, has left no step to cancel. */
static json_t *undo(keel_exchange *exchange) {
    const char *merge = NULL;
    if (!keel_in_text(exchange, "merge", KEEL_OPTIONAL, &merge)) return NULL;
    const keel_history *history = &exchange->editor->drafts->history;
    if (merge &&
        (!history->done || !keel_same(history->steps.items[history->done - 1].merge, merge)))
        return json_object();
    return done_if(keel_drafts_travel(exchange->editor, false, &exchange->diag));
}

static json_t *redo(keel_exchange *exchange) {
    return done_if(keel_drafts_travel(exchange->editor, true, &exchange->diag));
}

static json_t *save(keel_exchange *exchange) {
    const char *file = NULL;
    return done_if(keel_in_text(exchange, "file", KEEL_OPTIONAL, &file) &&
                   keel_drafts_save(exchange->editor, file, &exchange->diag));
}

static json_t *revert(keel_exchange *exchange) {
    const char *file = NULL;
    return done_if(keel_in_text(exchange, "file", KEEL_OPTIONAL, &file) &&
                   keel_drafts_revert(exchange->editor, file, &exchange->diag));
}

static const keel_draft *draft_asked_for(keel_exchange *exchange, const char **file) {
    if (!keel_in_text(exchange, "file", KEEL_NEEDED, file)) return NULL;
    const keel_draft *draft = keel_draft_at(exchange->editor, *file);
    if (!draft) keel_refuse(exchange, "\"%s\" has no unsaved changes", *file);
    return draft;
}

static json_t *diff(keel_exchange *exchange) {
    const char *file = NULL;
    catch_up(exchange->editor);
    const keel_draft *draft = draft_asked_for(exchange, &file);
    if (!draft) return NULL;
    json_t *answer = json_pack("{so}", "mine", keel_json_diff(draft->base, draft->now));
    if (!draft->conflicts) return answer;
    json_object_set_new(answer, "disk", keel_json_diff(draft->base, draft->theirs));
    json_object_set_new(answer, "disk_is_deleted", json_boolean(!draft->theirs));
    json_object_set_new(answer, "stamp", json_string(keel_bytes_stamp(draft->theirs).text));
    return answer;
}

/* The stamp is of the version that the user saw, so that no later one is overruled unseen. */
static json_t *resolve(keel_exchange *exchange) {
    const char *file = NULL, *stamp = NULL, *keep = NULL;
    if (!keel_in_text(exchange, "stamp", KEEL_NEEDED, &stamp) ||
        !keel_in_text(exchange, "keep", KEEL_NEEDED, &keep)) {
        return NULL;
    }
    if (!keel_same(keep, "mine") && !keel_same(keep, "disk"))
        return keel_refuse(exchange, "\"keep\" is \"mine\" or \"disk\", not \"%s\"", keep);
    keel_drafts_sync(exchange->editor, true);
    const keel_draft *draft = draft_asked_for(exchange, &file);
    if (!draft) return NULL;
    if (!draft->conflicts || !keel_same(stamp, keel_bytes_stamp(draft->theirs).text)) {
        exchange->status = KEEL_HTTP_CONFLICT;
        return keel_refuse(exchange, "\"%s\" has changed on disk again; look at it once more",
                           file);
    }
    keel_drafts_resolve(exchange->editor, file, keel_same(keep, "mine"));
    return json_object();
}

static bool in_yaml_path(keel_exchange *exchange, const char **file) {
    return keel_in_text(exchange, "file", KEEL_NEEDED, file) &&
           (keel_is_yaml_path(*file) ||
            KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "\"%s\" is not a .yaml, .yml or .json file",
                      *file));
}

static keel_stamp stamp_now(keel_editor *editor, const char *file) {
    keel_bytes *bytes = keel_drafts_read_bytes(editor, file, NULL);
    keel_stamp stamp = keel_bytes_stamp(bytes);
    keel_release(bytes);
    return stamp;
}

static json_t *read_source(keel_exchange *exchange) {
    const char *file = NULL;
    if (!in_yaml_path(exchange, &file)) return NULL;
    keel_bytes *bytes = keel_drafts_read_bytes(exchange->editor, file, &exchange->diag);
    if (!bytes) return NULL;
    keel_bytes *decoded = keel_bytes_decode(bytes, NULL);
    json_t *text = keel_json_bytes(decoded);
    keel_release(decoded);
    keel_stamp stamp = keel_bytes_stamp(bytes);
    keel_release(bytes);
    if (!text) return keel_refuse(exchange, "\"%s\" is not UTF-8 text; save it as that", file);
    return json_pack("{so ss ss?}", "text", text, "stamp", stamp.text, "read_only",
                     keel_drafts_why_read_only(exchange->editor, file));
}

static json_t *write_source(keel_exchange *exchange) {
    keel_editor *editor = exchange->editor;
    const char *file = NULL, *text = NULL, *stamp = NULL;
    keel_draft_change change = {.count = 1};
    if (!in_yaml_path(exchange, &file) || !keel_in_text(exchange, "text", KEEL_NEEDED, &text) ||
        !keel_in_text(exchange, "stamp", KEEL_OPTIONAL, &stamp) ||
        !keel_in_text(exchange, "merge", KEEL_OPTIONAL, &change.merge) ||
        !keel_in_bool(exchange, "force", KEEL_OPTIONAL, &change.force)) {
        return NULL;
    }
    if (stamp && !keel_same(stamp, stamp_now(editor, file).text)) {
        exchange->status = KEEL_HTTP_CONFLICT;
        return keel_refuse(exchange, "\"%s\" has changed since this text was read from it", file);
    }
    keel_source *source = keel_source_decode(file, text, strlen(text), NULL);
    change.label = keel_arena_format(&exchange->arena, "Edit %s", keel_file_path_name(file));
    change.edits = &(keel_draft_edit){.path = file, .text = source};
    bool applied = keel_drafts_apply(editor, &change, &exchange->diag);
    keel_release(source);
    return applied ? json_pack("{ss}", "stamp", stamp_now(editor, file).text) : NULL;
}

static const keel_route routes[] = {
    {.name = "drafts/undo", .answer = undo},
    {.name = "drafts/redo", .answer = redo},
    {.name = "drafts/save", .answer = save},
    {.name = "drafts/revert", .answer = revert},
    {.name = "drafts/diff", .answer = diff},
    {.name = "drafts/resolve", .answer = resolve},
    {.name = "source/read", .answer = read_source},
    {.name = "source/write", .answer = write_source},
    {.name = "problems/list", .answer = keel_problems_list},
    {.name = "problems/check", .answer = keel_problems_check},
    {.name = "problems/clear", .answer = keel_problems_clear},
    {0},
};

static json_t *list_unsaved(const keel_editor *editor) {
    json_t *files = json_array();
    keel_paths *paths = keel_drafts_list(editor, NULL);
    for (size_t i = 0; i < paths->count; i++) {
        const keel_draft *draft = keel_draft_at(editor, paths->items[i]);
        const char *status = !draft->base ? "new" : draft->now ? "changed" : "deleted";
        json_array_append_new(files,
                              json_pack("{so ss sb}", "file", keel_json_text(paths->items[i]),
                                        "status", status, "conflicts", draft->conflicts));
    }
    keel_release(paths);
    return files;
}

static json_t *label_at(const keel_history *history, size_t index) {
    return keel_json_text(index < history->steps.count ? history->steps.items[index].label : NULL);
}

static void add_state(keel_editor *editor, json_t *state) {
    catch_up(editor);
    keel_drafts *drafts = editor->drafts;
    if (!keel_overlay_drafts(editor->files)->count) drafts->restored = 0;
    json_object_set_new(state, "undo", label_at(&drafts->history, drafts->history.done - 1));
    json_object_set_new(state, "redo", label_at(&drafts->history, drafts->history.done));
    json_object_set_new(state, "unsaved", list_unsaved(editor));
    json_object_set_new(state, "restored", json_integer((json_int_t)drafts->restored));
    json_object_set_new(state, "behind", json_boolean(drafts->is_behind));
    json_object_set_new(state, "problems", keel_problems_count(editor));
}

static void open_drafts(keel_editor *editor) {
    keel_drafts *drafts = editor->drafts = keel_alloc(1, sizeof *drafts);
    keel_vfs *vfs = keel_editor_project(editor)->vfs;
    editor->files = keel_overlay_create(vfs->mounts.items[0]);
    keel_vfs_replace_root(vfs, editor->files);
    keel_problems_listen(editor);
    keel_journal_restore(&drafts->journal, editor->files, &drafts->of_opening);
    keel_diag_print(&drafts->of_opening, stderr);
    const keel_map *restored = keel_overlay_drafts(editor->files);
    if (!restored->count) return;
    keel_drafts_reload(editor, restored);
    keel_drafts_sync(editor, true);
    keel_drafts_changed(editor);
    drafts->restored = restored->count;
    if (!restored->count) return;
    fprintf(stderr,
            "keel: restored unsaved changes to %zu file%s; save or revert them in the editor\n",
            restored->count, restored->count == 1 ? "" : "s");
}

static void close_drafts(keel_editor *editor) {
    keel_drafts *drafts = editor->drafts;
    size_t count = keel_overlay_drafts(editor->files)->count;
    if (count) {
        keel_drafts_changed(editor);
        fprintf(stderr, "keel: unsaved changes to %zu file%s ", count, count == 1 ? "" : "s");
        if (drafts->of_journal.count)
            fputs("are lost, since no copy of them can be written\n", stderr);
        else
            fprintf(stderr, "are kept in %s, for the editor's next start\n",
                    drafts->journal.folder);
    }
    if (editor->app) editor->app->observer = (keel_reload_observer){0};
    keel_diag *lists[] = {&drafts->of_files, &drafts->of_code,    &drafts->of_run,
                          &drafts->of_check, &drafts->of_opening, &drafts->of_journal};
    for (size_t i = 0; i < KEEL_COUNT(lists); i++) keel_diag_clear(lists[i]);
    keel_history_free(&drafts->history);
    keel_journal_close(&drafts->journal);
    keel_release(editor->files);
    free(drafts);
}

const keel_slice keel_drafts_slice = {.routes = routes,
                                      .open = open_drafts,
                                      .close = close_drafts,
                                      .poll = poll_drafts,
                                      .add_state = add_state};
