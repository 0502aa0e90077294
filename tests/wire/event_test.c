#include "wire/rig.h"

typedef struct {
    int heard;
} Ear;
KEEL_TYPE(Ear);

static void count(HANDLER) { ((Ear *)self)->heard++; }

TEST(listeners_are_called_in_order_once_each_and_then_commands) {
    keel_context *root = rig_begin();
    keel_bind_commands(root, &(keel_commands_desc){.event = T(Ping), .commands = {say_c}});
    keel_listen(root, T(Ping), say_b, NULL);
    keel_listen(root, T(Ping), say_a, NULL);
    keel_listen(root, T(Ping), say_b, NULL);
    keel_listen_once(root, T(Ping), say_a, NULL);
    require(ping(root, 1) && pong(root));
    assert_log("b1 a1 c1");
    require(keel_unlisten(root, NULL, NULL, NULL) && ping(root, 2));
    assert_log("c2");
    rig_end();
}

static void add_more(HANDLER) {
    keel_listen(context, T(Ping), say_b, NULL);
    keel_bind_commands(context, &(keel_commands_desc){.event = T(Ping), .commands = {say_c}});
}

TEST(what_is_added_during_a_dispatch_waits_for_the_next) {
    keel_context *root = rig_begin();
    keel_listen_once(root, T(Ping), add_more, NULL);
    require(ping(root, 1) && ping(root, 2));
    assert_log("b2 c2");
    rig_end();
}

static void remove_all(HANDLER) { keel_unlisten(context, T(Ping), NULL, NULL); }

TEST(a_listener_removed_during_a_dispatch_is_not_called) {
    keel_context *root = rig_begin();
    keel_listen(root, T(Ping), say_a, NULL);
    keel_listen(root, T(Ping), remove_all, NULL);
    keel_listen(root, T(Ping), say_b, NULL);
    require(ping(root, 1) && ping(root, 2));
    assert_log("a1");
    rig_end();
}

static void echo(HANDLER) {
    note("echo%d", value_of(event));
    if (value_of(event) == 1) ping(context, 2);
}

TEST(a_nested_dispatch_is_depth_first) {
    keel_context *root = rig_begin();
    keel_listen(root, T(Ping), echo, NULL);
    keel_listen(root, T(Ping), say_b, NULL);
    ping(root, 1);
    assert_log("echo1 echo2 b2 b1");
    rig_end();
}

static void rearm(HANDLER) {
    note("rearm%d", value_of(event));
    keel_listen_once(context, T(Ping), rearm, NULL);
}

TEST(a_once_listener_can_rearm_be_removed_and_dispatch_without_running_again) {
    keel_context *root = rig_begin();
    keel_listen_once(root, T(Ping), rearm, NULL);
    require(ping(root, 1) && ping(root, 2));
    require(keel_unlisten(root, T(Ping), rearm, NULL) && ping(root, 3));
    assert_log("rearm1 rearm2");
    keel_listen_once(root, T(Ping), echo, NULL);
    ping(root, 1);
    assert_log("echo1");
    rig_end();
}

static void again(HANDLER) {
    ((Ear *)self)->heard++;
    pong(context);
    pong(context);
}

TEST(a_runaway_recursion_is_stopped_at_once_and_the_context_recovers) {
    keel_context *root = rig_begin();
    Ear ear = {0};
    keel_bind_value(root, T(Ear), &ear);
    keel_listen(root, T(Pong), again, &ear);
    keel_listen(root, T(Ping), say_a, NULL);
    pong(root);
    assert_error("keel_dispatch: Pong is nested 100 calls deep");
    require(ear.heard == 100 && ping(root, 1));
    assert_log("a1");
    rig_end();
}

TEST(a_listener_ends_with_its_owner_in_whichever_context_it_listens) {
    keel_context *root = rig_begin(), *nested = rig_nest(root, (keel_scope){0});
    Ear value = {0};
    keel_bind_value(root, T(Ear), &value);
    keel_bind_factory(nested, T(Ear));
    Ear *discarded = keel_get(nested, T(Ear)), *kept = keel_get(nested, T(Ear));
    keel_listen(root, T(Ping), count, &value);
    keel_listen(root, T(Ping), say_a, discarded);
    keel_listen(root, T(Ping), say_b, kept);
    ping(root, 1);
    require(keel_discard(nested, discarded) && keel_unbind(root, T(Ear), NULL) && ping(root, 2));
    keel_context_destroy(nested);
    ping(root, 3);
    assert_log("a1 b1 b2");
    require(value.heard == 1);
    rig_end();
}

TEST(a_view_and_its_context_do_not_hear_each_other) {
    keel_context *root = rig_begin();
    Ear views[2];
    for (int i = 0; i < 2; i++)
        keel_context_add_view(root, &(keel_context_view_desc){rig.top, T(Ear), &views[i], 0});
    keel_listen(root, T(Ping), say_c, NULL);
    keel_listen_to_view(root, &views[0], T(Ping), say_a, NULL);
    keel_listen_to_view(root, &views[1], T(Ping), say_b, NULL);
    require(keel_dispatch_on_view(root, &views[0], T(Ping), &(Ping){1}) && ping(root, 2));
    assert_log("a1 c2");
    keel_context_remove_view(root, &views[0]);
    require(!keel_unlisten(root, T(Ping), say_a, NULL));
    assert_refused(keel_dispatch_on_view(root, &views[0], T(Ping), &(Ping){3}),
                   "keel_dispatch_on_view: the object is not a view, or has been removed");
    rig_end();
}

TEST(a_bridged_event_is_heard_once_in_each_context_below_the_bridge_and_by_the_sender_last) {
    keel_context *root = rig_begin(), *level = rig_nest(root, (keel_scope){0});
    keel_context *room = rig_nest(level, (keel_scope){0});
    keel_listen(root, T(Ping), say_a, NULL);
    keel_listen(level, T(Ping), say_b, NULL);
    keel_bind_commands(room, &(keel_commands_desc){.event = T(Ping), .commands = {say_c}});
    ping(level, 1);
    assert_log("b1");
    require(keel_bridge(level, T(Ping)) && ping(level, 2) && ping(root, 3));
    assert_log("c2 b2 a3");
    require(keel_bridge(root, T(Ping)) && ping(room, 4) && ping(root, 5));
    assert_log("a4 b4 c4 b5 c5 a5");
    keel_context_destroy(level);
    ping(root, 6);
    assert_log("a6");
    rig_end();
}

static void add_to_root(HANDLER) { add_more(rig.root, NULL, event); }
static void destroy_own(HANDLER) { keel_context_destroy(context); }

TEST(contexts_may_change_while_an_event_crosses_the_bridge) {
    keel_context *root = rig_begin(), *level = rig_nest(root, (keel_scope){0});
    keel_bridge(root, T(Ping));
    keel_listen(level, T(Ping), add_to_root, NULL);
    keel_listen(level, T(Ping), destroy_own, NULL);
    keel_listen(rig_nest(level, (keel_scope){0}), T(Ping), say_a, NULL);
    require(ping(root, 1) && ping(root, 2));
    assert_log("b2 c2");
    rig_end();
}

enum { OWNERS = 40 };

/* Listeners that add and remove each other at random, beside a plain model of who should hear. */
static struct {
    Ear ears[OWNERS];
    uint64_t seed;
    int since[OWNERS]; /* When it was added, or 0. */
    int clock, began, last;
    bool heard[OWNERS];
} crowd;

static void stir(HANDLER);

static void toggle_one(keel_context *context) {
    size_t i = test_below(&crowd.seed, OWNERS);
    if (crowd.since[i]) {
        require(keel_unlisten(context, T(Pong), stir, &crowd.ears[i]));
    } else {
        require(keel_listen(context, T(Pong), stir, &crowd.ears[i]));
    }
    crowd.since[i] = crowd.since[i] ? 0 : ++crowd.clock;
}

static void stir(HANDLER) {
    ptrdiff_t i = (Ear *)self - crowd.ears;
    require(crowd.since[i] > crowd.last && crowd.since[i] <= crowd.began);
    crowd.last = crowd.since[i];
    crowd.heard[i] = true;
    toggle_one(context);
}

TEST(any_mix_of_adding_and_removing_keeps_the_order_and_misses_no_one) {
    keel_context *root = rig_begin();
    crowd.seed = 7;
    for (int i = 0; i < OWNERS; i++) {
        keel_bind(root, &(keel_bind_desc){.type = T(Ear),
                                          .named = test_format("%d", i),
                                          .value = &crowd.ears[i]});
    }
    for (int round = 0; round < 2000; round++) {
        toggle_one(root);
        memset(crowd.heard, 0, sizeof crowd.heard);
        crowd.began = crowd.clock;
        crowd.last = 0;
        pong(root);
        for (int i = 0; i < OWNERS; i++)
            require(crowd.heard[i] || !crowd.since[i] || crowd.since[i] > crowd.began);
    }
    require(crowd.clock > 10000);
    rig_end();
}

TEST(a_wrong_dispatch_or_listener_is_refused_by_name) {
    keel_context *root = rig_begin();
    Ear stranger;
    assert_refused(keel_dispatch(root, NULL, NULL), "keel_dispatch: the type is NULL");
    assert_refused(keel_dispatch(root, T(Ping), NULL), "keel_dispatch: the Ping is NULL");
    assert_refused(keel_listen(root, NULL, say_a, NULL), "keel_listen: the event type is NULL");
    assert_refused(keel_listen_once(root, T(Ping), NULL, NULL), "keel_listen_once: the function");
    assert_refused(keel_listen(root, T(Ping), count, &stranger), "keel_listen: the owner is not");
    assert_refused(keel_listen_to_view(root, NULL, T(Ping), say_a, NULL), "is not a view");
    assert_refused(keel_bridge(root, NULL), "keel_bridge: the type is NULL");
    rig_end();
}
