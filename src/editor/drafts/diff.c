/* How two versions of a file differ, as JSON. */
#include "editor/drafts/state.h"

#include "editor/drafts/lines.h"
#include "vfs/bytes.h"

enum { CONTEXT = 2, MOST_LINES = 2000, LONGEST_LINE = 2000 };

json_t *keel_json_bytes(const keel_bytes *bytes) {
    return memchr(bytes->data, '\0', bytes->size) ? NULL : json_stringn(bytes->data, bytes->size);
}

static bool is_text(const keel_bytes *bytes) {
    return !bytes || !memchr(bytes->data, '\0', bytes->size);
}

typedef struct writer {
    json_t *lines; /* Of the hunk that is being written. */
    size_t room;
    bool is_cut;
} writer;

static void add_lines(writer *w, char mark, const keel_lines *lines, size_t from, size_t to) {
    w->is_cut |= to - from > w->room;
    for (size_t i = from; i < to && w->room; i++, w->room--) {
        keel_line line = lines->items[i];
        while (line.size && strchr("\r\n", line.text[line.size - 1])) line.size--;
        keel_text text = {0};
        keel_text_format(&text, "%c%.*s%s", mark, (int)KEEL_MIN(line.size, LONGEST_LINE), line.text,
                         line.size > LONGEST_LINE ? "..." : "");
        json_array_append_new(w->lines, keel_json_text(text.bytes));
        keel_text_free(&text);
    }
}

/* Changes whose context would touch share a hunk. */
static json_t *describe_hunks(const keel_comparison *c, writer *w) {
    json_t *hunks = json_array();
    size_t shown = 0;
    for (size_t i = 0; i < c->hunks.count && !w->is_cut; i++) {
        keel_hunk hunk = c->hunks.items[i];
        size_t above = KEEL_MIN(hunk.from - shown, CONTEXT);
        if (!i || hunk.from - above > shown) {
            w->lines = json_array();
            size_t old = hunk.from - above + 1, now = hunk.new_from - above + 1;
            json_array_append_new(hunks, json_pack("{sI sI so}", "old", (json_int_t)old, "new",
                                                   (json_int_t)now, "lines", w->lines));
        }
        size_t next = i + 1 < c->hunks.count ? c->hunks.items[i + 1].from : c->old.count;
        shown = KEEL_MIN(hunk.to + CONTEXT, next);
        add_lines(w, ' ', &c->old, hunk.from - above, hunk.from);
        add_lines(w, '-', &c->old, hunk.from, hunk.to);
        add_lines(w, '+', &c->now, hunk.new_from, hunk.new_to);
        add_lines(w, ' ', &c->old, hunk.to, shown);
    }
    return hunks;
}

json_t *keel_json_diff(const keel_bytes *old_file, const keel_bytes *new_file) {
    keel_bytes *old = keel_bytes_decode(old_file, NULL), *now = keel_bytes_decode(new_file, NULL);
    bool text = is_text(old) && is_text(now);
    keel_comparison c = keel_lines_compare(text ? old : NULL, text ? now : NULL);
    size_t added = 0, removed = 0;
    for (size_t i = 0; i < c.hunks.count; i++) {
        added += c.hunks.items[i].new_to - c.hunks.items[i].new_from;
        removed += c.hunks.items[i].to - c.hunks.items[i].from;
    }
    writer w = {.room = MOST_LINES};
    json_t *hunks = describe_hunks(&c, &w);
    keel_comparison_free(&c);
    keel_release(old);
    keel_release(now);
    return json_pack("{so sI sI sb sb}", "hunks", hunks, "added", (json_int_t)added, "removed",
                     (json_int_t)removed, "is_text", text, "is_cut", w.is_cut);
}
