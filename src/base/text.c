#include "base/text.h"

#include "base/array.h"
#include "base/letters.h"

#include <locale.h>

bool keel_same_folded(const char *a, const char *b) {
    for (; keel_lower(*a) == keel_lower(*b); a++, b++) {
        if (!*a) return true;
    }
    return false;
}

bool keel_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && keel_same_folded(path + length - tail, extension);
}

static char *make_room(keel_text *text, size_t more) {
    text->bytes = keel_array_grow(text->bytes, &text->capacity, text->size + more + 1, 1);
    return text->bytes + text->size;
}

void keel_text_add_bytes(keel_text *text, const void *bytes, size_t size) {
    char *end = make_room(text, size);
    if (size) memcpy(end, bytes, size);
    end[size] = '\0';
    text->size += size;
}

void keel_text_add(keel_text *text, const char *more) {
    keel_text_add_bytes(text, more, strlen(more));
}

void keel_text_vformat(keel_text *text, const char *format, va_list arguments) {
    /* A game may have set a locale, whose decimal mark is not a point. "C" costs no allocation. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = (size_t)KEEL_MAX(length, 0);
    vsnprintf(make_room(text, size), size + 1, format, arguments);
    text->size += size;
    uselocale(before);
    if (plain) freelocale(plain);
}

void keel_text_format(keel_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(text, format, arguments);
    va_end(arguments);
}

void keel_text_cut(keel_text *text, size_t size) {
    if (size >= text->size) return;
    text->size = size;
    text->bytes[size] = '\0';
}

void keel_text_free(keel_text *text) {
    free(text->bytes);
    *text = (keel_text){0};
}

enum { LONGEST_GUESS = 255 };

/* Edits from `a` to `b`, ignoring case; swapping two neighbours is one edit. It gives up, with some
 * larger number, once it is past `most`. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size,
                            size_t most) {
    for (; a_size && b_size && keel_lower(*a) == keel_lower(*b); a++, b++) a_size--, b_size--;
    uint8_t rows[3][LONGEST_GUESS + 1] = {{0}};
    for (size_t j = 0; j <= b_size; j++) rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a_size; i++) {
        uint8_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        uint8_t least = row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b_size; j++) {
            int replaced = above[j - 1] + (keel_lower(a[i - 1]) != keel_lower(b[j - 1]));
            int edits = KEEL_MIN(replaced, KEEL_MIN(above[j], row[j - 1]) + 1);
            bool swapped = i > 1 && j > 1 && keel_lower(a[i - 1]) == keel_lower(b[j - 2]) &&
                           keel_lower(a[i - 2]) == keel_lower(b[j - 1]);
            row[j] = (uint8_t)(swapped ? KEEL_MIN(edits, two_above[j - 2] + 1) : edits);
            least = KEEL_MIN(least, row[j]);
        }
        if (least > most) return least;
    }
    return rows[a_size % 3][b_size];
}

void keel_guess_offer(keel_guess *guess, const char *candidate) {
    size_t size = strlen(guess->word), other = strlen(candidate);
    size_t longer = KEEL_MAX(size, other);
    size_t allowed = KEEL_MIN(longer / 3, 4);
    if (longer > LONGEST_GUESS || longer - KEEL_MIN(size, other) > allowed) return;
    if (keel_same(guess->word, candidate)) return;
    if (guess->best) allowed = KEEL_MIN(allowed, guess->distance);
    size_t distance = edit_distance(guess->word, size, candidate, other, allowed);
    if (distance > allowed || (guess->best && distance >= guess->distance)) return;
    guess->best = candidate;
    guess->distance = distance;
}

const char *keel_guess_hint(keel_guess *guess) {
    if (!guess->best) return "";
    snprintf(guess->hint, sizeof guess->hint, "; did you mean \"%s\"?", guess->best);
    return guess->hint;
}

uint32_t keel_utf8_next(const char **text) {
    enum { REPLACEMENT = 0xfffd };
    uint32_t code = (uint8_t) * (*text)++;
    if (code < 0x80) return code;
    if (code < 0xc2 || code > 0xf4) return REPLACEMENT;
    int more = 1 + (code >= 0xe0) + (code >= 0xf0);
    uint32_t least = more == 3 ? 0x10000 : more == 2 ? 0x800 : 0x80; /* Less is overlong. */
    for (code &= 0x3fU >> more; more; more--) {
        if ((**text & 0xc0) != 0x80) return REPLACEMENT;
        code = code << 6 | ((uint8_t) * (*text)++ & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least || is_surrogate || code > KEEL_LAST_CODE_POINT ? REPLACEMENT : code;
}

void keel_text_add_character(keel_text *text, uint32_t code_point) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (size_t)(code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    uint8_t bytes[4];
    for (size_t i = more; i; i--, code_point >>= 6) bytes[i] = 0x80 | (code_point & 0x3f);
    bytes[0] = (uint8_t)(leads[more] | code_point);
    keel_text_add_bytes(text, bytes, more + 1);
}
