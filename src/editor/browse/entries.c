#include "editor/browse/entries.h"

#include "base/diag.h"
#include "config/edit_patch.h"

static bool is_at(const keel_yaml_node *node, keel_location where) {
    return node && node->form == KEEL_YAML_SCALAR && node->where.line == where.line &&
           node->where.column == where.column;
}

bool keel_entry_steps(const keel_yaml_node *from, keel_location where, keel_steps *steps) {
    if (from->form == KEEL_YAML_SCALAR) return is_at(from, where);
    for (size_t i = 0; i < from->count; i++) {
        const keel_yaml_node *key = keel_yaml_key_at(from, i);
        KEEL_PUSH(*steps, key ? (keel_step){.key = key->text} : (keel_step){.index = i});
        if (is_at(key, where) || keel_entry_steps(keel_yaml_value_at(from, i), where, steps))
            return true;
        steps->count--;
    }
    return false;
}

/* The node after the first `count` steps, or NULL. */
static const keel_yaml_node *node_at(const keel_yaml *yaml, keel_path path, size_t count) {
    const keel_yaml_node *node = yaml->root;
    for (const keel_step *step = path.steps; node && step < path.steps + count; step++) {
        bool has_item = node->form == KEEL_YAML_LIST && step->index < node->count;
        node = step->key  ? keel_yaml_get(node, step->key)
               : has_item ? &node->items[step->index]
                          : NULL;
    }
    return node;
}

static size_t line_start(const char *text, size_t at) {
    while (at && text[at - 1] != '\n') at--;
    return at;
}

static bool is_blank_line(const char *line) {
    return strchr("\r\n", line[strspn(line, " \t")]) != NULL;
}

static bool follows_blank_line(const char *text, size_t line) {
    return line && is_blank_line(text + line_start(text, line - 1));
}

static bool has_anchor(const keel_yaml_node *node) {
    if (node->alias) return false;
    if (node->anchored) return true;
    for (size_t i = 0; node->form != KEEL_YAML_SCALAR && i < node->count; i++) {
        if (has_anchor(keel_yaml_value_at(node, i))) return true;
    }
    return false;
}

/* A second anchor of one name would take over the aliases that come after it. */
static bool has_own_lines(const keel_yaml *yaml, const keel_yaml_node *group,
                          const keel_yaml_pair *entry) {
    const char *text = yaml->source->text;
    size_t line = line_start(text, entry->key.start);
    return group->style == KEEL_YAML_BLOCK && !group->alias && !entry->key.merged &&
           line + strspn(text + line, " ") == entry->key.start && !has_anchor(&entry->value);
}

/* A `|` or `>` scalar's bytes take in its last line break. */
static size_t last_line_end(const char *text, size_t end) {
    while (end && strchr("\r\n", text[end - 1])) end--;
    return end + strcspn(text + end, "\r\n");
}

static keel_yaml *copy_lines(const keel_yaml *yaml, const keel_yaml_pair *entry, const char *key,
                             keel_diag *diag) {
    keel_patch patch;
    if (!keel_patch_begin(&patch, yaml, diag)) return NULL;
    size_t line = line_start(patch.old, entry->key.start);
    size_t end = last_line_end(patch.old, KEEL_MAX(entry->value.end, entry->key.end));
    const char *next = strchr(patch.old + end, '\n');
    keel_patch_splice(&patch, end, end);
    if (follows_blank_line(patch.old, line) || (next && next[1] && is_blank_line(next + 1)))
        keel_patch_write_line_break(&patch, 0);
    keel_patch_write_line_break(&patch, entry->key.start - line);
    keel_patch_write_text(&patch, key, entry->key.style, false);
    keel_text_add_bytes(&patch.written, patch.old + entry->key.end, end - entry->key.end);
    keel_yaml *edited = keel_patch_finish(&patch);
    if (!edited) keel_report(diag, KEEL_ERROR, entry->key.where, "a copy would not fit in here");
    return edited;
}

keel_yaml *keel_entry_copy(const keel_yaml *yaml, keel_path path, const char *key,
                           keel_diag *diag) {
    const keel_yaml_node *group = node_at(yaml, path, path.count - 1);
    const char *original = path.steps[path.count - 1].key;
    const keel_yaml_pair *entry = keel_yaml_pair_of(group, original);
    if (!entry) {
        keel_report(diag, KEEL_ERROR, (keel_location){.source = yaml->source},
                    "\"%s\" is not written here", original);
        return NULL;
    }
    if (has_own_lines(yaml, group, entry)) return copy_lines(yaml, entry, key, diag);
    keel_step *steps = keel_copy(path.steps, path.count * sizeof *steps);
    steps[path.count - 1].key = key;
    keel_yaml *edited = keel_edit_add(yaml, (keel_path){steps, path.count}, &entry->value, diag);
    free(steps);
    return edited;
}

/* Takes over `yaml`, from which the lines that began at `line` have gone. */
static keel_yaml *close_gap(keel_yaml *yaml, size_t line) {
    const char *text = yaml->source->text;
    keel_patch patch;
    if (line > yaml->source->size || line_start(text, line) != line ||
        !is_blank_line(text + line) || !follows_blank_line(text, line) ||
        !keel_patch_begin(&patch, yaml, NULL)) {
        return yaml;
    }
    keel_patch_splice(&patch, line_start(text, line - 1), line);
    keel_yaml *closed = keel_patch_finish(&patch);
    if (!closed) return yaml;
    keel_release(yaml);
    return closed;
}

keel_yaml *keel_entry_remove(const keel_yaml *yaml, keel_path path, size_t holders,
                             keel_diag *diag) {
    const keel_yaml_node *holder = node_at(yaml, path, path.count - 1);
    for (; holders && holder && holder->count == 1 && path.count > 1; holders--) {
        /* A file that became `{}` would have all that is added to it on one line. */
        if (path.count == 2 && yaml->root->count == 1) break;
        path.count--;
        holder = node_at(yaml, path, path.count - 1);
    }
    const keel_yaml_pair *entry = keel_yaml_pair_of(holder, path.steps[path.count - 1].key);
    keel_yaml *edited = keel_edit_remove(yaml, path, diag);
    if (!edited || !entry) return edited;
    return close_gap(edited, line_start(yaml->source->text, entry->key.start));
}
