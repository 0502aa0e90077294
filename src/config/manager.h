/* What a keel_configs keeps between calls: kinds, loaded files, their definitions and a cache. */
#ifndef KEEL_CONFIG_MANAGER_H
#define KEEL_CONFIG_MANAGER_H

#include "base/array.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/text.h"
#include "config/listeners.h"
#include "config/references.h"
#include "config/resolved.h"

#include <stdalign.h>

/* Counted, since configs may outlive their keel_configs. */
typedef struct keel_kind {
    keel_kind_desc desc;
    bool placed;
    bool fields_only; /* It describes a settings file, which has no `use` or parameters. */
    keel_map names;   /* Of its global definitions. */
} keel_kind;

/* A need is the hash of something a config was resolved from: a path, a name that was looked for,
 * or the language. A reload resolves again the configs that have a changed need. */
static inline uint64_t keel_need(const char *text) { return keel_hash_text(0, text); }

#define KEEL_LANGUAGE_NEED keel_need(NULL)

/* All of a keel_config. */
typedef struct keel_resolved {
    keel_config config;
    keel_arena arena;
    const void *const *held; /* The counted things it points into. */
    const uint64_t *needs;   /* Sorted; with those of the configs it holds. */
    uint32_t held_count, need_count;
    uint32_t height;
    uint32_t cache_entries;
    uint64_t flawed_in; /* The pass that found a mistake in it, or 0. */

    /* What `hash` leaves out: where it was written, and what other arguments would make of it. */
    uint64_t places, options;

    bool any_picks;                    /* At any depth. */
    const uint64_t *pick_ids;          /* One for each of its picks. */
    const struct keel_request *recipe; /* How to resolve it again, if it has picks. */
    alignas(max_align_t) unsigned char data[];
} keel_resolved;

static inline keel_resolved *keel_resolved_of(const keel_config *config) {
    return (keel_resolved *)config;
}

typedef struct keel_sheet keel_sheet;

/* The definitions of one `local`, by keel_definition_id. */
typedef struct keel_locals {
    const struct keel_locals *outer;
    keel_map definitions;
    bool read_parameters; /* They may read those of a body around them, so vary with them. */
} keel_locals;

typedef struct keel_definition {
    keel_config_site site;
    keel_kind *kind;
    keel_sheet *sheet;
    const keel_locals *locals; /* Those it is one of, or NULL. */
    uint64_t id;               /* The same after its file is reloaded. */
    keel_resolved *resolved;   /* NULL until it is first wanted. */
    uint64_t endless_in;       /* The pass that found it in a ring, or too deep. */
    bool resolving;
    bool registered; /* In its kind's names. */
} keel_definition;

/* One version of one file. Counted: configs hold the sheets that they point into. */
struct keel_sheet {
    const char *path;
    uint64_t need;
    keel_bytes *bytes;
    keel_yaml *yaml; /* NULL if it does not parse. */
    keel_diag diag;  /* The mistakes outside its bodies, told again to each pass. */
    KEEL_ARRAY(keel_definition *) definitions; /* Local ones join as their owners are resolved. */
    KEEL_ARRAY(const void *) held;
    keel_map expressions; /* By the address of their text. */
    keel_map locals;      /* By node and owner. */
    keel_arena arena;
    bool resource;
    bool crowded_out; /* The project is too large to hold it. */
    bool pinned;      /* A resource that C asked for, so reloads keep it resolved. */
    bool installed;   /* Only then may its definitions keep configs, which hold it in turn. */
};

typedef struct keel_family_member {
    const char *family;
    const keel_type *type;
} keel_family_member;

struct keel_configs {
    keel_vfs *vfs;
    keel_functions *functions;
    KEEL_ARRAY(keel_kind *) kinds;
    KEEL_ARRAY(keel_family_member) variants;
    keel_map sheets; /* By path. */
    struct {
        size_t bytes, values, written;
    } load;         /* The sums for those sheets, which the limits of one file bind too. */
    keel_map cache; /* The configs that are not a definition's own, by the key of a request. */
    size_t trim_at;
    uint64_t passes, revision;
    char *language;
    bool loaded;
    bool thorough; /* Unused resource configs count too. */

    keel_map pending;           /* Changed paths that no reload has taken in yet. */
    struct keel_reload *reload; /* The one that has begun, or NULL. */
    keel_update_listeners listeners;
    bool notifying;
};

/* configs.c */

keel_kind *keel_kind_create(const keel_kind_desc *desc);
keel_kind *keel_kind_named(const keel_configs *configs, const char *name);
keel_kind *keel_kind_holding(const keel_configs *configs, const keel_type *type);

/* As keel_kind_named, but says which kinds there are if it is not one. */
keel_kind *keel_kind_require(const keel_configs *configs, const char *name, keel_location where,
                             keel_diag *diag);

/* "a" or "an". */
const char *keel_article(const char *noun);

/* sheet.c */

/* A sheet with nothing in it. */
keel_sheet *keel_sheet_create(const char *path);

/* Reads and parses a file; what goes wrong is in the sheet's diag. */
keel_sheet *keel_sheet_read(const keel_configs *configs, const char *path);

/* Finds its definitions, and gives it to `configs`. */
void keel_sheet_define(keel_configs *configs, keel_sheet *sheet);
void keel_sheet_install(keel_configs *configs, keel_sheet *sheet);

/* Takes it out of `configs` and gives it to the caller. */
void keel_sheet_uninstall(keel_configs *configs, keel_sheet *sheet);

/* Enters a global definition under its name, or returns the one that has the name already. */
const keel_definition *keel_definition_register(keel_definition *definition);

uint64_t keel_definition_id(const keel_kind *kind, const char *name);

/* The definitions of a `local` that `owner` holds. */
keel_locals *keel_sheet_locals(const keel_configs *configs, keel_sheet *sheet,
                               const keel_yaml_node *node, const keel_definition *owner,
                               const keel_locals *outer);

/* load.c */

/* Installs the file if it is a resource config, going by its `kind`. */
void keel_configs_adopt(keel_configs *configs, const char *path);

/* Resolves whatever should be and is not, and tells every mistake. */
bool keel_configs_settle(keel_configs *configs, keel_diag *diag);

/* cache.c. A cache maps keys to configs, and holds them. */

void keel_cache_put(keel_map *cache, uint64_t key, keel_resolved *resolved);
void keel_cache_remove(keel_map *cache, size_t index);
void keel_cache_free(keel_map *cache);

/* reload.c */

/* What a definition resolved to before the reload that has begun, or NULL. */
keel_resolved *keel_reload_previous(const keel_configs *configs, const keel_definition *definition);

/* texts.c */

keel_kind *keel_texts_kind_create(void);

#endif
