/* What spawning an actor by name needs, kept so that only the first spawn works it out. */
#ifndef KEEL_SCENE_MOULD_H
#define KEEL_SCENE_MOULD_H

#include "scene/blueprint.h"

/* A value parameter that each node can have to itself. */
typedef struct keel_own_parameter {
    const char *name; /* Interned. */
    const keel_field *field;
} keel_own_parameter;

/* Counted. */
typedef struct keel_mould {
    struct keel_recipe *recipe; /* With no arguments. */
    const keel_config *config;
    const char *node_name;     /* What its nodes are called, unless the spawn says. */
    keel_blueprint *blueprint; /* For that name; NULL until one is made. */
    size_t parameter_count;
    keel_own_parameter parameters[];
} keel_mould;

/* Start from {0}. */
typedef struct keel_moulds {
    keel_map by_actor;
    const keel_mould *last; /* The one last asked for, since spawns come in bursts; or NULL. */
    uint64_t revision;      /* Of the configs that they were made from. */
} keel_moulds;

/* The caller releases it. NULL, with no message, if the actor does not resolve. */
keel_mould *keel_mould_get(keel_world *world, const char *actor);

/* If a node can have this argument to itself, converts it and gives its interned name. */
bool keel_mould_admit(const keel_mould *mould, keel_argument *argument);

void keel_moulds_forget(keel_moulds *moulds);

/* What a node of this config is called by default. */
static inline const char *keel_last_part(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

#endif
