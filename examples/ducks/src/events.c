#include "events.h"

KEEL_TYPE(Bitten, KEEL_FIELD(node), KEEL_FIELD(other));
KEEL_TYPE(Startled, KEEL_FIELD(node), KEEL_FIELD(other));
KEEL_TYPE(Found, KEEL_FIELD(node), KEEL_FIELD(other));
KEEL_TYPE(PondReached, KEEL_FIELD(node), KEEL_FIELD(other));
KEEL_TYPE(Quacked, KEEL_FIELD(node), KEEL_FIELD(reach));
KEEL_TYPE(DayPassed, KEEL_FIELD(share));
KEEL_TYPE(Joined, KEEL_FIELD(node), KEEL_FIELD(leader), KEEL_FIELD(place));
KEEL_TYPE(RowBroken, KEEL_FIELD(place), KEEL_FIELD(leader));
KEEL_TYPE(RowHome, KEEL_FIELD(length), KEEL_FIELD(points));
KEEL_TYPE(Ended, KEEL_FIELD(won), KEEL_FIELD(bonus));
KEEL_TYPE(Notice, KEEL_FIELD(message));
KEEL_OPAQUE(DuckHurt);
