/* A snapshot: a tree of named, typed values with exact bits, which points to nothing outside
 * itself. It knows nothing of what it describes. */
#ifndef KEEL_SNAPSHOT_DATUM_H
#define KEEL_SNAPSHOT_DATUM_H

#include <keel/reflect.h>

#include "base/map.h"
#include "base/memory.h"
#include "base/text.h"

/* Deeper trees are refused when they are read. */
enum { KEEL_DEEPEST_DATUM = 512 };

/* Stored in files, so the order is fixed. */
typedef enum keel_datum_form {
    KEEL_DATUM_GROUP, /* Named members. */
    KEEL_DATUM_LIST,  /* Members with no names. */
    KEEL_DATUM_UNSIGNED,
    KEEL_DATUM_NEGATIVE, /* A whole number below zero. */
    KEEL_DATUM_BYTES,
    KEEL_DATUM_VALUE, /* KEEL_NONE stands for NULL. */
} keel_datum_form;

typedef struct keel_snapshot keel_snapshot;
typedef struct keel_datum keel_datum;

struct keel_datum {
    const char *name; /* NULL in a list. */
    keel_datum *next;
    keel_datum_form form;
    uint8_t c_type; /* Of the reflected leaf that it was taken from, or 0. */
    union {
        struct {
            keel_datum *first, *last;
            size_t count;
            keel_snapshot *snapshot;
        };
        struct {
            const void *bytes;
            size_t size;
        };
        uint64_t whole; /* In two's complement if it is negative. */
        keel_value value;
    };
};

struct keel_snapshot {
    keel_datum root; /* A group. */
    keel_arena arena;
    keel_map names;
};

keel_snapshot *keel_snapshot_create(void);
void keel_snapshot_destroy(keel_snapshot *snapshot);

/* Each adds a last member to a group, or with a NULL name to a list. Names, texts and bytes are
 * copied. */
keel_datum *keel_put_group(keel_datum *parent, const char *name);
keel_datum *keel_put_list(keel_datum *parent, const char *name);
keel_datum *keel_put_unsigned(keel_datum *parent, const char *name, uint64_t whole);
keel_datum *keel_put_signed(keel_datum *parent, const char *name, int64_t whole);
keel_datum *keel_put_bytes(keel_datum *parent, const char *name, const void *bytes, size_t size);
keel_datum *keel_put_value(keel_datum *parent, const char *name, keel_value value);
keel_datum *keel_put_bool(keel_datum *parent, const char *name, bool truth);
keel_datum *keel_put_number(keel_datum *parent, const char *name, double number);
keel_datum *keel_put_text(keel_datum *parent, const char *name, const char *text); /* Or NULL. */
keel_datum *keel_put_node(keel_datum *parent, const char *name, keel_scope node);
keel_datum *keel_put_copy(keel_datum *parent, const char *name, const keel_datum *datum);

/* Takes back the last member if it is a group or list with nothing in it. */
void keel_drop_if_empty(keel_datum *parent);

/* Reading never fails: all of these take NULL, and what is missing or of another form reads as
 * NULL, false or zero. */
static inline bool keel_has_members(const keel_datum *datum) {
    return datum && (datum->form == KEEL_DATUM_GROUP || datum->form == KEEL_DATUM_LIST);
}

static inline const keel_datum *keel_first(const keel_datum *datum) {
    return datum && keel_has_members(datum) ? datum->first : NULL;
}

static inline size_t keel_member_count(const keel_datum *datum) {
    return datum && keel_has_members(datum) ? datum->count : 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is declared here. */
#define KEEL_EACH_MEMBER(member, datum) \
    for (const keel_datum *member = keel_first(datum); member; member = member->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* These read the member `name` of a group, or with a NULL name, the datum itself. */
const keel_datum *keel_get_member(const keel_datum *datum, const char *name);
uint64_t keel_get_unsigned(const keel_datum *datum, const char *name);
keel_value keel_get_value(const keel_datum *datum, const char *name);
bool keel_get_bool(const keel_datum *datum, const char *name);
double keel_get_number(const keel_datum *datum, const char *name);
const char *keel_get_text(const keel_datum *datum, const char *name);
keel_scope keel_get_node(const keel_datum *datum, const char *name);

/* Whether two values have the same bits: a NaN equals itself, and 0 is not -0. */
bool keel_value_identical(keel_value a, keel_value b);

/* The first place where two trees part. Its texts are for people. */
typedef struct keel_difference {
    keel_text path; /* `world.nodes[3].symbols.speed` */
    keel_text left, right;
} keel_difference;

/* Members of groups are matched by name, in any order. If the trees differ and `difference` is not
 * NULL, it is filled, for the caller to free. */
bool keel_datum_same(const keel_datum *left, const keel_datum *right, keel_difference *difference);
void keel_difference_free(keel_difference *difference);

/* Covers names, order and every bit. */
uint64_t keel_datum_hash(uint64_t hash, const keel_datum *datum);

#endif
