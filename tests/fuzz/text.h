/* What the targets that read text share. */
#ifndef KEEL_TESTS_FUZZ_TEXT_H
#define KEEL_TESTS_FUZZ_TEXT_H

#include "fuzz/support/fuzz.h"

#include <keel/reflect.h>

/* Requires that `diag` has an error if and only if the call failed, and that each message has words
 * and can be printed. Then clears it, and returns `succeeded`. */
bool fuzz_explained(bool succeeded, keel_diag *diag);

/* Requires the same type and the same bits, though any NaN is as good as another. */
void fuzz_require_same(keel_value a, keel_value b);

/* Each YAML sample in the manual. */
void fuzz_each_yaml_sample(void (*visit)(const char *text));

/* Keeps a game from the machine's speakers. */
void fuzz_mute(void);

#endif
