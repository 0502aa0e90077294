/* The editor's API, with no socket: a route's name and a JSON object go in, and an answer comes
 * out. See docs/editor-api.md. */
#ifndef KEEL_EDITOR_ROUTE_H
#define KEEL_EDITOR_ROUTE_H

#include "editor/editor.h"

#include <jansson.h>

typedef enum keel_http_status {
    KEEL_HTTP_OK = 200,
    KEEL_HTTP_BAD_REQUEST = 400,
    KEEL_HTTP_UNAUTHORIZED = 401,
    KEEL_HTTP_FORBIDDEN = 403,
    KEEL_HTTP_NOT_FOUND = 404,
    KEEL_HTTP_WRONG_METHOD = 405,
    KEEL_HTTP_CONFLICT = 409,
    KEEL_HTTP_TOO_LARGE = 413,
    KEEL_HTTP_REFUSED = 422,
    KEEL_HTTP_ENDING = 503
} keel_http_status;

/* One request, while its route works on it. */
typedef struct keel_exchange {
    keel_editor *editor;
    json_t *in;              /* An object. Its strings are UTF-8, with no NUL. */
    keel_diag diag;          /* Why it is refused. Dropped if it is not. */
    keel_arena arena;        /* Freed once it is answered. */
    keel_http_status status; /* Of a refusal; KEEL_HTTP_REFUSED unless the route sets another. */

    const char *type; /* These are set by keel_exchange_send_bytes. */
    void *bytes;
    size_t size;
} keel_exchange;

/* Runs between frames. Returns a new object, or NULL to refuse, with an error in `diag`. */
typedef json_t *keel_route_fn(keel_exchange *exchange);

typedef struct keel_route {
    const char *name; /* "group/verb". NULL ends a list. */
    keel_route_fn *answer;
    bool needs_game; /* It is refused while there is no app. */
} keel_route;

/* A part of the editor. Any member may be NULL. */
typedef struct keel_slice {
    const keel_route *routes;
    void (*open)(keel_editor *editor);  /* After the first try at starting the game. */
    void (*close)(keel_editor *editor); /* In the reverse order, while any app is still there. */
    void (*poll)(keel_editor *editor);  /* Once a frame, so it must cost next to nothing. */
    void (*add_state)(keel_editor *editor, json_t *state); /* Its keys of the route `state`. */
} keel_slice;

extern const keel_slice keel_drafts_slice, keel_browse_slice, keel_form_slice, keel_view_slice,
    keel_debug_slice;
extern const keel_slice *const keel_slices[];
extern const size_t keel_slice_count;

/* Reports an error that has no place, and returns NULL. */
json_t *keel_refuse(keel_exchange *exchange, const char *format, ...) KEEL_PRINTF(2);

/* Arguments. Each is false, with a message, if `key` has the wrong type, or is needed and is
 * missing or null. An optional one that is missing leaves `*value` alone. Results are borrowed. */
typedef enum keel_presence { KEEL_OPTIONAL, KEEL_NEEDED } keel_presence;

bool keel_in_text(keel_exchange *exchange, const char *key, keel_presence need, const char **value);
bool keel_in_bool(keel_exchange *exchange, const char *key, keel_presence need, bool *value);
bool keel_in_number(keel_exchange *exchange, const char *key, keel_presence need, double *value);
bool keel_in_object(keel_exchange *exchange, const char *key, keel_presence need, json_t **value);
bool keel_in_array(keel_exchange *exchange, const char *key, keel_presence need, json_t **value);

/* A whole number from 0 to `most`. */
bool keel_in_count(keel_exchange *exchange, const char *key, keel_presence need, size_t most,
                   size_t *value);

/* Makes `bytes`, which it takes over and frees, the answer's body. The small object that the route
 * returns then goes in the header Keel-Answer. `type` is a media type, and is not copied. */
void keel_exchange_send_bytes(keel_exchange *exchange, const char *type, void *bytes, size_t size);

/* As json_string, but bytes that are not UTF-8 become U+FFFD, and NULL gives null. Use it for all
 * that comes from a project: a file's name can be any bytes. */
json_t *keel_json_text(const char *text);

/* The text under a key, or NULL if there is none or `object` is no object. */
static inline const char *keel_json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* {severity, text, file, line, column}, and an array of those. */
json_t *keel_json_message(const keel_message *message);
json_t *keel_json_messages(const keel_diag *diag);

typedef struct keel_answer {
    keel_http_status status;
    const char *type;
    char *bytes;
    size_t size;
    char *about; /* The route's JSON, in ASCII, if `bytes` are something else; or NULL. */
} keel_answer;

/* Any `route` and `body` are safe. End the answer with keel_answer_free. */
keel_answer keel_editor_answer(keel_editor *editor, const char *route, const char *body,
                               size_t size);
keel_answer keel_answer_refusal(keel_http_status status, const char *text);
void keel_answer_free(keel_answer *answer);

#endif
