/* The comparison is Myers's shortest edit script, between the equal start and the equal end. */
#include "editor/drafts/lines.h"

#include "base/text.h"
#include "config/references.h"
#include "editor/drafts/overlay.h"
#include "vfs/bytes.h"

#include <stddef.h>

/* The search keeps the square of this many positions. */
enum { MOST_EDITS = 2000 };

keel_lines keel_lines_split(const keel_bytes *bytes) {
    return bytes ? keel_lines_in((const char *)bytes->data, bytes->size) : keel_lines_in("", 0);
}

/* After `edits` edits, the furthest old line on each diagonal (old line minus new line). */
static ptrdiff_t *row_of(ptrdiff_t *rows, ptrdiff_t edits) { return rows + edits * edits + edits; }

static bool comes_by_adding(const ptrdiff_t *before, ptrdiff_t edits, ptrdiff_t diagonal) {
    return diagonal == -edits || (diagonal != edits && before[diagonal - 1] < before[diagonal + 1]);
}

/* Hunks are found last first. */
static void prepend(keel_comparison *c, keel_hunk hunk) {
    keel_hunk *next = c->hunks.count ? &KEEL_LAST(c->hunks) : NULL;
    if (next && next->from == hunk.to && next->new_from == hunk.new_to) {
        next->from = hunk.from;
        next->new_from = hunk.new_from;
    } else {
        KEEL_PUSH(c->hunks, hunk);
    }
}

static void retrace(keel_comparison *c, size_t head, ptrdiff_t *rows, ptrdiff_t edits,
                    ptrdiff_t diagonal) {
    for (; edits > 0; edits--) {
        const ptrdiff_t *before = row_of(rows, edits - 1);
        bool adds = comes_by_adding(before, edits, diagonal);
        diagonal += adds ? 1 : -1;
        size_t x = head + (size_t)before[diagonal],
               y = head + (size_t)(before[diagonal] - diagonal);
        prepend(c, (keel_hunk){x, x + !adds, y, y + adds});
    }
    for (size_t i = 0, k = c->hunks.count; i + 1 < k; i++, k--) {
        keel_hunk first = c->hunks.items[i];
        c->hunks.items[i] = c->hunks.items[k - 1];
        c->hunks.items[k - 1] = first;
    }
}

static bool search(keel_comparison *c, keel_hunk middle) {
    const keel_line *old = c->old.items + middle.from, *now = c->now.items + middle.from;
    ptrdiff_t width = (ptrdiff_t)(middle.to - middle.from);
    ptrdiff_t height = (ptrdiff_t)(middle.new_to - middle.from);
    KEEL_ARRAY(ptrdiff_t) rows = {0};
    bool found = false;
    for (ptrdiff_t edits = 0; edits <= MOST_EDITS && !found; edits++) {
        KEEL_RESERVE(rows, (size_t)((edits + 1) * (edits + 1)));
        const ptrdiff_t *before = edits ? row_of(rows.items, edits - 1) : NULL;
        for (ptrdiff_t k = -edits; k <= edits && !found; k += 2) {
            ptrdiff_t x = 0;
            if (before) x = comes_by_adding(before, edits, k) ? before[k + 1] : before[k - 1] + 1;
            while (x < width && x - k < height && keel_same_line(old[x], now[x - k])) x++;
            row_of(rows.items, edits)[k] = x;
            found = x >= width && x - k >= height;
            if (found) retrace(c, middle.from, rows.items, edits, k);
        }
    }
    KEEL_ARRAY_FREE(rows);
    return found;
}

keel_comparison keel_lines_compare(const keel_bytes *old, const keel_bytes *now) {
    keel_comparison c = {.old = keel_lines_split(old), .now = keel_lines_split(now)};
    keel_hunk middle = {0, c.old.count, 0, c.now.count};
    while (middle.from < KEEL_MIN(middle.to, middle.new_to) &&
           keel_same_line(c.old.items[middle.from], c.now.items[middle.from])) {
        middle.new_from = ++middle.from;
    }
    while (middle.from < KEEL_MIN(middle.to, middle.new_to) &&
           keel_same_line(c.old.items[middle.to - 1], c.now.items[middle.new_to - 1])) {
        middle.to--;
        middle.new_to--;
    }
    if (!search(&c, middle)) KEEL_PUSH(c.hunks, middle);
    return c;
}

void keel_comparison_free(keel_comparison *comparison) {
    KEEL_ARRAY_FREE(comparison->old);
    KEEL_ARRAY_FREE(comparison->now);
    KEEL_ARRAY_FREE(comparison->hunks);
}

static void add_lines(keel_text *out, const keel_lines *lines, size_t from, size_t to) {
    for (size_t i = from; i < to; i++)
        keel_text_add_bytes(out, lines->items[i].text, lines->items[i].size);
}

static bool same_hunk(const keel_comparison *one, keel_hunk a, const keel_comparison *other,
                      keel_hunk b) {
    bool same = a.from == b.from && a.to == b.to && a.new_to - a.new_from == b.new_to - b.new_from;
    for (size_t i = 0; same && i < a.new_to - a.new_from; i++)
        same = keel_same_line(one->now.items[a.new_from + i], other->now.items[b.new_from + i]);
    return same;
}

static bool is_in_place(keel_hunk hunk) {
    return hunk.to - hunk.from == hunk.new_to - hunk.new_from;
}

/* Neighbouring lines are neighbouring fields, which are safe to change apart. But where lines come
 * or go on both sides, one may be left under a key that it was not written for. */
static bool precedes(keel_hunk a, keel_hunk b) {
    return a.to < b.from || (a.to == b.from && (is_in_place(a) || is_in_place(b)));
}

/* Splits what changed in place into single lines, so that a clash takes in no neighbour. */
static keel_comparison compare_finely(const keel_bytes *old, const keel_bytes *now) {
    keel_comparison whole = keel_lines_compare(old, now),
                    fine = {.old = whole.old, .now = whole.now};
    for (size_t i = 0; i < whole.hunks.count; i++) {
        keel_hunk hunk = whole.hunks.items[i];
        if (!is_in_place(hunk)) KEEL_PUSH(fine.hunks, hunk);
        for (size_t x = hunk.from, y = hunk.new_from; is_in_place(hunk) && x < hunk.to; x++, y++)
            KEEL_PUSH(fine.hunks, (keel_hunk){x, x + 1, y, y + 1});
    }
    KEEL_ARRAY_FREE(whole.hunks);
    return fine;
}

/* Leaves out each of their hunks that clashes with one of ours, and returns whether none did. */
static bool weave(const keel_comparison *ours, const keel_comparison *theirs, keel_text *out) {
    const keel_hunk past_the_end = {.from = SIZE_MAX, .to = SIZE_MAX};
    size_t done = 0;
    bool clean = true;
    for (size_t i = 0, k = 0; i < ours->hunks.count || k < theirs->hunks.count;) {
        keel_hunk a = i < ours->hunks.count ? ours->hunks.items[i] : past_the_end;
        keel_hunk b = k < theirs->hunks.count ? theirs->hunks.items[k] : past_the_end;
        bool take_ours = precedes(a, b);
        if (!take_ours && !precedes(b, a)) {
            clean &= same_hunk(ours, a, theirs, b);
            k++;
            continue;
        }
        keel_hunk next = take_ours ? a : b;
        add_lines(out, &ours->old, done, next.from);
        add_lines(out, take_ours ? &ours->now : &theirs->now, next.new_from, next.new_to);
        done = next.to;
        i += take_ours;
        k += !take_ours;
    }
    add_lines(out, &ours->old, done, ours->old.count);
    return clean;
}

static bool is_well_formed(const char *path, const keel_bytes *bytes) {
    keel_yaml *yaml = keel_yaml_parse(path, bytes->data, bytes->size, NULL);
    bool good = yaml && !yaml->flawed;
    keel_release(yaml);
    return good;
}

/* The result is saved as `theirs` is. NULL if they clash, unless ours overrules. */
static keel_bytes *weave_files(const keel_bytes *base, const keel_bytes *ours,
                               const keel_bytes *theirs, bool overrules) {
    keel_encoding encoding;
    keel_bytes *texts[] = {keel_bytes_decode(base, NULL), keel_bytes_decode(ours, NULL),
                           keel_bytes_decode(theirs, &encoding)};
    keel_comparison one = compare_finely(texts[0], texts[1]);
    keel_comparison other = compare_finely(texts[0], texts[2]);
    keel_text text = {0};
    keel_bytes *woven = weave(&one, &other, &text) || overrules
                            ? keel_bytes_take(keel_text_encode(text.bytes, text.size, encoding))
                            : NULL;
    keel_text_free(&text);
    keel_comparison_free(&one);
    keel_comparison_free(&other);
    for (size_t i = 0; i < KEEL_COUNT(texts); i++) keel_release(texts[i]);
    return woven;
}

/* NULL if there are no lines to merge, or they make no sense together. */
static keel_bytes *merge_lines(const char *path, const keel_bytes *base, const keel_bytes *ours,
                               const keel_bytes *theirs, bool overrules) {
    if (!base || !ours || !theirs || !keel_is_yaml_path(path)) return NULL;
    keel_bytes *woven = weave_files(base, ours, theirs, overrules);
    if (!woven || is_well_formed(path, woven) || !is_well_formed(path, ours) ||
        (!overrules && !is_well_formed(path, theirs))) {
        return woven;
    }
    keel_release(woven);
    return NULL;
}

bool keel_lines_merge(const char *path, const keel_bytes *base, const keel_bytes *ours,
                      const keel_bytes *theirs, keel_bytes **merged) {
    bool only_theirs = keel_bytes_equal(base, ours);
    if (only_theirs || keel_bytes_equal(base, theirs) || keel_bytes_equal(ours, theirs)) {
        *merged = keel_retain(only_theirs ? theirs : ours);
        return true;
    }
    *merged = merge_lines(path, base, ours, theirs, false);
    return *merged != NULL;
}

keel_bytes *keel_lines_overrule(const char *path, const keel_bytes *base, const keel_bytes *ours,
                                const keel_bytes *theirs) {
    keel_bytes *merged = merge_lines(path, base, ours, theirs, true);
    return merged ? merged : keel_retain(ours);
}
