/* A running app as JSON. The caller owns each result. */
#ifndef KEEL_APP_REPORT_H
#define KEEL_APP_REPORT_H

#include "app/app.h"

#include <jansson.h>

/* Vectors and colours are arrays, and whole numbers have no fraction. */
json_t *keel_json_number(double number);
json_t *keel_json_value(keel_value value);

/* The clock, and each node's place and symbols. */
json_t *keel_app_dump(keel_app *app);

/* Time per stage, and what the last frame drew. */
json_t *keel_app_stats(const keel_app *app);

#endif
