#include "editor/form/writing.h"

#include "config/edit.h"
#include "editor/form/values.h"

static bool is_written(const keel_yaml_node *node) { return node && !keel_yaml_is_null(node); }

static bool is_scalar(const keel_yaml_node *node) { return node->form == KEEL_YAML_SCALAR; }

/* A struct whose shorthand is a map has no long form. */
static bool is_always_short(const keel_spot *spot) {
    keel_field field;
    return spot->form == KEEL_SPOT_STRUCT && keel_type_shorthand(spot->type, &field) &&
           field.container == KEEL_CONTAINER_MAP;
}

/* Whether `node`, written for the spot, stands for one of its children; and if so, for which. */
static bool is_short(const keel_spot *spot, const keel_yaml_node *node, keel_step *child) {
    keel_field field;
    *child = (keel_step){0};
    if (!is_written(node) && !is_always_short(spot)) return false;
    if (spot->form == KEEL_SPOT_LIST) return node->form != KEEL_YAML_LIST;
    if (spot->form != KEEL_SPOT_STRUCT && spot->form != KEEL_SPOT_CONFIG) return false;
    bool has_shorthand = spot->parent && keel_type_shorthand(spot->type, &field);
    if (has_shorthand) child->key = field.name;
    if (spot->form == KEEL_SPOT_CONFIG) {
        if (!has_shorthand) child->key = "use";
        return is_scalar(node);
    }
    if (node && node->form != KEEL_YAML_MAP && keel_type_is_one_list(spot->type)) {
        child->key = spot->type->fields[0].name;
        return true;
    }
    return has_shorthand && keel_is_shorthand(spot->type, &field, node);
}

static keel_writing step_down(keel_form_job *job, keel_writing from, keel_step step) {
    return (keel_writing){.path = keel_path_with(job->arena, from.path, step),
                          .node = keel_yaml_follow(from.node, (keel_path){&step, 1})};
}

static keel_writing key_down(keel_form_job *job, keel_writing from, const char *key) {
    return step_down(job, from, (keel_step){.key = key});
}

/* A body's `with` is for inherited parameters, so one of its own is set by its default. */
static keel_writing writing_of_argument(keel_form_job *job, const char *name, keel_writing body) {
    keel_writing own = key_down(job, key_down(job, body, "params"), name);
    if (!own.node) return key_down(job, key_down(job, body, "with"), name);
    if (own.node->form == KEEL_YAML_MAP) own = key_down(job, own, "default");
    own.is_default = true;
    return own;
}

static keel_writing writing_of_component(keel_form_job *job, keel_step step, keel_writing whole) {
    const keel_yaml_node *node = whole.node;
    if (node && node->form == KEEL_YAML_LIST) step.key = NULL;
    for (size_t i = 0; node && node->form == KEEL_YAML_MAP && i < node->count; i++) {
        keel_step written = {.key = node->pairs[i].key.text};
        if (keel_step_component(written, 4) == (int)step.index) step = written;
        if (step.key == written.key) break;
    }
    return step_down(job, whole, step);
}

static bool is_same_step(keel_step a, keel_step b) {
    return a.key || b.key ? keel_same(a.key, b.key) : a.index == b.index;
}

keel_writing keel_writing_below(keel_form_job *job, const keel_spot *spot, keel_writing parent) {
    if (spot->form == KEEL_SPOT_WITH) return parent;
    if (spot->parameter) return writing_of_argument(job, spot->step.key, parent);
    if (keel_spot_is_in(spot, KEEL_SPOT_LEAF)) return writing_of_component(job, spot->step, parent);
    keel_step only;
    if (!is_short(spot->parent, parent.node, &only)) return step_down(job, parent, spot->step);
    if (is_same_step(only, spot->step))
        return (keel_writing){parent.path, parent.node, .stands_for_parent = true};
    return step_down(job, (keel_writing){.path = parent.path}, spot->step);
}

keel_writing keel_writing_of(keel_form_job *job, const keel_spot *spot) {
    if (spot->parent) return keel_writing_below(job, spot, keel_writing_of(job, spot->parent));
    return (keel_writing){.path = job->body, .node = keel_yaml_follow(job->yaml->root, job->body)};
}

bool keel_writing_can_reset(const keel_spot *spot, keel_writing writing) {
    if (!writing.node || !spot->parent || keel_spot_is_in(spot, KEEL_SPOT_LIST)) return false;
    return !writing.is_default || !keel_declared_is_value(spot->parameter);
}

bool keel_write_at(keel_form_job *job, keel_path path, const keel_yaml_node *value) {
    while (path.count > 1 && path.steps[path.count - 1].key &&
           !keel_yaml_follow(job->yaml->root, (keel_path){path.steps, path.count - 1})) {
        value = keel_node_of_pair(job->arena, path.steps[--path.count].key, value);
    }
    return keel_form_adopt(job, keel_edit_set(job->yaml, path, value, &job->exchange->diag));
}

bool keel_erase_at(keel_form_job *job, keel_path path) {
    keel_path above = {path.steps, path.count - 1};
    const keel_yaml_node *parent = keel_yaml_follow(job->yaml->root, above);
    if (above.count || parent->count > 1 || parent->style == KEEL_YAML_FLOW)
        return keel_form_adopt(job, keel_edit_remove(job->yaml, path, &job->exchange->diag));
    /* The only key of a file leaves what was above it, which can only be comments. */
    const keel_source *source = job->yaml->source;
    return keel_form_adopt(
        job, keel_yaml_parse(job->file, source->text, parent->start, &job->exchange->diag));
}

/* A block that starts with a key has the key's place, and is the value that is wanted. */
static const keel_yaml_node *find_value(keel_form_job *job, keel_location where) {
    keel_path path;
    return keel_yaml_locate(keel_form_document(job, where), where, job->arena, &path);
}

static bool copy_list(keel_form_job *job, const keel_spot *list, keel_path path) {
    size_t count = keel_spot_count(list);
    keel_yaml_node *items = keel_arena_alloc(job->arena, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        const keel_yaml_node *item = find_value(job, list->setting->items[i].where);
        if (!item) {
            return KEEL_FORM_FAIL(job,
                                  "\"%s\" cannot be copied here; change it where it is written",
                                  keel_spot_label(job, list));
        }
        items[i] = *item;
    }
    return keel_write_at(job, path, keel_node_of_items(job->arena, items, count));
}

/* The long form of what is written, or NULL if it is that already. */
static const keel_yaml_node *long_form(keel_form_job *job, const keel_spot *spot,
                                       const keel_yaml_node *node) {
    keel_step only;
    if (spot->form == KEEL_SPOT_VARIANT && is_scalar(node))
        return keel_node_of_pair(job->arena, node->text, &keel_empty_mapping);
    if (is_always_short(spot) || !is_short(spot, node, &only)) return NULL;
    return only.key ? keel_node_of_pair(job->arena, only.key, node)
                    : keel_node_of_items(job->arena, node, 1);
}

static bool open_way(keel_form_job *job, const keel_spot *spot);

/* Readies `spot` to be written into at `child`, or with no child, anywhere. */
static bool open_spot(keel_form_job *job, const keel_spot *spot, const keel_spot *child) {
    if (!open_way(job, spot)) return false;
    if (spot->form == KEEL_SPOT_WITH) return true;
    keel_writing writing = keel_writing_of(job, spot);
    if (!is_written(writing.node))
        return spot->form != KEEL_SPOT_LIST || copy_list(job, spot, writing.path);
    bool holds_child = child && !is_scalar(writing.node) &&
                       keel_writing_below(job, child, writing).stands_for_parent;
    const keel_yaml_node *longer = holds_child ? NULL : long_form(job, spot, writing.node);
    return !longer || keel_write_at(job, writing.path, longer);
}

static bool open_way(keel_form_job *job, const keel_spot *spot) {
    return !spot->parent || open_spot(job, spot->parent, spot);
}

bool keel_write_out(keel_form_job *job, const keel_spot *spot) {
    return open_spot(job, spot, NULL);
}

bool keel_write(keel_form_job *job, const keel_spot *spot, const keel_yaml_node *value) {
    keel_writing writing = keel_writing_of(job, spot);
    bool fits = writing.node && (!writing.stands_for_parent || !is_scalar(writing.node) ||
                                 (is_scalar(value) && is_written(value)));
    if (!fits && !open_way(job, spot)) return false;
    return keel_write_at(job, keel_writing_of(job, spot).path, value);
}

static bool is_empty(const keel_yaml_node *node) {
    return node && node->form == KEEL_YAML_MAP && !node->count;
}

/* `{}` is a value: it may be all that makes a child or a camera. */
static bool drop_if_idle(keel_form_job *job, const keel_spot *spot, keel_writing writing) {
    if (!spot->parent || keel_spot_is_in(spot, KEEL_SPOT_LIST)) return true;
    if (writing.stands_for_parent || keel_spot_is_in(spot, KEEL_SPOT_VARIANT))
        return keel_tidy(job, spot->parent);
    if (keel_form_saved_at(job, writing.path)) return true;
    const keel_yaml *kept = job->yaml;
    if (!keel_erase_at(job, writing.path)) return false;
    if (keel_spot_is_item(spot) || keel_spot_is_optional(spot)) {
        const keel_spot *without = keel_spot_again(job, spot);
        if (!without || !without->setting) job->yaml = kept;
    }
    return job->yaml == kept || keel_tidy(job, spot->parent);
}

/* The short form of what is written on one line, or NULL if it has none. */
static const keel_yaml_node *short_form(const keel_spot *spot, const keel_yaml_node *node) {
    if (node->style != KEEL_YAML_FLOW || node->count != 1) return NULL;
    if (node->form == KEEL_YAML_LIST) return spot->form == KEEL_SPOT_LIST ? node->items : NULL;
    const keel_yaml_pair *pair = node->pairs;
    keel_step only;
    if (spot->form == KEEL_SPOT_VARIANT) return is_empty(&pair->value) ? &pair->key : NULL;
    if (is_always_short(spot) || !is_short(spot, &pair->value, &only)) return NULL;
    return keel_same(only.key, pair->key.text) ? &pair->value : NULL;
}

/* Both forms mean the same, so the one on disk is preferred: an edit that is taken back then leaves
 * no difference. */
bool keel_tidy(keel_form_job *job, const keel_spot *spot) {
    if (spot->form == KEEL_SPOT_WITH) {
        keel_writing with = key_down(job, keel_writing_of(job, spot), "with");
        bool idle = is_empty(with.node) && !keel_form_saved_at(job, with.path);
        return (!idle || keel_erase_at(job, with.path)) && keel_tidy(job, spot->parent);
    }
    keel_writing writing = keel_writing_of(job, spot);
    const keel_yaml_node *node = writing.node;
    if (is_empty(node)) return drop_if_idle(job, spot, writing);
    if (!node || !writing.path.count) return true;
    const keel_yaml_node *shorter = short_form(spot, node);
    const keel_yaml_node *saved = shorter ? keel_form_saved_at(job, writing.path) : NULL;
    bool wanted = saved ? long_form(job, spot, saved) != NULL : spot->form == KEEL_SPOT_CONFIG;
    if (shorter && wanted && !keel_write_at(job, writing.path, shorter)) return false;
    return !spot->parent || keel_tidy(job, spot->parent);
}

bool keel_erase(keel_form_job *job, const keel_spot *spot) {
    keel_writing writing = keel_writing_of(job, spot);
    if (!writing.node) return true;
    if (!writing.stands_for_parent)
        return keel_erase_at(job, writing.path) && keel_tidy(job, spot->parent);
    bool in_list = keel_spot_is_in(spot, KEEL_SPOT_LIST);
    const keel_yaml_node *nothing =
        in_list ? keel_node_of_items(job->arena, NULL, 0) : &keel_empty_mapping;
    return keel_write_at(job, writing.path, nothing) && keel_tidy(job, spot->parent);
}

bool keel_erase_rivals(keel_form_job *job, const keel_spot *spot) {
    for (; spot->parent; spot = spot->parent) {
        bool is_field =
            keel_spot_is_in(spot, KEEL_SPOT_STRUCT) || keel_spot_is_in(spot, KEEL_SPOT_CONFIG);
        size_t count = is_field && spot->field->one_of ? keel_spot_count(spot->parent) : 0;
        for (size_t i = 0; i < count; i++) {
            const keel_spot *other = keel_spot_at(job, spot->parent, i);
            bool rival = keel_same(other->field->one_of, spot->field->one_of) &&
                         !keel_same(other->step.key, spot->step.key);
            if (rival && !keel_erase(job, other)) return false;
        }
    }
    return true;
}
