#include "config/json.h"

#include "base/text.h"

#include <stdlib.h>

enum { ESCAPE_SIZE = 6, PAIR_SIZE = 2 * ESCAPE_SIZE, HIGH = 0xd800, LOW = 0xdc00, HALF = 0x400 };

/* The value of the `\uXXXX` at `at`, or 0. */
static unsigned escaped_unit(const char *at) {
    char digits[5] = "";
    if (!keel_starts_with(at, "\\u")) return 0;
    memcpy(digits, at + 2, strnlen(at + 2, 4));
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (unsigned)strtoul(digits, NULL, 16) : 0;
}

static void join_surrogates(char *at) {
    unsigned high = escaped_unit(at) - HIGH;
    unsigned low = high < HALF ? escaped_unit(at + ESCAPE_SIZE) - LOW : HALF;
    if (low >= HALF) return;
    char joined[PAIR_SIZE + 1];
    snprintf(joined, sizeof joined, "\\U%08X\\0", 0x10000 + high * HALF + low);
    memcpy(at, joined, PAIR_SIZE);
}

void keel_json_respell(char *text) {
    bool in_string = false;
    for (char *at = text; *(at += strcspn(at, "\"\\\t")); at++) {
        if (*at == '"') in_string = !in_string;
        if (*at == '\t' && !in_string) *at = ' ';
        if (*at != '\\' || !in_string || !at[1]) continue;
        join_surrogates(at);
        at++;
    }
}

size_t keel_json_restore(char *text, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        bool added = !text[i] && kept >= 4 && (unsigned char)text[kept - 4] >= 0xf0 && text[i - 1];
        if (!added) text[kept++] = text[i];
    }
    text[kept] = '\0';
    return kept;
}
