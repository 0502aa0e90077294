/* Whole reflected structs. */
#ifndef KEEL_REFLECT_OBJECT_H
#define KEEL_REFLECT_OBJECT_H

#include <keel/reflect.h>

/* `object` began as a copy of `old`. Gives it what differs in `next`, keeps the rest of its leaves,
 * and leaves it pointing to nothing of `old`'s. Lists, maps and pointers become `next`'s. */
void keel_object_rebase(const keel_type *type, void *object, const void *old, const void *next);

#endif
