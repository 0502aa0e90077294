/* What a header promises, as lines: one for each function, type, member, enum word and macro.
 *
 *     base.h: KEEL_API void keel_release(const void *)
 *     base.h: keel_vec2[1] y
 *
 * Comments, spacing, the names of parameters and the bodies of functions are left out. */
#ifndef KEEL_TESTS_API_SURFACE_H
#define KEEL_TESTS_API_SURFACE_H

#include "base/text.h"

void surface_add(keel_text *surface, const char *header, const char *text);

/* The lines of `promised` that `surface` lacks. It lives until the test ends. */
const char *surface_lost(const char *promised, const char *surface);

#endif
