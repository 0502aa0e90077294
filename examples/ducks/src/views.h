/* The views: components that sit on nodes. They know nothing of the models or the rules. */
#ifndef DUCKS_VIEWS_H
#define DUCKS_VIEWS_H

#include <keel/keel.h>

typedef struct {
    float seconds;
} Level;
KEEL_DECLARE_TYPE(Level);

typedef struct {
    float reach, rest, breath;
    bool can_quack;
} Duck;
KEEL_DECLARE_TYPE(Duck);

typedef enum { LOST, FOLLOWING, HOME } Mood;

typedef struct {
    Mood mood;
    int place;
    keel_node leader;
} Duckling;
KEEL_DECLARE_TYPE(Duckling);

void bind_views(keel_context *context);

#endif
