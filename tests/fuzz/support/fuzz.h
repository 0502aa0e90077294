/* What a fuzz target defines, and what it may use. Each tests/fuzz/NAME_fuzz.c is built into
 * libFuzzer by `make fuzz`, and into a test that replays known inputs by `make test`. */
#ifndef KEEL_TESTS_FUZZ_H
#define KEEL_TESTS_FUZZ_H

#include "support/test.h"

/* Tries one input, with `require` for what must hold, and returns 0. It leaves nothing behind that
 * changes the next input's result: if it used test_format or test_folder, it calls test_clean_up.
 */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Names the inputs to start from, with the calls below. */
void fuzz_seeds(void);

void fuzz_seed(const void *bytes, size_t size);
void fuzz_seed_text(const char *text);

/* Each file that a shell pattern matches in the checkout; there must be one. */
void fuzz_seed_files(const char *pattern);

typedef void fuzz_visitor(const char *path, const uint8_t *bytes, size_t size);

/* The same files, for a target that makes its seeds out of them. Returns how many there were. */
size_t fuzz_each_file(const char *pattern, fuzz_visitor *visit);

/* Calls fuzz_seeds, and hands each seed to `visit`. */
void fuzz_each_seed(fuzz_visitor *visit);

/* A scratch folder that lasts as long as the process. */
const char *fuzz_folder(void);

#endif
