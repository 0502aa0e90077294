/* Without libFuzzer: gives a target the inputs that once broke it, its seeds, and the same few
 * mutations of them each time. */
#include "fuzz/support/fuzz.h"

#include "base/array.h"

enum { MUTATIONS = 300, MOST_CHANGES = 3, LONGEST_SPAN = 24 };

typedef struct {
    uint8_t *bytes;
    size_t size;
} input;

static KEEL_ARRAY(input) seeds;

static void replay(const char *path, const uint8_t *bytes, size_t size) {
    print_message("%s\n", path);
    LLVMFuzzerTestOneInput(bytes, size);
}

TEST(inputs_that_once_failed_pass) { fuzz_each_file("tests/fuzz/found/" FUZZ_NAME "/*", replay); }

static void keep_seed(const char *path, const uint8_t *bytes, size_t size) {
    (void)path;
    KEEL_PUSH(seeds, (input){keel_copy(bytes, size), size});
}

/* Puts `size` bytes in the place of `old` bytes. The block is exact, so that ASan sees overruns. */
static void splice(input *into, size_t at, size_t old, const uint8_t *bytes, size_t size) {
    input made = {.size = into->size - old + size};
    made.bytes = keel_resize(NULL, KEEL_MAX(made.size, 1), 1);
    memcpy(made.bytes, into->bytes, at);
    memcpy(made.bytes + at, bytes, size);
    memcpy(made.bytes + at + size, into->bytes + at + old, into->size - at - old);
    free(into->bytes);
    *into = made;
}

static void mutate(input *it, uint64_t *random) {
    const input *other = &seeds.items[test_below(random, seeds.count)];
    size_t at = test_below(random, it->size + 1), from = test_below(random, other->size + 1);
    size_t span = 1 + test_below(random, LONGEST_SPAN);
    size_t old = KEEL_MIN(span, it->size - at), taken = KEEL_MIN(span, other->size - from);
    uint8_t byte = (uint8_t)test_below(random, 256);
    switch (test_below(random, 5)) {
    case 0: splice(it, at, KEEL_MIN(old, 1), &byte, 1); break;
    case 1: splice(it, at, old, &byte, 0); break;
    case 2: splice(it, at, it->size - at, &byte, 0); break;
    case 3: splice(it, at, 0, other->bytes + from, taken); break;
    default: splice(it, at, old, other->bytes + from, taken); break;
    }
}

TEST(seeds_and_their_mutations_pass) {
    fuzz_each_seed(keep_seed);
    require(seeds.count);
    for (size_t i = 0; i < seeds.count; i++) {
        LLVMFuzzerTestOneInput(seeds.items[i].bytes, seeds.items[i].size);
    }
    uint64_t random = 1;
    for (size_t i = 0; i < MUTATIONS; i++) {
        input it = seeds.items[i % seeds.count];
        it.bytes = keel_copy(it.bytes, it.size);
        for (size_t left = 1 + test_below(&random, MOST_CHANGES); left--;) mutate(&it, &random);
        LLVMFuzzerTestOneInput(it.bytes, it.size);
        free(it.bytes);
    }
    for (size_t i = 0; i < seeds.count; i++) free(seeds.items[i].bytes);
    KEEL_ARRAY_FREE(seeds);
}
