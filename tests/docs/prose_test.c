/* What the manual points to and names must exist. KEEL_PAGE=docs/sound.md picks one page. */
#include "docs/page.h"

#include "support/command.h"

#include <ctype.h>
#include <regex.h>
#include <unistd.h>

typedef void match_fn(const page *manual, int line, const char *found);

/* Gives `visit` the pattern's last group in each match. */
static void for_each_match(const page *manual, const char *text, const char *pattern,
                           match_fn *visit) {
    regex_t compiled;
    require(regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) == 0);
    regmatch_t groups[4];
    require(compiled.re_nsub < KEEL_COUNT(groups));
    int line = 1;
    for (int flags = 0; regexec(&compiled, text, KEEL_COUNT(groups), groups, flags) == 0;
         flags = REG_NOTBOL) {
        regmatch_t last = groups[compiled.re_nsub];
        for (regoff_t i = 0; i < last.rm_eo; i++) line += text[i] == '\n';
        visit(manual, line, test_format("%.*s", last.rm_eo - last.rm_so, text + last.rm_so));
        text += last.rm_eo;
    }
    regfree(&compiled);
}

static bool is_in_checkout(const char *path) {
    return access(test_format("%s/%s", KEEL_CHECKOUT, path), F_OK) == 0;
}

/* What a command prints in the checkout, where $0 is `keel`. */
static const char *output_of(const char *script) {
    const char *whole = test_format("cd \"$1\" && %s", script);
    test_process running =
        test_start(TEST_WORDS("sh", "-c", whole, KEEL_COMMAND, KEEL_CHECKOUT), NULL);
    return test_format("\n%s", assert_status(test_finish(running), 0).out);
}

/* Links. */

/* As GitHub makes it from a heading. */
static const char *anchor_of(const char *line) {
    const char *anchor = "";
    for (line += strspn(line, "# "); *line && *line != '\n'; line++) {
        int letter = *line == ' ' ? '-' : tolower((unsigned char)*line);
        if (isalnum(letter) || strchr("-_", letter)) anchor = test_format("%s%c", anchor, letter);
    }
    return anchor;
}

static bool has_anchor(const char *path, const char *anchor) {
    for (const char *line = page_read(path).prose; *line; line = next_line(line)) {
        if (*line == '#' && keel_same(anchor_of(line), anchor)) return true;
    }
    return false;
}

static void check_link(const page *manual, int line, const char *link) {
    if (strstr(link, "://")) return;
    int folder = (int)(basename(manual->path) - manual->path), size = (int)strcspn(link, "#");
    const char *path =
        size ? test_format("%.*s%.*s", folder, manual->path, size, link) : manual->path;
    if (!is_in_checkout(path)) {
        complain(manual->path, line, "there is no %s", path);
    } else if (link[size] && !has_anchor(path, link + size + 1)) {
        complain(manual->path, line, "%s has no heading %s", path, link + size);
    }
}

static void check_links(const page *manual) {
    for_each_match(manual, manual->prose, "\\]\\(([^) ]+)\\)", check_link);
}

TEST(every_link_leads_to_a_file_and_a_heading) {
    page_visit_all(check_links);
    assert_no_complaints();
}

static void check_listed(const page *manual) {
    if (keel_same(manual->path, "README.md")) return;
    const char *link = test_format("](%s)", manual->path);
    for (const char *line = page_read("README.md").prose; *line; line = next_line(line)) {
        const char *found = strstr(line, link);
        if (*line == '|' && found && found < next_line(line)) return;
    }
    complain("README.md", 1, "the table of pages lacks %s", manual->path);
}

TEST(the_readme_lists_every_page) {
    page_visit_all(check_listed);
    assert_no_complaints();
}

/* A link would lead to the first of them. */
static void check_headings(const page *manual) {
    const char *seen = "\n";
    int number = 1;
    for (const char *line = manual->prose; *line; line = next_line(line), number++) {
        if (!keel_starts_with(line, "##")) continue;
        const char *anchor = test_format("\n%s\n", anchor_of(line));
        if (strstr(seen, anchor)) complain(manual->path, number, "the page has this heading twice");
        seen = test_format("%s%s", seen, anchor + 1);
    }
}

TEST(no_page_has_a_heading_twice) {
    page_visit_all(check_headings);
    assert_no_complaints();
}

static int bars_in(const char *line) {
    int count = 0;
    for (const char *at = line; *at && *at != '\n'; at++) {
        count += *at == '|' && (at == line || at[-1] != '\\');
    }
    return count;
}

static void check_tables(const page *manual) {
    int above = 0, number = 1;
    for (const char *line = manual->prose; *line; line = next_line(line), number++) {
        int bars = *line == '|' ? bars_in(line) : 0;
        if (above && bars && bars != above) {
            complain(manual->path, number, "this row and the one above differ in their cells");
        }
        above = bars;
    }
}

TEST(every_row_of_a_table_has_the_same_cells) {
    page_visit_all(check_tables);
    assert_no_complaints();
}

/* Names. */

static const char *known; /* One to a line. */
static const char *mention;

static void check_known(const page *manual, int line, const char *name) {
    /* One that ends with `_` stands for all that start so. */
    const char *end = name[strlen(name) - 1] == '_' ? "" : "\n";
    if (strstr(known, test_format("\n%s%s", name, end))) return;
    complain(manual->path, line, "there is no %s", name);
}

static void check_mentions(const page *manual) {
    for_each_match(manual, manual->text, mention, check_known);
}

static void assert_all_known(const char *pattern, const char *listing) {
    mention = pattern;
    known = output_of(listing);
    page_visit_all(check_mentions);
    assert_no_complaints();
}

TEST(every_name_of_keels_is_in_the_source) {
    /* An event's type is declared only as keel_type_of_NAME. */
    assert_all_known("\\<(keel_[a-z0-9_]*|KEEL_[A-Z0-9_]*)\\>",
                     "others='--exclude=*.md --exclude-dir=.keel --exclude-dir=build'; "
                     "grep -rIohE $others '(keel|KEEL)_[A-Za-z0-9_]*' "
                     "include src cmake CMakeLists.txt tests bench scripts examples | sort -u | "
                     "sed 'p; s/^keel_type_of_//'");
}

TEST(every_option_is_in_the_help_or_is_another_programs) {
    assert_all_known("[^-a-z](--[a-z][-a-z]*)",
                     "{ for command in $(\"$0\" --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'); do "
                     "\"$0\" $command --help; done; \"$0\" --help; "
                     "cat tests/docs/other-options.txt; } | grep -oE -e '--[a-z][-a-z]*'");
}

TEST(every_command_of_keel_is_in_the_help) {
    assert_all_known("(`|\\$ |^)keel ([a-z]+)",
                     "\"$0\" --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'");
}

TEST(every_target_of_make_is_in_the_makefile) {
    assert_all_known("(`|\\$ )make ([a-z][-a-z]*)",
                     "sed -n 's/^.PHONY://p' Makefile | tr ' ' '\\n'");
}

TEST(every_public_header_is_there) {
    assert_all_known("[`<](keel/[a-z/]+\\.h)", "cd include && find keel -name '*.h'");
}

static void check_path(const page *manual, int line, const char *path) {
    if (!is_in_checkout(path)) complain(manual->path, line, "there is no %s", path);
}

/* A path with one name after src/ may be a game's. */
static void check_paths(const page *manual) {
    for_each_match(manual, manual->prose,
                   "`(src/[a-z]+/[-a-z0-9_./]+|tests/[-a-z0-9_./]+|examples/[-a-z0-9_./]+|"
                   "scripts/[-a-z0-9_./]+|bench/[-a-z0-9_./]+|cmake/[-a-z0-9_./]+)`",
                   check_path);
}

TEST(every_path_in_the_checkout_is_there) {
    page_visit_all(check_paths);
    assert_no_complaints();
}
