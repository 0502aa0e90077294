#include "config/names.h"
#include "expr/formula.h"
#include "reflect/path.h"
#include "reflect/value.h"
#include "scene/world.h"
#include "scope/watcher.h"

void keel_draft_add(keel_sheet_draft *draft, keel_slot slot, keel_value value) {
    slot.name = keel_intern(draft->world->tree, slot.name);
    keel_slot_index_extend(&draft->slot_index, draft->slots.items, draft->slots.count);
    int known = keel_slot_find(draft->slots.items, draft->slots.count, &draft->slot_index,
                               slot.role, slot.name);
    if (known != KEEL_NO_SLOT) {
        keel_release(draft->slots.items[known].formula);
        draft->slots.items[known] = slot;
        draft->values.items[known] = value;
        return;
    }
    KEEL_PUSH(draft->slots, slot);
    KEEL_PUSH(draft->values, value);
}

bool keel_setting_varies(const keel_setting *setting) {
    size_t names = 0;
    if (setting->term.expr) keel_expr_names(setting->term.expr, &names);
    return setting->term.expr && (names || setting->value.type == KEEL_NONE);
}

/* A nested config's parameters are the node's too, under a name that says whose they are. */
static const char *parameter_name(const keel_nesting *nesting, const char *name,
                                  keel_arena *arena) {
    return *nesting->path ? keel_arena_format(arena, "%s.with.%s", nesting->path, name) : name;
}

keel_read keel_term_read(keel_term term, size_t index, const keel_nesting *nesting,
                         keel_arena *arena) {
    size_t count = 0;
    const keel_expr_name *name = &keel_expr_names(term.expr, &count)[index];
    if (term.hops[index] == KEEL_NOT_A_PARAMETER)
        return (keel_read){.scope = name->scope, .name = name->name};
    unsigned hops = (unsigned)term.hops[index];
    for (; hops && nesting->outer; hops--) nesting = nesting->outer;
    return (keel_read){.name = parameter_name(nesting, name->name, arena),
                       .role = KEEL_ROLE_PARAMETER,
                       .hops = hops};
}

/* An item's input is read from a slot that is there only to give it a type. */
static keel_read item_read(keel_sheet_draft *draft, int input) {
    keel_slot slot = {keel_arena_format(&draft->arena, "%c%d", KEEL_ITEM_MARK, input),
                      KEEL_ROLE_PARAMETER, .type = KEEL_NUMBER};
    keel_draft_add(draft, slot, (keel_value){0});
    return (keel_read){.name = slot.name, .role = slot.role};
}

static const keel_formula *formula_of(keel_sheet_draft *draft, keel_slot *slot,
                                      const keel_setting *setting, const keel_nesting *nesting) {
    keel_term term = setting->term;
    size_t count = 0;
    keel_expr_names(term.expr, &count);
    keel_read reads[KEEL_MOST_READS];
    for (size_t i = 0; i < count; i++) {
        int input = keel_term_item_input(term, i, setting->field->per_item);
        slot->per_item |= input >= 0;
        reads[i] =
            input >= 0 ? item_read(draft, input) : keel_term_read(term, i, nesting, &draft->arena);
    }
    keel_draft_add_remotes(draft, slot, term.expr, reads);
    return keel_formula_create(
        &(keel_formula_desc){.expr = term.expr,
                             .reads = reads,
                             .functions = draft->world->catalog->functions,
                             .per_item = setting->field->per_item,
                             .by_place = draft->world->purpose != KEEL_TO_RUN});
}

void keel_draft_add_setting(keel_sheet_draft *draft, keel_slot slot, const keel_setting *setting,
                            const keel_nesting *nesting) {
    keel_value value = setting->value;
    slot.type = keel_type_holds(setting->field->type());
    slot.fills = setting->field->fills;
    if (keel_setting_varies(setting)) {
        slot.formula = formula_of(draft, &slot, setting, nesting);
        /* What it keeps if the expression never gives a number. */
        value = slot.role == KEEL_ROLE_FIELD ? keel_field_initial(setting->field) : (keel_value){0};
    } else {
        slot.type = value.type;
    }
    if (slot.formula || slot.type != KEEL_NONE) keel_draft_add(draft, slot, value);
}

void keel_draft_add_symbols(keel_sheet_draft *draft, const keel_setting *symbols) {
    for (size_t i = 0; symbols && i < symbols->count; i++) {
        const keel_setting *symbol = &symbols->items[i];
        keel_draft_add_setting(draft, (keel_slot){.name = symbol->key}, symbol,
                               &(keel_nesting){.path = ""});
    }
}

void keel_draft_add_parameters(keel_sheet_draft *draft, const keel_config *config,
                               const keel_nesting *nesting) {
    for (size_t i = 0; i < config->parameter_count; i++) {
        const keel_setting *parameter = &config->parameters[i];
        keel_slot slot = {.name = parameter_name(nesting, parameter->key, &draft->arena),
                          .role = KEEL_ROLE_PARAMETER};
        keel_draft_add_setting(draft, slot, parameter, nesting);
    }
}

void keel_draft_add_age(keel_sheet_draft *draft, bool always) {
    bool read = always;
    for (size_t i = 0; i < draft->slots.count; i++) {
        const keel_slot *slot = &draft->slots.items[i];
        if (slot->role == KEEL_ROLE_SYMBOL && keel_same(slot->name, "age")) return;
        for (size_t r = 0; slot->formula && r < slot->formula->read_count; r++) {
            read |= keel_same(slot->formula->reads[r].name, "age");
        }
    }
    if (!read) return;
    keel_draft_add(draft, (keel_slot){KEEL_BORN, KEEL_ROLE_PARAMETER, .type = KEEL_NUMBER},
                   (keel_value){0});
    keel_slot age = {.name = "age",
                     .type = KEEL_NUMBER,
                     .unlisted = true,
                     .formula = keel_retain(draft->world->age)};
    keel_draft_add(draft, age, (keel_value){0});
}

static uint64_t find_zeros(const keel_value *values, size_t count) {
    uint64_t zeros = 0;
    for (size_t i = 0; i < KEEL_MIN(count, (size_t)64); i++) {
        bool is_zero = values[i].type != KEEL_STRING;
        for (unsigned c = 0; is_zero && c < keel_value_width(values[i].type); c++)
            is_zero = !(keel_cell){.number = values[i].v[c]}.bits;
        if (is_zero) zeros |= keel_bit(i);
    }
    return zeros;
}

keel_sheet keel_draft_finish(keel_sheet_draft *draft, keel_layout_desc desc) {
    keel_draft_add_remote_slots(draft);
    desc.slots = draft->slots.items;
    desc.slot_count = draft->slots.count;
    keel_sheet sheet = {keel_layout_get(draft->world->tree, &desc), draft->values.items,
                        draft->remotes.items, draft->remotes.count,
                        find_zeros(draft->values.items, draft->values.count)};
    for (size_t i = 0; i < draft->slots.count; i++) keel_release(draft->slots.items[i].formula);
    KEEL_ARRAY_FREE(draft->slots);
    keel_map_free(&draft->slot_index);
    keel_arena_free(&draft->arena);
    return sheet;
}

void keel_sheet_free(keel_sheet *sheet) {
    keel_release(sheet->layout);
    free(sheet->values);
    free(sheet->remotes);
    *sheet = (keel_sheet){0};
}

void keel_sheet_fill(const keel_sheet *sheet, keel_rows rows) {
    for (size_t i = 0, count = sheet->layout->slot_count; i < count; i++) {
        if (i >= 64 || !(sheet->zeros & keel_bit(i))) keel_rows_fill(rows, i, &sheet->values[i]);
    }
}

int keel_sheet_find_blank(const keel_sheet *sheet, keel_role role, const char *name) {
    const keel_layout *layout = sheet->layout;
    int slot = keel_layout_find(layout, role, keel_interned(layout->tree, name));
    bool blank = slot != KEEL_NO_SLOT && !layout->slots[slot].formula &&
                 sheet->values[slot].type == KEEL_NONE;
    return blank ? slot : KEEL_NO_SLOT;
}

static int same_slot_in(const keel_layout *layout, const keel_slot *slot) {
    return layout ? keel_layout_find(layout, slot->role, slot->name) : KEEL_NO_SLOT;
}

static bool is_unchanged(const keel_sheet *old, const keel_sheet *next, size_t index) {
    const keel_slot *slot = &next->layout->slots[index];
    int before = same_slot_in(old->layout, slot);
    if (before == KEEL_NO_SLOT) return false;
    const keel_slot *was = &old->layout->slots[before];
    return was->type == slot->type && keel_value_equal(old->values[before], next->values[index]) &&
           (was->formula ? was->formula->hash : 0) == (slot->formula ? slot->formula->hash : 0);
}

static bool read_alike(const keel_sheet *one, const keel_sheet *other, keel_read read,
                       int *budget) {
    if (read.hops) return true;
    int slot = keel_layout_find(other->layout, read.role, read.name);
    if (slot == KEEL_NO_SLOT)
        return keel_layout_find(one->layout, read.role, read.name) == KEEL_NO_SLOT;
    bool alike = --*budget > 0 && is_unchanged(one, other, (size_t)slot);
    const keel_formula *formula = other->layout->slots[slot].formula;
    for (size_t i = 0; alike && formula && i < formula->read_count; i++) {
        keel_read inner = formula->reads[i];
        inner.name = keel_interned(other->layout->tree, inner.name);
        alike = (inner.name == read.name && inner.role == read.role) ||
                read_alike(one, other, inner, budget);
    }
    return alike;
}

bool keel_sheets_read_alike(const keel_sheet *one, const keel_sheet *other, keel_read read) {
    int budget = 256; /* Of slots to follow. */
    read.name = keel_interned(other->layout->tree, read.name);
    return read_alike(one, other, read, &budget);
}

/* `next`'s layout, with the slots that the scope has gained, lost or retyped since `old`. */
static keel_layout *merged_layout(const keel_layout *now, const char *name, const keel_sheet *old,
                                  const keel_sheet *next) {
    const keel_layout *wanted = next->layout;
    if (now == old->layout) return keel_retain(wanted);
    KEEL_ARRAY(keel_slot) slots = {0};
    for (size_t i = 0; i < wanted->slot_count; i++) {
        int own = same_slot_in(now, &wanted->slots[i]);
        if (!is_unchanged(old, next, i)) {
            KEEL_PUSH(slots, wanted->slots[i]);
        } else if (own != KEEL_NO_SLOT) {
            KEEL_PUSH(slots, now->slots[own]);
        }
    }
    for (size_t i = 0; i < now->slot_count; i++) {
        const keel_slot *slot = &now->slots[i];
        if (same_slot_in(old->layout, slot) == KEEL_NO_SLOT &&
            same_slot_in(wanted, slot) == KEEL_NO_SLOT) {
            KEEL_PUSH(slots, *slot);
        }
    }
    keel_layout_desc desc = {name, slots.items, slots.count, .extension = wanted->extension,
                             .tag = wanted->tag};
    keel_layout *merged = keel_layout_get(wanted->tree, &desc);
    KEEL_ARRAY_FREE(slots);
    return merged;
}

void keel_sheet_change(keel_tree *tree, uint32_t scope, const keel_sheet *old,
                       const keel_sheet *next) {
    keel_layout *layout =
        merged_layout(keel_layout_at(tree, scope), keel_record_at(tree, scope)->name, old, next);
    keel_tree_fit(tree, scope, layout);
    keel_tree_doubt_owners(tree, scope);
    keel_row row = keel_row_at(tree, scope);
    for (size_t i = 0; i < next->layout->slot_count; i++) {
        if (is_unchanged(old, next, i)) continue;
        size_t slot = (size_t)same_slot_in(layout, &next->layout->slots[i]);
        /* A spawn's argument outlasts any change to the default that it took the place of. */
        if (layout->slots[slot].role == KEEL_ROLE_PARAMETER &&
            row.chunk->detached[slot] & keel_bit(row.index))
            continue;
        if (next->values[i].type != KEEL_NONE) keel_row_set(row, slot, next->values[i]);
        row.chunk->detached[slot] &= ~keel_bit(row.index);
        keel_chunk_refresh(row.chunk, keel_bit(row.index));
    }
    keel_release(layout);
}
