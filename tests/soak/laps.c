/* Strings from test_format last until the test ends, so a lap makes none. */
#include "soak/laps.h"

#include <keel/keel.h>

#include "app/app.h"
#include "app/live/live.h"
#include "game/game.h"
#include "vfs/disk.h"

#include <unistd.h>

#define SOAK_GAME KEEL_CHECKOUT "/examples/ducks"

enum { TICKS_PER_THOUGHT = 10, LEGS = 4, NAP_MS = 5, MOST_NAPS = 60000 };

static void step(soak *run, unsigned ticks) {
    for (unsigned i = 0; i < ticks; i++) {
        uint64_t before = keel_loop_get_state(run->app->loop)->tick;
        require(keel_loop_advance(run->app->loop));
        run->ticks += keel_loop_get_state(run->app->loop)->tick == before + 1;
        keel_app_set_action(run->app, "quack", false);
        keel_app_set_action(run->app, "menu", false);
    }
}

static void gesture(soak *run, keel_gesture_kind kind) {
    keel_app_add_gesture(run->app, (keel_gesture){.kind = kind});
    step(run, 3);
}

static void press_menu(soak *run) {
    keel_app_set_action(run->app, "menu", true);
    step(run, 3);
}

static void expect_scene(soak *run, const char *name) {
    assert_string_equal(keel_world_scene_name(run->app->world), name);
    run->scene_changes++;
}

static void change_scene(soak *run, const char *name) {
    require(keel_change_scene(run->app->world, name));
    step(run, 3);
    expect_scene(run, name);
}

/* The first lost duckling that there is a way to, and after two of them the pond. */
static keel_vec3 next_place(keel_world *world, keel_node duck) {
    keel_tree *tree = keel_world_tree(world);
    keel_way_desc desc = {.from = keel_node_world_position(world, duck), .radius = 0.55F};
    keel_way way = {0};
    bool is_laden = keel_scope_get(tree, duck, "in_row", keel_number(0)).number >= 2;
    for (keel_node at = {0}; !is_laden && (at = keel_find_tagged(world, "duckling", at)).slot;) {
        const char *mood = keel_scope_get(tree, at, "mood", keel_string("")).text;
        desc.to = keel_node_world_position(world, at);
        if (keel_same(mood, "lost") && keel_find_way(world, &desc, &way)) return way.next;
    }
    desc.to = keel_node_world_position(world, keel_find(world, (keel_node){0}, "pond"));
    return keel_find_way(world, &desc, &way) ? way.next : desc.to;
}

static void play(soak *run, unsigned ticks) {
    keel_world *world = run->app->world;
    for (unsigned done = 0; done < ticks; done += TICKS_PER_THOUGHT) {
        keel_node duck = keel_find(world, (keel_node){0}, "duck");
        keel_vec3 heading = keel_vec3_normalize(
            keel_vec3_subtract(next_place(world, duck), keel_node_world_position(world, duck)));
        keel_app_set_axis(run->app, "move_x", heading.x);
        keel_app_set_axis(run->app, "move_y", -heading.z);
        keel_app_set_action(run->app, "quack", true);
        step(run, TICKS_PER_THOUGHT);
    }
    keel_app_set_axis(run->app, "move_x", 0);
    keel_app_set_axis(run->app, "move_y", 0);
}

static void hear(void *user, bool taken, const keel_diag *said) {
    (void)said;
    soak *run = user;
    run->heard++;
    run->taken = taken;
}

/* The game stands still meanwhile, so that a slow machine plays the same ticks. */
static void await_outcome(soak *run, bool taken) {
    unsigned heard = run->heard;
    for (int naps = 0; run->heard == heard; naps++) {
        require(naps < MOST_NAPS);
        uv_sleep(NAP_MS);
        keel_app_poll_files(run->app);
        keel_live_poll(run->app->live);
    }
    if (taken) assert_int_equal(run->diag.errors, 0);
    assert_int_equal(run->taken, taken);
    keel_diag_clear(&run->diag);
}

/* Writes the game's own file with a text that no earlier edit had, so that no cache has it. */
static void edit(soak *run, const char *file, const char *old, const char *before_number) {
    keel_arena arena = {0};
    keel_text text = {0};
    require(!keel_disk_read(keel_arena_format(&arena, SOAK_GAME "/%s", file), &text));
    const char *at = strstr(text.bytes, old);
    require(at);
    const char *changed =
        keel_arena_format(&arena, "%.*s%s%06u%s", (int)(at - text.bytes), text.bytes, before_number,
                          ++run->edits, at + strlen(old));
    require(!keel_disk_write(keel_arena_format(&arena, "%s/%s", run->project, file), changed));
    keel_text_free(&text);
    keel_arena_free(&arena);
}

static void change_configs(soak *run) {
    static const struct {
        const char *file, *old, *before_number;
    } changes[] = {
        {"config/animals.yaml", "{wander: 5, speed: 2", "{wander: 5, speed: = 2 + dt * 0."},
        {"config/levels.yaml", "tile_size: 1.5", "tile_size: 1.500"},
        {"config/menus.yaml", "text: Daylight", "text: Day "},
        {"keel.yaml", "music_volume: 0.5", "music_volume: 0.5"},
    };
    size_t turn = run->reloads / 3 % KEEL_COUNT(changes);
    edit(run, changes[turn].file, changes[turn].old, "mistake: ");
    await_outcome(run, false);
    edit(run, changes[turn].file, changes[turn].old, changes[turn].before_number);
    await_outcome(run, true);
    run->reloads += 2;
}

static void change_picture(soak *run) {
    uint32_t pixels[16 * 16];
    for (size_t i = 0; i < KEEL_COUNT(pixels); i++) pixels[i] = 0xff000000U | run->edits * 977U;
    keel_image *image = keel_image_create(16, 16, (const uint8_t *)pixels);
    keel_text path = {0};
    keel_text_format(&path, "%s/images/%s.png", run->project, run->edits & 2 ? "crate" : "heart");
    require(keel_image_save(image, path.bytes, NULL));
    keel_text_free(&path);
    keel_release(image);
    await_outcome(run, true);
    run->reloads++;
}

static void change_code(soak *run) {
    edit(run, "src/flee.c", "(away, 2", "(away, 2.");
    await_outcome(run, true);
    run->swaps++;
}

static void save_from_the_menu(soak *run) {
    unlink(run->save);
    press_menu(run);
    gesture(run, KEEL_GESTURE_DOWN);
    gesture(run, KEEL_GESTURE_ACCEPT);
    press_menu(run);
    require(access(run->save, R_OK) == 0);
}

static void go_to_the_meadow(soak *run, bool loads) {
    if (loads) gesture(run, KEEL_GESTURE_DOWN);
    gesture(run, KEEL_GESTURE_ACCEPT);
    expect_scene(run, "Meadow");
    if (loads) press_menu(run); /* It was saved while paused. */
    run->loads += loads;
}

void soak_run_lap(soak *run, soak_lap lap) {
    unsigned leg = lap.ticks / LEGS;
    go_to_the_meadow(run, false);
    play(run, leg);
    if (lap.saves) save_from_the_menu(run);
    change_configs(run);
    play(run, leg);
    change_scene(run, "Orchard");
    change_picture(run);
    if (lap.swaps) change_code(run);
    play(run, leg);
    change_scene(run, "Title");
    go_to_the_meadow(run, lap.saves);
    play(run, leg);
    change_scene(run, "Title");
    if (run->diag.count) assert_silent(&run->diag);
}

void soak_start(soak *run, const char *renderer) {
    const char *folder = test_folder(), *original = SOAK_GAME;
    *run =
        (soak){.project = test_format("%s/ducks", folder), .draws = !keel_same(renderer, "null")};
    assert_status(test_finish(test_start(TEST_WORDS("cp", "-r", original, folder), NULL)), 0);
    setenv("XDG_DATA_HOME", folder, 1);
    setenv("CC", GAME_COMPILER, 1);
    setenv("CFLAGS", GAME_FLAGS " -O0", 1);
    run->app = keel_app_create(&(keel_app_desc){.project = run->project,
                                                .reloads = true,
                                                .compiles = true,
                                                .headless = true,
                                                .width = 160,
                                                .height = 90,
                                                .renderer = renderer,
                                                .diag = &run->diag});
    assert_silent(&run->diag);
    require(run->app);
    run->app->observer = (keel_reload_observer){hear, hear, run};
    run->save = keel_app_save_path(run->app, "ducks.ksave");
    await_outcome(run, false); /* The first build finds that the code is up to date. */
    step(run, 3);
}

void soak_end(soak *run) {
    keel_app_destroy(run->app);
    assert_silent(&run->diag);
}
