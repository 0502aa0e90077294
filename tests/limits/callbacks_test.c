/* Callbacks that set each other off twice over are stopped at once, and not at each of 2^N ends. */
#include "support/play.h"

#include <keel/keel.h>

typedef struct {
    int unused;
} Cell;
KEEL_TYPE(Cell, KEEL_FIELD(unused));

static int divisions;

static void divide(keel_world *world, keel_node node, void *component) {
    (void)node, (void)component;
    require(++divisions < 1000);
    for (int i = 0; i < 2; i++) keel_spawn(world, &(keel_spawn_desc){.actor = "Cell"});
}

static void bind_cell(keel_context *context) {
    keel_bind_component(context,
                        &(keel_component_desc){.type = KEEL_TYPE_OF(Cell), .added = divide});
}

TEST(a_component_that_spawns_two_of_itself_is_stopped) {
    const char *folder =
        play_project("", "scene: {Main: {}}\nactor: {Cell: {components: {Cell: {}}}}");
    play *game =
        play_app((keel_app_desc){.project = folder, .renderer = "null", .game = bind_cell});
    for (int round = 1; round <= 2; round++) {
        keel_spawn(game->world, &(keel_spawn_desc){.actor = "Cell"});
        assert_int_equal(divisions, 64 * round);
        assert_contains(play_heard(game), "more than 64 deep");
    }
    play_close(game);
}

typedef struct {
    keel_loop *loop;
    int calls;
} contrary;

static void contradict_twice(void *user, const keel_loop_message *message) {
    contrary *listener = user;
    require(++listener->calls < 1000);
    bool paused = message->stage == KEEL_STAGE_PAUSE_START;
    keel_loop_set_paused(listener->loop, !paused);
    keel_loop_set_paused(listener->loop, paused);
}

TEST(a_listener_that_pauses_and_resumes_in_answer_to_either_is_stopped) {
    keel_diag diag = {0};
    contrary listener = {keel_loop_create(&(keel_loop_desc){.diag = &diag}), 0};
    keel_loop_listen(listener.loop, KEEL_STAGE_PAUSE_START | KEEL_STAGE_PAUSE_END, contradict_twice,
                     &listener);
    keel_loop_set_paused(listener.loop, true);
    assert_said(&diag, "listeners keep pausing and resuming");
    assert_int_equal(listener.calls, 32);
    keel_loop_destroy(listener.loop);
    keel_diag_clear(&diag);
}
