/* Adding, removing, moving and renaming the items of lists and maps. */
#include "config/edit.h"
#include "editor/form/routes.h"
#include "editor/form/values.h"
#include "editor/form/writing.h"

static const char *path_beside(keel_form_job *job, const keel_spot *group, keel_step step) {
    return keel_path_text(job->arena, keel_path_with(job->arena, keel_spot_path(job, group), step));
}

/* Whether the subject would have it, with the edits so far. */
static bool is_still_there(keel_form_job *job, const keel_spot *spot) {
    const keel_spot *again = keel_spot_again(job, spot);
    return again && again->setting;
}

static bool is_free_key(keel_form_job *job, const keel_spot *map, const char *key) {
    if (!*key) return KEEL_FORM_FAIL(job, "a name cannot be empty");
    return !map->setting || !keel_setting_find(map->setting, key) ||
           KEEL_FORM_FAIL(job, "\"%s\" has a \"%s\" already", keel_spot_label(job, map), key);
}

static const char *add_to_list(keel_form_job *job, const keel_spot *list) {
    keel_step step = {.index = keel_spot_count(list)};
    if (!keel_in_count(job->exchange, "index", KEEL_OPTIONAL, step.index, &step.index)) return NULL;
    const keel_yaml_node *node = keel_form_given(job, keel_spot_new_item(job, list));
    if (!node || !keel_write_out(job, list)) return NULL;
    keel_path path = keel_path_with(job->arena, keel_writing_of(job, list).path, step);
    bool added = keel_form_adopt(job, keel_edit_add(job->yaml, path, node, &job->exchange->diag));
    return added && keel_erase_rivals(job, list) ? path_beside(job, list, step) : NULL;
}

/* A map that the subject does not have yet is begun as a block, since it is likely to grow. */
static const char *add_to_map(keel_form_job *job, const keel_spot *map) {
    keel_step step = {0};
    if (!keel_in_text(job->exchange, "key", KEEL_NEEDED, &step.key) ||
        !is_free_key(job, map, step.key))
        return NULL;
    const keel_spot *item = keel_spot_step(job, map, step, &job->exchange->diag);
    const keel_yaml_node *node = item ? keel_form_given(job, item) : NULL;
    if (!node || !keel_write_out(job, map)) return NULL;
    keel_path path = keel_writing_of(job, item).path;
    bool added = keel_form_adopt(job, keel_edit_set(job->yaml, path, node, &job->exchange->diag));
    return added ? keel_spot_path_text(job, item) : NULL;
}

const char *keel_form_add(keel_form_job *job, const keel_spot *spot) {
    const keel_spot *group = spot->target ? spot->target : spot;
    if (group->form == KEEL_SPOT_LIST) return add_to_list(job, group);
    if (group->form == KEEL_SPOT_MAP) return add_to_map(job, group);
    if (spot->unset) return keel_form_put(job, spot);
    return KEEL_FORM_REFUSE(job, "\"%s\" is set already, and is no list or map",
                            keel_spot_label(job, spot));
}

static bool is_present_item(keel_form_job *job, const keel_spot *spot) {
    return (keel_spot_is_item(spot) && !spot->unset) ||
           KEEL_FORM_FAIL(job, "\"%s\" is not an item of a list or map",
                          keel_spot_label(job, spot));
}

/* An empty list overrides one that is inherited, and otherwise says nothing. */
static bool remove_from_list(keel_form_job *job, const keel_spot *item) {
    const keel_spot *list = item->parent;
    if (!keel_write_out(job, list) || !keel_erase(job, item)) return false;
    keel_writing writing = keel_writing_of(job, list);
    if (keel_spot_count(list) > 1 || writing.stands_for_parent ||
        keel_form_saved_at(job, writing.path))
        return true;
    const keel_yaml *emptied = job->yaml;
    if (!keel_erase(job, list)) return false;
    if (is_still_there(job, list)) job->yaml = emptied;
    return true;
}

static bool remove_entry(keel_form_job *job, const keel_spot *spot) {
    if (spot->parameter) return keel_write(job, spot, &keel_null_node);
    if (keel_spot_is_in(spot, KEEL_SPOT_LIST)) return remove_from_list(job, spot);
    const keel_yaml *before = job->yaml;
    if (!keel_erase(job, spot)) return false;
    if (job->yaml != before && !is_still_there(job, spot)) return true;
    job->yaml = before;
    return keel_write(job, spot, &keel_null_node);
}

const char *keel_form_remove(keel_form_job *job, const keel_spot *spot) {
    bool optional = keel_spot_is_optional(spot->target ? spot->target : spot) && !spot->unset;
    if (!optional && !is_present_item(job, spot)) return NULL;
    return remove_entry(job, spot) ? keel_spot_path_text(job, spot->parent) : NULL;
}

/* A map has its inherited keys first, so only the subject's own can change places. */
static bool move_in_map(keel_form_job *job, const keel_spot *item, size_t to) {
    const keel_yaml_node *own = keel_writing_of(job, item->parent).node;
    const keel_yaml_pair *other = keel_yaml_pair_of(own, item->parent->setting->items[to].key);
    keel_writing writing = keel_writing_of(job, item);
    if (other && writing.node) {
        size_t index = (size_t)(other - own->pairs);
        if (!keel_form_adopt(job,
                             keel_edit_move(job->yaml, writing.path, index, &job->exchange->diag)))
            return false;
        const keel_spot *moved = keel_spot_again(job, item);
        if (moved && moved->step.index == to) return true;
    }
    return KEEL_FORM_FAIL(job, "inherited items come first, in the order that their base has");
}

const char *keel_form_move(keel_form_job *job, const keel_spot *spot) {
    size_t to = 0;
    if (!is_present_item(job, spot) ||
        !keel_in_count(job->exchange, "to", KEEL_NEEDED, keel_spot_count(spot->parent) - 1, &to))
        return NULL;
    if (to == spot->step.index) return keel_spot_path_text(job, spot);
    if (spot->step.key) return move_in_map(job, spot, to) ? keel_spot_path_text(job, spot) : NULL;
    if (!keel_write_out(job, spot->parent)) return NULL;
    keel_path path = keel_writing_of(job, spot).path;
    bool moved = keel_form_adopt(job, keel_edit_move(job->yaml, path, to, &job->exchange->diag));
    return moved ? path_beside(job, spot->parent, (keel_step){.index = to}) : NULL;
}

const char *keel_form_rename(keel_form_job *job, const keel_spot *spot) {
    const char *key = NULL;
    if (!is_present_item(job, spot) || !keel_in_text(job->exchange, "key", KEEL_NEEDED, &key))
        return NULL;
    if (!spot->step.key) return KEEL_FORM_REFUSE(job, "the items of a list have no names");
    if (keel_same(key, spot->step.key)) return keel_spot_path_text(job, spot);
    if (!is_free_key(job, spot->parent, key)) return NULL;
    keel_writing writing = keel_writing_of(job, spot);
    if (writing.node &&
        !keel_form_adopt(job, keel_edit_rename(job->yaml, writing.path, key, &job->exchange->diag)))
        return NULL;
    if (!is_still_there(job, spot)) return path_beside(job, spot->parent, (keel_step){.key = key});
    return KEEL_FORM_REFUSE(job, "\"%s\" is inherited; rename it where it is first written",
                            spot->step.key);
}
