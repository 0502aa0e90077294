/* A world apart from the game's, that shows one exhibit. Expressions, clips and particles run in
 * it; the game's C, handlers, physics and sound do not. */
#ifndef KEEL_EDITOR_VIEW_PREVIEW_H
#define KEEL_EDITOR_VIEW_PREVIEW_H

#include "app/app.h"
#include "editor/view/stage.h"

/* Start from {0}, and do not move it. It closes by itself when its project does. */
typedef struct keel_preview {
    keel_project *project; /* NULL while it is closed. */
    keel_catalog catalog;  /* The project's, less what a preview must not run. */
    keel_world *world;
    keel_node node; /* The exhibit's, unless that is a scene. */
    keel_staging staging;
    keel_bounds bounds; /* As it first was, so that an edit does not move the camera. */
    keel_diag said;
    const keel_panorama *studio; /* Kept, since it takes longer to make than all the rest. */

    uint64_t exhibit, revision; /* A hash of what it shows, and when that was read. */
    uint64_t builds;
    uint64_t clock; /* The real time that it has been run up to, in nanoseconds. */
    bool had_particles;
    bool faces_away; /* An actor faces -Z, and a model file +Z. */
} keel_preview;

/* Brings it up to date with an exhibit that has a staging, the files and the real time. False, with
 * a message, if the exhibit cannot be shown. */
bool keel_preview_show(keel_preview *preview, keel_app *app, const keel_exhibit *exhibit,
                       uint64_t revision, keel_diag *diag);
void keel_preview_close(keel_preview *preview);
void keel_preview_free(keel_preview *preview);

/* The camera that it starts with. False for a scene, which has its own. */
bool keel_preview_camera(const keel_preview *preview, float aspect, keel_free_camera *camera);

#endif
