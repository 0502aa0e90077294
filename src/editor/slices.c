/* The parts of the editor, and the one route that they all have a share in. */
#include "editor/route.h"

static json_t *get_state(keel_exchange *exchange) {
    keel_editor *editor = exchange->editor;
    json_t *state = json_object();
    for (size_t i = 0; i < keel_slice_count; i++) {
        if (keel_slices[i]->add_state) keel_slices[i]->add_state(editor, state);
    }
    json_object_set_new(state, "revision", json_integer((json_int_t)editor->revision));
    json_object_set_new(state, "project",
                        keel_json_text(keel_editor_project(editor)->settings->name));
    json_object_set_new(state, "running", json_boolean(editor->app));
    json_object_set_new(state, "attached", json_boolean(editor->is_attached));
    return state;
}

static const keel_route routes[] = {{.name = "state", .answer = get_state}, {0}};
static const keel_slice state_slice = {.routes = routes};

const keel_slice *const keel_slices[] = {
    &state_slice,
    /* Unsaved files, undo and problems. */
    &keel_drafts_slice,
    /* Lists of configs and files. */
    &keel_browse_slice,
    /* A config's fields. */
    &keel_form_slice,
    /* Nodes and the clock. */
    &keel_debug_slice,
    /* The picture. */
    &keel_view_slice,
};
const size_t keel_slice_count = KEEL_COUNT(keel_slices);
