/* A YAML or JSON file as a tree that remembers where and how each node was written. */
#ifndef KEEL_CONFIG_YAML_H
#define KEEL_CONFIG_YAML_H

#include "base/encoding.h"
#include "base/memory.h"

enum {
    KEEL_YAML_LARGEST_FILE = 64 << 20,
    KEEL_YAML_DEEPEST = 256,          /* Nesting, with aliases expanded. */
    KEEL_YAML_MOST_VALUES = 4000000,  /* Keys too, with aliases and merges expanded. */
    KEEL_YAML_MOST_ALIASED = 1000000, /* Those of them that a file's aliases may stand for. */
    KEEL_YAML_BYTES_A_VALUE = 64,     /* Long text counts as several. */
};

typedef enum keel_yaml_form { KEEL_YAML_SCALAR, KEEL_YAML_LIST, KEEL_YAML_MAP } keel_yaml_form;

typedef enum keel_yaml_style {
    KEEL_YAML_PLAIN,
    KEEL_YAML_SINGLE_QUOTED,
    KEEL_YAML_DOUBLE_QUOTED,
    KEEL_YAML_LITERAL, /* | */
    KEEL_YAML_FOLDED,  /* > */
    KEEL_YAML_BLOCK,   /* A list or map laid out by indentation. */
    KEEL_YAML_FLOW,    /* A list or map in brackets. */
} keel_yaml_style;

typedef struct keel_yaml_node keel_yaml_node;
typedef struct keel_yaml_pair keel_yaml_pair;

struct keel_yaml_node {
    unsigned char form;  /* A keel_yaml_form. */
    unsigned char style; /* A keel_yaml_style. */
    bool anchored : 1;   /* Its bytes start with `&name` or a tag. */
    bool alias : 1;      /* It is `*name`: the place is its own, and the content the anchor's. */
    bool merged : 1;     /* A key that came through `<<`; it and its value are in the anchor. */
    bool commented : 1;  /* A plain scalar with a `#` next on its line. */
    bool broken : 1;     /* Its mistake is reported already, and its content means nothing. */
    bool computed : 1;   /* It is an expression, or holds one. */
    bool made : 1;       /* The resolver made it up; it is not in the file. */
    bool textual : 1;    /* It is tagged `!!str`, so it reads as if it were quoted. */
    uint32_t count;      /* Of items, or pairs. */
    keel_location where;

    /* Its bytes in the source, quotes and brackets included. A block list or map ends with its last
     * value. An empty value has no bytes, and sits just after its `:` or `-`. */
    uint32_t start, end;
    union {
        const char *text;
        const keel_yaml_node *items;
        const keel_yaml_pair *pairs; /* In file order, with those of a `<<` in its place. */
    };
};

/* A key is a scalar, and no two keys of a map are equal. */
struct keel_yaml_pair {
    keel_yaml_node key, value;
};

/* Counted and immutable. */
typedef struct keel_yaml {
    const keel_source *source;  /* The file's text, decoded. */
    const keel_yaml_node *root; /* NULL if the file holds nothing but comments. */
    keel_encoding encoding;
    bool flawed;            /* It has errors that did not stop the parse, such as a repeated key. */
    size_t values, written; /* How many it stands for, and how many of those are spelt out. */
    keel_arena arena;
} keel_yaml;

/* NULL, with a message, if the bytes do not parse. */
keel_yaml *keel_yaml_parse(const char *path, const void *bytes, size_t size, keel_diag *diag);

/* The same for one of a project's files, where the others have `*taken` values already. It adds
 * those that it reads, even if it fails. */
keel_yaml *keel_yaml_parse_after(size_t *taken, const char *path, const void *bytes, size_t size,
                                 keel_diag *diag);

/* The pair with this key, or NULL. `map` may be NULL or not a map. */
const keel_yaml_pair *keel_yaml_pair_of(const keel_yaml_node *map, const char *key);

static inline const keel_yaml_node *keel_yaml_get(const keel_yaml_node *map, const char *key) {
    const keel_yaml_pair *pair = keel_yaml_pair_of(map, key);
    return pair ? &pair->value : NULL;
}

static inline bool keel_yaml_is_plain(const keel_yaml_node *node) {
    return node->form == KEEL_YAML_SCALAR && node->style == KEEL_YAML_PLAIN && !node->textual;
}

/* Whether nothing is written, as after `color:`. */
static inline bool keel_yaml_is_empty(const keel_yaml_node *node) {
    return keel_yaml_is_plain(node) && !*node->text;
}

/* Whether it is a plain `null` or `~`. */
bool keel_yaml_is_null(const keel_yaml_node *node);

#endif
