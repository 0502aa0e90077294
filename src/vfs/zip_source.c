#include "vfs/zip_source.h"

#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The sizes of the records that end a zip, last first. */
enum { LONGEST_COMMENT = 65535, END_SIZE = 22, LOCATOR_SIZE = 20, END64_SIZE = 56 };

static uint64_t little_endian(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    while (size-- > 0) value = value << 8 | bytes[size];
    return value;
}

/* Where a comment imitates the end record, the one whose own comment reaches the end is meant. */
static const uint8_t *find_end_record(const uint8_t *tail, size_t size) {
    const uint8_t *padded = NULL;
    for (size_t left = END_SIZE; left <= size; left++) {
        const uint8_t *at = tail + size - left;
        if (memcmp(at, "PK\5\6", 4) != 0) continue;
        uint64_t length = END_SIZE + little_endian(at + 20, 2);
        if (length == left) return at;
        if (length < left && !padded) padded = at;
    }
    return padded;
}

/* A stub that was simply put in front moves every record from where the zip says it is, and libzip
 * does not allow for that. The end record is `at` in the file, and `before` bytes are loaded. */
static uint64_t stub_size(const uint8_t *end, size_t before, uint64_t at) {
    uint64_t claimed = little_endian(end + 12, 4) + little_endian(end + 16, 4);
    if (before >= LOCATOR_SIZE + END64_SIZE && memcmp(end - LOCATOR_SIZE, "PK\6\7", 4) == 0) {
        if (memcmp(end - LOCATOR_SIZE - END64_SIZE, "PK\6\6", 4) != 0) return 0;
        claimed = little_endian(end - LOCATOR_SIZE + 8, 8);
        at -= LOCATOR_SIZE + END64_SIZE;
    }
    return at > claimed ? at - claimed : 0;
}

static bool find_start(keel_zip_source *source) {
    uint64_t size = keel_stream_size(source->file);
    size_t most = LONGEST_COMMENT + END_SIZE + LOCATOR_SIZE + END64_SIZE;
    uint64_t tail_at = size - KEEL_MIN(size, most);
    uint8_t *tail = keel_resize(NULL, most, 1);
    keel_stream_seek(source->file, tail_at);
    const uint8_t *end = find_end_record(tail, keel_stream_read(source->file, tail, most));
    bool found = end != NULL;
    size_t before = found ? (size_t)(end - tail) : 0;
    if (found) source->start = stub_size(end, before, tail_at + before);
    free(tail);
    return found;
}

static zip_int64_t serve(void *state, void *data, zip_uint64_t length, zip_source_cmd_t command) {
    keel_zip_source *source = state;
    uint64_t size = keel_stream_size(source->file) - source->start;
    uint64_t position = keel_stream_tell(source->file) - source->start;
    switch (command) {
    case ZIP_SOURCE_OPEN: keel_stream_seek(source->file, source->start); return 0;
    case ZIP_SOURCE_READ: {
        size_t count = keel_stream_read(source->file, data, length);
        if (!keel_stream_failure(source->file)) return (zip_int64_t)count;
        zip_error_set(&source->error, ZIP_ER_READ, EIO);
        return -1;
    }
    case ZIP_SOURCE_SEEK: {
        zip_int64_t to =
            zip_source_seek_compute_offset(position, size, data, length, &source->error);
        return to >= 0 && keel_stream_seek(source->file, source->start + (uint64_t)to) ? 0 : -1;
    }
    case ZIP_SOURCE_TELL: return (zip_int64_t)position;
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = size;
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&source->error, data, length);
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default: return 0;
    }
}

zip_t *keel_zip_source_open(keel_zip_source *source, keel_reason *reason) {
    const char *cause = "it is not a zip, or its end is cut off";
    zip_error_t error;
    zip_error_init(&error);
    zip_t *zip = NULL;
    if (find_start(source)) {
        zip_source_t *input = zip_source_function_create(serve, source, &error);
        zip = input ? zip_open_from_source(input, ZIP_RDONLY, &error) : NULL;
        if (!zip) zip_source_free(input);
        cause = zip_error_strerror(&error);
    }
    const char *failure = keel_stream_failure(source->file);
    if (!zip)
        snprintf(reason->text, sizeof reason->text, "%s (at offset %" PRIu64 ")",
                 failure ? failure : cause, keel_stream_tell(source->file));
    zip_error_fini(&error);
    return zip;
}
