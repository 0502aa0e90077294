/* Rewriting valid files that Assimp would misread into equal ones that it does not. */
#ifndef KEEL_IMPORT_PREPARE_H
#define KEEL_IMPORT_PREPARE_H

#include "import/files.h"
#include "import/gltf/document.h"

/* Each may offer `files` another text in place of the model's. */
void keel_prepare_obj(keel_import_files *files);
void keel_prepare_gltf(keel_import_files *files, const keel_gltf *gltf);

#endif
