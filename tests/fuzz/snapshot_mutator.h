/* For the targets whose inputs hold snapshots, which have a checksum and a structure. */
#ifndef KEEL_TESTS_FUZZ_SNAPSHOT_MUTATOR_H
#define KEEL_TESTS_FUZZ_SNAPSHOT_MUTATOR_H

#include "snapshot/encoding.h"

/* Gives a snapshot's header the size and checksum of what follows it. */
void snapshot_seal(void *bytes, size_t size);

/* Appends a snapshot with a few of its values changed. False if the bytes are no snapshot. */
bool snapshot_mutate(const void *bytes, size_t size, uint64_t *random, keel_text *out);

/* Numbers that tend to find faults, given the one that they replace. */
uint64_t odd_whole(uint64_t was, uint64_t *random);
double odd_number(double was, uint64_t *random);

/* libFuzzer's own mutations. Only a custom mutator may call it. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most) __attribute__((weak));

#endif
