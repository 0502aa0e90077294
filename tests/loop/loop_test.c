#include "rig.h"

/* 50 Hz, with the clock started by a first step. */
static rig *started(keel_loop_settings settings) {
    if (settings.sim_frame_rate == 0) settings.sim_frame_rate = 50;
    rig *test = rig_open(settings);
    assert_string_equal(rig_step(test, 0), "EVCSF");
    return test;
}

static void assert_dts(const rig *test, char letter, double sim, double real) {
    assert_near(test->last[(size_t)letter].sim_dt, sim, 1e-12);
    assert_near(test->last[(size_t)letter].real_dt, real, 1e-12);
}

static void stop_after_a_second(void *owner, const keel_loop_message *message) {
    (void)message;
    rig *test = owner;
    if (test->state->real_time >= 1) keel_loop_stop(test->loop);
}

static void pause_loop(void *loop, const keel_loop_message *message) {
    (void)message;
    keel_loop_set_paused(loop, true);
}

TEST(stages_come_in_order_with_one_draw_after_all_due_ticks) {
    rig *test = started((keel_loop_settings){0});
    assert_string_equal(rig_step(test, 20), "EVPCSFO");
    assert_string_equal(rig_step(test, 60), "EVPOEVPOEVPCSFO");
    assert_dts(test, 'P', 0.02, 0);
    assert_dts(test, 'F', 0.06, 0.06);
    assert_int_equal(test->state->tick, 4);
    assert_int_equal(test->state->frame, 3);
    rig_close(test);
}

TEST(stages_have_their_names_and_bits) {
    assert_string_equal(keel_stage_name(0x01), "eventtraversal");
    assert_string_equal(keel_stage_name(0x40), "postframe");
    assert_string_equal(keel_stage_name(0x80), "configure");
    assert_string_equal(keel_stage_name(KEEL_STAGE_EXIT), "exit");
    assert_true(!keel_stage_name(0) && !keel_stage_name(3) && !keel_stage_name(0x1000));
}

TEST(the_mask_drops_stages_but_not_time_pause_or_exit) {
    rig *test = started((keel_loop_settings){0});
    keel_loop_configure(test->loop);
    keel_loop_set_stage_mask(test->loop, 0x24);
    assert_string_equal(rig_step(test, 20), "cPF");
    keel_loop_set_stage_mask(test->loop, 0);
    assert_string_equal(rig_step(test, 20), "");
    assert_int_equal(test->state->tick, 2);
    keel_loop_configure(test->loop);
    keel_loop_set_paused(test->loop, true);
    keel_loop_step(test->loop);
    keel_loop_finish(test->loop);
    assert_string_equal(rig_take(test), "(Zx");
    rig_close(test);
}

TEST(draws_and_input_come_between_ticks_with_a_fraction) {
    rig *test = started((keel_loop_settings){0});
    assert_string_equal(rig_step(test, 5), "EVPCSFO");
    assert_near(test->state->fraction, 0.25, 0);
    assert_string_equal(rig_step(test, 10), "EVCSF");
    assert_near(test->state->fraction, 0.75, 0);
    assert_string_equal(rig_step(test, 5), "EVCSF");
    assert_near(test->state->fraction, 1, 0);
    rig_close(test);
}

TEST(the_drawn_time_follows_the_clock_at_any_frame_rate) {
    uint64_t seed = 4;
    rig *test = started((keel_loop_settings){.sim_frame_rate = 59.94});
    for (int frame = 0; frame < 20000; frame++) {
        rig_step(test, 80 * test_fraction(&seed));
        const keel_loop_state *state = test->state;
        require(state->fraction > 0 && state->fraction <= 1);
        assert_near(state->time - (1 - state->fraction) * state->dt, state->real_time, 1e-9);
    }
    rig_close(test);
}

TEST(a_stall_is_caught_up_only_as_far_as_the_cap) {
    rig *test = started((keel_loop_settings){.max_catch_up = 0.2});
    rig_step(test, 10000);
    assert_int_equal(test->state->tick, 10);
    assert_string_equal(rig_step(test, 20), "EVPCSFO");
    rig_close(test);
}

TEST(slow_ticks_still_draw_and_leave_no_growing_debt) {
    rig *test = started((keel_loop_settings){0});
    test->tick_cost = (uint64_t)25 * MILLISECOND;
    for (int frame = 0; frame < 200; frame++) {
        uint64_t before = test->now;
        rig_step(test, 1);
        assert_in_range(test->now - before, 0, 126 * MILLISECOND);
    }
    assert_near(test->state->real_time * 0.8, test->state->time, 0.5);
    test->tick_cost = 0;
    uint64_t tick = test->state->tick;
    rig_step(test, 0);
    assert_in_range(test->state->tick - tick, 1, 13);
    assert_string_equal(rig_step(test, 0), "EVCSF");
    rig_close(test);
}

TEST(time_scale_changes_how_often_ticks_come_and_zero_still_draws) {
    rig *test = started((keel_loop_settings){0});
    require(keel_loop_set_time_scale(test->loop, 0.5));
    for (int frame = 0; frame < 100; frame++) rig_step(test, 20);
    assert_int_equal(test->state->tick, 50);
    assert_dts(test, 'P', 0.02, 0.04);
    require(keel_loop_set_time_scale(test->loop, 0));
    assert_string_equal(rig_step(test, 100), "EVCSF");
    assert_false(keel_loop_set_time_scale(test->loop, -1));
    rig_expect_error(test, "keel_loop_set_time_scale: the scale must be from 0 to 1000, not -1");
    rig_close(test);
}

TEST(a_variable_tick_is_as_long_as_its_frame_up_to_the_cap) {
    rig *test = started((keel_loop_settings){.variable_step = true, .max_catch_up = 0.05});
    keel_loop_set_time_scale(test->loop, 2);
    assert_string_equal(rig_step(test, 10), "EVPCSFO");
    for (const char *letter = "EVPCSFO"; *letter; letter++) assert_dts(test, *letter, 0.02, 0.01);
    rig_step(test, 200);
    assert_dts(test, 'P', 0.1, 0.2);
    assert_near(test->state->time, 0.12, 0);
    rig_close(test);
}

TEST(changing_the_mode_or_rate_neither_stalls_nor_jumps) {
    rig *test = started((keel_loop_settings){.variable_step = true});
    for (int frame = 0; frame < 100; frame++) rig_step(test, 10);
    require(keel_loop_set_settings(test->loop, &(keel_loop_settings){.sim_frame_rate = 10}));
    assert_string_equal(rig_step(test, 100), "EVPCSFO");
    assert_near(test->state->time, 1.1, 1e-12);
    rig_close(test);
}

TEST(an_hour_of_ticks_is_exactly_an_hour) {
    rig *test = started((keel_loop_settings){.sim_frame_rate = 60});
    for (int frame = 0; frame < 36000; frame++) rig_step(test, 100);
    assert_int_equal(test->state->tick, 216000);
    assert_near(test->state->time, 3600, 0);
    assert_near(test->state->real_time, 3600, 0);
    rig_close(test);
}

TEST(advance_is_one_tick_and_one_draw_and_the_next_step_does_not_repeat_its_time) {
    rig *test = started((keel_loop_settings){.sim_frame_rate = 60});
    for (int tick = 1; tick <= 100; tick++) {
        test->now += (uint64_t)7 * MILLISECOND;
        require(keel_loop_advance(test->loop));
        assert_string_equal(rig_take(test), "EVPCSFO");
        assert_near(test->state->time, tick / 60.0, 0);
        assert_near(test->state->fraction, 1, 0);
    }
    assert_int_equal(test->slept, 0);
    assert_string_equal(rig_step(test, 3), "EVPCSFO");
    assert_dts(test, 'F', 1 / 60.0, 0.003);
    rig_close(test);
}

TEST(run_keeps_a_time_set_before_it_paces_its_frames_and_ends_with_exit) {
    rig *test = rig_open((keel_loop_settings){.max_frame_rate = 100});
    require(keel_loop_set_time(test->loop, 7, 7 / 60.0));
    keel_loop_listen(test->loop, KEEL_STAGE_FRAME, stop_after_a_second, test);
    require(keel_loop_run(test->loop));
    assert_near(test->state->time, 67 / 60.0, 0);
    assert_int_equal(test->state->frame, 101);
    assert_int_equal(test->slept, 1000 * MILLISECOND);
    assert_int_equal(keel_loop_stage_time(test->loop, KEEL_STAGE_EXIT).count, 1);
    rig_close(test);
}

TEST(a_stop_that_comes_before_run_is_not_lost) {
    rig *test = rig_open((keel_loop_settings){0});
    keel_loop_stop(test->loop);
    assert_false(keel_loop_step(test->loop) || keel_loop_advance(test->loop));
    require(keel_loop_run(test->loop));
    assert_string_equal(rig_take(test), "x");
    assert_true(keel_loop_step(test->loop));
    rig_close(test);
}

TEST(a_paused_frame_takes_input_draws_and_is_told_the_real_time) {
    rig *test = started((keel_loop_settings){0});
    keel_loop_set_paused(test->loop, true);
    keel_loop_set_paused(test->loop, true);
    assert_string_equal(rig_step(test, 30), "(EVZCSF");
    assert_dts(test, 'Z', 0, 0.03);
    test->now += (uint64_t)5000 * MILLISECOND;
    keel_loop_set_paused(test->loop, false);
    assert_string_equal(rig_step(test, 20), ")EVPCSFO");
    rig_close(test);
}

TEST(a_paused_loop_sleeps_and_another_loop_is_not_affected) {
    rig *test = rig_open((keel_loop_settings){.max_frame_rate = INFINITY});
    rig *other = started((keel_loop_settings){0});
    keel_loop_set_paused(test->loop, true);
    keel_loop_listen(test->loop, KEEL_STAGE_FRAME, stop_after_a_second, test);
    keel_loop_run(test->loop);
    assert_in_range(test->state->frame, 30, 32);
    assert_int_equal(test->state->tick, 0);
    assert_string_equal(rig_step(other, 20), "EVPCSFO");
    rig_close(test);
    rig_close(other);
}

TEST(pausing_completes_the_tick_and_ends_the_catching_up) {
    rig *test = started((keel_loop_settings){0});
    keel_loop_listener listener =
        keel_loop_listen(test->loop, KEEL_STAGE_EVENT_TRAVERSAL, pause_loop, test->loop);
    assert_string_equal(rig_step(test, 100), "E(VPCSFO");
    require(keel_loop_unlisten(test->loop, listener));
    keel_loop_set_paused(test->loop, false);
    keel_loop_listen(test->loop, KEEL_STAGE_POSTFRAME, pause_loop, test->loop);
    assert_string_equal(rig_step(test, 0), ")EVPO(CSF");
    rig_close(test);
}

TEST(each_stage_is_timed) {
    rig *test = rig_open((keel_loop_settings){0});
    for (uint64_t cost = 1; cost <= 3; cost++) {
        test->tick_cost = cost * MILLISECOND;
        keel_loop_advance(test->loop);
    }
    keel_stage_time time = keel_loop_stage_time(test->loop, KEEL_STAGE_PREFRAME);
    assert_near(time.last, 0.003, 1e-12);
    assert_near(time.total, 0.006, 1e-12);
    assert_int_equal(time.count, 3);
    assert_near(keel_loop_stage_time(test->loop, KEEL_STAGE_FRAME).total, 0, 0);
    rig_close(test);
}

typedef struct {
    keel_loop *loop;
    keel_loop_listener self, victim;
    int victim_calls, newcomer_calls;
} meddler;

static void count(void *calls, const keel_loop_message *message) {
    (void)message;
    ++*(int *)calls;
}

static void meddle(void *owner, const keel_loop_message *message) {
    meddler *it = owner;
    require(keel_loop_unlisten(it->loop, it->self) && keel_loop_unlisten(it->loop, it->victim));
    for (int i = 0; i < 100; i++)
        keel_loop_listen(it->loop, message->stage, count, &it->newcomer_calls);
}

TEST(listeners_may_be_added_and_removed_during_a_message) {
    rig *test = rig_open((keel_loop_settings){0});
    meddler it = {.loop = test->loop};
    it.self = keel_loop_listen(it.loop, KEEL_STAGE_FRAME, meddle, &it);
    it.victim = keel_loop_listen(it.loop, KEEL_STAGE_FRAME, count, &it.victim_calls);
    keel_loop_advance(it.loop);
    assert_int_equal(it.victim_calls + it.newcomer_calls, 0);
    keel_loop_advance(it.loop);
    keel_loop_forget(it.loop, &it.newcomer_calls);
    keel_loop_advance(it.loop);
    assert_int_equal(it.newcomer_calls, 100);
    assert_false(keel_loop_unlisten(it.loop, it.victim));
    rig_expect_error(test, "keel_loop_unlisten: there is no such listener");
    rig_close(test);
}

static void reenter(void *loop, const keel_loop_message *message) {
    (void)message;
    assert_false(keel_loop_step(loop) || keel_loop_run(loop) || keel_loop_advance(loop));
    keel_loop_destroy(loop);
}

static void contradict(void *loop, const keel_loop_message *message) {
    keel_loop_set_paused(loop, message->stage == KEEL_STAGE_PAUSE_END);
}

TEST(misuse_names_the_call) {
    rig *test = rig_open((keel_loop_settings){0});
    keel_loop_listen(test->loop, KEEL_STAGE_FRAME, reenter, test->loop);
    keel_loop_advance(test->loop);
    assert_int_equal(test->diag.errors, 4);
    rig_expect_error(test, "keel_loop_destroy: it cannot be called from");
    keel_loop_listen(test->loop, KEEL_STAGE_PAUSE_START | KEEL_STAGE_PAUSE_END, contradict,
                     test->loop);
    keel_loop_set_paused(test->loop, true);
    rig_expect_error(test, "keel_loop_set_paused: listeners keep pausing");
    assert_int_equal(keel_loop_listen(test->loop, KEEL_STAGE_FRAME, NULL, NULL).id, 0);
    rig_expect_error(test, "keel_loop_listen: the function is NULL");
    assert_null(
        keel_loop_create(&(keel_loop_desc){.settings.sim_frame_rate = NAN, .diag = &test->diag}));
    rig_expect_error(test, "keel_loop_create: sim_frame_rate must be from 0.001 to 100000");
    rig_close(test);
}
