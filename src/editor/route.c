/* Finds a request's route, and makes an answer of what that returns. */
#include "editor/route.h"

#include "base/diag.h"

#define JSON_TYPE "application/json"

json_t *keel_json_text(const char *text) {
    if (!text) return json_null();
    json_t *json = json_string(text);
    if (json) return json;
    keel_text mended = {0};
    while (*text) keel_text_add_character(&mended, keel_utf8_next(&text));
    json = json_string(keel_text_get(&mended));
    keel_text_free(&mended);
    return json;
}

json_t *keel_json_message(const keel_message *message) {
    static const char *const severities[] = {
        [KEEL_ERROR] = "error", [KEEL_WARNING] = "warning", [KEEL_NOTE] = "note"};
    return json_pack("{ss so so sI sI}", "severity", severities[message->severity], "text",
                     keel_json_text(message->text), "file", keel_json_text(message->file), "line",
                     (json_int_t)message->line, "column", (json_int_t)message->column);
}

json_t *keel_json_messages(const keel_diag *diag) {
    json_t *messages = json_array();
    for (size_t i = 0; i < diag->count; i++)
        json_array_append_new(messages, keel_json_message(&diag->messages[i]));
    return messages;
}

json_t *keel_refuse(keel_exchange *exchange, const char *format, ...) {
    keel_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(&text, format, arguments);
    va_end(arguments);
    keel_report(&exchange->diag, KEEL_ERROR, KEEL_NOWHERE, "%s", keel_text_get(&text));
    keel_text_free(&text);
    return NULL;
}

void keel_exchange_send_bytes(keel_exchange *exchange, const char *type, void *bytes, size_t size) {
    free(exchange->bytes);
    exchange->type = type;
    exchange->bytes = bytes;
    exchange->size = size;
}

/* Takes over `json`. */
static char *write_json(json_t *json, size_t flags) {
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | flags);
    json_decref(json);
    return text ? text : keel_copy_text("null");
}

static keel_answer json_answer(keel_http_status status, json_t *json) {
    char *text = write_json(json, 0);
    return (keel_answer){.status = status, .type = JSON_TYPE, .bytes = text, .size = strlen(text)};
}

static keel_answer refusal(keel_http_status status, const keel_diag *diag) {
    const char *first = "the request was refused";
    for (size_t i = diag->count; i-- > 0;) {
        if (diag->messages[i].severity == KEEL_ERROR) first = diag->messages[i].text;
    }
    return json_answer(status, json_pack("{so so}", "error", keel_json_text(first), "messages",
                                         keel_json_messages(diag)));
}

keel_answer keel_answer_refusal(keel_http_status status, const char *text) {
    keel_message message = {.severity = KEEL_ERROR, .text = text};
    return refusal(status, &(keel_diag){.messages = &message, .count = 1});
}

void keel_answer_free(keel_answer *answer) {
    free(answer->bytes);
    free(answer->about);
    *answer = (keel_answer){0};
}

static const keel_route *find_route(keel_exchange *exchange, const char *name) {
    keel_guess guess = {.word = name};
    for (size_t i = 0; i < keel_slice_count; i++) {
        for (const keel_route *route = keel_slices[i]->routes; route && route->name; route++) {
            if (keel_same(route->name, name)) return route;
        }
    }
    for (size_t i = 0; i < keel_slice_count; i++) {
        for (const keel_route *route = keel_slices[i]->routes; route && route->name; route++)
            keel_guess_offer(&guess, route->name);
    }
    exchange->status = KEEL_HTTP_NOT_FOUND;
    keel_refuse(exchange, "there is no route \"%s\"%s", name, keel_guess_hint(&guess));
    return NULL;
}

static bool read_body(keel_exchange *exchange, const char *body, size_t size) {
    json_error_t error = {0};
    exchange->in = size ? json_loadb(body, size, JSON_DECODE_ANY, &error) : json_object();
    if (json_is_object(exchange->in)) return true;
    exchange->status = KEEL_HTTP_BAD_REQUEST;
    if (exchange->in) {
        keel_refuse(exchange, "the body must be a JSON object");
    } else {
        keel_refuse(exchange, "the body is not JSON: %s, at byte %d", error.text, error.position);
    }
    return false;
}

static json_t *follow(keel_exchange *exchange, const char *name, const char *body, size_t size) {
    const keel_route *route = find_route(exchange, name);
    if (!route || !read_body(exchange, body, size)) return NULL;
    if (!route->needs_game || exchange->editor->app) return route->answer(exchange);
    exchange->status = KEEL_HTTP_CONFLICT;
    return keel_refuse(exchange, "the game starts once the project's errors are mended");
}

keel_answer keel_editor_answer(keel_editor *editor, const char *route, const char *body,
                               size_t size) {
    keel_exchange exchange = {.editor = editor, .status = KEEL_HTTP_REFUSED};
    json_t *out = follow(&exchange, route, body, size);
    keel_answer answer;
    if (out && exchange.type) {
        answer = (keel_answer){KEEL_HTTP_OK, exchange.type, exchange.bytes, exchange.size,
                               write_json(out, JSON_ENSURE_ASCII)};
    } else {
        answer = out ? json_answer(KEEL_HTTP_OK, out) : refusal(exchange.status, &exchange.diag);
        free(exchange.bytes);
    }
    json_decref(exchange.in);
    keel_diag_clear(&exchange.diag);
    keel_arena_free(&exchange.arena);
    return answer;
}
