/* project/rename: the plan of `keel rename`, as one change to the drafts. */
#include "editor/browse/browse.h"

#include "editor/drafts/drafts.h"

/* The check of a moved file empties the cache that it is given, so it cannot have the game's. */
static bool make_plan(keel_exchange *exchange, keel_renaming *plan, keel_named named,
                      const char *name) {
    keel_editor *editor = exchange->editor;
    keel_assets *assets = keel_assets_create(keel_editor_project(editor)->vfs);
    if (editor->desc.add_decoders) editor->desc.add_decoders(assets);
    bool good = keel_rename_plan(plan, assets, named, name, &exchange->diag);
    keel_assets_destroy(assets);
    return good;
}

bool keel_browse_apply_renaming(keel_exchange *exchange, const keel_renaming *plan,
                                const char *label) {
    keel_draft_edit *edits =
        keel_arena_alloc(&exchange->arena, plan->files.count + 1, sizeof *edits);
    size_t count = plan->files.count, moved = count;
    for (size_t i = 0; i < plan->files.count; i++) {
        edits[i].path = plan->files.entries[i].key;
        edits[i].text = keel_rename_after(plan, i);
        if (keel_same(edits[i].path, plan->moved_from)) moved = i;
    }
    if (plan->moved_from) {
        count += moved == count;
        edits[moved].path = plan->moved_from;
        edits[moved].moved_to = plan->moved_to;
    }
    return keel_drafts_apply(exchange->editor,
                             &(keel_draft_change){.label = label, .edits = edits, .count = count},
                             &exchange->diag);
}

/* The game follows a scene to its new name only when keel.yaml leads it there. */
static bool loses_its_scene(const keel_editor *editor, keel_named named) {
    return keel_browse_is_running(editor, named) &&
           (editor->app->desc.scene ||
            !keel_same(named.site->name, keel_editor_project(editor)->settings->scene));
}

json_t *keel_browse_rename(keel_exchange *exchange) {
    json_t *subject = NULL;
    const char *name = NULL;
    keel_named named;
    if (!keel_in_object(exchange, "subject", KEEL_NEEDED, &subject) ||
        !keel_in_text(exchange, "name", KEEL_NEEDED, &name) ||
        !keel_browse_find(exchange, subject, &named) ||
        !keel_browse_is_current(exchange, "renamed") ||
        !keel_browse_may_write(exchange, keel_browse_file(named))) {
        return NULL;
    }
    if (loses_its_scene(exchange->editor, named))
        return keel_refuse(exchange, "this scene is running; go to another before renaming it");
    const char *label = keel_arena_format(&exchange->arena, "Rename %s", keel_browse_name(named));
    keel_project *project = keel_editor_project(exchange->editor);
    keel_index index = keel_index_create(project);
    keel_renaming plan = {.index = &index, .vfs = project->vfs};
    json_t *answer = NULL;
    if (make_plan(exchange, &plan, named, name) &&
        keel_browse_apply_renaming(exchange, &plan, label)) {
        json_t *renamed = json_copy(subject);
        json_object_set_new(renamed, "name", keel_json_text(named.path ? plan.moved_to : name));
        answer = json_pack("{s:o}", "subject", renamed);
    }
    keel_rename_free(&plan);
    keel_index_free(&index);
    return answer;
}
