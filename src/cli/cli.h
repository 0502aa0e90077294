/* What the commands share: reading their words, and writing their results. */
#ifndef KEEL_CLI_CLI_H
#define KEEL_CLI_CLI_H

#include "app/project.h"
#include "app/report.h"

enum { KEEL_EXIT_OK, KEEL_EXIT_MISTAKE, KEEL_EXIT_WRONG_CALL };

typedef struct keel_option {
    const char *name;  /* With its dashes. NULL ends a list. */
    const char *value; /* What follows it, as the help shows that; NULL for a switch. */
    const char *help;
} keel_option;

typedef struct keel_given {
    const char *option, *value;
} keel_given;

typedef struct keel_call keel_call;

typedef struct keel_command {
    const char *name, *usage, *summary;
    size_t least_words, most_words;
    const keel_option *options, *more_options; /* Either may be NULL. */
    int (*run)(keel_call *call);
    bool stands_alone; /* It is a program, and not a word after `keel`. */
} keel_command;

struct keel_call {
    const keel_command *command;
    KEEL_ARRAY(const char *) words;
    KEEL_ARRAY(keel_given) options;
    keel_diag diag; /* Printed when the command returns. */
    keel_arena arena;
};

/* Runs a command on the words after its name, prints its messages, and gives its exit status. */
int keel_command_run(const keel_command *command, int count, char **words);
bool keel_asks_for_help(const char *word);

/* Reads the words after the command's name. Returns false after a wrong call's message. */
bool keel_call_parse(keel_call *call, int count, char **words);

/* The value last given to an option, "" for a switch, or NULL if it was not given. */
const char *keel_call_option(const keel_call *call, const char *name);

/* Each NAME=VALUE given to an option, with VALUE as a string. False after a wrong call's message.
 */
bool keel_call_arguments(keel_call *call, const char *name, keel_argument **arguments,
                         size_t *count);

/* Says what is wrong with the call and how it goes, and returns KEEL_EXIT_WRONG_CALL. */
int keel_call_refuse(const keel_call *call, const char *format, ...) KEEL_PRINTF(2);

void keel_command_write_help(const keel_command *command, FILE *stream);

/* Opens a project with every decoder; see keel_project_open. */
keel_project *keel_call_open_project(keel_call *call, const char *root);

/* Splits a file's system path into the folder to open, which is the project round the file if
 * there is one, and its path in there. False, with a message, if there is no such file. */
bool keel_call_locate(keel_call *call, const char *file, const char **root, const char **path);

/* With no more digits than its numbers need. The caller frees it. */
char *keel_json_exact_text(const json_t *json, bool indented);

/* Writes `json` to a system path, or "-" for standard output, and frees it. */
bool keel_call_write_json(keel_call *call, json_t *json, const char *path);

/* Runs an app by the options that `run`, `view` and a shipped game share. */
extern const keel_option keel_run_options[];
int keel_run_app(keel_call *call, keel_app_desc desc);

/* Something that goes along with a run by the clock, and has its time between frames. */
typedef struct keel_companion {
    void (*join)(void *user, keel_app *app);
    void (*pass_time)(void *user, uint64_t nanoseconds); /* In place of sleeping. */
    void (*leave)(void *user); /* If it joined: after the last frame, before the run's files. */
    void *user;
} keel_companion;

int keel_run_app_with(keel_call *call, keel_app_desc desc, const keel_companion *companion);

/* The options that `run` has for the editor; and a run that heeds them. */
extern const keel_option keel_run_edit_options[];
int keel_run_app_or_edit(keel_call *call, keel_app_desc desc);

/* Adds what the command has and a shipped game lacks: importers, the compiler and reloading. */
keel_app_desc keel_with_tools(keel_app_desc desc);

/* Writes to standard output at once. False, with a message, if this or anything printed before it
 * could not be written. */
bool keel_print(const char *bytes, size_t size, keel_diag *diag);

/* `status`, or a failure with a message if what was printed could not be written. */
int keel_exit_status(int status);

#endif
