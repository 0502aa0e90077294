#include "asset/ogre/geometry.h"

#include <math.h>

enum { MAX_ELEMENTS = 256 };

typedef enum encoding { FLOAT, DOUBLE, HALF, SIGNED, UNSIGNED, ARGB, ABGR, TEN_BITS } encoding;

typedef struct element_type {
    encoding encoding;
    uint32_t size, count; /* Of its components. */
    float unit;           /* The stored number that means 1. */
} element_type;

#define ONE_TO_FOUR(how, size) \
    {how, size, 1, 1}, {how, size, 2, 1}, {how, size, 3, 1}, { how, size, 4, 1 }

/* By OGRE's number for the type. */
static const element_type types[] = {
    [0] = ONE_TO_FOUR(FLOAT, 4),     [4] = {ABGR, 4, 1, 255},         [5] = ONE_TO_FOUR(SIGNED, 2),
    [9] = {UNSIGNED, 1, 4, 1},       [10] = {ARGB, 4, 1, 255},        [11] = {ABGR, 4, 1, 255},
    [12] = ONE_TO_FOUR(DOUBLE, 8),   [16] = ONE_TO_FOUR(UNSIGNED, 2), [20] = ONE_TO_FOUR(SIGNED, 4),
    [24] = ONE_TO_FOUR(UNSIGNED, 4), [28] = {SIGNED, 1, 4, 1},        [29] = {SIGNED, 1, 4, 127},
    [30] = {UNSIGNED, 1, 4, 255},    [31] = {SIGNED, 2, 2, 32767},    [32] = {SIGNED, 2, 4, 32767},
    [33] = {UNSIGNED, 2, 2, 65535},  [34] = {UNSIGNED, 2, 4, 65535},  [35] = {TEN_BITS, 4, 1, 511},
    [36] = ONE_TO_FOUR(HALF, 2),
};

static float signed_value(uint64_t bits, size_t width) {
    int64_t sign = (int64_t)1 << (width - 1);
    return (float)(((int64_t)bits & (sign - 1)) - ((int64_t)bits & sign));
}

static float half_value(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    float fraction = (float)(bits & 1023);
    float size = exponent == 31 ? INFINITY
                 : exponent     ? ldexpf(1024 + fraction, exponent - 25)
                                : ldexpf(fraction, -24);
    return bits >> 15 ? -size : size;
}

static float component(const element_type *type, uint64_t bits) {
    if (type->encoding == HALF) return half_value(bits);
    if (type->encoding == SIGNED) return signed_value(bits, (size_t)8 * type->size) / type->unit;
    if (type->encoding == UNSIGNED) return (float)bits / type->unit;
    double number;
    memcpy(&number, &bits, sizeof number);
    return (float)number;
}

static keel_vec4 unpack(const element_type *type, uint64_t bits) {
    if (type->encoding == TEN_BITS)
        return (keel_vec4){signed_value(bits, 10) / type->unit,
                           signed_value(bits >> 10, 10) / type->unit,
                           signed_value(bits >> 20, 10) / type->unit, signed_value(bits >> 30, 2)};
    float bytes[4];
    for (int i = 0; i < 4; i++) bytes[i] = (float)(bits >> 8 * i & 255) / type->unit;
    int red = type->encoding == ARGB ? 2 : 0;
    return (keel_vec4){bytes[red], bytes[1], bytes[2 - red], bytes[3]};
}

keel_vec4 keel_ogre_element_value(const keel_ogre_reader *reader, const keel_ogre_element *element,
                                  uint32_t vertex) {
    if (!element) return (keel_vec4){0, 0, 0, 1};
    const element_type *type = &types[element->type];
    const uint8_t *at = element->data + vertex * element->stride;
    if (type->encoding >= ARGB) return unpack(type, keel_ogre_bits(reader, at, 4));
    float value[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < type->count; i++, at += type->size)
        value[i] = type->encoding == FLOAT
                       ? keel_ogre_float_at(reader, at)
                       : component(type, keel_ogre_bits(reader, at, type->size));
    return (keel_vec4){value[0], value[1], value[2], value[3]};
}

const keel_ogre_element *keel_ogre_find_element(const keel_ogre_geometry *geometry,
                                                unsigned meaning, unsigned set) {
    for (size_t i = 0; i < geometry->elements.count; i++) {
        const keel_ogre_element *element = &geometry->elements.items[i];
        if (element->meaning == meaning && element->set == set && element->data) return element;
    }
    return NULL;
}

static size_t size_of_type(unsigned type) { return (size_t)types[type].size * types[type].count; }

static void add_element(keel_ogre_reader *reader, keel_ogre_geometry *geometry,
                        keel_ogre_element element) {
    if (geometry->elements.count < MAX_ELEMENTS)
        KEEL_PUSH(geometry->elements, element);
    else
        keel_ogre_fail(reader, reader->at, "a vertex has more than %d elements", MAX_ELEMENTS);
}

static void read_array(keel_ogre_reader *reader, keel_ogre_geometry *geometry, uint16_t meaning,
                       uint16_t type, uint16_t set) {
    keel_ogre_element element = {
        .type = type, .meaning = meaning, .set = set, .stride = size_of_type(type)};
    element.data = keel_ogre_take(reader, geometry->count, element.stride);
    add_element(reader, geometry, element);
}

static void read_fixed_layout(keel_ogre_reader *reader, keel_ogre_geometry *geometry) {
    read_array(reader, geometry, OGRE_POSITION, OGRE_FLOAT3, 0);
    for (uint16_t set = 0;;) {
        if (keel_ogre_enter(reader, OGRE_FIXED_NORMALS)) {
            read_array(reader, geometry, OGRE_NORMAL, OGRE_FLOAT3, 0);
        } else if (keel_ogre_enter(reader, OGRE_FIXED_COLORS)) {
            read_array(reader, geometry, OGRE_COLOR, OGRE_ABGR, 0);
        } else if (keel_ogre_enter(reader, OGRE_FIXED_UVS)) {
            const uint8_t *at = reader->at;
            uint16_t width = keel_ogre_u16(reader);
            if (width >= 1 && width <= 4)
                read_array(reader, geometry, OGRE_UV, (uint16_t)(OGRE_FLOAT1 + width - 1), set++);
            else
                keel_ogre_fail(reader, at, "a texture coordinate has %u components", width);
        } else {
            return;
        }
    }
}

static void read_element(keel_ogre_reader *reader, keel_ogre_geometry *geometry) {
    const uint8_t *at = reader->at;
    keel_ogre_element element = {0};
    element.buffer = keel_ogre_u16(reader);
    element.type = keel_ogre_u16(reader);
    element.meaning = keel_ogre_u16(reader);
    element.offset = keel_ogre_u16(reader);
    element.set = keel_ogre_u16(reader);
    if (element.type < KEEL_COUNT(types))
        add_element(reader, geometry, element);
    else
        keel_ogre_fail(reader, at, "a vertex element has the unknown type %u", element.type);
}

static void read_buffer(keel_ogre_reader *reader, keel_ogre_geometry *geometry) {
    const uint8_t *at = reader->at;
    uint16_t buffer = keel_ogre_u16(reader), stride = keel_ogre_u16(reader);
    keel_ogre_expect(reader, OGRE_BUFFER_DATA, "a vertex buffer's data");
    const uint8_t *data = keel_ogre_take(reader, geometry->count, stride);
    for (size_t i = 0; data && geometry->count && i < geometry->elements.count; i++) {
        keel_ogre_element *element = &geometry->elements.items[i];
        if (element->buffer != buffer) continue;
        if (element->offset + size_of_type(element->type) > stride) {
            keel_ogre_fail(reader, at, "an element lies outside its vertex of %u bytes", stride);
            return;
        }
        element->data = data + element->offset;
        element->stride = stride;
    }
}

static void read_declared_layout(keel_ogre_reader *reader, keel_ogre_geometry *geometry) {
    while (keel_ogre_enter(reader, OGRE_DECLARATION))
        while (keel_ogre_enter(reader, OGRE_ELEMENT)) read_element(reader, geometry);
    while (keel_ogre_enter(reader, OGRE_BUFFER)) read_buffer(reader, geometry);
    for (size_t i = 0; geometry->count && i < geometry->elements.count; i++)
        if (!geometry->elements.items[i].data)
            keel_ogre_fail(reader, reader->at,
                           "a vertex buffer should follow; it is cut short or damaged");
}

void keel_ogre_read_geometry(keel_ogre_reader *reader, keel_ogre_version version,
                             keel_ogre_geometry *geometry) {
    const uint8_t *at = reader->at;
    geometry->elements.count = 0;
    geometry->count = keel_ogre_u32(reader);
    geometry->flips_v = version == OGRE_V1_10;
    if (version < OGRE_V1_30)
        read_fixed_layout(reader, geometry);
    else
        read_declared_layout(reader, geometry);
    if (geometry->count && !keel_ogre_find_element(geometry, OGRE_POSITION, 0))
        keel_ogre_fail(reader, at, "the vertices have no positions; it is cut short or damaged");
}

void keel_ogre_geometry_free(keel_ogre_geometry *geometry) {
    KEEL_ARRAY_FREE(geometry->elements);
    KEEL_ARRAY_FREE(geometry->weights);
    KEEL_ARRAY_FREE(geometry->morphing.shapes);
    KEEL_ARRAY_FREE(geometry->morphing.tracks);
    KEEL_ARRAY_FREE(geometry->morphing.keys);
    KEEL_ARRAY_FREE(geometry->morphing.shares);
}
