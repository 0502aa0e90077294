#include "reflect/path.h"

#include "base/diag.h"

#include <stdlib.h>

/* Each scanner returns the end of its step, or NULL. */

static const char *scan_name(const char *at, keel_arena *arena, keel_step *step) {
    size_t size = strcspn(at, ".[]");
    step->key = keel_arena_copy(arena, at, size);
    return size ? at + size : NULL;
}

static const char *scan_quoted(const char *at, keel_arena *arena, keel_step *step) {
    char quote = *at++;
    const char *end = at;
    while (*end && *end != quote) end += *end == '\\' && end[1] ? 2 : 1;
    if (!*end) return NULL;
    char *key = keel_arena_alloc(arena, (size_t)(end - at) + 1, 1);
    step->key = key;
    for (; at < end; at++) {
        at += *at == '\\';
        *key++ = *at;
    }
    return end + 1;
}

static const char *scan_index(const char *at, keel_step *step) {
    if (*at < '0' || *at > '9') return NULL;
    char *end = NULL;
    step->index = strtoul(at, &end, 10);
    return end;
}

static const char *scan_step(const char *at, bool first, keel_arena *arena, keel_step *step) {
    if (*at != '[') return first || *at == '.' ? scan_name(at + !first, arena, step) : NULL;
    at =
        at[1] == '"' || at[1] == '\'' ? scan_quoted(at + 1, arena, step) : scan_index(at + 1, step);
    return at && *at == ']' ? at + 1 : NULL;
}

bool keel_path_parse(const char *text, keel_arena *arena, keel_path *path, keel_location where,
                     keel_diag *diag) {
    size_t most = 1, count = 0;
    for (const char *at = text; *at; at++) most += *at == '.' || *at == '[';
    keel_step *steps = keel_arena_alloc(arena, most, sizeof *steps);
    for (const char *at = text; *at; count++) {
        keel_step step = {0};
        at = scan_step(at, count == 0, arena, &step);
        if (!at) {
            return KEEL_FAIL(diag, where,
                             "\"%s\" is not a path; write names joined by \".\", with [2] for an "
                             "item and [\"a.b\"] for an awkward key",
                             text);
        }
        steps[count] = step;
    }
    *path = (keel_path){steps, count};
    return true;
}

void keel_path_add(keel_text *path, keel_step step) {
    if (!step.key) {
        keel_text_format(path, "[%zu]", step.index);
    } else if (*step.key && !strpbrk(step.key, ".[]")) {
        keel_text_format(path, "%s%s", path->size ? "." : "", step.key);
    } else {
        keel_text_add(path, "[\"");
        for (const char *at = step.key; *at; at++) {
            keel_text_format(path, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
        keel_text_add(path, "\"]");
    }
}

int keel_step_component(keel_step step, unsigned width) {
    static const char letters[] = "xyzwrgba";
    size_t index = step.index;
    if (step.key) {
        const char *letter = strlen(step.key) == 1 ? strchr(letters, *step.key) : NULL;
        if (!letter) return -1;
        index = (size_t)(letter - letters) % 4;
    }
    return width > 1 && index < width ? (int)index : -1;
}
