/* Compiles a layout for the types of its imports, and places its columns. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scope/tree.h"

static const char *likely_name(const keel_layout *layout, const keel_slot *reader, keel_read read,
                               uint32_t parent) {
    keel_guess guess = {.word = read.name};
    for (size_t i = 0; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        if (keel_role_is_inherited(slot->role) && slot != reader)
            keel_guess_offer(&guess, slot->name);
    }
    keel_guess_symbols(&guess, layout->tree, parent);
    return guess.best;
}

static keel_program *compile(const keel_table *table, const keel_computed *computed,
                             uint32_t parent) {
    const keel_layout *layout = table->layout;
    const keel_slot *slot = &layout->slots[computed->slot];
    const keel_formula *formula = slot->formula;
    keel_diag *diag = layout->tree->hushed ? NULL : layout->tree->diag;
    keel_found found[KEEL_MOST_READS] = {0};
    for (size_t r = 0; r < formula->read_count; r++) {
        if (table->types[computed->sources[r]] == KEEL_BROKEN) return NULL;
        found[r].type = keel_source_type(table, computed->sources[r]);
        if (found[r].type != KEEL_NONE) continue;
        /* A scope that was moved away from a parameter keeps the values that it had. */
        if (formula->reads[r].role == KEEL_ROLE_PARAMETER) return NULL;
        if (keel_diag_wants_guess(diag))
            found[r].likely = likely_name(layout, slot, formula->reads[r], parent);
    }
    return formula->compile(formula, slot, found, diag);
}

static void take_on(keel_table *table, uint32_t index, const keel_program *program) {
    const keel_slot *slot = &table->layout->slots[index];
    keel_desk_reserve(
        table->layout->tree->desks,
        (keel_desk_room){program->scratch_size, program->tape_size, slot->formula->read_count});
    table->columns[index].evaluated = !slot->per_item;
    table->calls_out |= program->calls_out;
}

static void compile_formulas(keel_table *table, uint32_t parent) {
    const keel_layout *layout = table->layout;
    for (size_t i = 0; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        table->types[i] = slot->formula ? KEEL_BROKEN : (uint8_t)slot->type;
    }
    for (size_t i = 0; i < layout->order.count; i++) {
        uint32_t slot = layout->order.items[i].slot;
        keel_program *program = compile(table, &layout->order.items[i], parent);
        table->hushed |= !program && layout->tree->hushed;
        table->columns[slot].program = program;
        if (program) take_on(table, slot, program);
        keel_value_type type = program ? program->type : layout->slots[slot].type;
        if (type != KEEL_NONE) table->types[slot] = (uint8_t)type;
    }
}

static uint32_t place_slots(keel_table *table, uint32_t offset, bool cells) {
    for (size_t i = 0; i < table->layout->slot_count; i++) {
        if ((table->layout->slots[i].storage == KEEL_STORE_CELLS) != cells) continue;
        keel_column *column = &table->columns[i];
        column->offset = offset;
        column->width = (uint8_t)keel_value_width(keel_source_type(table, i));
        column->storage = (uint8_t)table->layout->slots[i].storage;
        offset += column->width * (uint32_t)(cells ? sizeof(keel_cell) : sizeof(float));
    }
    return offset;
}

/* The widest come first, which keeps every column aligned for its vectors. */
static void place_columns(keel_table *table) {
    const keel_layout *layout = table->layout;
    table->extension_offset = place_slots(table, place_slots(table, 0, true), false);
    table->scopes_offset = table->extension_offset + (uint32_t)layout->extension->row_size;
    table->row_size = table->scopes_offset + (uint32_t)sizeof(uint32_t);
}

/* Which of a row's first 64 words of four bytes hold these components of a slot. */
static uint64_t words_of(const keel_column *column, unsigned components) {
    size_t each = column->storage == KEEL_STORE_CELLS ? 2 : 1;
    uint64_t words = 0;
    KEEL_EACH_BIT (c, components & (keel_bit(column->width) - 1)) {
        size_t first = column->offset / sizeof(float) + c * each;
        if (first < 64) words |= (keel_bit(each) - 1) << first;
    }
    return words;
}

/* Follows a change through the formulas, as if each gave a new result. */
static keel_wake wake_of(const keel_table *table, uint64_t changed) {
    const keel_layout *layout = table->layout;
    uint64_t words = 0, formulas = 0;
    for (size_t i = 0; i < layout->order.count; i++) {
        const keel_computed *computed = &layout->order.items[i];
        const keel_column *column = &table->columns[computed->slot];
        if (!column->evaluated || !(changed & computed->source_bits)) continue;
        uint64_t due = 0;
        for (size_t r = 0; r < computed->read_count; r++)
            due |= (uint64_t)((changed & keel_source_bit(computed->sources[r])) != 0) << r;
        for (unsigned c = 0; c < column->width; c++) {
            if (!(column->program->reads[c] & due)) continue;
            words |= words_of(column, 1U << c);
            KEEL_EACH_BIT (read, column->program->reads[c]) {
                uint32_t source = computed->sources[read];
                if (source < layout->slot_count) words |= words_of(&table->columns[source], 0xf);
            }
        }
        changed |= keel_source_bit(computed->slot);
        formulas |= keel_bit(i % 64);
    }
    return (keel_wake){formulas, words};
}

static void foresee_changes(keel_table *table) {
    size_t count = KEEL_MIN(table->layout->slot_count + table->layout->imports.count, (size_t)64);
    table->wakes = keel_alloc(count, sizeof *table->wakes);
    for (size_t i = 0; i < count; i++) table->wakes[i] = wake_of(table, keel_bit(i));
}

keel_table *keel_table_get(keel_layout *layout, const uint8_t *import_types, uint32_t parent) {
    size_t imports = layout->imports.count;
    for (size_t i = 0; i < layout->tables.count; i++) {
        keel_table *known = layout->tables.items[i];
        if (memcmp(known->types + layout->slot_count, import_types, imports) == 0) return known;
    }
    keel_table *table = keel_alloc(1, sizeof *table);
    table->layout = layout;
    table->types = keel_alloc(layout->slot_count + imports, 1);
    table->columns = keel_alloc(layout->slot_count, sizeof *table->columns);
    memcpy(table->types + layout->slot_count, import_types, imports);
    compile_formulas(table, parent);
    place_columns(table);
    foresee_changes(table);
    KEEL_PUSH(layout->tables, table);
    return table;
}

static void report_failures(keel_table *table) {
    const keel_chunk *chunk = table->chunks.items[0];
    for (size_t i = 1; !chunk->live; i++) chunk = table->chunks.items[i];
    const keel_layout *layout = table->layout;
    uint32_t parent =
        keel_record_at(layout->tree, keel_chunk_scopes(chunk)[keel_lowest(chunk->live)])->parent;
    for (size_t i = 0; i < layout->order.count; i++) {
        const keel_computed *computed = &layout->order.items[i];
        if (!table->columns[computed->slot].program) keel_release(compile(table, computed, parent));
    }
    table->hushed = false;
}

void keel_tree_hush(keel_tree *tree, bool hushed) {
    tree->hushed = hushed;
    for (size_t i = 0; !hushed && i < tree->layouts.count; i++) {
        const keel_layout *layout = tree->layouts.entries[i].value;
        for (size_t t = 0; t < layout->tables.count; t++) {
            keel_table *table = layout->tables.items[t];
            if (table->hushed && table->row_count) report_failures(table);
        }
    }
}

void keel_table_free(keel_table *table) {
    while (table->chunks.count) keel_chunk_free(KEEL_LAST(table->chunks));
    for (size_t i = 0; i < table->layout->slot_count; i++) keel_release(table->columns[i].program);
    KEEL_ARRAY_FREE(table->chunks);
    keel_slabs_free(&table->slabs);
    KEEL_ARRAY_FREE(table->roomy);
    free(table->types);
    free(table->columns);
    free(table->wakes);
    free(table);
}
