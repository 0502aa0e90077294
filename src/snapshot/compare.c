/* Comparing, hashing and showing snapshots. */
#include "reflect/value.h"
#include "snapshot/datum.h"

#include <inttypes.h>

enum { LONGEST_SHOWN = 120 };

bool keel_value_identical(keel_value a, keel_value b) {
    if (a.type != b.type) return false;
    if (a.type == KEEL_STRING) return keel_same(a.text, b.text);
    const void *left = a.v, *right = b.v;
    return memcmp(left, right, keel_value_width(a.type) * sizeof *a.v) == 0;
}

static void write_value(keel_text *text, keel_value value) {
    if (value.type == KEEL_STRING) {
        keel_text_format(text, "\"%s\"", value.text);
    } else if (value.type == KEEL_NODE && value.node.slot) {
        keel_text_format(text, "node %u:%u", value.node.slot, value.node.generation);
    } else {
        keel_value_write(text, value);
    }
}

static void write_until(keel_text *text, const keel_datum *datum, size_t limit) {
    switch (datum->form) {
    case KEEL_DATUM_UNSIGNED: keel_text_format(text, "%" PRIu64, datum->whole); return;
    case KEEL_DATUM_NEGATIVE: keel_text_format(text, "%" PRId64, (int64_t)datum->whole); return;
    case KEEL_DATUM_VALUE: write_value(text, datum->value); return;
    case KEEL_DATUM_BYTES:
        keel_text_format(text, "%zu bytes with the hash %08x", datum->size,
                         (unsigned)keel_hash_bytes(0, datum->bytes, datum->size));
        return;
    default: break;
    }
    keel_text_add(text, datum->form == KEEL_DATUM_GROUP ? "{" : "[");
    KEEL_EACH_MEMBER (member, datum) {
        if (member != datum->first) keel_text_add(text, ", ");
        if (text->size > limit) {
            keel_text_add(text, "...");
            break;
        }
        if (member->name) keel_text_format(text, "%s: ", member->name);
        write_until(text, member, limit);
    }
    keel_text_add(text, datum->form == KEEL_DATUM_GROUP ? "}" : "]");
}

static void show(keel_text *text, const keel_datum *datum) {
    if (datum) {
        write_until(text, datum, LONGEST_SHOWN);
    } else {
        keel_text_add(text, "nothing");
    }
}

static bool part_here(const keel_datum *left, const keel_datum *right, keel_difference *found) {
    if (!found) return false;
    show(&found->left, left);
    show(&found->right, right);
    return false;
}

/* The path is made on the way back out, so equal trees cost no text. */
static bool part_within(const char *name, size_t index, keel_difference *found) {
    if (!found) return false;
    keel_text path = {0};
    const char *rest = keel_text_get(&found->path);
    if (name) {
        keel_text_add(&path, name);
    } else {
        keel_text_format(&path, "[%zu]", index);
    }
    keel_text_format(&path, "%s%s", *rest && *rest != '[' ? "." : "", rest);
    keel_text_free(&found->path);
    found->path = path;
    return false;
}

static bool same(const keel_datum *left, const keel_datum *right, keel_difference *found);

static bool same_lists(const keel_datum *left, const keel_datum *right, keel_difference *found) {
    const keel_datum *a = left->first, *b = right->first;
    for (size_t i = 0; a || b; i++, a = a->next, b = b->next) {
        if (!same(a, b, found) || !a || !b) return part_within(NULL, i, found);
    }
    return true;
}

static bool same_groups(const keel_datum *left, const keel_datum *right, keel_difference *found) {
    const keel_datum *next = right->first;
    KEEL_EACH_MEMBER (a, left) {
        const keel_datum *b =
            next && keel_same(next->name, a->name) ? next : keel_get_member(right, a->name);
        if (!same(a, b, found) || !b) return part_within(a->name, 0, found);
        next = b->next;
    }
    if (left->count == right->count) return true;
    KEEL_EACH_MEMBER (b, right) {
        if (keel_get_member(left, b->name)) continue;
        part_here(NULL, b, found);
        return part_within(b->name, 0, found);
    }
    return part_here(left, right, found);
}

static bool same_leaves(const keel_datum *left, const keel_datum *right) {
    if (left->form == KEEL_DATUM_VALUE) return keel_value_identical(left->value, right->value);
    if (left->form != KEEL_DATUM_BYTES) return left->whole == right->whole;
    return left->size == right->size && memcmp(left->bytes, right->bytes, left->size) == 0;
}

static bool same(const keel_datum *left, const keel_datum *right, keel_difference *found) {
    if (!left || !right || left->form != right->form)
        return left == right || part_here(left, right, found);
    if (left->form == KEEL_DATUM_LIST) return same_lists(left, right, found);
    if (left->form == KEEL_DATUM_GROUP) return same_groups(left, right, found);
    return same_leaves(left, right) || part_here(left, right, found);
}

bool keel_datum_same(const keel_datum *left, const keel_datum *right, keel_difference *difference) {
    if (difference) *difference = (keel_difference){0};
    return same(left, right, difference);
}

void keel_difference_free(keel_difference *difference) {
    keel_text_free(&difference->path);
    keel_text_free(&difference->left);
    keel_text_free(&difference->right);
}

uint64_t keel_datum_hash(uint64_t hash, const keel_datum *datum) {
    if (!datum) return hash;
    hash = keel_hash_mix(hash, datum->form);
    if (datum->form == KEEL_DATUM_VALUE) return keel_value_hash(hash, datum->value);
    if (datum->form == KEEL_DATUM_BYTES) return keel_hash_bytes(hash, datum->bytes, datum->size);
    if (!keel_has_members(datum)) return keel_hash_mix(hash, datum->whole);
    KEEL_EACH_MEMBER (member, datum)
        hash = keel_datum_hash(keel_hash_text(hash, member->name), member);
    return keel_hash_mix(hash, datum->count);
}
