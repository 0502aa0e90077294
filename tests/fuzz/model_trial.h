/* What the targets for model formats share. */
#ifndef KEEL_TESTS_FUZZ_MODEL_TRIAL_H
#define KEEL_TESTS_FUZZ_MODEL_TRIAL_H

#include <keel/asset.h>

/* Loads a model with the decoders that Keel has of its own. If it loads, it is checked, posed, hit
 * with rays and written out; if not, there must be an error. */
void model_try(keel_vfs *vfs, const char *path);

void model_cast_ray(const keel_mesh *mesh);

#endif
