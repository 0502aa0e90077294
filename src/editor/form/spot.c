#include "editor/form/spot.h"

#include "expr/program.h"

static keel_spot *make(keel_form_job *job, keel_spot spot) {
    return keel_arena_copy(job->arena, &spot, sizeof spot);
}

const keel_spot *keel_spot_root(keel_form_job *job, const keel_config *config) {
    return make(job, (keel_spot){.form = job->site ? KEEL_SPOT_CONFIG : KEEL_SPOT_STRUCT,
                                 .type = config->kind->type,
                                 .setting = &config->settings,
                                 .where = config->where,
                                 .kind = config->kind,
                                 .config = config});
}

static const char *text_of(keel_term term) {
    const char *text = term.expr ? keel_expr_text(term.expr) : NULL;
    return text ? text + strspn(text, " ") : NULL;
}

/* Fills in one value: a field that is no list or map, or an item of one that is. */
static keel_spot *make_single(keel_form_job *job, keel_spot spot) {
    const keel_setting *setting = spot.setting;
    if (setting) spot.where = setting->where;
    if (keel_type_is_leaf(spot.type)) {
        spot.value = setting ? setting->value : keel_field_initial(spot.field);
        spot.expression = setting ? text_of(setting->term) : NULL;
    } else if (spot.type->form == KEEL_FORM_VARIANT) {
        spot.form = KEEL_SPOT_VARIANT;
    } else {
        spot.kind = spot.field->indirect ? keel_configs_kind_of(job->configs, spot.type) : NULL;
        spot.form = spot.kind ? KEEL_SPOT_CONFIG : KEEL_SPOT_STRUCT;
        if (spot.kind) spot.type = spot.kind->type;
        spot.config = setting ? setting->config : NULL;
    }
    return make(job, spot);
}

static const keel_spot *make_field(keel_form_job *job, const keel_spot *parent,
                                   const keel_field *field) {
    const keel_setting *group = keel_setting_fields(parent->setting);
    keel_spot spot = {parent, {.key = field->name}, .field = field, .type = field->type()};
    spot.setting = group ? keel_setting_find(group, field->name) : NULL;
    bool single = field->container == KEEL_CONTAINER_NONE;
    bool hollow = single && (field->indirect || spot.type->form == KEEL_FORM_VARIANT ||
                             (field->one_of && !keel_type_is_leaf(spot.type)));
    spot.unset = !spot.setting && (hollow || keel_field_is_displaced(field, group));
    if (single) return make_single(job, spot);
    spot.form = field->container == KEEL_CONTAINER_LIST ? KEEL_SPOT_LIST : KEEL_SPOT_MAP;
    if (spot.setting) spot.where = spot.setting->where;
    return make(job, spot);
}

static const keel_spot *make_item(keel_form_job *job, const keel_spot *parent, size_t index) {
    const keel_setting *item = &parent->setting->items[index];
    return make_single(job, (keel_spot){parent,
                                        {item->key, index},
                                        .field = parent->field,
                                        .type = item->type,
                                        .setting = item});
}

static const keel_spot *find_target(keel_form_job *job, const keel_spot *config,
                                    const keel_yaml_node *paths) {
    if (paths->form == KEEL_YAML_LIST && paths->count) paths = paths->items;
    keel_path path = {0};
    bool readable = paths->form == KEEL_YAML_SCALAR &&
                    keel_path_parse(paths->text, job->arena, &path, KEEL_NOWHERE, NULL) &&
                    path.count && !keel_same(path.steps[0].key, "with");
    return readable ? keel_spot_follow(job, config, path, NULL) : NULL;
}

/* A choice, or the key of a translated text. */
static keel_spot word_argument(const keel_yaml_node *argument) {
    static const keel_field word = {.name = "argument", .type = keel_type_of_string};
    keel_spot spot = {.field = &word, .type = word.type(), .unset = !argument};
    if (!argument || argument->form != KEEL_YAML_SCALAR) return spot;
    const char *text = argument->text + (*argument->text == '=');
    if (argument->computed) {
        spot.expression = text + strspn(text, " ");
    } else {
        spot.value = keel_string(text);
    }
    return spot;
}

static const keel_spot *make_parameter(keel_form_job *job, const keel_spot *with, size_t index) {
    const keel_config *config = with->parent->config;
    const keel_declared *declared = &config->lineage->parameters[index];
    const char *name = declared->written->key.text;
    const keel_yaml_node *paths = keel_declared_get(declared, "paths");
    keel_spot spot = word_argument(declared->argument);
    if (paths && !keel_declared_get(declared, "translate")) {
        const keel_spot *target = find_target(job, with->parent, paths);
        if (target) spot = *target;
        if (target && !spot.target) spot.target = target;
    }
    for (size_t i = 0; i < config->parameter_count; i++) {
        const keel_setting *value = &config->parameters[i];
        if (!keel_same(value->key, name)) continue;
        spot = *make_single(
            job, (keel_spot){.field = value->field, .type = value->type, .setting = value});
    }
    spot.parent = with;
    spot.step = (keel_step){name, index};
    spot.parameter = declared;
    spot.where = declared->argument ? declared->argument->where : KEEL_NOWHERE;
    return make(job, spot);
}

size_t keel_spot_count(const keel_spot *spot) {
    if (spot->form == KEEL_SPOT_LEAF || spot->form == KEEL_SPOT_USE) return 0;
    if (spot->form == KEEL_SPOT_WITH) {
        const keel_config *config = spot->parent->config;
        return config && config->lineage ? config->lineage->parameter_count : 0;
    }
    if (spot->form != KEEL_SPOT_STRUCT && spot->form != KEEL_SPOT_CONFIG)
        return spot->setting ? spot->setting->count : 0;
    size_t count = 0;
    for (keel_field field; keel_type_field(spot->type, count, &field);) count++;
    return count;
}

const keel_spot *keel_spot_at(keel_form_job *job, const keel_spot *spot, size_t index) {
    if (spot->target) spot = spot->target;
    if (spot->form == KEEL_SPOT_WITH) return make_parameter(job, spot, index);
    if (spot->form != KEEL_SPOT_STRUCT && spot->form != KEEL_SPOT_CONFIG)
        return make_item(job, spot, index);
    keel_field *field = keel_arena_alloc(job->arena, 1, sizeof *field);
    keel_type_field(spot->type, index, field);
    return make_field(job, spot, field);
}

const keel_spot *keel_spot_new_item(keel_form_job *job, const keel_spot *list) {
    return make_single(job, (keel_spot){list,
                                        {.index = keel_spot_count(list)},
                                        .field = list->field,
                                        .type = list->type,
                                        .unset = true});
}

keel_value_type keel_spot_holds(const keel_spot *spot) {
    keel_value_type holds = keel_type_holds(spot->type);
    return holds == KEEL_NONE ? spot->value.type : holds;
}

static const keel_spot *step_to_component(keel_form_job *job, const keel_spot *leaf,
                                          keel_step step) {
    const keel_setting *parts = leaf->setting ? leaf->setting->parts : NULL;
    keel_value_type holds = keel_spot_holds(leaf);
    int index = keel_step_component(step, holds || !parts ? keel_value_width(holds) : 4);
    if (index < 0) return NULL;
    bool color = holds == KEEL_COLOR;
    keel_field field = {.name = leaf->field->name,
                        .type = keel_type_of_float,
                        .doc = leaf->field->doc,
                        .min = color ? 0 : leaf->field->min,
                        .max = color ? 1 : leaf->field->max,
                        .initial = keel_field_initial(leaf->field).v[index],
                        .per_item = leaf->field->per_item};
    char letter = (color ? "rgba" : "xyzw")[index];
    keel_spot spot = {leaf,
                      {keel_arena_copy(job->arena, &letter, 1), (size_t)index},
                      .field = keel_arena_copy(job->arena, &field, sizeof field),
                      .type = field.type(),
                      .where = leaf->where};
    if (parts && !keel_setting_is_unread(&parts[index])) {
        spot.value = parts[index].value;
        spot.expression = text_of(parts[index].term);
    } else if (leaf->expression) {
        spot.expression = keel_arena_format(job->arena, "(%s).%c", leaf->expression, letter);
    }
    if (leaf->value.type != KEEL_NONE) spot.value = keel_number(leaf->value.v[index]);
    return make(job, spot);
}

static const keel_spot *step_to_field(keel_form_job *job, const keel_spot *spot, keel_step step,
                                      keel_guess *guess) {
    bool use = keel_same(step.key, "use"), with = keel_same(step.key, "with");
    if (spot->form == KEEL_SPOT_CONFIG && (use || with)) {
        const keel_lineage *lineage = spot->config ? spot->config->lineage : NULL;
        keel_spot word = word_argument(use && lineage ? lineage->use : NULL);
        word.parent = spot;
        word.step = step;
        word.form = use ? KEEL_SPOT_USE : KEEL_SPOT_WITH;
        if (use && lineage && lineage->use) word.where = lineage->use->where;
        return make(job, word);
    }
    size_t offset = 0;
    const keel_field *field = keel_type_find(spot->type, step.key, &offset);
    if (!field) keel_guess_field(guess, spot->type);
    return field ? make_field(job, spot, field) : NULL;
}

static const keel_spot *step_to_key(keel_form_job *job, const keel_spot *spot, keel_step step,
                                    keel_guess *guess) {
    const keel_setting *item = spot->setting ? keel_setting_find(spot->setting, step.key) : NULL;
    if (item) return make_item(job, spot, (size_t)(item - spot->setting->items));
    const keel_type *type = spot->type;
    for (size_t i = 0; spot->type->form == KEEL_FORM_VARIANT; i++) {
        type = keel_configs_variant(job->configs, spot->field->family, i);
        if (!type) return NULL;
        if (keel_same(type->name, step.key)) break;
        keel_guess_offer(guess, type->name);
    }
    return make_single(job,
                       (keel_spot){spot, step, .field = spot->field, .type = type, .unset = true});
}

static const keel_spot *step_to_parameter(keel_form_job *job, const keel_spot *with, keel_step step,
                                          keel_guess *guess) {
    for (size_t i = 0; i < keel_spot_count(with); i++) {
        const char *name = with->parent->config->lineage->parameters[i].written->key.text;
        if (keel_same(name, step.key)) return make_parameter(job, with, i);
        keel_guess_offer(guess, name);
    }
    return NULL;
}

static const keel_spot *take_step(keel_form_job *job, const keel_spot *spot, keel_step step,
                                  keel_guess *guess) {
    if (spot->form == KEEL_SPOT_LEAF) return step_to_component(job, spot, step);
    if (spot->target) spot = spot->target;
    if (!step.key) {
        bool is_item = spot->form == KEEL_SPOT_LIST && step.index < keel_spot_count(spot);
        return is_item ? make_item(job, spot, step.index) : NULL;
    }
    switch (spot->form) {
    case KEEL_SPOT_STRUCT:
    case KEEL_SPOT_CONFIG: return step_to_field(job, spot, step, guess);
    case KEEL_SPOT_MAP:
    case KEEL_SPOT_VARIANT: return step_to_key(job, spot, step, guess);
    case KEEL_SPOT_WITH: return step_to_parameter(job, spot, step, guess);
    default: return NULL;
    }
}

const keel_spot *keel_spot_step(keel_form_job *job, const keel_spot *spot, keel_step step,
                                keel_diag *diag) {
    keel_guess guess = {.word = step.key};
    const keel_spot *next = take_step(job, spot, step, &guess);
    if (next || !diag) return next;
    keel_path path = keel_path_with(job->arena, keel_spot_path(job, spot), step);
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "there is no \"%s\" here%s",
                keel_path_text(job->arena, path), keel_guess_hint(&guess));
    return NULL;
}

const keel_spot *keel_spot_follow(keel_form_job *job, const keel_spot *spot, keel_path path,
                                  keel_diag *diag) {
    for (size_t i = 0; spot && i < path.count; i++)
        spot = keel_spot_step(job, spot, path.steps[i], diag);
    return spot;
}

const keel_spot *keel_spot_again(keel_form_job *job, const keel_spot *spot) {
    const keel_config *config = keel_form_preview(job);
    if (!config) return NULL;
    return keel_spot_follow(job, keel_spot_root(job, config), keel_spot_path(job, spot), NULL);
}

keel_path keel_spot_path(keel_form_job *job, const keel_spot *spot) {
    size_t count = 0;
    for (const keel_spot *at = spot; at->parent; at = at->parent) count++;
    keel_step *steps = keel_arena_alloc(job->arena, count, sizeof *steps);
    for (size_t i = count; spot->parent; spot = spot->parent) steps[--i] = spot->step;
    return (keel_path){steps, count};
}

const char *keel_spot_label(keel_form_job *job, const keel_spot *spot) {
    if (!spot->parent) return job->site ? job->site->name : job->file;
    return spot->step.key ? spot->step.key
                          : keel_arena_format(job->arena, "[%zu]", spot->step.index);
}

bool keel_spot_is_optional(const keel_spot *spot) {
    bool is_field =
        keel_spot_is_in(spot, KEEL_SPOT_STRUCT) || keel_spot_is_in(spot, KEEL_SPOT_CONFIG);
    if (!is_field || spot->form == KEEL_SPOT_LEAF) return false;
    return spot->field->one_of || spot->form == KEEL_SPOT_VARIANT ||
           (spot->field->indirect && spot->field->container == KEEL_CONTAINER_NONE);
}
