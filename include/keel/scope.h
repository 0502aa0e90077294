/* A tree of scopes, each with named values that everything below it can read. A change costs in
 * proportion to what reads it. See docs/scopes.md.
 *
 * A tree belongs to one thread, and owns its scopes and their text. A call given a scope that is
 * gone reports that to the tree's messages, naming the call, and returns false, {0} or its
 * fallback. */
#ifndef KEEL_SCOPE_H
#define KEEL_SCOPE_H

#include <keel/reflect.h>

typedef struct keel_tree keel_tree;

/* Messages go to `diag`, which must outlive the tree. NULL prints them. */
KEEL_API keel_tree *keel_tree_create(keel_diag *diag);
KEEL_API void keel_tree_destroy(keel_tree *tree);

/* The scope named `app`, above all the others. */
KEEL_API keel_scope keel_tree_root(const keel_tree *tree);

/* Between these, which nest, a lookup sees what was put, but expressions, bound fields and
 * listeners wait for the outermost end, and then hear of each change once. */
KEEL_API void keel_tree_begin(keel_tree *tree);
KEEL_API void keel_tree_end(keel_tree *tree);

typedef struct keel_scope_function {
    const char *name;
    keel_value (*call)(void *owner, const keel_value *arguments, size_t count);
} keel_scope_function;

/* An object that a scope stands for. Its `scoped` fields are symbols of the scope, and its `bound`
 * fields follow theirs. It and its functions must outlive the scope. */
typedef struct keel_owner_desc {
    const keel_type *type;
    void *object;
    const keel_scope_function *functions;
    size_t function_count;
} keel_owner_desc;

typedef struct keel_scope_desc {
    keel_scope parent; /* {0} is the root. */
    const char *name;  /* For `name:symbol`; optional, and copied. */
    keel_owner_desc owner;
} keel_scope_desc;

/* `desc` may be NULL. */
KEEL_API keel_scope keel_scope_create(keel_tree *tree, const keel_scope_desc *desc);

/* Ends it and everything below it. Bound fields return to their defaults. */
KEEL_API bool keel_scope_destroy(keel_tree *tree, keel_scope scope);

/* Makes it the last child of `parent`, which may not be below it. */
KEEL_API bool keel_scope_move(keel_tree *tree, keel_scope scope, keel_scope parent);

KEEL_API bool keel_scope_exists(const keel_tree *tree, keel_scope scope);
KEEL_API keel_scope keel_scope_parent(const keel_tree *tree, keel_scope scope);
KEEL_API keel_scope keel_scope_first_child(const keel_tree *tree, keel_scope scope);
KEEL_API keel_scope keel_scope_next_sibling(const keel_tree *tree, keel_scope scope);

/* Valid for as long as the scope. */
KEEL_API const char *keel_scope_name(const keel_tree *tree, keel_scope scope);

/* Adds or changes one of the scope's own symbols; text is copied. If an expression computes it,
 * that is detached on this scope until keel_scope_attach. */
KEEL_API bool keel_scope_put(keel_tree *tree, keel_scope scope, const char *name, keel_value value);
KEEL_API bool keel_scope_attach(keel_tree *tree, keel_scope scope, const char *name);

/* Returns whether it was there. */
KEEL_API bool keel_scope_remove(keel_tree *tree, keel_scope scope, const char *name);

/* The nearest symbol `name` or `scope:name` that has the type of `fallback`, or else `fallback`.
 * With {0} as the fallback, any type will do. Text is valid until the tree next changes. */
KEEL_API keel_value keel_scope_get(const keel_tree *tree, keel_scope scope, const char *name,
                                   keel_value fallback);

/* The scope's own symbols, in order. Returns false when `index` is past the last. Text is valid
 * until the tree next changes. */
KEEL_API bool keel_scope_symbol(const keel_tree *tree, keel_scope scope, size_t index,
                                const char **name, keel_value *value);

/* Says that `scoped` fields of the scope's owner have changed. */
KEEL_API bool keel_scope_refresh(keel_tree *tree, keel_scope scope);

/* The nearest owner of this type, or NULL. */
KEEL_API void *keel_scope_owner(const keel_tree *tree, keel_scope scope, const keel_type *type);

/* Calls the nearest function `name` or `scope:name`. `result` may be NULL. */
KEEL_API bool keel_scope_call(keel_tree *tree, keel_scope scope, const char *name,
                              const keel_value *arguments, size_t count, keel_value *result);

/* `value` is KEEL_NONE when the symbol has gone. A listener may change the tree. */
typedef void keel_symbol_fn(void *user, const char *name, keel_value value);

/* Hears changes to what `name` gives when looked up from `scope`; with a NULL name, to any of the
 * scope's own symbols. It ends with the scope, or when the result is given to keel_scope_destroy.
 */
KEEL_API keel_scope keel_scope_listen(keel_tree *tree, keel_scope scope, const char *name,
                                      keel_symbol_fn *listener, void *user);

#endif
