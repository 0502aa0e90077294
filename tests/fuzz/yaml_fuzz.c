/* An input is four bytes that choose YAML or JSON and an edit, then a line of YAML for a new value,
 * and then a document. */
#include "fuzz/text.h"

#include "config/edit.h"
#include "config/edit_patch.h"

#include <jansson.h>

enum { EDIT, PLACE, DEPTH, TARGET, CHOICES };
enum { SET, ADD, REMOVE, RENAME, MOVE, REWORD, EDITS };
enum { DEEPEST = 8, MOST_NODES = 5000 };

static void seed_sample(const char *text) {
    static unsigned count;
    count++;
    fuzz_seed_text(test_format("%u%u%u1%s\n%s", count % EDITS, count % 10, count % 4,
                               count % 2 ? "a b" : "{a: [1, 'b']}", text));
}

void fuzz_seeds(void) {
    fuzz_each_yaml_sample(seed_sample);
    fuzz_seed_text("0121x\na: &a {b: 1} # c\nd:\n  <<: *a\n  e: |\n    f\ng:\n- *a\n- \"h\\n\"\n");
    for (int edit = 0; edit < EDITS; edit++) {
        fuzz_seed_text(test_format(
            "%c011x\n{\"a\": [1, 2],\r\n\t\"b\": {\"\\ud83d\\ude00\": null}}", '6' + edit));
    }
    static const char wide[] = "0011x\n\xff\xfe-\0 \0a\0\r\0";
    fuzz_seed(wide, sizeof wide - 1);
}

static const keel_yaml_node *child_of(const keel_yaml_node *node, size_t index) {
    return node->form == KEEL_YAML_MAP ? &node->pairs[index].value : &node->items[index];
}

/* Edits depend on every node's bytes lying within the file. */
static void require_in_file(const keel_yaml_node *node, size_t size, size_t *seen) {
    require(node->start <= node->end && node->end <= size);
    if (node->form == KEEL_YAML_SCALAR || node->broken || ++*seen > MOST_NODES) return;
    for (size_t i = 0; i < node->count; i++) {
        if (node->form == KEEL_YAML_MAP) require_in_file(&node->pairs[i].key, size, seen);
        require_in_file(child_of(node, i), size, seen);
    }
}

/* Walks down from the root, and returns the node that the steps lead to. */
static const keel_yaml_node *choose_path(const keel_yaml_node *node, const uint8_t *choices,
                                         keel_step *steps, size_t *count) {
    size_t dice = choices[PLACE];
    while (node && node->form != KEEL_YAML_SCALAR && node->count && !node->broken &&
           *count <= choices[DEPTH] % DEEPEST) {
        size_t index = dice % node->count;
        dice /= node->count;
        steps[(*count)++] = node->form == KEEL_YAML_MAP
                                ? (keel_step){.key = node->pairs[index].key.text}
                                : (keel_step){.index = index};
        node = child_of(node, index);
    }
    return node;
}

static const keel_yaml_node *follow(const keel_yaml_node *node, keel_path path) {
    for (size_t i = 0; node && i < path.count; i++) {
        keel_step step = path.steps[i];
        bool is_item = node->form == KEEL_YAML_LIST && step.index < node->count;
        node = step.key ? keel_yaml_get(node, step.key) : is_item ? &node->items[step.index] : NULL;
    }
    return node;
}

static void require_holds(const keel_yaml *yaml, keel_path path, const keel_yaml_node *value) {
    const keel_yaml_node *found = follow(yaml->root, path);
    require(found && found->form == value->form);
    if (value->form != KEEL_YAML_SCALAR) {
        require(found->count == value->count);
    } else if (!keel_yaml_is_literal(value)) { /* JSON has its own spelling of those. */
        require(keel_same(found->text, value->text));
    }
}

static bool is_json(const keel_yaml *yaml) {
    const keel_source *source = yaml->source;
    if (!keel_has_extension(source->path, ".json")) return false;
    json_t *json = json_loadb(source->text, source->size, JSON_DECODE_INT_AS_REAL, NULL);
    bool parsed = json != NULL;
    json_decref(json);
    return parsed;
}

static void try_edit(const keel_yaml *yaml, const uint8_t *choices, const char *line,
                     const keel_yaml_node *value) {
    keel_step steps[DEEPEST + 1];
    keel_path path = {steps, 0};
    const keel_yaml_node *node = choose_path(yaml->root, choices, steps, &path.count);
    int edit = choices[EDIT] % EDITS;
    if (edit <= ADD && choices[TARGET] % 2 == 0) steps[path.count++] = (keel_step){.key = "new"};
    keel_rewording rewording = {node ? node->where.line : 1, node ? node->where.column : 1, line};
    keel_diag diag = {0};
    keel_yaml *edited = NULL;
    switch (edit) {
    case SET: edited = keel_edit_set(yaml, path, value, &diag); break;
    case ADD: edited = keel_edit_add(yaml, path, value, &diag); break;
    case REMOVE: edited = keel_edit_remove(yaml, path, &diag); break;
    case RENAME: edited = keel_edit_rename(yaml, path, line, &diag); break;
    case MOVE: edited = keel_edit_move(yaml, path, choices[TARGET] % 4, &diag); break;
    default: edited = keel_edit_reword(yaml, &rewording, 1, &diag); break;
    }
    if (fuzz_explained(edited, &diag)) {
        keel_yaml *read =
            keel_yaml_parse(yaml->source->path, edited->source->text, edited->source->size, NULL);
        require(read && (yaml->flawed || !read->flawed));
        if (edit <= ADD) require_holds(read, path, value);
        require(!is_json(yaml) || is_json(edited));
        keel_release(read);
    }
    keel_release(edited);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const uint8_t *line_end = size > CHOICES ? memchr(bytes + CHOICES, '\n', size - CHOICES) : NULL;
    if (!line_end) return 0;
    char *line = keel_copy(bytes + CHOICES, (size_t)(line_end - bytes) - CHOICES);
    keel_diag diag = {0};
    keel_yaml *yaml = keel_yaml_parse(bytes[EDIT] / EDITS % 2 ? "a.json" : "a.yaml", line_end + 1,
                                      size - (size_t)(line_end + 1 - bytes), &diag);
    fuzz_explained(yaml && !yaml->flawed, &diag);
    size_t seen = 0;
    if (yaml && yaml->root) require_in_file(yaml->root, yaml->source->size, &seen);
    keel_yaml *value = yaml ? keel_yaml_parse("value", line, strlen(line), NULL) : NULL;
    if (value && value->root && !value->flawed && seen <= MOST_NODES)
        try_edit(yaml, bytes, line, value->root);
    keel_release(value);
    keel_release(yaml);
    free(line);
    return 0;
}
