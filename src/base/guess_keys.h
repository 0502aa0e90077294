/* The likely fix among the keys of a map. */
#ifndef KEEL_BASE_GUESS_KEYS_H
#define KEEL_BASE_GUESS_KEYS_H

#include "base/diag.h"
#include "base/map.h"
#include "base/text.h"

/* `diag` is where the mistake will be reported. */
static inline void keel_guess_keys(keel_guess *guess, const keel_map *names,
                                   const keel_diag *diag) {
    size_t count = keel_diag_wants_guess(diag) ? names->count : 0;
    for (size_t i = 0; i < count; i++) keel_guess_offer(guess, names->entries[i].key);
}

#endif
