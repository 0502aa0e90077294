#include "fuzz/snapshot_mutator.h"

#include "base/array.h"
#include "reflect/value.h"
#include "support/test.h"

#include <libdeflate.h>

enum { CHECKSUM_AT = 12, SIZE_AT = 16, MOST_CHANGES = 4, LONGEST_TEXT = 128, TRIES = 200 };

void snapshot_seal(void *bytes, size_t size) {
    if (size < KEEL_SNAPSHOT_HEADER_SIZE) return;
    char *header = bytes;
    size -= KEEL_SNAPSHOT_HEADER_SIZE;
    keel_store_fixed(header + CHECKSUM_AT,
                     libdeflate_crc32(0, header + KEEL_SNAPSHOT_HEADER_SIZE, size), 4);
    keel_store_fixed(header + SIZE_AT, size, 8);
}

uint64_t odd_whole(uint64_t was, uint64_t *random) {
    switch (test_below(random, 5)) {
    case 0: return was + 1;
    case 1: return was - 1;
    case 2: return (UINT64_MAX >> 8 * test_below(random, 8)) >> test_below(random, 2);
    case 3: return was ^ (uint64_t)1 << test_below(random, 64);
    default: return test_below(random, 40);
    }
}

double odd_number(double was, uint64_t *random) {
    const double odd[] = {0,    -was, was + 1, was / 2, was * 1e3, -1,     1e-30,    1e-9, 3e9,
                          -3e9, 1e19, 3e38,    -3e38,   1e300,     -1e300, INFINITY, NAN};
    return odd[test_below(random, KEEL_COUNT(odd))];
}

typedef struct {
    keel_datum *datum, *parent;
} place;

typedef struct {
    keel_snapshot *snapshot;
    KEEL_ARRAY(place) places;
    uint64_t *random;
} mutator;

static void list_places(mutator *m, keel_datum *parent) {
    for (keel_datum *at = (keel_datum *)keel_first(parent); at; at = at->next) {
        KEEL_PUSH(m->places, (place){at, parent});
        list_places(m, at);
    }
}

static place any_place(mutator *m) {
    require(m->places.items);
    return m->places.items[test_below(m->random, m->places.count)];
}

/* A datum that has the same name or the same type, if one is soon found. */
static const keel_datum *one_like(mutator *m, place own) {
    bool by_name = test_below(m->random, 3);
    for (int tries = 0; tries < TRIES; tries++) {
        place other = any_place(m);
        if (other.datum == own.datum || other.datum->form != own.datum->form) continue;
        if (by_name
                ? keel_same(other.datum->name, own.datum->name) &&
                      keel_same(other.parent->name, own.parent->name)
                : keel_get_value(other.datum, NULL).type == keel_get_value(own.datum, NULL).type)
            return other.datum;
    }
    return any_place(m).datum;
}

static const char *mutated_text(mutator *m, const char *text) {
    char bytes[LONGEST_TEXT];
    snprintf(bytes, sizeof bytes, "%s", text);
    size_t size = LLVMFuzzerMutate((uint8_t *)bytes, strlen(bytes), sizeof bytes);
    return keel_arena_copy(&m->snapshot->arena, bytes, size);
}

static void change_leaf(mutator *m, keel_datum *leaf) {
    keel_value *value = &leaf->value;
    if (leaf->form == KEEL_DATUM_BYTES) {
        uint8_t *bytes = keel_arena_alloc(&m->snapshot->arena, leaf->size + LONGEST_TEXT, 1);
        leaf->bytes = memcpy(bytes, leaf->bytes, leaf->size);
        leaf->size = LLVMFuzzerMutate(bytes, leaf->size, leaf->size + LONGEST_TEXT);
    } else if (leaf->form != KEEL_DATUM_VALUE) {
        leaf->whole = odd_whole(leaf->whole, m->random);
        bool negative = leaf->whole > INT64_MAX && test_below(m->random, 2);
        leaf->form = negative ? KEEL_DATUM_NEGATIVE : KEEL_DATUM_UNSIGNED;
    } else if (value->type == KEEL_STRING) {
        *value =
            test_below(m->random, 4) ? keel_string(mutated_text(m, value->text)) : (keel_value){0};
    } else if (value->type == KEEL_NODE) {
        uint32_t *part = test_below(m->random, 4) ? &value->node.slot : &value->node.generation;
        *part = (uint32_t)odd_whole(*part, m->random);
    } else if (value->type == KEEL_BOOL && test_below(m->random, 8)) {
        *value = keel_bool(!keel_get_bool(leaf, NULL));
    } else if (value->type != KEEL_NONE) {
        double *number = &value->v[test_below(m->random, keel_value_width(value->type))];
        *number = odd_number(*number, m->random);
    }
}

static void take_out(place at) {
    keel_datum **link = &at.parent->first, *before = NULL;
    for (; *link != at.datum; link = &before->next) before = *link;
    *link = at.datum->next;
    if (at.parent->last == at.datum) at.parent->last = before;
    at.parent->count--;
}

/* By way of another tree, since `parent` may lie inside `datum`. */
static void add_copy(keel_datum *parent, const char *name, const keel_datum *datum) {
    keel_snapshot *apart = keel_snapshot_create();
    if (!name) name = "x";
    keel_put_copy(parent, parent->form == KEEL_DATUM_GROUP ? name : NULL,
                  keel_put_copy(&apart->root, name, datum));
    keel_snapshot_destroy(apart);
}

static void replace(place at, const keel_datum *other) {
    keel_datum *last = at.parent->last;
    add_copy(at.parent, at.datum->name, other);
    keel_datum *copy = at.parent->last;
    last->next = NULL;
    at.parent->last = last;
    at.parent->count--;
    keel_datum *next = at.datum->next;
    *at.datum = *copy;
    at.datum->next = next;
}

/* Fields that have their defaults are left out of a snapshot, so they are borrowed from others. */
static void borrow_member(mutator *m, place at) {
    const keel_datum *other = one_like(m, at), *member = keel_first(other);
    for (size_t skip = test_below(m->random, keel_member_count(other)); member && skip; skip--)
        member = member->next;
    if (member) add_copy(at.datum, member->name, member);
}

static void change(mutator *m) {
    place at = any_place(m);
    size_t how = test_below(m->random, 12);
    if (how == 0) {
        take_out(at);
    } else if (how == 1) {
        add_copy(at.parent, at.datum->name, at.datum);
    } else if (how == 2 && at.datum->name) {
        const char *name = any_place(m).datum->name;
        at.datum->name = name ? name : mutated_text(m, at.datum->name);
    } else if (how <= 5) {
        replace(at, one_like(m, at));
    } else if (keel_has_members(at.datum)) {
        borrow_member(m, at);
    } else {
        change_leaf(m, at.datum);
    }
}

bool snapshot_mutate(const void *bytes, size_t size, uint64_t *random, keel_text *out) {
    void *sealed = keel_copy(bytes, size);
    snapshot_seal(sealed, size);
    mutator m = {keel_snapshot_decode(sealed, size, "", NULL), .random = random};
    free(sealed);
    if (!m.snapshot) return false;
    for (size_t left = 1 + test_below(random, MOST_CHANGES); left && m.snapshot->root.count;
         left--) {
        m.places.count = 0;
        list_places(&m, &m.snapshot->root);
        change(&m);
    }
    keel_snapshot_encode(m.snapshot, out);
    keel_snapshot_destroy(m.snapshot);
    KEEL_ARRAY_FREE(m.places);
    return true;
}
