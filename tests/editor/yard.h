/* A project with global, local and resource configs, for the tests of browsing and renaming. */
#ifndef KEEL_TESTS_EDITOR_YARD_H
#define KEEL_TESTS_EDITOR_YARD_H

#include "editor/drafting.h"

#define LOOKS "config/looks.yaml"
#define WOOD "{'kind': 'material', 'name': 'Wood'}"
#define MAIN "{'kind': 'scene', 'name': 'Main'}"
#define GLOW "{'kind': 'material', 'name': 'Glow', 'owner': " MAIN "}"

extern const char yard_main_text[], yard_looks_text[];

const char *yard_project(void);
const char *yard_with_image(const char *folder);

/* The items of one of the listing's arrays, as `KIND NAME` or `NAME`, a line each. */
const char *yard_listed(desk *at, const char *key);
const char *yard_uses_of(desk *at, const char *subject);

#endif
