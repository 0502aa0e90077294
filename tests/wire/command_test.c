#include "wire/rig.h"

typedef struct {
    int coins;
} Purse;
KEEL_TYPE(Purse);

typedef struct {
    int steps;
    Purse *purse;
} Errand;
KEEL_TYPE(Errand, KEEL_FIELD(steps, .initial = 10), KEEL_INJECT(purse, Purse));

/* The command that is waiting, for each value of a Ping. */
static keel_command_id held[10];

static void hold(HANDLER) {
    note("hold%d", value_of(event));
    held[value_of(event)] = keel_command_retain(context);
}

static void failed(HANDLER) { note("failed%d", value_of(event)); }
static void cancelled(HANDLER) { note("cancelled%d", value_of(event)); }
static void fail_now(HANDLER) { keel_command_fail(context, keel_command_current(context)); }

static void bind(keel_context *context, keel_commands_desc desc) {
    desc.event = T(Ping);
    desc.on_fail = failed;
    desc.on_cancel = cancelled;
    require(keel_bind_commands(context, &desc));
}

TEST(parallel_commands_run_in_order_without_waiting_and_may_repeat) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){.commands = {say_a, hold, fail_now, say_a}});
    ping(root, 1);
    assert_log("a1 hold1 failed1 a1");
    require(keel_command_release(root, held[1]) && !keel_command_release(root, held[1]));
    rig_end();
    assert_log("");
}

TEST(a_sequence_waits_and_each_run_keeps_its_own_event) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){.commands = {hold, say_a}, .in_sequence = true});
    for (int round = 0; round < 2; round++) {
        for (int i = 1; i <= 8; i++) ping(root, i);
        assert_log("hold1 hold2 hold3 hold4 hold5 hold6 hold7 hold8");
        for (int i = 8; i >= 1; i--) require(keel_command_release(root, held[i]));
        assert_log("a8 a7 a6 a5 a4 a3 a2 a1");
    }
    rig_end();
}

TEST(an_old_handle_does_not_release_a_later_command) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){.commands = {hold, hold, say_a}, .in_sequence = true});
    ping(root, 1);
    keel_command_id first = held[1];
    require(keel_command_release(root, first) && !keel_command_release(root, first));
    require(keel_command_release(root, held[1]) && ping(root, 2));
    require(!keel_command_release(root, first) && !keel_command_cancel(root, first));
    assert_log("hold1 hold1 a1 hold2");
    rig_end();
}

static void release_at_once(HANDLER) {
    keel_command_release(context, keel_command_retain(context));
    note("released");
}

TEST(a_command_that_releases_itself_returns_before_the_next_begins) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){.commands = {release_at_once, say_a}, .in_sequence = true});
    ping(root, 1);
    assert_log("released a1");
    rig_end();
}

TEST(failing_or_cancelling_drops_the_rest_of_a_sequence_and_says_so) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){.commands = {hold, fail_now, say_a}, .in_sequence = true});
    for (int i = 1; i <= 3; i++) ping(root, i);
    assert_log("hold1 hold2 hold3");
    require(keel_command_release(root, held[1]) && keel_command_fail(root, held[2]));
    require(keel_command_cancel(root, held[3]) && !keel_command_release(root, held[3]));
    rig_end();
    assert_log("failed1 failed2 cancelled3");
}

TEST(cancelling_an_event_ends_every_run_of_it) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){.commands = {hold, say_a}, .in_sequence = true});
    require(ping(root, 1) && ping(root, 2) && keel_cancel_commands(root, T(Pong)) == 0);
    require(keel_cancel_commands(root, T(Ping)) == 2 && !keel_command_release(root, held[2]));
    assert_log("hold1 hold2 cancelled1 cancelled2");
    rig_end();
}

static void trigger_again(HANDLER) { ping(context, 2); }

TEST(once_means_once_even_if_it_is_triggered_again_or_fails) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){
                   .commands = {trigger_again, hold, say_a}, .in_sequence = true, .once = true});
    require(ping(root, 1) && ping(root, 3) && keel_command_fail(root, held[1]) && ping(root, 4));
    assert_log("hold1 failed1");
    require(!keel_unbind_commands(root, T(Ping)));
    rig_end();
}

TEST(a_run_outlives_its_binding_but_not_its_context) {
    keel_context *root = rig_begin(), *level = rig_nest(root, (keel_scope){0});
    bind(level, (keel_commands_desc){.commands = {hold, say_a}, .in_sequence = true});
    require(ping(level, 1) && ping(level, 2) && keel_unbind_commands(level, T(Ping)));
    require(ping(level, 3) && keel_command_release(level, held[1]));
    keel_context_destroy(level);
    require(!keel_command_release(root, held[2]));
    assert_log("hold1 hold2 a1 cancelled2");
    rig_end();
}

static void earn(HANDLER) {
    Errand *errand = self;
    errand->purse->coins += value_of(event);
    note("%d:%d", ++errand->steps, errand->purse->coins);
}

static void purse_ended(HOOK) { note("ended"); }

TEST(each_run_has_a_fresh_injected_state_that_follows_the_bindings) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){.commands = {earn, earn}, .state = T(Errand)});
    assert_refused(keel_context_start(root), "Purse is not bound (Errand.purse -> Purse)");
    ping(root, 1);
    assert_error("keel_dispatch: Purse is not bound");
    keel_bind_singleton(root, T(Purse));
    keel_bind_singleton(root, T(Ping)); /* The payload has nothing to do with this. */
    require(ping(root, 1) && ping(root, 5));
    assert_log("11:1 12:2 11:7 12:12");
    keel_unbind(root, T(Purse), NULL);
    keel_bind(root,
              &(keel_bind_desc){.type = T(Purse), .factory = true, .on_destroy = purse_ended});
    require(ping(root, 1) && ping(root, 5));
    assert_log("11:1 12:2 ended 11:5 12:10 ended");
    rig_end();
}

typedef struct {
    keel_command_id command;
} Wait;
KEEL_TYPE(Wait);

static void wake(HANDLER) { require(keel_command_release(context, ((Wait *)self)->command)); }

static void wait_for_pong(HANDLER) {
    ((Wait *)self)->command = keel_command_retain(context);
    keel_listen(context, T(Pong), wake, self);
}

TEST(a_run_can_wait_for_an_event_and_its_listeners_end_with_it) {
    keel_context *root = rig_begin();
    bind(root, (keel_commands_desc){
                   .commands = {wait_for_pong, say_a}, .state = T(Wait), .in_sequence = true});
    require(ping(root, 1) && ping(root, 2) && pong(root) && pong(root));
    require(ping(root, 3) && keel_cancel_commands(root, T(Ping)) && pong(root));
    assert_log("a1 a2 cancelled3");
    rig_end();
}

typedef struct {
    const char *title;
    KEEL_LIST_OF(const char *) names;
} Credits;
KEEL_TYPE(Credits, KEEL_FIELD(title), KEEL_LIST(names));

static void wait_plainly(HANDLER) { held[0] = keel_command_retain(context); }

static void roll(HANDLER) {
    const Credits *credits = event;
    note("%s %s", credits->title, credits->names.items[0]);
}

TEST(a_waiting_run_keeps_the_texts_and_lists_of_its_event) {
    keel_context *root = rig_begin();
    keel_bind_commands(root, &(keel_commands_desc){.event = T(Credits),
                                                   .commands = {wait_plainly, roll},
                                                   .in_sequence = true});
    char title[] = "Harbour", name[] = "Ada";
    const char *names[] = {name};
    KEEL_DISPATCH(root, Credits, .title = title, .names = {names, 1});
    title[0] = name[0] = '?';
    names[0] = "no one";
    keel_command_release(root, held[0]);
    assert_log("Harbour Ada");
    rig_end();
}

static void send_pong(HANDLER) { pong(context); }

TEST(a_wrong_use_of_commands_is_refused_by_name) {
    keel_context *root = rig_begin();
    keel_commands_desc desc = {.event = T(Ping)};
    assert_refused(keel_bind_commands(root, &desc), "there are no .commands for Ping");
    desc.commands[0] = desc.commands[2] = send_pong;
    assert_refused(keel_bind_commands(root, &desc), "command 2 for Ping is NULL");
    desc.commands[2] = NULL;
    require(keel_bind_commands(root, &desc) && !keel_bind_commands(root, &desc));
    assert_said(&rig.diag, "keel_bind_commands: a list of commands for Ping is bound already");
    assert_error("note: it was first bound here");

    assert_refused(keel_command_retain(root).serial, "keel_command_retain: only a command");
    keel_listen(root, T(Pong), wait_plainly, NULL);
    ping(root, 1);
    assert_error("keel_command_retain: only a command");
    assert_refused(keel_command_release(root, (keel_command_id){0}), "release: the handle is not");
    rig_end();
}
