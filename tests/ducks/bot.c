#include "ducks/bot.h"

#include <keel/keel.h>

#include "support/test.h"

enum { MOST_TICKS = 60000, TICKS_PER_THOUGHT = 5, LONG_ROW = 3 };

typedef struct bot {
    keel_app *app;
    keel_world *world;
    FILE *script;
    int tick;
} bot;

static double number(const bot *self, keel_node node, const char *name) {
    return keel_scope_get(keel_world_tree(self->world), node, name, keel_number(0)).number;
}

static bool says(const bot *self, keel_node node, const char *name, const char *word) {
    keel_value value = keel_scope_get(keel_world_tree(self->world), node, name, keel_string(""));
    return strcmp(value.text, word) == 0;
}

static keel_node node_at(const bot *self, const char *path) {
    return keel_find(self->world, (keel_node){0}, path);
}

static keel_vec3 place_of(const bot *self, keel_node node) {
    return keel_node_world_position(self->world, node);
}

static void step(bot *self, int ticks) {
    for (int i = 0; i < ticks; i++, self->tick++) {
        require(self->tick < MOST_TICKS && keel_loop_tick(keel_app_loop(self->app)));
        keel_app_set_action(self->app, "quack", false);
    }
}

static void accept(bot *self) {
    step(self, TICKS_PER_THOUGHT);
    fprintf(self->script, "  %d: {gesture: accept}\n", self->tick + 1);
    keel_app_add_gesture(self->app, (keel_gesture){.kind = KEEL_GESTURE_ACCEPT});
    step(self, TICKS_PER_THOUGHT);
}

static void press(bot *self, keel_vec3 heading, bool quacks) {
    int x = (int)lroundf(heading.x * 10), y = (int)lroundf(heading.z * -10);
    keel_app_set_axis(self->app, "move_x", x / 10.0);
    keel_app_set_axis(self->app, "move_y", y / 10.0);
    keel_app_set_action(self->app, "quack", quacks);
    fprintf(self->script, "  %d: {move_x: %g, move_y: %g%s}\n", self->tick + 1, x / 10.0, y / 10.0,
            quacks ? ", quack: tap" : "");
    step(self, TICKS_PER_THOUGHT);
}

static bool find_way(const bot *self, keel_node goal, keel_way *way) {
    keel_way_desc desc = {place_of(self, node_at(self, "duck")), place_of(self, goal), 0.55F, 0};
    return keel_find_way(self->world, &desc, way);
}

/* The nearest within `range` that there is a way to, but for ducklings that are not lost, and what
 * is fleeing. */
static keel_node nearest(const bot *self, const char *tag, float range) {
    keel_vec3 here = place_of(self, node_at(self, "duck"));
    keel_node best = {0};
    for (keel_node at = {0}; (at = keel_find_tagged(self->world, tag, at)).slot;) {
        float distance = keel_vec3_distance(here, place_of(self, at));
        if (says(self, at, "mood", "following") || says(self, at, "mood", "home")) continue;
        if (says(self, at, "doing", "flee")) continue;
        if (distance >= range || !find_way(self, at, &(keel_way){0})) continue;
        range = distance;
        best = at;
    }
    return best;
}

static keel_node choose_goal(const bot *self, bot_plan plan) {
    if (plan == BOT_HUGS_FOXES) return nearest(self, "fox", INFINITY);
    keel_node goal = nearest(self, "clover", 8);
    bool is_laden = number(self, node_at(self, "duck"), "in_row") >= LONG_ROW;
    if (!goal.slot) goal = nearest(self, "key", 12);
    if (!goal.slot) goal = nearest(self, "duckling", is_laden ? 8 : INFINITY);
    if (!goal.slot && !is_laden) goal = nearest(self, "key", INFINITY);
    return goal.slot ? goal : node_at(self, "pond");
}

static keel_vec3 towards(const bot *self, keel_vec3 point) {
    return keel_vec3_normalize(keel_vec3_subtract(point, place_of(self, node_at(self, "duck"))));
}

/* It quacks at a fox or at what holds it up, and veers from a fox while it is out of breath. */
static void go_warily(bot *self, keel_vec3 heading) {
    keel_node duck = node_at(self, "duck"), fox = nearest(self, "fox", 3);
    bool has_breath = number(self, duck, "breath") >= 1;
    bool held_up = number(self, duck, "pace") < 2 && nearest(self, "loose", 1.5F).slot;
    if (fox.slot && !has_breath)
        heading =
            keel_vec3_subtract(heading, keel_vec3_scale(towards(self, place_of(self, fox)), 2));
    press(self, keel_vec3_normalize(heading), has_breath && (fox.slot || held_up));
}

static void play_level(bot *self, bot_plan plan) {
    keel_node duck = node_at(self, "duck"), goal = {0};
    for (int thought = 0; says(self, duck, "outcome", "playing"); thought++) {
        /* It keeps to a goal for a while, or it would dither between two with a hedge between. */
        if (thought % 60 == 0 || !keel_scope_exists(keel_world_tree(self->world), goal) ||
            says(self, goal, "mood", "following") || number(self, goal, "occupants") > 0)
            goal = choose_goal(self, plan);
        keel_way way = {.next = place_of(self, goal)};
        find_way(self, goal, &way);
        keel_vec3 heading = towards(self, way.next);
        if (plan == BOT_WINS)
            go_warily(self, heading);
        else
            press(self, heading, false);
    }
    press(self, (keel_vec3){0}, false);
    while (!keel_node_is_shown(self->world, node_at(self, "ending"))) step(self, 1);
}

static bool has_won(const bot *self) {
    keel_node scene = keel_world_scene(self->world);
    return says(self, scene, "this_level", "Orchard") && says(self, scene, "outcome", "won");
}

bot_game bot_play(bot_plan plan) {
    const char *folder = test_folder();
    keel_diag diag = {0};
    keel_app_desc desc = {.project = DUCKS, .game = keel_game, .on_demand = true, .diag = &diag};
    bot self = {.app = keel_app_create(&desc)};
    assert_silent(&diag);
    self.world = keel_app_world(self.app);
    bot_game game = {.script = test_format("%s/script.yaml", folder)};
    self.script = fopen(game.script, "w");
    require(self.script);
    fputs("format: 1\nticks:\n", self.script);

    do {
        accept(&self); /* Play, On to the orchard, or Try again. */
        play_level(&self, plan);
    } while (plan == BOT_WINS && !has_won(&self));
    game.ticks = self.tick;
    game.score = (int)number(&self, keel_world_scene(self.world), "score");
    assert_int_equal(fclose(self.script), 0);
    keel_app_destroy(self.app);
    assert_silent(&diag);
    keel_diag_clear(&diag);
    return game;
}
