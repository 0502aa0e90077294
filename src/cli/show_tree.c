#include "cli/show.h"

#include "base/diag.h"
#include "expr/program.h"
#include "reflect/path.h"
#include "reflect/value.h"

keel_shown keel_shown_config(const keel_config *config) {
    return (keel_shown){.form = KEEL_SHOWN_STRUCT,
                        .type = config->kind->type,
                        .config = config,
                        .setting = &config->settings};
}

/* One value: a field that is not a list or map, or an item of one that is. */
static keel_shown show_setting(const keel_setting *setting) {
    keel_shown shown = {.setting = setting, .type = setting->type};
    if (setting->form == KEEL_SETTING_CONFIG && setting->config->open_base) {
        shown.expression = keel_expr_text(setting->config->open_base);
    } else if (setting->form == KEEL_SETTING_CONFIG) {
        shown = keel_shown_config(setting->config);
    } else if (setting->form == KEEL_SETTING_GROUP) {
        shown.form = setting->type->form == KEEL_FORM_VARIANT ? KEEL_SHOWN_MAP : KEEL_SHOWN_STRUCT;
    } else if (setting->value.type == KEEL_NONE && setting->term.expr) {
        shown.expression = keel_expr_text(setting->term.expr);
    } else {
        shown.value = setting->value;
    }
    shown.key = setting->key;
    return shown;
}

static keel_shown show_field(const keel_field *field, const keel_setting *group) {
    const keel_setting *setting = group ? keel_setting_find(group, field->name) : NULL;
    keel_shown shown = {.key = field->name, .setting = setting, .type = field->type()};
    if (field->container != KEEL_CONTAINER_NONE) {
        shown.form = field->container == KEEL_CONTAINER_MAP ? KEEL_SHOWN_MAP : KEEL_SHOWN_LIST;
    } else if (setting) {
        shown = show_setting(setting);
    } else if (field->indirect || keel_field_is_displaced(field, group)) {
        shown.form = KEEL_SHOWN_LEAF;
    } else if (shown.type->form == KEEL_FORM_STRUCT) {
        shown.form = KEEL_SHOWN_STRUCT;
    } else if (keel_type_is_leaf(shown.type)) {
        shown.value = keel_field_initial(field);
    }
    return shown;
}

static bool struct_child(const keel_shown *parent, size_t index, keel_shown *child) {
    bool parameters = parent->config && parent->config->parameter_count;
    keel_field field;
    if (parameters && index == 0) {
        *child = (keel_shown){"params", KEEL_SHOWN_PARAMETERS, .config = parent->config};
        return true;
    }
    if (!keel_type_field(parent->type, index - parameters, &field)) return false;
    *child = show_field(&field, parent->setting);
    return true;
}

bool keel_shown_child(const keel_shown *parent, size_t index, keel_shown *child) {
    switch (parent->form) {
    case KEEL_SHOWN_LEAF: return false;
    case KEEL_SHOWN_STRUCT: return struct_child(parent, index, child);
    case KEEL_SHOWN_PARAMETERS:
        if (!parent->config || index >= parent->config->parameter_count) return false;
        *child = show_setting(&parent->config->parameters[index]);
        return true;
    default:
        if (!parent->setting || index >= parent->setting->count) return false;
        *child = show_setting(&parent->setting->items[index]);
        return true;
    }
}

static bool take_component(keel_shown *leaf, keel_step step, keel_arena *arena) {
    keel_value_type type = leaf->value.type;
    if (leaf->expression) type = keel_type_holds(leaf->type);
    /* A symbol's expression has no type until it is placed. */
    unsigned width = leaf->expression && type == KEEL_NONE ? 4 : keel_value_width(type);
    int component = keel_step_component(step, width);
    if (component < 0) return false;
    const keel_setting *parts = leaf->expression && leaf->setting ? leaf->setting->parts : NULL;
    if (parts && !keel_setting_is_unread(&parts[component])) {
        leaf->value = parts[component].value;
        leaf->expression = leaf->value.type ? NULL : keel_expr_text(parts[component].term.expr);
    } else if (leaf->expression) {
        const char *whole = leaf->expression + strspn(leaf->expression, " ");
        leaf->expression = keel_arena_format(arena, "(%s).%c", whole, "xyzw"[component]);
    } else {
        leaf->value = keel_number(leaf->value.v[component]);
    }
    return true;
}

static bool take_step(keel_shown *shown, keel_step step, keel_arena *arena, keel_guess *guess) {
    if (shown->form == KEEL_SHOWN_LEAF) return take_component(shown, step, arena);
    /* A path through `with` sets a parameter, so here it reads one. */
    if (shown->config && keel_same(step.key, "with")) step.key = "params";
    keel_shown child;
    for (size_t i = 0; keel_shown_child(shown, i, &child); i++) {
        if (child.key ? keel_same(child.key, step.key) : !step.key && step.index == i) {
            *shown = child;
            return true;
        }
        if (child.key && step.key) keel_guess_offer(guess, child.key);
    }
    return false;
}

bool keel_shown_follow(keel_shown *shown, const char *text, keel_arena *arena, keel_diag *diag) {
    keel_path path;
    if (!keel_path_parse(text, arena, &path, KEEL_NOWHERE, diag)) return false;
    keel_text walked = {0};
    bool found = true;
    for (size_t i = 0; found && i < path.count; i++) {
        keel_guess guess = {.word = path.steps[i].key};
        bool unset = shown->form == KEEL_SHOWN_LEAF && !shown->setting && !shown->value.type;
        found = take_step(shown, path.steps[i], arena, &guess);
        if (unset) {
            keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "\"%s\" is not set, so there is no \"%s\"",
                        keel_text_get(&walked), text);
            break;
        }
        keel_path_add(&walked, path.steps[i]);
        if (found) continue;
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "this config has no \"%s\"%s",
                    keel_text_get(&walked), keel_guess_hint(&guess));
    }
    keel_text_free(&walked);
    return found;
}
