/* The mediators: each stands between one view and the rest of its level. */
#include "events.h"
#include "game.h"
#include "model.h"
#include "views.h"

typedef struct {
    Duck *view;
} DuckMediator;
KEEL_TYPE(DuckMediator, KEEL_INJECT(view, Duck));

static void on_duck_bitten(keel_context *context, void *self, const void *event) {
    (void)self, (void)event;
    keel_dispatch(context, KEEL_TYPE_OF(DuckHurt), NULL);
    KEEL_DISPATCH(context, RowBroken, .place = 1);
}

static void watch_duck(keel_context *context, void *self) {
    const DuckMediator *mediator = self;
    keel_listen_to_view(context, mediator->view, KEEL_TYPE_OF(Bitten), on_duck_bitten, self);
}

typedef struct {
    Duckling *view;
    Family *family;
    keel_world *world;
} DucklingMediator;
KEEL_TYPE(DucklingMediator, KEEL_INJECT(view, Duckling), KEEL_INJECT(family, Family),
          KEEL_INJECT(world, keel_world));

static void on_touched(keel_context *context, void *self, const void *event) {
    const Duckling *duckling = ((DucklingMediator *)self)->view;
    const keel_entered *entered = event;
    if (duckling->mood == LOST) KEEL_DISPATCH(context, Found, entered->node, entered->other);
}

static void on_joined(keel_context *context, void *self, const void *event) {
    (void)context;
    const Joined *joined = event;
    *((DucklingMediator *)self)->view = (Duckling){FOLLOWING, joined->place, joined->leader};
}

static void on_duckling_bitten(keel_context *context, void *self, const void *event) {
    (void)event;
    const Duckling *duckling = ((DucklingMediator *)self)->view;
    if (duckling->mood != FOLLOWING) return;
    KEEL_DISPATCH(context, RowBroken, duckling->place, duckling->leader);
}

static void on_row_broken(keel_context *context, void *self, const void *event) {
    const DucklingMediator *mediator = self;
    const RowBroken *broken = event;
    if (mediator->view->mood != FOLLOWING || mediator->view->place < broken->place) return;
    mediator->view->mood = LOST;
    keel_node node = keel_scope_of(context, self);
    keel_node_send(mediator->world, node, KEEL_TYPE_OF(Startled), &(Startled){.node = node});
}

static void on_row_home(keel_context *context, void *self, const void *event) {
    (void)context, (void)event;
    const DucklingMediator *mediator = self;
    if (mediator->view->mood != FOLLOWING) return;
    mediator->view->mood = HOME;
    mediator->view->place = mediator->family->at_home + 1 - mediator->view->place;
}

static void watch_duckling(keel_context *context, void *self) {
    const DucklingMediator *mediator = self;
    mediator->family->ducklings++;
    keel_listen_to_view(context, mediator->view, KEEL_TYPE_OF(keel_entered), on_touched, self);
    keel_listen_to_view(context, mediator->view, KEEL_TYPE_OF(Joined), on_joined, self);
    keel_listen_to_view(context, mediator->view, KEEL_TYPE_OF(Bitten), on_duckling_bitten, self);
    keel_listen(context, KEEL_TYPE_OF(RowBroken), on_row_broken, self);
    keel_listen(context, KEEL_TYPE_OF(RowHome), on_row_home, self);
}

/* The map can be edited during play, and a duckling that is rubbed out need not be found. */
static void forget_duckling(keel_context *context, void *self) {
    (void)context;
    const DucklingMediator *mediator = self;
    if (mediator->view->mood == LOST) mediator->family->ducklings--;
}

void bind_mediators(keel_context *level) {
    keel_bind_mediator(level, &(keel_mediator_desc){KEEL_TYPE_OF(Duck), KEEL_TYPE_OF(DuckMediator),
                                                    .on_register = watch_duck});
    keel_bind_mediator(
        level, &(keel_mediator_desc){KEEL_TYPE_OF(Duckling), KEEL_TYPE_OF(DucklingMediator),
                                     .on_register = watch_duckling, .on_remove = forget_duckling});
}
