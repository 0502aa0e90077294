/* Describes a C struct once, for loading, checking, scopes and tools:
 *
 *     typedef struct { int value; float wind; } Coin;
 *     KEEL_TYPE(Coin, KEEL_FIELD(value, .min = 1, .initial = 5, .doc = "Points it is worth."),
 *                     KEEL_FIELD(wind, .bound = "wind"));
 *
 * The compiler supplies each field's type, so a description cannot disagree with its struct.
 *
 * The macros that describe a type or a field are for C only. C++ describes its structs in a `.c`
 * file, and reaches them with KEEL_DECLARE_TYPE and KEEL_TYPE_OF.
 *
 * A description is constant, and lasts as long as the code that has it. The calls here keep no
 * pointer and no state, so any thread may make them on objects of its own. */
#ifndef KEEL_REFLECT_H
#define KEEL_REFLECT_H

#include <keel/base.h>

#include <float.h>

/* A scope or a node; {0} is none. A handle never comes to mean another scope. */
typedef struct keel_scope {
    uint32_t slot, generation;
} keel_scope;

typedef enum keel_value_type {
    KEEL_NONE,
    KEEL_BOOL,
    KEEL_NUMBER,
    KEEL_VEC2,
    KEEL_VEC3,
    KEEL_VEC4,
    KEEL_COLOR,
    KEEL_STRING,
    KEEL_NODE,
} keel_value_type;

/* What a symbol, an argument or an expression holds. It does not own its text. */
typedef struct keel_value {
    keel_value_type type;
    union {
        double number; /* A bool is 0 or 1. */
        double v[4];
        const char *text;
        keel_scope node;
    };
} keel_value;

KEEL_API keel_value keel_bool(bool truth);
KEEL_API keel_value keel_number(double number);
KEEL_API keel_value keel_vector(double x, double y, double z);
KEEL_API keel_value keel_rgba(double r, double g, double b, double a);
KEEL_API keel_value keel_string(const char *text);
KEEL_API keel_value keel_node_value(keel_scope node);
KEEL_API bool keel_value_equal(keel_value a, keel_value b);

typedef enum keel_form {
    KEEL_FORM_BOOL,
    KEEL_FORM_SIGNED,
    KEEL_FORM_UNSIGNED,
    KEEL_FORM_REAL,
    KEEL_FORM_STRING, /* const char *; NULL when unset. */
    KEEL_FORM_VECTOR,
    KEEL_FORM_COLOR,
    KEEL_FORM_ENUM,
    KEEL_FORM_NODE,  /* keel_node: written as a path, and a handle once its owner is made. */
    KEEL_FORM_VALUE, /* keel_value: whatever is written. */
    KEEL_FORM_STRUCT,
    KEEL_FORM_VARIANT, /* keel_variant. */
} keel_form;

typedef enum keel_container {
    KEEL_CONTAINER_NONE,
    KEEL_CONTAINER_LIST,
    KEEL_CONTAINER_MAP
} keel_container;

typedef struct keel_type keel_type;

/* Made by the macros below, which take the members from `fills` on as options. */
typedef struct keel_field {
    const char *name;
    size_t offset;
    const keel_type *(*type)(void); /* Of the field, or of each item. */
    keel_container container;
    bool indirect; /* It holds a pointer to the type, not the type. */
    bool injected; /* Only the wiring sees it: it is not loaded, shown or found by name. */

    bool fills; /* One number may stand for a whole vector. */
    bool file;  /* The string is the path of a project file, which must exist. */
    const char *doc;
    double min, max;          /* Of a number, or of each component. */
    double initial;           /* The default; it fills every component. */
    const char *initial_text; /* Or the default as text: "sea", "#87b5e0", "[0, 1, 0]". */
    const char *one_of;       /* Setting it unsets the other fields with the same word here. */
    const char *family;       /* Which registered types a keel_variant may hold. */
    const char *bound;        /* It follows the nearest symbol of this name. */
    const char *named;        /* Which binding of its type an injected field is given. */

    /* Names, as in "age life", that a component supplies for each of its items. An expression that
     * reads one waits for keel_node_evaluate. For a float, vector or colour; at most 8 names. */
    const char *per_item;

    bool deferred;  /* Expressions in it wait for keel_occasion_compute. */
    bool scoped;    /* It is a symbol of its owner's scope. */
    bool owned;     /* The game mallocs and frees this text, list or map. See docs/saves.md. */
    bool state;     /* Set by KEEL_STATE. */
    bool shorthand; /* In YAML, one value may stand for its struct, and sets this. */
    bool or_one;    /* In YAML, one item may stand for this list. */
    bool shared_;   /* It points into a config that Keel is given back, so it is never copied. */
} keel_field;

struct keel_type {
    const char *name;
    keel_form form;
    size_t size, alignment;
    const keel_field *fields;
    size_t field_count;
    const char *const *words; /* An enum's words, for the values from 0 up. */
    size_t word_count;
    const keel_type *(*self)(void);
    void (*call)(void); /* For a plug-in to put on its own copy of a type, in a family. */
};

/* One of an open family of struct types, written in YAML as {TypeName: {fields}}. In a map, the
 * keys are the type names. */
typedef struct keel_variant {
    const keel_type *type;
    const void *data;
} keel_variant;

/* The members that KEEL_LIST and KEEL_MAP describe. A map keeps its file order. For a map of lists,
 * use a struct whose only field is a list of plain values: in YAML, the list may stand for it. */
#define KEEL_LIST_OF(T) \
    struct {            \
        T *items;       \
        size_t count;   \
    }
#define KEEL_MAP_OF(T)     \
    struct {               \
        T *items;          \
        size_t count;      \
        const char **keys; \
    }

#define KEEL_TYPE_OF(T) keel_type_of_##T()

/* For a header, or a type that refers to one described later. */
#define KEEL_DECLARE_TYPE(T) KEEL_LINKAGE const keel_type *keel_type_of_##T(void)

/* Describes the struct T by a list of the field macros below, which may be empty. */
#define KEEL_TYPE(T, ...)                                                                          \
    KEEL_DECLARE_TYPE(T);                                                                          \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Woverride-init\"")           \
        const keel_type *keel_type_of_##T(void) {                                                  \
        typedef T keel_owner;                                                                      \
        /* The first is a placeholder, since C has no empty arrays. */                             \
        static const keel_field fields[] = {{.offset = sizeof(keel_owner)}, __VA_ARGS__};          \
        static const keel_type type = {KEEL_TYPE_HEAD_(T, KEEL_FORM_STRUCT), .fields = fields + 1, \
                                       .field_count = sizeof fields / sizeof *fields - 1};         \
        return &type;                                                                              \
    }                                                                                              \
    _Pragma("GCC diagnostic pop") struct keel_type

/* Describes T by its name alone, with no size: a hidden struct, or an event with no payload. */
#define KEEL_OPAQUE(T)                                                                       \
    KEEL_DECLARE_TYPE(T);                                                                    \
    const keel_type *keel_type_of_##T(void) {                                                \
        static const keel_type type = {                                                      \
            .name = #T, .form = KEEL_FORM_STRUCT, .alignment = 1, .self = keel_type_of_##T}; \
        return &type;                                                                        \
    }                                                                                        \
    struct keel_type

/* Describes the enum T by the words for its values from 0 up. */
#define KEEL_ENUM(T, ...)                                                                  \
    KEEL_DECLARE_TYPE(T);                                                                  \
    const keel_type *keel_type_of_##T(void) {                                              \
        static const char *const words[] = {__VA_ARGS__};                                  \
        static const keel_type type = {KEEL_TYPE_HEAD_(T, KEEL_FORM_ENUM), .words = words, \
                                       .word_count = sizeof words / sizeof *words};        \
        return &type;                                                                      \
    }                                                                                      \
    struct keel_type

/* Each takes the member's name, then T where shown, then options.
 *
 *   KEEL_FIELD(m)         a bool, number, string, vector, colour, node, keel_value or keel_variant
 *   KEEL_LIST(m)          KEEL_LIST_OF one of those;  KEEL_MAP(m), KEEL_MAP_OF one of those
 *   KEEL_FIELD_AS(m, T)   a described struct or enum; KEEL_LIST_AS and KEEL_MAP_AS likewise
 *   KEEL_REF(m, T)        const T *: a config if T is a kind, otherwise an optional struct;
 *                         KEEL_REF_LIST and KEEL_REF_MAP likewise
 *   KEEL_BASE(m, T)       an embedded struct whose fields count as the owner's own
 *   KEEL_STATE(m, T)      a struct that only C and snapshots see; it starts as zeros
 *   KEEL_INJECT(m, T)     T *, which a context of wire.h fills */
#define KEEL_FIELD(...) KEEL_PLAIN_(KEEL_CONTAINER_NONE, , __VA_ARGS__, )
#define KEEL_LIST(...) KEEL_PLAIN_(KEEL_CONTAINER_LIST, .items[0], __VA_ARGS__, )
#define KEEL_MAP(...) KEEL_PLAIN_(KEEL_CONTAINER_MAP, .items[0], __VA_ARGS__, )
#define KEEL_FIELD_AS(...) KEEL_NAMED_(KEEL_CONTAINER_NONE, , __VA_ARGS__, )
#define KEEL_LIST_AS(...) KEEL_NAMED_(KEEL_CONTAINER_LIST, .items[0], __VA_ARGS__, )
#define KEEL_MAP_AS(...) KEEL_NAMED_(KEEL_CONTAINER_MAP, .items[0], __VA_ARGS__, )
#define KEEL_REF(...) KEEL_NAMED_(KEEL_CONTAINER_NONE, [0], __VA_ARGS__, .indirect = true)
#define KEEL_REF_LIST(...) \
    KEEL_NAMED_(KEEL_CONTAINER_LIST, .items[0][0], __VA_ARGS__, .indirect = true)
#define KEEL_REF_MAP(...) \
    KEEL_NAMED_(KEEL_CONTAINER_MAP, .items[0][0], __VA_ARGS__, .indirect = true)
#define KEEL_BASE(member, T) KEEL_NAMED_(KEEL_CONTAINER_NONE, , member, T, .name = NULL)
#define KEEL_STATE(member, T) KEEL_NAMED_(KEEL_CONTAINER_NONE, , member, T, .state = true)
#define KEEL_INJECT(...) KEEL_INJECTED_(__VA_ARGS__, )

/* Walks a struct's fields, those of embedded bases included and injected or state ones left out.
 * The copy in `field` has its offset from the start of `type`. Returns false when `index` is past
 * the last. */
KEEL_API bool keel_type_field(const keel_type *type, size_t index, keel_field *field);

/* Sets `object` to its type's defaults. */
KEEL_API void keel_type_init(const keel_type *type, void *object);

/* Reads or writes the value at a path such as `stats.speed`, `color.r` or `slots[2]`. A written
 * string is not copied, and one that is read is the object's own. On failure these report why and
 * change nothing. */
KEEL_API bool keel_object_get(const keel_type *type, const void *object, const char *path,
                              keel_value *value, keel_diag *diag);
KEEL_API bool keel_object_set(const keel_type *type, void *object, const char *path,
                              keel_value value, keel_diag *diag);

/* The rest serves the macros above. */
#define KEEL_TYPE_HEAD_(T, type_form)                                             \
    .name = #T, .form = (type_form), .size = sizeof(T), .alignment = _Alignof(T), \
    .self = keel_type_of_##T

#define KEEL_FIELD_HEAD_(holder, member)                                            \
    .name = #member, .offset = offsetof(keel_owner, member), .container = (holder), \
    .min = -DBL_MAX, .max = DBL_MAX

/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a suffix and T a type. */
#define KEEL_PLAIN_(holder, item, member, ...)                                                    \
    {                                                                                             \
        KEEL_FIELD_HEAD_(holder, member), .type = KEEL_BUILT_IN_(((keel_owner *)0)->member item), \
                                          __VA_ARGS__                                             \
    }

#define KEEL_NAMED_(holder, item, member, T, ...)              \
    {                                                          \
        KEEL_FIELD_HEAD_(holder, member),                      \
            .type = _Generic(((keel_owner *)0)->member item, T \
                             : keel_type_of_##T),              \
            __VA_ARGS__                                        \
    }

/* clang-format off */
#define KEEL_INJECTED_(member, T, ...)                                           \
    {KEEL_FIELD_HEAD_(KEEL_CONTAINER_NONE, member),                              \
     .indirect = true, .injected = true,                                         \
     .type = _Generic(((keel_owner *)0)->member,                                 \
                      T *: keel_type_of_##T, const T *: keel_type_of_##T),       \
     __VA_ARGS__}
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
#define KEEL_BUILT_IN_(member) _Generic((member),                                       \
    bool: keel_type_of_bool,                                                            \
    signed char: keel_type_of_int8_t,  unsigned char: keel_type_of_uint8_t,             \
    short: keel_type_of_int16_t,       unsigned short: keel_type_of_uint16_t,           \
    int: keel_type_of_int32_t,         unsigned: keel_type_of_uint32_t,                 \
    long: keel_type_of_long,           unsigned long: keel_type_of_ulong,               \
    long long: keel_type_of_int64_t,   unsigned long long: keel_type_of_uint64_t,       \
    float: keel_type_of_float,         double: keel_type_of_double,                     \
    const char *: keel_type_of_string, keel_color: keel_type_of_keel_color,             \
    keel_vec2: keel_type_of_keel_vec2, keel_vec3: keel_type_of_keel_vec3,               \
    keel_vec4: keel_type_of_keel_vec4, keel_value: keel_type_of_keel_value,             \
    keel_scope: keel_type_of_keel_node,                                                 \
    keel_variant: keel_type_of_keel_variant)
/* clang-format on */

KEEL_API const keel_type *keel_type_of_bool(void);
KEEL_API const keel_type *keel_type_of_int8_t(void);
KEEL_API const keel_type *keel_type_of_uint8_t(void);
KEEL_API const keel_type *keel_type_of_int16_t(void);
KEEL_API const keel_type *keel_type_of_uint16_t(void);
KEEL_API const keel_type *keel_type_of_int32_t(void);
KEEL_API const keel_type *keel_type_of_uint32_t(void);
KEEL_API const keel_type *keel_type_of_long(void);
KEEL_API const keel_type *keel_type_of_ulong(void);
KEEL_API const keel_type *keel_type_of_int64_t(void);
KEEL_API const keel_type *keel_type_of_uint64_t(void);
KEEL_API const keel_type *keel_type_of_float(void);
KEEL_API const keel_type *keel_type_of_double(void);
KEEL_API const keel_type *keel_type_of_string(void);
KEEL_API const keel_type *keel_type_of_keel_vec2(void);
KEEL_API const keel_type *keel_type_of_keel_vec3(void);
KEEL_API const keel_type *keel_type_of_keel_vec4(void);
KEEL_API const keel_type *keel_type_of_keel_color(void);
KEEL_API const keel_type *keel_type_of_keel_node(void);
KEEL_API const keel_type *keel_type_of_keel_value(void);
KEEL_API const keel_type *keel_type_of_keel_variant(void);

#endif
