#include "editor/desk.h"

#include <keel/import.h>
#include <uv.h>

enum { PATIENCE_MS = 60000, NAP_MS = 5 };

desk *desk_start_with(keel_app_desc desc) {
    desk *at = keel_alloc(1, sizeof *at);
    keel_diag diag = {0};
    at->folder = desc.project;
    at->kept = json_array();
    at->editor = keel_editor_open(&desc, &diag);
    assert_silent(&diag);
    require(at->editor);
    return at;
}

desk *desk_start(const char *folder) {
    return desk_start_with((keel_app_desc){.project = folder,
                                           .reloads = true,
                                           .add_decoders = keel_import_register,
                                           .read_system = keel_import_read_system});
}

desk *desk_open(const char *config) { return desk_start(play_project("", config)); }

void desk_close(desk *at) {
    keel_editor_close(at->editor);
    keel_answer_free(&at->answer);
    json_decref(at->kept);
    free(at);
}

static json_t *ask(desk *at, const char *route, const char *body) {
    keel_answer *answer = &at->answer;
    keel_answer_free(answer);
    *answer = keel_editor_answer(at->editor, route, body, strlen(body));
    json_t *json = json_loads(answer->about ? answer->about : answer->bytes, JSON_ALLOW_NUL, NULL);
    require(json);
    json_array_append_new(at->kept, json);
    return json;
}

static void replace(char *text, char from, char to) {
    while ((text = strchr(text, from))) *text = to;
}

__attribute__((format(printf, 3, 0))) static json_t *
ask_formatted(desk *at, const char *route, const char *format, va_list arguments) {
    keel_text body = {0};
    keel_text_add(&body, " ");
    keel_text_vformat(&body, format, arguments);
    replace(body.bytes, '\'', '"');
    replace(body.bytes, '`', '\'');
    json_t *json = ask(at, route, body.bytes);
    keel_text_free(&body);
    return json;
}

static const char *list_messages(const json_t *refusal) {
    const json_t *messages = json_object_get(refusal, "messages");
    const char *text = "";
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        if (json_is_string(desk_at(message, "file"))) {
            text = test_format("%s%s:%s:%s: ", text, desk_text(message, "file"),
                               desk_text(message, "line"), desk_text(message, "column"));
        }
        text = test_format("%s%s\n", text, desk_text(message, "text"));
    }
    return text;
}

json_t *desk_try(desk *at, const char *route, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *json = ask_formatted(at, route, format, arguments);
    va_end(arguments);
    return json;
}

json_t *desk_call(desk *at, const char *route, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *json = ask_formatted(at, route, format, arguments);
    va_end(arguments);
    if (at->answer.status != KEEL_HTTP_OK)
        test_fail(__FILE__, __LINE__, "%s refused %s\n%s", route, format, list_messages(json));
    return json;
}

const char *desk_refusal(desk *at, const char *route, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *json = ask_formatted(at, route, format, arguments);
    va_end(arguments);
    if (at->answer.status == KEEL_HTTP_OK)
        test_fail(__FILE__, __LINE__, "%s accepted %s\n%s", route, format, desk_text(json, ""));
    return list_messages(json);
}

json_t *desk_send(desk *at, const char *route, json_t *body) {
    char *text = json_dumps(body, 0);
    require(text);
    json_decref(body);
    json_t *json = ask(at, route, text);
    free(text);
    return json;
}

void desk_run(desk *at, int frames) {
    for (int i = 0; i < frames; i++) {
        keel_editor_poll(at->editor);
        if (at->editor->app) keel_loop_advance(at->editor->app->loop);
    }
}

void desk_await_revision(desk *at) {
    uint64_t before = at->editor->revision;
    for (int waited = 0; at->editor->revision == before; waited += NAP_MS) {
        require(waited < PATIENCE_MS);
        uv_sleep(NAP_MS);
        desk_run(at, 1);
    }
}

json_t *desk_at(const json_t *json, const char *path) {
    while (json && *path) {
        size_t size = strcspn(path, ".");
        json = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                                   : json_object_getn(json, path, size);
        path += size + (path[size] == '.');
    }
    return (json_t *)json;
}

const char *desk_text(const json_t *json, const char *path) {
    json = desk_at(json, path);
    if (!json) return "";
    if (json_is_string(json)) return test_format("%s", json_string_value(json));
    char *text =
        json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    require(text);
    replace(text, '"', '\'');
    const char *kept = test_format("%s", text);
    free(text);
    return kept;
}
