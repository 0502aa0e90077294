#include "app/input_names.h"

#include "base/diag.h"
#include "base/map.h"
#include "expr/token.h"

static const char *const suffixes[KEEL_SYMBOLS_PER_ACTION] = {"", "_pressed", "_released"};

static int index_in(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (keel_same(names[i], name)) return (int)i;
    }
    return -1;
}

int keel_action_index(const keel_input_settings *settings, const char *name) {
    return index_in(settings->actions.keys, settings->actions.count, name);
}

int keel_axis_index(const keel_input_settings *settings, const char *name) {
    return index_in(settings->axes.keys, settings->axes.count, name);
}

void keel_guess_input(keel_guess *guess, const keel_input_settings *settings) {
    for (size_t i = 0; i < settings->actions.count; i++)
        keel_guess_offer(guess, settings->actions.keys[i]);
    for (size_t i = 0; i < settings->axes.count; i++)
        keel_guess_offer(guess, settings->axes.keys[i]);
}

const keel_argument *keel_input_symbols(const keel_input_settings *settings, keel_arena *arena,
                                        size_t *count) {
    *count = settings->actions.count * KEEL_SYMBOLS_PER_ACTION + settings->axes.count;
    keel_argument *symbols = keel_arena_alloc(arena, *count, sizeof *symbols), *next = symbols;
    for (size_t i = 0; i < settings->actions.count; i++) {
        for (size_t s = 0; s < KEEL_SYMBOLS_PER_ACTION; s++) {
            const char *name =
                keel_arena_format(arena, "%s%s", settings->actions.keys[i], suffixes[s]);
            *next++ = (keel_argument){name, keel_bool(false)};
        }
    }
    for (size_t i = 0; i < settings->axes.count; i++)
        *next++ = (keel_argument){keel_arena_text(arena, settings->axes.keys[i]), keel_number(0)};
    return symbols;
}

static const keel_setting *maker_in(const keel_setting *group, size_t symbols_each,
                                    const char *symbol) {
    for (size_t i = 0; group && i < group->count; i++) {
        const char *name = group->items[i].key;
        if (keel_starts_with(symbol, name) &&
            index_in(suffixes, symbols_each, symbol + strlen(name)) >= 0)
            return &group->items[i];
    }
    return NULL;
}

const keel_setting *keel_input_maker_of(const keel_config *config, const char *symbol) {
    const keel_setting *input = config ? keel_setting_find(&config->settings, "input") : NULL;
    if (!input) return NULL;
    const keel_setting *action =
        maker_in(keel_setting_find(input, "actions"), KEEL_SYMBOLS_PER_ACTION, symbol);
    return action ? action : maker_in(keel_setting_find(input, "axes"), 1, symbol);
}

typedef struct {
    keel_map taken; /* From each root symbol to the setting that makes it. */
    keel_diag *diag;
} checker;

static bool check_spelling(const keel_setting *input, keel_diag *diag) {
    static const char *const built_in[] = {"time", "tick", "dt",   "age",   "seed",
                                           "pi",   "tau",  "true", "false", "self"};
    if (index_in(built_in, KEEL_COUNT(built_in), input->key) >= 0) {
        return KEEL_FAIL(diag, input->where,
                         "\"%s\" is built in, so an action or axis cannot have that name",
                         input->key);
    }
    return (*input->key && !input->key[keel_name_size(input->key)]) ||
           KEEL_FAIL(diag, input->where,
                     "an expression could not read \"%s\"; name it with letters, digits and _, "
                     "starting with a letter",
                     input->key);
}

static bool claim(checker *c, const keel_setting *input, const char *suffix) {
    keel_text name = {0};
    keel_text_format(&name, "%s%s", input->key, suffix);
    keel_map_entry *entry = keel_map_put_text(&c->taken, keel_text_get(&name));
    keel_text_free(&name);
    const keel_setting *other = entry->value;
    if (!other) {
        entry->value = (void *)input;
        return true;
    }
    keel_report(c->diag, KEEL_ERROR, input->where,
                "expressions read this as the root symbol \"%s\", which is taken; rename one of "
                "the two",
                entry->key);
    keel_report(c->diag, KEEL_NOTE, other->where, "\"%s\" is here, under \"%s\"", other->key,
                other->field->name);
    return false;
}

static bool check_group(checker *c, const keel_setting *group, size_t most, size_t symbols_each) {
    if (!group) return true;
    if (group->count > most) {
        return KEEL_FAIL(c->diag, group->items[most].where, "there can be at most %zu %s", most,
                         group->key);
    }
    bool good = true;
    for (size_t i = 0; i < group->count; i++) {
        bool usable = check_spelling(&group->items[i], c->diag);
        for (size_t s = 0; usable && s < symbols_each; s++)
            usable = claim(c, &group->items[i], suffixes[s]);
        good &= usable;
    }
    return good;
}

bool keel_input_check_names(const keel_config *config, keel_diag *diag) {
    const keel_setting *input = keel_setting_find(&config->settings, "input");
    const keel_setting *symbols = keel_setting_find(&config->settings, "symbols");
    if (!input) return true;
    checker c = {.diag = diag};
    for (size_t i = 0; symbols && i < symbols->count; i++)
        keel_map_put_text(&c.taken, symbols->items[i].key)->value = (void *)&symbols->items[i];
    bool good = check_group(&c, keel_setting_find(input, "actions"), KEEL_MOST_ACTIONS,
                            KEEL_SYMBOLS_PER_ACTION);
    good &= check_group(&c, keel_setting_find(input, "axes"), KEEL_MOST_AXES, 1);
    keel_map_free(&c.taken);
    return good;
}
