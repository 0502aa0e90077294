/* Building a snapshot, and looking things up in it. */
#include "snapshot/datum.h"

#include "reflect/value.h"

#include <stdlib.h>

keel_snapshot *keel_snapshot_create(void) {
    keel_snapshot *snapshot = keel_alloc(1, sizeof *snapshot);
    snapshot->root.snapshot = snapshot;
    return snapshot;
}

void keel_snapshot_destroy(keel_snapshot *snapshot) {
    if (!snapshot) return;
    keel_arena_free(&snapshot->arena);
    keel_map_free(&snapshot->names);
    free(snapshot);
}

static keel_datum *put(keel_datum *parent, const char *name, keel_datum_form form) {
    keel_snapshot *snapshot = parent->snapshot;
    keel_datum *datum = keel_arena_alloc(&snapshot->arena, 1, sizeof *datum);
    if (parent->form == KEEL_DATUM_GROUP)
        datum->name = keel_map_put_text(&snapshot->names, name ? name : "")->key;
    datum->form = form;
    if (keel_has_members(datum)) datum->snapshot = snapshot;
    *(parent->last ? &parent->last->next : &parent->first) = datum;
    parent->last = datum;
    parent->count++;
    return datum;
}

keel_datum *keel_put_group(keel_datum *parent, const char *name) {
    return put(parent, name, KEEL_DATUM_GROUP);
}

keel_datum *keel_put_list(keel_datum *parent, const char *name) {
    return put(parent, name, KEEL_DATUM_LIST);
}

keel_datum *keel_put_unsigned(keel_datum *parent, const char *name, uint64_t whole) {
    keel_datum *datum = put(parent, name, KEEL_DATUM_UNSIGNED);
    datum->whole = whole;
    return datum;
}

keel_datum *keel_put_signed(keel_datum *parent, const char *name, int64_t whole) {
    keel_datum *datum = put(parent, name, whole < 0 ? KEEL_DATUM_NEGATIVE : KEEL_DATUM_UNSIGNED);
    datum->whole = (uint64_t)whole;
    return datum;
}

keel_datum *keel_put_bytes(keel_datum *parent, const char *name, const void *bytes, size_t size) {
    keel_datum *datum = put(parent, name, KEEL_DATUM_BYTES);
    datum->bytes = keel_arena_copy(&parent->snapshot->arena, bytes, size);
    datum->size = size;
    return datum;
}

keel_datum *keel_put_value(keel_datum *parent, const char *name, keel_value value) {
    keel_datum *datum = put(parent, name, KEEL_DATUM_VALUE);
    if ((unsigned)value.type > KEEL_NODE) return datum;
    datum->value.type = value.type;
    if (value.type == KEEL_STRING) {
        datum->value.text = keel_arena_text(&parent->snapshot->arena, value.text ? value.text : "");
    } else {
        memcpy(datum->value.v, value.v, keel_value_width(value.type) * sizeof *value.v);
    }
    return datum;
}

keel_datum *keel_put_bool(keel_datum *parent, const char *name, bool truth) {
    return keel_put_value(parent, name, keel_bool(truth));
}

keel_datum *keel_put_number(keel_datum *parent, const char *name, double number) {
    return keel_put_value(parent, name, keel_number(number));
}

keel_datum *keel_put_text(keel_datum *parent, const char *name, const char *text) {
    return keel_put_value(parent, name, text ? keel_string(text) : (keel_value){0});
}

keel_datum *keel_put_node(keel_datum *parent, const char *name, keel_scope node) {
    return keel_put_value(parent, name, keel_node_value(node));
}

keel_datum *keel_put_copy(keel_datum *parent, const char *name, const keel_datum *datum) {
    keel_datum *copy = NULL;
    if (datum->form == KEEL_DATUM_VALUE) {
        copy = keel_put_value(parent, name, datum->value);
    } else if (datum->form == KEEL_DATUM_BYTES) {
        copy = keel_put_bytes(parent, name, datum->bytes, datum->size);
    } else {
        copy = put(parent, name, datum->form);
        if (!keel_has_members(datum)) copy->whole = datum->whole;
        KEEL_EACH_MEMBER (member, datum) keel_put_copy(copy, member->name, member);
    }
    copy->c_type = datum->c_type;
    return copy;
}

void keel_drop_if_empty(keel_datum *parent) {
    if (!keel_has_members(parent->last) || parent->last->count) return;
    keel_datum *before = NULL;
    for (keel_datum *at = parent->first; at != parent->last; at = at->next) before = at;
    *(before ? &before->next : &parent->first) = NULL;
    parent->last = before;
    parent->count--;
}

const keel_datum *keel_get_member(const keel_datum *datum, const char *name) {
    if (!name || !datum) return datum;
    if (datum->form != KEEL_DATUM_GROUP) return NULL;
    KEEL_EACH_MEMBER (member, datum) {
        if (*member->name == *name && strcmp(member->name, name) == 0) return member;
    }
    return NULL;
}

uint64_t keel_get_unsigned(const keel_datum *datum, const char *name) {
    datum = keel_get_member(datum, name);
    return datum && datum->form == KEEL_DATUM_UNSIGNED ? datum->whole : 0;
}

keel_value keel_get_value(const keel_datum *datum, const char *name) {
    datum = keel_get_member(datum, name);
    return datum && datum->form == KEEL_DATUM_VALUE ? datum->value : (keel_value){0};
}

bool keel_get_bool(const keel_datum *datum, const char *name) {
    keel_value value = keel_get_value(datum, name);
    return value.type == KEEL_BOOL && value.number != 0;
}

double keel_get_number(const keel_datum *datum, const char *name) {
    keel_value value = keel_get_value(datum, name);
    return value.type == KEEL_NUMBER ? value.number : 0;
}

const char *keel_get_text(const keel_datum *datum, const char *name) {
    keel_value value = keel_get_value(datum, name);
    return value.type == KEEL_STRING ? value.text : NULL;
}

keel_scope keel_get_node(const keel_datum *datum, const char *name) {
    keel_value value = keel_get_value(datum, name);
    return value.type == KEEL_NODE ? value.node : (keel_scope){0};
}
