/* Builds the tree from libyaml's events. Finished nodes wait on a stack until their list or map
 * ends, and then move to the arena side by side. */
#include "config/yaml.h"

#include "base/accents.h"
#include "base/array.h"
#include "base/diag.h"
#include "base/letters.h"
#include "base/map.h"
#include "base/text.h"
#include "config/json.h"
#include "config/yaml_errors.h"
#include "config/yaml_pairs.h"

/* A list or map that has not ended. */
typedef struct {
    keel_yaml_node node;
    size_t first;          /* Its first child on the stack. */
    size_t nodes_before;   /* For the size of an anchor. */
    unsigned height;       /* Of its tallest child. */
    const char *anchor;    /* Or NULL. */
    int open_brackets;     /* Of an expression that YAML split at a comma. */
    bool drop_empty_value; /* The key before it was a piece of one. */
} open_node;

typedef struct {
    keel_yaml_node node;
    size_t size;
    unsigned height;
} anchored_node;

typedef struct {
    keel_yaml *yaml;
    keel_diag *diag;
    const char *text;
    bool json;
    size_t letter, offset; /* A code point's index, and where its bytes start. */
    size_t taken, nodes, aliased, merged;
    KEEL_ARRAY(keel_yaml_node) done;
    KEEL_ARRAY(open_node) open;
    keel_map anchors;
} builder;

/* libyaml's marks count code points. They come nearly in order, so a cursor follows them. */
static uint32_t offset_of(builder *b, yaml_mark_t mark) {
    size_t offset = b->offset, letter = b->letter;
    for (; letter < mark.index && b->text[offset]; letter++) {
        do offset++;
        while (keel_continues_letter(b->text[offset]));
    }
    for (; letter > mark.index; letter--) {
        do offset--;
        while (keel_continues_letter(b->text[offset]));
    }
    b->letter = letter;
    b->offset = offset;
    return (uint32_t)offset;
}

static char next_on_line(const builder *b, size_t offset) {
    return b->text[offset + strspn(b->text + offset, " \t")];
}

static keel_yaml_node place_of(builder *b, const yaml_event_t *event) {
    keel_yaml_node node = {.where = {b->yaml->source, (uint32_t)event->start_mark.line + 1,
                                     (uint32_t)event->start_mark.column + 1}};
    node.start = offset_of(b, event->start_mark);
    node.end = offset_of(b, event->end_mark);
    return node;
}

static void keep_anchor(builder *b, const char *name, anchored_node anchored) {
    if (!name) return;
    keel_map_put_text(&b->anchors, name)->value =
        keel_arena_copy(&b->yaml->arena, &anchored, sizeof anchored);
}

static void finish_node(builder *b, const keel_yaml_node *node, unsigned height) {
    KEEL_PUSH(b->done, *node);
    if (!b->open.count) return;
    open_node *parent = &KEEL_LAST(b->open);
    parent->height = KEEL_MAX(parent->height, height);
    parent->node.computed |= node->computed;
}

static void check_tag(builder *b, const yaml_char_t *tag, keel_yaml_node *node) {
    if (!tag || keel_starts_with((const char *)tag, "tag:yaml.org,2002:")) return;
    KEEL_YAML_FLAW(b, node->where, "YAML reads \"%s\" as a tag; put quotes round the value", tag);
    node->broken = true;
}

/* How many of its brackets an expression leaves open. An open string counts as one. */
static int open_brackets(const char *text) {
    int open = 0;
    for (const char *at = text; *at; at++) {
        open += (*at == '(') - (*at == ')');
        if (*at != '"' && *at != '\'') continue;
        for (char quote = *at++; *at != quote; at += 1 + (*at == '\\' && at[1])) {
            if (!*at) return open + 1;
        }
    }
    return open;
}

/* YAML ends an unquoted expression at ` #`, and inside brackets at a comma, without a word. */
static void check_expression(builder *b, keel_yaml_node *node) {
    int open = node->computed ? open_brackets(node->text) : 0;
    if (open <= 0) return;
    if (node->commented) {
        KEEL_YAML_FLAW(
            b, node->where,
            "this expression is cut short, since YAML reads \" #\" as a comment; put quotes round "
            "it");
        node->broken = true;
    } else if (b->open.count && next_on_line(b, node->end) == ',') {
        KEEL_YAML_FLAW(
            b, node->where,
            "inside { } or [ ], YAML splits an expression at each comma; put quotes round it");
        node->broken = true;
        KEEL_LAST(b->open).open_brackets = open;
    }
}

/* Where a key may start, a no-break space would quietly make text of a key and its value. */
static void check_spaces(builder *b, keel_yaml_node *node) {
    const char *space = keel_yaml_false_space(node->text);
    if (!space) return;
    size_t at = node->start;
    while (at && b->text[at - 1] == ' ') at--;
    if (at && b->text[at - 1] == ':') return;
    keel_location where = node->where;
    for (const char *byte = node->text; byte < space; byte++)
        where.column += !keel_continues_letter(*byte);
    KEEL_YAML_FLAW(b, where, KEEL_FALSE_SPACE_MESSAGE);
    node->broken = true;
}

/* Whether the scalar is a later piece of a split expression, which would only add noise. */
static bool is_leftover(builder *b, const keel_yaml_node *node) {
    if (!b->open.count) return false;
    open_node *parent = &KEEL_LAST(b->open);
    if (parent->drop_empty_value) {
        parent->drop_empty_value = false;
        return true;
    }
    if (parent->open_brackets <= 0) return false;
    bool is_key = parent->node.form == KEEL_YAML_MAP;
    if (is_key && ((b->done.count - parent->first) % 2 || next_on_line(b, node->end) == ':')) {
        parent->open_brackets = 0;
        return false;
    }
    parent->open_brackets += open_brackets(node->text);
    parent->drop_empty_value = is_key;
    return true;
}

static keel_yaml_style scalar_style(yaml_scalar_style_t style) {
    switch (style) {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE: return KEEL_YAML_SINGLE_QUOTED;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE: return KEEL_YAML_DOUBLE_QUOTED;
    case YAML_LITERAL_SCALAR_STYLE: return KEEL_YAML_LITERAL;
    case YAML_FOLDED_SCALAR_STYLE: return KEEL_YAML_FOLDED;
    default: return KEEL_YAML_PLAIN;
    }
}

static void add_scalar(builder *b, const yaml_event_t *event) {
    keel_yaml_node node = place_of(b, event);
    char *value = (char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    if (b->json) length = keel_json_restore(value, length);
    node.style = (unsigned char)scalar_style(event->data.scalar.style);
    node.anchored = event->data.scalar.anchor || event->data.scalar.tag;
    node.textual = keel_same((const char *)event->data.scalar.tag, YAML_STR_TAG);
    node.text = keel_arena_copy(&b->yaml->arena, value, length);
    node.computed = node.text[0] == '=' && node.text[1] != '=';
    if (is_leftover(b, &node)) return;
    check_tag(b, event->data.scalar.tag, &node);
    if (node.style == KEEL_YAML_PLAIN) {
        node.commented = next_on_line(b, node.end) == '#';
        check_expression(b, &node);
        check_spaces(b, &node);
    } else if (strlen(node.text) != length) {
        KEEL_YAML_FLAW(b, node.where, "text cannot hold a NUL character");
        node.broken = true;
    }
    /* An expression's columns are counted as it was written; its parser composes its words. */
    if (!node.computed) node.text = keel_composed(&b->yaml->arena, node.text);
    size_t size = 1 + length / KEEL_YAML_BYTES_A_VALUE;
    b->nodes += size;
    keep_anchor(b, (const char *)event->data.scalar.anchor, (anchored_node){node, size, 0});
    finish_node(b, &node, 0);
}

static bool too_deep(builder *b, keel_location where) {
    return KEEL_FAIL(b->diag, where, "this is nested more than %d deep", KEEL_YAML_DEEPEST);
}

static bool add_alias(builder *b, const yaml_event_t *event) {
    keel_yaml_node place = place_of(b, event);
    const char *name = (const char *)event->data.alias.anchor;
    const anchored_node *anchored = keel_map_get_text(&b->anchors, name);
    if (!anchored) {
        keel_guess guess = {.word = name};
        for (size_t i = 0; i < b->anchors.count; i++) {
            keel_guess_offer(&guess, b->anchors.entries[i].key);
        }
        return KEEL_FAIL(b->diag, place.where, "no anchor \"&%s\" ends before this alias%s", name,
                         keel_guess_hint(&guess));
    }
    if (b->open.count + anchored->height > KEEL_YAML_DEEPEST) return too_deep(b, place.where);
    b->nodes += anchored->size;
    b->aliased += anchored->size;
    if (b->aliased > KEEL_YAML_MOST_ALIASED) {
        return KEEL_FAIL(b->diag, place.where,
                         "this file's aliases stand for more than %d values; share with \"use\"",
                         KEEL_YAML_MOST_ALIASED);
    }
    keel_yaml_node node = anchored->node;
    node.where = place.where;
    node.start = place.start;
    node.end = place.end;
    node.alias = true;
    node.anchored = false;
    finish_node(b, &node, anchored->height);
    return true;
}

static bool begin(builder *b, const yaml_event_t *event, keel_yaml_form form) {
    bool map = form == KEEL_YAML_MAP;
    const yaml_char_t *anchor =
        map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor;
    const yaml_char_t *tag = map ? event->data.mapping_start.tag : event->data.sequence_start.tag;
    bool flow = map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                    : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    open_node open = {.node = place_of(b, event),
                      .first = b->done.count,
                      .nodes_before = b->nodes++,
                      .anchor = keel_arena_text(&b->yaml->arena, (const char *)anchor)};
    open.node.form = (unsigned char)form;
    open.node.style = flow ? KEEL_YAML_FLOW : KEEL_YAML_BLOCK;
    open.node.anchored = anchor || tag;
    check_tag(b, tag, &open.node);
    KEEL_PUSH(b->open, open);
    return b->open.count <= KEEL_YAML_DEEPEST || too_deep(b, open.node.where);
}

static void end(builder *b, const yaml_event_t *event) {
    if (!b->open.count) return;
    open_node open = b->open.items[--b->open.count];
    keel_yaml_node *node = &open.node;
    const keel_yaml_node *children = KEEL_RESERVE(b->done, 1) + open.first;
    size_t count = b->done.count - open.first;
    /* `[a: 1]` holds a map with no brackets of its own. */
    bool closed = node->style == KEEL_YAML_FLOW && event->end_mark.index > event->start_mark.index;
    node->end = closed || !count ? offset_of(b, event->end_mark) : children[count - 1].end;
    if (node->form == KEEL_YAML_MAP) {
        keel_yaml_gather_pairs(b->yaml, node, children, count, b->diag);
        b->merged += KEEL_MAX(2 * (size_t)node->count, count) - count;
    } else {
        node->items = keel_arena_copy(&b->yaml->arena, children, count * sizeof *children);
        node->count = (uint32_t)count;
    }
    b->done.count = open.first;
    keep_anchor(b, open.anchor,
                (anchored_node){*node, b->nodes - open.nodes_before, open.height + 1});
    finish_node(b, node, open.height + 1);
}

static void end_document(builder *b) {
    if (!b->done.count) return;
    const keel_yaml_node *root = &b->done.items[--b->done.count];
    if (keel_yaml_is_empty(root)) return;
    if (b->yaml->root) {
        KEEL_YAML_FLAW(b, root->where,
                       "a file holds one YAML document; remove the \"---\" before this one");
    } else {
        b->yaml->root = keel_arena_copy(&b->yaml->arena, root, sizeof *root);
    }
}

static bool take_event(builder *b, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT: add_scalar(b, event); return true;
    case YAML_ALIAS_EVENT: return add_alias(b, event);
    case YAML_SEQUENCE_START_EVENT: return begin(b, event, KEEL_YAML_LIST);
    case YAML_MAPPING_START_EVENT: return begin(b, event, KEEL_YAML_MAP);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: end(b, event); return true;
    case YAML_DOCUMENT_END_EVENT: end_document(b); return true;
    default: return true;
    }
}

static bool has_room(builder *b, const yaml_event_t *event) {
    return b->taken + b->nodes + b->merged <= KEEL_YAML_MOST_VALUES ||
           KEEL_FAIL(b->diag, place_of(b, event).where, "%s more than %d values by here",
                     b->taken ? "the project's configs have" : "this file has",
                     KEEL_YAML_MOST_VALUES);
}

static bool build(builder *b, yaml_parser_t *parser) {
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            keel_yaml_explain(parser, b->yaml->source, b->diag);
            return false;
        }
        bool last = event.type == YAML_STREAM_END_EVENT,
             taken = take_event(b, &event) && has_room(b, &event);
        yaml_event_delete(&event);
        if (last || !taken) return taken;
    }
}

static void finish_yaml(void *object) {
    keel_yaml *yaml = object;
    keel_release(yaml->source);
    keel_arena_free(&yaml->arena);
}

keel_yaml *keel_yaml_parse(const char *path, const void *bytes, size_t size, keel_diag *diag) {
    return keel_yaml_parse_after(&(size_t){0}, path, bytes, size, diag);
}

keel_yaml *keel_yaml_parse_after(size_t *taken, const char *path, const void *bytes, size_t size,
                                 keel_diag *diag) {
    yaml_parser_t parser;
    if (size > KEEL_YAML_LARGEST_FILE || !yaml_parser_initialize(&parser)) {
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path), "this file is larger than %d MiB",
                    KEEL_YAML_LARGEST_FILE >> 20);
        return NULL;
    }
    keel_yaml *yaml = keel_counted_create(sizeof *yaml, finish_yaml);
    keel_text input = keel_text_decode(bytes, size, &yaml->encoding);
    yaml->source = keel_source_create(path, input.bytes, input.size);
    builder b = {yaml, diag, yaml->source->text, .json = keel_has_extension(path, ".json"),
                 .taken = *taken};
    if (b.json) keel_json_respell(input.bytes);
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (unsigned char *)input.bytes, input.size);
    bool built = build(&b, &parser);
    yaml->values = b.nodes + b.merged;
    *taken += yaml->values;
    yaml->written = b.nodes - b.aliased;
    yaml_parser_delete(&parser);
    keel_text_free(&input);
    KEEL_ARRAY_FREE(b.done);
    KEEL_ARRAY_FREE(b.open);
    keel_map_free(&b.anchors);
    if (!built) keel_release(yaml);
    return built ? yaml : NULL;
}

bool keel_yaml_is_null(const keel_yaml_node *node) {
    if (!keel_yaml_is_plain(node)) return false;
    char first = *node->text;
    if (first == '~') return !node->text[1];
    return (first == 'n' || first == 'N') && keel_same_folded(node->text, "null");
}
