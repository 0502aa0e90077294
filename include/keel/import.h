/* Decoders for the model formats that art tools write. Link with Keel::import.
 *
 * These calls keep nothing that they are given. One that takes `assets` is for its thread. */
#ifndef KEEL_IMPORT_H
#define KEEL_IMPORT_H

#include <keel/app.h>

/* Lets `assets` load glTF (.gltf, .glb), OBJ, FBX and Collada (.dae). Call it before the first
 * load. Each file is decoded in a short-lived child process, so no file can crash the caller. */
KEEL_API void keel_import_register(keel_assets *assets);

/* A keel_read_system_fn for Delta3D's config.xml, to give as an app's `read_system`. */
KEEL_API bool keel_import_read_system(const keel_source *file, keel_setting_fn *put, void *user,
                                      keel_diag *diag);

#endif
