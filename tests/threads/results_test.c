/* Nothing depends on how many threads share a scene. `make threads` runs this under TSan, so it
 * uses no graphics driver. */
#include "base/map.h"
#include "base/text.h"
#include "threads/crowd.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const char *dump, *messages;
    uint64_t instances, calls; /* Hashes, in which order counts. */
} outcome;

static pthread_t game_thread;
static atomic_bool strayed;
static uint64_t calls;

static keel_value own_root(void *user, const keel_value *arguments) {
    (void)user;
    if (!pthread_equal(pthread_self(), game_thread)) atomic_store(&strayed, true);
    calls = keel_hash_bytes(calls, &arguments[0].number, sizeof(double));
    return keel_number(sqrt(arguments[0].number));
}

static void bind_own_root(keel_context *context) {
    keel_bind_function(
        context, &(keel_function_desc){"own_root", KEEL_NUMBER, {KEEL_NUMBER}, .call = own_root});
}

static outcome run_on(const char *folder, uint32_t threads) {
    game_thread = pthread_self();
    calls = 0;
    play *game = play_app(
        (keel_app_desc){folder, .renderer = "null", .game = bind_own_root, .threads = threads});
    assert_silent(&game->diag);
    uint64_t instances = 0;
    for (int tick = 0; tick < CROWD_TICKS; tick++) {
        play_run(game, 1);
        play_draw(game, 0.5F);
        assert_in_range(game->instance_count, 2048, 3500);
        instances = keel_hash_bytes(instances, game->instances,
                                    game->instance_count * sizeof(keel_instance));
    }
    outcome result = {play_dump(game), play_heard(game), instances, calls};
    play_close(game);
    return result;
}

TEST(state_instances_and_messages_are_the_same_and_the_game_keeps_to_its_thread) {
    const char *folder = crowd_project("own_root");
    outcome one = run_on(folder, 1);
    assert_contains(one.messages, "\"own\" came out as NaN");
    assert_contains(one.messages, "\"b\" came out as NaN");
    assert_contains(one.messages, "\"root\" came out as NaN");
    assert_contains(one.dump, "\"tick four\"");
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        outcome many = run_on(folder, threads);
        assert_string_equal(many.messages, one.messages);
        assert_true(keel_same(many.dump, one.dump));
        assert_int_equal(many.instances, one.instances);
        assert_int_equal(many.calls, one.calls);
    }
    assert_false(atomic_load(&strayed));
}

TEST(a_recording_made_on_one_thread_replays_on_more) {
    const char *folder = crowd_project("sqrt"), *tape = test_format("%s/run.krec", test_folder());
    assert_status(test_keel("run", folder, "--renderer", "null", "--frames", "4", "--threads", "1",
                            "--record", tape),
                  0);
    for (const char *const *threads = TEST_WORDS("2", "5"); *threads; threads++) {
        const char *out = test_folder();
        test_outcome run =
            test_keel("run", folder, "--renderer", "null", "--threads", *threads, "--replay", tape,
                      "--trace", test_format("%s/trace.json", out));
        assert_contains(assert_status(run, 0).err, "4 of 4 ticks replayed, and all matched");
        crowd_assert_shared(out, "trace.json");
    }
}
