/* The list of problems: what is wrong with the files and the C now, and what the run has said. */
#include "editor/drafts/state.h"

#include "base/diag.h"
#include "config/references.h"
#include "editor/drafts/lines.h"

enum { MOST_LISTED = 500 };

static void replace(keel_diag *diag, const keel_diag *with) {
    keel_diag_clear(diag);
    keel_diag_append(diag, with);
}

static void append_one(keel_diag *diag, keel_message message) {
    keel_diag_append(diag, &(keel_diag){.messages = &message, .count = 1});
}

static void hear_run(keel_editor *editor) {
    keel_drafts *drafts = editor->drafts;
    const keel_diag *said = editor->app ? editor->app->diag : NULL;
    for (; said && drafts->heard < said->count; drafts->heard++)
        append_one(&drafts->of_run, said->messages[drafts->heard]);
}

/* A quote has no line break. */
static bool is_quoted(keel_line line, const char *quote) {
    while (line.size && strchr("\r\n", line.text[line.size - 1])) line.size--;
    return keel_same_line(line, (keel_line){quote, strlen(quote)});
}

/* The nearest line that reads as the message's did; 0 if none does. */
static uint32_t find_line(const keel_lines *lines, const keel_message *message) {
    for (size_t far = 0; far < KEEL_MAX(lines->count, message->line); far++) {
        size_t near[] = {message->line - 1 + far, message->line - 1 - far};
        for (size_t i = 0; i < KEEL_COUNT(near); i++) {
            if (near[i] < lines->count && is_quoted(lines->items[near[i]], message->quote))
                return (uint32_t)near[i] + 1;
        }
    }
    return 0;
}

/* The run says each thing once, so a message stays for as long as the line that it points at. */
static void follow_lines(keel_editor *editor, keel_diag *kept) {
    keel_diag old = *kept;
    *kept = (keel_diag){0};
    const char *file = NULL;
    keel_bytes *bytes = NULL;
    keel_lines lines = {0};
    bool stays = true;
    for (size_t i = 0; i < old.count; i++) {
        keel_message message = old.messages[i];
        bool has_line = message.quote && message.file && keel_is_yaml_path(message.file);
        if (has_line && !keel_same(file, message.file)) {
            keel_release(bytes);
            KEEL_ARRAY_FREE(lines);
            bytes = keel_drafts_read_text(editor, file = message.file, NULL);
            lines = keel_lines_split(bytes);
        }
        if (has_line) message.line = find_line(&lines, &message);
        if (message.severity != KEEL_NOTE) stays = !has_line || message.line;
        if (stays) append_one(kept, message);
    }
    keel_release(bytes);
    KEEL_ARRAY_FREE(lines);
    keel_diag_clear(&old);
}

void keel_problems_reloaded(keel_editor *editor, bool taken, const keel_diag *said) {
    editor->drafts->is_behind = !taken;
    replace(&editor->drafts->of_files, said);
    hear_run(editor);
    follow_lines(editor, &editor->drafts->of_run);
    follow_lines(editor, &editor->drafts->of_check);
}

static void on_reload(void *user, bool taken, const keel_diag *said) {
    keel_editor *editor = user;
    editor->revision++;
    keel_problems_reloaded(editor, taken, said);
}

static void on_build(void *user, bool swapped, const keel_diag *said) {
    keel_editor *editor = user;
    replace(&editor->drafts->of_code, swapped ? &(keel_diag){0} : said);
    if (swapped) on_reload(editor, true, said);
    editor->revision += !swapped && said->count;
}

void keel_problems_listen(keel_editor *editor) {
    if (editor->app) editor->app->observer = (keel_reload_observer){on_reload, on_build, editor};
}

const keel_diag *keel_problems_of_files(const keel_editor *editor) {
    return editor->app ? &editor->drafts->of_files : &editor->said;
}

/* `*of_files` is how many of the first are about the files as they are now. */
static keel_diag gather(keel_editor *editor, size_t *of_files) {
    const keel_drafts *drafts = editor->drafts;
    hear_run(editor);
    keel_diag all = {0};
    keel_diag_append(&all, keel_problems_of_files(editor));
    *of_files = all.count;
    const keel_diag *rest[] = {&drafts->of_code, &drafts->of_opening, &drafts->of_journal,
                               &drafts->of_check, &drafts->of_run};
    for (size_t i = 0; i < KEEL_COUNT(rest); i++) keel_diag_append(&all, rest[i]);
    return all;
}

json_t *keel_problems_count(keel_editor *editor) {
    size_t of_files, warnings = 0;
    keel_diag all = gather(editor, &of_files);
    for (size_t i = 0; i < all.count; i++) warnings += all.messages[i].severity == KEEL_WARNING;
    json_t *counts =
        json_pack("{sI sI}", "errors", (json_int_t)all.errors, "warnings", (json_int_t)warnings);
    keel_diag_clear(&all);
    return counts;
}

/* `files` keeps each file's keel_yaml, or NULL, from one message to the next. */
static json_t *describe(keel_editor *editor, const keel_message *message, keel_map *files) {
    json_t *json = keel_json_message(message);
    json_object_set_new(json, "quote", keel_json_text(message->quote));
    if (!message->file || !keel_is_yaml_path(message->file)) return json;
    size_t known = files->count;
    keel_map_entry *entry = keel_map_put_text(files, message->file);
    if (files->count > known) entry->value = keel_drafts_read(editor, message->file, NULL);
    if (entry->value && message->line)
        keel_json_add_field_at(json, entry->value, message->line, message->column);
    return json;
}

json_t *keel_problems_list(keel_exchange *exchange) {
    keel_editor *editor = exchange->editor;
    size_t of_files;
    keel_diag all = gather(editor, &of_files);
    json_t *problems = json_array();
    keel_map files = {0};
    size_t listed = KEEL_MIN(all.count, MOST_LISTED), more = all.count - listed;
    for (size_t i = 0; i < listed; i++) {
        json_t *problem = describe(editor, &all.messages[i], &files);
        bool blocks = i < of_files && all.messages[i].severity == KEEL_ERROR;
        json_object_set_new(problem, "blocks", json_boolean(blocks));
        json_array_append_new(problems, problem);
    }
    for (size_t i = 0; i < files.count; i++) keel_release(files.entries[i].value);
    keel_map_free(&files);
    keel_diag_clear(&all);
    return json_pack("{so sI}", "problems", problems, "more", (json_int_t)more);
}

/* In a project of its own, since a checked one goes on minding the files that nothing uses. */
json_t *keel_problems_check(keel_exchange *exchange) {
    keel_editor *editor = exchange->editor;
    keel_project_desc desc = keel_editor_project_desc(editor);
    desc.game = keel_editor_project(editor)->game;
    desc.compiles = false;
    keel_diag *found = &editor->drafts->of_check;
    keel_diag_clear(found);
    keel_project *project = keel_project_open(&desc, found);
    if (project) keel_project_check(project, found);
    keel_project_close(project);
    return keel_problems_list(exchange);
}

json_t *keel_problems_clear(keel_exchange *exchange) {
    keel_drafts *drafts = exchange->editor->drafts;
    hear_run(exchange->editor);
    keel_diag_clear(&drafts->of_run);
    keel_diag_clear(&drafts->of_check);
    keel_diag_clear(&drafts->of_opening);
    return keel_problems_list(exchange);
}
