/* Finding the nodes and members that expressions read, and saying why one is not there. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scene/world.h"

/* With more children than this, a node has them indexed, or else a crowd that all look for one of
 * their siblings would take quadratic time. */
enum { FEW_CHILDREN = 32 };

static const char *const fields[] = {[KEEL_POSITION] = "position",
                                     [KEEL_ROTATION] = "rotation",
                                     [KEEL_SCALE] = "scale",
                                     [KEEL_VISIBLE] = "visible",
                                     [KEEL_WORLD_POSITION] = "world_position"};

/* In the index, a parent's key with no name says that its children are there. */
static uint64_t key_of(const keel_tree *tree, uint32_t parent, const char *name, size_t size) {
    uint64_t handle = (uint64_t)keel_seat_at(tree, parent)->generation << 32 | parent;
    return keel_hash_bytes(keel_hash_mix(0, handle), name, size);
}

static uint64_t key_of_child(const keel_tree *tree, uint32_t child) {
    const keel_record *record = keel_record_at(tree, child);
    keel_text name = {0};
    keel_tree_write_path(tree, record->parent, child, &name);
    uint64_t key = key_of(tree, record->parent, keel_text_get(&name), name.size);
    keel_text_free(&name);
    return key;
}

static uint32_t indexed(const keel_world *world, uint64_t key) {
    return (uint32_t)(uintptr_t)keel_map_get(&world->remotes.children, &key, sizeof key);
}

static void set_indexed(keel_world *world, uint64_t key, uint32_t slot) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds a number here. */
    keel_map_put(&world->remotes.children, &key, sizeof key)->value = (void *)(uintptr_t)slot;
}

/* Of two with one name the first is kept, as keel_find has it. */
static void index_child(keel_world *world, uint32_t child) {
    uint64_t key = key_of_child(world->tree, child);
    if (!indexed(world, key)) set_indexed(world, key, child);
}

/* Moves make it wrong, and nodes that come and go fill it with their names. */
static void drop_stale_index(keel_world *world) {
    keel_remotes *remotes = &world->remotes;
    if (remotes->indexed_reorders == world->tree->reorders &&
        remotes->children.count <= 2 * world->tree->records.count)
        return;
    keel_map_free(&remotes->children);
    remotes->indexed_reorders = world->tree->reorders;
}

static bool is_indexed(const keel_world *world, uint32_t parent) {
    return indexed(world, key_of(world->tree, parent, "", 0));
}

void keel_remote_index(keel_world *world, uint32_t node) {
    if (!world->remotes.children.count) return;
    drop_stale_index(world);
    uint32_t parent = keel_record_at(world->tree, node)->parent;
    if (parent && is_indexed(world, parent)) index_child(world, node);
}

static bool index_if_crowded(keel_world *world, uint32_t parent) {
    const keel_tree *tree = world->tree;
    if (is_indexed(world, parent)) return true;
    uint32_t first = keel_tree_skip_hidden(tree, keel_record_at(tree, parent)->first), at = first;
    for (int seen = 0; at && seen < FEW_CHILDREN; seen++) at = keel_record_at(tree, at)->next;
    if (!at) return false;
    for (at = first; at; at = keel_record_at(tree, at)->next) index_child(world, at);
    set_indexed(world, key_of(tree, parent, "", 0), parent);
    return true;
}

static uint32_t step_exactly(keel_world *world, uint32_t from, const char *step, size_t size) {
    const keel_tree *tree = world->tree;
    if (size <= strspn(step, ".") || !index_if_crowded(world, from))
        return keel_take_step(tree, from, step, size);
    uint64_t key = key_of(tree, from, step, size);
    uint32_t child = indexed(world, key);
    const keel_record *record = keel_record_at(tree, child);
    if (!child || (record->parent == from && keel_is_named(record, step, size))) return child;
    /* It has been destroyed, but another may have the name. */
    child = keel_take_step(tree, from, step, size);
    set_indexed(world, key, child);
    return child;
}

static uint32_t step_from(keel_world *world, uint32_t from, const char *step, size_t size) {
    uint32_t next = step_exactly(world, from, step, size);
    int name_size = (int)strcspn(step, "[/");
    if (next || world->purpose != KEEL_TO_SAMPLE || step[name_size] != '[') return next;
    /* The one copy that a sample has stands for the others. */
    keel_text first = {0};
    keel_text_format(&first, "%.*s[0]", name_size, step);
    next = step_exactly(world, from, first.bytes, first.size);
    keel_text_free(&first);
    return next;
}

/* Goes as far as it can, and leaves in `*path` the steps that it could not take. */
static uint32_t follow(keel_world *world, uint32_t from, const char **path) {
    drop_stale_index(world);
    uint32_t at = **path == '/' || from == KEEL_ROOT_SLOT ? world->scene.slot : from;
    while (**path) {
        size_t size = strcspn(*path, "/");
        uint32_t next = step_from(world, at, *path, size);
        if (!next) break;
        at = next;
        *path += size + ((*path)[size] == '/');
    }
    return at;
}

keel_node keel_remote_find(keel_world *world, uint32_t from, const char *path) {
    uint32_t at = follow(world, from, &path);
    return !*path && keel_is_node_at(world, at) ? keel_handle_at(world->tree, at) : (keel_node){0};
}

int keel_remote_field(const char *member) {
    int field = 0;
    while (field < KEEL_SOME_SYMBOL && !keel_same(fields[field], member)) field++;
    return field;
}

int keel_remote_slot(const keel_world *world, uint32_t node, const keel_remote *remote) {
    if (remote->field == KEEL_SOME_SYMBOL) {
        return keel_layout_find(keel_layout_at(world->tree, node), KEEL_ROLE_SYMBOL,
                                remote->member);
    }
    if (!keel_is_node_at(world, node)) return KEEL_NO_SLOT;
    return remote->field == KEEL_WORLD_POSITION ? KEEL_POSITION : remote->field;
}

keel_value keel_remote_member(const keel_world *world, uint32_t node, const keel_remote *remote) {
    int slot = keel_remote_slot(world, node, remote);
    if (slot == KEEL_NO_SLOT) return (keel_value){0};
    keel_row row = keel_row_at(world->tree, node);
    if (remote->field != KEEL_WORLD_POSITION) return keel_row_get(row, (size_t)slot);
    keel_affine transform = keel_row_transform(row, world->clock.tick, 1);
    return keel_vector(transform.rows[0][3], transform.rows[1][3], transform.rows[2][3]);
}

/* Ten thousand copies with one mistake give one message. */
static bool is_first_report(keel_world *world, const keel_expr_name *name) {
    keel_location where = name->where;
    uint64_t place[] = {(uintptr_t)where.source, where.line, where.column, world->scene.slot,
                        world->scene.generation};
    keel_map_entry *entry = keel_map_put(&world->remotes.reported, place, sizeof place);
    if (entry->value) return false;
    entry->value = world;
    keel_retain(where.source);
    KEEL_PUSH(world->remotes.sources, where.source);
    return true;
}

static const char *path_of(const keel_world *world, uint32_t node, keel_arena *arena) {
    if (node == KEEL_ROOT_SLOT) return "the root scope";
    keel_text path = {0};
    keel_tree_write_path(world->tree, world->scene.slot, node, &path);
    const char *said =
        node == world->scene.slot
            ? keel_arena_format(arena, "the scene \"%s\"", keel_record_at(world->tree, node)->name)
            : keel_arena_format(arena, "\"/%s\"", keel_text_get(&path));
    keel_text_free(&path);
    return said;
}

/* What to write in place of `step`, which names no child of `parent`. */
static const char *hint_for_step(keel_world *world, uint32_t parent, const char *step,
                                 keel_arena *arena) {
    const keel_tree *tree = world->tree;
    keel_guess guess = {.word = keel_arena_copy(arena, step, strcspn(step, "["))};
    const keel_record *namesake = NULL;
    for (uint32_t at = keel_tree_skip_hidden(tree, keel_record_at(tree, parent)->first); at;
         at = keel_record_at(tree, at)->next) {
        const keel_record *child = keel_record_at(tree, at);
        if (keel_same(child->name, guess.word)) namesake = child;
        if (child->name && child->copy <= 1) keel_guess_offer(&guess, child->name);
    }
    if (namesake && namesake->copy) {
        return keel_arena_format(arena, "; its copies go from \"%s[0]\" to \"%s[%u]\"", guess.word,
                                 guess.word, namesake->copy - 1);
    }
    if (namesake) return keel_arena_format(arena, "; \"%s\" is not repeated", guess.word);
    return keel_arena_text(arena, keel_guess_hint(&guess));
}

/* The path with another start, if that leads somewhere. */
static const char *hint_for_start(keel_world *world, uint32_t from, const char *path,
                                  keel_arena *arena) {
    static const char *const starts[] = {"../", "/", "", "../../"};
    while (*path == '/' || keel_starts_with(path, "../") || keel_starts_with(path, "./"))
        path = strchr(path, '/') + 1;
    for (size_t i = 0; *path && *path != '.' && i < KEEL_COUNT(starts); i++) {
        const char *other = keel_arena_format(arena, "%s%s", starts[i], path);
        if (keel_remote_find(world, from, other).slot)
            return keel_arena_format(arena, "; did you mean \"%s\"?", other);
    }
    return "";
}

void keel_remote_report_path(keel_world *world, uint32_t from, const keel_expr_name *name,
                             keel_severity severity) {
    /* Copies may differ, so a sample cannot tell what those that it lacks would hold. */
    if (world->purpose == KEEL_TO_SAMPLE && strchr(name->path, '[')) return;
    if (!is_first_report(world, name)) return;
    keel_arena arena = {0};
    const char *rest = name->path;
    uint32_t at = follow(world, from, &rest);
    const char *step = keel_arena_copy(&arena, rest, strcspn(rest, "/"));
    const char *hint = hint_for_start(world, from, name->path, &arena);
    if (at == KEEL_ROOT_SLOT) {
        keel_report(world->diag, severity, name->where,
                    "the path \"%s\" leads out of the scene from %s%s", name->path,
                    path_of(world, from, &arena), hint);
    } else {
        if (!*hint && keel_diag_wants_guess(world->diag))
            hint = hint_for_step(world, at, step, &arena);
        if (strchr(step, '\\')) hint = "; write a path with /";
        keel_report(world->diag, severity, name->where,
                    "there is no node \"%s\": %s has no child \"%s\"%s", name->path,
                    path_of(world, at, &arena), step, hint);
    }
    keel_arena_free(&arena);
}

static const char *hint_for_member(const keel_world *world, uint32_t node, keel_guess *guess) {
    const keel_layout *layout = keel_layout_at(world->tree, node);
    if (keel_layout_find(layout, KEEL_ROLE_PARAMETER, guess->word) != KEEL_NO_SLOT)
        return "; that is a parameter, which a symbol can pass on";
    if (keel_tree_read(world->tree, node, (keel_read){.name = guess->word}).type != KEEL_NONE)
        return "; that symbol is of a scope above it";
    if (!guess->word[1] && strchr("xyz", *guess->word)) return "; its position has x, y and z";
    for (size_t i = 0; i < KEEL_COUNT(fields); i++) keel_guess_offer(guess, fields[i]);
    for (size_t i = 0; i < layout->slot_count; i++) {
        if (layout->slots[i].role == KEEL_ROLE_SYMBOL)
            keel_guess_offer(guess, layout->slots[i].name);
    }
    return guess->best ? keel_guess_hint(guess)
                       : "; a node gives its own symbols, position, rotation, scale, visible and "
                         "world_position";
}

void keel_remote_report_member(keel_world *world, keel_node node, const keel_remote *remote,
                               keel_severity severity) {
    bool declared = keel_remote_slot(world, node.slot, remote) != KEEL_NO_SLOT;
    /* A symbol that has no value because of another mistake is not worth a second message. */
    if (declared && world->diag && world->diag->errors) return;
    if (!is_first_report(world, remote->name)) return;
    keel_arena arena = {0};
    const char *path = path_of(world, node.slot, &arena);
    keel_guess guess = {.word = remote->member};
    if (declared) {
        keel_report(world->diag, severity, remote->name->where,
                    "\"%s\" of %s has no value yet; give one to start with, as in (%s ?? 0)",
                    remote->member, path, remote->name->name);
    } else {
        keel_report(world->diag, severity, remote->name->where, "%s has no symbol \"%s\"%s", path,
                    remote->member, hint_for_member(world, node.slot, &guess));
    }
    keel_arena_free(&arena);
}

void keel_remote_report_stall(keel_world *world, uint32_t reader, const char *stalled,
                              const keel_expr_name *name, const char *why) {
    if (!is_first_report(world, name)) return;
    keel_arena arena = {0};
    keel_report(world->diag, KEEL_WARNING, name->where,
                "%s cannot be read, as %s, so \"%s\" of %s keeps its last value; ?? gives a "
                "fallback",
                name->name, why, stalled, path_of(world, reader, &arena));
    keel_arena_free(&arena);
}

keel_value keel_remote_read_once(keel_world *world, uint32_t from, const keel_expr_name *name,
                                 keel_value owner) {
    if (name->path) {
        keel_node node = keel_remote_find(world, from, name->path);
        if (node.slot || name->optional) return keel_node_value(node);
        size_t errors = world->diag ? world->diag->errors : 0;
        keel_remote_report_path(world, from, name, KEEL_ERROR);
        if (world->diag && world->diag->errors > errors) {
            keel_report(world->diag, KEEL_NOTE, name->where,
                        "this is evaluated once, before the nodes below it are made");
        }
        return (keel_value){0};
    }
    if (owner.type != KEEL_NODE) return (keel_value){0};
    if (!keel_scope_exists(world->tree, owner.node)) {
        if (!name->optional && is_first_report(world, name)) {
            keel_report(world->diag, KEEL_ERROR, name->where,
                        "%s is evaluated once, and there is no such node at that time", name->name);
        }
        return (keel_value){0};
    }
    keel_remote remote = {.name = name,
                          .member = keel_intern(world->tree, name->member),
                          .field = keel_remote_field(name->member)};
    keel_value value = keel_remote_member(world, owner.node.slot, &remote);
    if (value.type == KEEL_NONE && !name->optional)
        keel_remote_report_member(world, owner.node, &remote, KEEL_ERROR);
    return value;
}
