/* An edit in the making: ranges of a document's bytes, and the text that will replace each. */
#ifndef KEEL_CONFIG_EDIT_PATCH_H
#define KEEL_CONFIG_EDIT_PATCH_H

#include "base/array.h"
#include "base/text.h"
#include "config/yaml.h"

typedef struct keel_splice {
    size_t start, end;
    size_t text_start; /* Of a string in the patch's `written`. */
} keel_splice;

typedef struct keel_patch {
    const keel_yaml *yaml;
    const char *old; /* The document's bytes. */
    const char *newline;
    bool json;
    KEEL_ARRAY(keel_splice) splices;
    keel_text written;
} keel_patch;

/* False, with a message, if the document cannot be edited. */
bool keel_patch_begin(keel_patch *patch, const keel_yaml *yaml, keel_diag *diag);
void keel_patch_discard(keel_patch *patch);

/* Ends the patch. NULL if the result does not parse cleanly. */
keel_yaml *keel_patch_finish(keel_patch *patch);

/* Takes the bytes from `start` to `end` out; what is written next goes in their place. Splices may
 * come in any order, but not overlap. */
void keel_patch_splice(keel_patch *patch, size_t start, size_t end);

void keel_patch_write(keel_patch *patch, const char *text);
void keel_patch_write_line_break(keel_patch *patch, size_t indent);

/* As keel_yaml_write_text, but a JSON file gets only double quotes. */
void keel_patch_write_text(keel_patch *patch, const char *text, keel_yaml_style style, bool flow);

/* Writes any value on one line. `flow` says whether the place is inside brackets. */
void keel_patch_write_value(keel_patch *patch, const keel_yaml_node *value, bool flow);

/* Whether a node is a bare number, truth value or null, and so would change type in quotes. */
bool keel_yaml_is_literal(const keel_yaml_node *node);

/* Layout (edit_layout.c). An entry is a pair of a mapping or an item of a list. */

/* Where a node's content starts, after any anchor or tag. */
size_t keel_patch_content_start(const keel_patch *patch, const keel_yaml_node *node);

/* Replaces `old`, whose key is `key` if it is in a mapping. */
void keel_patch_replace(keel_patch *patch, const keel_yaml_node *key, const keel_yaml_node *old,
                        const keel_yaml_node *value, bool flow);

/* Adds `key` at the end of a mapping, or with no key an item at `index` of a list. A NULL `parent`
 * is the root of an empty file. */
void keel_patch_insert(keel_patch *patch, const keel_yaml_node *parent, size_t index,
                       const char *key, const keel_yaml_node *value);

/* Removes an entry that is not the only one of a block. */
void keel_patch_remove(keel_patch *patch, const keel_yaml_node *parent, size_t index);

/* Moves an entry among its siblings, none of which came through `<<`. */
void keel_patch_move(keel_patch *patch, const keel_yaml_node *parent, size_t from, size_t to);

/* Where the entry that is at `index` after a move was before it. */
static inline size_t keel_index_before_move(size_t index, size_t from, size_t to) {
    if (index == to) return from;
    if (index >= from && index < to) return index + 1;
    return index > to && index <= from ? index - 1 : index;
}

static inline const keel_yaml_node *keel_yaml_key_at(const keel_yaml_node *parent, size_t index) {
    return parent->form == KEEL_YAML_MAP ? &parent->pairs[index].key : NULL;
}

static inline const keel_yaml_node *keel_yaml_value_at(const keel_yaml_node *parent, size_t index) {
    return parent->form == KEEL_YAML_MAP ? &parent->pairs[index].value : &parent->items[index];
}

static inline bool keel_yaml_is_merged_at(const keel_yaml_node *parent, size_t index) {
    return parent->form == KEEL_YAML_MAP && parent->pairs[index].key.merged;
}

#endif
