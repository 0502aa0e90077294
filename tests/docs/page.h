/* The manual's Markdown, as blocks and prose. All of it lives until the test ends. */
#ifndef KEEL_TESTS_DOCS_PAGE_H
#define KEEL_TESTS_DOCS_PAGE_H

#include "support/test.h"

#include "base/memory.h"
#include "base/text.h"

typedef struct block {
    const char *page; /* From the checkout. */
    int line;
    const char *heading;  /* The last before it, without its marks, or "". */
    const char *language; /* The fence's first word, or "". An indented block has "indented". */
    const char *name;     /* The rest of the fence's line, or "". */
    const char *text;
} block;

enum { MOST_BLOCKS = 80 };

typedef struct page {
    const char *path;
    const char *text;
    const char *prose; /* The text, with an empty line for each line of a fenced block. */
    block blocks[MOST_BLOCKS];
    size_t block_count;
} page;

page page_read(const char *path);

/* Each Markdown file at the top of the checkout and in docs/, or those that the pattern in the
 * environment's KEEL_PAGE fits. */
void page_visit_all(void (*visit)(const page *page));

const char *next_line(const char *line);

/* `text` with `new` for `old`. NULL unless it has `old` exactly once. */
const char *replace_once(const char *text, const char *old, const char *new);

/* Writes a block to the file that it names or, if it is a diff, changes that file. A diff's hunks
 * are parted by `@@`, and each must fit in exactly one place. */
bool block_apply(const block *listing, const char *folder);

/* Prints a fault and goes on, so that one run lists them all. */
void complain(const char *path, int line, const char *format, ...) KEEL_PRINTF(3);
void assert_no_complaints(void);

#endif
