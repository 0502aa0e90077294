/* What the expressions of nodes would give, before the nodes are made. */
#ifndef KEEL_SCENE_UNBORN_H
#define KEEL_SCENE_UNBORN_H

#include "scene/world.h"

/* One of a line of nodes that do not exist yet. */
typedef struct keel_unborn {
    struct keel_unborn *outer; /* NULL for the first, whose parent is live. */
    const keel_config *config;
    const char *name;
    unsigned depth; /* From 1. */
    bool has_scope; /* Not while its own `repeat` is evaluated. */
    bool repeated;  /* It has the two below as symbols. */
    uint32_t index, count;
    bool index_was_read;
} keel_unborn;

typedef struct keel_unborn_reader {
    const keel_world *world;
    uint32_t parent; /* The live scope above the line; 0 if it could be anywhere. */
    size_t *budget;  /* Each expression takes one. At 0, nothing more is known. */

    /* The least depth of a node whose place or parameters have been read; 0 for a live one. */
    unsigned reach;
    int nesting;
} keel_unborn_reader;

/* How many copies `repeat` gives of `node`, or 0 if that cannot be known. It reports nothing. */
uint32_t keel_unborn_copies(keel_unborn_reader *reader, keel_unborn *node,
                            const keel_setting *repeat);

#endif
