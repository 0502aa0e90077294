/* A scratch project whose models can be imported, and small models to put in it. */
#ifndef KEEL_TESTS_IMPORT_FIXTURE_H
#define KEEL_TESTS_IMPORT_FIXTURE_H

#include <keel/import.h>

#include "support/json.h"
#include "support/test.h"

typedef struct project {
    const char *folder;
    keel_assets *assets;
    keel_diag diag;          /* Of the last load. */
    const keel_model *model; /* Of the last load. */
} project;

project project_start(void);
void project_end(project *in);

/* The model is valid until the next load. project_load requires it, and no error. */
const keel_model *project_try(project *in, const char *path);
const keel_model *project_load(project *in, const char *path);

/* Writes a PNG of one pixel. */
void project_write_png(const project *in, const char *path, uint8_t red);

/* Writes `path` and, beside it, "the data.bin". `members` are the file's own, after these:
 *   accessor 0: the positions of a triangle, (0 0 0) (1 0 0) (0 1 0)
 *   accessor 1: texture coordinates, (0 0) (1 0) (0 0.25)
 *   accessors 2 and 3: joints and weights that give the last vertex to joint 1, the rest to 0
 *   accessors 4 and 5: the times 0, 1 and 2.5, and three colours, each (1 0.5 0) */
void project_write_gltf(const project *in, const char *path, const char *members);

size_t triangles_of(const keel_model *model);
void assert_bounds(const keel_model *model, keel_vec3 min, keel_vec3 max);

extern const char fixture_fbx[], fixture_collada[];

#endif
