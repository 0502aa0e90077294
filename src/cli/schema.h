/* The reflected kinds, described for editors and for people. */
#ifndef KEEL_CLI_SCHEMA_H
#define KEEL_CLI_SCHEMA_H

#include "base/text.h"
#include "config/resolved.h"

#include <jansson.h>

/* A JSON Schema (draft 7) of one sort of file: "config", "resource", "settings" or "any". NULL if
 * `sort` is none of those. */
json_t *keel_schema_create(const keel_configs *configs, const keel_type *settings,
                           const char *sort);

/* The same fields, as Markdown. */
void keel_schema_write_reference(keel_text *out, const keel_configs *configs,
                                 const keel_type *settings);

#endif
