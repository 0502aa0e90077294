/* The functions that C adds to the language. */
#include "base/diag.h"
#include "expr/builtins.h"
#include "expr/syntax.h"
#include "expr/token.h"

struct keel_functions {
    keel_map by_name;
    keel_arena descs; /* Programs point into it, so they never move. */
};

static void finish_functions(void *object) {
    keel_functions *functions = object;
    keel_map_free(&functions->by_name);
    keel_arena_free(&functions->descs);
}

keel_functions *keel_functions_create(void) {
    return keel_counted_create(sizeof(keel_functions), finish_functions);
}

static bool is_type(keel_value_type type) { return type > KEEL_NONE && type <= KEEL_STRING; }

/* Why the function cannot be added, or NULL. */
static const char *objection(const keel_functions *functions, const keel_function_desc *desc) {
    if (!desc->name || !*desc->name || desc->name[keel_name_size(desc->name)]) {
        return "a name is letters, digits and _, and does not start with a digit";
    }
    if (keel_builtin_find(desc->name) || keel_constant_named(desc->name).type != KEEL_NONE) {
        return "the name is built in";
    }
    if (keel_functions_find(functions, desc->name)) return "it has been added already";
    if (!desc->call) return "it has no .call";
    if (!is_type(desc->result)) return "it has no .result type";
    for (unsigned i = 0; i < KEEL_MAX_FUNCTION_ARGUMENTS; i++) {
        if (desc->arguments[i] == KEEL_NONE) continue;
        if (!is_type(desc->arguments[i]) || (i && desc->arguments[i - 1] == KEEL_NONE)) {
            return "one of its .arguments has no type";
        }
    }
    return NULL;
}

bool keel_functions_add(keel_functions *functions, const keel_function_desc *desc,
                        keel_diag *diag) {
    if (!KEEL_GIVEN(diag, desc, "desc")) return false;
    const char *reason = objection(functions, desc);
    if (reason) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "cannot add the function \"%s\": %s",
                         desc->name ? desc->name : "", reason);
    }
    keel_function_desc *copy = keel_arena_copy(&functions->descs, desc, sizeof *desc);
    copy->name = keel_arena_text(&functions->descs, desc->name);
    copy->doc = keel_arena_text(&functions->descs, desc->doc);
    keel_map_put_text(&functions->by_name, desc->name)->value = copy;
    return true;
}

const keel_function_desc *keel_functions_find(const keel_functions *functions, const char *name) {
    return functions ? keel_map_get_text(&functions->by_name, name) : NULL;
}

void keel_guess_function(keel_guess *guess, const keel_functions *functions) {
    for (size_t i = 0; functions && i < functions->by_name.count; i++) {
        keel_guess_offer(guess, functions->by_name.entries[i].key);
    }
}
