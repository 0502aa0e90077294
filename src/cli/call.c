/* Reads a command's words and options. */
#include "base/accents.h"
#include "cli/cli.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const char *prefix(const keel_command *command) {
    return command->stands_alone ? "" : "keel ";
}

static void write_options(const keel_option *option, FILE *stream) {
    for (; option && option->name; option++) {
        int width = fprintf(stream, "  %s %s", option->name, option->value ? option->value : "");
        fprintf(stream, "%*s%s\n", KEEL_MAX(24 - width, 1), "", option->help);
    }
}

void keel_command_write_help(const keel_command *command, FILE *stream) {
    fprintf(stream, "usage: %s%s %s\n\n%s\n", prefix(command), command->name, command->usage,
            command->summary);
    if (command->options) fputc('\n', stream);
    write_options(command->options, stream);
    write_options(command->more_options, stream);
}

int keel_call_refuse(const keel_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("keel: error: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    const char *name = call->command->name, *keel = prefix(call->command);
    fprintf(stderr, "\nusage: %s%s %s\n`%s%s --help` says more.\n", keel, name,
            call->command->usage, keel, name);
    return KEEL_EXIT_WRONG_CALL;
}

static const keel_option *find_among(const keel_option *option, keel_guess *guess) {
    for (; option && option->name; option++) {
        if (keel_same(option->name, guess->word)) return option;
        keel_guess_offer(guess, option->name);
    }
    return NULL;
}

static const keel_option *find_option(const keel_command *command, keel_guess *guess) {
    const keel_option *option = find_among(command->options, guess);
    return option ? option : find_among(command->more_options, guess);
}

/* Returns how many words the option took, or 0 if it is wrong. */
static int take_option(keel_call *call, const char *word, const char *next) {
    const char *equals = strchr(word, '=');
    keel_guess guess = {.word = keel_arena_copy(&call->arena, word, strcspn(word, "="))};
    const keel_option *option = find_option(call->command, &guess);
    if (!option) {
        keel_call_refuse(call, "%s has no option \"%s\"%s", call->command->name, guess.word,
                         keel_guess_hint(&guess));
    } else if (!option->value && equals) {
        keel_call_refuse(call, "%s takes no value", option->name);
    } else if (option->value && !equals && !next) {
        keel_call_refuse(call, "%s needs a value: %s %s", option->name, option->name,
                         option->value);
    } else {
        bool takes_next = option->value && !equals;
        KEEL_PUSH(call->options, (keel_given){option->name, takes_next ? next
                                                            : equals   ? equals + 1
                                                                       : ""});
        return 1 + takes_next;
    }
    return 0;
}

/* `-2 ^ 2` and `-x` are words, since an expression may start with a minus. */
static bool is_option(const keel_command *command, const char *word) {
    bool is_long = keel_starts_with(word, "--") && word[2] >= 'a' && word[2] <= 'z';
    return is_long || find_option(command, &(keel_guess){.word = word});
}

bool keel_call_parse(keel_call *call, int count, char **words) {
    const keel_command *command = call->command;
    bool only_words = false;
    for (int at = 0, taken = 1; at < count; at += taken) {
        taken = 1;
        if (!only_words && keel_same(words[at], "--")) {
            only_words = true;
        } else if (!only_words && is_option(command, words[at])) {
            taken = take_option(call, words[at], at + 1 < count ? words[at + 1] : NULL);
            if (!taken) return false;
        } else {
            KEEL_PUSH(call->words, words[at]);
        }
    }
    if (call->words.count < command->least_words) {
        keel_call_refuse(call, "%s needs more words", command->name);
    } else if (call->words.count > command->most_words) {
        keel_call_refuse(call, "\"%s\" is a word too many for %s",
                         call->words.items[command->most_words], command->name);
    }
    return call->words.count >= command->least_words && call->words.count <= command->most_words;
}

const char *keel_call_option(const keel_call *call, const char *name) {
    for (size_t i = call->options.count; i-- > 0;) {
        if (keel_same(call->options.items[i].option, name)) return call->options.items[i].value;
    }
    return NULL;
}

bool keel_call_arguments(keel_call *call, const char *name, keel_argument **arguments,
                         size_t *count) {
    *arguments = keel_arena_alloc(&call->arena, call->options.count, sizeof **arguments);
    *count = 0;
    for (size_t i = 0; i < call->options.count; i++) {
        if (!keel_same(call->options.items[i].option, name)) continue;
        const char *pair = keel_composed(&call->arena, call->options.items[i].value);
        const char *equals = strchr(pair, '=');
        if (!equals || equals == pair) {
            keel_call_refuse(call, "%s takes NAME=VALUE, not \"%s\"", name, pair);
            return false;
        }
        keel_argument given = {keel_arena_copy(&call->arena, pair, (size_t)(equals - pair)),
                               keel_string(equals + 1)};
        size_t at = 0;
        while (at < *count && !keel_same((*arguments)[at].name, given.name)) at++;
        (*arguments)[at] = given;
        *count += at == *count;
    }
    return true;
}

bool keel_asks_for_help(const char *word) {
    return keel_same(word, "--help") || keel_same(word, "-h");
}

int keel_exit_status(int status) {
    keel_diag said = {0};
    bool printed = keel_print("", 0, &said);
    keel_diag_print(&said, stderr);
    keel_diag_clear(&said);
    return printed || status ? status : KEEL_EXIT_MISTAKE;
}

/* A file would take a closed stream's number, and get what is printed. Writing to these fails. */
static void fill_closed_streams(void) {
    for (int stream = 0; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

int keel_command_run(const keel_command *command, int count, char **words) {
    fill_closed_streams();
    for (int i = 0; i < count && !keel_same(words[i], "--"); i++) {
        if (!keel_asks_for_help(words[i])) continue;
        keel_command_write_help(command, stdout);
        return keel_exit_status(KEEL_EXIT_OK);
    }
    signal(SIGXFSZ, SIG_IGN); /* So that `ulimit -f` gives a failed write, as a full disk does. */
    keel_call call = {.command = command};
    int status = keel_call_parse(&call, count, words) ? command->run(&call) : KEEL_EXIT_WRONG_CALL;
    keel_diag_print(&call.diag, stderr);
    keel_diag_clear(&call.diag);
    keel_arena_free(&call.arena);
    KEEL_ARRAY_FREE(call.words);
    KEEL_ARRAY_FREE(call.options);
    return keel_exit_status(status);
}
