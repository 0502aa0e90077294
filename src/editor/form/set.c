/* form/set and form/reset. */
#include "editor/form/origin.h"
#include "editor/form/routes.h"
#include "editor/form/values.h"
#include "editor/form/writing.h"

#include <math.h>

static const char *const given_keys[] = {"value", "expression", "use", "variant"};

/* The one of those that the request has, or NULL. */
static const char *given_key(const keel_form_job *job) {
    for (size_t i = 0; i < KEEL_COUNT(given_keys); i++) {
        const json_t *given = json_object_get(job->exchange->in, given_keys[i]);
        if (given && !json_is_null(given)) return given_keys[i];
    }
    return NULL;
}

/* KEEL_NONE if it is no `Value`. */
static keel_value value_of_json(const json_t *json) {
    if (json_is_string(json)) return keel_string(json_string_value(json));
    if (json_is_boolean(json)) return keel_bool(json_is_true(json));
    if (json_is_number(json)) return keel_number(json_number_value(json));
    size_t width = json_array_size(json);
    if (width < 2 || width > 4) return (keel_value){0};
    keel_value value = {.type = (keel_value_type)(KEEL_VEC2 + width - 2)};
    for (size_t i = 0; i < width; i++) {
        if (!json_is_number(json_array_get(json, i))) return (keel_value){0};
        value.v[i] = json_number_value(json_array_get(json, i));
    }
    return value;
}

/* A float needs fewer digits than a drag gives. Where no field says that four numbers are a colour,
 * only text can, and that has 256 levels. */
static keel_value as_stored(const keel_spot *spot, keel_value value) {
    if (value.type < KEEL_NUMBER || value.type > KEEL_COLOR) return value;
    if (keel_spot_holds(spot) == KEEL_COLOR) keel_value_convert(&value, KEEL_COLOR, false);
    bool untyped = spot->type->form == KEEL_FORM_VALUE || keel_spot_is_in(spot, KEEL_SPOT_WITH);
    bool narrow =
        keel_value_width(keel_type_holds(spot->type)) > 1 || spot->type == keel_type_of_float();
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        if (untyped && value.type == KEEL_COLOR) {
            value.v[i] = round(KEEL_MIN(KEEL_MAX(value.v[i], 0), 1) * 255) / 255;
        } else if (narrow && fabs(value.v[i]) <= FLT_MAX) {
            value.v[i] = keel_widen((float)value.v[i]);
        }
    }
    return value;
}

/* In the shape that it is written in now, if that can hold it. */
static const keel_yaml_node *node_for(keel_form_job *job, const keel_spot *spot, keel_value value) {
    const keel_yaml_node *old = keel_writing_of(job, spot).node;
    value = as_stored(spot, value);
    unsigned width = keel_value_width(value.type), equal = 1;
    if (width < 2) return keel_node_of_value(job->arena, value);
    bool untyped_color = value.type == KEEL_COLOR && spot->type->form == KEEL_FORM_VALUE;
    if (old && old->form == KEEL_YAML_LIST && !untyped_color)
        return keel_node_of_numbers(job->arena, value);
    while (equal < width && value.v[equal] == value.v[0]) equal++;
    bool filled = spot->field->fills && equal == width;
    return keel_node_of_value(job->arena, filled ? keel_number(value.v[0]) : value);
}

static const keel_yaml_node *expression_node(keel_form_job *job, const char *text) {
    text += strspn(text, " ");
    return keel_node_of_text(job->arena, keel_arena_format(job->arena, "= %s", text));
}

static const keel_yaml_node *node_of_leaf(keel_form_job *job, const keel_spot *leaf) {
    return leaf->expression ? expression_node(job, leaf->expression)
                            : keel_node_of_value(job->arena, as_stored(leaf, leaf->value));
}

static const keel_yaml_node *variant_node(keel_form_job *job, const keel_spot *spot,
                                          const char *type) {
    if (!keel_spot_step(job, spot, (keel_step){.key = type}, &job->exchange->diag)) return NULL;
    return keel_node_of_pair(job->arena, type, &keel_empty_mapping);
}

static const keel_yaml_node *starting_node(keel_form_job *job, const keel_spot *spot) {
    keel_field field;
    bool is_list = spot->form == KEEL_SPOT_LIST ||
                   (keel_type_is_one_list(spot->type) && !keel_type_shorthand(spot->type, &field));
    if (is_list) return keel_node_of_items(job->arena, NULL, 0);
    if (spot->form == KEEL_SPOT_VARIANT) {
        const keel_type *first = keel_configs_variant(job->configs, spot->field->family, 0);
        return variant_node(job, spot, first ? first->name : "");
    }
    if (spot->form != KEEL_SPOT_LEAF) return &keel_empty_mapping;
    keel_value value = keel_field_initial(spot->field);
    if (spot->type->form == KEEL_FORM_NODE) value = keel_string(".");
    if (value.type == KEEL_NONE)
        value = spot->type->form == KEEL_FORM_VALUE ? keel_number(0) : keel_string("");
    return node_for(job, spot, value);
}

static const keel_yaml_node *given_value(keel_form_job *job, const keel_spot *spot) {
    keel_value value = value_of_json(json_object_get(job->exchange->in, "value"));
    if (value.type != KEEL_NONE) return node_for(job, spot, value);
    job->exchange->status = KEEL_HTTP_BAD_REQUEST;
    return KEEL_FORM_REFUSE(job,
                            "\"value\" is a truth value, a number, text, or two to four numbers");
}

const keel_yaml_node *keel_form_given(keel_form_job *job, const keel_spot *spot) {
    const char *key = given_key(job), *text = NULL;
    if (!key) return starting_node(job, spot);
    bool is_named = spot->form == KEEL_SPOT_CONFIG || spot->form == KEEL_SPOT_USE;
    bool suits = keel_same(key, "variant") ? spot->form == KEEL_SPOT_VARIANT
                 : keel_same(key, "use")   ? is_named
                                           : is_named || spot->form == KEEL_SPOT_LEAF;
    if (!suits) return KEEL_FORM_REFUSE(job, "\"%s\" takes no %s", keel_spot_label(job, spot), key);
    if (keel_same(key, "value") && !is_named) return given_value(job, spot);
    if (!keel_in_text(job->exchange, key, KEEL_NEEDED, &text)) return NULL;
    if (keel_same(key, "variant")) return variant_node(job, spot, text);
    if (keel_same(key, "expression")) return expression_node(job, text);
    return *text ? keel_node_of_value(job->arena, keel_string(text)) : &keel_empty_mapping;
}

/* Arguments for the old base would be errors with the new. */
static bool drop_stale_arguments(keel_form_job *job, const keel_spot *config) {
    keel_writing body = keel_writing_of(job, config);
    const keel_yaml_node *given = keel_yaml_get(body.node, "with");
    const keel_spot *now =
        given && given->form == KEEL_YAML_MAP ? keel_spot_again(job, config) : NULL;
    if (!now || !now->config || now->config->open_base) return true;
    keel_step step = {.key = "with"};
    const keel_spot *with = keel_spot_step(job, now, step, NULL);
    keel_path path = keel_path_with(job->arena, body.path, step);
    for (size_t i = 0; i < given->count; i++) {
        step.key = given->pairs[i].key.text;
        if (keel_spot_step(job, with, step, NULL)) continue;
        if (!keel_erase_at(job, keel_path_with(job->arena, path, step))) return false;
    }
    bool emptied = !keel_yaml_follow(job->yaml->root, path)->count;
    return (!emptied || keel_erase_at(job, path)) && keel_tidy(job, config);
}

/* `name` is `{}` for no base. What the subject writes beside the `use` stays. */
static bool set_base(keel_form_job *job, const keel_spot *config, const keel_yaml_node *name) {
    const keel_yaml_node *own = keel_writing_of(job, config).node;
    keel_field field;
    bool has_more = own && own->form == KEEL_YAML_MAP && (own->count || !config->parent);
    if (config->parameter || (!has_more && !keel_type_shorthand(config->type, &field))) {
        if (own || config->parameter || name->form == KEEL_YAML_SCALAR || config->unset)
            return keel_write(job, config, name);
        /* A nested body with a `use` replaces what it inherits, and null is no base. */
        return keel_write(job, config, keel_node_of_pair(job->arena, "use", &keel_null_node));
    }
    const keel_spot *use = keel_spot_step(job, config, (keel_step){.key = "use"}, NULL);
    bool done = name->form == KEEL_YAML_SCALAR ? keel_write(job, use, name) : keel_erase(job, use);
    return done && drop_stale_arguments(job, config);
}

/* The whole of a leaf as a list of its components, each as it is now. */
static const keel_yaml_node *spell_out(keel_form_job *job, const keel_spot *leaf, size_t index,
                                       const keel_yaml_node *part) {
    keel_yaml_node *items = keel_arena_alloc(job->arena, 4, sizeof *items);
    size_t count = 0;
    for (const keel_spot *at;
         (at = keel_spot_step(job, leaf, (keel_step){.index = count}, NULL));) {
        if (!at->expression && at->value.type == KEEL_NONE) break;
        items[count++] = *node_of_leaf(job, at);
    }
    items[index] = *part;
    return keel_node_of_items(job->arena, items, KEEL_MAX(count, index + 1));
}

/* An inherited vector gets `{y: 2}`, so that its other components still follow the base. */
static bool set_component(keel_form_job *job, const keel_spot *spot, const keel_yaml_node *part) {
    const keel_spot *leaf = spot->parent;
    const keel_yaml_node *own = keel_writing_of(job, leaf).node;
    bool is_listed = own && own->form == KEEL_YAML_LIST && spot->step.index < own->count;
    bool merges = own ? own->form == KEEL_YAML_MAP
                      : leaf->setting && !leaf->parameter && !keel_spot_is_in(leaf, KEEL_SPOT_LIST);
    if (is_listed || merges) return keel_write(job, spot, part);
    keel_value whole = leaf->value;
    bool constant = !leaf->expression && whole.type != KEEL_NONE && keel_yaml_is_plain(part) &&
                    keel_number_scan(part->text, &whole.v[spot->step.index]);
    return keel_write(job, leaf,
                      constant ? node_for(job, leaf, whole)
                               : spell_out(job, leaf, spot->step.index, part));
}

/* The defaults of a body's own parameters come after its fields, so would undo the edit. */
static bool is_free_to_set(keel_form_job *job, const keel_spot *spot) {
    const keel_declared *supplier = keel_spot_supplier(spot);
    if (!supplier || !keel_form_is_own(job, supplier->written->key.where)) return true;
    if (!supplier->argument || supplier->argument != keel_declared_get(supplier, "default"))
        return true;
    return KEEL_FORM_FAIL(job, "the parameter \"%s\" sets \"%s\"; change that, or its choices",
                          supplier->written->key.text, keel_spot_label(job, spot));
}

static bool set(keel_form_job *job, const keel_spot *spot, const keel_yaml_node *node) {
    if (spot->form == KEEL_SPOT_CONFIG) return set_base(job, spot, node);
    if (spot->form == KEEL_SPOT_USE) return set_base(job, spot->parent, node);
    if (keel_spot_is_in(spot, KEEL_SPOT_LEAF)) return set_component(job, spot, node);
    if (spot->form == KEEL_SPOT_VARIANT && spot->setting &&
        keel_setting_find(spot->setting, node->pairs->key.text))
        return true;
    return keel_write(job, spot, node);
}

const char *keel_form_put(keel_form_job *job, const keel_spot *spot) {
    const keel_yaml_node *node = is_free_to_set(job, spot) ? keel_form_given(job, spot) : NULL;
    bool done = node && set(job, spot, node) && keel_erase_rivals(job, spot);
    return done ? keel_spot_path_text(job, spot) : NULL;
}

const char *keel_form_set(keel_form_job *job, const keel_spot *spot) {
    if (given_key(job)) return keel_form_put(job, spot);
    job->exchange->status = KEEL_HTTP_BAD_REQUEST;
    return KEEL_FORM_REFUSE(job, "give a \"value\", an \"expression\", a \"use\" or a \"variant\"");
}

/* Of a leaf that is written whole: the component gets what it would have without that. */
static bool reset_component(keel_form_job *job, const keel_spot *spot) {
    const keel_spot *leaf = spot->parent;
    keel_writing whole = keel_writing_of(job, leaf);
    if (!whole.node || whole.node->form == KEEL_YAML_MAP) return keel_erase(job, spot);
    if (!keel_writing_can_reset(leaf, whole)) return true;
    const keel_yaml *written = job->yaml;
    if (!keel_erase(job, leaf)) return false;
    const keel_spot *without = keel_spot_again(job, spot);
    if (!without || (!without->expression && without->value.type == KEEL_NONE))
        return KEEL_FORM_FAIL(job, "nothing is inherited for \"%s\"",
                              keel_spot_path_text(job, spot));
    keel_value rest = leaf->value;
    rest.v[spot->step.index] = without->value.number;
    bool others_agree = keel_value_equal(rest, without->parent->value);
    if (rest.type != KEEL_NONE && others_agree) return true;
    job->yaml = written;
    return set_component(job, spot, node_of_leaf(job, without));
}

const char *keel_form_reset(keel_form_job *job, const keel_spot *spot) {
    keel_writing writing = keel_writing_of(job, spot);
    bool done = false;
    if (keel_spot_is_in(spot, KEEL_SPOT_LEAF)) {
        done = reset_component(job, spot);
    } else if (writing.node && !keel_writing_can_reset(spot, writing)) {
        done = KEEL_FORM_FAIL(job, "\"%s\" has nothing to go back to", keel_spot_label(job, spot));
    } else {
        done = keel_erase(job, spot) &&
               (spot->form != KEEL_SPOT_USE || drop_stale_arguments(job, spot->parent));
    }
    return done ? keel_spot_path_text(job, spot) : NULL;
}
