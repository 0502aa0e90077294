/* Finds what a name such as `points`, `position.y` or `other.health` would write. */
#include "base/diag.h"
#include "reflect/path.h"
#include "reflect/value.h"
#include "scene/occasion/inspection.h"

/* A parameter or symbol, or one component of it. */
typedef struct {
    keel_link link;
    const char *component; /* What follows its name and a dot, or NULL. */
} declaration;

static const char *first_step(const char *name, keel_arena *arena) {
    return keel_arena_copy(arena, name, strcspn(name, ".["));
}

static keel_link look_up(keel_world *world, uint32_t from, const char *name, keel_role role,
                         unsigned hops) {
    return keel_occasion_look_up(world, from,
                                 (keel_read){.name = name, .role = role, .hops = hops});
}

/* The node's own parameter, then the nearest symbol, then the parameter of a node above it. */
static declaration find_declaration(keel_world *world, keel_node node, const char *written) {
    keel_arena arena = {0};
    const char *name = first_step(written, &arena), *rest = written + strlen(name);
    uint32_t from = keel_tree_qualify(world->tree, node.slot, &name);
    keel_link link = {0};
    if (from) link = look_up(world, from, name, KEEL_ROLE_PARAMETER, 0);
    if (from && !link.row.chunk) link = look_up(world, from, name, KEEL_ROLE_SYMBOL, 0);
    for (; from && !link.row.chunk; from = keel_record_at(world->tree, from)->parent)
        link = look_up(world, from, name, KEEL_ROLE_PARAMETER, 0);
    keel_arena_free(&arena);
    return (declaration){link, *rest ? rest + 1 : NULL};
}

static int component_of(declaration found, keel_value whole) {
    unsigned width = keel_value_width(whole.type);
    return width > 1 ? keel_step_component((keel_step){.key = found.component}, width) : -1;
}

static keel_value value_of(declaration found) {
    keel_value whole = keel_row_get(found.link.row, found.link.slot);
    if (!found.component) return whole;
    int component = component_of(found, whole);
    return component < 0 ? (keel_value){0} : keel_number(whole.v[component]);
}

/* Moves `found` on to the node that its name starts with, if it does. */
static bool find_node(const keel_occasion *occasion, keel_location where, keel_variable *found,
                      keel_arena *arena) {
    const char *name = found->name, *end = strstr(name, ").");
    if (keel_starts_with(name, "node(") && end && end - name >= (ptrdiff_t)strlen("node(''")) {
        const char *path = name + strlen("node('");
        path = keel_arena_copy(arena, path, (size_t)(end - path) - 1);
        found->name = end + strlen(").");
        if (!found->node.slot) return true;
        found->node = keel_remote_find(occasion->world, found->node.slot, path);
        if (!found->node.slot)
            keel_occasion_report_path(occasion, &(keel_expr_name){.where = where, .path = path});
        return found->node.slot != 0;
    }
    const char *first = first_step(name, arena);
    if (name[strlen(first)] != '.') return true;
    keel_value owner = keel_occasion_given(occasion, first);
    if (owner.type == KEEL_NONE && found->node.slot) {
        declaration symbol = find_declaration(occasion->world, found->node, first);
        if (symbol.link.row.chunk) owner = value_of(symbol);
    }
    if (owner.type != KEEL_NODE) return true;
    *found = (keel_variable){.node = owner.node, .name = name + strlen(first) + 1};
    if (occasion->inspection || keel_scope_exists(occasion->world->tree, owner.node)) return true;
    keel_report(occasion->world->diag, KEEL_WARNING, where,
                "%s cannot be written, as there is no such node now", name);
    return false;
}

static bool is_actor_field(const keel_world *world, const char *name) {
    size_t offset = 0;
    return keel_type_find(&world->catalog->scene, name, &offset) != NULL;
}

/* `config` is NULL for a node that was made from no actor. */
static bool find_field(keel_world *world, const keel_config *config, const char *path,
                       keel_location where, keel_place *place) {
    static const keel_actor plain = {0};
    if (config && !keel_is_node_config(config)) config = NULL;
    keel_diag said = {0};
    bool found = keel_place_find(config ? config->kind->type : &world->catalog->actor,
                                 config ? config->data : &plain, path, place, &said);
    if (!found && said.count)
        keel_report(world->diag, KEEL_ERROR, where, "%s", said.messages[0].text);
    keel_diag_clear(&said);
    return found;
}

static bool report_missing(const keel_occasion *occasion, const keel_variable *found,
                           const char *name, keel_location where) {
    keel_guess guess = {.word = name};
    keel_guess_symbols(&guess, occasion->world->tree, found->node.slot);
    keel_guess_field(&guess, &occasion->world->catalog->actor);
    return KEEL_FAIL(occasion->world->diag, where, "there is no symbol or field \"%s\" to write%s",
                     name, guess.best ? keel_guess_hint(&guess) : "; declare it under \"symbols\"");
}

static bool is_engines(const keel_world *world, keel_link link) {
    const keel_slot *slot = &keel_chunk_layout(link.row.chunk)->slots[link.slot];
    bool at_root = keel_chunk_scopes(link.row.chunk)[link.row.index] == KEEL_ROOT_SLOT;
    for (size_t i = 0; at_root && i < world->catalog->input_count; i++) {
        if (keel_same(world->catalog->inputs[i].name, slot->name)) return true;
    }
    return slot->unlisted;
}

static bool read_placed(const keel_occasion *occasion, keel_location where, bool writes,
                        keel_variable *found, keel_arena *arena) {
    keel_world *world = occasion->world;
    const char *first = first_step(found->name, arena);
    declaration symbol = find_declaration(world, found->node, found->name);
    if (symbol.link.row.chunk) {
        found->value = value_of(symbol);
        if (writes && is_engines(world, symbol.link))
            return KEEL_FAIL(world->diag, where, "\"%s\" is Keel's, and cannot be written", first);
        return !symbol.component || found->value.type != KEEL_NONE ||
               KEEL_FAIL(world->diag, where, "\"%s\" has no component \"%s\"", first,
                         symbol.component);
    }
    if (!is_actor_field(world, first)) return report_missing(occasion, found, first, where);
    keel_place place;
    if (!find_field(world, keel_node_at(world, found->node.slot)->blueprint->config, found->name,
                    where, &place))
        return false;
    found->value = keel_node_get(world, found->node, found->name);
    return true;
}

/* With no node, a field of the actor itself can be found, but a symbol need only be declared. */
static bool read_unplaced(const keel_occasion *occasion, keel_location where, bool is_own,
                          keel_variable *found, keel_arena *arena) {
    const char *first = first_step(found->name, arena), *colon = strchr(first, ':');
    const keel_setting *parameter = keel_inspected_parameter(occasion, first);
    if (parameter && is_own && keel_same(first, found->name)) found->value = parameter->value;
    if (parameter) return true;
    if (!is_actor_field(occasion->world, first))
        return keel_occasion_require(occasion, "symbol", colon ? colon + 1 : first, where);
    const keel_declared *declared = occasion->inspection->declared;
    if (!is_own || !declared || keel_map_get_text(declared->symbols, first)) return true;
    keel_place place;
    if (!find_field(occasion->world, occasion->inspection->config, found->name, where, &place))
        return false;
    found->value = keel_place_load(place);
    return true;
}

bool keel_occasion_find(const keel_occasion *occasion, const char *written, keel_location where,
                        keel_value *next, keel_variable *found) {
    keel_diag *diag = occasion->world->diag;
    if (!KEEL_GIVEN(diag, written, "name") ||
        !KEEL_GIVEN(diag, !next || keel_value_is_sound(*next), "valid value") ||
        !keel_arguments_check(occasion->names, occasion->name_count, __func__, diag))
        return false;
    if (!occasion->inspection && !keel_node_check(occasion->world, occasion->node, __func__))
        return false;
    keel_variable unwanted;
    if (!found) found = &unwanted;
    keel_arena arena = {0};
    *found = (keel_variable){.node = occasion->node, .name = written};
    bool good = find_node(occasion, where, found, &arena);
    if (good && keel_scope_exists(occasion->world->tree, found->node)) {
        good = read_placed(occasion, where, next != NULL, found, &arena);
    } else if (good) {
        good = occasion->inspection &&
               read_unplaced(occasion, where, found->name == written, found, &arena);
    }
    keel_arena_free(&arena);
    if (!good || !next || next->type == KEEL_NONE) return good;
    return keel_value_convert(next, found->value.type, keel_same(found->name, "scale")) ||
           KEEL_FAIL(diag, where, "\"%s\" takes %s, not %s", written,
                     keel_value_type_name(found->value.type), keel_value_type_name(next->type));
}

bool keel_variable_set(keel_world *world, keel_node node, const char *name, keel_value value) {
    keel_tree *tree = world->tree;
    if (!KEEL_GIVEN(world->diag, name, "name") ||
        !KEEL_GIVEN(world->diag, value.type != KEEL_NONE && keel_value_is_sound(value),
                    "valid value") ||
        !keel_scope_exists(tree, node) || !keel_node_check(world, node, __func__))
        return false;
    declaration found = find_declaration(world, node, name);
    if (!found.link.row.chunk) return keel_node_set(world, node, name, value);
    if (found.component) {
        keel_value whole = keel_row_get(found.link.row, found.link.slot);
        int component = component_of(found, whole);
        if (component < 0 || value.type != KEEL_NUMBER)
            return KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s cannot write %s to \"%s\"", __func__,
                             keel_value_type_name(value.type), name);
        whole.v[component] = value.number;
        value = whole;
    }
    keel_slot slot = keel_chunk_layout(found.link.row.chunk)->slots[found.link.slot];
    uint32_t scope = keel_chunk_scopes(found.link.row.chunk)[found.link.row.index];
    if (slot.role == KEEL_ROLE_SYMBOL)
        return keel_scope_put(tree, keel_handle_at(tree, scope), slot.name, value);
    keel_tree_write(tree, scope, (keel_slot){.name = slot.name, .role = slot.role}, value);
    return true;
}
