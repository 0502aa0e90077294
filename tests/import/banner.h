/* The banner: one triangle that has everything a model block can hold. */
#ifndef KEEL_TESTS_IMPORT_BANNER_H
#define KEEL_TESTS_IMPORT_BANNER_H

#include "fixture.h"

/* The banner as the first release's `keel convert` wrote it. It is never written again. */
#define BANNER_VERSION_1 KEEL_CHECKOUT "/tests/import/samples/banner-1.kmesh"

/* Writes banner.gltf, with banner.bin and five images beside it. */
void banner_write(const project *in);

void assert_is_banner(const keel_model *model);

#endif
