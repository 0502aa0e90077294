/* Random edits to files in random layouts, against a plain tree that is edited beside them. */
#include "edit/saved.h"
#include "support/test.h"

#include "config/edit.h"

#include <jansson.h>

enum { DOCUMENTS = 500, EDITS = 12, DEEPEST = 4 };

static const char *const awkward[] = {
    "plain", "two words", "",     "12",    "true", "null",  "#ff0000",       "a: b", "a #b",
    "x,y",   "[z]",       "it's", "\"q\"", "- d",  " pad ", "line\nbreak",   "été",  "back\\slash",
    "*star", "<<",        "end:", "\ttab", "---",  "? q",   "= f(1, \"#\")", "{b}",  "a\u2028b"};

typedef struct {
    uint64_t seed;
    bool json;
    const char *newline;
    keel_text text;
    int names;
} writer;

static size_t roll(writer *w, size_t sides) { return test_below(&w->seed, sides); }

static const char *new_key(writer *w) {
    return test_format("%s%d", roll(w, 3) ? "k" : awkward[roll(w, KEEL_COUNT(awkward))],
                       w->names++);
}

static json_t *random_value(writer *w, int depth) {
    size_t form = depth == 0 ? 3 : roll(w, depth < DEEPEST - 1 ? 4 : 2);
    if (form == 0) return json_integer((json_int_t)roll(w, 100));
    if (form == 1) return json_string(awkward[roll(w, KEEL_COUNT(awkward))]);
    json_t *value = form == 2 ? json_array() : json_object();
    for (size_t count = roll(w, 4); count; count--) {
        if (form == 2) json_array_append_new(value, random_value(w, depth + 1));
        if (form == 3) json_object_set_new(value, new_key(w), random_value(w, depth + 1));
    }
    return value;
}

static void write_json(keel_text *text, const json_t *value) {
    char *json = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    keel_text_add(text, json);
    free(json);
}

static void write_string(writer *w, const char *text) {
    json_t *value = json_string(text);
    if (!w->json && strchr("kp", *text) && *text) {
        keel_text_format(&w->text, roll(w, 4) ? "%s" : "'%s'", text);
    } else {
        write_json(&w->text, value);
    }
    json_decref(value);
}

static void break_line(writer *w, int indent) {
    if (!w->json && !roll(w, 4)) keel_text_add(&w->text, " # a, b: [c");
    if (!w->json && !roll(w, 8)) keel_text_format(&w->text, "%s# alone", w->newline);
    keel_text_format(&w->text, "%s%s%*s", roll(w, 8) ? "" : w->newline, w->newline, indent, "");
}

static size_t size_of(json_t *value) { return json_array_size(value) + json_object_size(value); }

static const char *key_at(json_t *value, size_t index) {
    void *at = json_object_iter(value);
    while (at && index--) at = json_object_iter_next(value, at);
    return at ? json_object_iter_key(at) : NULL;
}

static json_t *child_at(json_t *value, size_t index) {
    const char *key = key_at(value, index);
    return key ? json_object_get(value, key) : json_array_get(value, index);
}

static void write_flow(writer *w, json_t *value, int indent) {
    if (json_is_string(value)) write_string(w, json_string_value(value));
    if (json_is_integer(value)) write_json(&w->text, value);
    if (!json_is_array(value) && !json_is_object(value)) return;
    bool tall = !roll(w, 3);
    keel_text_add(&w->text, json_is_array(value) ? "[" : "{");
    for (size_t i = 0; i < size_of(value); i++) {
        keel_text_add(&w->text, !i ? "" : roll(w, 2) ? "," : " , ");
        if (tall) break_line(w, indent + 2);
        if (json_is_object(value)) {
            write_string(w, key_at(value, i));
            keel_text_add(&w->text, ": ");
        }
        write_flow(w, child_at(value, i), indent + 2);
    }
    if (size_of(value) && !w->json && !roll(w, 5)) keel_text_add(&w->text, ",");
    if (tall) break_line(w, indent + 1);
    keel_text_add(&w->text, json_is_array(value) ? "]" : "}");
}

static void write_block(writer *w, json_t *value, int indent) {
    for (size_t i = 0; i < size_of(value); i++) {
        json_t *child = child_at(value, i);
        bool item = json_is_array(value), anchor = !roll(w, 8);
        if (i) break_line(w, indent);
        if (!item) write_string(w, key_at(value, i));
        keel_text_add(&w->text, item ? "-" : ":");
        if (anchor) keel_text_format(&w->text, " &a%d", w->names++);
        if (!size_of(child) || !roll(w, 3)) {
            keel_text_add(&w->text, " ");
            write_flow(w, child, indent);
        } else if (item && !anchor && roll(w, 2)) {
            keel_text_add(&w->text, " ");
            write_block(w, child, indent + 2);
        } else {
            int inner = indent + (int)roll(w, 4) + (item || json_is_object(child));
            break_line(w, inner);
            write_block(w, child, inner);
        }
    }
}

static bool matches(const keel_yaml_node *node, json_t *value) {
    if (node->form == KEEL_YAML_SCALAR) {
        bool number = keel_yaml_is_plain(node) && !node->text[strspn(node->text, "0123456789")];
        if (number)
            return json_is_integer(value) &&
                   strtol(node->text, NULL, 10) == json_integer_value(value);
        return keel_same(node->text, json_string_value(value)) && !keel_yaml_is_null(node);
    }
    bool map = node->form == KEEL_YAML_MAP;
    if (json_typeof(value) != (map ? JSON_OBJECT : JSON_ARRAY)) return false;
    for (size_t i = 0; i < node->count; i++) {
        if (map && !keel_same(node->pairs[i].key.text, key_at(value, i))) return false;
        if (!matches(map ? &node->pairs[i].value : &node->items[i], child_at(value, i)))
            return false;
    }
    return node->count == size_of(value);
}

/* A model's keys keep their order only if all of them are set again. */
static void rename_key(json_t *map, size_t index, const char *name) {
    json_t *old = json_copy(map);
    json_object_clear(map);
    for (size_t i = 0; i < size_of(old); i++) {
        json_object_set(map, i == index ? name : key_at(old, i), child_at(old, i));
    }
    json_decref(old);
}

/* Edits one entry of `parent`, which `path` leads to, in both the document and the model. */
static keel_yaml *edit_entry(writer *w, const keel_yaml *yaml, json_t *parent, keel_step *steps,
                             size_t depth, keel_diag *diag) {
    size_t index = roll(w, size_of(parent) + 1), action = index < size_of(parent) ? roll(w, 3) : 3;
    const char *key = !json_is_object(parent) ? NULL
                      : action == 3           ? new_key(w)
                                              : key_at(parent, index);
    steps[depth] = (keel_step){key ? test_format("%s", key) : NULL, index};
    keel_path path = {steps, depth + 1};
    if (action == 0) {
        if (key) json_object_del(parent, steps[depth].key);
        if (!key) json_array_remove(parent, index);
        return keel_edit_remove(yaml, path, diag);
    }
    if (action == 1 && key) {
        const char *name = new_key(w);
        rename_key(parent, index, name);
        return keel_edit_rename(yaml, path, name, diag);
    }
    json_t *value = random_value(w, (int)depth + 1);
    keel_text text = {0};
    write_json(&text, value);
    keel_yaml *given = keel_yaml_parse("value", text.bytes, text.size, diag);
    require(given);
    keel_yaml *edited =
        (action == 2 ? keel_edit_set : keel_edit_add)(yaml, path, given->root, diag);
    if (key) json_object_set_new(parent, key, value);
    if (!key) (action == 2 ? json_array_set_new : json_array_insert_new)(parent, index, value);
    keel_release(given);
    keel_text_free(&text);
    return edited;
}

static keel_yaml *edit_somewhere(writer *w, const keel_yaml *yaml, json_t *model) {
    keel_step steps[DEEPEST + 1];
    size_t depth = 0;
    json_t *parent = model;
    while (size_of(parent) && roll(w, 4)) {
        size_t index = roll(w, size_of(parent));
        json_t *child = child_at(parent, index);
        if (!json_is_array(child) && !json_is_object(child)) break;
        steps[depth++] = (keel_step){key_at(parent, index), index};
        parent = child;
    }
    keel_diag diag = {0};
    keel_yaml *edited = edit_entry(w, yaml, parent, steps, depth, &diag);
    if (!edited || !matches(edited->root, model)) {
        test_fail(__FILE__, __LINE__, "%s\nbecame\n%s\nand not\n%s", yaml->source->text,
                  edited ? edited->source->text : test_said(&diag), json_dumps(model, 0));
    }
    return edited;
}

static void check_form(const writer *w, const char *text) {
    if (w->json) {
        json_t *strict = json_loads(text, 0, NULL);
        require(strict);
        json_decref(strict);
    } else {
        require(keel_starts_with(text, test_format("\uFEFF# head%s", w->newline)));
        assert_contains(text, test_format("%s# foot", w->newline));
    }
    for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n')) {
        require((at[-1] == '\r') == (w->newline[0] == '\r'));
    }
}

TEST(after_any_edit_the_file_parses_to_the_intended_value) {
    for (uint64_t i = 0; i < DOCUMENTS; i++) {
        writer w = {.seed = i << 32, .json = i % 4 == 0, .newline = i % 3 ? "\n" : "\r\n"};
        json_t *model = random_value(&w, 0);
        if (!w.json) keel_text_format(&w.text, "\uFEFF# head%s", w.newline);
        (w.json || !size_of(model) ? write_flow : write_block)(&w, model, 0);
        keel_text_format(&w.text, "%s%s", w.newline, w.json ? "" : "# foot");
        keel_yaml *yaml =
            keel_yaml_parse(w.json ? "a.json" : "a.yaml", w.text.bytes, w.text.size, NULL);
        require(yaml && matches(yaml->root, model));
        for (int edit = 0; edit < EDITS; edit++) {
            keel_yaml *edited = edit_somewhere(&w, yaml, model);
            check_form(&w, as_saved(edited));
            keel_release(yaml);
            yaml = edited;
        }
        keel_release(yaml);
        json_decref(model);
        keel_text_free(&w.text);
    }
}
