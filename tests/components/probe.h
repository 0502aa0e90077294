/* A game whose components write down what happens to them, and do what a test tells them to. */
#ifndef KEEL_TESTS_PROBE_H
#define KEEL_TESTS_PROBE_H

#include <keel/keel.h>

#include "support/play.h"

/* Its callbacks note `+name`, `.name` and `-name`, and then obey the order for that moment:
 * `destroy PATH`, `spawn ACTOR`, `scene NAME`, `hide PATH`, `find PATH` or `reload FILE`.
 * Its mediator notes `<name` and `>name` as it comes and goes, and `on:name` and `off:name`. */
typedef struct {
    const char *added, *tick, *removed, *poked;
    keel_app *app;
    keel_context *context;
} Probe;
KEEL_DECLARE_TYPE(Probe);

/* An event, on which each Probe's mediator obeys `poked` and then notes `!name`. */
KEEL_DECLARE_TYPE(Poke);

typedef struct {
    int health;
    float speed, wind;
    const char *title;
} Stats;
KEEL_DECLARE_TYPE(Stats); /* `health` is scoped, and `wind` is bound. */

typedef struct {
    int points;
} Score;
KEEL_DECLARE_TYPE(Score); /* A root singleton; `points` is scoped. */

/* A Team's node has a context with a Purse, to which each Earner adds one in every tick. */
typedef struct {
    int gold;
} Purse;
typedef struct {
    Purse *purse;
} Earner;
KEEL_DECLARE_TYPE(Earner);

play *probe_open(const char *settings, const char *config);

/* Takes the notes so far, with a space between each two. They outlast the game. */
const char *probe_notes(void);

#define assert_notes(want) assert_string_equal(probe_notes(), want)

keel_node probe_spawn(const play *game, const char *actor);
Stats *probe_stats(const play *game, const char *path);
void probe_put(const play *game, const char *root_symbol, double number);

#endif
