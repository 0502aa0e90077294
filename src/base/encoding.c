#include "base/encoding.h"

#include "base/memory.h"

#include <errno.h>
#include <iconv.h>

static const struct {
    const char *bytes, *charset;
} marks[] = {[KEEL_UNMARKED] = {"", NULL},
             [KEEL_MARK_UTF8] = {"\xef\xbb\xbf", NULL},
             [KEEL_MARK_UTF16LE] = {"\xff\xfe", "UTF-16LE"},
             [KEEL_MARK_UTF16BE] = {"\xfe\xff", "UTF-16BE"}};

static bool add_converted(keel_text *text, const char *to, const char *from, const void *bytes,
                          size_t size) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) return false;
    for (char *in = (char *)bytes; size;) {
        char piece[4096], *out = piece;
        size_t room = sizeof piece;
        bool damaged = iconv(converter, &in, &size, &out, &room) == SIZE_MAX && errno != E2BIG;
        keel_text_add_bytes(text, piece, sizeof piece - room);
        if (!damaged) continue;
        keel_text_add(text, "\xff");
        break;
    }
    iconv_close(converter);
    return true;
}

bool keel_text_add_decoded(keel_text *text, const char *charset, const void *bytes, size_t size) {
    return add_converted(text, "UTF-8", charset, bytes, size);
}

static keel_mark mark_of(const void *bytes, size_t size) {
    for (keel_mark mark = KEEL_MARK_UTF8; mark < KEEL_COUNT(marks); mark++) {
        size_t length = strlen(marks[mark].bytes);
        if (size >= length && memcmp(bytes, marks[mark].bytes, length) == 0) return mark;
    }
    return KEEL_UNMARKED;
}

static void replace_all(keel_text *text, char old, char now) {
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] == old) text->bytes[i] = now;
    }
}

keel_text keel_text_decode(const void *bytes, size_t size, keel_encoding *found) {
    keel_encoding encoding = {.mark = mark_of(bytes, size)};
    size_t skipped = strlen(marks[encoding.mark].bytes);
    const char *rest = size ? (const char *)bytes + skipped : "";
    keel_text text = {0};
    keel_text_add(&text, "");
    if (keel_is_utf16(encoding))
        keel_text_add_decoded(&text, marks[encoding.mark].charset, rest, size - skipped);
    else
        keel_text_add_bytes(&text, rest, size - skipped);
    encoding.bare_cr = !memchr(text.bytes, '\n', text.size) && memchr(text.bytes, '\r', text.size);
    if (encoding.bare_cr) replace_all(&text, '\r', '\n');
    if (found) *found = encoding;
    return text;
}

keel_source *keel_source_decode(const char *path, const void *bytes, size_t size,
                                keel_encoding *found) {
    keel_text text = keel_text_decode(bytes, size, found);
    keel_source *source = keel_source_create(path, text.bytes, text.size);
    keel_text_free(&text);
    return source;
}

keel_text keel_text_encode(const char *text, size_t size, keel_encoding encoding) {
    keel_text lines = {0}, bytes = {0};
    keel_text_add_bytes(&lines, text, size);
    if (encoding.bare_cr) replace_all(&lines, '\n', '\r');
    keel_text_add(&bytes, marks[encoding.mark].bytes);
    if (keel_is_utf16(encoding))
        add_converted(&bytes, marks[encoding.mark].charset, "UTF-8", lines.bytes, size);
    else
        keel_text_add_bytes(&bytes, lines.bytes, size);
    keel_text_free(&lines);
    return bytes;
}
