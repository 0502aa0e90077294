/* Warns of fields that are written but, given the others, have no effect. */
#ifndef KEEL_APP_IDLE_FIELDS_H
#define KEEL_APP_IDLE_FIELDS_H

#include <keel/config.h>

void keel_warn_of_idle_fields(const keel_config *config, keel_diag *diag);

#endif
