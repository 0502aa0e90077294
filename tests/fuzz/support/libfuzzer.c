/* Under libFuzzer: writes the target's seeds to the folder that KEEL_FUZZ_CORPUS names. */
#include "fuzz/support/fuzz.h"

static const char *corpus;

static void write_seed(const char *path, const uint8_t *bytes, size_t size) {
    (void)path;
    static unsigned count;
    char name[32];
    snprintf(name, sizeof name, "seed-%u", count++);
    test_write_bytes(corpus, name, bytes, size);
}

int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count, (void)words;
    corpus = getenv("KEEL_FUZZ_CORPUS");
    if (corpus) fuzz_each_seed(write_seed);
    test_clean_up();
    return 0;
}
