/* Changes that keep an input's syntax, and so get past the parser. Each returns the new size, which
 * is at most `room`. They have the forms of libFuzzer's custom mutator and crossover. */
#ifndef KEEL_TESTS_FUZZ_TEXT_MUTATOR_H
#define KEEL_TESTS_FUZZ_TEXT_MUTATOR_H

#include <stddef.h>
#include <stdint.h>

/* Starts each file but the first, in an input that holds several. */
#define FUZZ_FILE_MARK "\n#> "

/* Gives a value an awkward replacement, or removes it. */
size_t fuzz_mutate_yaml(uint8_t *bytes, size_t size, size_t room, unsigned seed);

/* Copies a value of `other` to a like place. */
size_t fuzz_cross_yaml(const uint8_t *bytes, size_t size, const uint8_t *other, size_t other_size,
                       uint8_t *out, size_t room, unsigned seed);

/* Adds one of the lines of `choices`. */
size_t fuzz_add_line(uint8_t *bytes, size_t size, size_t room, const char *choices, unsigned seed);

/* libFuzzer's own changes to bytes. Only what libFuzzer calls may call it. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

#endif
