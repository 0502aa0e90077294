#include "snapshot/encoding.h"

#include "base/array.h"
#include "base/diag.h"
#include "reflect/value.h"

#include <libdeflate.h>
#include <math.h>

static const char magic[8] = KEEL_SAVE_MAGIC;

enum { VERSION_AT = 8, CHECKSUM_AT = 12, SIZE_AT = 16 };

/* A datum's first byte. A value's kind is KEEL_DATUM_VALUE plus its type. */
enum { KIND_BITS = 0x1f, AS_FLOATS = 0x20, HAS_C_TYPE = 0x40 };

typedef struct {
    keel_text *out;
    keel_map names; /* Those written so far, in order. */
} encoder;

static void write_fixed(encoder *e, uint64_t number, size_t size) {
    uint8_t bytes[8];
    keel_store_fixed(bytes, number, size);
    keel_text_add_bytes(e->out, bytes, size);
}

static void write_count(encoder *e, uint64_t number) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) bytes[size++] = (uint8_t)(number | 0x80);
    bytes[size++] = (uint8_t)number;
    keel_text_add_bytes(e->out, bytes, size);
}

static void write_bytes(encoder *e, const void *bytes, size_t size) {
    write_count(e, size);
    keel_text_add_bytes(e->out, bytes, size);
}

static void write_name(encoder *e, const char *name) {
    size_t known = e->names.count;
    const keel_map_entry *entry = keel_map_put_text(&e->names, name);
    size_t index = (size_t)(entry - e->names.entries);
    write_count(e, index < known ? index + 1 : 0);
    if (index == known) write_bytes(e, name, strlen(name));
}

static bool fits_floats(keel_value value) {
    if (value.type == KEEL_STRING || value.type == KEEL_NODE) return false;
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        if (!(fabs(value.v[i]) <= FLT_MAX) || (float)value.v[i] != value.v[i]) return false;
    }
    return true;
}

static void write_numbers(encoder *e, keel_value value, bool as_floats) {
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        float narrow = as_floats ? (float)value.v[i] : 0;
        uint32_t narrow_bits = 0;
        uint64_t bits = 0;
        memcpy(&narrow_bits, &narrow, sizeof narrow);
        memcpy(&bits, &value.v[i], sizeof bits);
        write_fixed(e, as_floats ? narrow_bits : bits, as_floats ? 4 : 8);
    }
}

static void write_datum(encoder *e, const keel_datum *datum) {
    keel_value value = keel_get_value(datum, NULL);
    bool as_floats = value.type != KEEL_NONE && fits_floats(value);
    unsigned flags = (as_floats ? AS_FLOATS : 0U) | (datum->c_type ? HAS_C_TYPE : 0U);
    write_fixed(e, ((unsigned)datum->form + (unsigned)value.type) | flags, 1);
    if (datum->c_type) write_fixed(e, datum->c_type, 1);
    if (keel_has_members(datum)) {
        write_count(e, datum->count);
        KEEL_EACH_MEMBER (member, datum) {
            if (member->name) write_name(e, member->name);
            write_datum(e, member);
        }
    } else if (datum->form == KEEL_DATUM_BYTES) {
        write_bytes(e, datum->bytes, datum->size);
    } else if (datum->form != KEEL_DATUM_VALUE) {
        write_count(e, datum->form == KEEL_DATUM_NEGATIVE ? ~datum->whole : datum->whole);
    } else if (value.type == KEEL_STRING) {
        write_bytes(e, value.text, strlen(value.text));
    } else if (value.type == KEEL_NODE) {
        write_count(e, value.node.slot);
        write_count(e, value.node.generation);
    } else {
        write_numbers(e, value, as_floats);
    }
}

void keel_snapshot_encode(const keel_snapshot *snapshot, keel_text *out) {
    size_t start = out->size;
    keel_text_add_bytes(out, (char[KEEL_SNAPSHOT_HEADER_SIZE]){0}, KEEL_SNAPSHOT_HEADER_SIZE);
    encoder e = {.out = out};
    write_datum(&e, &snapshot->root);
    keel_map_free(&e.names);
    char *header = out->bytes + start;
    size_t size = out->size - start - KEEL_SNAPSHOT_HEADER_SIZE;
    memcpy(header, magic, sizeof magic);
    keel_store_fixed(header + VERSION_AT, KEEL_SNAPSHOT_VERSION, 4);
    keel_store_fixed(header + CHECKSUM_AT,
                     libdeflate_crc32(0, header + KEEL_SNAPSHOT_HEADER_SIZE, size), 4);
    keel_store_fixed(header + SIZE_AT, size, 8);
}

/* Once it is `broken`, every read gives zero. */
typedef struct {
    const uint8_t *at, *end;
    bool broken;
    KEEL_ARRAY(const char *) names;
    keel_arena texts;
} decoder;

static const uint8_t *take(decoder *d, uint64_t size) {
    d->broken |= size > (uint64_t)(d->end - d->at);
    if (d->broken) return NULL;
    d->at += size;
    return d->at - size;
}

static uint64_t read_fixed(decoder *d, size_t size) {
    const uint8_t *bytes = take(d, size);
    return bytes ? keel_load_fixed(bytes, size) : 0;
}

static uint64_t read_count(decoder *d, uint64_t most) {
    uint64_t number = 0, byte = 0x80;
    for (unsigned shift = 0; byte & 0x80 && shift < 64; shift += 7) {
        byte = read_fixed(d, 1);
        number |= (byte & 0x7f) << shift;
    }
    d->broken |= byte & 0x80 || number > most;
    return d->broken ? 0 : number;
}

static const char *read_text(decoder *d) {
    size_t size = read_count(d, SIZE_MAX);
    const uint8_t *bytes = take(d, size);
    return bytes ? keel_arena_copy(&d->texts, bytes, size) : "";
}

static const char *read_name(decoder *d) {
    size_t number = read_count(d, d->names.count);
    if (number) return d->names.items[number - 1];
    const char *name = read_text(d);
    KEEL_PUSH(d->names, name);
    return name;
}

static keel_value read_value(decoder *d, unsigned tag) {
    unsigned type = (tag & KIND_BITS) - KEEL_DATUM_VALUE;
    d->broken |= type > KEEL_NODE;
    if (d->broken) return (keel_value){0};
    if (type == KEEL_STRING) return keel_string(read_text(d));
    if (type == KEEL_NODE) {
        uint32_t slot = (uint32_t)read_count(d, UINT32_MAX);
        return keel_node_value((keel_scope){slot, (uint32_t)read_count(d, UINT32_MAX)});
    }
    keel_value value = {.type = (keel_value_type)type};
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        uint64_t bits = read_fixed(d, tag & AS_FLOATS ? 4 : 8);
        float narrow = 0;
        memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
        memcpy(&value.v[i], &bits, sizeof bits);
        if (tag & AS_FLOATS) value.v[i] = narrow;
    }
    return value;
}

static keel_datum *read_head(decoder *d, keel_datum *parent, const char *name, unsigned tag) {
    switch (tag & KIND_BITS) {
    case KEEL_DATUM_GROUP: return keel_put_group(parent, name);
    case KEEL_DATUM_LIST: return keel_put_list(parent, name);
    case KEEL_DATUM_UNSIGNED: return keel_put_unsigned(parent, name, read_count(d, UINT64_MAX));
    case KEEL_DATUM_NEGATIVE:
        return keel_put_signed(parent, name, -1 - (int64_t)read_count(d, INT64_MAX));
    case KEEL_DATUM_BYTES: {
        size_t size = read_count(d, SIZE_MAX);
        const uint8_t *bytes = take(d, size);
        return keel_put_bytes(parent, name, bytes, bytes ? size : 0);
    }
    default: return keel_put_value(parent, name, read_value(d, tag));
    }
}

static void read_members(decoder *d, keel_datum *parent, unsigned depth) {
    d->broken |= depth > KEEL_DEEPEST_DATUM;
    for (uint64_t left = read_count(d, (uint64_t)(d->end - d->at)); left && !d->broken; left--) {
        const char *name = parent->form == KEEL_DATUM_GROUP ? read_name(d) : NULL;
        unsigned tag = (unsigned)read_fixed(d, 1);
        uint8_t c_type = tag & HAS_C_TYPE ? (uint8_t)read_fixed(d, 1) : 0;
        keel_datum *datum = read_head(d, parent, name, tag);
        datum->c_type = c_type;
        if (keel_has_members(datum)) read_members(d, datum, depth + 1);
    }
}

static bool check_header(const uint8_t *bytes, size_t size, keel_location where, keel_diag *diag) {
    if (!size) return KEEL_FAIL(diag, where, "it is empty");
    if (memcmp(bytes, magic, KEEL_MIN(size, sizeof magic)) != 0)
        return KEEL_FAIL(diag, where, "it is not a saved game");
    if (size < KEEL_SNAPSHOT_HEADER_SIZE) return KEEL_FAIL(diag, where, "it is cut short");
    unsigned version = (unsigned)keel_load_fixed(bytes + VERSION_AT, 4);
    if (version > KEEL_SNAPSHOT_VERSION)
        return KEEL_FAIL(diag, where,
                         "it has format version %u, and this Keel reads up to version %d; a newer "
                         "Keel wrote it",
                         version, KEEL_SNAPSHOT_VERSION);
    uint64_t stated = keel_load_fixed(bytes + SIZE_AT, 8);
    size -= KEEL_SNAPSHOT_HEADER_SIZE;
    if (stated > size) return KEEL_FAIL(diag, where, "it is cut short");
    if (!version || stated < size)
        return KEEL_FAIL(diag, where, "it is damaged: its header is wrong");
    return libdeflate_crc32(0, bytes + KEEL_SNAPSHOT_HEADER_SIZE, size) ==
               keel_load_fixed(bytes + CHECKSUM_AT, 4) ||
           KEEL_FAIL(diag, where, "it is damaged: its checksum does not match");
}

keel_snapshot *keel_snapshot_decode(const void *bytes, size_t size, const char *path,
                                    keel_diag *diag) {
    const uint8_t *start = bytes;
    if (!check_header(start, size, KEEL_IN_FILE(path), diag)) return NULL;
    decoder d = {.at = start + KEEL_SNAPSHOT_HEADER_SIZE, .end = start + size};
    keel_snapshot *snapshot = keel_snapshot_create();
    bool is_group = read_fixed(&d, 1) == KEEL_DATUM_GROUP;
    if (is_group) read_members(&d, &snapshot->root, 0);
    KEEL_ARRAY_FREE(d.names);
    keel_arena_free(&d.texts);
    if (is_group && !d.broken && d.at == d.end) return snapshot;
    keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path), "it is damaged at byte %td", d.at - start);
    keel_snapshot_destroy(snapshot);
    return NULL;
}
