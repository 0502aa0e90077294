/* Follows each page of the manual as a reader would, in an empty folder of its own, and fails on
 * any block that is wrong or that nothing checks. KEEL_PAGE=docs/sound.md picks one page.
 *
 * Fence        What happens
 * yaml         `keel check` must be silent, and then the project must run for 30 ticks. An input
 *              script is played. With no file name it is a file of config/.
 * c            It is compiled with warnings as errors; with no #include, after <keel/keel.h>. One
 *              that defines `main` is linked and run, and one that defines `keel_game` is played.
 * console      Each `$ ` line is run. Lines shown below it must be all that it prints, with `...`
 *              for anything. It must succeed, unless those lines have "error: ".
 * sh           It is run, and every line must succeed. `make` only looks for its target.
 * diff FILE    It changes the file, which is then checked as above. `@@` parts the hunks.
 * any other    It needs `sh prints` or `sh after`, below.
 *
 * A file name after the language, as in "yaml hello/config/main.yaml", writes that file for the
 * rest of the page. Files in a row are checked together. YAML or C with no name is tried in a copy
 * of the folder. shell/keel ends a run that would go on until its window is closed.
 *
 * What a block needs, but a reader does not, goes in context/, in a file with the page's name.
 * There, `## TEXT` starts a section for the one block that holds TEXT, and what comes before the
 * first section is for the whole page:
 *
 * yaml FILE    Any fence with a file's name writes it first. A line `SAMPLE` in it is replaced by
 *              the block, at that indentation, which makes a fragment whole.
 * sh before    Runs first. shell/prelude.sh has functions for making assets.
 * sh after     Runs last, and must succeed. $SAMPLE is a file that holds the block.
 * sh prints    What it prints must hold the block. It may fail.
 * swap         Lines of `OLD => NEW` change the block, as to make an endless game end.
 * elsewhere    The commands cannot be run here. It says what covers them, and only their syntax is
 *              checked; prose_test.c checks the targets and options that they name. */
#include "docs/page.h"
#include "docs/terminal.h"

#include "clyde/fixture.h"
#include "support/display.h"

#include <unistd.h>

/* A block being checked. */
typedef struct trial {
    block sample; /* After any swap and wrapping; `name` is then its file. */
    const page *context;
    const char *section; /* The heading of its part of that, or NULL. */
    terminal shell;
} trial;

static bool is(const block *sample, const char *language) {
    return keel_same(sample->language, language);
}

static bool is_commands(const block *sample) { return is(sample, "sh") || is(sample, "console"); }

static bool is_file(const block *sample) { return *sample->name && !is_commands(sample); }

static const block *find_note(const trial *trying, const char *language, const char *name) {
    for (size_t i = 0; i < trying->context->block_count; i++) {
        const block *note = &trying->context->blocks[i];
        if (keel_same(note->heading, trying->section) && is(note, language) &&
            keel_same(note->name, name)) {
            return note;
        }
    }
    return NULL;
}

static void must_run(const block *at, terminal shell, const char *script) {
    test_outcome ran = terminal_run(shell, script);
    if (ran.status == 0) return;
    complain(at->page, at->line, "exit status %d from:\n%s\nIt said:\n%s%s", ran.status, script,
             ran.out, ran.err);
}

/* The context. */

static const char *section_for(const page *context, const block *sample) {
    for (size_t i = 0; i < context->block_count; i++) {
        const char *heading = context->blocks[i].heading;
        if (*heading && strstr(sample->text, heading)) return heading;
    }
    return NULL;
}

static void check_sections(const page *context, const page *manual) {
    for (size_t i = 0; i < context->block_count; i++) {
        const block *note = &context->blocks[i];
        size_t fits = 0;
        for (size_t j = 0; j < manual->block_count; j++) {
            fits += keel_same(section_for(context, &manual->blocks[j]), note->heading);
        }
        if (*note->heading && fits != 1) {
            complain(note->page, note->line, "\"%s\" finds %zu blocks of %s, and must find one",
                     note->heading, fits, manual->path);
        }
    }
}

static void swap(trial *trying, const block *swaps) {
    for (const char *line = swaps->text; *line; line = next_line(line)) {
        const char *rule = test_format("%.*s", (int)strcspn(line, "\n"), line);
        const char *arrow = strstr(rule, " => ");
        require(arrow);
        const char *old = test_format("%.*s", (int)(arrow - rule), rule);
        const char *text = replace_once(trying->sample.text, old, arrow + strlen(" => "));
        if (text) trying->sample.text = text;
        if (!text) complain(swaps->page, swaps->line, "the block must have one \"%s\"", old);
    }
}

/* NULL if `wrapper` has no line SAMPLE. */
static const char *wrapped(const char *wrapper, const char *text) {
    for (const char *hole = wrapper; *hole; hole = next_line(hole)) {
        int indent = (int)strspn(hole, " ");
        if (!keel_starts_with(hole + indent, "SAMPLE\n")) continue;
        const char *whole = test_format("%.*s", (int)(hole - wrapper), wrapper);
        for (const char *line = text; *line; line = next_line(line)) {
            whole =
                test_format("%s%*s%.*s", whole, indent, "", (int)(next_line(line) - line), line);
        }
        return test_format("%s%s", whole, next_line(hole));
    }
    return NULL;
}

static void set_up(trial *trying) {
    for (size_t i = 0; i < trying->context->block_count; i++) {
        const block *note = &trying->context->blocks[i];
        if (!keel_same(note->heading, trying->section)) continue;
        const char *whole = is_file(note) ? wrapped(note->text, trying->sample.text) : NULL;
        if (whole) {
            trying->sample.name = note->name;
            trying->sample.text = whole;
        } else if (is_file(note)) {
            require(block_apply(note, terminal_directory(trying->shell)));
        } else if (is(note, "swap")) {
            swap(trying, note);
        } else if (keel_same(note->name, "before")) {
            must_run(note, trying->shell, note->text);
        }
    }
}

/* Returns whether the context had anything to try. */
static bool try_notes(const trial *trying) {
    const block *after = find_note(trying, "sh", "after");
    const block *prints = find_note(trying, "sh", "prints");
    const block *sample = &trying->sample;
    terminal_set_sample(trying->shell, sample->text);
    if (after) must_run(sample, trying->shell, after->text);
    const char *printed = prints ? terminal_run(trying->shell, prints->text).out : NULL;
    if (printed && !output_matches(printed, test_format("...%s...", sample->text))) {
        complain(sample->page, sample->line, "what is printed is:\n%s", printed);
    }
    return after || prints;
}

/* Commands. */

static void try_console(const trial *trying) {
    const block *sample = &trying->sample;
    for (const char *at = sample->text; *at;) {
        if (!keel_starts_with(at, "$ ")) {
            complain(sample->page, sample->line, "a console block starts with \"$ \"");
            return;
        }
        const char *output = next_line(at);
        while (*output && output[-2] == '\\') output = next_line(output);
        const char *command = test_format("%.*s", (int)(output - at - 2), at + 2);
        for (at = output; *at && !keel_starts_with(at, "$ ");) at = next_line(at);
        const char *shown = test_format("%.*s", (int)(at - output), output);

        test_outcome ran = terminal_run(trying->shell, command);
        bool should_fail = strstr(shown, "error: ") != NULL;
        if ((ran.status != 0) != should_fail || (*shown && !output_matches(ran.out, shown))) {
            complain(sample->page, sample->line, "$ %sends with status %d, and prints:\n%s",
                     command, ran.status, ran.out);
        }
    }
}

static void try_commands(const trial *trying) {
    static const char *const outside[] = {"sudo ", "apt ", "apt-get ", "dpkg ", "ssh", "https://"};
    const block *sample = &trying->sample;
    if (find_note(trying, "elsewhere", "")) {
        terminal_set_sample(trying->shell, sample->text);
        must_run(sample, trying->shell,
                 is(sample, "sh") ? "bash -n \"$SAMPLE\""
                                  : "sed -n 's/^\\$ //p' \"$SAMPLE\" | bash -n");
        return;
    }
    for (size_t i = 0; i < KEEL_COUNT(outside); i++) {
        if (!strstr(sample->text, outside[i])) continue;
        complain(sample->page, sample->line,
                 "\"%s\" reaches outside the test's folder; the context must say `elsewhere`",
                 outside[i]);
        return;
    }
    if (is(sample, "sh")) must_run(sample, trying->shell, sample->text);
    if (is(sample, "console")) try_console(trying);
}

/* Files. */

/* The folder of the project that reads this file by itself, or NULL. */
static const char *project_of(const char *path) {
    static const char *const parts[] = {"/config/", "/src/", "/keel.yaml"};
    path = test_format("./%s", path);
    for (size_t i = 0; i < KEEL_COUNT(parts); i++) {
        const char *at = strstr(path, parts[i]);
        if (at) return test_format("%.*s", (int)(at - path), path);
    }
    return NULL;
}

static bool has_line(const char *text, const char *start) {
    return keel_starts_with(text, start) || strstr(text, test_format("\n%s", start));
}

/* The command that checks a file, or NULL. */
static const char *check_for(const block *file) {
    const char *project = project_of(file->name);
    if (project) return test_format("play '%s'", project);
    if (is(file, "c")) {
        return test_format("%s '%s'", has_line(file->text, "int main(") ? "program" : "compile",
                           file->name);
    }
    if (!is(file, "yaml")) return NULL;
    if (has_line(file->text, "ticks:")) return test_format("play . --input '%s'", file->name);
    return has_line(file->text, "kind:") ? "play ." : NULL;
}

static void name_sample(block *sample) {
    if (is(sample, "yaml")) {
        sample->name = has_line(sample->text, "ticks:") ? "script.yaml" : "config/sample.yaml";
    } else if (is(sample, "c")) {
        bool is_game = has_line(sample->text, "void keel_game(");
        sample->name = is_game && !has_line(sample->text, "int main(") ? "src/game.c" : "sample.c";
    }
}

static void write_sample(trial *trying) {
    block *sample = &trying->sample;
    if (!*sample->name) name_sample(sample);
    if (is(sample, "c") && !has_line(sample->text, "#include")) {
        sample->text = test_format("#include <keel/keel.h>\n%s", sample->text);
    }
    if (*sample->name && !block_apply(sample, terminal_directory(trying->shell))) {
        complain(sample->page, sample->line, "this does not fit %s exactly once", sample->name);
    }
}

/* Files in a row often share a check, which is run once. */
static void try_files(const trial *row, size_t count) {
    const char *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const block *sample = &row[i].sample;
        const char *check = check_for(sample);
        if (check && !keel_same(check, last)) must_run(sample, row[i].shell, check);
        last = check;
        if (try_notes(&row[i]) || check) continue;
        complain(sample->page, sample->line, "nothing checks this block; see %s", __FILE__);
    }
}

/* Pages. */

static page context_of(const page *manual) {
    const char *path = test_format("tests/docs/context/%s", basename(manual->path));
    bool exists = access(test_format("%s/%s", KEEL_CHECKOUT, path), F_OK) == 0;
    return exists ? page_read(path) : (page){0};
}

static void follow(const page *manual) {
    page context = context_of(manual);
    check_sections(&context, manual);
    terminal shell = terminal_open();
    set_up(&(trial){.sample.text = "", .context = &context, .section = "", .shell = shell});

    trial row[MOST_BLOCKS];
    size_t waiting = 0;
    for (size_t i = 0; i < manual->block_count; i++) {
        const block *sample = &manual->blocks[i];
        if (waiting &&
            !(is_file(sample) && is_file(sample - 1) && sample->heading == sample[-1].heading)) {
            try_files(row, waiting);
            waiting = 0;
        }
        if (is(sample, "indented")) {
            complain(sample->page, sample->line, "put this in a fence, so that it is checked");
            continue;
        }
        bool stays = is_file(sample) || is_commands(sample);
        trial trying = {*sample, &context, section_for(&context, sample),
                        stays ? shell : terminal_copy(shell)};
        set_up(&trying);
        if (is_commands(sample)) {
            try_commands(&trying);
            try_notes(&trying);
        } else {
            write_sample(&trying);
            row[waiting++] = trying;
        }
    }
    try_files(row, waiting);
}

/* Clyde's files have no writer but the tests' own, so contexts find some in $CLYDE_FILES. */
static void make_clyde_files(void) {
    const char *folder = test_folder();
    test_write(folder, "config/manager.properties", "global.classes = a.ItemConfig\n");
    write_export(folder, "config/item.dat", "[{'$': 'a.ItemConfig', 'name': 'Sword'}]", 0);
    write_export(folder, "model/knight/model.dat", skinned_model, 0);
    write_export(folder, "model/knight/wave.dat", animation, 0);
    write_png(folder, "art/skin.png");
    setenv("CLYDE_FILES", folder, 1);
}

TEST(every_block_of_every_page_is_checked_and_right) {
    make_clyde_files();
    setenv("TEST_DISPLAY", test_display()[0] + strlen("DISPLAY="), 1);
    page_visit_all(follow);
    assert_no_complaints();
}

TEST(output_must_match_but_for_its_gaps) {
    assert_true(output_matches("one\ntwo\nthree\n", "one\n...\n"));
    assert_true(output_matches("took 12 ms\n", "took ... ms\n"));
    assert_false(output_matches("one\ntwo\n", "one\n"));
    assert_false(output_matches("took 12 s\n", "took ... ms\n"));
}
