/* Single bytes of UTF-8. Unlike those of ctype.h, these do not depend on the locale. */
#ifndef KEEL_BASE_LETTERS_H
#define KEEL_BASE_LETTERS_H

#include <stdbool.h>

static inline bool keel_is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static inline bool keel_is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

static inline char keel_lower(char byte) {
    return (char)(keel_is_capital(byte) ? byte - 'A' + 'a' : byte);
}

/* Whether it is inside a code point, and not the start of one. */
static inline bool keel_continues_letter(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

#endif
