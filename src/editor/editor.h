/* An editor's state, which its slices share. All of it belongs to the engine's thread. */
#ifndef KEEL_EDITOR_EDITOR_H
#define KEEL_EDITOR_EDITOR_H

#include "app/app.h"

typedef struct keel_editor keel_editor;

struct keel_editor {
    keel_app *app;     /* NULL while the project has never checked clean. */
    uint64_t revision; /* Goes up when configs or drafts change. */

    keel_app_desc desc;    /* What the game is started with. */
    bool is_attached;      /* The app is someone else's, who also steps it. */
    keel_diag said;        /* Why there is no app; or else its messages, unless it is attached. */
    keel_project *standby; /* The project, as far as it loads, while there is no app. */
    keel_watch *watch;     /* Of the standby's files. */

    keel_archive *files; /* The project's folder with the drafts over it, once they are open. */

    /* Each slice's own state. */
    struct keel_drafts *drafts;
    struct keel_browse *browse;
    struct keel_forms *form;
    struct keel_editor_view *view;
    struct keel_debug *debug;
};

/* Starts the game with no window, if it has no errors. What `desc` points to must outlive the
 * editor. NULL, with a message, only if there is no such project. */
keel_editor *keel_editor_open(const keel_app_desc *desc, keel_diag *diag);

/* An editor for a game that is running already, and which must outlive it. */
keel_editor *keel_editor_attach(keel_app *app);
void keel_editor_close(keel_editor *editor);

/* Never NULL. A change of the C, or a try at starting, replaces it, so do not keep it. */
keel_project *keel_editor_project(const keel_editor *editor);

/* For opening another over the same files, unsaved ones included. */
keel_project_desc keel_editor_project_desc(const keel_editor *editor);

/* While there is no app: reads the project afresh, and starts the game if it can. Otherwise `said`
 * has the reasons. Returns whether there is an app now. */
bool keel_editor_try_start(keel_editor *editor);

/* Looks after what happens without a request. Call it between frames. */
void keel_editor_poll(keel_editor *editor);

#endif
