/* Finds a render system by its name. */
#ifndef KEEL_RENDER_FACTORY_H
#define KEEL_RENDER_FACTORY_H

#include <keel/render.h>

/* Looks among a program's `own`, the last first, and then Keel's. A `name` of NULL selects "gl".
 * NULL, with a message, if there is none or one of `own` is incomplete. */
const keel_render_system *keel_render_system_find(const char *name,
                                                  const keel_render_system *const *own,
                                                  size_t own_count, keel_diag *diag);

#endif
