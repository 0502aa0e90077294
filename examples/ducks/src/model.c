#include "model.h"

KEEL_TYPE(Score, KEEL_FIELD(score, .scoped = true), KEEL_FIELD(score_at_start, .scoped = true));

KEEL_ENUM(Outcome, "playing", "won", "caught", "benighted");

/* clang-format off */
KEEL_TYPE(Family,
    KEEL_FIELD(hearts, .initial = 3, .scoped = true),
    KEEL_FIELD(ducklings, .scoped = true),
    KEEL_FIELD(in_row, .scoped = true),
    KEEL_FIELD(at_home, .scoped = true),
    KEEL_FIELD(last_in_row),
    KEEL_FIELD(daylight, .initial = 1, .scoped = true),
    KEEL_FIELD_AS(outcome, Outcome, .scoped = true));
/* clang-format on */

/* 100 for the first, 200 for the second, and so on: a long row is worth the risk. */
int row_points(int length) { return 100 * length * (length + 1) / 2; }

int bonus_points(const Family *family) {
    return 200 * family->hearts + 10 * (int)(100 * family->daylight);
}

Outcome outcome_of(const Family *family) {
    if (family->ducklings > 0 && family->at_home == family->ducklings) return WON;
    if (family->hearts <= 0) return CAUGHT;
    return family->daylight <= 0 ? BENIGHTED : PLAYING;
}
