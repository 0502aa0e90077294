/* A writer of Clyde's export files, and small models to write with it.
 *
 * A value is described in JSON with single quotes. An object names its class in '$', with `ct.` for
 * `com.threerings.`; one with no class is a map, and one with a 'constant' is an enum. An array
 * that starts with an integer holds shorts, and one that starts with a real holds floats. */
#ifndef KEEL_TESTS_CLYDE_FIXTURE_H
#define KEEL_TESTS_CLYDE_FIXTURE_H

#include <keel/import.h>

#include "base/memory.h"
#include "base/text.h"
#include "support/command.h"

#include <jansson.h>

/* The three binary versions raw, then compressed, then XML. */
enum { VERSIONS = 3, XML_FORM = 2 * VERSIONS, FORMS };

/* The caller frees each result. */
json_t *described(const char *description);
keel_text exported(const char *description, int form);

void write_export(const char *folder, const char *path, const char *description, int form);
void write_png(const char *folder, const char *path);

/* The caller releases it. */
const keel_model *load_model(const char *folder, const char *path, keel_diag *diag);

/* What `keel convert` gives. The caller frees it. */
json_t *converted(const char *file);

/* A triangle in the plane y = 0, 1 wide and 2 tall, that wears art/skin.png. The skinned one gives
 * its top to the node `arm`, 1 above the origin, which the animation raises and turns. */
extern const char static_model[], skinned_model[], animation[];

/* Managed configs, with parameters of each kind and a derived texture. */
extern const char texture_group[], material_group[];

#endif
