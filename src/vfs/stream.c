/* A position and a small buffer, in front of anything that can be read at an offset. */
#include "base/diag.h"
#include "base/text.h"
#include "vfs/archive.h"

enum { BUFFER_SIZE = 2048 };

struct keel_stream {
    const keel_stream_type *type;
    void *state;
    uint64_t size, position;
    const char *failure;
    keel_text line;
    char *buffer; /* Made on the first small read. */
    uint64_t buffer_start;
    size_t buffer_size;
};

static void finish(void *object) {
    keel_stream *stream = object;
    if (stream->type->close) stream->type->close(stream->state);
    keel_text_free(&stream->line);
    free(stream->buffer);
}

keel_stream *keel_stream_create(const keel_stream_type *type, void *state, uint64_t size) {
    if (!KEEL_GIVEN(KEEL_STDERR, type && type->read, "type with `read`")) return NULL;
    keel_stream *stream = keel_counted_create(sizeof *stream, finish);
    *stream = (keel_stream){.type = type, .state = state, .size = size};
    return stream;
}

static const char *read_memory(void *state, uint64_t offset, void *data, size_t size) {
    memcpy(data, (const char *)state + offset, size);
    return NULL;
}

keel_stream *keel_memory_stream_create(const void *data, size_t size) {
    if (!KEEL_GIVEN(KEEL_STDERR, data || !size, "data")) return NULL;
    static const keel_stream_type type = {.read = read_memory, .close = free};
    return keel_stream_create(&type, keel_copy(data, size), size);
}

static size_t buffered(const keel_stream *stream) {
    uint64_t into = stream->position - stream->buffer_start;
    return into < stream->buffer_size ? stream->buffer_size - (size_t)into : 0;
}

/* Points at the next bytes, and returns how many there are: none at the end or on failure. */
static size_t peek(keel_stream *stream, const char **next) {
    if (!buffered(stream) && stream->position < stream->size) {
        size_t size = (size_t)KEEL_MIN(stream->size - stream->position, BUFFER_SIZE);
        if (!stream->buffer) stream->buffer = keel_resize(NULL, BUFFER_SIZE, 1);
        stream->failure = stream->type->read(stream->state, stream->position, stream->buffer, size);
        stream->buffer_start = stream->position;
        stream->buffer_size = stream->failure ? 0 : size;
    }
    size_t count = buffered(stream);
    *next = count ? stream->buffer + stream->buffer_size - count : "";
    return count;
}

size_t keel_stream_read(keel_stream *stream, void *data, size_t size) {
    size = (size_t)KEEL_MIN(size, stream->size - stream->position);
    stream->failure = data || !size ? NULL : "keel_stream_read was given no room to read into";
    size_t done = 0;
    while (data && done < size) {
        size_t count = size - done;
        char *out = (char *)data + done;
        if (!buffered(stream) && (count >= BUFFER_SIZE || count == stream->size)) {
            stream->failure = stream->type->read(stream->state, stream->position, out, count);
        } else {
            const char *next = NULL;
            size_t ready = peek(stream, &next);
            count = KEEL_MIN(count, ready);
            memcpy(out, next, count);
        }
        if (stream->failure) break;
        stream->position += count;
        done += count;
    }
    return done;
}

const char *keel_stream_line(keel_stream *stream) {
    static const char mark[] = "\xef\xbb\xbf";
    stream->failure = NULL;
    if (stream->position == stream->size) return NULL;
    bool first = stream->position == 0;
    keel_text *line = &stream->line;
    if (line->size) keel_text_cut(line, 0);
    const char *next = NULL, *end = NULL;
    for (size_t count; !end && (count = peek(stream, &next));) {
        end = memchr(next, '\n', count);
        if (end) count = (size_t)(end - next);
        keel_text_add_bytes(line, next, count);
        stream->position += count + (end != NULL);
        if (line->size > KEEL_MAX_FILE_SIZE) stream->failure = "a line is longer than 1 GiB";
        if (stream->failure) break;
    }
    if (stream->failure) return NULL;
    if (line->size && line->bytes[line->size - 1] == '\r') keel_text_cut(line, line->size - 1);
    const char *text = keel_text_get(line);
    return first && keel_starts_with(text, mark) ? text + strlen(mark) : text;
}

bool keel_stream_seek(keel_stream *stream, uint64_t offset) {
    if (offset > stream->size) return false;
    stream->position = offset;
    return true;
}

uint64_t keel_stream_tell(const keel_stream *stream) { return stream->position; }

uint64_t keel_stream_size(const keel_stream *stream) { return stream->size; }

const char *keel_stream_failure(const keel_stream *stream) { return stream->failure; }
