/* Plays examples/ducks through its input alone, and writes down what it pressed. The scripts are
 * made afresh in each run, so a change to a map or to physics does not leave them stale. */
#ifndef KEEL_TESTS_DUCKS_BOT_H
#define KEEL_TESTS_DUCKS_BOT_H

#define DUCKS KEEL_CHECKOUT "/examples/ducks"

typedef enum bot_plan {
    BOT_WINS,       /* Gathers the ducklings, and quacks at foxes and tries again. */
    BOT_HUGS_FOXES, /* Walks up to them in silence. */
} bot_plan;

typedef struct bot_game {
    const char *script; /* For --input. It lives until the test ends. */
    int ticks, score;
} bot_game;

/* From the title menu until the last panel shows. */
bot_game bot_play(bot_plan plan);

#endif
