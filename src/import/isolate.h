/* Running a decoder that cannot be trusted with a damaged file. */
#ifndef KEEL_IMPORT_ISOLATE_H
#define KEEL_IMPORT_ISOLATE_H

#include "asset/decoder.h"

/* As decode(decoding), but in a child process: a crash, a hang or a runaway allocation becomes a
 * message. */
keel_bytes *keel_decode_isolated(keel_decoding *decoding, keel_decode_function *decode);

#endif
