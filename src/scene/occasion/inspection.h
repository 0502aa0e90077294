/* Letting components check their deferred fields against a project, with nothing run. */
#ifndef KEEL_SCENE_OCCASION_INSPECTION_H
#define KEEL_SCENE_OCCASION_INSPECTION_H

#include "scene/world.h"

/* What a whole project declares, by name. */
typedef struct keel_declared {
    const keel_map *symbols, *tags;
    keel_map *supplied; /* Takes the address of each keel_expr_name that an occasion gives. */
} keel_declared;

typedef struct keel_inspection {
    const keel_config *config;
    const keel_setting *settings; /* These two are the component's. */
    const void *data;
    const keel_declared *declared; /* NULL where the actor is placed. */
} keel_inspection;

void keel_inspect_nodes(keel_world *world);
void keel_inspect_config(keel_world *world, const keel_config *config,
                         const keel_declared *declared);

/* The rest serves occasions. */

keel_finding keel_occasion_search(const keel_occasion *occasion, const void *field);

/* One of the occasion's own names, or `self`; KEEL_NONE for any other. */
keel_value keel_occasion_given(const keel_occasion *occasion, const char *name);

/* A value parameter of the actor that is inspected, or NULL. */
const keel_setting *keel_inspected_parameter(const keel_occasion *occasion, const char *name);

/* Looks a name up, once what C has written to the scope that has it is published. */
keel_link keel_occasion_look_up(keel_world *world, uint32_t from, keel_read read);

/* Says that a path leads nowhere. In a running world, its node may just have been destroyed. */
void keel_occasion_report_path(const keel_occasion *occasion, const keel_expr_name *name);

#endif
