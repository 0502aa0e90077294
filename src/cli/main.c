#include "cli/cli.h"

extern const keel_command keel_new_command, keel_run_command, keel_view_command, keel_info_command,
    keel_eval_command, keel_check_command, keel_show_command, keel_refs_command,
    keel_rename_command, keel_schema_command, keel_convert_command, keel_pack_command,
    keel_import_command, keel_edit_command;

static const keel_command *const commands[] = {
    &keel_new_command,    &keel_run_command,     &keel_edit_command, &keel_view_command,
    &keel_info_command,   &keel_convert_command, &keel_pack_command, &keel_import_command,
    &keel_eval_command,   &keel_check_command,   &keel_show_command, &keel_refs_command,
    &keel_rename_command, &keel_schema_command};

static void write_help(FILE *stream) {
    fputs("usage: keel COMMAND ...\n\n", stream);
    for (size_t i = 0; i < KEEL_COUNT(commands); i++) {
        const char *summary = commands[i]->summary;
        fprintf(stream, "  %-8s%.*s\n", commands[i]->name, (int)strcspn(summary, "\n"), summary);
    }
    fputs("\n`keel COMMAND --help` lists a command's options, and `keel --version` gives the "
          "version.\n",
          stream);
}

int main(int count, char **words) {
    if (count < 2) {
        write_help(stderr);
        return KEEL_EXIT_WRONG_CALL;
    }
    if (keel_same(words[1], "--version")) return keel_exit_status(puts("keel " KEEL_VERSION) < 0);
    bool help = keel_asks_for_help(words[1]) || keel_same(words[1], "help");
    if (help && count == 2) {
        write_help(stdout);
        return keel_exit_status(KEEL_EXIT_OK);
    }
    keel_guess guess = {.word = words[1 + help]};
    for (size_t i = 0; i < KEEL_COUNT(commands); i++) {
        if (keel_same(commands[i]->name, guess.word)) {
            return help ? keel_command_run(commands[i], 1, (char *[]){"--help"})
                        : keel_command_run(commands[i], count - 2, words + 2);
        }
        keel_guess_offer(&guess, commands[i]->name);
    }
    fprintf(stderr, "keel: error: there is no command \"%s\"%s\n`keel --help` lists them.\n",
            guess.word, keel_guess_hint(&guess));
    return KEEL_EXIT_WRONG_CALL;
}
