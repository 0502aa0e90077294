/* Edits by path: finds the place, has it laid out, and checks that nothing else changed. */
#include "config/edit.h"

#include "base/accents.h"
#include "base/diag.h"
#include "config/edit_patch.h"

typedef enum { SET, ADD, REMOVE, RENAME, MOVE } action;

typedef struct {
    action action;
    keel_path path;
    const keel_yaml_node *value;
    const char *key; /* The new one. */
    size_t to;
} request;

/* As far as a path leads through what is written. */
typedef struct {
    const keel_yaml_node *parent, *key, *node; /* `node` is NULL in an empty file. */
    size_t index;                              /* Of `node` in `parent`. */
    size_t depth;                              /* The steps taken. */
} place;

static const keel_yaml_node empty_map = {.form = KEEL_YAML_MAP, .style = KEEL_YAML_FLOW};
static const keel_yaml_node empty_list = {.form = KEEL_YAML_LIST, .style = KEEL_YAML_FLOW};

static bool in_flow(place at) { return at.parent && at.parent->style == KEEL_YAML_FLOW; }

/* The index that a step names in `node`, or SIZE_MAX. */
static size_t index_of(const keel_yaml_node *node, keel_step step) {
    if (!step.key)
        return node->form == KEEL_YAML_LIST && step.index < node->count ? step.index : SIZE_MAX;
    const keel_yaml_pair *pair = keel_yaml_pair_of(node, step.key);
    return pair ? (size_t)(pair - node->pairs) : SIZE_MAX;
}

/* Whether a list or mapping has no bytes of its own to edit: it is an alias, came through `<<`,
 * or is the mapping of `[a: 1]`. */
static bool is_borrowed(const keel_patch *patch, place at) {
    if (!at.node || at.node->form == KEEL_YAML_SCALAR) return false;
    if (at.node->alias || (at.key && at.key->merged)) return true;
    return at.node->form == KEEL_YAML_MAP && at.node->style == KEEL_YAML_FLOW &&
           patch->old[keel_patch_content_start(patch, at.node)] != '{';
}

static place follow(const keel_patch *patch, keel_path path) {
    place at = {.node = patch->yaml->root};
    while (at.node && at.depth < path.count && !is_borrowed(patch, at)) {
        size_t index = index_of(at.node, path.steps[at.depth]);
        if (index == SIZE_MAX) break;
        at = (place){at.node, keel_yaml_key_at(at.node, index), keel_yaml_value_at(at.node, index),
                     index, at.depth + 1};
    }
    return at;
}

static keel_location location_of(const keel_patch *patch, place at) {
    if (at.key) return at.key->where;
    return at.node ? at.node->where : (keel_location){.source = patch->yaml->source};
}

static bool refuse(const keel_patch *patch, place at, keel_path path, const char *why,
                   keel_diag *diag) {
    keel_text text = {0};
    for (size_t i = 0; i < path.count; i++) keel_path_add(&text, path.steps[i]);
    keel_report(diag, KEEL_ERROR, location_of(patch, at), "\"%s\" %s", keel_text_get(&text), why);
    keel_text_free(&text);
    return false;
}

static void put(keel_patch *patch, place at, const keel_yaml_node *value) {
    if (at.key && at.key->merged) {
        keel_patch_insert(patch, at.parent, 0, at.key->text, value);
    } else {
        keel_patch_replace(patch, at.key, at.node, value, in_flow(at));
    }
}

static void write_out(keel_patch *patch, place at) {
    if (at.node->alias || (at.key && at.key->merged)) {
        put(patch, at, at.node);
    } else {
        keel_patch_splice(patch, at.node->start, at.node->end);
        keel_patch_write_value(patch, at.node, true);
    }
}

/* `value` inside a mapping for each step from `first` on. NULL if one of them is an index. */
static const keel_yaml_node *nest(keel_path path, size_t first, const keel_yaml_node *value,
                                  keel_arena *arena) {
    for (size_t i = path.count; i-- > first;) {
        if (!path.steps[i].key) return NULL;
        keel_yaml_pair pair = {.key = {.text = path.steps[i].key}, .value = *value};
        keel_yaml_node map = {.form = KEEL_YAML_MAP, .style = KEEL_YAML_BLOCK, .count = 1};
        map.pairs = keel_arena_copy(arena, &pair, sizeof pair);
        value = keel_arena_copy(arena, &map, sizeof map);
    }
    return value;
}

/* Writes the part of the path that is missing. A null on the way counts as an empty mapping. */
static bool create(keel_patch *patch, place at, const request *edit, keel_diag *diag) {
    keel_step step = edit->path.steps[at.depth];
    const keel_yaml_node *node = at.node;
    bool vacant = node && (keel_yaml_is_empty(node) || keel_yaml_is_null(node));
    bool fits = step.key ? !node || node->form == KEEL_YAML_MAP
                         : node && node->form == KEEL_YAML_LIST && step.index == node->count;
    keel_arena arena = {0};
    const keel_yaml_node *value =
        fits || vacant ? nest(edit->path, at.depth + fits, edit->value, &arena) : NULL;
    if (value && vacant) put(patch, at, value);
    if (value && fits) keel_patch_insert(patch, node, step.index, step.key, value);
    keel_arena_free(&arena);
    return value || refuse(patch, at, edit->path, "does not fit what is written here", diag);
}

static void remove_at(keel_patch *patch, place at, keel_path path) {
    if (at.parent->count > 1 || in_flow(at)) {
        keel_patch_remove(patch, at.parent, at.index);
    } else {
        path.count--;
        put(patch, follow(patch, path), at.key ? &empty_map : &empty_list);
    }
}

static bool move(keel_patch *patch, place at, const request *edit, keel_diag *diag) {
    if (edit->to >= at.parent->count)
        return refuse(patch, at, edit->path, "cannot go past the end", diag);
    for (size_t i = 0; i < at.parent->count; i++) {
        if (keel_yaml_is_merged_at(at.parent, i))
            return refuse(patch, at, edit->path, "is beside a \"<<\", so cannot be moved", diag);
    }
    keel_patch_move(patch, at.parent, at.index, edit->to);
    return true;
}

static bool plan(keel_patch *patch, place at, const request *edit, keel_diag *diag) {
    bool writes = edit->action == SET || edit->action == ADD;
    if (at.depth < edit->path.count) {
        return writes ? create(patch, at, edit, diag)
                      : refuse(patch, at, edit->path, "is not written here", diag);
    }
    if (!writes && at.key && at.key->merged) {
        return refuse(patch, at, edit->path, "comes through \"<<\"; change its anchor", diag);
    }
    if (edit->action == MOVE) return move(patch, at, edit, diag);
    if (edit->action == SET) {
        put(patch, at, edit->value);
    } else if (edit->action == ADD) {
        if (at.key) return refuse(patch, at, edit->path, "is there already", diag);
        keel_patch_insert(patch, at.parent, at.index, NULL, edit->value);
    } else if (edit->action == REMOVE) {
        remove_at(patch, at, edit->path);
    } else if (!at.key || keel_yaml_get(at.parent, edit->key)) {
        return refuse(patch, at, edit->path, at.key ? "would clash" : "is not a key", diag);
    } else {
        keel_patch_splice(patch, keel_patch_content_start(patch, at.key), at.key->end);
        keel_patch_write_text(patch, edit->key, at.key->style, in_flow(at));
    }
    return true;
}

static bool is_same(const keel_yaml_node *old, const keel_yaml_node *now);

/* Whether the entries of `old`, but for the one at `edited`, are the same in `now`. Items from
 * there on have moved by the change in length. What is borrowed follows its anchor. */
static bool keeps_entries(const keel_yaml_node *old, const keel_yaml_node *now, size_t edited) {
    if (old->form != now->form) return false;
    for (size_t i = 0; i < old->count; i++) {
        if (i == edited || keel_yaml_is_merged_at(old, i)) continue;
        const keel_yaml_node *key = keel_yaml_key_at(old, i);
        size_t index = i > edited ? i + now->count - old->count : i;
        if (key && (index >= now->count || !keel_same(key->text, now->pairs[index].key.text))) {
            index = index_of(now, (keel_step){.key = key->text});
        }
        if (index >= now->count) return false;
        if (!is_same(keel_yaml_value_at(old, i), keel_yaml_value_at(now, index))) return false;
    }
    return true;
}

static bool is_same(const keel_yaml_node *old, const keel_yaml_node *now) {
    if (old->alias && now->alias) return true;
    if (old->form != KEEL_YAML_SCALAR) return keeps_entries(old, now, SIZE_MAX);
    return now->form == KEEL_YAML_SCALAR && keel_same(old->text, now->text);
}

/* Whether everything off the path is as it was. */
static bool keeps_the_rest(const keel_yaml_node *old, const keel_yaml_node *now, keel_path path) {
    for (size_t i = 0; old && old->form != KEEL_YAML_SCALAR && i < path.count; i++) {
        size_t index = index_of(old, path.steps[i]);
        if (!now || !keeps_entries(old, now, index)) return false;
        if (index == SIZE_MAX) break;
        old = keel_yaml_value_at(old, index);
        index = index_of(now, path.steps[i]);
        now = index == SIZE_MAX ? NULL : keel_yaml_value_at(now, index);
    }
    return true;
}

/* Whether the siblings `now` are those of `from`, but for the move. */
static bool has_moved(const keel_yaml_node *now, place from, size_t to) {
    const keel_yaml_node *old = from.parent;
    if (!old || now->form != old->form || now->count != old->count) return false;
    for (size_t i = 0; i < old->count; i++) {
        size_t source = keel_index_before_move(i, from.index, to);
        if (!is_same(keel_yaml_value_at(old, source), keel_yaml_value_at(now, i))) return false;
    }
    return true;
}

/* A number, truth value or null may have been given another spelling. */
static bool holds(const keel_yaml_node *now, const keel_yaml_node *value) {
    if (!now || now->form != value->form) return false;
    if (keel_yaml_is_literal(value)) return keel_yaml_is_literal(now) && *now->text;
    if (value->form == KEEL_YAML_SCALAR) return keel_same_composed(now->text, value->text);
    bool same = now->count == value->count;
    for (size_t i = 0; same && i < value->count; i++)
        same = holds(keel_yaml_value_at(now, i), keel_yaml_value_at(value, i));
    return same;
}

static const keel_yaml_node *step_into(const keel_yaml_node *node, keel_step step) {
    size_t index = node ? index_of(node, step) : SIZE_MAX;
    return index == SIZE_MAX ? NULL : keel_yaml_value_at(node, index);
}

/* Whether the place itself now reads as was asked. Odd layouts, such as `? key`, can defeat that.
 */
static bool took_effect(const keel_yaml *edited, place at, const request *edit) {
    if (edit->action == REMOVE) return true;
    const keel_yaml_node *parent = edited->root;
    size_t last = edit->path.count - 1;
    for (size_t i = 0; i < last; i++) parent = step_into(parent, edit->path.steps[i]);
    if (!parent) return false;
    if (edit->action == MOVE) return has_moved(parent, at, edit->to);
    if (edit->action != RENAME)
        return holds(step_into(parent, edit->path.steps[last]), edit->value);
    const keel_yaml_node *renamed = keel_yaml_get(parent, edit->key);
    return renamed && is_same(at.node, renamed);
}

static keel_yaml *apply(const keel_yaml *yaml, const request *edit, keel_diag *diag) {
    keel_patch patch;
    if (!keel_patch_begin(&patch, yaml, diag)) return NULL;
    if (!edit->path.count || edit->path.count > KEEL_YAML_DEEPEST) {
        keel_report(diag, KEEL_ERROR, (keel_location){.source = yaml->source},
                    "an edit needs a path of 1 to %d steps", KEEL_YAML_DEEPEST);
        return NULL;
    }
    place at = follow(&patch, edit->path);
    bool borrowed = at.depth < edit->path.count && is_borrowed(&patch, at);
    if (borrowed) {
        write_out(&patch, at);
    } else if (!plan(&patch, at, edit, diag)) {
        keel_patch_discard(&patch);
        return NULL;
    }
    keel_yaml *edited = keel_patch_finish(&patch);
    bool moved = !borrowed && edit->action == MOVE;
    keel_path changed = {edit->path.steps, borrowed ? at.depth : edit->path.count - moved};
    if (!edited || !keeps_the_rest(yaml->root, edited->root, changed) ||
        (!borrowed && !took_effect(edited, at, edit))) {
        refuse(&patch, at, edit->path,
               "cannot be changed without harm to the YAML round it, such as an anchor in use",
               diag);
        keel_release(edited);
        return NULL;
    }
    if (!borrowed) return edited;
    keel_yaml *result = apply(edited, edit, diag);
    keel_release(edited);
    return result;
}

keel_yaml *keel_edit_set(const keel_yaml *yaml, keel_path path, const keel_yaml_node *value,
                         keel_diag *diag) {
    return apply(yaml, &(request){SET, path, .value = value}, diag);
}

keel_yaml *keel_edit_add(const keel_yaml *yaml, keel_path path, const keel_yaml_node *value,
                         keel_diag *diag) {
    return apply(yaml, &(request){ADD, path, .value = value}, diag);
}

keel_yaml *keel_edit_remove(const keel_yaml *yaml, keel_path path, keel_diag *diag) {
    return apply(yaml, &(request){.action = REMOVE, .path = path}, diag);
}

keel_yaml *keel_edit_rename(const keel_yaml *yaml, keel_path path, const char *key,
                            keel_diag *diag) {
    return apply(yaml, &(request){RENAME, path, .key = key}, diag);
}

keel_yaml *keel_edit_move(const keel_yaml *yaml, keel_path path, size_t to, keel_diag *diag) {
    return apply(yaml, &(request){MOVE, path, .to = to}, diag);
}
