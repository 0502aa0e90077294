/* keel check: every mistake in a project. */
#include "cli/cli.h"

/* Text that is not UTF-8, as a file's name may be, keeps only its ASCII. */
static json_t *json_of_text(const char *text) {
    json_t *string = text ? json_string(text) : json_null();
    if (string) return string;
    char *plain = keel_copy_text(text);
    for (char *at = plain; *at; at++) {
        if (*at & 0x80) *at = '?';
    }
    string = json_string(plain);
    free(plain);
    return string;
}

static json_t *describe_message(const keel_message *message) {
    static const char *const severities[] = {"error", "warning", "note"};
    return json_pack("{s:s, s:o, s:I, s:I, s:o}", "severity", severities[message->severity], "file",
                     json_of_text(message->file), "line", (json_int_t)message->line, "column",
                     (json_int_t)message->column, "text", json_of_text(message->text));
}

/* Takes the messages, which would otherwise go to standard error. */
static bool write_messages(keel_call *call) {
    json_t *messages = json_array();
    for (size_t i = 0; i < call->diag.count; i++) {
        json_array_append_new(messages, describe_message(&call->diag.messages[i]));
    }
    json_t *report =
        json_pack("{s:I, s:o}", "errors", (json_int_t)call->diag.errors, "messages", messages);
    keel_diag_clear(&call->diag);
    return keel_call_write_json(call, report, "-");
}

static int check(keel_call *call) {
    keel_project *project =
        keel_call_open_project(call, call->words.count ? call->words.items[0] : ".");
    bool good = project && keel_project_check(project, &call->diag);
    keel_project_close(project);
    if (keel_call_option(call, "--json")) good &= write_messages(call);
    return good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

const keel_command keel_check_command = {
    .name = "check",
    .usage = "[PROJECT] [--json]",
    .summary = "Lists every mistake in a project, in unused configs too.",
    .most_words = 1,
    .options = (const keel_option[]){{"--json", NULL, "Prints the messages as JSON"}, {0}},
    .run = check};
