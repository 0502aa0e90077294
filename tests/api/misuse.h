/* Rows for tables of misuse. Each makes a call, which must give false, NULL or 0, and say why. */
#ifndef KEEL_TESTS_API_MISUSE_H
#define KEEL_TESTS_API_MISUSE_H

#include "support/test.h"

#define NOWHERE ((keel_location){0})

/* No enum has this value. */
enum { WRONG = 77 };

#define WRONG_VALUE ((keel_value){.type = (keel_value_type)WRONG})
#define NO_TEXT ((keel_value){.type = KEEL_STRING})

/* The error is in `diag`, which is then cleared. */
#define reports(diag, call, part) misuse_check_diag(diag, !(call), part, __FILE__, __LINE__)

/* The error is on standard error. */
#define prints(call, part) \
    (misuse_overhear(), misuse_check_printed(!(call), part, __FILE__, __LINE__))

void misuse_check_diag(keel_diag *diag, bool refused, const char *part, const char *file, int line);
void misuse_overhear(void);
void misuse_check_printed(bool refused, const char *part, const char *file, int line);

#endif
