/* The binary form. After a fault every read gives zero, so callers check only where they loop. */
#include "base/map.h"
#include "import/clyde/data.h"
#include "import/clyde/java_text.h"

#define ZLIB_CONST
#include <zlib.h>

enum { HEADER_SIZE = 8, FIRST_VERSION = 0x1000, LAST_VERSION = 0x1002, COMPRESSED = 0x1000 };
enum { FINAL = 1, INNER = 2, COLLECTION = 4, MAP = 8, MULTISET = 16 };
enum { MAX_ATTEMPTS = 32, MAX_DIMENSIONS = 255 };

typedef struct java_class {
    keel_clyde_layout layout;
    unsigned flags;
    bool is_primitive, is_text, is_decided;
    struct java_class *element;
    uint32_t highest_field;
} java_class;

typedef struct java_field {
    keel_clyde_value *name;
    java_class *type;
} java_field;

typedef struct reader {
    keel_clyde_file *file;
    const uint8_t *bytes;
    size_t size, at;
    unsigned version, depth;
    uint32_t highest_object, highest_class;
    KEEL_ARRAY(keel_clyde_value *) objects, pending; /* By id; items of the open containers. */
    KEEL_ARRAY(java_class *) classes;
    keel_map classes_by_name, fields;
    java_class *object_class, *string_class;
    KEEL_ARRAY(bool) reversed; /* For each doubtful enum, whether to go against the guess. */
    size_t guesses;
} reader;

static bool ok(const reader *in) { return !*in->file->fault; }

static bool has_bytes(reader *in, uint64_t count) {
    return ok(in) && (count <= in->size - in->at ||
                      keel_clyde_fail(in->file, in->at, "it is cut short, or a size is too large"));
}

static uint64_t read_fixed(reader *in, size_t size) {
    uint64_t number = 0;
    if (!has_bytes(in, size)) return 0;
    while (size--) number = number << 8 | in->bytes[in->at++];
    return number;
}

static uint32_t read_varint(reader *in) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 35; shift += 7) {
        uint64_t byte = read_fixed(in, 1);
        number |= (byte & 0x7F) << shift;
        if (byte & 0x80) continue;
        if (number <= INT32_MAX && (byte || !shift)) return (uint32_t)number;
        break;
    }
    return keel_clyde_fail(in->file, in->at, "a number is malformed");
}

static uint32_t read_id(reader *in, uint32_t *highest) {
    if (in->version != FIRST_VERSION) return read_varint(in);
    uint32_t id = (uint32_t)read_fixed(in, *highest < UINT8_MAX    ? 1
                                           : *highest < UINT16_MAX ? 2
                                                                   : 4);
    *highest = KEEL_MAX(*highest, id);
    return id;
}

static uint32_t read_count(reader *in) {
    return in->version == LAST_VERSION ? read_varint(in) : (uint32_t)read_fixed(in, 4);
}

static keel_clyde_value *new_value(reader *in, keel_clyde_kind kind) {
    keel_clyde_value *value = keel_arena_alloc(&in->file->arena, 1, sizeof *value);
    *value = (keel_clyde_value){.kind = kind, .offset = (uint32_t)in->at};
    return value;
}

static void set_text(reader *in, keel_clyde_value *value, const uint8_t *bytes, size_t size) {
    keel_text text = keel_java_text_decode(bytes, size);
    value->kind = KEEL_CLYDE_TEXT;
    value->text = keel_arena_copy(&in->file->arena, keel_text_get(&text), text.size);
    value->text_size = text.size;
    keel_text_free(&text);
    json_t *checked = json_stringn(value->text, value->text_size);
    if (!checked) keel_clyde_fail(in->file, value->offset, "some text is not UTF-8");
    json_decref(checked);
}

static void read_text(reader *in, keel_clyde_value *value) {
    size_t size = read_fixed(in, 2);
    if (!has_bytes(in, size)) size = 0;
    set_text(in, value, in->bytes + in->at, size);
    in->at += size;
}

static void read_chars(reader *in, keel_clyde_value *value, size_t count) {
    keel_text units = {0};
    while (count--) keel_text_add_character(&units, (uint32_t)read_fixed(in, 2));
    set_text(in, value, (const uint8_t *)units.bytes, units.size);
    keel_text_free(&units);
}

static keel_clyde_cell read_cell(reader *in, char primitive, size_t size) {
    uint64_t bits = read_fixed(in, size), sign = (uint64_t)1 << (8 * size - 1);
    if (primitive != 'F') /* A double's bits pass through the union unchanged. */
        return (keel_clyde_cell){.whole = (int64_t)((bits ^ sign) - sign)};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)bits};
    return (keel_clyde_cell){.real = narrow.real};
}

static void read_primitives(reader *in, keel_clyde_value *value, keel_clyde_layout layout) {
    char letter = layout.primitive;
    size_t size = strchr("ZB", letter)   ? 1
                  : strchr("CS", letter) ? 2
                  : strchr("FI", letter) ? 4
                                         : 8;
    uint64_t count = layout.count ? (uint64_t)layout.count : read_fixed(in, 4);
    if (!has_bytes(in, count * size)) return;
    if (letter == 'C') {
        read_chars(in, value, count);
        return;
    }
    value->kind = layout.count == 1 ? KEEL_CLYDE_NUMBER : KEEL_CLYDE_NUMBERS;
    value->primitive = letter;
    value->count = count;
    value->cells = keel_arena_alloc(&in->file->arena, count, sizeof *value->cells);
    for (size_t i = 0; i < count; i++) value->cells[i] = read_cell(in, letter, size);
}

/* An array's flags are those of its innermost element. */
static java_class *define_class(reader *in, const char *name, unsigned flags) {
    java_class *known = keel_map_get_text(&in->classes_by_name, name);
    if (known) return known;
    java_class *made = keel_arena_alloc(&in->file->arena, 1, sizeof *made);
    keel_map_put_text(&in->classes_by_name, name)->value = made;
    made->layout = keel_clyde_layout_of(name);
    made->flags = name[0] == '[' ? FINAL : flags;
    made->is_text = keel_same(name, "java.lang.String") || keel_same(name, "java.lang.Class") ||
                    keel_same(name, "java.io.File");
    const char *element = keel_clyde_element_class(&in->file->arena, name);
    if (element && element[0] != '[') made->element = define_class(in, element, flags);
    if (keel_starts_with(name, "[[")) made->element = define_class(in, name + 1, flags);
    return made;
}

static java_class *read_class(reader *in) {
    uint32_t id = read_id(in, &in->highest_class);
    if (id > 0 && id <= in->classes.count) return in->classes.items[id - 1];
    if (id != in->classes.count + 1) keel_clyde_fail(in->file, in->at, "there is no class %u", id);
    keel_clyde_value *name = new_value(in, KEEL_CLYDE_TEXT);
    read_text(in, name);
    unsigned flags = (unsigned)read_fixed(in, 1);
    if (name->text_size > KEEL_CLYDE_MAX_NAME || strspn(name->text, "[") > MAX_DIMENSIONS)
        keel_clyde_fail(in->file, name->offset, "a class's name is too long");
    if (!ok(in)) return in->object_class;
    KEEL_PUSH(in->classes, define_class(in, name->text, flags));
    return KEEL_LAST(in->classes);
}

/* Nothing marks an enum. Its body is a short name, where an object's is a count of fields. */
static bool looks_like_enum(reader *in, const char *class_name) {
    const uint8_t *at = in->bytes + in->at;
    size_t left = in->size - in->at;
    if (left < 2) return false;
    if (in->version != LAST_VERSION) return at[0] || at[1];
    if (at[0] || !at[1] || at[1] > left - 2) return false;
    if (keel_starts_with(class_name, "com.threerings.math.Transform") ||
        keel_same(class_name, "com.threerings.math.Box"))
        return false;
    bool capitals = at[2] >= 'A' && at[2] <= 'Z';
    for (size_t i = 0; i < at[1]; i++) {
        if (at[2 + i] < '$') return false;
        capitals &= strchr("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", at[2 + i]) != NULL;
    }
    if (in->guesses == in->reversed.count) KEEL_PUSH(in->reversed, false);
    return capitals != in->reversed.items[in->guesses++];
}

static keel_clyde_value *read_value(reader *in, java_class *declared);

static void read_item(reader *in, java_class *declared) {
    keel_clyde_value *item = read_value(in, declared);
    KEEL_PUSH(in->pending, item);
}

static void read_field(reader *in, java_class *owner) {
    uintptr_t key[] = {(uintptr_t)owner, read_id(in, &owner->highest_field)};
    java_field *field = keel_map_get(&in->fields, key, sizeof key);
    if (!field) {
        field = keel_arena_alloc(&in->file->arena, 1, sizeof *field);
        field->name = read_value(in, in->string_class);
        if (!field->name || !field->name->text || field->name->text_size > KEEL_CLYDE_MAX_NAME)
            keel_clyde_fail(in->file, in->at, "a field has no usable name");
        field->type = read_class(in);
        keel_map_put(&in->fields, key, sizeof key)->value = field;
    }
    KEEL_PUSH(in->pending, field->name);
    read_item(in, field->type);
}

static void read_fields(reader *in, java_class *owner) {
    if (owner->flags & INNER) {
        keel_clyde_value *name = new_value(in, KEEL_CLYDE_TEXT);
        name->text = "outer";
        name->text_size = strlen(name->text);
        KEEL_PUSH(in->pending, name);
        read_item(in, in->object_class);
    }
    for (uint32_t left = read_count(in); left && ok(in); left--) read_field(in, owner);
}

static void read_multiplicity(reader *in) {
    keel_clyde_value *number = new_value(in, KEEL_CLYDE_NUMBER);
    keel_clyde_cell cell = {.whole = read_count(in)};
    number->primitive = 'I';
    number->count = 1;
    number->cells = keel_arena_copy(&in->file->arena, &cell, sizeof cell);
    KEEL_PUSH(in->pending, number);
}

static void take_items(reader *in, keel_clyde_value *value, size_t first) {
    value->count = in->pending.count - first;
    value->items = keel_arena_alloc(&in->file->arena, value->count, sizeof(void *));
    for (size_t i = 0; i < value->count; i++) value->items[i] = in->pending.items[first + i];
    in->pending.count = first;
}

static void read_container(reader *in, keel_clyde_value *value, java_class *actual) {
    size_t first = in->pending.count;
    bool is_enum_set = keel_same(value->class_name, "java.util.EnumSet");
    if (is_enum_set) read_class(in);
    if (is_enum_set || actual->element || actual->flags & (COLLECTION | MAP | MULTISET)) {
        value->kind = actual->flags & (MAP | MULTISET) ? KEEL_CLYDE_MAP : KEEL_CLYDE_LIST;
        for (uint32_t left = read_count(in); left && ok(in); left--) {
            read_item(in, actual->element ? actual->element : in->object_class);
            if (actual->flags & MULTISET)
                read_multiplicity(in);
            else if (actual->flags & MAP)
                read_item(in, in->object_class);
        }
    } else {
        read_fields(in, actual);
    }
    take_items(in, value, first);
}

static void read_body(reader *in, keel_clyde_value *value, java_class *actual) {
    value->class_name = actual->layout.class_name;
    bool may_be_enum = !actual->layout.primitive && !actual->is_text && !actual->element &&
                       !(actual->flags & ~(unsigned)FINAL);
    if (may_be_enum && !actual->is_decided)
        actual->is_text = looks_like_enum(in, value->class_name);
    actual->is_decided = true;
    if (actual->layout.primitive) {
        read_primitives(in, value, actual->layout);
    } else if (actual->is_text) {
        read_text(in, value);
    } else if (in->depth == KEEL_CLYDE_MAX_DEPTH) {
        keel_clyde_fail(in->file, in->at, "it is nested more than %d deep", KEEL_CLYDE_MAX_DEPTH);
    } else {
        in->depth++;
        read_container(in, value, actual);
        in->depth--;
    }
}

static keel_clyde_value *read_value(reader *in, java_class *declared) {
    keel_clyde_value *value = NULL;
    if (declared->is_primitive) {
        value = new_value(in, KEEL_CLYDE_OBJECT);
        read_body(in, value, declared);
        return value;
    }
    uint32_t id = read_id(in, &in->highest_object);
    if (id > in->objects.count + 1) keel_clyde_fail(in->file, in->at, "there is no object %u", id);
    if (id == 0 || !ok(in)) return NULL;
    if (id <= in->objects.count) {
        value = in->objects.items[id - 1];
        value->shared = true;
        return value;
    }
    value = new_value(in, KEEL_CLYDE_OBJECT);
    KEEL_PUSH(in->objects, value);
    read_body(in, value, declared->flags & FINAL ? declared : read_class(in));
    return value;
}

static void start_tables(reader *in) {
    static const keel_clyde_layout primitives[] = {
        {"boolean", 'Z', 1}, {"byte", 'B', 1}, {"char", 'C', 1}, {"double", 'D', 1},
        {"float", 'F', 1},   {"int", 'I', 1},  {"long", 'J', 1}, {"short", 'S', 1}};
    for (size_t i = 0; i < KEEL_COUNT(primitives); i++) {
        java_class primitive = {.layout = primitives[i], .is_primitive = true};
        KEEL_PUSH(in->classes, keel_arena_copy(&in->file->arena, &primitive, sizeof primitive));
    }
    in->object_class = define_class(in, "java.lang.Object", 0);
    in->string_class = define_class(in, "java.lang.String", FINAL);
}

/* Several values in one file become a list. */
static bool attempt(reader *in) {
    keel_arena_reset(&in->file->arena);
    *in->file->fault = 0;
    in->at = HEADER_SIZE;
    in->guesses = in->highest_object = in->highest_class = 0;
    in->objects.count = in->classes.count = in->pending.count = 0;
    start_tables(in);
    do read_item(in, in->object_class);
    while (ok(in) && in->at < in->size);
    keel_clyde_value *all = new_value(in, KEEL_CLYDE_LIST);
    take_items(in, all, 0);
    in->file->root = all->count == 1 ? all->items[0] : all;
    keel_map_free(&in->classes_by_name);
    keel_map_free(&in->fields);
    return ok(in);
}

/* A wrong guess at an enum soon breaks the run of ids, so a failure reverses the latest one. */
static bool read_payload(reader *in) {
    if (attempt(in)) return true;
    keel_clyde_file first = *in->file;
    for (int attempts = 1; attempts < MAX_ATTEMPTS; attempts++) {
        while (in->reversed.count && KEEL_LAST(in->reversed)) in->reversed.count--;
        if (!in->reversed.count) break;
        KEEL_LAST(in->reversed) = true;
        if (attempt(in)) return true;
    }
    memcpy(in->file->fault, first.fault, sizeof first.fault);
    return false;
}

/* Appends to the header, so that offsets are those of the same file stored raw. */
static bool inflate_payload(keel_clyde_file *file, const keel_bytes *bytes, keel_text *out) {
    keel_text_add_bytes(out, bytes->data, HEADER_SIZE);
    z_stream stream = {.next_in = (const Bytef *)bytes->data + HEADER_SIZE,
                       .avail_in = (uInt)(bytes->size - HEADER_SIZE)};
    int status = inflateInit(&stream);
    while (status == Z_OK && out->size <= KEEL_CLYDE_MAX_BYTES) {
        Bytef chunk[16384];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        keel_text_add_bytes(out, chunk, sizeof chunk - stream.avail_out);
    }
    inflateEnd(&stream);
    file->compressed = status == Z_STREAM_END;
    return file->compressed ||
           keel_clyde_fail(file, bytes->size - stream.avail_in, "its compressed data %s",
                           status == Z_OK          ? "passes the limit of 64 MiB"
                           : status == Z_BUF_ERROR ? "is cut short"
                                                   : "is damaged");
}

bool keel_clyde_read_binary(keel_clyde_file *file, const keel_bytes *bytes) {
    reader in = {.file = file, .bytes = bytes->data, .size = bytes->size};
    if (read_fixed(&in, 4) != 0xFACEAF0E) return keel_clyde_fail(file, 0, "it is not a Clyde file");
    in.version = (unsigned)read_fixed(&in, 2);
    if (in.version < FIRST_VERSION || in.version > LAST_VERSION)
        return keel_clyde_fail(file, 4, "its version is 0x%04x; Keel reads 0x%x to 0x%x",
                               in.version, FIRST_VERSION, LAST_VERSION);
    keel_text inflated = {0};
    if (read_fixed(&in, 2) & COMPRESSED && inflate_payload(file, bytes, &inflated)) {
        in.bytes = (const uint8_t *)inflated.bytes;
        in.size = inflated.size;
    }
    bool done = ok(&in) && read_payload(&in);
    keel_text_free(&inflated);
    KEEL_ARRAY_FREE(in.objects);
    KEEL_ARRAY_FREE(in.pending);
    KEEL_ARRAY_FREE(in.classes);
    KEEL_ARRAY_FREE(in.reversed);
    return done;
}
