#include "scene/unborn.h"

#include "base/diag.h"
#include "expr/program.h"
#include "reflect/value.h"

/* Symbols and parameters that read each other are followed this far. */
enum { DEEPEST_READ = 32 };

static const keel_value unknown = {0};

static keel_value value_of(keel_unborn_reader *reader, keel_unborn *node,
                           const keel_setting *setting);

static void note_reach(keel_unborn_reader *reader, const keel_unborn *node) {
    reader->reach = KEEL_MIN(reader->reach, node ? node->depth : 0);
}

/* A value that a node would have to hold to a range is not worth working out. */
static keel_value admitted(const keel_setting *setting, keel_value value) {
    bool good =
        value.type != KEEL_NONE && keel_field_admit(setting->field, &value, KEEL_NOWHERE, NULL);
    return good ? value : unknown;
}

static keel_value read_parameter(keel_unborn_reader *reader, keel_unborn *node, keel_read read) {
    for (; node && read.hops; read.hops--) node = node->outer;
    note_reach(reader, node);
    if (!node) return keel_tree_read(reader->world->tree, reader->parent, read);
    for (size_t i = 0; i < node->config->parameter_count; i++) {
        const keel_setting *parameter = &node->config->parameters[i];
        if (keel_same(parameter->key, read.name))
            return admitted(parameter, value_of(reader, node, parameter));
    }
    return unknown;
}

static bool may_come_from_a_component(const keel_catalog *catalog, const char *name) {
    for (size_t i = 0; i < catalog->components.count; i++) {
        const keel_component_kind *kind = &catalog->components.items[i];
        keel_field field;
        for (size_t f = 0; kind->joins_scope && keel_type_field(kind->type, f, &field); f++) {
            if (field.scoped && keel_same(field.name, name)) return true;
        }
    }
    return false;
}

/* `asker` is the setting that reads it: a symbol does not see itself. */
static keel_value read_symbol(keel_unborn_reader *reader, keel_unborn *node, keel_read read,
                              const keel_setting *asker) {
    if (keel_same(read.name, "age") || may_come_from_a_component(reader->world->catalog, read.name))
        return unknown;
    bool is_index = keel_same(read.name, "index"),
         is_place = is_index || keel_same(read.name, "count");
    if (read.scope) note_reach(reader, NULL);
    for (const keel_unborn *first = node; node; node = node->outer) {
        if (!node->has_scope || (read.scope && !keel_same(read.scope, node->name))) continue;
        read.scope = NULL;
        const keel_setting *symbols = keel_setting_find(&node->config->settings, "symbols");
        const keel_setting *symbol = symbols ? keel_setting_find(symbols, read.name) : NULL;
        if (symbol && is_place) return unknown;
        if (symbol && (symbol != asker || node != first)) return value_of(reader, node, symbol);
        if (!is_place || !node->repeated) continue;
        note_reach(reader, node);
        node->index_was_read |= is_index;
        return keel_number(is_index ? node->index : node->count);
    }
    if (is_place) note_reach(reader, NULL);
    return keel_tree_read(reader->world->tree, reader->parent, read);
}

static bool read_names(keel_unborn_reader *reader, keel_unborn *node, const keel_setting *setting,
                       keel_value *values, keel_name_type *types) {
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(setting->term.expr, &count);
    for (size_t i = 0; i < count; i++) {
        if (keel_name_is_remote(&names[i])) return false;
        keel_read read = keel_term_read(setting->term, i, &(keel_nesting){.path = ""}, NULL);
        values[i] = read.role == KEEL_ROLE_PARAMETER ? read_parameter(reader, node, read)
                                                     : read_symbol(reader, node, read, setting);
        types[i] = (keel_name_type){.type = values[i].type};
        if (values[i].type == KEEL_NONE) return false;
    }
    return true;
}

static keel_value value_of(keel_unborn_reader *reader, keel_unborn *node,
                           const keel_setting *setting) {
    if (!keel_setting_varies(setting)) return setting->value;
    if (!*reader->budget || reader->nesting == DEEPEST_READ) return unknown;
    --*reader->budget;
    keel_value values[KEEL_MOST_READS], result = unknown;
    keel_name_type types[KEEL_MOST_READS];
    keel_compile_desc desc = {.names = types, .functions = reader->world->catalog->functions};
    keel_arena texts = {0};
    reader->nesting++;
    bool known = read_names(reader, node, setting, values, types) &&
                 keel_expr_evaluate(setting->term.expr, &desc, values, &texts, &result, NULL);
    reader->nesting--;
    keel_arena_free(&texts);
    return known && result.type != KEEL_STRING ? result : unknown;
}

uint32_t keel_unborn_copies(keel_unborn_reader *reader, keel_unborn *node,
                            const keel_setting *repeat) {
    keel_value copies = admitted(repeat, value_of(reader, node, repeat));
    return copies.type == KEEL_NUMBER ? (uint32_t)copies.number : 0;
}
