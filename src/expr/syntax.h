/* What a parsed expression is made of. */
#ifndef KEEL_EXPR_SYNTAX_H
#define KEEL_EXPR_SYNTAX_H

#include "base/array.h"
#include "expr/program.h"

#define KEEL_PI 3.14159265358979323846

typedef enum keel_term_kind {
    KEEL_TERM_VALUE,
    KEEL_TERM_NAME,
    KEEL_TERM_MEMBER,    /* A name too. Its one argument is the name that gives the node. */
    KEEL_TERM_COMPONENT, /* Of its one argument. */
    KEEL_TERM_FALLBACK,  /* `??` */
    KEEL_TERM_BUILTIN,   /* An operator or one of the language's functions. */
    KEEL_TERM_CALL,      /* Any other function. */
} keel_term_kind;

typedef struct keel_term {
    keel_term_kind kind;
    uint32_t column;
    uint16_t arguments[KEEL_MAX_FUNCTION_ARGUMENTS]; /* Earlier terms. */
    unsigned argument_count;
    unsigned index;   /* Of a name, of a component, or of the `seed` that a builtin reads. */
    bool guarded;     /* It is within the left side of a `??`. */
    const char *text; /* How a colour, component or function is spelt. */
    const struct keel_builtin *builtin;
    keel_value value;
} keel_term;

/* Either a tree of terms, or a composition of other expressions. */
struct keel_expr {
    const char *text;
    keel_location where;
    uint64_t hash;
    keel_arena strings;
    KEEL_ARRAY(keel_expr_name) names; /* A composition may have too many; checking says so. */
    KEEL_ARRAY(keel_term) terms;      /* The last is the root. */

    keel_value_type composed; /* KEEL_NONE for a tree of terms. */
    bool fills;
    const keel_expr *whole, *parts[4];
};

/* An expression with nothing in it yet. */
keel_expr *keel_expr_create(keel_location where);

/* Sets the hash of a finished tree of terms. */
void keel_expr_hash_terms(keel_expr *expr);

/* Reports that no vector or colour has the component `word`, and is false. */
bool keel_refuse_component(const char *word, keel_location where, keel_diag *diag);

/* `pi`, `tau`, `true` and `false`; KEEL_NONE for any other word. */
keel_value keel_constant_named(const char *word);

#endif
