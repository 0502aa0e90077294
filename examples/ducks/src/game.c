/* Ducks in a Row: lead the ducklings home before dark. docs/ducks.md walks through it. */
#include "game.h"

#include "events.h"
#include "model.h"
#include "views.h"

/* Each scene with a Level has a context of its own, so a level starts with nothing to reset. */
static void bind_level(keel_context *level) {
    keel_bind_singleton(level, KEEL_TYPE_OF(Family));
    bind_mediators(level);
    bind_commands(level);
}

void keel_game(keel_context *context) {
    keel_bind_singleton(context, KEEL_TYPE_OF(Score));
    bind_views(context);
    bind_saves(context);
    bind_flee(context);
    keel_bind_node_context(context, KEEL_TYPE_OF(Level), bind_level);

    /* The events that YAML sends or handles. */
    keel_bind_event(context, "bitten", KEEL_TYPE_OF(Bitten));
    keel_bind_event(context, "startled", KEEL_TYPE_OF(Startled));
    keel_bind_event(context, "pond_reached", KEEL_TYPE_OF(PondReached));
    keel_bind_event(context, "quacked", KEEL_TYPE_OF(Quacked));
    keel_bind_event(context, "joined", KEEL_TYPE_OF(Joined));
    keel_bind_event(context, "row_home", KEEL_TYPE_OF(RowHome));
    keel_bind_event(context, "ended", KEEL_TYPE_OF(Ended));
    keel_bind_event(context, "notice", KEEL_TYPE_OF(Notice));
}
