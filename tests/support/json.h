/* Writing and reading JSON in a test. */
#ifndef KEEL_TESTS_JSON_H
#define KEEL_TESTS_JSON_H

#include "support/test.h"

#include <jansson.h>

/* A copy with " in place of each ', which lives until the test ends. */
static inline const char *test_json_text(const char *text) {
    char *json = (char *)test_format("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
    return json;
}

/* Fails the test if it is not a number. */
static inline double test_json_number(const json_t *object, const char *key) {
    require(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

#endif
