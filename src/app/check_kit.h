/* The kit's words that are declared in one config and used in another, which a plug-in that sees
 * one config at a time cannot check. */
#ifndef KEEL_APP_CHECK_KIT_H
#define KEEL_APP_CHECK_KIT_H

#include "base/map.h"
#include "config/resolved.h"

/* `configs` are all the project's, nested ones too, and `symbols` has every name they declare. */
void keel_check_kit_words(const keel_config *const *configs, size_t count, const keel_map *symbols,
                          keel_diag *diag);

#endif
