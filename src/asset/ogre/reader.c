#include "asset/ogre/reader.h"

#include <math.h>

const char *keel_ogre_open(keel_ogre_reader *reader, const keel_bytes *file, keel_arena *arena) {
    const uint8_t *start = file->data;
    *reader =
        (keel_ogre_reader){.start = start, .at = start, .end = start + file->size, .arena = arena};
    uint16_t mark = keel_ogre_u16(reader);
    reader->big_endian = mark == __builtin_bswap16(OGRE_HEADER);
    if (mark != OGRE_HEADER && !reader->big_endian)
        keel_ogre_fail(reader, start, "it does not start as OGRE's binary files do%s",
                       memchr(start, '<', KEEL_MIN(file->size, 4))
                           ? "; turn XML into one with OgreXMLConverter"
                           : "");
    return keel_ogre_string(reader);
}

void keel_ogre_fail(keel_ogre_reader *reader, const uint8_t *at, const char *format, ...) {
    if (reader->fault) return;
    keel_text reason = {0};
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(&reason, format, arguments);
    va_end(arguments);
    reader->fault = keel_arena_format(reader->arena, "at offset %td, %s", at - reader->start,
                                      keel_text_get(&reason));
    reader->at = reader->end;
    keel_text_free(&reason);
}

const uint8_t *keel_ogre_take(keel_ogre_reader *reader, uint64_t count, size_t size) {
    const uint8_t *first = reader->at;
    size_t left = (size_t)(reader->end - first);
    if (count * size > left)
        keel_ogre_fail(reader, first,
                       "%llu bytes are needed and %zu are left; it is cut short or damaged",
                       (unsigned long long)count * size, left);
    if (reader->fault) return NULL;
    reader->at += count * size;
    return first;
}

static uint64_t read_bits(keel_ogre_reader *reader, size_t size) {
    const uint8_t *at = keel_ogre_take(reader, 1, size);
    return at ? keel_ogre_bits(reader, at, size) : 0;
}

bool keel_ogre_bool(keel_ogre_reader *reader) { return read_bits(reader, 1) != 0; }
uint16_t keel_ogre_u16(keel_ogre_reader *reader) { return (uint16_t)read_bits(reader, 2); }
uint32_t keel_ogre_u32(keel_ogre_reader *reader) { return (uint32_t)read_bits(reader, 4); }

float keel_ogre_f32(keel_ogre_reader *reader) {
    const uint8_t *at = keel_ogre_take(reader, 1, sizeof(float));
    float number = at ? keel_ogre_float_at(reader, at) : 0;
    if (isfinite(number)) return number;
    keel_ogre_fail(reader, at, "a number is not finite");
    return 0;
}

const char *keel_ogre_string(keel_ogre_reader *reader) {
    const uint8_t *first = reader->at, *feed = memchr(first, '\n', (size_t)(reader->end - first));
    if (!feed) {
        keel_ogre_fail(reader, first, "a name has no end; it is cut short or damaged");
        return "";
    }
    reader->at = feed + 1;
    if (feed > first && feed[-1] == '\r') feed--;
    return keel_arena_copy(reader->arena, first, (size_t)(feed - first));
}

bool keel_ogre_enter(keel_ogre_reader *reader, uint16_t id) {
    if (reader->end - reader->at < 2 || keel_ogre_bits(reader, reader->at, 2) != id) return false;
    reader->at += 2;
    reader->chunk_length = keel_ogre_u32(reader);
    return !reader->fault;
}

bool keel_ogre_expect(keel_ogre_reader *reader, uint16_t id, const char *what) {
    if (keel_ogre_enter(reader, id)) return true;
    keel_ogre_fail(reader, reader->at, "%s should follow; it is cut short or damaged", what);
    return false;
}
