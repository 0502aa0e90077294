/* Reflected objects, to and from a snapshot. Fields are matched by name; injected ones and
 * unreflected members are neither stored nor touched. */
#ifndef KEEL_SNAPSHOT_OBJECT_H
#define KEEL_SNAPSHOT_OBJECT_H

#include <keel/config.h>

#include "base/array.h"
#include "snapshot/datum.h"

/* Start from {configs, diag}, and end with keel_saver_free. One serves a whole snapshot. */
typedef struct keel_saver {
    keel_configs *configs;    /* May be NULL, if no struct is a kind's. */
    keel_diag *diag;          /* Is warned of what cannot be stored. */
    keel_snapshot *origins;   /* Where configs that are written inside others were found. */
    keel_map origin_of;       /* By their hashes. */
    const keel_arena *copies; /* If set, a kind's struct in here is a copy, and not a config. */
} keel_saver;

void keel_saver_free(keel_saver *saver);

/* Adds `object`, a struct or a leaf. With a `base`, which is another struct of the type, it leaves
 * out the fields that are the same there. */
keel_datum *keel_put_object(keel_saver *saver, keel_datum *parent, const char *name,
                            const keel_type *type, const void *object, const void *base);

/* What restored objects point to: texts, lists, structs and configs. It must outlive them. Start
 * from {0}. */
typedef struct keel_keep {
    keel_arena arena;
    keel_map configs; /* Retained. */
} keel_keep;

void keel_keep_free(keel_keep *keep);

typedef struct keel_loader {
    keel_configs *configs;
    keel_diag *diag; /* Is warned of each field that is converted or reset. */
    keel_keep *keep;
    keel_arena *arena;  /* If set, it takes the memory in place of the keep's. */
    keel_arena *copies; /* Takes a kind's structs that were stored as copies; or they are unfit. */
    bool is_borrowed;   /* The object is a copy of a config, so it owns nothing yet. */

    /* Finds a variant's type that its field's family lacks. It may be NULL, or give NULL. */
    const keel_type *(*find_type)(void *user, const char *name);
    void *user;
} keel_loader;

/* Writes what `datum` has over an object that is already set up, so a field that it lacks, or that
 * cannot be converted, stays as it is. Nothing points into the snapshot afterwards. What an `owned`
 * field had is freed, and it is given memory from malloc. */
void keel_get_object(const keel_loader *loader, const keel_datum *datum, const keel_type *type,
                     void *object);

/* Frees what the `owned` fields hold, except where that is still what `base` has. */
void keel_free_owned(const keel_type *type, void *object, const void *base);

/* A config, by kind, name and arguments, and the way to it if it is written inside another. The
 * loader's keep holds the result, which is NULL, with a warning, if the files no longer have it. */
keel_datum *keel_put_config(keel_saver *saver, keel_datum *parent, const char *name,
                            const keel_config *config);
const keel_config *keel_get_config(const keel_loader *loader, const keel_datum *datum);

/* Arguments are a group of values. The result is in `arena`, and its texts in the snapshot. */
void keel_put_arguments(keel_datum *parent, const keel_argument *arguments, size_t count);
keel_argument *keel_get_arguments(const keel_datum *parent, keel_arena *arena, size_t *count);

/* A game's struct may hold anything, but Keel relies on what its own hold. */
static inline bool keel_type_is_keels(const keel_type *type) {
    return keel_starts_with(type->name, "keel_");
}

/* The rest is for this room. */

/* A leaf's form and size, as a datum's `c_type`. */
static inline uint8_t keel_c_type(const keel_type *type) {
    return (uint8_t)(((unsigned)type->form + 1) << 4 | (type->size <= 16 ? type->size - 1 : 0));
}

keel_datum *keel_put_leaf(keel_datum *parent, const char *name, const keel_type *type,
                          const void *at);

typedef enum keel_fit { KEEL_FITS, KEEL_CONVERTED, KEEL_UNFIT } keel_fit;

/* Writes nothing if it is unfit. A text is left pointing into the snapshot. */
keel_fit keel_get_leaf(const keel_datum *datum, const keel_type *type, void *at);

/* False if that would change the leaf to a number outside the field's range or an enum's words. */
bool keel_leaf_is_allowed(const keel_datum *datum, const keel_field *field, const keel_type *type,
                          const void *at);

#endif
