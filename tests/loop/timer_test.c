#include "rig.h"

static void count(void *fired, keel_timer timer) {
    (void)timer;
    ++*(int *)fired;
}

static void advance(rig *test, int ticks) {
    for (int i = 0; i < ticks; i++) keel_loop_advance(test->loop);
}

TEST(a_repeating_timer_keeps_its_remainder_for_seven_hours) {
    rig *test = rig_open((keel_loop_settings){0});
    int fired = 0;
    keel_loop_every(test->loop, 0.07, count, &fired);
    advance(test, 7 * 3600 * 60);
    assert_int_equal(fired, 360000);
    rig_close(test);
}

TEST(a_timer_of_whole_ticks_never_slips_wherever_it_starts) {
    rig *test = rig_open((keel_loop_settings){0});
    uint64_t seed = 9;
    for (int round = 0; round < 50; round++) {
        advance(test, (int)test_below(&seed, 3000));
        int fired = 0, period = 1 + (int)test_below(&seed, 12);
        keel_timer timer = keel_loop_every(test->loop, period / 60.0, count, &fired);
        for (int tick = 1; tick <= 500; tick++) {
            advance(test, 1);
            assert_int_equal(fired, tick / period);
        }
        require(keel_loop_cancel(test->loop, timer));
    }
    rig_close(test);
}

TEST(timers_stand_still_in_a_pause_and_ignore_a_change_of_time) {
    rig *test = rig_open((keel_loop_settings){.sim_frame_rate = 10});
    int fired = 0;
    keel_timer timer = keel_loop_after(test->loop, 1, count, &fired);
    advance(test, 4);
    keel_loop_set_paused(test->loop, true);
    advance(test, 100);
    keel_loop_set_paused(test->loop, false);
    keel_loop_set_time(test->loop, 5, 1e6);
    assert_near(keel_loop_time_left(test->loop, timer), 0.6, 1e-12);
    advance(test, 100);
    assert_int_equal(fired, 1);
    assert_near(keel_loop_time_left(test->loop, timer), -1, 0);
    rig_close(test);
}

TEST(a_stale_handle_does_not_cancel_the_timer_that_took_its_slot) {
    rig *test = rig_open((keel_loop_settings){0});
    int fired = 0;
    keel_timer old = keel_loop_after(test->loop, 0, count, &fired);
    advance(test, 1);
    assert_int_equal(keel_loop_after(test->loop, 0, count, &fired).slot, old.slot);
    assert_false(keel_loop_cancel(test->loop, old) ||
                 keel_loop_cancel(test->loop, (keel_timer){0}));
    advance(test, 1);
    assert_int_equal(fired, 2);
    rig_close(test);
}

typedef struct {
    keel_loop *loop;
    int fired;
} relay;

static void hand_on(void *owner, keel_timer timer) {
    relay *it = owner;
    it->fired++;
    require(keel_loop_cancel(it->loop, timer));
    keel_loop_every(it->loop, 1e-6, hand_on, it);
}

static void start_again(void *owner, keel_timer timer) {
    (void)timer;
    relay *it = owner;
    it->fired++;
    keel_loop_after(it->loop, 0, start_again, it);
}

TEST(a_timer_may_cancel_itself_and_start_another_for_the_next_tick) {
    rig *test = rig_open((keel_loop_settings){0});
    relay it = {test->loop, 0};
    keel_loop_every(test->loop, 1e-6, hand_on, &it);
    keel_loop_after(test->loop, 0, start_again, &it);
    advance(test, 5);
    keel_loop_forget(test->loop, &it);
    advance(test, 5);
    assert_int_equal(it.fired, 10);
    rig_close(test);
}

typedef struct {
    double due, *latest;
    keel_timer timer;
    int fired;
} appointment;

static void keep_appointment(void *owner, keel_timer timer) {
    appointment *it = owner;
    assert_memory_equal(&timer, &it->timer, sizeof timer);
    require(it->due >= *it->latest);
    *it->latest = it->due;
    it->fired++;
}

TEST(timers_fire_in_order_of_due_time_unless_cancelled) {
    rig *test = rig_open((keel_loop_settings){0});
    appointment all[1000];
    double latest = 0;
    uint64_t seed = 2;
    for (size_t i = 0; i < 1000; i++) {
        all[i] = (appointment){.due = test_fraction(&seed), .latest = &latest};
        all[i].timer = keel_loop_after(test->loop, all[i].due, keep_appointment, &all[i]);
    }
    for (size_t i = 0; i < 1000; i += 3) require(keel_loop_cancel(test->loop, all[i].timer));
    advance(test, 60);
    for (size_t i = 0; i < 1000; i++) assert_int_equal(all[i].fired, i % 3 != 0);
    rig_close(test);
}

TEST(a_bad_interval_names_the_call) {
    rig *test = rig_open((keel_loop_settings){0});
    assert_int_equal(keel_loop_every(test->loop, 0, count, NULL).slot, 0);
    rig_expect_error(test, "keel_loop_every: the seconds must be from 1e-06");
    assert_int_equal(keel_loop_after(test->loop, NAN, count, NULL).slot, 0);
    rig_expect_error(test, "keel_loop_after: the seconds");
    rig_close(test);
}
