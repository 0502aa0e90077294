/* Behaviours, by where their nodes go. */
#include <keel/keel.h>

#include "app/snapshot/snapshot.h"
#include "base/text.h"
#include "support/command.h"
#include "support/play.h"

#define BOT(behavior) SCENE "   bot: {behavior: " behavior "}\n"
#define LEVEL(rows) \
    "   level: {ground: {legend: {'#': {wall: {}}, .: {floor: {}}}, rows: " rows "}}\n"

static keel_vec3 where(const play *game, const char *path) {
    return keel_node_world_position(game->world, play_node(game, path));
}

static double apart(keel_vec3 a, keel_vec3 b) { return hypotf(a.x - b.x, a.z - b.z); }

static const char *doing(const play *game) {
    return keel_scope_get(game->tree, play_node(game, "bot"), "doing", keel_string("")).text;
}

static bool is_stuck(const play *game) {
    return keel_scope_get(game->tree, play_node(game, "bot"), "stuck", keel_bool(false)).number !=
           0;
}

static void put(play *game, const char *path, float x, float z) {
    keel_node_set_position(game->world, play_node(game, path), (keel_vec3){x, 0, z});
}

/* Whether a square of this radius touches a wall. */
static bool touches_a_wall(const play *game, keel_vec3 at, float radius) {
    for (unsigned i = 0; i < 4; i++) {
        keel_vec3 corner = {at.x + (i & 1 ? radius : -radius), 0,
                            at.z + (i & 2 ? radius : -radius)};
        if (!keel_same(keel_tile_at(game->world, corner), ".")) return true;
    }
    return false;
}

TEST(it_goes_at_its_speed_faces_its_way_and_says_so) {
    play *game = play_open(BOT("{go_to: [3, 9, 0], speed: 1.5}"));
    play_run(game, 60);
    assert_at(game, "bot", 1.5, 0, 0);
    assert_near(play_number(game, "bot", "rotation.y"), -90, 1e-3);
    assert_near(play_symbol(game, "bot", "pace"), 1.5, 1e-3);
    assert_string_equal(doing(game), "go_to");
    play_run(game, 70);
    assert_at(game, "bot", 3, 0, 0);
    assert_near(play_symbol(game, "bot", "pace"), 0, 0);
    assert_string_equal(doing(game), "nothing");
    play_close(game);
}

TEST(a_nodes_own_expressions_read_all_its_symbols) {
    play *game =
        play_open(BOT("{wait: 1}, scale: \"= if(stuck || doing != 'wait', 1, 2 + pace)\""));
    play_run(game, 1);
    assert_near(play_number(game, "bot", "scale.x"), 2, 0);
    play_close(game);
}

TEST(steps_go_in_turn_and_loop) {
    play *game = play_open(BOT("{loop: true, steps: [{go_to: [1, 0, 0]}, {wait: 1}, {face: [1, 0, "
                               "5]}, {if: false, wait: 9}, {until: = time > 3}, {go_to: [0, 0, 0], "
                               "speed: 1}]}"));
    play_run(game, 85);
    assert_at(game, "bot", 1, 0, 0);
    assert_near(play_number(game, "bot", "rotation.y"), -90, 1e-3);
    play_run(game, 95);
    assert_near(fabs(play_number(game, "bot", "rotation.y")), 180, 1e-3);
    play_run(game, 32);
    assert_near(where(game, "bot").x, 0.5, 0.05);
    play_run(game, 70);
    assert_at(game, "bot", 1, 0, 0);
    play_close(game);
}

TEST(wanderers_keep_in_range_and_follow_their_seeds) {
    const char *config = SCENE "   a: {behavior: {wander: 2, seed: 5}}\n"
                               "   b: {behavior: {wander: 2, seed: 5}}\n"
                               "   c: {repeat: 2, behavior: {wander: 2}}\n";
    play *game = play_open(config), *other = play_start(play_project("seed: 3", config), "null");
    double farthest = 0;
    for (int i = 0; i < 200; i++) {
        play_run(game, 10);
        farthest = fmax(farthest, apart(where(game, "a"), (keel_vec3){0}));
    }
    play_run(other, 2000);
    require(farthest > 1.5 && farthest <= 2.001);
    assert_near(apart(where(game, "a"), where(game, "b")), 0, 0);
    require(apart(where(game, "c[0]"), where(game, "c[1]")) > 0);
    require(apart(where(game, "a"), where(other, "a")) > 0);
    play_close(game);
    play_close(other);
}

TEST(random_chooses_by_weight) {
    play *game = play_open(BOT("{random: [{wait: 0, weight: 3}, {face: [0, 0, -1]}, "
                               "{wander: 1, for: 1, weight: 0}]}"));
    int waits = 0;
    for (int i = 0; i < 2000; i++) {
        play_run(game, 1);
        waits += keel_same(doing(game), "wait");
    }
    assert_near(waits / 2000.0, 0.75, 0.03);
    assert_at(game, "bot", 0, 0, 0);
    play_close(game);
}

TEST(a_guard_patrols_until_the_player_is_near_and_then_goes_back) {
    play *game =
        play_open(BOT("{first: [{follow: {target: /player, within: 3}, speed: 4}, "
                      "{patrol: [[4, 0, 0], [0, 0, 0]]}]}") "   player: {position: [4, 0, 9]}\n");
    play_run(game, 150);
    assert_string_equal(doing(game), "patrol");
    put(game, "player", 3, 2.5F);
    play_run(game, 60);
    assert_string_equal(doing(game), "follow");
    assert_near(apart(where(game, "bot"), where(game, "player")), 1, 0.01);
    put(game, "player", 3, 5.5F);
    play_run(game, 5);
    assert_string_equal(doing(game), "follow");
    keel_destroy(game->world, play_node(game, "player"));
    play_run(game, 30);
    assert_string_equal(doing(game), "patrol");
    require(where(game, "bot").x < 2.5);
    play_close(game);
}

TEST(a_wall_hides_a_target) {
    play *game = play_open(BOT("{follow: {target: /player, sight: true}}")
                               LEVEL("['.#..', '....']") "   player: {position: [3, 0, 0]}\n");
    play_run(game, 10);
    assert_at(game, "bot", 0, 0, 0);
    put(game, "player", 0, 1.4F);
    play_run(game, 3);
    put(game, "player", 3, 0);
    play_run(game, 200);
    assert_near(apart(where(game, "bot"), where(game, "player")), 1, 0.01);
    play_close(game);
}

enum { SIDE = 13 };

/* Steps from the first corner to the last, going only along the axes; -1 if there is no way. */
static int steps_across(char cells[SIDE][SIDE + 1]) {
    int steps[SIDE * SIDE] = {1}, queue[SIDE * SIDE] = {0}, count = 1;
    for (int i = 0; i < count; i++) {
        for (int way = 0; way < 4; way++) {
            int x = queue[i] % SIDE + (way == 0) - (way == 1);
            int y = queue[i] / SIDE + (way == 2) - (way == 3);
            if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || cells[y][x] != '.') continue;
            if (steps[y * SIDE + x]) continue;
            steps[y * SIDE + x] = steps[queue[i]] + 1;
            queue[count++] = y * SIDE + x;
        }
    }
    return steps[SIDE * SIDE - 1] - 1;
}

TEST(in_random_mazes_it_arrives_if_there_is_a_way_and_touches_no_wall) {
    uint64_t seed = 7;
    int solved = 0, refused = 0;
    for (int round = 0; round < 24; round++) {
        char cells[SIDE][SIDE + 1] = {0};
        const char *rows = "";
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) cells[y][x] = test_fraction(&seed) < 0.27 ? '#' : '.';
            cells[0][0] = cells[SIDE - 1][SIDE - 1] = '.';
            rows = test_format("%s'%s',", rows, cells[y]);
        }
        play *game = play_open(test_format(
            BOT("{go_to: [12, 0, 12], speed: 6}") "   rat: {behavior: {wander: {range: 9, pause: "
                                                  "0}, speed: 9}}\n" LEVEL("[%s]"),
            rows));
        int steps = steps_across(cells);
        for (int tick = 0; tick < 10 * KEEL_MAX(steps, 1) + 5; tick++) {
            play_run(game, 1);
            require(!touches_a_wall(game, where(game, "bot"), 0.39F));
            require(!touches_a_wall(game, where(game, "rat"), 0.39F));
        }
        assert_at(game, "bot", steps < 0 ? 0 : 12, 0, steps < 0 ? 0 : 12);
        assert_int_equal(is_stuck(game), steps < 0);
        *(steps < 0 ? &refused : &solved) += 1;
        play_close(game);
    }
    require(solved > 5 && refused > 2);
}

TEST(it_sets_off_when_an_edit_opens_a_way) {
    play *game = play_open(BOT("{go_to: [2, 0, 0]}") LEVEL("['.#.', '.#.']"));
    play_run(game, 5);
    require(is_stuck(game));
    require(play_edit(game, MAIN_FILE, BOT("{go_to: [2, 0, 0]}") LEVEL("['.#.', '...']")));
    play_run(game, 200);
    assert_at(game, "bot", 2, 0, 0);
    play_close(game);
}

TEST(characters_and_bodies_are_steered_round_walls_and_static_bodies) {
    const char *const legs[] = {"character: {size: [0.6, 1, 0.6]}",
                                "body: {size: 0.6, shape: sphere, upright: true}"};
    for (size_t i = 0; i < KEEL_COUNT(legs); i++) {
        play *game = play_open(test_format(
            SCENE "   bot: {position: [0, 0.6, 0], %s, behavior: {go_to: [4, 0, 0], speed: 3}}\n"
                  "   crate: {position: [2, 0.5, 1], body: {type: static, size: 1}}\n" LEVEL(
                      "['..#..', '.....', '.....']"),
            legs[i]));
        double farthest = 0, quickest = 0;
        for (int tick = 0; tick < 240; tick++) {
            play_run(game, 1);
            farthest = fmax(farthest, where(game, "bot").z);
            quickest = fmax(quickest, play_symbol(game, "bot", "pace"));
        }
        require(farthest > 1.8);
        assert_near(quickest, 3, 0.2);
        assert_near(apart(where(game, "bot"), (keel_vec3){4, 0, 0}), 0, 0.2);
        require(fabs(play_number(game, "bot", "rotation.y")) > 1);
        assert_string_equal(doing(game), "nothing");
        play_close(game);
    }
}

/* The gate opens between two looks for static bodies, and just before the walker sets off. */
static double progress_when(bool is_asked) {
    play *game = play_open(SCENE "   bot: {behavior: {if: = time > 0.42, go_to: [4, 0, 0]}}\n"
                                 "   gate: {position: [2, 0.5, 0], body: {type: static, size: 1, "
                                 "enabled: = time < 0.35}}\n" LEVEL("['.....']"));
    for (int tick = 0; tick < 90; tick++) {
        if (is_asked && tick == 19) keel_find_way(game->world, &(keel_way_desc){0}, &(keel_way){0});
        play_run(game, 1);
    }
    double progress = where(game, "bot").x;
    play_close(game);
    return progress;
}

TEST(asking_the_way_changes_no_one_elses) {
    double alone = progress_when(false);
    require(alone > 0);
    assert_near(progress_when(true), alone, 0);
}

typedef struct {
    float range;
} Pace;
KEEL_TYPE(Pace, KEEL_FIELD(range, .shorthand = true));

static keel_agent_status pace_out(keel_agent *agent, const void *fields) {
    if (agent->elapsed == 0) agent->memory->x = agent->position.x + ((const Pace *)fields)->range;
    return keel_agent_go(agent, (keel_vec3){agent->memory->x, 0, 0}, 0);
}

static char arrivals[64];

static void note_arrival(keel_context *context, void *self, const void *event) {
    (void)context;
    (void)self;
    const keel_arrived *arrived = event;
    size_t size = strlen(arrivals);
    snprintf(arrivals + size, sizeof arrivals - size, "%s%d ", arrived->label, arrived->point);
}

static void game_entry(keel_context *context) {
    keel_bind_behavior(context, "pace_out", KEEL_TYPE_OF(Pace), pace_out);
    keel_bind_commands(context, &(keel_commands_desc){.event = KEEL_TYPE_OF(keel_arrived),
                                                      .commands = {note_arrival}});
}

TEST(c_adds_a_behavior_and_hears_arrivals) {
    play *game = play_app((keel_app_desc){
        .project = play_project(
            "symbols: {far: 1}",
            BOT("{speed: 60, steps: [{do: {pace_out: = far * 2}, label: out}, {label: p, patrol: "
                "{points: [[1, 0, 0], [1, 0, 1], [1, 0, 2]], order: bounce}}]}")),
        .renderer = "null",
        .game = game_entry});
    assert_silent(&game->diag);
    play_run(game, 2);
    keel_snapshot *snapshot = keel_app_take(game->app, &game->diag);
    require(keel_app_restore(game->app, snapshot, &game->diag));
    keel_snapshot_destroy(snapshot);
    assert_at(game, "bot", 2, 0, 0);
    play_run(game, 13);
    assert_string_equal(arrivals, "out0 p0 p1 p2 p1 p0 p1 ");
    play_close(game);
}

TEST(the_maze_saves_and_replays_exactly) {
    const char *maze = KEEL_CHECKOUT "/examples/maze", *folder = test_folder();
    const char *save = test_format("%s/half.ksave", folder),
               *tape = test_format("%s/a.krec", folder);
    const char *whole =
        assert_status(test_keel("run", maze, "--ticks", "400", "--record", tape, "--dump", "-"), 0)
            .out;
    assert_status(test_keel("run", maze, "--ticks", "200", "--save", save), 0);
    test_outcome run = test_keel("run", maze, "--ticks", "200", "--load", save, "--dump", "-");
    assert_string_equal(assert_status(run, 0).out, whole);
    assert_string_equal(run.err, "");
    run = test_keel("run", maze, "--replay", tape, "--renderer", "null");
    assert_contains(assert_status(run, 0).err, "400 of 400 ticks replayed, and all matched");
}

TEST(mistakes_are_located_in_unused_behaviors_too) {
    const char *folder = play_project("", "behavior:\n"
                                          " A: {steps: [{wander: 2}, {wait: 1}]}\n"
                                          " B: {random: [{wait: 1, weight: 0}]}\n"
                                          " C: {wander: 1, patrol: []}\n"
                                          " D: {folow: /a}\n"
                                          " E: {first: [{wander: 1}, {wait: 1}]}\n"
                                          " F: {do: fly}\n"
                                          " G: {follow: {}}\n");
    const char *said = assert_status(test_keel("check", folder), 1).err;
    assert_contains(said, ":2:14: warning: this step is never done");
    assert_contains(said, ":3:6: error: every \"weight\" here is 0");
    assert_contains(said, "write \"wander\" or \"patrol\", not both");
    assert_contains(said, "did you mean \"follow\"?");
    assert_contains(said, ":6:14: warning: this can always act");
    assert_contains(said, "there is no behavior \"fly\"");
    assert_contains(said, ":8:6: warning: this follows nothing");
    assert_contains(play_refusal(BOT("{follow: /playr}") "   player: {}\n"),
                    "did you mean \"player\"");
}
