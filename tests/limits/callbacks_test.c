/* Callbacks that set each other off twice over are stopped at once, and not at each of 2^N ends. */
#include "support/play.h"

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
