/* Decoders for the model formats that art tools write. Link with Keel::import. */
#ifndef KEEL_IMPORT_H
#define KEEL_IMPORT_H

#include <keel/asset.h>

/* Lets `assets` load glTF (.gltf, .glb), OBJ, FBX and Collada (.dae). Call it before the first
 * load. Each file is decoded in a short-lived child process, so no file can crash the caller. */
KEEL_API void keel_import_register(keel_assets *assets);

#endif
