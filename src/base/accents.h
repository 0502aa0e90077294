/* Unicode spells "é" as one character or as two, and macOS likes the second for files. Names are
 * composed (NFC) where they come in, so that the rest of Keel can compare bytes. */
#ifndef KEEL_BASE_ACCENTS_H
#define KEEL_BASE_ACCENTS_H

#include "base/memory.h"

/* `text` with its letters and accents joined, or taken apart, for the caller to free. NULL if there
 * are none such, or it is not UTF-8, or is too long for a name. */
char *keel_compose(const char *text);
char *keel_decompose(const char *text);

/* `text` itself, which may be NULL, or else its composed form in `arena`. */
const char *keel_composed(keel_arena *arena, const char *text);

/* Whether both are the same once they are composed. Either may be NULL. */
bool keel_same_composed(const char *a, const char *b);

#endif
