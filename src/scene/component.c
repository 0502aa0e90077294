#include "reflect/object.h"
#include "reflect/value.h"
#include "scene/world.h"
#include "scope/watcher.h"

#include <math.h>

static const keel_type *type_of(const keel_world *world, int kind) {
    return world->catalog->components.items[kind].type;
}

keel_component *keel_component_on(const keel_world *world, uint32_t node, int kind) {
    keel_component *component = keel_node_at(world, node)->components;
    while (component && component->kind != kind) component = component->next;
    return component;
}

static bool joins_scope(const keel_world *world, int kind) {
    return world->catalog->components.items[kind].joins_scope;
}

bool keel_components_join_scope(const keel_world *world, const keel_blueprint *blueprint) {
    for (size_t i = 0; i < blueprint->parts.count; i++) {
        if (joins_scope(world, blueprint->parts.items[i].kind)) return true;
    }
    return false;
}

static keel_owner_desc as_owner(const keel_world *world, const keel_component *component) {
    return (keel_owner_desc){.type = type_of(world, component->kind),
                             .object = keel_component_data(component)};
}

static void forget_written(keel_bound_field *bound) {
    if (bound->written.type == KEEL_STRING) free((void *)bound->written.text);
    bound->written = (keel_value){0};
}

static void unbind(keel_component *component) {
    for (size_t i = 0; component->bound && i < component->part->binding_count; i++) {
        keel_bound_field *bound = &component->bound[i];
        bool holds_its_text = bound->written.type == KEEL_STRING &&
                              keel_place_load(bound->place).text == bound->written.text;
        if (holds_its_text)
            keel_leaf_store(bound->place.field->type(), bound->place.at,
                            keel_field_initial(bound->place.field));
        forget_written(bound);
    }
    free(component->bound);
    component->bound = NULL;
}

static void bind(keel_world *world, keel_component *component, const keel_outfit *outfit) {
    if (!component->part->binding_count) return;
    component->bound = keel_alloc(component->part->binding_count, sizeof *component->bound);
    for (size_t i = 0; i < outfit->bindings.count; i++) {
        const keel_binding *binding = &outfit->bindings.items[i];
        if (binding->kind != component->kind) continue;
        keel_place_own(type_of(world, binding->kind), keel_component_data(component),
                       binding->slot + binding->path_at, &component->own,
                       &component->bound[binding->index].place, world->diag);
    }
    keel_row row = keel_row_at(world->tree, component->node.slot);
    keel_chunk_refresh(row.chunk, keel_bit(row.index));
}

void keel_component_rebind(keel_world *world, keel_component *component) {
    unbind(component);
    bind(world, component, keel_node_at(world, component->node.slot)->blueprint->outfit);
}

static keel_component *add(keel_world *world, uint32_t node, const keel_blueprint_part *part) {
    keel_pool *pool = &world->pools.items[part->kind];
    const keel_type *type = type_of(world, part->kind);
    keel_component *component = pool->spare;
    if (component) {
        pool->spare = component->next;
    } else {
        component = keel_arena_alloc(&pool->heads, 1, sizeof *component);
        component->data = keel_arena_alloc(&pool->pages, 1, KEEL_MAX(type->size, 1));
    }
    *component = (keel_component){.data = component->data,
                                  .node = keel_handle_at(world->tree, node),
                                  .kind = part->kind,
                                  .index = (uint32_t)pool->live.count,
                                  .made_tick = world->clock.tick,
                                  .part = part};
    memcpy(keel_component_data(component), part->data, type->size);
    KEEL_PUSH(pool->live, component);
    KEEL_PUSH(pool->tickers, (keel_ticker){0});
    pool->changes++;
    keel_component **end = &keel_node_at(world, node)->components;
    while (*end) end = &(*end)->next;
    *end = component;
    keel_life_expect(world, component);
    if (joins_scope(world, part->kind)) {
        keel_owner_desc owner = as_owner(world, component);
        keel_tree_add_owner(world->tree, node, &owner);
    }
    return component;
}

static void give_back(keel_world *world, keel_component *component) {
    keel_pool *pool = &world->pools.items[component->kind];
    unbind(component);
    keel_arena_free(&component->own);
    KEEL_LAST(pool->live)->index = component->index;
    KEEL_SWAP_REMOVE(pool->live, component->index);
    KEEL_SWAP_REMOVE(pool->tickers, component->index);
    component->node = (keel_node){0};
    component->next = pool->spare;
    pool->spare = component;
    pool->changes++;
}

const keel_blueprint_part *keel_part_of_kind(const keel_blueprint *blueprint, int kind) {
    for (size_t i = 0; blueprint && i < blueprint->parts.count; i++) {
        if (blueprint->parts.items[i].kind == kind) return &blueprint->parts.items[i];
    }
    return NULL;
}

static void remove_others(keel_world *world, uint32_t node, const keel_blueprint *next) {
    for (keel_component **link = &keel_node_at(world, node)->components; *link;) {
        keel_component *component = *link;
        if (keel_part_of_kind(next, component->kind)) {
            link = &component->next;
            continue;
        }
        *link = component->next;
        keel_owner_desc owner = as_owner(world, component);
        if (next && joins_scope(world, component->kind))
            keel_tree_remove_owner(world->tree, node, &owner);
        give_back(world, component);
    }
}

void keel_components_change(keel_world *world, uint32_t node, const keel_blueprint *next) {
    if (next) keel_life_dismiss_others(world, node, next);
    remove_others(world, node, next);
    for (size_t i = 0; next && i < next->parts.count; i++) {
        const keel_blueprint_part *part = &next->parts.items[i];
        if (world->catalog->components.items[part->kind].shared) continue;
        keel_component *component = keel_component_on(world, node, part->kind);
        if (component) {
            unbind(component);
            keel_object_rebase(type_of(world, part->kind), keel_component_data(component),
                               component->part->data, part->data);
            component->part = part;
        } else {
            component = add(world, node, part);
        }
        bind(world, component, next->outfit);
    }
    if (next && (next->outfit->animated || next->outfit->on_bone))
        KEEL_PUSH(world->animator.unchecked, keel_handle_at(world->tree, node));
}

static keel_value within_range(const keel_field *field, keel_value value) {
    for (unsigned i = 0; value.type != KEEL_STRING && i < keel_value_width(value.type); i++) {
        value.v[i] = fmin(fmax(value.v[i], field->min), field->max);
    }
    return value;
}

bool keel_was_overwritten(const keel_bound_field *bound) {
    return bound->written.type != KEEL_NONE &&
           !keel_value_equal(bound->written, keel_place_load(bound->place));
}

/* Returns false if C has written the field since the expression last did. */
static bool write_bound(keel_bound_field *bound, keel_value value, keel_location where,
                        keel_diag *diag) {
    const keel_field *field = bound->place.field;
    if (!field) return true;
    if (keel_was_overwritten(bound)) return false;
    if (field->type()->form == KEEL_FORM_ENUM && !keel_field_admit(field, &value, where, diag))
        return true;
    forget_written(bound);
    if (value.type == KEEL_STRING) value.text = keel_copy_text(value.text);
    keel_leaf_store(field->type(), bound->place.at, within_range(field, value));
    bound->written = value.type == KEEL_STRING ? value : keel_place_load(bound->place);
    return true;
}

void keel_components_settle(keel_world *world, keel_chunk *chunk) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    const keel_outfit *outfit = keel_outfit_of(chunk);
    for (size_t i = 0; i < outfit->bindings.count; i++) {
        const keel_binding *binding = &outfit->bindings.items[i];
        size_t slot = (size_t)keel_layout_find(layout, KEEL_ROLE_FIELD, binding->slot);
        if (!chunk->table->columns[slot].program) continue;
        KEEL_EACH_BIT (row, (chunk->changed[slot] | chunk->fresh) & chunk->live &
                                ~chunk->detached[slot]) {
            keel_component *component =
                keel_component_on(world, keel_chunk_scopes(chunk)[row], binding->kind);
            bool still_bound = write_bound(&component->bound[binding->index],
                                           keel_row_get((keel_row){chunk, row}, slot),
                                           layout->slots[slot].formula->where, world->diag);
            if (!still_bound) chunk->detached[slot] |= keel_bit(row);
        }
    }
}

int keel_component_slot_of(const keel_world *world, uint32_t node, const void *field,
                           const keel_field **described) {
    keel_row row = keel_row_at(world->tree, node);
    const keel_outfit *outfit = keel_outfit_of(row.chunk);
    for (size_t i = 0; i < outfit->bindings.count; i++) {
        const keel_binding *binding = &outfit->bindings.items[i];
        const keel_bound_field *bound = keel_bound_field_of(world, node, binding);
        if (bound->place.at != field) continue;
        int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_FIELD, binding->slot);
        bool detached =
            keel_was_overwritten(bound) || row.chunk->detached[slot] & keel_bit(row.index);
        *described = bound->place.field;
        return detached ? KEEL_NO_SLOT : slot;
    }
    return KEEL_NO_SLOT;
}

void keel_components_notice_writes(keel_world *world, uint32_t node) {
    keel_row row = keel_row_at(world->tree, node);
    const keel_outfit *outfit = keel_outfit_of(row.chunk);
    for (size_t i = 0; i < outfit->bindings.count; i++) {
        const keel_binding *binding = &outfit->bindings.items[i];
        const keel_component *component = keel_component_on(world, node, binding->kind);
        if (!keel_was_overwritten(&component->bound[binding->index])) continue;
        int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_FIELD, binding->slot);
        row.chunk->detached[slot] |= keel_bit(row.index);
    }
}

bool keel_components_publish(keel_world *world, keel_node node) {
    if (!keel_scope_exists(world->tree, node)) return false;
    const keel_component *at = keel_node_at(world, node.slot)->components;
    while (at && !(at->bound && joins_scope(world, at->kind))) at = at->next;
    return at && keel_scope_refresh(world->tree, node);
}

void keel_component_attach(keel_world *world, uint32_t node, const char *slot) {
    const keel_outfit *outfit = keel_node_at(world, node)->blueprint->outfit;
    for (size_t i = 0; i < outfit->bindings.count; i++) {
        const keel_binding *binding = &outfit->bindings.items[i];
        if (!keel_same(binding->slot, slot)) continue;
        keel_bound_field *bound = keel_bound_field_of(world, node, binding);
        if (keel_was_overwritten(bound)) forget_written(bound);
    }
}

void keel_pool_free(keel_pool *pool) {
    KEEL_ARRAY_FREE(pool->live);
    KEEL_ARRAY_FREE(pool->tickers);
    keel_arena_free(&pool->heads);
    keel_arena_free(&pool->pages);
}
