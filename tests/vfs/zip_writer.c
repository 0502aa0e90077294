#include "zip_writer.h"

#include "base/memory.h"
#include "support/test.h"

#include <libdeflate.h>

typedef struct record {
    const char *name;
    uint64_t crc, packed_size, size, offset;
} record;

static void put(keel_text *out, uint64_t value, int size) {
    for (int i = 0; i < size; i++) keel_text_add_bytes(out, &(uint8_t){value >> 8 * i & 0xff}, 1);
}

/* What the local header and the directory have in common. */
static void put_common(keel_text *out, record file, zip_style style, uint64_t extra_size) {
    put(out, style.zip64 ? 45 : 20, 2);
    put(out, style.encrypted * 1U + style.descriptors * 8U + style.flags_utf8 * 0x800U, 2);
    put(out, style.stored ? 0 : 8, 2);
    put(out, 0x210000, 4);
    put(out, file.crc, 4);
    put(out, style.zip64 ? UINT32_MAX : file.packed_size, 4);
    put(out, style.zip64 ? UINT32_MAX : file.size, 4);
    put(out, strlen(file.name), 2);
    put(out, style.zip64 ? 4 + extra_size : 0, 2);
}

static void put_name(keel_text *out, record file, zip_style style, uint64_t extra_size) {
    keel_text_add(out, file.name);
    if (!style.zip64) return;
    put(out, 1, 2);
    put(out, extra_size, 2);
    uint64_t wide[] = {file.size, file.packed_size, file.offset};
    for (size_t i = 0; i < extra_size / 8; i++) put(out, wide[i], 8);
}

static record put_file(keel_text *out, zip_item item, zip_style style, size_t origin) {
    char *name = (char *)test_format("%s%s", style.leading_slash ? "/" : "", item.name);
    for (char *at = name; style.backslashes && *at; at++)
        if (*at == '/') *at = '\\';
    size_t size = strlen(item.text), room = size * 2 + 64;
    char *packed = keel_alloc(room, 1);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(6);
    size_t packed_size = libdeflate_deflate_compress(deflater, item.text, size, packed, room);
    libdeflate_free_compressor(deflater);
    record file = {name, libdeflate_crc32(0, item.text, size), style.stored ? size : packed_size,
                   size, out->size - origin};
    keel_text_add(out, "PK\3\4");
    put_common(out, style.descriptors ? (record){.name = name} : file, style, 16);
    put_name(out, file, style, 16);
    keel_text_add_bytes(out, style.stored ? item.text : packed, file.packed_size);
    free(packed);
    uint64_t descriptor[] = {0x08074b50, file.crc, file.packed_size, file.size};
    for (size_t i = 0; style.descriptors && i < 4; i++) put(out, descriptor[i], 4);
    return file;
}

static void put_listing(keel_text *out, record file, zip_style style) {
    keel_text_add(out, "PK\1\2");
    put(out, 0x32d, 2);
    put_common(out, file, style, 24);
    put(out, 0, 6);
    put(out, (style.links ? 0120777U : 0100644U) << 16, 4);
    put(out, style.zip64 ? UINT32_MAX : file.offset, 4);
    put_name(out, file, style, 24);
}

static void put_end64(keel_text *out, uint64_t count, uint64_t size, uint64_t offset) {
    keel_text_add(out, "PK\6\6");
    uint64_t fields[][2] = {
        {44, 8},   {45, 2},     {45, 2},         {0, 8}, {count, 8},         {count, 8},
        {size, 8}, {offset, 8}, {0x07064b50, 4}, {0, 4}, {offset + size, 8}, {1, 4}};
    for (size_t i = 0; i < KEEL_COUNT(fields); i++) put(out, fields[i][0], (int)fields[i][1]);
}

keel_text zip_bytes(const zip_item *items, zip_style style) {
    keel_text out = {0}, directory = {0};
    keel_text_add(&out, style.stub ? style.stub : "");
    size_t origin = style.counts_stub ? 0 : out.size, count = 0;
    for (; items[count].name; count++)
        put_listing(&directory, put_file(&out, items[count], style, origin), style);
    size_t offset = out.size - origin;
    keel_text_add_bytes(&out, keel_text_get(&directory), directory.size);
    if (style.zip64) put_end64(&out, count, directory.size, offset);
    keel_text_add(&out, "PK\5\6");
    put(&out, 0, 4);
    for (int i = 0; i < 2; i++) put(&out, style.zip64 ? UINT16_MAX : count, 2);
    put(&out, style.zip64 ? UINT32_MAX : directory.size, 4);
    put(&out, style.zip64 ? UINT32_MAX : offset, 4);
    put(&out, style.comment ? strlen(style.comment) : 0, 2);
    keel_text_add(&out, style.comment ? style.comment : "");
    keel_text_free(&directory);
    return out;
}

const char *zip_write(const char *folder, const char *name, const zip_item *items,
                      zip_style style) {
    keel_text zip = zip_bytes(items, style);
    test_write_bytes(folder, name, zip.bytes, zip.size);
    keel_text_free(&zip);
    return test_format("%s/%s", folder, name);
}
