/* form/get: spots as the page's `Field`s. */
#include "asset/assets.h"
#include "editor/drafts/drafts.h"
#include "editor/form/origin.h"
#include "editor/form/routes.h"
#include "editor/form/values.h"
#include "editor/form/writing.h"

enum { DEEPEST = 8, USUAL_ITEMS = 200, MOST_ROWS = 10000 };

typedef struct {
    size_t depth, offset, count;
} extent;

typedef struct {
    keel_form_job *job;
    size_t rows; /* Past MOST_ROWS, no more are opened. */
} describer;

static json_t *describe(describer *d, const keel_spot *spot, keel_writing writing, extent wanted);

/* Leaves the key out if there is no value. */
static void put(json_t *row, const char *key, json_t *value) {
    if (value) json_object_set_new(row, key, value);
}

static void put_text(json_t *row, const char *key, const char *text) {
    if (text) put(row, key, keel_json_text(text));
}

static void put_flag(json_t *row, const char *key, bool flag) {
    if (flag) put(row, key, json_true());
}

const char *keel_form_type_word(keel_value_type type) {
    static const char *const words[] = {
        [KEEL_NONE] = "any",    [KEEL_BOOL] = "bool",     [KEEL_NUMBER] = "number",
        [KEEL_VEC2] = "vec2",   [KEEL_VEC3] = "vec3",     [KEEL_VEC4] = "vec4",
        [KEEL_COLOR] = "color", [KEEL_STRING] = "string", [KEEL_NODE] = "node"};
    return words[type];
}

/* Of one value of a field. */
static const char *type_word(const keel_field *field, const keel_type *type,
                             const keel_kind_desc *kind) {
    switch (type->form) {
    case KEEL_FORM_SIGNED:
    case KEEL_FORM_UNSIGNED: return "int";
    case KEEL_FORM_STRING: return field->file ? "file" : "string";
    case KEEL_FORM_ENUM: return "enum";
    case KEEL_FORM_VARIANT: return "variant";
    case KEEL_FORM_STRUCT: return kind ? "config" : "struct";
    default: return keel_form_type_word(keel_type_holds(type));
    }
}

static json_t *options_of(const keel_form_job *job, const keel_field *field,
                          const keel_type *type) {
    if (type->form != KEEL_FORM_ENUM && type->form != KEEL_FORM_VARIANT) return NULL;
    json_t *options = json_array();
    for (size_t i = 0; i < type->word_count; i++)
        json_array_append_new(options, keel_json_text(type->words[i]));
    for (size_t i = 0; type->form == KEEL_FORM_VARIANT; i++) {
        const keel_type *member = keel_configs_variant(job->configs, field->family, i);
        if (!member) break;
        json_array_append_new(options, keel_json_text(member->name));
    }
    return options;
}

/* Those of the files that a kind's configs name. NULL if any file might do. */
static json_t *extensions_of(const keel_form_job *job, const keel_kind_desc *kind) {
    static const char images[] = ".png .jpg .jpeg .bmp .gif .webp .tif .tiff .tga";
    static const char *const known[][2] = {{"texture", images},
                                           {"sky", images},
                                           {"shader", ".glsl"},
                                           {"sound", ".wav .ogg"},
                                           {"font", ".ttf .otf .ttc"}};
    json_t *extensions = json_array();
    for (size_t i = 0; i < KEEL_COUNT(known); i++) {
        const char *at = keel_same(known[i][0], kind->name) ? known[i][1] : "";
        for (size_t size = 0; (size = strcspn(at, " ")); at += size + (at[size] != '\0'))
            json_array_append_new(extensions, json_stringn(at, size));
    }
    const keel_assets *assets = keel_editor_project(job->exchange->editor)->assets;
    for (size_t i = 0; keel_same(kind->name, "model") && keel_assets_extension(assets, i); i++)
        json_array_append_new(extensions, keel_json_text(keel_assets_extension(assets, i)));
    if (json_array_size(extensions)) return extensions;
    json_decref(extensions);
    return NULL;
}

static void add_range(json_t *row, const keel_spot *spot) {
    keel_value_type holds = keel_spot_holds(spot);
    if (holds < KEEL_NUMBER || holds > KEEL_VEC4) return;
    double min = spot->field->min, max = spot->field->max;
    if (spot->type->form == KEEL_FORM_UNSIGNED) min = KEEL_MAX(min, 0);
    if (min > -FLT_MAX) put(row, "min", keel_json_known(keel_number(min)));
    if (max < FLT_MAX) put(row, "max", keel_json_known(keel_number(max)));
}

/* False unless each component is known or has an expression of its own. */
static bool add_parts(keel_form_job *job, json_t *row, const keel_spot *spot) {
    const keel_setting *parts = spot->expression && spot->setting ? spot->setting->parts : NULL;
    keel_value value = {.type = keel_spot_holds(spot)};
    unsigned width = parts ? keel_value_width(value.type) : 0;
    for (unsigned i = 0; i < width; i++) {
        if (keel_setting_is_unread(&parts[i])) return false;
    }
    if (width < 2) return false;
    json_t *expressions = json_array();
    for (unsigned i = 0; i < width; i++) {
        const keel_spot *part = keel_spot_step(job, spot, (keel_step){.index = i}, NULL);
        json_array_append_new(expressions, keel_json_text(part->expression));
        value.v[i] = part->value.type ? part->value.number : 0;
    }
    put(row, "parts", expressions);
    put(row, "value", keel_json_known(value));
    return true;
}

/* A node's path is resolved to the expression node('path'), and is shown as it was written. */
static bool add_node_path(json_t *row, const keel_spot *spot) {
    static const char opening[] = "node('";
    if (spot->type->form != KEEL_FORM_NODE || !spot->expression) return false;
    if (!keel_starts_with(spot->expression, opening)) return false;
    const char *path = spot->expression + strlen(opening);
    size_t size = strcspn(path, "'\\");
    if (!keel_same(path + size, "')")) return false;
    put(row, "value", json_stringn(path, size));
    return true;
}

static void add_leaf(keel_form_job *job, json_t *row, const keel_spot *spot) {
    const keel_spot *holder = (spot->target ? spot->target : spot)->parent;
    if (spot->type->form == KEEL_FORM_VALUE) {
        put_text(row, "type", keel_form_type_word(spot->value.type));
        put_flag(row, "untyped", true);
    }
    if (!add_parts(job, row, spot) && !add_node_path(row, spot)) {
        put_text(row, "expression", spot->expression);
        if (!spot->unset) put(row, "value", keel_json_known(spot->value));
    }
    put(row, "initial", keel_json_known(keel_field_initial(spot->field)));
    put_flag(row, "fills", spot->field->fills);
    add_range(row, spot);
    if (spot->field->file && holder->kind) put(row, "extensions", extensions_of(job, holder->kind));
}

static void add_reference(keel_form_job *job, json_t *row, const keel_spot *spot) {
    put_text(row, "kind", spot->kind->name);
    if (spot->kind->asset_field) put(row, "extensions", extensions_of(job, spot->kind));
    const keel_spot *use = keel_spot_step(job, spot, (keel_step){.key = "use"}, NULL);
    if (use->unset) return;
    const keel_config_site *base = spot->config->lineage->base;
    put_text(row, "expression", use->expression);
    if (use->value.type) put_text(row, "use", use->value.text);
    put(row, "useOrigin", keel_json_origin(job, use->where, keel_spot_supplier(use)));
    if (base) {
        put(row, "target", keel_json_site(base));
    } else if (use->value.type && spot->kind->asset_field) {
        put(row, "target",
            json_pack("{ss so}", "kind", "file", "name", keel_json_text(use->value.text)));
    }
}

static void add_container(keel_form_job *job, json_t *row, const keel_spot *spot,
                          const keel_yaml_node *written) {
    const keel_kind_desc *kind =
        spot->field->indirect ? keel_configs_kind_of(job->configs, spot->type) : NULL;
    put_text(row, "type", spot->form == KEEL_SPOT_LIST ? "list" : "map");
    put(row, "item",
        json_pack("{ss ss* so*}", "type", type_word(spot->field, spot->type, kind), "kind",
                  kind ? kind->name : NULL, "options", options_of(job, spot->field, spot->type)));
    if (spot->form != KEEL_SPOT_MAP || !written || written->form != KEEL_YAML_MAP) return;
    for (size_t n = 0; n < written->count; n++) {
        const keel_yaml_pair *pair = &written->pairs[n];
        if (!keel_yaml_is_null(&pair->value)) continue;
        if (!json_object_get(row, "removed")) put(row, "removed", json_array());
        json_array_append_new(json_object_get(row, "removed"), keel_json_text(pair->key.text));
    }
}

static void add_parameter(keel_form_job *job, json_t *row, const keel_declared *parameter) {
    const keel_yaml_node *choices = keel_declared_get(parameter, "choices");
    const char *form = keel_declared_is_value(parameter) ? "value" : "direct";
    put_text(row, "form", choices ? "choice" : form);
    put(row, "declared", keel_json_origin(job, parameter->written->key.where, NULL));
    put(row, "declaration", keel_json_declaration(&parameter->written->value));
    if (!choices || choices->form != KEEL_YAML_MAP) return;
    json_t *options = json_array();
    for (size_t i = 0; i < choices->count; i++)
        json_array_append_new(options, keel_json_text(choices->pairs[i].key.text));
    put_text(row, "type", "enum");
    put(row, "options", options);
}

static const char *doc_of(const keel_spot *spot) {
    const keel_yaml_node *declared = keel_declared_get(spot->parameter, "doc");
    if (declared && declared->form == KEEL_YAML_SCALAR) return declared->text;
    if (spot->parent && !keel_spot_is_item(spot)) return spot->field->doc;
    const keel_lineage *lineage = spot->config ? spot->config->lineage : NULL;
    if (lineage && lineage->doc) return lineage->doc;
    return spot->parent ? NULL : spot->kind->doc;
}

static json_t *describe_children(describer *d, const keel_spot *spot, keel_writing writing,
                                 extent wanted) {
    bool paged = spot->form == KEEL_SPOT_LIST || spot->form == KEEL_SPOT_MAP;
    size_t end = keel_spot_count(spot);
    if (paged) end = KEEL_MIN(end, wanted.offset + wanted.count);
    extent inner = {wanted.depth - 1, 0, USUAL_ITEMS};
    json_t *rows = json_array();
    for (size_t i = paged ? wanted.offset : 0; i < end; i++) {
        const keel_spot *child = keel_spot_at(d->job, spot, i);
        json_array_append_new(
            rows, describe(d, child, keel_writing_below(d->job, child, writing), inner));
    }
    return rows;
}

static void add_children(describer *d, json_t *row, const keel_spot *spot, keel_writing writing,
                         extent wanted) {
    keel_form_job *job = d->job;
    if (spot->target) writing = keel_writing_of(job, spot = spot->target);
    if (spot->form == KEEL_SPOT_VARIANT) {
        spot = keel_spot_at(job, spot, 0);
        writing = keel_writing_below(job, spot, writing);
        put_text(row, "variant", spot->step.key);
    }
    put(row, "count", json_integer((json_int_t)keel_spot_count(spot)));
    if (!wanted.depth || d->rows > MOST_ROWS) return;
    put(row, "fields", describe_children(d, spot, writing, wanted));
    if (spot->form != KEEL_SPOT_CONFIG) return;
    const keel_spot *with = keel_spot_step(job, spot, (keel_step){.key = "with"}, NULL);
    put(row, "parameters", describe_children(d, with, writing, wanted));
}

static json_t *describe(describer *d, const keel_spot *spot, keel_writing writing, extent wanted) {
    keel_form_job *job = d->job;
    json_t *row = json_object();
    d->rows++;
    put_text(row, "key", keel_spot_label(job, spot));
    put_text(row, "path", keel_spot_path_text(job, spot));
    put_text(
        row, "type",
        type_word(spot->field, spot->type, spot->form == KEEL_SPOT_CONFIG ? spot->kind : NULL));
    put_text(row, "doc", doc_of(spot));
    put(row, "origin", keel_json_origin(job, spot->where, keel_spot_supplier(spot)));
    put(row, "resettable", json_boolean(keel_writing_can_reset(spot, writing)));
    put_flag(row, "unset", spot->unset);
    put_flag(row, "removable",
             !spot->unset && (keel_spot_is_item(spot) || keel_spot_is_optional(spot)));
    bool is_leaf = spot->form == KEEL_SPOT_LEAF || spot->form == KEEL_SPOT_USE;
    if (spot->form == KEEL_SPOT_LIST || spot->form == KEEL_SPOT_MAP) {
        add_container(job, row, spot, writing.node);
    } else {
        put(row, "options", options_of(job, spot->field, spot->type));
    }
    if (is_leaf) add_leaf(job, row, spot);
    if (spot->form == KEEL_SPOT_CONFIG) add_reference(job, row, spot);
    if (spot->parameter) add_parameter(job, row, spot->parameter);
    if (!is_leaf && !spot->unset) add_children(d, row, spot, writing, wanted);
    return row;
}

json_t *keel_form_get(keel_form_job *job, const keel_spot *spot) {
    keel_exchange *exchange = job->exchange;
    extent wanted = {1, 0, USUAL_ITEMS};
    if (!keel_in_count(exchange, "depth", KEEL_OPTIONAL, DEEPEST, &wanted.depth) ||
        !keel_in_count(exchange, "offset", KEEL_OPTIONAL, UINT32_MAX, &wanted.offset) ||
        !keel_in_count(exchange, "count", KEEL_OPTIONAL, MOST_ROWS, &wanted.count))
        return NULL;
    if (spot->unset && keel_spot_is_item(spot))
        return keel_refuse(exchange, "there is no \"%s\" here", keel_spot_path_text(job, spot));
    json_t *form = describe(&(describer){.job = job}, spot, keel_writing_of(job, spot), wanted);
    put_text(form, "file", job->file);
    put_text(form, "readOnly", keel_drafts_why_read_only(exchange->editor, job->file));
    return form;
}
