#include "fuzz/text_mutator.h"

#include "config/edit.h"
#include "support/test.h"

enum { DEEPEST = 12, TRIES = 12 };

static const char awkward[] =
    "[0, -1, 1, 2, 0.5, 1e-30, 1e9, 1e30, -1e30, 1e300, 4294967296, null, {}, [], true, '', ., .., "
    "/, [0, 0, 0], [1e30, 0, 0], [[0, 0, 0], [0, 0, 0]], [null], {x: 1}, {a: null}, Main, a.png, "
    "a.kmesh, a.yaml, = time, = 0 / 0, = 1 / 0, = time * 1e38, = -age, = index, = self, = missing, "
    "= vec3(tick), = vec3(time / 0), = str(tick), = tick > 1, = self.position, '= node(\"..\")', "
    "'= if(tick > 1, \"Main\", \"a\")', {use: Main}, {repeat: 2}, {params: {a: {paths: [a]}}}]";

/* One file of an input, and a place in it. */
typedef struct {
    size_t start, end;
    keel_yaml *yaml;
    keel_step steps[DEEPEST + 1];
    keel_path path;
    const keel_yaml_node *node;
} place;

static void choose_node(place *at, uint64_t *dice) {
    at->path = (keel_path){at->steps, 0};
    at->node = at->yaml->root;
    while (at->node->form != KEEL_YAML_SCALAR && at->node->count && at->path.count < DEEPEST &&
           (at->path.count < 2 || test_below(dice, 5))) {
        size_t index = test_below(dice, at->node->count);
        const keel_yaml_pair *pair =
            at->node->form == KEEL_YAML_MAP ? &at->node->pairs[index] : NULL;
        at->steps[at->path.count++] = (keel_step){pair ? pair->key.text : NULL, index};
        at->node = pair ? &pair->value : &at->node->items[index];
    }
}

/* The caller releases `at->yaml` either way. */
static bool choose_place(const uint8_t *bytes, size_t size, place *at, uint64_t *dice) {
    size_t within = test_below(dice, size), mark_size = strlen(FUZZ_FILE_MARK);
    *at = (place){.end = size};
    for (size_t i = 0; i + mark_size <= size && at->end == size; i++) {
        if (memcmp(bytes + i, FUZZ_FILE_MARK, mark_size) == 0)
            *(i <= within ? &at->start : &at->end) = i;
    }
    at->yaml = keel_yaml_parse("a.yaml", bytes + at->start, at->end - at->start, NULL);
    if (!at->yaml || !at->yaml->root || at->yaml->flawed) return false;
    choose_node(at, dice);
    return true;
}

/* Takes over `edited`, which replaces the place's file if it exists and fits. */
static size_t put_back(uint8_t *bytes, size_t size, size_t room, const place *at,
                       keel_yaml *edited) {
    size_t new_end = edited ? at->start + edited->source->size : 0;
    if (edited && new_end + size - at->end <= room) {
        memmove(bytes + new_end, bytes + at->end, size - at->end);
        memcpy(bytes + at->start, edited->source->text, edited->source->size);
        size = new_end + size - at->end;
    }
    keel_release(edited);
    return size;
}

size_t fuzz_mutate_yaml(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    static keel_yaml *values;
    if (!values) values = keel_yaml_parse("awkward", awkward, strlen(awkward), NULL);
    require(values);
    uint64_t dice = seed;
    place at = {0};
    if (seed % 4 == 0 || !choose_place(bytes, size, &at, &dice)) {
        size = LLVMFuzzerMutate(bytes, size, room);
    } else if (test_below(&dice, 4) == 0) {
        size = put_back(bytes, size, room, &at, keel_edit_remove(at.yaml, at.path, NULL));
    } else {
        const keel_yaml_node *value = &values->root->items[test_below(&dice, values->root->count)];
        size = put_back(bytes, size, room, &at, keel_edit_set(at.yaml, at.path, value, NULL));
    }
    keel_release(at.yaml);
    return size;
}

/* Maps are alike if they have a key in common, or are under the same key. */
static bool are_alike(const place *a, const place *b) {
    if (a->node->form != KEEL_YAML_MAP || b->node->form != KEEL_YAML_MAP || !b->node->count)
        return false;
    for (size_t i = 0; i < a->node->count; i++) {
        if (keel_yaml_pair_of(b->node, a->node->pairs[i].key.text)) return true;
    }
    return a->path.count && b->path.count &&
           keel_same(a->steps[a->path.count - 1].key, b->steps[b->path.count - 1].key);
}

/* With no like place, the value keeps the path that it had. */
static keel_yaml *graft(place *to, place *from, uint64_t *dice) {
    for (int i = 0; i < TRIES * TRIES; i++) {
        if (are_alike(to, from)) {
            const keel_yaml_pair *pair = &from->node->pairs[test_below(dice, from->node->count)];
            to->steps[to->path.count++] = (keel_step){.key = pair->key.text};
            return keel_edit_set(to->yaml, to->path, &pair->value, NULL);
        }
        choose_node(i % TRIES ? to : from, dice);
    }
    return keel_edit_set(to->yaml, from->path, from->node, NULL);
}

size_t fuzz_cross_yaml(const uint8_t *bytes, size_t size, const uint8_t *other, size_t other_size,
                       uint8_t *out, size_t room, unsigned seed) {
    size = KEEL_MIN(size, room);
    memcpy(out, bytes, size);
    uint64_t dice = seed;
    place to = {0}, from = {0};
    if (choose_place(out, size, &to, &dice) && choose_place(other, other_size, &from, &dice))
        size = put_back(out, size, room, &to, graft(&to, &from, &dice));
    keel_release(to.yaml);
    keel_release(from.yaml);
    return size;
}

static size_t line_start(const uint8_t *bytes, size_t at) {
    while (at && bytes[at - 1] != '\n') at--;
    return at;
}

size_t fuzz_add_line(uint8_t *bytes, size_t size, size_t room, const char *choices, unsigned seed) {
    uint64_t dice = seed;
    const char *line =
        choices + line_start((const uint8_t *)choices, test_below(&dice, strlen(choices)));
    size_t length = strcspn(line, "\n"), at = line_start(bytes, test_below(&dice, size + 1));
    if (size + length + 1 > room) return size;
    memmove(bytes + at + length + 1, bytes + at, size - at);
    memcpy(bytes + at, line, length);
    bytes[at + length] = '\n';
    return size + length + 1;
}
