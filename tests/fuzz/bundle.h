/* Several files as one input. The first has no heading, and each other follows "\n==> PATH\n". */
#ifndef KEEL_TESTS_FUZZ_BUNDLE_H
#define KEEL_TESTS_FUZZ_BUNDLE_H

#include <keel/vfs.h>

#include "base/text.h"

void bundle_add(keel_text *bundle, const char *path, const void *bytes, size_t size);
void bundle_add_text(keel_text *bundle, const char *path, const char *text);

/* The files in memory, with the first at `first_path`. The caller releases it. */
keel_vfs *bundle_open(const uint8_t *bytes, size_t size, const char *first_path);

#endif
