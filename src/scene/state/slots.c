/* The values in a scope's row, and how its layout differs from its sheet's. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scene/state/parts.h"
#include "scope/watcher.h"

typedef enum {
    COMPUTED, /* By a formula, which keeps it if it cannot give another; or by the scene. */
    WRITTEN,  /* From C, over what the sheet says. */
    ADDED,    /* From C, in a slot that the sheet lacks or has with another type. */
    STANDINGS
} standing;

enum { ROLES = KEEL_ROLE_FIELD + 1 };

static const char *const groups[STANDINGS][ROLES] = {
    {"symbols", "parameters", "fields"},
    {"written_symbols", "written_parameters", "written_fields"},
    {"added_symbols", "added_parameters", "added_fields"}};

static bool is_published(const keel_tree *tree, uint32_t scope, const char *name) {
    for (const keel_watcher *at = NULL; (at = keel_watcher_next(tree, scope, at));) {
        size_t offset = 0;
        const keel_field *field =
            at->scoped_count ? keel_type_find(at->owner.type, name, &offset) : NULL;
        if (field && field->scoped) return true;
    }
    return false;
}

/* A component's field has a slot only for its expression; its value is in the component. */
static bool is_bound(const keel_chunk *chunk, const keel_slot *slot) {
    if (slot->role != KEEL_ROLE_FIELD) return false;
    const keel_outfit *outfit = keel_outfit_of(chunk);
    for (size_t i = 0; i < outfit->bindings.count; i++) {
        if (outfit->bindings.items[i].slot == slot->name) return true;
    }
    return false;
}

static void save_declared(keel_row row, size_t index, const keel_sheet *sheet, size_t declared,
                          keel_datum *group) {
    const keel_slot *slot = &keel_chunk_layout(row.chunk)->slots[index];
    keel_value value = keel_row_get(row, index);
    bool written = row.chunk->detached[index] & keel_bit(row.index);
    if (slot->type != sheet->layout->slots[declared].type)
        keel_put_value(keel_group_in(group, "pinned"), slot->name, value);
    if (value.type == KEEL_NONE ||
        !(written || slot->formula || sheet->values[declared].type == KEEL_NONE))
        return;
    if (written && is_bound(row.chunk, slot)) value = (keel_value){0};
    keel_put_value(keel_group_in(group, groups[written ? WRITTEN : COMPUTED][slot->role]),
                   slot->name, value);
}

static bool was_replaced(const keel_slot *slot, const keel_slot *declared) {
    return !slot->formula && (declared->formula || declared->type != slot->type);
}

static void save_removed(const keel_layout *layout, const keel_layout *declared,
                         keel_datum *group) {
    for (size_t i = 0; layout != declared && i < declared->slot_count; i++) {
        const keel_slot *slot = &declared->slots[i];
        if (keel_layout_find(layout, slot->role, slot->name) == KEEL_NO_SLOT)
            keel_put_bool(keel_group_in(group, "removed"), slot->name, true);
    }
}

void keel_slots_save(const keel_world *world, uint32_t scope, const keel_sheet *sheet,
                     keel_datum *group) {
    keel_row row = keel_row_at(world->tree, scope);
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    int reached = KEEL_NO_SLOT;
    for (size_t i = 0; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        int declared =
            sheet ? keel_layout_find(sheet->layout, slot->role, slot->name) : KEEL_NO_SLOT;
        /* A symbol that was removed and put again has gone to the end. */
        bool moved =
            slot->role == KEEL_ROLE_SYMBOL && declared != KEEL_NO_SLOT && declared < reached;
        if (!slot->unlisted)
            reached = declared == KEEL_NO_SLOT ? INT32_MAX : KEEL_MAX(reached, declared);
        if (slot->role == KEEL_ROLE_REMOTE || slot->unlisted) continue;
        if (moved) keel_put_bool(keel_group_in(group, "removed"), slot->name, true);
        if (declared == KEEL_NO_SLOT || moved ||
            was_replaced(slot, &sheet->layout->slots[declared])) {
            keel_put_value(keel_group_in(group, groups[ADDED][slot->role]), slot->name,
                           keel_row_get(row, i));
        } else {
            save_declared(row, i, sheet, (size_t)declared, group);
        }
        if (slot->role == KEEL_ROLE_SYMBOL && is_published(world->tree, scope, slot->name))
            keel_put_bool(keel_group_in(group, "scoped"), slot->name, true);
    }
    if (sheet) save_removed(layout, sheet->layout, group);
}

typedef KEEL_ARRAY(keel_slot) slot_list;

static keel_slot *find_slot(const slot_list *slots, keel_role role, const char *name) {
    for (size_t i = 0; i < slots->count; i++) {
        keel_slot *slot = &slots->items[i];
        if (slot->role == role && keel_same(slot->name, name)) return slot;
    }
    return NULL;
}

static bool is_storable(keel_value value) {
    return value.type != KEEL_NONE && (value.type == KEEL_NODE || keel_value_is_finite(value));
}

/* The config must still have such a field, since what reads the slot trusts its type. */
static bool suits_field(const keel_config *config, const char *path, keel_value value) {
    keel_value own = {0};
    return config && value.type != KEEL_STRING && value.type != KEEL_NODE &&
           keel_object_get(config->kind->type, config->data, path, &own, NULL) &&
           own.type == value.type;
}

static void add_slots(slot_list *slots, keel_role role, const keel_config *config,
                      const keel_datum *added) {
    KEEL_EACH_MEMBER (member, added) {
        keel_value value = keel_get_value(member, NULL);
        if (!member->name || !is_storable(value)) continue;
        keel_slot *known = find_slot(slots, role, member->name);
        keel_slot slot = {member->name, role, .type = value.type};
        if (role == KEEL_ROLE_FIELD) {
            if (known || !suits_field(config, member->name, value)) continue;
            slot.storage = KEEL_STORE_FLOATS;
        }
        if (!known) {
            KEEL_PUSH(*slots, slot);
        } else if (!known->unlisted) {
            *known = slot;
        }
    }
}

static void set_types(keel_slot *slot, const keel_datum *saved) {
    if (slot->type != KEEL_NONE) return;
    if (slot->role == KEEL_ROLE_REMOTE) {
        const keel_datum *read = keel_get_member(keel_get_member(saved, "reads"), slot->name);
        slot->type = keel_get_value(read, "value").type;
    } else {
        slot->type = keel_get_value(keel_get_member(saved, "pinned"), slot->name).type;
    }
}

static bool changes_shape(const keel_datum *saved) {
    KEEL_EACH_MEMBER (member, saved) {
        const char *name = member->name;
        if (keel_starts_with(name, "added_") || keel_same(name, "removed") ||
            keel_same(name, "pinned") || keel_same(name, "reads"))
            return true;
    }
    return false;
}

keel_layout *keel_slots_shape(keel_layout *base, const char *name, const keel_config *config,
                              const keel_datum *saved) {
    if (!changes_shape(saved)) return keel_retain(base);
    const keel_datum *removed = keel_get_member(saved, "removed");
    slot_list slots = {0};
    for (size_t i = 0; i < base->slot_count; i++) {
        keel_slot slot = base->slots[i];
        if (slot.role == KEEL_ROLE_SYMBOL && keel_get_bool(removed, slot.name)) continue;
        set_types(&slot, saved);
        KEEL_PUSH(slots, slot);
    }
    for (int role = 0; role < ROLES; role++)
        add_slots(&slots, (keel_role)role, config, keel_get_member(saved, groups[ADDED][role]));
    keel_layout_desc desc = {name, slots.items, slots.count, .extension = base->extension,
                             .tag = base->tag};
    keel_layout *layout = keel_layout_get(base->tree, &desc);
    KEEL_ARRAY_FREE(slots);
    return layout;
}

typedef struct {
    keel_world *world;
    uint32_t scope;
    const keel_sheet *sheet;
    keel_diag *diag;
} destination;

static bool has_own_value(const destination *to, const keel_slot *slot) {
    int declared =
        to->sheet ? keel_layout_find(to->sheet->layout, slot->role, slot->name) : KEEL_NO_SLOT;
    return !slot->formula &&
           (declared == KEEL_NO_SLOT || to->sheet->values[declared].type != KEEL_NONE);
}

static void load_slot(const destination *to, standing how, keel_role role,
                      const keel_datum *saved) {
    keel_tree *tree = to->world->tree;
    keel_row row = keel_row_at(tree, to->scope);
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    keel_value value = keel_get_value(saved, NULL);
    int index = keel_layout_find(layout, role, keel_interned(tree, saved->name));
    if (index == KEEL_NO_SLOT) {
        /* The files no longer say it, but the game did. */
        if (how == WRITTEN && role == KEEL_ROLE_SYMBOL && saved->name && is_storable(value))
            keel_tree_write(tree, to->scope, (keel_slot){.name = saved->name}, value);
        return;
    }
    const keel_slot *slot = &layout->slots[index];
    if (how == COMPUTED && has_own_value(to, slot)) return;
    keel_value_type type = keel_source_type(row.chunk->table, (size_t)index);
    if (is_storable(value) && value.type == type) {
        keel_row_set(row, (size_t)index, value);
    } else if (how != WRITTEN || !is_bound(row.chunk, slot)) {
        if (how == WRITTEN && value.type != KEEL_NONE)
            keel_report(to->diag, KEEL_WARNING, KEEL_NOWHERE,
                        "\"%s\" was %s and is now %s, so it is reset", slot->name,
                        keel_value_type_name(value.type), keel_value_type_name(type));
        return;
    }
    if (how != COMPUTED) row.chunk->detached[index] |= keel_bit(row.index);
}

static void load_slots(const destination *to, const keel_datum *saved) {
    KEEL_EACH_MEMBER (group, saved) {
        if (group->form != KEEL_DATUM_GROUP) continue;
        for (int at = 0; at < STANDINGS * ROLES; at++) {
            if (!keel_same(group->name, groups[at / ROLES][at % ROLES])) continue;
            KEEL_EACH_MEMBER (member, group)
                load_slot(to, (standing)(at / ROLES), (keel_role)(at % ROLES), member);
        }
    }
}

void keel_slots_load(keel_world *world, uint32_t scope, const keel_sheet *sheet,
                     const keel_datum *saved, keel_diag *diag) {
    keel_row row = keel_row_at(world->tree, scope);
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    for (size_t i = 0; sheet && i < sheet->layout->slot_count; i++) {
        const keel_slot *slot = &sheet->layout->slots[i];
        int own = keel_layout_find(layout, slot->role, slot->name);
        if (own != KEEL_NO_SLOT && sheet->values[i].type != KEEL_NONE &&
            sheet->values[i].type == row.chunk->table->types[own])
            keel_row_set(row, (size_t)own, sheet->values[i]);
    }
    load_slots(&(destination){world, scope, sheet, diag}, saved);
}

void keel_slots_load_scoped(keel_world *world, uint32_t scope, const keel_datum *saved) {
    KEEL_EACH_MEMBER (symbol, keel_get_member(saved, "scoped")) {
        for (standing how = WRITTEN; symbol->name && how < STANDINGS; how++) {
            const keel_datum *value = keel_get_member(
                keel_get_member(saved, groups[how][KEEL_ROLE_SYMBOL]), symbol->name);
            if (value)
                load_slot(&(destination){.world = world, .scope = scope}, ADDED, KEEL_ROLE_SYMBOL,
                          value);
        }
    }
}

void keel_slots_drop_orphans(keel_world *world, uint32_t scope, const keel_sheet *sheet,
                             const keel_datum *saved) {
    keel_tree *tree = world->tree;
    KEEL_EACH_MEMBER (symbol, keel_get_member(saved, "scoped")) {
        const char *name = keel_interned(tree, symbol->name);
        if (name && sheet && !is_published(tree, scope, name) &&
            keel_layout_find(sheet->layout, KEEL_ROLE_SYMBOL, name) == KEEL_NO_SLOT)
            keel_scope_remove(tree, keel_handle_at(tree, scope), name);
    }
}
