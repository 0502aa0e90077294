/* Where an app's messages go, and when they are printed. */
#include "app/app.h"
#include "base/diag.h"

void keel_app_flush(keel_app *app) {
    if (app->desc.diag || app->diversions || app->printed == app->diag->count) return;
    keel_diag_print(&(keel_diag){.messages = app->diag->messages + app->printed,
                                 .count = app->diag->count - app->printed},
                    stderr);
    app->printed = app->diag->count;
}

keel_diag keel_app_divert_messages(keel_app *app) {
    keel_diag earlier = *app->diag;
    *app->diag = (keel_diag){0};
    app->diversions++;
    return earlier;
}

void keel_app_collect_messages(keel_app *app, keel_diag earlier, keel_diag *to) {
    keel_diag said = *app->diag;
    *app->diag = earlier;
    app->diversions--;
    keel_diag_append(to, &said);
    keel_diag_clear(&said);
}

void keel_app_tell(keel_app *app, keel_diag *said) {
    keel_diag_sort(said);
    keel_diag_append(app->desc.diag, said);
    keel_app_flush(app);
    if (!app->desc.diag) keel_diag_print(said, stderr);
}
