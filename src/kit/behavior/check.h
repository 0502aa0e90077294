/* The mistakes in a behaviour that its types do not show. */
#ifndef KEEL_KIT_BEHAVIOR_CHECK_H
#define KEEL_KIT_BEHAVIOR_CHECK_H

#include <keel/config.h>

/* Passes over a config of any other kind. */
void keel_check_behavior(const keel_config *config, keel_diag *diag);

#endif
