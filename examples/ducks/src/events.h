/* What the parts of the game tell each other. game.c gives some of them words for YAML. */
#ifndef DUCKS_EVENTS_H
#define DUCKS_EVENTS_H

#include <keel/keel.h>

/* Something happened to `node`, because of `other`. */
typedef struct {
    keel_node node, other;
} Bitten, Startled, Found, PondReached;

typedef struct {
    keel_node node;
    float reach;
} Quacked;

typedef struct {
    float share; /* Of the whole day. */
} DayPassed;

typedef struct {
    keel_node node, leader;
    int place;
} Joined;

typedef struct {
    int place;        /* The first duckling to run off; those behind it do too. */
    keel_node leader; /* The one that it was following. */
} RowBroken;

typedef struct {
    int length, points;
} RowHome;

typedef struct {
    bool won;
    int bonus;
} Ended;

typedef struct {
    const char *message;
} Notice;

KEEL_DECLARE_TYPE(Bitten);
KEEL_DECLARE_TYPE(Startled);
KEEL_DECLARE_TYPE(Found);
KEEL_DECLARE_TYPE(PondReached);
KEEL_DECLARE_TYPE(Quacked);
KEEL_DECLARE_TYPE(DayPassed);
KEEL_DECLARE_TYPE(Joined);
KEEL_DECLARE_TYPE(RowBroken);
KEEL_DECLARE_TYPE(RowHome);
KEEL_DECLARE_TYPE(Ended);
KEEL_DECLARE_TYPE(Notice);
KEEL_DECLARE_TYPE(DuckHurt);

/* Sent to this, an event reaches the handlers of every node. */
#define EVERYONE ((keel_node){0})

#endif
