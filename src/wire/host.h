/* What an app asks of the wiring that it runs. */
#ifndef KEEL_WIRE_HOST_H
#define KEEL_WIRE_HOST_H

#include <keel/wire.h>

typedef void keel_type_visitor(void *user, const keel_type *type);

/* Each view type that has a mediator, here or in a nested context. A type may come twice. */
void keel_context_each_view_type(const keel_context *context, keel_type_visitor *visit, void *user);

/* The type of each singleton or value with scoped or bound fields, here or in a nested context. */
void keel_context_each_scoped_type(const keel_context *context, keel_type_visitor *visit,
                                   void *user);

/* Reports the injected fields of a view's type that the context could not fill. */
bool keel_context_check_view(keel_context *context, const keel_type *type);

/* Whether it is a context, or a living object that can own listeners. */
bool keel_context_knows(const keel_context *context, const void *owner);

bool keel_is_view(const keel_context *context, const void *object);

/* Has `forget` called for each owner that ends, so that its timers can end with it. */
void keel_context_on_owner_end(keel_context *context, void (*forget)(void *user, void *owner),
                               void *user);

/* Says that its founder, such as keel_game, has returned. What it has now is left out of a
 * snapshot, since the founder will make that again. */
void keel_context_found(keel_context *context);

/* keel_context_start in two steps, so that views can enter between them. The second dispatches
 * keel_started and starts the nested contexts. */
bool keel_context_start_quietly(keel_context *context);
void keel_context_launch(keel_context *context);

/* Whether a listener, command or hook of any context of this root is running. */
bool keel_context_is_calling(const keel_context *context);

/* The app's own state, which every context of a root gives. NULL, with an error that names `call`,
 * if there is none. */
void keel_context_set_host(keel_context *context, void *host);
void *keel_context_host(const keel_context *context, const char *call);

#endif
