#ifndef KEEL_TESTS_TOOLS_PROJECT_H
#define KEEL_TESTS_TOOLS_PROJECT_H

#include "support/command.h"

#include <jansson.h>

/* A new project: `config` is config/main.yaml, and the scene Main is in a file of its own. */
static inline const char *project_with(const char *config) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", "");
    test_write(folder, "config/main.yaml", config);
    test_write(folder, "config/scene.yaml", "scene: {Main: {}}\n");
    return folder;
}

/* What a call of `keel` that must succeed prints, and what one that must be refused says. */
#define printed(...) output_of(assert_status(test_keel(__VA_ARGS__), 0))
#define refusal(...) assert_status(test_keel(__VA_ARGS__), 1).err

static inline const char *output_of(test_outcome outcome) { return outcome.out; }

/* The part of a JSON text at a path of keys and indices, on one line; "" if there is none. */
#define json_at(text, ...) json_part(text, TEST_WORDS(__VA_ARGS__))

static inline const char *json_part(const char *text, const char *const *steps) {
    json_t *root = json_loads(text, JSON_DECODE_ANY, NULL), *at = root;
    require(root);
    for (; *steps; steps++) {
        at = json_is_array(at) ? json_array_get(at, strtoul(*steps, NULL, 10))
                               : json_object_get(at, *steps);
    }
    char *part = json_dumps(at, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    const char *kept = test_format("%s", part ? part : "");
    free(part);
    json_decref(root);
    return kept;
}

#endif
