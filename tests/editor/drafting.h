/* What the tests of unsaved files share. */
#ifndef KEEL_TESTS_EDITOR_DRAFTING_H
#define KEEL_TESTS_EDITOR_DRAFTING_H

#include "editor/desk.h"
#include "editor/drafts/drafts.h"

/* A scene whose nodes a, b and c are at these x, on lines 4, 5 and 6. */
const char *drafting_row(int a, int b, int c);

/* Where the running game has a node. */
double drafting_x(desk *at, const char *node);

/* A file's text as the editor has it. */
const char *drafting_text(desk *at, const char *file);

/* Each applies one change, and gives what was said: "" unless it was refused. */
const char *drafting_apply(desk *at, keel_draft_change change);
const char *drafting_write(desk *at, const char *file, const char *text);

#define TEXT(string) (&(keel_source){.text = (string), .size = strlen(string)})
#define EDITS(...)                                   \
    .edits = (const keel_draft_edit[]){__VA_ARGS__}, \
    .count = sizeof((const keel_draft_edit[]){__VA_ARGS__}) / sizeof(keel_draft_edit)

#define assert_written(at, file, text) assert_string_equal(drafting_write(at, file, text), "")
#define assert_state(at, path, want) assert_json(desk_call(at, "state", "{}"), path, want)

bool drafting_on_disk(const char *folder, const char *path);

#endif
