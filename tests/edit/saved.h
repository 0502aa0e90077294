#ifndef KEEL_TESTS_EDIT_SAVED_H
#define KEEL_TESTS_EDIT_SAVED_H

#include "config/yaml.h"
#include "support/test.h"

/* What the document's file would hold. It lives until the test ends. */
static inline const char *as_saved(const keel_yaml *yaml) {
    keel_text bytes = keel_text_encode(yaml->source->text, yaml->source->size, yaml->encoding);
    const char *saved = test_format("%s", bytes.bytes);
    keel_text_free(&bytes);
    return saved;
}

#endif
