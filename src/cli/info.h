#ifndef KEEL_CLI_INFO_H
#define KEEL_CLI_INFO_H

#include <keel/base.h>

/* Describes the model at the system path `file` on standard output. False, with a message, if it
 * cannot be loaded. */
bool keel_print_info(const char *file, bool as_json, keel_diag *diag);

#endif
