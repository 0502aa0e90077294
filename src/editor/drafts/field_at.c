/* From a place in a file to the field that is written there. */
#include "editor/drafts/state.h"

#include "config/references.h"
#include "reflect/path.h"

typedef KEEL_ARRAY(keel_step) trail;

static bool starts_by(const keel_yaml_node *node, keel_location place) {
    return node->where.line < place.line ||
           (node->where.line == place.line && node->where.column <= place.column);
}

/* The last key or item that starts at or before the place; NULL if there is none. */
static const keel_yaml_node *step_into(const keel_yaml_node *node, keel_location place,
                                       keel_step *step) {
    if (!node || node->alias || node->broken || node->form == KEEL_YAML_SCALAR) return NULL;
    for (uint32_t i = node->count; i-- > 0;) {
        bool is_list = node->form == KEEL_YAML_LIST;
        const keel_yaml_node *start = is_list ? &node->items[i] : &node->pairs[i].key;
        if (start->merged || !starts_by(start, place)) continue;
        *step = (keel_step){is_list ? NULL : start->text, i};
        return is_list ? start : &node->pairs[i].value;
    }
    return NULL;
}

static bool names_a_config(const keel_step *steps, size_t count) {
    return count >= 2 && steps[0].key && steps[1].key;
}

static json_t *subject_of(const char *kind, const char *name) {
    return json_pack("{so so}", "kind", keel_json_text(kind), "name", keel_json_text(name));
}

/* `*used` is how many steps lead to the subject's body. */
static json_t *find_subject(const keel_yaml *yaml, const trail *path, size_t *used) {
    const char *file = yaml->source->path;
    if (keel_same(file, KEEL_SETTINGS_FILE)) return subject_of("settings", file);
    json_t *subject = NULL;
    const keel_yaml_node *kind = keel_yaml_get(yaml->root, "kind");
    if (keel_is_managed_path(file) && names_a_config(path->items, path->count)) {
        subject = subject_of(path->items[0].key, path->items[1].key);
        *used = 2;
    } else if (keel_is_resource_path(file) && kind && kind->form == KEEL_YAML_SCALAR) {
        subject = subject_of(kind->text, file);
    }
    if (!subject || *used == path->count) return subject;
    const keel_step *rest = path->items + *used;
    if (!keel_same(rest->key, "local") || !names_a_config(rest + 1, path->count - *used - 1))
        return subject;
    json_t *local = subject_of(rest[1].key, rest[2].key);
    json_object_set_new(local, "owner", subject);
    *used += 3;
    return local;
}

void keel_json_add_field_at(json_t *json, const keel_yaml *yaml, uint32_t line, uint32_t column) {
    trail path = {0};
    keel_step step;
    keel_location place = {.line = line, .column = column};
    for (const keel_yaml_node *node = yaml->root; (node = step_into(node, place, &step));)
        KEEL_PUSH(path, step);
    size_t used = 0;
    json_t *subject = find_subject(yaml, &path, &used);
    if (subject) {
        /* A `use` is the reference that holds it. */
        if (path.count > used && keel_same(KEEL_LAST(path).key, "use")) path.count--;
        keel_text text = {0};
        for (size_t i = used; i < path.count; i++) keel_path_add(&text, path.items[i]);
        json_object_set_new(json, "subject", subject);
        json_object_set_new(json, "path", keel_json_text(keel_text_get(&text)));
        keel_text_free(&text);
    }
    KEEL_ARRAY_FREE(path);
}
