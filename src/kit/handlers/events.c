#include "kit/handlers/events.h"

/* Looking through all the events for each of many more messages would take quadratic time. */
enum { MOST_EXPLAINED = 100 };

static bool is_declared(const keel_configs *configs, keel_guess *guess, keel_diag *diag,
                        keel_location where) {
    static const char *const own[] = {"start", "every", "after", "pressed", "released"};
    keel_paths *names = keel_configs_names(configs, "event", "");
    bool declared = false;
    for (size_t i = 0; names && i < names->count; i++) {
        declared |= keel_same(names->items[i], guess->word);
        keel_guess_offer(guess, names->items[i]);
    }
    for (size_t i = 0; i < KEEL_COUNT(own); i++) {
        if (!keel_same(own[i], guess->word)) keel_guess_offer(guess, own[i]);
    }
    if (!declared && guess->best) {
        keel_report(diag, KEEL_ERROR, where, "there is no event \"%s\"%s", guess->word,
                    keel_guess_hint(guess));
    } else if (!declared) {
        keel_report(diag, KEEL_ERROR, where,
                    "there is no event \"%s\"; to declare one, write event: {%s: {}}", guess->word,
                    guess->word);
    }
    keel_release(names);
    return declared;
}

bool keel_event_find(keel_configs *configs, const char *word, keel_location where, keel_diag *diag,
                     keel_event_form *form) {
    *form = (keel_event_form){0};
    keel_guess guess = {.word = word};
    const keel_type *type = NULL;
    for (size_t i = 0; (type = keel_configs_variant(configs, "event", i)); i++) {
        if (keel_same(type->name, word)) form->type = type->self();
    }
    if (!form->type) form->config = keel_configs_get(configs, "event", word, NULL, 0, NULL);
    if (form->type || form->config) return true;
    for (size_t i = 0; (type = keel_configs_variant(configs, "event", i)); i++)
        keel_guess_offer(&guess, type->name);
    /* One that is declared with a mistake has had its message. */
    if (diag && diag->count < MOST_EXPLAINED) {
        is_declared(configs, &guess, diag, where);
    } else {
        keel_report(diag, KEEL_ERROR, where, "the event \"%s\" is not declared, or has a mistake",
                    word);
    }
    return false;
}

const char *keel_event_word(const keel_configs *configs, const keel_type *type) {
    const keel_type *named = NULL;
    for (size_t i = 0; (named = keel_configs_variant(configs, "event", i)); i++) {
        if (named->self() == type) return named->name;
    }
    return NULL;
}

keel_argument *keel_event_name(const keel_event_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++) {
        if (keel_same(names->items[i].name, name)) return &names->items[i];
    }
    return NULL;
}

static void add_struct_names(const keel_type *type, const void *event, keel_event_names *names) {
    void *defaults = event ? NULL : keel_alloc(1, type->size + 1);
    if (defaults) keel_type_init(type, defaults);
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) {
        keel_value value = {0};
        if (field.container != KEEL_CONTAINER_NONE || field.indirect ||
            keel_same(field.name, "node") ||
            !keel_object_get(type, event ? event : defaults, field.name, &value, NULL))
            continue;
        bool is_text = field.type()->form == KEEL_FORM_STRING;
        if (is_text && (value.type == KEEL_NONE || !value.text)) value = keel_string("");
        if (value.type != KEEL_NONE) KEEL_PUSH(*names, (keel_argument){field.name, value});
    }
    free(defaults);
}

void keel_event_add_names(keel_event_form form, const void *event, keel_event_names *names) {
    if (form.type) {
        add_struct_names(form.type, event, names);
        return;
    }
    const keel_event_config *declared =
        keel_config_data(form.config, KEEL_TYPE_OF(keel_event_config));
    const keel_named_event *named = event;
    KEEL_PUSH(*names,
              (keel_argument){"other", keel_node_value(named ? named->other : (keel_node){0})});
    for (size_t i = 0; i < declared->fields.count; i++) {
        const char *name = declared->fields.keys[i];
        keel_value given = named ? keel_event_field(named, name) : (keel_value){0};
        KEEL_PUSH(*names, (keel_argument){name, given.type == KEEL_NONE ? declared->fields.items[i]
                                                                        : given});
    }
}

keel_value keel_event_field(const keel_named_event *event, const char *name) {
    for (size_t i = 0; event && i < event->fields.count; i++) {
        if (keel_same(event->fields.keys[i], name)) return event->fields.items[i];
    }
    return (keel_value){0};
}

bool keel_event_admits(const keel_event_names *names, const char *word, keel_argument given,
                       keel_location where, keel_diag *diag) {
    static const char *const types[] = {"anything", "a bool",   "a number", "a vec2", "a vec3",
                                        "a vec4",   "a colour", "a string", "a node"};
    const keel_argument *field = keel_event_name(names, given.name);
    if (field && (given.value.type == field->value.type || !given.value.type)) return true;
    if (field) {
        keel_report(diag, KEEL_ERROR, where, "\"%s\" of the event \"%s\" takes %s, not %s",
                    given.name, word, types[field->value.type], types[given.value.type]);
        return false;
    }
    keel_guess guess = {.word = given.name};
    for (size_t i = 0; i < names->count; i++) keel_guess_offer(&guess, names->items[i].name);
    keel_report(diag, KEEL_ERROR, where, "the event \"%s\" has no field \"%s\"%s", word, given.name,
                keel_guess_hint(&guess));
    return false;
}
