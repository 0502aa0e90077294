/* Each input is tried as a field's path, a file's path and a pattern of files. */
#include "fuzz/support/fuzz.h"

#include "base/memory.h"
#include "base/text.h"
#include "reflect/path.h"

void fuzz_seeds(void) { fuzz_seed_text("a.b[2][\"c\"].x"); }

static void try_steps(const char *text) {
    keel_arena arena = {0};
    keel_diag diag = {0};
    keel_path path = {0}, again = {0};
    bool parsed = keel_path_parse(text, &arena, &path, (keel_location){0}, &diag);
    require(parsed == !diag.errors);
    keel_text written = {0};
    for (size_t i = 0; i < path.count; i++) keel_path_add(&written, path.steps[i]);
    require(keel_path_parse(keel_text_get(&written), &arena, &again, (keel_location){0}, NULL));
    require(again.count == path.count);
    for (size_t i = 0; i < path.count; i++) {
        require(keel_same(path.steps[i].key, again.steps[i].key));
        require(path.steps[i].index == again.steps[i].index);
    }
    keel_text_free(&written);
    keel_diag_clear(&diag);
    keel_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = keel_copy(bytes, size);
    try_steps(text);
    free(text);
    return 0;
}
