#include "platform/controls.h"

#define WORD(word, code) #word,

KEEL_ENUM(keel_button, KEEL_BUTTONS(WORD));
KEEL_ENUM(keel_analog, KEEL_ANALOGS(WORD));
