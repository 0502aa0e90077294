/* Tells whether a frame needs drawing again. */
#ifndef KEEL_DRAW_HASH_H
#define KEEL_DRAW_HASH_H

#include <keel/draw.h>

/* Never 0, and equal for lists that make the same picture, so it covers all that can change one. */
uint64_t keel_draw_list_hash(const keel_draw_list *list);

#endif
