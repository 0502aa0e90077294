/* Wiring: injection, events, commands and mediators, gathered in contexts. See docs/wiring.md.
 *
 * A root context and those nested in it belong to one thread. A call that is misused changes
 * nothing, reports an error that names it, and returns false, NULL or zeros. Descs and names are
 * copied; types must outlive the root. A context owns the objects that it makes.
 *
 * The calls that are macros add only the caller's file and line, for those errors. Each stands for
 * the function above it that ends in `_at`, which is what another language calls. These macros
 * make a desc or an event, and so are for C only: keel_bind_singleton, keel_bind_factory,
 * keel_listen, keel_listen_once, keel_listen_to_view and KEEL_DISPATCH. */
#ifndef KEEL_WIRE_H
#define KEEL_WIRE_H

#include <keel/scope.h>

typedef struct keel_context keel_context;

/* KEEL_INJECT(context, keel_context) needs no binding. */
KEEL_API const keel_type *keel_type_of_keel_context(void);

/* The event that a context dispatches when it has started. It has no payload. */
KEEL_API const keel_type *keel_type_of_keel_started(void);

/* A step in the life of `self`. */
typedef void keel_hook_fn(keel_context *context, void *self);

/* A listener, whose `self` is its owner, or a command, whose `self` is the state of its run. */
typedef void keel_event_fn(keel_context *context, void *self, const void *event);

/* Where a call was written, for messages. {0} will do. */
typedef struct keel_site {
    const char *call, *file;
    uint32_t line;
} keel_site;

#ifdef __cplusplus
#define KEEL_SITE(call) (keel_site{#call, __FILE__, __LINE__})
#else
#define KEEL_SITE(call) ((keel_site){#call, __FILE__, __LINE__})
#endif

/* Contexts. */

typedef struct keel_context_desc {
    keel_context *parent; /* It sees the parent's bindings, and ends with it. NULL makes a root. */
    keel_diag *diag;      /* A root's: takes the errors, and must outlive it. NULL prints them. */
} keel_context_desc;

/* `desc` may be NULL. */
KEEL_API keel_context *keel_context_create(const keel_context_desc *desc);

/* Ends nested contexts, mediators and commands, then the objects it made, the last first. From
 * inside a callback, a root refuses, and any other waits until the outermost callback has returned.
 * Until its root is destroyed, using a destroyed context is no crash: it is an error, until 32 more
 * have been destroyed and a new one may have its address. Accepts NULL. */
KEEL_API void keel_context_destroy(keel_context *context);

/* Gives it the views at and below `scope`, and makes its singletons' scoped fields symbols there.
 * A root and all nested in it use one tree, which must outlive the root. */
KEEL_API bool keel_context_attach(keel_context *context, keel_tree *tree, keel_scope scope);

/* Reports each missing binding and cycle, in nested contexts too. It makes nothing. */
KEEL_API bool keel_context_check(keel_context *context);

/* Checks it, makes the singletons that have scoped or bound fields, registers its views, dispatches
 * keel_started and starts the contexts nested in it. None starts before its parent does. */
KEEL_API bool keel_context_start(keel_context *context);

/* Destroys the nested contexts whose scopes are gone. An app does this every tick. */
KEEL_API void keel_context_prune(keel_context *context);

/* Injection. */

enum { KEEL_MAX_CONSTRUCT_ARGUMENTS = 8, KEEL_MAX_POST_CONSTRUCTS = 4, KEEL_MAX_COMMANDS = 16 };

/* What a binding is found by. Named and unnamed keys never stand in for each other. */
typedef struct keel_dependency {
    const keel_type *type;
    const char *named;
} keel_dependency;

typedef struct keel_post_construct {
    keel_hook_fn *call;
    int priority; /* The lowest runs first; equals run as written. */
} keel_post_construct;

/* With only `type`, a singleton: one object, made on first use. An object gets its defaults, then
 * `construct`, then its KEEL_INJECT fields, then `post_construct`. */
typedef struct keel_bind_desc {
    const keel_type *type;
    const char *named;
    const keel_type *to; /* The implementation, which has `type` as a KEEL_BASE. */

    bool factory; /* A new object for each request, which ends with the one that asked. */
    void *value;  /* Or this object, which must outlive the binding. */
    keel_dependency same_as; /* Or whatever this other binding gives. */
    bool not_injected;       /* Skips the fields and `post_construct`. */

    /* Is given the objects that `arguments` names. Returning false fails the request. */
    bool (*construct)(keel_context *context, void *self, void *const *arguments);
    keel_dependency arguments[KEEL_MAX_CONSTRUCT_ARGUMENTS];
    keel_post_construct post_construct[KEEL_MAX_POST_CONSTRUCTS];
    keel_hook_fn *on_destroy; /* For each object that was constructed. */

    /* In place of `post_construct`, for an object that a load or a change of code brings back. */
    keel_hook_fn *on_restore;
} keel_bind_desc;

/* A key may be bound once in a context, and hides the same key of the contexts around it. */
KEEL_API bool keel_bind_at(keel_site site, keel_context *context, const keel_bind_desc *desc);
#define keel_bind(context, ...) keel_bind_at(KEEL_SITE(keel_bind), context, __VA_ARGS__)
#define keel_bind_singleton(context, of) \
    keel_bind_at(KEEL_SITE(keel_bind_singleton), context, &(keel_bind_desc){.type = (of)})
#define keel_bind_factory(context, of)                  \
    keel_bind_at(KEEL_SITE(keel_bind_factory), context, \
                 &(keel_bind_desc){.type = (of), .factory = true})

KEEL_API bool keel_bind_value_at(keel_site site, keel_context *context, const keel_type *type,
                                 void *value);
#define keel_bind_value(context, ...) \
    keel_bind_value_at(KEEL_SITE(keel_bind_value), context, __VA_ARGS__)

/* Removes one of the context's own bindings, and returns whether it was there. What it made lives
 * on. `named` may be NULL. */
KEEL_API bool keel_unbind(keel_context *context, const keel_type *type, const char *named);

/* The object bound to a key, which the caller does not own. */
KEEL_API void *keel_get(keel_context *context, const keel_type *type);
KEEL_API void *keel_get_named(keel_context *context, const keel_type *type, const char *named);

/* Ends an object that keel_get had from a factory, which would otherwise end with the context. */
KEEL_API bool keel_discard(keel_context *context, void *object);

/* Events. Any described type is one. */

/* Calls the context's listeners in the order added, then its commands, before it returns. `event`
 * may be NULL if the type is KEEL_OPAQUE. It allocates nothing. */
KEEL_API bool keel_dispatch(keel_context *context, const keel_type *type, const void *event);

/* KEEL_DISPATCH(context, CoinTaken, .value = 5) */
#define KEEL_DISPATCH(context, T, ...) keel_dispatch(context, KEEL_TYPE_OF(T), &(T){__VA_ARGS__})

/* Reaches only those that listen to this view. */
KEEL_API bool keel_dispatch_on_view(keel_context *context, const void *view, const keel_type *type,
                                    const void *event);

/* From now on, an event of this type that is dispatched in this context, or in one nested in it, is
 * heard once in each of them, the sender last. */
KEEL_API bool keel_bridge(keel_context *context, const keel_type *type);

typedef struct keel_listen_desc {
    const keel_type *event;
    keel_event_fn *call;
    const char *name; /* Of the function, for saves and messages. */
    void *owner;      /* A bound object, view, mediator or command state. NULL is the context. */
    const void *view;
    bool on_view; /* It hears `view` instead of the context. */
    bool once;    /* It is removed just before it is called. */
} keel_listen_desc;

/* A listener ends with its owner, or with what it listens to. One added during a dispatch waits for
 * the next, one removed is not called again, and adding the same one twice adds it once. */
KEEL_API bool keel_listen_at(keel_site site, keel_context *context, const keel_listen_desc *desc);
#define keel_listen(context, event, function, owner) \
    keel_listen_at(KEEL_SITE(keel_listen), context,  \
                   &(keel_listen_desc){event, function, #function, owner, NULL, false, false})
#define keel_listen_once(context, event, function, owner) \
    keel_listen_at(KEEL_SITE(keel_listen_once), context,  \
                   &(keel_listen_desc){event, function, #function, owner, NULL, false, true})
#define keel_listen_to_view(context, view, event, function, owner) \
    keel_listen_at(KEEL_SITE(keel_listen_to_view), context,        \
                   &(keel_listen_desc){event, function, #function, owner, view, true, false})

/* Removes the owner's listeners that match, to contexts and views alike; a NULL `event` or
 * `function` matches any. Returns whether there was one. */
KEEL_API bool keel_unlisten(keel_context *context, const keel_type *event, keel_event_fn *function,
                            void *owner);

/* Commands. Each dispatch of the event begins a run, with its own state and copy of the event. */

typedef struct keel_commands_desc {
    const keel_type *event;
    keel_event_fn *commands[KEEL_MAX_COMMANDS];
    const keel_type *state; /* Made and injected for each run; its commands share it. Optional. */
    bool in_sequence;       /* Each waits until the one before it has finished. */
    bool once;              /* It is unbound as its first run begins. */
    keel_event_fn *on_fail, *on_cancel;
} keel_commands_desc;

/* An event may have one list of commands in a context. */
KEEL_API bool keel_bind_commands_at(keel_site site, keel_context *context,
                                    const keel_commands_desc *desc);
#define keel_bind_commands(context, ...) \
    keel_bind_commands_at(KEEL_SITE(keel_bind_commands), context, __VA_ARGS__)

/* Returns whether there were any. Runs that have begun go on. */
KEEL_API bool keel_unbind_commands(keel_context *context, const keel_type *event);

/* One command of one run. {0} is none. */
typedef struct keel_command_id {
    uint32_t run, step;
    uint64_t serial;
} keel_command_id;

/* As a field, it outlasts a save or a change of code: KEEL_FIELD_AS(fade, keel_command_id). */
KEEL_API const keel_type *keel_type_of_keel_command_id(void);

/* The command that is executing. It finishes when it returns, unless it is retained. */
KEEL_API keel_command_id keel_command_current(keel_context *context);
KEEL_API keel_command_id keel_command_retain(keel_context *context);

/* Whether any command of its run has yet to finish. */
KEEL_API bool keel_command_is_running(const keel_context *context, keel_command_id command);

/* These three return false, which is no error, if the command has finished already.
 *   release   finishes it; the next of a sequence runs before this returns
 *   fail      finishes it, calls `on_fail` and drops the rest of a sequence
 *   cancel    ends its whole run, and calls `on_cancel` */
KEEL_API bool keel_command_release(keel_context *context, keel_command_id command);
KEEL_API bool keel_command_fail(keel_context *context, keel_command_id command);
KEEL_API bool keel_command_cancel(keel_context *context, keel_command_id command);

/* Cancels each of the context's runs for this event, and returns how many there were. */
KEEL_API size_t keel_cancel_commands(keel_context *context, const keel_type *event);

/* Views and mediators. A view is an object on a scope; in an app, every component is one. */

/* Each view of the type gets a mediator: defaults, `pre_register`, injection, `on_register`, then
 * `on_enable` if the view is enabled. A field of the view's type, or of a base of it, is given the
 * view. Each `on_register` is followed by exactly one `on_remove`. */
typedef struct keel_mediator_desc {
    const keel_type *view, *type;
    keel_hook_fn *pre_register, *on_register, *on_enable, *on_disable, *on_remove;

    /* A load or a change of code replaces a mediator without any of those. The old one is told to
     * let go of what is not reflected, and the new one to rebuild it. */
    keel_hook_fn *on_release, *on_restore;
} keel_mediator_desc;

/* A view may have several. Those of the nearest context that binds any for its type are used. */
KEEL_API bool keel_bind_mediator_at(keel_site site, keel_context *context,
                                    const keel_mediator_desc *desc);
#define keel_bind_mediator(context, ...) \
    keel_bind_mediator_at(KEEL_SITE(keel_bind_mediator), context, __VA_ARGS__)

/* The scope of a view, or of a mediator's view; for any other owner, that of its context. */
KEEL_API keel_scope keel_scope_of(keel_context *context, const void *owner);

/* The context that a view is registered with. NULL, which is no error, while it has none. */
KEEL_API keel_context *keel_context_of(keel_context *context, const void *view);

typedef struct keel_context_view_desc {
    keel_scope scope;
    const keel_type *type;
    void *object; /* It must stay where it is until keel_context_remove_view. */
    bool disabled;
} keel_context_view_desc;

/* An app makes these calls for its components. `context` may be any that shares their root. A view
 * is injected and mediated by the nearest context at or above its scope, once that has started.
 * If that fails, keel_context_add_view returns false, but the view must still be removed. */
KEEL_API bool keel_context_add_view(keel_context *context, const keel_context_view_desc *desc);
KEEL_API bool keel_context_enable_view(keel_context *context, const void *view, bool enabled);
KEEL_API bool keel_context_remove_view(keel_context *context, const void *view);

#endif
