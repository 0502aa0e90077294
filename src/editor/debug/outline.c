/* The tree of nodes as a list of rows. The page says what is open and which rows it can see, so
 * nothing is kept between requests, and nothing can go stale as nodes come and go. */
#include "base/letters.h"
#include "editor/debug/debug.h"
#include "editor/debug/locate.h"

enum { MOST_ROWS = 500, USUAL_ROWS = 100, MOST_OPEN = 256 };

/* What ends the key of a repeat's row: `cart/axle[]`. */
static const char repeat_mark[] = "[]";

typedef struct {
    uint32_t node; /* For a repeat, its first copy. */
    uint32_t depth;
    uint32_t copies; /* Not 0 if the row stands for a repeat. */
    bool open;
} row;

typedef struct {
    const keel_world *world;
    keel_map open; /* By open_id. */
    KEEL_ARRAY(row) rows;
} outline;

static uint64_t open_id(uint32_t node, const char *repeat) { return keel_hash_text(node, repeat); }

static void set_open(outline *o, uint32_t node, const char *repeat) {
    uint64_t id = open_id(node, repeat);
    keel_map_put(&o->open, &id, sizeof id)->value = o;
}

static bool is_open(const outline *o, uint32_t node, const char *repeat) {
    uint64_t id = open_id(node, repeat);
    return keel_map_get(&o->open, &id, sizeof id) != NULL;
}

/* What a row's key names: a node, or else one of its repeats. */
typedef struct {
    uint32_t node;
    const char *repeat;
} target;

static target read_key(const keel_world *world, const char *key, keel_arena *arena) {
    const char *repeat = NULL;
    if (keel_has_extension(key, repeat_mark)) {
        char *path = keel_arena_copy(arena, key, strlen(key) - strlen(repeat_mark));
        char *slash = strrchr(path, '/');
        if (slash) *slash = '\0';
        repeat = slash ? slash + 1 : path;
        key = slash ? path : "";
    }
    return (target){keel_locate_node(world, key).slot, repeat};
}

static json_t *key_of(const keel_world *world, uint32_t node, bool of_repeat) {
    const keel_record *record = keel_record_at(world->tree, node);
    keel_text key = {0};
    keel_locate_path(world, keel_handle_at(world->tree, of_repeat ? record->parent : node), &key);
    if (of_repeat) keel_text_format(&key, "%s%s%s", key.size ? "/" : "", record->name, repeat_mark);
    json_t *json = keel_json_text(keel_text_get(&key));
    keel_text_free(&key);
    return json;
}

/* Opens all that is above a node, and gives the keys of that. */
static json_t *open_above(outline *o, uint32_t node) {
    json_t *keys = json_array();
    while (node > KEEL_ROOT_SLOT && node != o->world->scene.slot) {
        const keel_record *record = keel_record_at(o->world->tree, node);
        if (record->copy) {
            set_open(o, record->parent, record->name);
            json_array_append_new(keys, key_of(o->world, node, true));
        }
        node = record->parent;
        set_open(o, node, NULL);
        json_array_append_new(keys, key_of(o->world, node, false));
    }
    return keys;
}

/* The first of `at` and its later siblings that is a node, or 0. */
static uint32_t node_from(const keel_world *world, uint32_t at) {
    while (at && !keel_is_node_at(world, at)) at = keel_record_at(world->tree, at)->next;
    return at;
}

static uint32_t first_child(const keel_world *world, uint32_t node) {
    return node_from(world, keel_record_at(world->tree, node)->first);
}

static uint32_t next_sibling(const keel_world *world, uint32_t node) {
    return node_from(world, keel_record_at(world->tree, node)->next);
}

/* Siblings that are still to be listed. */
typedef struct {
    uint32_t next, depth;
    uint32_t copies_left; /* Of an open repeat, which are a level deeper. */
} level;

/* Adds the row of the repeat that starts at `at->next`, and steps into or over its copies. */
static void add_repeat(outline *o, level *at) {
    const keel_record *first = keel_record_at(o->world->tree, at->next);
    row repeat = {at->next, at->depth, .open = is_open(o, first->parent, first->name)};
    uint32_t after = at->next;
    for (; after; after = next_sibling(o->world, after), repeat.copies++) {
        const keel_record *record = keel_record_at(o->world->tree, after);
        if (!record->copy || !keel_same(record->name, first->name)) break;
    }
    KEEL_PUSH(o->rows, repeat);
    at->copies_left = repeat.open ? repeat.copies : 0;
    if (!repeat.open) at->next = after;
}

/* With a stack of its own, since C can nest nodes to any depth. */
static void list_tree(outline *o) {
    const keel_world *world = o->world;
    KEEL_ARRAY(level) levels = {0};
    KEEL_PUSH(o->rows, (row){world->scene.slot, .open = true});
    KEEL_PUSH(levels, (level){first_child(world, world->scene.slot), .depth = 1});
    while (levels.count) {
        level *at = &KEEL_LAST(levels);
        if (!at->next) {
            levels.count--;
        } else if (keel_record_at(world->tree, at->next)->copy && !at->copies_left) {
            add_repeat(o, at);
        } else {
            uint32_t child = first_child(world, at->next);
            row added = {at->next, at->depth + (at->copies_left > 0),
                         .open = child && is_open(o, at->next, NULL)};
            KEEL_PUSH(o->rows, added);
            at->copies_left -= at->copies_left > 0;
            at->next = next_sibling(world, at->next);
            if (added.open) KEEL_PUSH(levels, (level){child, .depth = added.depth + 1});
        }
    }
    KEEL_ARRAY_FREE(levels);
}

static bool contains_folded(const char *text, const char *part) {
    for (; *text; text++) {
        size_t i = 0;
        while (part[i] && keel_lower(text[i]) == keel_lower(part[i])) i++;
        if (!part[i]) return true;
    }
    return false;
}

static bool has_part_or_tag(const keel_world *world, uint32_t node, const char *word) {
    const keel_blueprint *blueprint = keel_node_at(world, node)->blueprint;
    for (size_t i = 0; i < blueprint->parts.count; i++) {
        if (keel_same_folded(keel_debug_part_name(world, &blueprint->parts.items[i]), word))
            return true;
    }
    const keel_actor *actor = keel_actor_at(world, node);
    for (size_t i = 0; actor && i < actor->tags.count; i++) {
        if (keel_same_folded(actor->tags.items[i], word)) return true;
    }
    return false;
}

/* Whether a copy's index starts with these digits, or with a closing bracket is them. */
static bool has_index(const keel_record *record, const char *digits) {
    char *end = NULL;
    uint64_t wanted = strtoull(digits, &end, 10), index = record->copy - 1;
    while (!*end && index > wanted && index >= 10) index /= 10;
    return record->copy && (end == digits ? !*end : index == wanted);
}

static void list_matches(outline *o, const char *search, keel_arena *arena) {
    const keel_world *world = o->world;
    const char *bracket = strchr(search, '[');
    const char *name = keel_arena_copy(arena, search, strcspn(search, "["));
    uint32_t scene = world->scene.slot;
    for (uint32_t at = scene; (at = keel_tree_next(world->tree, scene, at));) {
        if (!keel_is_node_at(world, at)) continue;
        const keel_record *record = keel_record_at(world->tree, at);
        bool named =
            contains_folded(record->name, name) && (!bracket || has_index(record, bracket + 1));
        if (named || has_part_or_tag(world, at, search)) KEEL_PUSH(o->rows, (row){.node = at});
    }
}

static json_t *describe_row(const keel_world *world, row listed, bool in_tree) {
    keel_node node = keel_handle_at(world->tree, listed.node);
    json_t *parts = json_array();
    const keel_blueprint *blueprint = keel_node_at(world, node.slot)->blueprint;
    for (size_t i = 0; i < blueprint->parts.count; i++)
        json_array_append_new(
            parts, keel_json_text(keel_debug_part_name(world, &blueprint->parts.items[i])));
    keel_text name = {0};
    keel_tree_write_path(world->tree, keel_record_at(world->tree, node.slot)->parent, node.slot,
                         &name);
    const char *label = listed.copies ? keel_scope_name(world->tree, node) : keel_text_get(&name);
    json_t *json =
        json_pack("{so so sI sI sb sb sb so so}", "key",
                  key_of(world, node.slot, listed.copies > 0), "name", keel_json_text(label),
                  "depth", (json_int_t)listed.depth, "copies", (json_int_t)listed.copies, "opens",
                  in_tree && listed.depth && (listed.copies || first_child(world, node.slot)),
                  "open", listed.open, "shown", listed.copies || keel_node_is_shown(world, node),
                  "components", parts, "selection", keel_locate_selection(world, node));
    keel_text_free(&name);
    return json;
}

static bool read_open(keel_exchange *exchange, outline *o) {
    json_t *keys = NULL;
    if (!keel_in_array(exchange, "open", KEEL_OPTIONAL, &keys)) return false;
    bool good = json_array_size(keys) <= MOST_OPEN;
    for (size_t i = 0; good && i < json_array_size(keys); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        target named = key ? read_key(o->world, key, &exchange->arena) : (target){0};
        if (named.node) set_open(o, named.node, named.repeat);
        good = key != NULL;
    }
    if (!good) keel_refuse(exchange, "\"open\" takes at most %d keys of rows, as text", MOST_OPEN);
    return good;
}

static bool is_row_of(const keel_world *world, row listed, target named) {
    if (!named.repeat) return !listed.copies && listed.node == named.node;
    const keel_record *record = keel_record_at(world->tree, listed.node);
    return listed.copies && record->parent == named.node && keel_same(record->name, named.repeat);
}

/* Says where a row is, if it is listed, and moves `first` so that the page has it. */
static void add_revealed(const outline *o, target named, size_t count, size_t *first,
                         json_t *answer) {
    for (size_t i = 0; i < o->rows.count; i++) {
        if (!is_row_of(o->world, o->rows.items[i], named)) continue;
        json_object_set_new(answer, "revealed", json_integer((json_int_t)i));
        if (i < *first || i - *first >= count) *first = i - KEEL_MIN(i, count / 2);
        return;
    }
}

json_t *keel_debug_list_nodes(keel_exchange *exchange) {
    const keel_world *world = exchange->editor->app->world;
    outline o = {.world = world};
    const char *search = "", *reveal = NULL;
    size_t first = 0, count = USUAL_ROWS;
    if (!keel_in_text(exchange, "search", KEEL_OPTIONAL, &search) ||
        !keel_in_text(exchange, "reveal", KEEL_OPTIONAL, &reveal) ||
        !keel_in_count(exchange, "first", KEEL_OPTIONAL, UINT32_MAX, &first) ||
        !keel_in_count(exchange, "count", KEEL_OPTIONAL, MOST_ROWS, &count) ||
        !read_open(exchange, &o)) {
        keel_map_free(&o.open);
        return NULL;
    }
    json_t *answer = json_object(), *rows = json_array();
    target revealed = reveal ? read_key(world, reveal, &exchange->arena) : (target){0};
    if (revealed.node) json_object_set_new(answer, "opened", open_above(&o, revealed.node));
    if (keel_scope_exists(world->tree, world->scene)) {
        if (*search) list_matches(&o, search, &exchange->arena);
        if (!*search) list_tree(&o);
    }
    if (revealed.node) add_revealed(&o, revealed, count, &first, answer);
    first = KEEL_MIN(first, o.rows.count);
    for (size_t i = first; i < KEEL_MIN(first + count, o.rows.count); i++)
        json_array_append_new(rows, describe_row(world, o.rows.items[i], !*search));
    json_object_update_new(answer, json_pack("{sI sI sI so}", "nodes",
                                             (json_int_t)KEEL_MAX(world->node_count, 1) - 1,
                                             "total", (json_int_t)o.rows.count, "first",
                                             (json_int_t)first, "rows", rows));
    KEEL_ARRAY_FREE(o.rows);
    keel_map_free(&o.open);
    return answer;
}
