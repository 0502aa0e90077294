/* Component instances. Each kind has a pool of pages, so an instance never moves. */
#ifndef KEEL_SCENE_COMPONENT_H
#define KEEL_SCENE_COMPONENT_H

#include "reflect/place.h"
#include "scene/blueprint.h"

/* A field that an expression writes, and what it last wrote there. */
typedef struct keel_bound_field {
    keel_place place;
    keel_value written; /* It owns the text. */
} keel_bound_field;

typedef struct keel_component keel_component;
struct keel_component {
    void *data;           /* The game's struct. Those of a kind are side by side, for its ticks. */
    keel_component *next; /* On the same node, or in the pool's free list. */
    keel_node node;
    int kind;
    uint32_t index; /* In the pool's list. */
    uint64_t made_tick;
    bool announced, added, hidden; /* What the game has been told. */
    const keel_blueprint_part *part;
    keel_bound_field *bound; /* One for each of the part's bindings. */
    keel_arena own;          /* Copies of the config's lists and texts that it writes to. */
};

/* All that a tick needs of a component that has ticked before. Otherwise `data` is NULL. */
typedef struct keel_ticker {
    void *data;
    keel_node node;
} keel_ticker;

typedef struct keel_pool {
    KEEL_ARRAY(keel_component *) live;
    KEEL_ARRAY(keel_ticker) tickers; /* In step with those. */
    keel_component *spare;
    keel_arena heads, pages;
    uint64_t changes; /* Counts additions and removals. */
} keel_pool;

static inline void *keel_component_data(const keel_component *component) { return component->data; }

keel_component *keel_component_on(const keel_world *world, uint32_t node, int kind);

static inline keel_bound_field *keel_bound_field_of(const keel_world *world, uint32_t node,
                                                    const keel_binding *binding) {
    return &keel_component_on(world, node, binding->kind)->bound[binding->index];
}

/* NULL if the blueprint is, or has no such part. */
const keel_blueprint_part *keel_part_of_kind(const keel_blueprint *blueprint, int kind);

/* Gives a node the components of `next`, which may be NULL. One that it has already keeps every
 * field that is the same in its old config and its new one. */
void keel_components_change(keel_world *world, uint32_t node, const keel_blueprint *next);

/* Finds the fields that expressions write again, after lists or pointers have been replaced. */
void keel_component_rebind(keel_world *world, keel_component *component);

/* Writes what a chunk's formulas gave into the components of its nodes. */
void keel_components_settle(keel_world *world, keel_chunk *chunk);

/* Whether any of the blueprint's components has scoped or bound fields. */
bool keel_components_join_scope(const keel_world *world, const keel_blueprint *blueprint);

/* The slot whose expression computes the field at this address, or KEEL_NO_SLOT. */
int keel_component_slot_of(const keel_world *world, uint32_t node, const void *field,
                           const keel_field **described);

/* Whether C has written the field since its expression last did. */
bool keel_was_overwritten(const keel_bound_field *bound);

/* Detaches the fields that C has written since their expressions last did. */
void keel_components_notice_writes(keel_world *world, uint32_t node);

/* Updates the symbols of a node's scoped fields, if expressions may have written them. */
bool keel_components_publish(keel_world *world, keel_node node);

/* Lets the expression of this slot write its field again. */
void keel_component_attach(keel_world *world, uint32_t node, const char *slot);

void keel_pool_free(keel_pool *pool);

#endif
