/* Misuse of wire.h and loop.h. */
#include <keel/loop.h>
#include <keel/wire.h>

#include "api/misuse.h"

typedef struct {
    int points;
} Score;
KEEL_TYPE(Score, KEEL_FIELD(points));

static void hear(keel_context *context, void *self, const void *event) {
    (void)context, (void)self, (void)event;
}

static void ring(void *owner, keel_timer timer) { (void)owner, (void)timer; }

static void pass(void *owner, const keel_loop_message *message) { (void)owner, (void)message; }

TEST(a_context_refuses_what_is_missing) {
    keel_diag diag = {0};
    keel_context *context = keel_context_create(&(keel_context_desc){.diag = &diag});
    const keel_type *type = KEEL_TYPE_OF(Score);
    Score score = {0};
    reports(&diag, keel_context_attach(context, NULL, (keel_scope){0}), "keel_context_attach");
    reports(&diag, keel_bind(context, NULL), "keel_bind");
    reports(&diag, keel_bind_singleton(context, NULL), "keel_bind_singleton");
    reports(&diag, keel_bind_factory(context, NULL), "keel_bind_factory");
    reports(&diag, keel_bind_value(context, NULL, &score), "keel_bind_value");
    reports(&diag, keel_bind_value(context, type, NULL), "keel_bind_value");
    reports(&diag, keel_unbind(context, NULL, NULL), "keel_unbind");
    reports(&diag, keel_get(context, NULL), "keel_get");
    reports(&diag, keel_get(context, type), "Score");
    reports(&diag, keel_get_named(context, type, "best"), "best");
    reports(&diag, keel_discard(context, NULL), "keel_discard");
    reports(&diag, keel_dispatch(context, NULL, &score), "keel_dispatch");
    reports(&diag, keel_dispatch(context, type, NULL), "keel_dispatch");
    reports(&diag, keel_bridge(context, NULL), "keel_bridge");
    reports(&diag, keel_listen(context, NULL, hear, NULL), "keel_listen");
    reports(&diag, keel_listen_once(context, type, NULL, NULL), "keel_listen_once");
    reports(&diag, keel_bind_commands(context, NULL), "keel_bind_commands");
    reports(&diag, keel_bind_commands(context, &(keel_commands_desc){.event = type}),
            "keel_bind_commands");
    reports(&diag, keel_unbind_commands(context, NULL), "keel_unbind_commands");
    reports(&diag, keel_cancel_commands(context, NULL), "keel_cancel_commands");
    reports(&diag, keel_command_current(context).serial, "keel_command_current");
    reports(&diag, keel_command_retain(context).serial, "keel_command_retain");
    reports(&diag, keel_bind_mediator(context, NULL), "keel_bind_mediator");
    reports(&diag, keel_bind_mediator(context, &(keel_mediator_desc){.view = type}),
            "keel_bind_mediator");
    reports(&diag, keel_context_add_view(context, NULL), "keel_context_add_view");
    keel_context_destroy(context);
}

TEST(a_context_refuses_what_it_does_not_know) {
    keel_diag diag = {0};
    keel_context *context = keel_context_create(&(keel_context_desc){.diag = &diag});
    const keel_type *type = KEEL_TYPE_OF(Score);
    Score stranger = {0};
    const void *const views[] = {NULL, &stranger};
    const keel_command_id commands[] = {{0}, {UINT32_MAX, WRONG, 1}};
    for (size_t i = 0; i < 2; i++) {
        reports(&diag, keel_dispatch_on_view(context, views[i], type, &stranger),
                "keel_dispatch_on_view");
        reports(&diag, keel_listen_to_view(context, views[i], type, hear, NULL),
                "keel_listen_to_view");
        reports(&diag, keel_context_of(context, views[i]), "keel_context_of");
        reports(&diag, keel_context_enable_view(context, views[i], true),
                "keel_context_enable_view");
        reports(&diag, keel_context_remove_view(context, views[i]), "keel_context_remove_view");
        reports(&diag, keel_command_release(context, commands[i]), "keel_command_release");
        reports(&diag, keel_command_fail(context, commands[i]), "keel_command_fail");
        reports(&diag, keel_command_cancel(context, commands[i]), "keel_command_cancel");
        assert_false(keel_command_is_running(context, commands[i]));
    }
    reports(&diag, keel_listen(context, type, hear, &stranger), "keel_listen");
    reports(&diag, keel_unlisten(context, type, hear, &stranger), "keel_unlisten");
    reports(&diag, keel_scope_of(context, &stranger).slot, "keel_scope_of");
    reports(&diag, keel_discard(context, &stranger), "keel_discard");

    keel_context *nested = keel_context_create(&(keel_context_desc){.parent = context});
    keel_context_destroy(nested);
    reports(&diag, keel_context_create(&(keel_context_desc){.parent = nested}), "destroyed");
    reports(&diag, keel_context_check(nested), "destroyed");
    reports(&diag, keel_context_start(nested), "destroyed");
    reports(&diag, (keel_context_prune(nested), false), "destroyed");
    keel_context_destroy(context);
}

static void wait_for_release(keel_context *context, void *self, const void *event) {
    (void)self, (void)event;
    *(keel_command_id *)keel_get(context, KEEL_TYPE_OF(keel_command_id)) =
        keel_command_retain(context);
}

TEST(another_language_calls_the_functions_behind_the_macros_with_no_site) {
    const keel_site site = {0};
    const keel_type *type = KEEL_TYPE_OF(Score);
    keel_context *context = keel_context_create(NULL);
    keel_command_id command = {0};
    assert_true(keel_bind_value_at(site, context, KEEL_TYPE_OF(keel_command_id), &command));
    assert_true(keel_bind_at(site, context, &(keel_bind_desc){.type = type}));
    assert_true(keel_listen_at(site, context, &(keel_listen_desc){type, .call = hear}));
    assert_true(keel_bind_commands_at(site, context,
                                      &(keel_commands_desc){type, .commands = {wait_for_release}}));
    prints(keel_bind_at(site, context, &(keel_bind_desc){.type = type}), "bound already");
    prints(keel_listen_at(site, context, NULL), "NULL");
    prints(keel_bind_mediator_at(site, context, NULL), "mediator");

    assert_true(keel_context_start(context) && KEEL_DISPATCH(context, Score, 1));
    assert_true(keel_command_is_running(context, command));
    assert_true(keel_command_release(context, command));
    assert_false(keel_command_is_running(context, command));
    keel_context_destroy(context);
}

TEST(a_loop_refuses_what_is_missing_or_wrong) {
    keel_diag diag = {0};
    keel_loop *loop = keel_loop_create(&(keel_loop_desc){.diag = &diag});
    const keel_loop_settings backwards = {.sim_frame_rate = -1};
    const keel_timer forged = {UINT32_MAX, 1};
    prints(keel_loop_create(&(keel_loop_desc){.settings = backwards}), "keel_loop_create");
    reports(&diag, keel_loop_set_settings(loop, &backwards), "keel_loop_set_settings");
    reports(&diag, keel_loop_set_time_scale(loop, NAN), "keel_loop_set_time_scale");
    reports(&diag, keel_loop_set_time(loop, 0, NAN), "keel_loop_set_time");
    reports(&diag, keel_loop_stage_time(loop, (keel_stage)WRONG).count, "keel_loop_stage_time");
    reports(&diag, keel_loop_listen(loop, KEEL_STAGE_FRAME, NULL, NULL).id, "keel_loop_listen");
    reports(&diag, keel_loop_listen(loop, UINT32_MAX, pass, NULL).id, "keel_loop_listen");
    reports(&diag, keel_loop_unlisten(loop, (keel_loop_listener){WRONG}), "keel_loop_unlisten");
    reports(&diag, keel_loop_after(loop, 1, NULL, NULL).generation, "keel_loop_after");
    reports(&diag, keel_loop_every(loop, NAN, ring, NULL).generation, "keel_loop_every");
    assert_null(keel_stage_name((keel_stage)WRONG));
    assert_false(keel_loop_cancel(loop, forged));
    assert_true(keel_loop_time_left(loop, forged) == -1);
    assert_true(keel_loop_set_settings(loop, NULL));
    assert_silent(&diag);
    keel_loop_destroy(loop);
}
