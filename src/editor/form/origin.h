/* Where a spot's value came from. */
#ifndef KEEL_EDITOR_FORM_ORIGIN_H
#define KEEL_EDITOR_FORM_ORIGIN_H

#include "editor/form/spot.h"

/* The outermost direct or choice parameter that put the spot's value there, or NULL. */
const keel_declared *keel_spot_supplier(const keel_spot *spot);

/* Whether that place is in the subject's own body. */
bool keel_form_is_own(keel_form_job *job, keel_location where);

/* An `Origin`. `supplier` may be NULL, and `where` is {0} for a default. */
json_t *keel_json_origin(keel_form_job *job, keel_location where, const keel_declared *supplier);

json_t *keel_json_site(const keel_config_site *site);

#endif
