/* Running a decoder that cannot be trusted with a damaged file. */
#ifndef KEEL_IMPORT_ISOLATE_H
#define KEEL_IMPORT_ISOLATE_H

#include "asset/decoder.h"

/* What a decoder may use. It gets more time and memory for each MiB that it reads. */
typedef struct keel_allowance {
    unsigned busy_ms; /* Of the processor. */
    unsigned idle_ms; /* Without using the processor at all. */
    unsigned mib;
} keel_allowance;

/* As decode(decoding), but in a child process: a crash, a hang or a runaway allocation becomes a
 * message. The child does not outlive this call, or this process. */
keel_bytes *keel_decode_isolated(keel_decoding *decoding, keel_decode_function *decode);
keel_bytes *keel_decode_isolated_within(keel_decoding *decoding, keel_decode_function *decode,
                                        keel_allowance allowance);

#endif
