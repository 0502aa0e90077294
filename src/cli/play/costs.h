/* Adds up what expressions cost, by where they are written. */
#ifndef KEEL_CLI_PLAY_COSTS_H
#define KEEL_CLI_PLAY_COSTS_H

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"

typedef struct keel_cost {
    const char *file, *what; /* `file` is empty for an expression that is in none. */
    uint32_t line, column;
    uint64_t rows, nanoseconds;
} keel_cost;

/* Start from {0}. It grows with the number of places, and not with the length of a run. */
typedef struct keel_costs {
    keel_map by_place;
    KEEL_ARRAY(keel_cost *) spent; /* Those that were added to since the last clearing. */
    keel_text key;
} keel_costs;

/* Copies the texts. */
void keel_costs_add(keel_costs *costs, const keel_cost *more);

/* Sorts `spent`, with the costliest first. */
void keel_costs_rank(keel_costs *costs);

/* Adds all that was spent to `total`, and starts again from nothing. */
void keel_costs_clear_into(keel_costs *costs, keel_costs *total);

void keel_costs_free(keel_costs *costs);

#endif
