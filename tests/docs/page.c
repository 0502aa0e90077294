#include "docs/page.h"

#include <fnmatch.h>
#include <glob.h>

static int complaints;

void complain(const char *path, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: error: ", path, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    complaints++;
}

void assert_no_complaints(void) {
    int count = complaints;
    complaints = 0;
    if (count) test_fail(__FILE__, __LINE__, "faults in the manual: %d", count);
}

const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static const char *up_to(const char *text, const char *stops) {
    return test_format("%.*s", (int)strcspn(text, stops), text);
}

static const char *past_spaces(const char *text) { return text + strspn(text, " "); }

static bool is_fence(const char *line) {
    return keel_starts_with(past_spaces(line), "```") || keel_starts_with(past_spaces(line), "~~~");
}

static block *add_block(page *to, int line, const char *heading, const char *info) {
    require(to->block_count < MOST_BLOCKS);
    const char *language = up_to(info, " \n");
    to->blocks[to->block_count] = (block){.page = to->path,
                                          .line = line,
                                          .heading = heading,
                                          .language = language,
                                          .name = up_to(past_spaces(info + strlen(language)), "\n"),
                                          .text = ""};
    return &to->blocks[to->block_count++];
}

page page_read(const char *path) {
    page read = {.path = path, .text = test_read(KEEL_CHECKOUT, path)};
    keel_text prose = {0};
    const char *heading = "";
    block *open = NULL;
    size_t indent = 0;
    bool follows_gap = true;
    int number = 1;
    for (const char *line = read.text; *line; line = next_line(line), number++) {
        size_t spaces = strspn(line, " ");
        if (is_fence(line)) {
            indent = spaces;
            open = open ? NULL : add_block(&read, number, heading, line + spaces + 3);
        } else if (open) {
            const char *kept = up_to(line + KEEL_MIN(indent, spaces), "\n");
            open->text = test_format("%s%s\n", open->text, kept);
        } else {
            if (*line == '#') heading = up_to(line + strspn(line, "# "), "\n");
            if (follows_gap && spaces >= 4) add_block(&read, number, heading, "indented");
            keel_text_add(&prose, up_to(line, "\n"));
        }
        keel_text_add(&prose, "\n");
        follows_gap = *line == '\n';
    }
    if (open) complain(path, open->line, "this fence is never closed");
    read.prose = test_format("%s", keel_text_get(&prose));
    keel_text_free(&prose);
    return read;
}

void page_visit_all(void (*visit)(const page *page)) {
    const char *only = getenv("KEEL_PAGE");
    glob_t found;
    require(glob(KEEL_CHECKOUT "/{,docs/}*.md", GLOB_BRACE, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = test_format("%s", found.gl_pathv[i] + strlen(KEEL_CHECKOUT "/"));
        if (only && fnmatch(only, path, FNM_EXTMATCH) != 0) continue;
        page read = page_read(path);
        visit(&read);
    }
    globfree(&found);
}

const char *replace_once(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    if (!*old || !at || strstr(at + 1, old)) return NULL;
    return test_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

static const char *patched(const char *text, const char *diff) {
    const char *old = "", *new = "";
    for (const char *line = diff; *line && text; line = next_line(line)) {
        if (keel_starts_with(line, "@@")) {
            text = replace_once(text, old, new);
            old = new = "";
            continue;
        }
        const char *content = *line == '\n' ? "" : up_to(line + 1, "\n");
        if (*line != '+') old = test_format("%s%s\n", old, content);
        if (*line != '-') new = test_format("%s%s\n", new, content);
    }
    return text ? replace_once(text, old, new) : NULL;
}

bool block_apply(const block *listing, const char *folder) {
    const char *text = listing->text;
    if (keel_same(listing->language, "diff"))
        text = patched(test_read(folder, listing->name), text);
    if (text) test_write(folder, listing->name, text);
    return text != NULL;
}
