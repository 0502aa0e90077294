/* What every step of the resolver shares: the pass, and checks on the shape of a value. */
#include "config/resolver.h"

enum { SMALLEST_TRIM = 64, UNSHARED_FACTOR = 32 };

keel_pass keel_pass_begin(keel_configs *configs, keel_diag *diag) {
    return (keel_pass){
        .configs = configs, .diag = diag, .number = ++configs->passes, .cache = &configs->cache};
}

bool keel_pass_end(keel_pass *pass) {
    for (size_t i = 0; i < pass->strays.count; i++) {
        keel_definition *stray = pass->strays.items[i];
        keel_release(stray->resolved);
        stray->resolved = NULL;
        keel_release(stray->sheet);
    }
    for (size_t i = 0; i < pass->held.count; i++) keel_release(pass->held.items[i]);
    keel_arena_free(&pass->scratch);
    keel_map_free(&pass->files);
    keel_map_free(&pass->missing);
    KEEL_ARRAY_FREE(pass->chain);
    KEEL_ARRAY_FREE(pass->strays);
    KEEL_ARRAY_FREE(pass->held);
    KEEL_ARRAY_FREE(pass->needs);
    KEEL_ARRAY_FREE(pass->picks);
    keel_configs *configs = pass->configs;
    if (configs->cache.count > configs->trim_at + SMALLEST_TRIM) keel_configs_trim(configs);
    return pass->errors == 0;
}

bool keel_pass_spend(keel_pass *pass, size_t values, keel_location where) {
    size_t most = KEEL_MOST_MADE + KEEL_MOST_MADE_OF_EACH * pass->configs->load.written;
    /* Looking for references shares less, and must not miss any in a project that loads. */
    if (pass->recorder) most += KEEL_MOST_MADE + UNSHARED_FACTOR * (most - KEEL_MOST_MADE);
    pass->made += values;
    if (pass->made > most && !pass->overspent) {
        pass->overspent = true;
        keel_report(pass->diag, KEEL_ERROR, where,
                    "the configs expand to too many values, counting this: the limit is %d, plus "
                    "%d for each one written; use \"repeat\" for copies",
                    KEEL_MOST_MADE, KEEL_MOST_MADE_OF_EACH);
    }
    pass->errors += pass->overspent;
    return !pass->overspent;
}

/* Each broken value of a file asks for its mistakes, and is answered by the first telling. All the
 * files that there is no room for have the same mistake. */
static bool is_first_telling(keel_pass *pass, const keel_sheet *sheet) {
    uint64_t key[] = {(uintptr_t)sheet, sheet->need, sheet->diag.count};
    size_t before = pass->missing.count;
    keel_map_put(&pass->missing, key, sheet->crowded_out ? 0 : sizeof key);
    return pass->missing.count > before;
}

bool keel_pass_tell(keel_pass *pass, const keel_sheet *sheet) {
    if (sheet->diag.count && is_first_telling(pass, sheet))
        keel_diag_append(pass->diag, &sheet->diag);
    pass->errors += sheet->diag.errors;
    return sheet->diag.errors == 0;
}

void keel_hold(keel_pass *pass, const void *counted) { KEEL_PUSH(pass->held, counted); }

void keel_hold_sheet(keel_instance *instance, keel_sheet *sheet) {
    keel_pass *pass = instance->pass;
    for (size_t i = instance->first_held; i < pass->held.count; i++) {
        if (pass->held.items[i] == sheet) return;
    }
    keel_hold(pass, keel_retain(sheet));
    KEEL_PUSH(pass->needs, sheet->need);
}

void keel_add_needs(keel_pass *pass, const keel_resolved *from) {
    for (size_t i = 0; i < from->need_count; i++) KEEL_PUSH(pass->needs, from->needs[i]);
}

bool keel_is_usable(keel_pass *pass, keel_written value, const char *what) {
    const keel_yaml_node *node = value.node;
    if (node->broken) {
        keel_pass_tell(pass, value.env->sheet);
        return false;
    }
    if (!keel_yaml_is_empty(node)) return true;
    if (node->commented) {
        return KEEL_MISTAKE(pass, node->where,
                            "\"%s\" has no value, since YAML reads # as a comment; put quotes "
                            "round a colour, as in \"#ff0000\"",
                            what);
    }
    return KEEL_MISTAKE(
        pass, node->where,
        "\"%s\" has no value; write one, or {} for the defaults, or null to reset it", what);
}

bool keel_is_mapping(keel_pass *pass, keel_written value, const char *what, const char *example) {
    if (!keel_is_usable(pass, value, what)) return false;
    return value.node->form == KEEL_YAML_MAP ||
           KEEL_MISTAKE(pass, value.node->where, "\"%s\" takes a mapping, such as %s", what,
                        example);
}

bool keel_is_text(keel_pass *pass, keel_written value, const char *what) {
    if (!keel_is_usable(pass, value, what)) return false;
    return value.node->form == KEEL_YAML_SCALAR ||
           KEEL_MISTAKE(pass, value.node->where, "\"%s\" takes text, not a %s", what,
                        value.node->form == KEEL_YAML_MAP ? "mapping" : "list");
}

keel_yaml_node keel_made_scalar(keel_arena *arena, const char *text, const keel_yaml_node *place) {
    keel_yaml_node node = {.style = KEEL_YAML_DOUBLE_QUOTED, .made = true};
    node.text = *text == '=' ? keel_arena_format(arena, "=%s", text) : keel_arena_text(arena, text);
    if (place) {
        node.where = place->where;
        node.start = place->start;
        node.end = place->end;
    }
    return node;
}
