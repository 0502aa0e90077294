#include "rig.h"

#include "base/memory.h"

static uint64_t now(void *owner) { return ((rig *)owner)->now; }

static void sleep_for(void *owner, uint64_t nanoseconds) {
    rig *test = owner;
    test->now += nanoseconds;
    test->slept += nanoseconds;
}

static void note(void *owner, const keel_loop_message *message) {
    rig *test = owner;
    char letter = "EVPCSFOcZ()x"[__builtin_ctz(message->stage)];
    if (test->length + 1 < sizeof test->trace) test->trace[test->length++] = letter;
    test->last[(size_t)letter] = *message;
    if (message->stage == KEEL_STAGE_PREFRAME) test->now += test->tick_cost;
}

rig *rig_open(keel_loop_settings settings) {
    rig *test = keel_alloc(1, sizeof *test);
    test->now = 123456789;
    test->loop = keel_loop_create(&(keel_loop_desc){settings, {now, sleep_for, test}, &test->diag});
    require(test->loop);
    test->state = keel_loop_get_state(test->loop);
    keel_loop_listen(test->loop, KEEL_STAGE_ALL, note, test);
    return test;
}

void rig_close(rig *test) {
    keel_loop_destroy(test->loop);
    assert_silent(&test->diag);
    free(test);
}

const char *rig_take(rig *test) {
    test->trace[test->length] = '\0';
    test->length = 0;
    return test->trace;
}

const char *rig_step(rig *test, double milliseconds) {
    test->now += (uint64_t)llround(milliseconds * MILLISECOND);
    keel_loop_step(test->loop);
    return rig_take(test);
}

void rig_expect_error(rig *test, const char *part) {
    assert_said(&test->diag, part);
    keel_diag_clear(&test->diag);
}
