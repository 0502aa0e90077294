/* Reads a request's arguments. */
#include "base/accents.h"
#include "editor/route.h"

#include <math.h>

static json_t *given(const keel_exchange *exchange, const char *key) {
    json_t *json = json_object_get(exchange->in, key);
    return json_is_null(json) ? NULL : json;
}

/* For an argument that is not `what` it should be: whether that is because it was left out, and may
 * be. */
static bool excuse(keel_exchange *exchange, const char *key, keel_presence need, const char *what) {
    bool is_missing = !given(exchange, key);
    if (is_missing && need == KEEL_OPTIONAL) return true;
    exchange->status = KEEL_HTTP_BAD_REQUEST;
    keel_refuse(exchange, "\"%s\" %s %s", key, is_missing ? "is missing; it is" : "must be", what);
    return false;
}

bool keel_in_text(keel_exchange *exchange, const char *key, keel_presence need,
                  const char **value) {
    const json_t *json = given(exchange, key);
    if (!json_is_string(json)) return excuse(exchange, key, need, "a string");
    *value = json_string_value(json);
    /* All else is a name, or may hold one; `text` is a whole file. */
    if (!keel_same(key, "text")) *value = keel_composed(&exchange->arena, *value);
    return true;
}

bool keel_in_bool(keel_exchange *exchange, const char *key, keel_presence need, bool *value) {
    const json_t *json = given(exchange, key);
    if (!json_is_boolean(json)) return excuse(exchange, key, need, "true or false");
    *value = json_is_true(json);
    return true;
}

bool keel_in_number(keel_exchange *exchange, const char *key, keel_presence need, double *value) {
    const json_t *json = given(exchange, key);
    if (!json_is_number(json)) return excuse(exchange, key, need, "a number");
    *value = json_number_value(json);
    return true;
}

bool keel_in_object(keel_exchange *exchange, const char *key, keel_presence need, json_t **value) {
    json_t *json = given(exchange, key);
    if (!json_is_object(json)) return excuse(exchange, key, need, "an object");
    *value = json;
    return true;
}

bool keel_in_array(keel_exchange *exchange, const char *key, keel_presence need, json_t **value) {
    json_t *json = given(exchange, key);
    if (!json_is_array(json)) return excuse(exchange, key, need, "an array");
    *value = json;
    return true;
}

bool keel_in_count(keel_exchange *exchange, const char *key, keel_presence need, size_t most,
                   size_t *value) {
    const json_t *json = given(exchange, key);
    double number = json_is_number(json) ? json_number_value(json) : -1;
    most = KEEL_MIN(most, UINT32_MAX);
    if (number < 0 || number > (double)most || number != floor(number)) {
        return excuse(exchange, key, need,
                      keel_arena_format(&exchange->arena, "a whole number from 0 to %zu", most));
    }
    *value = (size_t)number;
    return true;
}
