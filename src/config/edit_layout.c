/* Where an entry's bytes are, and which commas, dashes and lines go with it. */
#include "config/edit_patch.h"

enum { INDENT_STEP = 2 };

typedef struct {
    size_t start, end;
} span;

static bool is_break(char letter) { return letter == '\n' || letter == '\r'; }
static bool is_space(char letter) { return letter == ' ' || letter == '\t'; }

static size_t skip_spaces(const char *text, size_t at) { return at + strspn(text + at, " \t"); }
static size_t line_end(const char *text, size_t at) { return at + strcspn(text + at, "\r\n"); }

static size_t line_start(const char *text, size_t at) {
    while (at && !is_break(text[at - 1])) at--;
    return at;
}

static size_t indent_of(const char *text, size_t at) { return at - line_start(text, at); }

static bool starts_line(const char *text, size_t at) {
    return skip_spaces(text, line_start(text, at)) == at;
}

/* Passes blanks and comments. `at` must be between tokens. */
static size_t next_token(const char *text, size_t at) {
    at += strspn(text + at, " \t\r\n");
    while (text[at] == '#') {
        at = line_end(text, at);
        at += strspn(text + at, " \t\r\n");
    }
    return at;
}

static bool ends_line(const char *text, size_t at) {
    char next = text[skip_spaces(text, at)];
    return !next || next == '#' || is_break(next);
}

/* A `|` or `>` scalar's bytes run on through its last line break, which this leaves out. */
static size_t before_break(const char *text, size_t end) {
    if (end && text[end - 1] == '\n') end--;
    return end && text[end - 1] == '\r' ? end - 1 : end;
}

static size_t after_break(const char *text, size_t at) {
    if (text[at] == '\r') at++;
    return text[at] == '\n' ? at + 1 : at;
}

static size_t last_line_end(const char *text, size_t end) {
    return line_end(text, before_break(text, end));
}

static size_t properties_end(const char *text, const keel_yaml_node *node) {
    size_t end = node->start;
    for (size_t at = end; node->anchored && (text[at] == '&' || text[at] == '!');) {
        end = at + strcspn(text + at, " \t\r\n,[]{}");
        at = skip_spaces(text, end);
    }
    return end;
}

size_t keel_patch_content_start(const keel_patch *patch, const keel_yaml_node *node) {
    size_t end = properties_end(patch->old, node);
    return node->anchored ? KEEL_MIN(next_token(patch->old, end), node->end) : end;
}

/* Just after a key's colon, or after the key if it has none, as in `{a, b}`. */
static size_t after_key(const char *text, const keel_yaml_node *key) {
    size_t colon = next_token(text, key->end);
    return text[colon] == ':' ? colon + 1 : key->end;
}

static span entry_at(const keel_patch *patch, const keel_yaml_node *parent, size_t index) {
    const keel_yaml_node *value = keel_yaml_value_at(parent, index);
    if (parent->form == KEEL_YAML_MAP) {
        const keel_yaml_node *key = &parent->pairs[index].key;
        bool empty = value->start == value->end;
        return (span){key->start, empty ? after_key(patch->old, key) : value->end};
    }
    if (parent->style == KEEL_YAML_FLOW) return (span){value->start, value->end};
    size_t dash = index ? next_token(patch->old, parent->items[index - 1].end)
                        : keel_patch_content_start(patch, parent);
    return (span){dash, value->end};
}

/* The last entry written before `limit`, or an empty span. A `<<` upsets the order of pairs. */
static span entry_before(const keel_patch *patch, const keel_yaml_node *parent, size_t limit) {
    span last = {0};
    for (size_t i = 0; i < parent->count; i++) {
        if (keel_yaml_is_merged_at(parent, i)) continue;
        span entry = entry_at(patch, parent, i);
        if (entry.start < limit && entry.end > last.end) last = entry;
    }
    return last;
}

/* Whether the two differ only in their entries' values, so that the layout can stay. */
static bool has_same_entries(const keel_yaml_node *old, const keel_yaml_node *value) {
    if (old->alias || old->form == KEEL_YAML_SCALAR) return false;
    if (old->form != value->form || old->count != value->count) return false;
    for (size_t i = 0; old->form == KEEL_YAML_MAP && i < old->count; i++) {
        const keel_yaml_node *key = &old->pairs[i].key;
        if (key->merged || !keel_same(key->text, value->pairs[i].key.text)) return false;
    }
    return true;
}

/* Makes room for a value where `old` is. A comment on the key's line stays. */
static void clear_value(keel_patch *patch, const keel_yaml_node *key, const keel_yaml_node *old) {
    const char *text = patch->old;
    size_t start = keel_patch_content_start(patch, old);
    size_t lead = key && !old->anchored ? after_key(text, key) : properties_end(text, old);
    bool block_below = key && old->style == KEEL_YAML_BLOCK && !old->alias;
    if (start < old->end && !block_below) {
        keel_patch_splice(patch, start, before_break(text, old->end));
        if (start && text[start - 1] == ':') keel_patch_write(patch, patch->json ? "" : " ");
        return;
    }
    if (block_below) keel_patch_splice(patch, line_end(text, lead), last_line_end(text, old->end));
    keel_patch_splice(patch, lead, lead);
    keel_patch_write(patch, key && lead == key->end ? ": " : " ");
}

void keel_patch_replace(keel_patch *patch, const keel_yaml_node *key, const keel_yaml_node *old,
                        const keel_yaml_node *value, bool flow) {
    if (has_same_entries(old, value)) {
        for (size_t i = 0; i < old->count; i++) {
            keel_patch_replace(patch, keel_yaml_key_at(old, i), keel_yaml_value_at(old, i),
                               keel_yaml_value_at(value, i), old->style == KEEL_YAML_FLOW);
        }
        return;
    }
    bool scalars = old->form == KEEL_YAML_SCALAR && value->form == KEEL_YAML_SCALAR;
    bool literal = keel_yaml_is_literal(value);
    if (scalars && !old->alias && keel_same(old->text, value->text) &&
        keel_yaml_is_literal(old) == literal) {
        return;
    }
    clear_value(patch, key, old);
    if (scalars && !literal) {
        keel_patch_write_text(patch, value->text, old->style, flow);
    } else {
        keel_patch_write_value(patch, value, flow);
    }
}

/* A mapping that was given as a block is written as one. */
static void write_block_entry(keel_patch *patch, const char *key, const keel_yaml_node *value,
                              size_t indent) {
    if (key) keel_patch_write_text(patch, key, KEEL_YAML_PLAIN, false);
    keel_patch_write(patch, key ? ":" : "-");
    if (value->form != KEEL_YAML_MAP || value->style != KEEL_YAML_BLOCK || !value->count) {
        keel_patch_write(patch, " ");
        keel_patch_write_value(patch, value, false);
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        if (key || i) {
            keel_patch_write_line_break(patch, indent + INDENT_STEP);
        } else {
            keel_patch_write(patch, " ");
        }
        write_block_entry(patch, value->pairs[i].key.text, &value->pairs[i].value,
                          indent + INDENT_STEP);
    }
}

static void write_flow_entry(keel_patch *patch, const char *key, const keel_yaml_node *value) {
    if (key) {
        keel_patch_write_text(patch, key, KEEL_YAML_PLAIN, true);
        keel_patch_write(patch, ": ");
    }
    keel_patch_write_value(patch, value, true);
}

static void insert_in_empty_file(keel_patch *patch, const char *key, const keel_yaml_node *value) {
    size_t size = patch->yaml->source->size;
    keel_patch_splice(patch, size, size);
    if (indent_of(patch->old, size)) keel_patch_write_line_break(patch, 0);
    if (patch->json) {
        keel_patch_write(patch, "{");
        write_flow_entry(patch, key, value);
        keel_patch_write(patch, "}");
    } else {
        write_block_entry(patch, key, value, 0);
    }
    keel_patch_write_line_break(patch, 0);
}

static void insert_in_block(keel_patch *patch, const keel_yaml_node *parent, size_t index,
                            const char *key, const keel_yaml_node *value) {
    size_t first = keel_patch_content_start(patch, parent), indent = indent_of(patch->old, first);
    if (!key && index == 0) {
        keel_patch_splice(patch, first, first);
        write_block_entry(patch, key, value, indent);
        keel_patch_write_line_break(patch, indent);
        return;
    }
    size_t at = last_line_end(patch->old, key ? parent->end : parent->items[index - 1].end);
    keel_patch_splice(patch, at, at);
    keel_patch_write_line_break(patch, indent);
    write_block_entry(patch, key, value, indent);
}

/* Follows the entry before: on a line of its own if that one is. */
static void insert_in_flow_after(keel_patch *patch, span before, const char *key,
                                 const keel_yaml_node *value) {
    const char *text = patch->old;
    size_t next = skip_spaces(text, before.end);
    bool comma = text[next] == ',';
    if (!starts_line(text, before.start) || !ends_line(text, next + comma)) {
        keel_patch_splice(patch, before.end, before.end);
        keel_patch_write(patch, text[before.end - 1] == ':' ? " , " : ", ");
        write_flow_entry(patch, key, value);
        return;
    }
    keel_patch_splice(patch, before.end, before.end);
    keel_patch_write(patch, comma ? "" : ",");
    keel_patch_splice(patch, line_end(text, next), line_end(text, next));
    keel_patch_write_line_break(patch, indent_of(text, before.start));
    write_flow_entry(patch, key, value);
    keel_patch_write(patch, comma ? "," : "");
}

static void insert_in_flow_first(keel_patch *patch, const keel_yaml_node *parent, const char *key,
                                 const keel_yaml_node *value) {
    size_t inside = keel_patch_content_start(patch, parent) + 1;
    size_t first = next_token(patch->old, inside), at = first + 1 < parent->end ? first : inside;
    keel_patch_splice(patch, at, at);
    write_flow_entry(patch, key, value);
    if (first + 1 == parent->end) return;
    bool own_line = starts_line(patch->old, first);
    keel_patch_write(patch, own_line ? "," : ", ");
    if (own_line) keel_patch_write_line_break(patch, indent_of(patch->old, first));
}

void keel_patch_insert(keel_patch *patch, const keel_yaml_node *parent, size_t index,
                       const char *key, const keel_yaml_node *value) {
    if (!parent) {
        insert_in_empty_file(patch, key, value);
    } else if (parent->style == KEEL_YAML_BLOCK) {
        insert_in_block(patch, parent, index, key, value);
    } else {
        size_t limit = !key && index < parent->count ? parent->items[index].start : parent->end;
        span before = entry_before(patch, parent, limit);
        if (before.end) {
            insert_in_flow_after(patch, before, key, value);
        } else {
            insert_in_flow_first(patch, parent, key, value);
        }
    }
}

static void remove_lines(keel_patch *patch, span entry) {
    keel_patch_splice(patch, line_start(patch->old, entry.start),
                      after_break(patch->old, last_line_end(patch->old, entry.end)));
}

static void remove_from_block(keel_patch *patch, span entry) {
    const char *text = patch->old;
    if (starts_line(text, entry.start)) {
        remove_lines(patch, entry);
        return;
    }
    /* It follows a list's dash. The next entry moves up, unless a comment is in the way. */
    size_t end = last_line_end(text, entry.end), next = end + strspn(text + end, " \t\r\n");
    keel_patch_splice(patch, entry.start, text[next] == '#' ? end : next);
}

static void remove_from_flow(keel_patch *patch, const keel_yaml_node *parent, span entry) {
    const char *text = patch->old;
    size_t next = next_token(text, entry.end), previous = entry.start;
    while (is_space(text[previous - 1])) previous--;
    if (text[next] == ',' && next == skip_spaces(text, entry.end)) {
        entry.end = ends_line(text, next + 1) ? next + 1 : skip_spaces(text, next + 1);
    } else if (text[next] == ',') {
        keel_patch_splice(patch, next, next + 1);
    } else if (text[previous - 1] == ',') {
        entry.start = previous - 1;
    } else {
        size_t before = entry_before(patch, parent, entry.start).end;
        size_t comma = before ? next_token(text, before) : 0;
        if (comma) keel_patch_splice(patch, comma, comma + 1);
    }
    if (starts_line(text, entry.start) && ends_line(text, entry.end)) {
        remove_lines(patch, entry);
    } else {
        keel_patch_splice(patch, entry.start, entry.end);
    }
}

void keel_patch_remove(keel_patch *patch, const keel_yaml_node *parent, size_t index) {
    if (parent->style == KEEL_YAML_BLOCK) {
        remove_from_block(patch, entry_at(patch, parent, index));
    } else {
        remove_from_flow(patch, parent, entry_at(patch, parent, index));
    }
}

/* An entry with its comments, which are those that end its last line or stand just above it. */
static span movable_entry(const keel_patch *patch, const keel_yaml_node *parent, size_t index) {
    const char *text = patch->old;
    span entry = entry_at(patch, parent, index);
    if (parent->style != KEEL_YAML_BLOCK) return entry;
    size_t indent = indent_of(text, entry.start);
    entry.end = last_line_end(text, entry.end);
    while (starts_line(text, entry.start) && entry.start > indent + 3) {
        size_t above =
            skip_spaces(text, line_start(text, before_break(text, entry.start - indent)));
        if (text[above] != '#' || indent_of(text, above) != indent) break;
        entry.start = above;
    }
    return entry;
}

void keel_patch_move(keel_patch *patch, const keel_yaml_node *parent, size_t from, size_t to) {
    for (size_t i = KEEL_MIN(from, to); i <= KEEL_MAX(from, to); i++) {
        span place = movable_entry(patch, parent, i);
        span entry = movable_entry(patch, parent, keel_index_before_move(i, from, to));
        keel_patch_splice(patch, place.start, place.end);
        keel_text_add_bytes(&patch->written, patch->old + entry.start, entry.end - entry.start);
    }
}
