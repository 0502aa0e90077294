/* Ordering an imported model's triangles and vertices for the graphics card's caches. */
#ifndef KEEL_IMPORT_OPTIMIZE_H
#define KEEL_IMPORT_OPTIMIZE_H

#include <keel/vfs.h>

/* Changes a block in place; its meshes must share no arrays. It draws the same afterwards. One
 * that fails keel_block_check is left as it is. */
void keel_optimize_block(keel_bytes *bytes);

#endif
