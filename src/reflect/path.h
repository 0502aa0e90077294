/* Paths into configs and structs: `children.pole.position.y`, `slots[2]`, `symbols["a.b"]`. */
#ifndef KEEL_REFLECT_PATH_H
#define KEEL_REFLECT_PATH_H

#include "base/memory.h"
#include "base/text.h"

typedef struct keel_step {
    const char *key; /* NULL for `[index]`. */
    size_t index;
} keel_step;

typedef struct keel_path {
    const keel_step *steps;
    size_t count;
} keel_path;

/* An empty text is the empty path. The steps live in `arena`. */
bool keel_path_parse(const char *text, keel_arena *arena, keel_path *path, keel_location where,
                     keel_diag *diag);

/* Appends a step to the text of a path, in brackets if its key needs them. */
void keel_path_add(keel_text *path, keel_step step);

/* The component that a step names (`.y`, `.g` and `[1]` are 1) among `width`, or -1. */
int keel_step_component(keel_step step, unsigned width);

#endif
