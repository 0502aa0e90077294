/* An editor over a scratch project, called with no socket. */
#ifndef KEEL_TESTS_EDITOR_DESK_H
#define KEEL_TESTS_EDITOR_DESK_H

#include "editor/route.h"
#include "support/play.h"

typedef struct desk {
    const char *folder;
    keel_editor *editor;
    keel_answer answer; /* The last. */
    json_t *kept;       /* Every answer's JSON, which so lasts until desk_close. */
} desk;

/* A project with this MAIN_FILE; and any folder, as from play_project. Either may have errors. */
desk *desk_open(const char *config);
desk *desk_start(const char *folder);

/* With the game's C linked in, say. */
desk *desk_start_with(keel_app_desc desc);
void desk_close(desk *at);

/* A body is JSON with ' in place of ", and ` in place of ': desk_call(at, "a/b", "{'n': %d}", 1).
 * desk_call fails the test if it is refused, and desk_refusal if it is not. That gives each message
 * as `file:line:column: text`, on a line of its own. desk_try gives either outcome's JSON. */
json_t *desk_call(desk *at, const char *route, const char *format, ...) KEEL_PRINTF(3);
const char *desk_refusal(desk *at, const char *route, const char *format, ...) KEEL_PRINTF(3);
json_t *desk_try(desk *at, const char *route, const char *format, ...) KEEL_PRINTF(3);

/* desk_try for a body that is built, which it takes over. */
json_t *desk_send(desk *at, const char *route, json_t *body);

/* Polls the editor, and runs the game if there is one. */
void desk_run(desk *at, int frames);

/* Does that until the revision goes up, as it does when a change on disk has been seen. */
void desk_await_revision(desk *at);

/* What is at a path such as "fields.2.name", or NULL. */
json_t *desk_at(const json_t *json, const char *path);

/* The same as compact text, with sorted keys and ' for ". A string is bare; "" if there is none. */
const char *desk_text(const json_t *json, const char *path);

#define assert_json(json, path, want) assert_string_equal(desk_text(json, path), want)

#endif
