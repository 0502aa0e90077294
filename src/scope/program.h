/* A program computes one value for many scopes at once, a column at a time. The tree runs
 * programs; the expr room makes them. */
#ifndef KEEL_SCOPE_PROGRAM_H
#define KEEL_SCOPE_PROGRAM_H

#include <keel/reflect.h>

#include "base/errand.h"

enum {
    KEEL_CHUNK_ROWS = 64, /* A set of rows is one uint64_t. */
    KEEL_BLOCK_ROWS = 8,  /* Rows are computed in whole blocks. */
    KEEL_MOST_READS = 64, /* A set of a program's inputs is one uint64_t. */
};

/* One component of one value. A bool is the number 0 or 1; a NULL text is the empty string. */
typedef union keel_cell {
    double number;
    const char *text;
    uint64_t bits;
} keel_cell;

/* A column for each component. A column is aligned to a cache line, unless it is uniform: then it
 * is one cell that stands for every row. */
typedef struct keel_columns {
    const keel_cell *of[4];
    unsigned uniform; /* Bit i: component i is uniform. */
} keel_columns;

typedef struct keel_run {
    const keel_columns *inputs; /* One for each name; only those that `components` read are set. */
    unsigned components;        /* Bit i: component i of the result is wanted. */
    size_t rows;                /* A multiple of KEEL_BLOCK_ROWS, up to KEEL_CHUNK_ROWS. */
    uint64_t wanted;            /* The others may hold any numbers, and their results are unused. */
    void *scratch;              /* The program's scratch_size bytes, aligned to a cache line. */
    keel_arena *strings;        /* For the strings it makes. */
    void *tape;                 /* NULL, or the program's tape_size bytes, to record the run on. */
    keel_errand *errand;        /* To be run meanwhile; may be NULL. */
} keel_run;

/* Memory that a repeated run is to find `shift` bytes further on. */
typedef struct keel_move {
    uintptr_t first, size, shift;
} keel_move;

static inline const keel_cell *keel_moved(const keel_cell *cells, keel_move move) {
    uintptr_t at = (uintptr_t)cells;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it goes from one allocation to another. */
    return (const keel_cell *)(at - move.first < move.size ? at + move.shift : at);
}

/* Counted and immutable, so threads can share one. */
typedef struct keel_program keel_program;
struct keel_program {
    keel_value_type type;
    uint64_t reads[4]; /* For each component of the result, the inputs it depends on. */
    size_t scratch_size;
    size_t tape_size; /* 0 if its runs cannot be recorded. */
    bool calls_out;   /* To a function of the game's, which must run on the game's thread. */

    /* `result` may point into the scratch, the inputs or the program. It allocates nothing. */
    void (*run)(const keel_program *program, const keel_run *run, keel_columns *result);

    /* Does again what a tape holds, with none of the working out. The tape then holds this run. */
    void (*repeat)(void *tape, const keel_move *move);
};

#endif
