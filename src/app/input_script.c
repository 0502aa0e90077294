#include "app/input_script.h"

#include "app/input_names.h"
#include "base/array.h"
#include "base/diag.h"
#include "config/yaml.h"

#include <SDL.h>
#include <math.h>
#include <sys/stat.h>
#include <uv.h>

enum { SCRIPT_FORMAT = 1, LARGEST_SCRIPT = 64 << 20 };

struct keel_input_script {
    keel_yaml *yaml; /* Holds the cues' names. */
    KEEL_ARRAY(keel_cue) cues;
    size_t played;
};

typedef struct {
    keel_input_script *script;
    const keel_input_settings *settings;
    keel_diag *diag;
    uint64_t step; /* The one being read. */
} reader;

static bool scan_number(const keel_yaml_node *node, double *number) {
    size_t size = node->form == KEEL_YAML_SCALAR ? keel_number_scan(node->text, number) : 0;
    return size && !node->text[size] && isfinite(*number);
}

/* A whole number from 1 up that a double holds exactly, or else 0. */
static uint64_t scan_count(const keel_yaml_node *node) {
    double number = 0;
    bool fits = scan_number(node, &number) && number >= 1 && number <= 0x1p53;
    return fits && number == floor(number) ? (uint64_t)number : 0;
}

static bool read_action(const reader *r, const keel_yaml_node *value, keel_cue *cue) {
    static const char *const words[] = {
        [KEEL_CUE_DOWN] = "down", [KEEL_CUE_UP] = "up", [KEEL_CUE_TAP] = "tap"};
    for (cue->kind = 0; value->form == KEEL_YAML_SCALAR && cue->kind < KEEL_COUNT(words);
         cue->kind++) {
        if (keel_same_folded(value->text, words[cue->kind])) return true;
    }
    return KEEL_FAIL(r->diag, value->where, "\"%s\" is an action, so it takes down, up or tap",
                     cue->name);
}

static bool read_pointer(const reader *r, const keel_yaml_node *value, keel_cue *cue) {
    double x = 0, y = 0;
    bool good = value->form == KEEL_YAML_LIST && value->count == 2 &&
                scan_number(&value->items[0], &x) && scan_number(&value->items[1], &y) &&
                fmax(fabs(x), fabs(y)) <= KEEL_LARGEST_WINDOW;
    if (!good)
        return KEEL_FAIL(r->diag, value->where, "\"%s\" takes a pixel, as in [640, 360]",
                         cue->name);
    cue->kind = KEEL_CUE_POINTER;
    cue->pixel = (keel_vec2){(float)x, (float)y};
    return true;
}

/* A cue may stand for several. All but the last are added here. */
static void follow_with(const reader *r, keel_cue *cue, keel_gesture gesture) {
    if (cue->kind == KEEL_CUE_POINTER || cue->gesture.kind) KEEL_PUSH(r->script->cues, *cue);
    cue->kind = KEEL_CUE_GESTURE;
    cue->gesture = gesture;
}

static bool read_click(const reader *r, const keel_yaml_node *value, keel_cue *cue) {
    if (!read_pointer(r, value, cue)) return false;
    follow_with(r, cue, (keel_gesture){.kind = KEEL_GESTURE_PRESS});
    follow_with(r, cue, (keel_gesture){.kind = KEEL_GESTURE_RELEASE});
    return true;
}

static bool read_typing(const reader *r, const keel_yaml_node *value, keel_cue *cue) {
    if (value->form != KEEL_YAML_SCALAR || !*value->text)
        return KEEL_FAIL(r->diag, value->where, "\"type\" takes some text, as in {type: Ada}");
    for (const char *at = value->text; *at;)
        follow_with(r, cue, (keel_gesture){KEEL_GESTURE_TYPE, keel_utf8_next(&at)});
    return true;
}

static bool read_gestures(const reader *r, const keel_yaml_node *value, keel_cue *cue) {
    static const char *const words[KEEL_GESTURE_TYPE] = {
        NULL,   "press",    "release", "up",   "down", "left",      "right",
        "next", "previous", "accept",  "home", "end",  "backspace", "delete"};
    bool is_list = value->form == KEEL_YAML_LIST && value->count;
    for (uint32_t i = 0; i < (is_list ? value->count : 1); i++) {
        const keel_yaml_node *word = is_list ? &value->items[i] : value;
        keel_guess guess = {.word = word->form == KEEL_YAML_SCALAR ? word->text : ""};
        keel_gesture_kind kind = KEEL_GESTURE_PRESS;
        for (; kind < KEEL_COUNT(words) && !keel_same_folded(guess.word, words[kind]); kind++)
            keel_guess_offer(&guess, words[kind]);
        if (kind == KEEL_COUNT(words))
            return KEEL_FAIL(r->diag, word->where, "there is no gesture \"%s\"%s", guess.word,
                             guess.best ? keel_guess_hint(&guess)
                                        : "; try up, down, left, right, next or accept");
        follow_with(r, cue, (keel_gesture){.kind = kind});
    }
    return true;
}

static bool read_cue(const reader *r, const keel_yaml_pair *pair, keel_cue *cue) {
    *cue = (keel_cue){.step = r->step, .name = pair->key.text, .kind = KEEL_CUE_AXIS};
    if (keel_action_index(r->settings, cue->name) >= 0) return read_action(r, &pair->value, cue);
    if (keel_axis_index(r->settings, cue->name) >= 0) {
        return scan_number(&pair->value, &cue->value) ||
               KEEL_FAIL(r->diag, pair->value.where, "\"%s\" is an axis, so it takes a number",
                         cue->name);
    }
    if (keel_same(cue->name, "pointer")) return read_pointer(r, &pair->value, cue);
    if (keel_same(cue->name, "click")) return read_click(r, &pair->value, cue);
    if (keel_same(cue->name, "type")) return read_typing(r, &pair->value, cue);
    if (keel_same(cue->name, "gesture")) return read_gestures(r, &pair->value, cue);
    keel_guess guess = {.word = cue->name};
    keel_guess_offer(&guess, "pointer");
    keel_guess_offer(&guess, "click");
    keel_guess_offer(&guess, "gesture");
    keel_guess_input(&guess, r->settings);
    return KEEL_FAIL(
        r->diag, pair->key.where, KEEL_SETTINGS_FILE " has no action or axis \"%s\"%s", cue->name,
        strchr(cue->name, ':') ? "; YAML needs a space after the colon" : keel_guess_hint(&guess));
}

static bool read_step_number(reader *r, const keel_yaml_node *key) {
    uint64_t step = scan_count(key), before = r->step;
    if (!step) {
        return KEEL_FAIL(r->diag, key->where, "a tick is a whole number from 1 up, not \"%s\"",
                         key->text);
    }
    r->step = step;
    return step > before ||
           KEEL_FAIL(r->diag, key->where, "tick %s follows tick %s; write the ticks in order",
                     key->text, keel_number_text((double)before).text);
}

static bool read_step(reader *r, const keel_yaml_pair *step) {
    bool good = read_step_number(r, &step->key);
    if (step->value.form != KEEL_YAML_MAP) {
        return KEEL_FAIL(r->diag, step->value.where,
                         "a tick takes a mapping, as in {jump: tap, move_x: 1}");
    }
    for (uint32_t i = 0; i < step->value.count; i++) {
        keel_cue cue;
        good &= read_cue(r, &step->value.pairs[i], &cue);
        KEEL_PUSH(r->script->cues, cue);
    }
    return good;
}

static bool read_steps(reader *r, const keel_yaml_node *ticks) {
    if (keel_yaml_is_empty(ticks)) return true;
    if (ticks->form != KEEL_YAML_MAP) {
        return KEEL_FAIL(r->diag, ticks->where,
                         "\"ticks\" takes a mapping from tick numbers, as in {10: {jump: tap}}");
    }
    bool good = true;
    for (uint32_t i = 0; i < ticks->count; i++) good &= read_step(r, &ticks->pairs[i]);
    return good;
}

static bool check_format(const keel_yaml_node *format, keel_diag *diag) {
    uint64_t number = format ? scan_count(format) : SCRIPT_FORMAT;
    if (number == SCRIPT_FORMAT) return true;
    if (!number) return KEEL_FAIL(diag, format->where, "\"format\" is a whole number from 1 up");
    return KEEL_FAIL(diag, format->where,
                     "this script has format %s, and Keel " KEEL_VERSION
                     " reads up to format %d; it needs a newer Keel",
                     format->text, SCRIPT_FORMAT);
}

static bool check_key(const keel_yaml_node *key, keel_diag *diag) {
    if (keel_same(key->text, "format") || keel_same(key->text, "ticks")) return true;
    keel_guess guess = {.word = key->text};
    keel_guess_offer(&guess, "format");
    keel_guess_offer(&guess, "ticks");
    return KEEL_FAIL(diag, key->where, "an input script has no field \"%s\"%s", key->text,
                     guess.best ? keel_guess_hint(&guess) : "; its ticks go under \"ticks\"");
}

static bool read_root(reader *r, const keel_yaml_node *root) {
    if (root->form != KEEL_YAML_MAP) {
        return KEEL_FAIL(
            r->diag, root->where,
            "an input script is a mapping, as in {format: 1, ticks: {10: {jump: tap}}}");
    }
    if (!check_format(keel_yaml_get(root, "format"), r->diag)) return false;
    bool good = true;
    for (uint32_t i = 0; i < root->count; i++) good &= check_key(&root->pairs[i].key, r->diag);
    const keel_yaml_node *ticks = keel_yaml_get(root, "ticks");
    return (!ticks || read_steps(r, ticks)) && good;
}

/* NULL if it is safe to read whole. */
static const char *why_unreadable(const char *path) {
    uv_fs_t request;
    int failure = uv_fs_stat(NULL, &request, path, NULL);
    uv_stat_t status = request.statbuf;
    uv_fs_req_cleanup(&request);
    if (failure) return uv_strerror(failure);
    if ((status.st_mode & S_IFMT) != S_IFREG) return "it is not a plain file";
    return status.st_size > LARGEST_SCRIPT ? "it is over 64 MiB" : NULL;
}

static keel_yaml *parse_file(const char *path, keel_diag *diag) {
    const char *why = why_unreadable(path);
    size_t size = 0;
    void *bytes = why ? NULL : SDL_LoadFile(path, &size);
    if (!bytes) {
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path), "cannot read this input script: %s",
                    why ? why : SDL_GetError());
        return NULL;
    }
    keel_yaml *yaml = keel_yaml_parse(path, bytes, size, diag);
    SDL_free(bytes);
    return yaml;
}

keel_input_script *keel_input_script_empty(void) {
    return keel_alloc(1, sizeof(keel_input_script));
}

keel_input_script *keel_input_script_load(const char *path, const keel_input_settings *settings,
                                          keel_diag *diag) {
    keel_input_script *script = keel_input_script_empty();
    const keel_yaml *yaml = script->yaml = parse_file(path, diag);
    reader r = {.script = script, .settings = settings, .diag = diag};
    if (yaml && !yaml->flawed && (!yaml->root || read_root(&r, yaml->root))) return script;
    keel_input_script_free(script);
    return NULL;
}

void keel_input_script_free(keel_input_script *script) {
    if (!script) return;
    keel_release(script->yaml);
    KEEL_ARRAY_FREE(script->cues);
    free(script);
}

const keel_cue *keel_input_script_next(keel_input_script *script, uint64_t step) {
    if (!script || script->played == script->cues.count) return NULL;
    return script->cues.items[script->played].step <= step ? &script->cues.items[script->played++]
                                                           : NULL;
}

void keel_input_script_rewind(keel_input_script *script) {
    if (script) script->played = 0;
}
