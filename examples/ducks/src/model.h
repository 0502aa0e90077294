/* The models: what the game knows. Their scoped fields are symbols, which the menus show. */
#ifndef DUCKS_MODEL_H
#define DUCKS_MODEL_H

#include <keel/keel.h>

/* There is one for the whole game. */
typedef struct {
    int score;
    int score_at_start; /* Of this level, for another try. */
} Score;
KEEL_DECLARE_TYPE(Score);

typedef enum { PLAYING, WON, CAUGHT, BENIGHTED } Outcome;

/* Each level has a new one. */
typedef struct {
    int hearts;
    int ducklings, in_row, at_home;
    keel_node last_in_row;
    float daylight; /* From 1 down to 0. */
    Outcome outcome;
} Family;
KEEL_DECLARE_TYPE(Family);

/* What bringing home a row of this many is worth. */
int row_points(int length);

/* What the hearts and the daylight that are left are worth. */
int bonus_points(const Family *family);

Outcome outcome_of(const Family *family);

#endif
