/* A resolved config as `keel show` presents it: references expanded and defaults filled. The tree
 * is unfolded a level at a time, since shared configs can make the whole of it enormous. */
#ifndef KEEL_CLI_SHOW_H
#define KEEL_CLI_SHOW_H

#include "base/text.h"
#include "config/resolved.h"

typedef enum keel_shown_form {
    KEEL_SHOWN_LEAF,       /* `value`, else `expression`, else nothing. */
    KEEL_SHOWN_STRUCT,     /* Every field of `type`. */
    KEEL_SHOWN_MAP,        /* The items of `setting`, by key. */
    KEEL_SHOWN_LIST,       /* The items of `setting`. */
    KEEL_SHOWN_PARAMETERS, /* The value parameters of `config`. */
} keel_shown_form;

typedef struct keel_shown {
    const char *key; /* NULL in a list. */
    keel_shown_form form;
    keel_value value;
    const char *expression;
    const keel_type *type;
    const keel_config *config;   /* If it is a whole config. */
    const keel_setting *setting; /* NULL for a default. */
} keel_shown;

keel_shown keel_shown_config(const keel_config *config);

/* Gives the child at `index`, or returns false past the last. */
bool keel_shown_child(const keel_shown *parent, size_t index, keel_shown *child);

/* Moves `shown` along a path. */
bool keel_shown_follow(keel_shown *shown, const char *path, keel_arena *arena, keel_diag *diag);

typedef struct keel_show_style {
    bool json; /* Otherwise YAML. */
    bool why;
} keel_show_style;

/* False, with a message, if there is too much to write. */
bool keel_shown_write(keel_text *out, const keel_shown *shown, keel_show_style style,
                      keel_diag *diag);

#endif
