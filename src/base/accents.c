#include "base/accents.h"

#include "base/text.h"

#include <stdlib.h>
#include <utf8proc.h>

/* Putting a run of accents in order takes the square of its length. */
enum { LONGEST_NAME = 1024 };

static bool may_have_accents(const char *text) {
    size_t size = 0;
    unsigned char bits = 0;
    for (; text && text[size] && size <= LONGEST_NAME; size++) bits |= (unsigned char)text[size];
    return bits >= 0x80 && size <= LONGEST_NAME;
}

static size_t letters_in(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

/* The normal forms also swap some characters one for one, such as variants of Chinese ones. That
 * alone is no reason to change what someone wrote. */
char *keel_compose(const char *text) {
    char *joined = may_have_accents(text) ? (char *)utf8proc_NFC((const uint8_t *)text) : NULL;
    if (joined && letters_in(joined) < letters_in(text)) return joined;
    free(joined);
    return NULL;
}

char *keel_decompose(const char *text) {
    char *apart = may_have_accents(text) ? (char *)utf8proc_NFD((const uint8_t *)text) : NULL;
    if (apart && letters_in(apart) > letters_in(text)) return apart;
    free(apart);
    return NULL;
}

const char *keel_composed(keel_arena *arena, const char *text) {
    char *joined = keel_compose(text);
    if (joined) text = keel_arena_text(arena, joined);
    free(joined);
    return text;
}

bool keel_same_composed(const char *a, const char *b) {
    if (keel_same(a, b)) return true;
    char *one = keel_compose(a), *other = keel_compose(b);
    bool same = keel_same(one ? one : a, other ? other : b);
    free(one);
    free(other);
    return same;
}
