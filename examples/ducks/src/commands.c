/* The commands: the rules. Each runs for one event, and changes the models. */
#include "events.h"
#include "game.h"
#include "model.h"

/* What the commands are given as `self`. */
typedef struct {
    Family *family;
    Score *score;
    keel_world *world;
} Rules;
KEEL_TYPE(Rules, KEEL_INJECT(family, Family), KEEL_INJECT(score, Score),
          KEEL_INJECT(world, keel_world));

static void join_row(keel_context *context, void *self, const void *event) {
    (void)context;
    const Rules *rules = self;
    const Found *found = event;
    Family *family = rules->family;
    keel_node leader = family->in_row ? family->last_in_row : found->other;
    family->last_in_row = found->node;
    family->in_row++;
    Joined joined = {found->node, leader, family->in_row};
    keel_node_send(rules->world, found->node, KEEL_TYPE_OF(Joined), &joined);
}

static void break_row(keel_context *context, void *self, const void *event) {
    (void)context;
    Family *family = ((Rules *)self)->family;
    const RowBroken *broken = event;
    family->in_row = broken->place - 1;
    family->last_in_row = broken->leader;
}

static void bring_row_home(keel_context *context, void *self, const void *event) {
    (void)context, (void)event;
    const Rules *rules = self;
    RowHome row = {rules->family->in_row, row_points(rules->family->in_row)};
    if (row.length == 0 || rules->family->outcome != PLAYING) return;
    rules->family->at_home += row.length;
    rules->family->in_row = 0;
    rules->score->score += row.points;
    keel_node_send(rules->world, keel_world_scene(rules->world), KEEL_TYPE_OF(RowHome), &row);
}

static void lose_heart(keel_context *context, void *self, const void *event) {
    (void)context, (void)event;
    ((Rules *)self)->family->hearts--;
}

/* A quack startles all that is near, and throws what is loose. */
static void blow_away(keel_context *context, void *self, const void *event) {
    (void)context;
    keel_world *world = ((Rules *)self)->world;
    const Quacked *quack = event;
    keel_vec3 middle = keel_node_world_position(world, quack->node);
    float width = 2 * quack->reach;
    keel_overlap_desc ball = {
        KEEL_SOLID_SPHERE, middle, {width, width, width}, .filter.ignore = quack->node};

    enum { MOST = 64 };
    keel_node near[MOST];
    size_t count = keel_find_overlaps(world, &ball, near, MOST);
    for (size_t i = 0; i < count && i < MOST; i++) {
        keel_node_send(world, near[i], KEEL_TYPE_OF(Startled), &(Startled){near[i], quack->node});
        if (!keel_node_has_tag(world, near[i], "loose")) continue;
        keel_vec3 away = keel_vec3_subtract(keel_node_world_position(world, near[i]), middle);
        keel_add_impulse(world, near[i], keel_vec3_scale(keel_vec3_normalize(away), 32), NULL);
    }
}

static void fade_daylight(keel_context *context, void *self, const void *event) {
    (void)context;
    Family *family = ((Rules *)self)->family;
    if (family->outcome == PLAYING) family->daylight -= ((const DayPassed *)event)->share;
}

static void judge(keel_context *context, void *self, const void *event) {
    (void)context, (void)event;
    const Rules *rules = self;
    Family *family = rules->family;
    if (family->outcome != PLAYING || outcome_of(family) == PLAYING) return;
    family->outcome = outcome_of(family);
    Ended ended = {.won = family->outcome == WON};
    if (ended.won) ended.bonus = bonus_points(family);
    rules->score->score += ended.bonus;
    keel_node_send(rules->world, EVERYONE, KEEL_TYPE_OF(Ended), &ended);
}

void bind_commands(keel_context *level) {
    const keel_type *rules = KEEL_TYPE_OF(Rules);
    const keel_commands_desc table[] = {
        {KEEL_TYPE_OF(Found), {join_row}, .state = rules},
        {KEEL_TYPE_OF(RowBroken), {break_row}, .state = rules},
        {KEEL_TYPE_OF(PondReached), {bring_row_home, judge}, .state = rules},
        {KEEL_TYPE_OF(DuckHurt), {lose_heart, judge}, .state = rules},
        {KEEL_TYPE_OF(DayPassed), {fade_daylight, judge}, .state = rules},
        {KEEL_TYPE_OF(Quacked), {blow_away}, .state = rules},
    };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) keel_bind_commands(level, &table[i]);
}
