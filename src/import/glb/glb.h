/* Writing a model as binary glTF 2.0. */
#ifndef KEEL_IMPORT_GLB_GLB_H
#define KEEL_IMPORT_GLB_GLB_H

#include <keel/vfs.h>

/* `baked` is from keel_kmesh_bake. What glTF cannot hold is a warning at `where`. The caller
 * releases the file; NULL, with a message, if it cannot be made. */
keel_bytes *keel_glb_write(const keel_bytes *baked, keel_location where, keel_diag *diag);

#endif
