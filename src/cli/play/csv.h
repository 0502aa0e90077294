/* The table that --csv writes. */
#ifndef KEEL_CLI_PLAY_CSV_H
#define KEEL_CLI_PLAY_CSV_H

#include "cli/play/gauge.h"
#include "vfs/replace.h"

typedef struct keel_csv_column {
    const char *name;
    keel_gauge gauge;
    keel_value_type type; /* As it was at the start, which decided its headings. */
} keel_csv_column;

/* Start from {0}, and add the columns. */
typedef struct keel_csv {
    KEEL_ARRAY(keel_csv_column) columns;
    bool is_open;
    keel_output file; /* Unless it goes to standard output. */
    keel_text rows;   /* Whole ones that have yet to be written. */
} keel_csv;

/* Each is false on failure, with a message by the time it is closed. `name` must outlive it. */
bool keel_csv_add_column(keel_csv *csv, const char *name, const char *text, keel_diag *diag);

/* Leaves the file alone unless every column has a value. A `path` of "-" is standard output. */
bool keel_csv_open(keel_csv *csv, const char *path, keel_world *world);

/* A column that has no value is reported and left empty, which is no failure. */
bool keel_csv_add_row(keel_csv *csv, keel_world *world);
bool keel_csv_flush(keel_csv *csv, keel_diag *diag);
bool keel_csv_close(keel_csv *csv, keel_diag *diag);

#endif
