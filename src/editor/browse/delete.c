/* project/delete: a config or a file that nothing needs. */
#include "editor/browse/browse.h"

#include "base/diag.h"
#include "editor/drafts/drafts.h"

enum { MOST_USES_TOLD = 20 };

static bool is_unused(keel_exchange *exchange, keel_named named) {
    keel_index index = keel_index_create(keel_editor_project(exchange->editor));
    size_t count = keel_browse_hides_another(&index, named.site) ? 0 : index.uses.count, found = 0;
    for (size_t i = 0; i < count && found < MOST_USES_TOLD; i++) {
        const keel_use *use = &index.uses.items[i];
        if (!keel_browse_needs(use, named) || keel_browse_is_inside(use, named)) continue;
        if (!found++) {
            keel_refuse(exchange, "\"%s\" is in use; change what uses it first",
                        keel_browse_name(named));
        }
        keel_report(&exchange->diag, KEEL_NOTE, use->where, "it is used by %s",
                    use->holder ? use->holder->name : "the settings");
    }
    keel_index_free(&index);
    return !found;
}

/* Whether a file is one config and nothing more, not even a comment. */
static bool is_all_of_its_file(const keel_config_site *site) {
    const keel_yaml_node *root = site->yaml->root;
    if (site->owner || root->count != 1 || root->pairs[0].value.count != 1) return false;
    const char *text = site->yaml->source->text;
    return !memchr(text, '#', site->key->start) && !strchr(text + site->body->end, '#');
}

/* The file without the config, nor its group and its `local` if those are left empty. */
static keel_yaml *without(const keel_config_site *site, keel_diag *diag) {
    keel_steps steps = keel_browse_steps(site);
    keel_yaml *edited =
        keel_entry_remove(site->yaml, keel_steps_path(steps), site->owner ? 2 : 1, diag);
    KEEL_ARRAY_FREE(steps);
    return edited;
}

json_t *keel_browse_delete(keel_exchange *exchange) {
    json_t *subject = NULL;
    keel_named named;
    if (!keel_in_object(exchange, "subject", KEEL_NEEDED, &subject) ||
        !keel_browse_find(exchange, subject, &named)) {
        return NULL;
    }
    if (keel_same(named.path, KEEL_SETTINGS_FILE))
        return keel_refuse(exchange, "keel.yaml holds the project's settings, so it must stay");
    keel_draft_edit edit = {.path = keel_arena_text(&exchange->arena, keel_browse_file(named)),
                            .removes = named.path || is_all_of_its_file(named.site)};
    if (!keel_browse_may_write(exchange, edit.path) ||
        !keel_browse_is_current(exchange, "deleted") || !is_unused(exchange, named)) {
        return NULL;
    }
    if (keel_browse_is_running(exchange->editor, named))
        return keel_refuse(exchange, "this scene is running; go to another before deleting it");
    keel_yaml *edited = edit.removes ? NULL : without(named.site, &exchange->diag);
    if (!edit.removes && !edited) return NULL;
    if (edited) {
        edit.before = named.site->yaml->source;
        edit.text = edited->source;
    }
    keel_draft_change change = {
        .label = keel_arena_format(&exchange->arena, "Delete %s", keel_browse_name(named)),
        .edits = &edit,
        .count = 1};
    bool done = keel_drafts_apply(exchange->editor, &change, &exchange->diag);
    keel_release(edited);
    return done ? json_object() : NULL;
}
