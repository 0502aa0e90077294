/* Keeping imported models in a project's .keel/models. */
#ifndef KEEL_IMPORT_CACHE_H
#define KEEL_IMPORT_CACHE_H

#include "asset/decoder.h"

/* As decode(decoding), with the same warnings, but skips it while every file that it read or looked
 * for is as it was. A cache that is damaged or cannot be written only costs the time. */
keel_bytes *keel_decode_cached(keel_decoding *decoding, keel_decode_function *decode);

#endif
