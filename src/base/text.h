/* Building and comparing text. Nothing here depends on the locale. */
#ifndef KEEL_BASE_TEXT_H
#define KEEL_BASE_TEXT_H

#include <keel/base.h>

#include <stdarg.h>
#include <string.h>

/* Either may be NULL. */
static inline bool keel_same(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static inline bool keel_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Whether a caller's `count` texts are all there. */
static inline bool keel_has_texts(const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!texts || !texts[i]) return false;
    }
    return true;
}

/* Ignores the case of ASCII letters. */
bool keel_same_folded(const char *a, const char *b);

/* Whether `path` ends in `extension` (".png"), in either case. */
bool keel_has_extension(const char *path, const char *extension);

enum { KEEL_LAST_CODE_POINT = 0x10ffff };

/* The code point at `*text`, which moves past it. A malformed sequence gives U+FFFD. */
uint32_t keel_utf8_next(const char **text);

/* A growable string. Start from {0}; `bytes` is NULL until something is added. */
typedef struct keel_text {
    char *bytes;
    size_t size, capacity;
} keel_text;

void keel_text_add(keel_text *text, const char *more);
void keel_text_add_bytes(keel_text *text, const void *bytes, size_t size);
void keel_text_add_character(keel_text *text, uint32_t code_point); /* As UTF-8. */
void keel_text_format(keel_text *text, const char *format, ...) KEEL_PRINTF(2);
void keel_text_vformat(keel_text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void keel_text_cut(keel_text *text, size_t size); /* Keeps the first `size` bytes. */
void keel_text_free(keel_text *text);

static inline const char *keel_text_get(const keel_text *text) {
    return text->bytes ? text->bytes : "";
}

/* Reads a decimal number (`-1`, `.5`, `2.`, `1e-3`) from the start of `text`. Returns how many
 * bytes it took, or 0 if there is none. One too large for a double reads as infinity. */
size_t keel_number_scan(const char *text, double *number);

/* The shortest text that reads back as the same number. */
typedef struct keel_digits {
    char text[32];
} keel_digits;

keel_digits keel_number_text(double number);

/* The double with the fewest digits that narrows to `number`: 0.1f gives 0.1. */
double keel_widen(float number);

/* Finds the likely fix for a misspelt word:
 *
 *     keel_guess guess = {.word = key};
 *     for (...) keel_guess_offer(&guess, field->name);
 *     keel_report(..., "no field \"%s\"%s", key, keel_guess_hint(&guess));
 */
typedef struct keel_guess {
    const char *word;
    const char *best; /* NULL while nothing offered is near enough. */
    size_t distance;
    char hint[320];
} keel_guess;

/* `candidate` must outlive the guess. */
void keel_guess_offer(keel_guess *guess, const char *candidate);

/* `; did you mean "position"?`, or an empty string. */
const char *keel_guess_hint(keel_guess *guess);

#endif
