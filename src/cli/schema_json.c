/* JSON Schema from the reflection. It accepts whatever Keel does; `keel check` is stricter, since
 * a schema cannot follow names. */
#include "cli/schema.h"

#include "reflect/value.h"

typedef struct {
    const keel_configs *configs;
    json_t *definitions;
} builder;

static json_t *reference_to(const char *name) {
    return json_pack("{s:o}", "$ref", json_sprintf("#/definitions/%s", name));
}

static json_t *described(json_t *schema, const char *doc) {
    /* In draft 7, whatever stands beside a $ref is ignored. */
    if (json_object_get(schema, "$ref")) schema = json_pack("{s:[o]}", "allOf", schema);
    if (doc) json_object_set_new(schema, "description", json_string(doc));
    return schema;
}

static json_t *text_schema(const char *doc) {
    return described(json_pack("{s:[sss]}", "type", "string", "number", "boolean"), doc);
}

/* Takes `properties`, and allows no others. */
static json_t *object_schema(json_t *properties) {
    return json_pack("{s:[ss], s:o, s:b}", "type", "object", "null", "properties", properties,
                     "additionalProperties", false);
}

static json_t *map_schema(json_t *item) {
    return json_pack("{s:[ss], s:o}", "type", "object", "null", "additionalProperties", item);
}

static json_t *number_schema(const char *type, double min, double max) {
    json_t *schema = json_pack("{s:s}", "type", type);
    if (min > -DBL_MAX) json_object_set_new(schema, "minimum", json_real(min));
    if (max < DBL_MAX) json_object_set_new(schema, "maximum", json_real(max));
    return schema;
}

/* The words complete as they are spelt, and match in any case. */
static void allow_words(json_t *forms, const char *const *words, size_t count) {
    json_t *spellings = json_array();
    keel_text pattern = {0};
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(spellings, json_string(words[i]));
        if (i) keel_text_add(&pattern, "|");
        for (const char *at = words[i]; *at; at++) {
            char lower = (char)(*at | ('a' - 'A'));
            if (lower >= 'a' && lower <= 'z') {
                keel_text_format(&pattern, "[%c%c]", lower, lower - ('a' - 'A'));
            } else {
                keel_text_format(&pattern, "%s%c", strchr("\\^$.|?*+()[]{}", *at) ? "\\" : "", *at);
            }
        }
    }
    json_array_append_new(forms, json_pack("{s:o}", "enum", spellings));
    json_array_append_new(forms, json_pack("{s:s, s:o}", "type", "string", "pattern",
                                           json_sprintf("^(%s)$", keel_text_get(&pattern))));
    keel_text_free(&pattern);
}

static void allow_components(json_t *forms, const keel_field *field) {
    bool color = field->type()->form == KEEL_FORM_COLOR;
    int width = (int)keel_value_width(keel_type_holds(field->type()));
    json_t *number =
        color ? number_schema("number", 0, 1) : number_schema("number", field->min, field->max);
    json_t *component = json_pack("{s:[oo]}", "anyOf", number, reference_to("expression"));
    json_array_append_new(forms,
                          json_pack("{s:s, s:O, s:i, s:i}", "type", "array", "items", component,
                                    "minItems", color ? 3 : width, "maxItems", width));
    json_t *letters = json_sprintf("^[%.*s%.*s]$", width, "xyzw", width, "rgba");
    json_array_append_new(forms, json_pack("{s:s, s:{s:o}, s:o}", "type", "object", "propertyNames",
                                           "pattern", letters, "additionalProperties", component));
    if (field->fills) json_array_append(forms, number);
    if (!color) return;
    json_array_append_new(
        forms, json_pack("{s:s, s:s}", "type", "string", "pattern", "^#([0-9a-fA-F]{2}){3,4}$"));
}

static json_t *leaf_schema(const keel_field *field) {
    const keel_type *type = field->type();
    json_t *forms = json_array();
    switch (type->form) {
    case KEEL_FORM_BOOL: json_array_append_new(forms, json_pack("{s:s}", "type", "boolean")); break;
    case KEEL_FORM_NODE:
    case KEEL_FORM_STRING: json_array_append_new(forms, text_schema(NULL)); break;
    case KEEL_FORM_ENUM: allow_words(forms, type->words, type->word_count); break;
    case KEEL_FORM_VECTOR:
    case KEEL_FORM_COLOR: allow_components(forms, field); break;
    case KEEL_FORM_VALUE: json_array_append_new(forms, json_object()); break;
    default:
        json_array_append_new(
            forms,
            number_schema(type->form == KEEL_FORM_REAL ? "number" : "integer",
                          type->form == KEEL_FORM_UNSIGNED ? KEEL_MAX(field->min, 0) : field->min,
                          field->max));
    }
    json_array_append_new(forms, reference_to("expression"));
    json_array_append_new(forms, json_pack("{s:s}", "type", "null"));
    return json_pack("{s:o}", "anyOf", forms);
}

static json_t *default_of(const keel_field *field) {
    keel_value value = keel_field_initial(field);
    if (value.type == KEEL_NONE) return NULL;
    if (value.type == KEEL_STRING) return json_string(value.text);
    keel_text text = {0};
    keel_value_write(&text, value);
    json_t *json = *text.bytes == '#' ? json_string(text.bytes)
                                      : json_loads(text.bytes, JSON_DECODE_ANY, NULL);
    keel_text_free(&text);
    return json;
}

static json_t *fields_of(builder *b, const keel_type *type);
static json_t *field_schema(builder *b, const keel_field *field);

/* A struct is defined once, so that one may hold itself. */
static json_t *struct_schema(builder *b, const keel_type *type) {
    const keel_kind_desc *kind = keel_configs_kind_of(b->configs, type);
    if (kind) return reference_to(kind->name);
    json_t *name = json_sprintf("struct.%s", type->name);
    const char *key = json_string_value(name);
    if (!json_object_get(b->definitions, key)) {
        json_object_set_new(b->definitions, key, json_true());
        json_object_set_new(b->definitions, key, object_schema(fields_of(b, type)));
    }
    json_t *schema = reference_to(key);
    json_decref(name);
    keel_field shorthand;
    if (keel_type_shorthand(type, &shorthand))
        return json_pack("{s:[oo]}", "anyOf", schema, field_schema(b, &shorthand));
    if (!keel_type_is_one_list(type)) return schema;
    json_t *list = json_pack("{s:s, s:o}", "type", "array", "items", leaf_schema(type->fields));
    return json_pack("{s:[oo]}", "anyOf", schema, list);
}

static json_t *family_schema(builder *b, const char *family) {
    json_t *members = json_object();
    const keel_type *type;
    for (size_t i = 0; (type = keel_configs_variant(b->configs, family, i)); i++) {
        json_object_set_new(members, type->name, struct_schema(b, type));
    }
    return object_schema(members);
}

/* A mapping with one type's name as its key, or that name alone. */
static json_t *lone_variant_schema(const builder *b, const keel_field *field, json_t *mapping) {
    json_object_set_new(mapping, "maxProperties", json_integer(1));
    json_t *names = json_array();
    const keel_type *type;
    for (size_t i = 0; (type = keel_configs_variant(b->configs, field->family, i)); i++)
        json_array_append_new(names, json_string(type->name));
    return json_pack("{s:[o{s:o}]}", "anyOf", mapping, "enum", names);
}

static json_t *field_schema(builder *b, const keel_field *field) {
    const keel_type *type = field->type();
    bool variant = type->form == KEEL_FORM_VARIANT;
    json_t *one = variant                   ? family_schema(b, field->family)
                  : keel_type_is_leaf(type) ? leaf_schema(field)
                                            : struct_schema(b, type);
    if (variant && field->container != KEEL_CONTAINER_MAP) one = lone_variant_schema(b, field, one);
    if (field->container == KEEL_CONTAINER_LIST) {
        json_t *list = json_pack("{s:[ss], s:o}", "type", "array", "null", "items", one);
        return field->or_one ? json_pack("{s:[oO]}", "anyOf", list, one) : list;
    }
    if (field->container == KEEL_CONTAINER_MAP) return variant ? one : map_schema(one);
    json_t *initial = keel_type_is_leaf(type) ? default_of(field) : NULL;
    if (initial) json_object_set_new(one, "default", initial);
    return one;
}

static json_t *fields_of(builder *b, const keel_type *type) {
    json_t *properties = json_object();
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) {
        json_object_set_new(properties, field.name, described(field_schema(b, &field), field.doc));
    }
    return properties;
}

static json_t *parameter_schema(void) {
    static const struct {
        const char *key, *schema, *doc;
    } keys[] = {
        {"default", "{}", "Used when there is no argument."},
        {"type", "{\"type\": \"string\"}", "number, int, bool, string, vec2, vec3, vec4 or color."},
        {"min", "{\"type\": \"number\"}", "The least that the value may be."},
        {"max", "{\"type\": \"number\"}", "The most that the value may be."},
        {"paths", "{\"type\": [\"array\", \"string\"]}", "Where the argument is put."},
        {"translate", "{\"type\": \"string\"}", "The texts in which the argument is looked up."},
        {"choices", "{\"type\": \"object\"}", "Each option maps paths to values."},
        {"doc", "{}", "What the parameter is for."}};
    json_t *properties = json_object();
    for (size_t i = 0; i < KEEL_COUNT(keys); i++) {
        json_object_set_new(properties, keys[i].key,
                            described(json_loads(keys[i].schema, 0, NULL), keys[i].doc));
    }
    /* With no `type`, it also allows a bare default. */
    return json_pack("{s:o, s:b}", "properties", properties, "additionalProperties", false);
}

/* The keys of a body: its kind's fields, and those that every kind has. */
static json_t *body_keys(builder *b, const keel_kind_desc *kind) {
    json_t *keys = fields_of(b, kind->type);
    json_object_set_new(keys, "use",
                        text_schema("The config, or file, that this one is made from."));
    json_object_set_new(keys, "with",
                        described(map_schema(json_true()), "Arguments for inherited parameters."));
    json_object_set_new(
        keys, "params",
        described(map_schema(reference_to("parameter")), "The parameters that it declares."));
    json_object_set_new(keys, "doc", text_schema("What it is for."));
    if (kind->has_locals) {
        json_object_set_new(keys, "local",
                            described(reference_to("groups"), "Configs that only this one sees."));
    }
    return keys;
}

static json_t *whole_file(json_t *keys) {
    json_object_set_new(keys, "$schema", json_pack("{s:s}", "type", "string"));
    return object_schema(keys);
}

static json_t *settings_schema(builder *b, const keel_type *settings) {
    json_t *keys = fields_of(b, settings), *system = json_object_get(keys, "system");
    if (system) {
        json_t *either = json_pack("{s:[O{s:s, s:s}]}", "anyOf", system, "type", "string",
                                   "pattern", "\\.[xX][mM][lL]$");
        const char *doc = json_string_value(json_object_get(system, "description"));
        json_object_set_new(keys, "system", described(either, doc));
    }
    return whole_file(keys);
}

static json_t *resource_case(builder *b, const keel_kind_desc *kind) {
    json_t *keys = body_keys(b, kind);
    json_object_set_new(keys, "kind", json_true());
    return json_pack("{s:{s:[s], s:{s:{s:s}}}, s:o}", "if", "required", "kind", "properties",
                     "kind", "const", kind->name, "then", whole_file(keys));
}

static void define_kinds(builder *b) {
    json_t *groups = json_object(), *names = json_array(), *cases = json_array();
    const keel_kind_desc *kind;
    for (size_t i = 0; (kind = keel_configs_kind(b->configs, i)); i++) {
        json_t *body = described(object_schema(body_keys(b, kind)), kind->doc);
        /* A bare name, even one that looks like a number, is short for `use`. */
        json_object_set_new(body, "type",
                            json_pack("[ssss]", "object", "string", "number", "null"));
        json_object_set_new(b->definitions, kind->name, body);
        json_object_set_new(groups, kind->name,
                            described(map_schema(reference_to(kind->name)), kind->doc));
        json_array_append_new(names, json_string(kind->name));
        json_array_append_new(cases, resource_case(b, kind));
    }
    json_object_set_new(b->definitions, "groups", whole_file(groups));
    json_t *word = described(json_pack("{s:o}", "enum", names), "The kind of config in this file.");
    json_object_set_new(b->definitions, "resource",
                        json_pack("{s:s, s:[s], s:{s:o}, s:o}", "type", "object", "required",
                                  "kind", "properties", "kind", word, "allOf", cases));
}

static json_t *root_for(const char *sort) {
    if (keel_same(sort, "config")) return reference_to("groups");
    if (keel_same(sort, "resource") || keel_same(sort, "settings")) return reference_to(sort);
    if (!keel_same(sort, "any")) return NULL;
    return json_pack("{s:{s:s, s:[s]}, s:o, s:{s:[oo]}}", "if", "type", "object", "required",
                     "kind", "then", reference_to("resource"), "else", "anyOf",
                     reference_to("groups"), reference_to("settings"));
}

json_t *keel_schema_create(const keel_configs *configs, const keel_type *settings,
                           const char *sort) {
    json_t *root = root_for(sort);
    if (!root) return NULL;
    builder b = {configs, json_object()};
    json_object_set_new(
        b.definitions, "expression",
        described(json_pack("{s:s, s:s}", "type", "string", "pattern", "^="), "An expression."));
    json_object_set_new(b.definitions, "parameter", parameter_schema());
    json_object_set_new(b.definitions, "settings", settings_schema(&b, settings));
    define_kinds(&b);
    return json_pack("{s:s, s:s, s:[o], s:o}", "$schema", "http://json-schema.org/draft-07/schema#",
                     "title", "Keel", "allOf", root, "definitions", b.definitions);
}
