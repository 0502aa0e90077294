/* A text file's bytes to UTF-8, and back. Every reader of text starts here. */
#ifndef KEEL_BASE_ENCODING_H
#define KEEL_BASE_ENCODING_H

#include "base/text.h"

typedef enum keel_mark {
    KEEL_UNMARKED,
    KEEL_MARK_UTF8,
    KEEL_MARK_UTF16LE,
    KEEL_MARK_UTF16BE,
} keel_mark;

/* How a file was saved. {0} is plain UTF-8. */
typedef struct keel_encoding {
    keel_mark mark;
    bool bare_cr; /* Every line ends in a CR alone. */
} keel_encoding;

static inline bool keel_is_utf16(keel_encoding encoding) { return encoding.mark > KEEL_MARK_UTF8; }

/* The text of a file, never NULL, for the caller to free. It has no byte-order mark, and LF for a
 * `bare_cr`; CRLF stays. Bytes with no mark are not checked. `found` may be NULL. */
keel_text keel_text_decode(const void *bytes, size_t size, keel_encoding *found);

/* The same, as a source that messages can quote. */
keel_source *keel_source_decode(const char *path, const void *bytes, size_t size,
                                keel_encoding *found);

/* The bytes that decode to `text`, which is valid UTF-8. The caller frees them. */
keel_text keel_text_encode(const char *text, size_t size, keel_encoding encoding);

/* Appends bytes of a named character set as UTF-8; false if the system has no such set. Damaged
 * bytes end the text with one that UTF-8 forbids, so that its reader reports that place. */
bool keel_text_add_decoded(keel_text *text, const char *charset, const void *bytes, size_t size);

#endif
