/* The syntax of OGRE's .material scripts. */
#ifndef KEEL_ASSET_OGRE_SCRIPT_H
#define KEEL_ASSET_OGRE_SCRIPT_H

#include "asset/ogre/resources.h"

enum { KEEL_OGRE_MAX_WORDS = 16 };

/* A property, or a block's heading with what is inside it. */
typedef struct keel_ogre_line {
    const char **words; /* At least one; `abstract` and `: parent` are left out. */
    size_t word_count;
    const char *parent; /* Or NULL. */
    bool is_block, is_abstract;
    unsigned number;
    const struct keel_ogre_script *script;
    struct keel_ogre_line *first, *next;
} keel_ogre_line;

typedef struct keel_ogre_script {
    const char *path;
    keel_ogre_line *first;
} keel_ogre_script;

/* Parses a script, once. A fault is a warning, and what comes before it is kept. */
const keel_ogre_script *keel_ogre_load_script(keel_ogre_resources *resources, const char *path);

/* Warns, with the script's path and the line's number. */
void keel_ogre_warn(keel_ogre_resources *resources, const keel_ogre_line *line, const char *text);

#endif
