/* Clyde's export files, binary or XML, as a graph of plain data. No Java class is needed. */
#ifndef KEEL_IMPORT_CLYDE_DATA_H
#define KEEL_IMPORT_CLYDE_DATA_H

#include <keel/vfs.h>

#include "base/array.h"
#include "base/text.h"

#include <jansson.h>

enum { KEEL_CLYDE_MAX_DEPTH = 512, KEEL_CLYDE_MAX_NAME = 1024, KEEL_CLYDE_MAX_BYTES = 64 << 20 };

typedef enum keel_clyde_kind {
    KEEL_CLYDE_OBJECT,
    KEEL_CLYDE_MAP,
    KEEL_CLYDE_LIST,
    KEEL_CLYDE_TEXT,
    KEEL_CLYDE_NUMBER,
    KEEL_CLYDE_NUMBERS
} keel_clyde_kind;

typedef union keel_clyde_cell {
    double real; /* For the primitives F and D. */
    int64_t whole;
} keel_clyde_cell;

/* Java's null is NULL. Values may be shared, and may form cycles. */
typedef struct keel_clyde_value {
    keel_clyde_kind kind;
    char primitive;         /* Java's letter for the type of `cells`. */
    bool shared;            /* Whether the file refers to it again. */
    bool read, accounted;   /* Marks by which an import finds what it has left behind. */
    uint32_t offset;        /* Where it starts. */
    const char *class_name; /* NULL where XML leaves it out. */
    const char *text;       /* UTF-8. XML text of no stated type has `cells` too, if it can. */
    size_t text_size, count;
    keel_clyde_cell *cells;
    struct keel_clyde_value **items; /* In an object or a map, keys and values alternate. */
} keel_clyde_value;

typedef struct keel_clyde_file {
    keel_arena arena; /* Holds every value. */
    keel_clyde_value *root;
    bool compressed;
    char fault[400];
} keel_clyde_file;

/* False, with the reason and its offset in `fault`, if it cannot be read. Free it either way. */
bool keel_clyde_read(keel_clyde_file *file, const keel_bytes *bytes);
void keel_clyde_free(keel_clyde_file *file);

/* A file's data as JSON, or NULL with a message that names `path`. */
json_t *keel_clyde_to_json(const keel_bytes *bytes, const char *path, keel_diag *diag);

/* All of these take NULL, or a value of another kind, as one that is absent. */
keel_clyde_value *keel_clyde_get(const keel_clyde_value *value, const char *key);
keel_clyde_value *keel_clyde_item(const keel_clyde_value *list, size_t index);
size_t keel_clyde_length(const keel_clyde_value *list);
size_t keel_clyde_pairs(const keel_clyde_value *map);
bool keel_clyde_is(const keel_clyde_value *value, const char *short_class_name);
const char *keel_clyde_text(const keel_clyde_value *value, const char *absent);
const char *keel_clyde_get_text(const keel_clyde_value *value, const char *key, const char *absent);
bool keel_clyde_get_flag(const keel_clyde_value *value, const char *key);
double keel_clyde_get_number(const keel_clyde_value *value, const char *key, double absent);
size_t keel_clyde_cells(const keel_clyde_value *value);
double keel_clyde_cell_at(const keel_clyde_value *value, size_t index);

/* An array of strings as a list, though XML may have given it as one text. */
keel_clyde_value *keel_clyde_strings(keel_arena *arena, keel_clyde_value *value);

/* What the two readers share. */
typedef struct keel_clyde_layout {
    const char *class_name;
    char primitive; /* 0 if the class is not made of primitives. */
    int count;      /* 0 if the file gives it. */
} keel_clyde_layout;

keel_clyde_layout keel_clyde_layout_of(const char *class_name);

/* The class of an array's elements, or NULL if it is not an array of objects. */
const char *keel_clyde_element_class(keel_arena *arena, const char *class_name);

/* Keeps the first fault, and is false. */
bool keel_clyde_fail(keel_clyde_file *file, size_t offset, const char *format, ...) KEEL_PRINTF(3);
bool keel_clyde_read_binary(keel_clyde_file *file, const keel_bytes *bytes);
bool keel_clyde_read_xml(keel_clyde_file *file, const keel_bytes *bytes);

#endif
