/* How a config or a file is shown alone: the actor that is written round it. */
#ifndef KEEL_EDITOR_VIEW_STAGE_H
#define KEEL_EDITOR_VIEW_STAGE_H

#include "app/project.h"

typedef struct keel_exhibit {
    const char *kind, *name;
    const char *owner_kind, *owner_name; /* NULL unless it is a local config. */
    const char *clip;                    /* For a model to play, or NULL. */
} keel_exhibit;

typedef enum keel_staging {
    KEEL_STAGED_NOT,    /* There is nothing to see of its kind. */
    KEEL_STAGED_SCENE,  /* With its own camera and lights. */
    KEEL_STAGED_OBJECT, /* On a grid, in a studio's light. */
    KEEL_STAGED_SAMPLE, /* On a ball. */
    KEEL_STAGED_IMAGE,  /* Flat, from the front. */
    KEEL_STAGED_SCREEN, /* As widgets, which no camera moves. */
} keel_staging;

keel_staging keel_exhibit_staging(const keel_project *project, const keel_exhibit *exhibit);

/* For any staging but the first two. The caller releases it. NULL, with a message, on failure. */
const keel_config *keel_exhibit_actor(keel_project *project, const keel_exhibit *exhibit,
                                      keel_diag *diag);

#endif
