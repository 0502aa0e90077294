/* A unified diff. A rename changes lines where they stand, so they are compared in step, and there
 * is no search for the shortest script. */
#include "base/lines.h"
#include "refs/rename.h"

enum { CONTEXT = 2 };

static void write_lines(keel_text *out, const char *mark, const keel_line *first, size_t count) {
    for (const keel_line *at = first; at < first + count; at++) {
        keel_text_add(out, mark);
        keel_text_add_bytes(out, at->text, at->size);
        if (at->text[at->size - 1] != '\n') keel_text_add(out, "\n\\ No newline at end of file\n");
    }
}

static void write_header(keel_text *out, size_t start, size_t old_count, size_t new_count) {
    keel_text_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", start + (old_count > 0), old_count,
                     start + (new_count > 0), new_count);
}

static void write_in_step(keel_text *out, const keel_line *old, const keel_line *now,
                          size_t count) {
    for (size_t first = 0; first < count; first++) {
        if (keel_same_line(old[first], now[first])) continue;
        size_t last = first;
        for (size_t i = first; i < count && i <= last + CONTEXT + CONTEXT; i++) {
            if (!keel_same_line(old[i], now[i])) last = i;
        }
        size_t start = first - KEEL_MIN(first, CONTEXT), end = KEEL_MIN(last + 1 + CONTEXT, count);
        write_header(out, start, end - start, end - start);
        for (size_t i = start; i < end; i++) {
            bool same = keel_same_line(old[i], now[i]);
            write_lines(out, same ? " " : "-", &old[i], 1);
            write_lines(out, "+", &now[i], !same);
        }
        first = last;
    }
}

/* When lines come or go, one hunk holds all that is between the equal start and the equal end. */
static void write_middle(keel_text *out, keel_lines old, keel_lines now) {
    size_t most = KEEL_MIN(old.count, now.count), head = 0, tail = 0;
    while (head < most && keel_same_line(old.items[head], now.items[head])) head++;
    while (head + tail < most &&
           keel_same_line(old.items[old.count - 1 - tail], now.items[now.count - 1 - tail])) {
        tail++;
    }
    size_t above = KEEL_MIN(head, CONTEXT), below = KEEL_MIN(tail, CONTEXT);
    size_t removed = old.count - head - tail, added = now.count - head - tail;
    write_header(out, head - above, above + removed + below, above + added + below);
    write_lines(out, " ", old.items + head - above, above);
    write_lines(out, "-", old.items + head, removed);
    write_lines(out, "+", now.items + head, added);
    write_lines(out, " ", old.items + head + removed, below);
}

void keel_diff_write(keel_text *out, const char *before, const char *after) {
    keel_lines old = keel_lines_in(before, strlen(before)),
               now = keel_lines_in(after, strlen(after));
    if (old.count == now.count) {
        write_in_step(out, old.items, now.items, old.count);
    } else {
        write_middle(out, old, now);
    }
    KEEL_ARRAY_FREE(old);
    KEEL_ARRAY_FREE(now);
}
