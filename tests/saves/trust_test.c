/* Which functions a save can name. Here, as in a shipped game, Keel's lie beside the game's. */
#include "saves/saves.h"

#include "snapshot/encoding.h"
#include "vfs/disk.h"

#include <keel/kit/handlers.h>

static int rings;

static void ring(void *owner, keel_timer timer) {
    (void)owner, (void)timer;
    rings++;
}

/* Named as mold names its stub for a function of a shared library. */
__attribute__((used)) static void stub(void) __asm__("remove$plt");
static void stub(void) { rings = -1; }

static void no_bindings(keel_context *context) { (void)context; }

static size_t replace_text(keel_datum *datum, const char *part, const char *text) {
    const char *own = keel_get_text(datum, NULL);
    size_t count = own && strstr(own, part);
    if (count) datum->value = keel_string(text);
    for (keel_datum *at = (keel_datum *)keel_first(datum); at; at = at->next)
        count += replace_text(at, part, text);
    return count;
}

/* A copy of a save, in which each text that holds `part` is `text`. */
static const char *edited(const char *path, const char *part, const char *text) {
    keel_text bytes = {0};
    require(keel_disk_read(path, &bytes) == 0);
    keel_snapshot *snapshot = keel_snapshot_decode(bytes.bytes, bytes.size, path, NULL);
    require(replace_text(&snapshot->root, part, text) > 0);
    keel_text_cut(&bytes, 0);
    keel_snapshot_encode(snapshot, &bytes);
    const char *folder = test_folder();
    test_write_bytes(folder, "edited", bytes.bytes, bytes.size);
    keel_snapshot_destroy(snapshot);
    keel_text_free(&bytes);
    return test_format("%s/edited", folder);
}

TEST(a_timer_can_be_given_no_function_but_the_games) {
    const char *path = saves_path("timer"), *project = play_project("", SCENE "   a: {}\n");
    play *game = saves_start((keel_app_desc){.project = project, .game = no_bindings});
    keel_loop_after(keel_app_loop(game->app), 0.01, ring, NULL);
    require(keel_app_save(game->app, path));

    static const char *const others[] = {"keel_app_destroy",
                                         "keel/keel_app_destroy",
                                         "keel_app_rest",
                                         "tape.c:write_all",
                                         "keel/tape.c:write_all",
                                         "join_blocks",
                                         "keel/actions.c:perform",
                                         "main",
                                         "_start",
                                         "remove$plt",
                                         "trust_test.c:remove$plt",
                                         "abort"};
    for (size_t i = 0; i < KEEL_COUNT(others); i++) {
        require(saves_load(game, edited(path, ":ring", others[i])));
        assert_contains(play_heard(game), test_format("the timer %s is dropped", others[i]));
        play_run(game, 2);
    }
    require(saves_load(game, path));
    play_run(game, 2);
    assert_int_equal(rings, 1);
    play_close(game);
}

typedef struct {
    int unused;
} Hold;
KEEL_TYPE(Hold, KEEL_FIELD(unused));

static keel_command_id held;

static void hold(keel_context *context, void *self, const void *action) {
    (void)self, (void)action;
    held = keel_command_retain(context);
}

static void holding_game(keel_context *context) {
    keel_bind_action(context, &(keel_action_desc){"hold", KEEL_TYPE_OF(Hold), .run = hold});
}

TEST(the_kits_commands_are_taken_only_from_their_own_places) {
    const char *path = saves_path("held");
    const char *project =
        play_project("", SCENE "   a:\n    symbols: {done: 0}\n"
                               "    on: {start: [{hold: {}}, {set: {done: 1}}]}\n");
    play *game = saves_start((keel_app_desc){.project = project, .game = holding_game});
    play_run(game, 3);
    require(keel_app_save(game->app, path) && saves_load(game, path));
    require(keel_command_release(keel_app_context(game->app), held));
    play_run(game, 2);
    assert_near(play_symbol(game, "a", "done"), 1, 0);

    require(saves_load(game, edited(path, "keel/keel_runs_", "keel/keel_app_destroy")));
    assert_contains(play_heard(game), "is dropped, since the code no longer has keel/keel_app_");
    play_close(game);
}
