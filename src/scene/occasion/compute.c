/* Evaluates a component's deferred fields when it asks, with the names that it gives. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scene/occasion/inspection.h"

typedef struct {
    keel_outcome public;
    keel_arena arena;
} computed;

/* An expression's names, as they are on one occasion. */
typedef struct {
    const keel_occasion *occasion;
    keel_arena *arena;
    const keel_expr_name *names;
    keel_value values[KEEL_MOST_READS];
    keel_name_type types[KEEL_MOST_READS];
} reading;

keel_finding keel_occasion_search(const keel_occasion *occasion, const void *field) {
    keel_finding finding = {0};
    const keel_inspection *inspection = occasion->inspection;
    if (inspection) {
        keel_setting_search(inspection->settings, inspection->data, field, &finding);
    } else if (keel_node_check(occasion->world, occasion->node, "an occasion")) {
        const keel_component *at = keel_node_at(occasion->world, occasion->node.slot)->components;
        while (at &&
               !keel_setting_search(at->part->settings, keel_component_data(at), field, &finding))
            at = at->next;
    }
    return finding;
}

static bool check_call(const keel_occasion *occasion, const void *field, const char *call) {
    keel_world *world = occasion->world;
    if (!field) return KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given no field", call);
    return (occasion->inspection || keel_node_check(world, occasion->node, call)) &&
           keel_arguments_check(occasion->names, occasion->name_count, call, world->diag);
}

keel_origin keel_occasion_origin(const keel_occasion *occasion, const void *field) {
    if (!check_call(occasion, field, __func__)) return (keel_origin){0};
    return keel_occasion_search(occasion, field).origin;
}

keel_value keel_occasion_given(const keel_occasion *occasion, const char *name) {
    for (size_t i = 0; i < occasion->name_count; i++) {
        if (keel_same(occasion->names[i].name, name)) return occasion->names[i].value;
    }
    return keel_same(name, "self") ? keel_node_value(occasion->node) : (keel_value){0};
}

keel_link keel_occasion_look_up(keel_world *world, uint32_t from, keel_read read) {
    keel_tree *tree = world->tree;
    if (read.scope && !keel_interned(tree, read.scope)) return (keel_link){0};
    read.name = keel_interned(tree, read.name);
    read.scope = read.scope ? keel_interned(tree, read.scope) : NULL;
    keel_link link = read.name ? keel_tree_look_up(tree, from, &read) : (keel_link){0};
    if (!link.row.chunk || world->purpose != KEEL_TO_RUN) return link;
    keel_scope_refresh(tree,
                       keel_handle_at(tree, keel_chunk_scopes(link.row.chunk)[link.row.index]));
    return keel_tree_look_up(tree, from, &read);
}

static keel_severity severity_of(const keel_occasion *occasion) {
    return occasion->inspection ? KEEL_ERROR : KEEL_WARNING;
}

void keel_occasion_report_path(const keel_occasion *occasion, const keel_expr_name *name) {
    keel_remote_report_path(occasion->world, occasion->node.slot, name, severity_of(occasion));
}

static void know(reading *r, size_t index, keel_value value) {
    if (value.type == KEEL_STRING) value.text = keel_arena_text(r->arena, value.text);
    r->values[index] = value;
    r->types[index] = (keel_name_type){.type = value.type};
}

static bool take_given(reading *r, size_t index, const char *name) {
    keel_value value = keel_occasion_given(r->occasion, name);
    if (value.type == KEEL_NONE) return false;
    know(r, index, value);
    const keel_inspection *inspection = r->occasion->inspection;
    const keel_expr_name *address = &r->names[index];
    if (inspection && inspection->declared)
        keel_map_put(inspection->declared->supplied, &address, sizeof address)->value = r->arena;
    return true;
}

/* A field that takes a node may have `other` or `self` where a path would be. */
static bool read_path(reading *r, size_t index) {
    const keel_occasion *occasion = r->occasion;
    const keel_expr_name *name = &r->names[index];
    if (keel_occasion_given(occasion, name->path).type == KEEL_NODE)
        return take_given(r, index, name->path);
    keel_node node = {0};
    if (occasion->node.slot)
        node = keel_remote_find(occasion->world, occasion->node.slot, name->path);
    know(r, index, keel_node_value(node));
    if (node.slot || name->optional || !occasion->node.slot) return true;
    keel_occasion_report_path(occasion, name);
    return false;
}

static bool read_member(reading *r, size_t index) {
    keel_world *world = r->occasion->world;
    const keel_expr_name *name = &r->names[index];
    keel_value owner = r->values[index - name->owner];
    keel_remote remote = {.name = name,
                          .member = keel_intern(world->tree, name->member),
                          .field = keel_remote_field(name->member)};
    bool exists = owner.type == KEEL_NODE && keel_scope_exists(world->tree, owner.node);
    if (exists && !r->occasion->inspection) keel_scope_refresh(world->tree, owner.node);
    know(r, index, exists ? keel_remote_member(world, owner.node.slot, &remote) : (keel_value){0});
    if (r->values[index].type != KEEL_NONE) return true;
    if (!exists && r->occasion->inspection) {
        r->types[index].unknown = remote.field == KEEL_SOME_SYMBOL;
        if (!r->types[index].unknown)
            r->types[index].type = remote.field == KEEL_VISIBLE ? KEEL_BOOL : KEEL_VEC3;
        return true;
    }
    r->types[index].absent = true;
    /* If what should give a node does not, compiling says so. */
    if (name->optional || owner.type != KEEL_NODE) return true;
    if (exists) {
        keel_remote_report_member(world, owner.node, &remote, severity_of(r->occasion));
    } else {
        keel_report(world->diag, KEEL_WARNING, name->where,
                    "%s cannot be read, as there is no such node now; ?? gives a fallback",
                    name->name);
    }
    return false;
}

static void suggest(reading *r, size_t index) {
    const keel_occasion *occasion = r->occasion;
    keel_guess guess = {.word = r->names[index].name};
    for (size_t i = 0; i < occasion->name_count; i++)
        keel_guess_offer(&guess, occasion->names[i].name);
    keel_guess_symbols(&guess, occasion->world->tree, occasion->node.slot);
    r->types[index].likely = guess.best;
}

static void read_name(reading *r, size_t index, keel_read read) {
    const keel_occasion *occasion = r->occasion;
    keel_world *world = occasion->world;
    bool is_plain = read.role != KEEL_ROLE_PARAMETER && !read.scope;
    if (is_plain && take_given(r, index, read.name)) return;
    if (!occasion->node.slot) {
        bool is_own = read.role == KEEL_ROLE_PARAMETER && !read.hops;
        const keel_setting *parameter =
            is_own ? keel_inspected_parameter(occasion, read.name) : NULL;
        know(r, index, parameter ? parameter->value : (keel_value){0});
        r->types[index].unknown = r->types[index].type == KEEL_NONE;
        return;
    }
    keel_link link = keel_occasion_look_up(world, occasion->node.slot, read);
    know(r, index, link.row.chunk ? keel_row_get(link.row, link.slot) : (keel_value){0});
    if (!link.row.chunk) {
        suggest(r, index);
    } else if (r->types[index].type == KEEL_NONE) {
        r->types[index].unknown = occasion->inspection != NULL; /* It has a mistake of its own. */
    } else if (is_plain && keel_same(read.name, "age") &&
               keel_chunk_layout(link.row.chunk)->slots[link.slot].unlisted) {
        /* A node has an `age` of its own only if one of its other expressions reads it. */
        r->values[index].number =
            world->clock.time - keel_node_at(world, occasion->node.slot)->born;
    }
}

static bool read_names(reading *r, keel_term term) {
    size_t count = 0;
    r->names = keel_expr_names(term.expr, &count);
    for (size_t i = 0; i < count; i++) {
        if (!keel_name_is_remote(&r->names[i])) {
            read_name(r, i, keel_term_read(term, i, &(keel_nesting){.path = ""}, r->arena));
        } else if (!(r->names[i].path ? read_path(r, i) : read_member(r, i))) {
            return false;
        }
    }
    return true;
}

static bool compute_value(const keel_occasion *occasion, const keel_setting *leaf,
                          keel_arena *arena, keel_value *value) {
    *value = leaf->value;
    if (!keel_setting_varies(leaf) || leaf->field->file) return true;
    reading r = {.occasion = occasion, .arena = arena};
    if (!read_names(&r, leaf->term)) return false;
    keel_diag *diag = occasion->world->diag;
    keel_compile_desc desc = {r.types, keel_type_holds(leaf->type), leaf->field->fills,
                              leaf->key ? leaf->key : leaf->field->name,
                              occasion->world->catalog->functions};
    if (occasion->inspection) {
        keel_value_type type = KEEL_NONE;
        if (!keel_expr_check(leaf->term.expr, &desc, &type, diag)) return false;
        if (type == KEEL_NODE && r.types[0].type == KEEL_NODE) *value = r.values[0];
        if (value->type == KEEL_NONE && desc.want == KEEL_NONE)
            *value = type == KEEL_STRING ? keel_string("") : (keel_value){.type = type};
        return true;
    }
    if (!keel_expr_evaluate(leaf->term.expr, &desc, r.values, arena, value, diag)) return false;
    if (!keel_value_is_finite(*value))
        return KEEL_FAIL(diag, leaf->where, "\"%s\" came out as NaN or infinity", desc.what);
    return value->type == KEEL_COLOR || keel_field_admit(leaf->field, value, leaf->where, diag);
}

/* Nodes share a config that is held, so nothing in it can be evaluated for one. */
static bool is_constant(const keel_setting *setting, keel_diag *diag) {
    if (setting->config) return is_constant(&setting->config->settings, diag);
    if (setting->term.expr && setting->value.type == KEEL_NONE && !setting->field->per_item)
        return KEEL_FAIL(diag, setting->where,
                         "this config is shared, so here its expressions may read only parameters "
                         "that are constant");
    bool good = true;
    for (size_t i = 0; i < setting->count; i++) good &= is_constant(&setting->items[i], diag);
    return good;
}

static bool compute_fields(const keel_occasion *occasion, const keel_setting *group,
                           keel_arena *arena, void *object);

/* `at` is in a copy, and whatever it leads to is copied before it is written. */
static bool compute_item(const keel_occasion *occasion, const keel_setting *setting,
                         keel_arena *arena, void *at) {
    if (setting->config)
        return !occasion->inspection || is_constant(setting, occasion->world->diag);
    if (setting->form == KEEL_SETTING_VALUE) {
        keel_value value;
        if (!compute_value(occasion, setting, arena, &value)) return false;
        if (value.type != KEEL_NONE) keel_leaf_store(setting->type, at, value);
        return true;
    }
    const void **data = setting->field->indirect ? at : NULL;
    if (setting->field->type()->form == KEEL_FORM_VARIANT) {
        data = &((keel_variant *)at)->data;
        if (setting->type->form == KEEL_FORM_VARIANT) setting = &setting->items[0];
    }
    if (data) *data = at = keel_arena_copy(arena, *data, setting->type->size);
    return compute_fields(occasion, setting, arena, at);
}

static bool compute_items(const keel_occasion *occasion, const keel_setting *list,
                          keel_arena *arena, void *at) {
    keel_items items = keel_items_load(list->field, at);
    if (!items.count) return true;
    size_t size = keel_item_size(list->field);
    items.items = keel_arena_copy(arena, items.items, items.count * size);
    keel_items_store(list->field, at, items);
    bool good = true;
    for (size_t i = 0; i < KEEL_MIN(items.count, list->count); i++)
        good &= compute_item(occasion, &list->items[i], arena, (char *)items.items + i * size);
    return good;
}

static bool compute_fields(const keel_occasion *occasion, const keel_setting *group,
                           keel_arena *arena, void *object) {
    bool good = true;
    for (size_t i = 0; i < group->count; i++) {
        const keel_setting *item = &group->items[i];
        size_t offset = 0;
        keel_type_find(group->type, item->key, &offset);
        bool single = item->field->container == KEEL_CONTAINER_NONE;
        good &=
            (single ? compute_item : compute_items)(occasion, item, arena, (char *)object + offset);
    }
    return good;
}

static void finish_computed(void *object) { keel_arena_free(&((computed *)object)->arena); }

keel_outcome *keel_occasion_compute(const keel_occasion *occasion, const void *field) {
    if (!check_call(occasion, field, __func__)) return NULL;
    const keel_setting *setting = keel_occasion_search(occasion, field).setting;
    computed *made = keel_counted_create(sizeof *made, finish_computed);
    if (!setting) return &made->public;
    keel_tree_evaluate(occasion->world->tree);
    bool good = true;
    if (setting->form == KEEL_SETTING_VALUE) {
        good = compute_value(occasion, setting, &made->arena, &made->public.value);
    } else if (setting->type->form == KEEL_FORM_VARIANT) {
        made->public.variant = *(const keel_variant *)field;
        good = compute_item(occasion, setting, &made->arena, &made->public.variant);
    }
    if (good) return &made->public;
    keel_release(made);
    return NULL;
}
