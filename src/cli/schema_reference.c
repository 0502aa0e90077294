/* The reference page: a table of fields for each kind, and for each struct that one holds. */
#include "cli/schema.h"

#include "base/letters.h"
#include "base/map.h"
#include "reflect/value.h"

typedef struct {
    keel_text *out;
    const keel_configs *configs;
    keel_map structs; /* The types that have been mentioned and need a table, by their title. */
} page;

static bool is_taken(const page *p, const char *title) {
    const keel_kind_desc *kind;
    for (size_t i = 0; (kind = keel_configs_kind(p->configs, i)); i++) {
        if (keel_same(kind->name, title)) return true;
    }
    return keel_map_get_text(&p->structs, title) != NULL;
}

/* A struct goes by the name of the first field or variant that holds it, which is all that a user
 * sees. Where another has that name, `place` tells them apart. */
static const char *title_of(page *p, const keel_type *type, const char *name, const char *place) {
    const keel_kind_desc *kind = keel_configs_kind_of(p->configs, type);
    if (kind) return kind->name;
    for (size_t i = 0; i < p->structs.count; i++) {
        if (p->structs.entries[i].value == type) return p->structs.entries[i].key;
    }
    keel_text title = {0};
    keel_text_add(&title, name);
    if (is_taken(p, name)) keel_text_format(&title, " (%s)", place);
    keel_map_entry *entry = keel_map_put_text(&p->structs, keel_text_get(&title));
    keel_text_free(&title);
    entry->value = (void *)type;
    return entry->key;
}

static void link_struct(page *p, const keel_type *type, const char *name, const char *place) {
    const char *title = title_of(p, type, name, place);
    keel_text_format(p->out, "[%s](#", title);
    for (const char *at = title; *at; at++) {
        char letter = keel_lower(*at);
        if (!strchr("()", letter)) keel_text_format(p->out, "%c", letter == ' ' ? '-' : letter);
    }
    keel_text_add(p->out, ")");
}

/* A bar would end the table's cell. */
static void write_doc(page *p, const char *doc) {
    for (; doc && *doc; doc++) keel_text_format(p->out, "%s%c", *doc == '|' ? "\\" : "", *doc);
}

static void write_range(page *p, const keel_field *field) {
    keel_digits min = keel_number_text(field->min), max = keel_number_text(field->max);
    if (field->min > -DBL_MAX && field->max < DBL_MAX) {
        keel_text_format(p->out, ", %s to %s", min.text, max.text);
    } else if (field->min > -DBL_MAX) {
        keel_text_format(p->out, ", at least %s", min.text);
    } else if (field->max < DBL_MAX) {
        keel_text_format(p->out, ", at most %s", max.text);
    }
}

static void write_family(page *p, const char *family) {
    keel_text_format(p->out, "the game's or Keel's %s types", family);
    const keel_type *type;
    for (size_t i = 0; (type = keel_configs_variant(p->configs, family, i)); i++) {
        keel_text_add(p->out, i ? ", " : ": ");
        link_struct(p, type, type->name, family);
    }
}

static void write_type(page *p, const char *table, const keel_field *field) {
    const keel_type *type = field->type();
    if (field->container != KEEL_CONTAINER_NONE) {
        keel_text_add(p->out, field->container == KEEL_CONTAINER_LIST ? "list of " : "mapping of ");
    }
    switch (type->form) {
    case KEEL_FORM_STRUCT: link_struct(p, type, field->name, table); break;
    case KEEL_FORM_VARIANT: write_family(p, field->family); break;
    case KEEL_FORM_VALUE: keel_text_add(p->out, "any value"); break;
    case KEEL_FORM_NODE: keel_text_add(p->out, "node path"); break;
    case KEEL_FORM_BOOL: keel_text_add(p->out, "bool"); break;
    case KEEL_FORM_REAL: keel_text_add(p->out, "number"); break;
    case KEEL_FORM_COLOR: keel_text_add(p->out, "colour"); break;
    case KEEL_FORM_STRING: keel_text_add(p->out, field->file ? "file path" : "string"); break;
    case KEEL_FORM_VECTOR:
        keel_text_format(p->out, "vec%u%s", keel_value_width(keel_type_holds(type)),
                         field->fills ? " or number" : "");
        break;
    case KEEL_FORM_ENUM:
        for (size_t i = 0; i < type->word_count; i++) {
            keel_text_format(p->out, "%s`%s`", i ? ", " : "", type->words[i]);
        }
        break;
    default: keel_text_add(p->out, "whole number");
    }
    write_range(p, field);
}

static void write_default(page *p, const keel_field *field) {
    if (field->container != KEEL_CONTAINER_NONE || !keel_type_is_leaf(field->type())) return;
    keel_value value = keel_field_initial(field);
    if (value.type == KEEL_NONE) return;
    keel_text_add(p->out, "`");
    keel_value_write(p->out, value);
    keel_text_add(p->out, "` ");
}

static void write_table(page *p, const char *title, const keel_type *type) {
    keel_text_add(p->out, "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n");
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) {
        keel_text_format(p->out, "| `%s` | ", field.name);
        write_type(p, title, &field);
        keel_text_add(p->out, " | ");
        write_default(p, &field);
        keel_text_add(p->out, "| ");
        write_doc(p, field.doc);
        keel_text_add(p->out, " |\n");
    }
}

static void write_kind(page *p, const keel_kind_desc *kind) {
    keel_text_format(p->out, "\n### %s\n", kind->name);
    if (kind->doc) keel_text_format(p->out, "\n%s\n", kind->doc);
    if (kind->asset_field) {
        keel_text_format(p->out, "\nA file's path may stand for one, and sets `%s`.\n",
                         kind->asset_field);
    }
    keel_field shorthand;
    if (keel_type_shorthand(kind->type, &shorthand))
        keel_text_format(p->out, "\nIn a field, one value sets `%s` and is not a `use`.\n",
                         shorthand.name);
    if (kind->has_locals) keel_text_add(p->out, "\nIt may have a `local` group.\n");
    write_table(p, kind->name, kind->type);
}

void keel_schema_write_reference(keel_text *out, const keel_configs *configs,
                                 const keel_type *settings) {
    page p = {.out = out, .configs = configs};
    keel_text_add(out, "# Kinds and fields\n\n"
                       "`keel schema --markdown` writes this page from the type descriptions.\n\n"
                       "## keel.yaml\n");
    write_table(&p, "settings", settings);
    keel_text_add(out,
                  "\n## Kinds\n\n"
                  "Beside its fields, every body may have `use`, `with`, `params` and `doc`.\n");
    const keel_kind_desc *kind;
    for (size_t i = 0; (kind = keel_configs_kind(configs, i)); i++) write_kind(&p, kind);
    keel_text_add(out, "\n## Groups of fields\n");
    for (size_t i = 0; i < p.structs.count; i++) {
        keel_text_format(out, "\n### %s\n", p.structs.entries[i].key);
        keel_field shorthand;
        if (keel_type_shorthand(p.structs.entries[i].value, &shorthand))
            keel_text_format(out, "\nOne value may stand for it, and sets `%s`.\n", shorthand.name);
        write_table(&p, p.structs.entries[i].key, p.structs.entries[i].value);
    }
    keel_map_free(&p.structs);
}
