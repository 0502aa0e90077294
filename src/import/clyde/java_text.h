/* Java's modified UTF-8, in which a NUL takes two bytes and a surrogate pair six. */
#ifndef KEEL_IMPORT_CLYDE_JAVA_TEXT_H
#define KEEL_IMPORT_CLYDE_JAVA_TEXT_H

#include "base/text.h"

/* As plain UTF-8, for the caller to free. Bytes that are neither kind are left as they are. */
keel_text keel_java_text_decode(const uint8_t *bytes, size_t size);

#endif
