/* Zips written byte by byte, with the oddities that real tools give them. */
#ifndef KEEL_TESTS_ZIP_WRITER_H
#define KEEL_TESTS_ZIP_WRITER_H

#include "base/text.h"

typedef struct zip_item {
    const char *name, *text;
} zip_item;

typedef struct zip_style {
    bool stored, zip64, backslashes, leading_slash;
    bool descriptors; /* The sizes follow the data, as when a zip is streamed. */
    bool flags_utf8;
    bool counts_stub; /* The offsets allow for the stub. */
    bool encrypted, links;
    const char *stub, *comment;
} zip_style;

/* `items` ends with {0}. The caller frees the result with keel_text_free. */
keel_text zip_bytes(const zip_item *items, zip_style style);

/* Writes folder/name in place, and returns its system path. */
const char *zip_write(const char *folder, const char *name, const zip_item *items, zip_style style);

#endif
