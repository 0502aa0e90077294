#ifndef KEEL_BENCH_WORM_H
#define KEEL_BENCH_WORM_H

#include <keel/vfs.h>

/* A `.kmesh` of 576 triangles on a chain of 24 joints, which all turn in its clip `Run`. The caller
 * releases it. */
keel_bytes *worm_create(void);

#endif
