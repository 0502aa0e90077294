#include "wire/rig.h"

#include "scope/watcher.h"
#include "wire/host.h"

typedef struct {
    int level;
} Rules;
KEEL_TYPE(Rules, KEEL_FIELD(level));

typedef struct {
    Rules *rules;
} Referee;
KEEL_TYPE(Referee, KEEL_INJECT(rules, Rules));

typedef struct {
    int points;
    float wind;
} Score;
KEEL_TYPE(Score, KEEL_FIELD(points, .scoped = true, .initial = 3),
          KEEL_FIELD(wind, .bound = "wind"));

static double points_at(keel_scope scope) {
    keel_tree_poll_owners(rig.tree);
    return keel_scope_get(rig.tree, scope, "points", keel_number(-1)).number;
}

static void started(HANDLER) { note(context == rig.root ? "root" : "nested"); }
static void ended(HOOK) { note("ended"); }

TEST(a_nested_context_sees_outward_and_hides_a_key_only_for_itself) {
    keel_context *root = rig_begin();
    keel_context *left = rig_nest(root, (keel_scope){0}), *right = rig_nest(root, (keel_scope){0});
    keel_bind_singleton(root, T(Rules));
    keel_bind_singleton(left, T(Rules));
    require(keel_get(right, T(Rules)) == keel_get(root, T(Rules)));
    require(keel_get(left, T(Rules)) != keel_get(root, T(Rules)));
    require(keel_unbind(left, T(Rules), NULL) && !keel_unbind(left, T(Rules), NULL));
    require(keel_get(left, T(Rules)) == keel_get(root, T(Rules)));
    rig_end();
}

TEST(a_shared_object_is_filled_from_its_own_context_whoever_asks_first) {
    keel_context *root = rig_begin(), *nested = rig_nest(root, (keel_scope){0});
    keel_bind_singleton(root, T(Referee));
    keel_bind_singleton(nested, T(Rules));
    assert_refused(keel_context_check(root), "Rules is not bound (Referee.rules -> Rules)");
    keel_bind_singleton(root, T(Rules));
    Referee *referee = keel_get(nested, T(Referee));
    require(referee && referee->rules == keel_get(root, T(Rules)));
    rig_end();
}

TEST(contexts_start_once_and_never_before_their_parent) {
    keel_context *root = rig_begin(), *nested = rig_nest(root, (keel_scope){0});
    keel_listen(root, T(keel_started), started, NULL);
    keel_listen(nested, T(keel_started), started, NULL);
    require(keel_context_start(nested));
    assert_log("");
    require(keel_context_start(root));
    assert_refused(keel_context_start(root), "keel_context_start: the context has started already");
    assert_log("root nested");
    rig_end();
}

TEST(a_singletons_scoped_fields_appear_in_its_contexts_scope) {
    keel_context *root = rig_begin();
    keel_scope level = rig_scope(rig.top), actor = rig_scope(level);
    keel_scope_put(rig.tree, rig.top, "wind", keel_number(4));
    keel_context *nested = rig_nest(root, level);
    keel_bind_singleton(nested, T(Score));
    require(keel_context_start(root) && points_at(actor) == 3 && points_at(rig.top) == -1);
    Score *score = keel_get(nested, T(Score));
    score->points++;
    require(points_at(actor) == 4 && score->wind == 4);
    keel_context_destroy(nested);
    require(points_at(actor) == -1);

    Score mine = {.points = 9};
    keel_bind_value(root, T(Score), &mine);
    require(points_at(actor) == 9 && keel_unbind(root, T(Score), NULL) && points_at(actor) == -1);
    rig_end();
}

TEST(two_objects_cannot_both_write_one_symbol) {
    keel_context *root = rig_begin();
    keel_bind_singleton(root, T(Score));
    keel_bind(root, &(keel_bind_desc){.type = T(Score), .named = "rival"});
    assert_refused(keel_context_start(root), "the scoped field \"points\" is bound already");
    rig_end();
}

static void list_type(void *user UNUSED, const keel_type *type) { note("%s", type->name); }

TEST(a_root_is_bound_and_listed_before_any_tree_exists) {
    rig_begin();
    keel_context *early = keel_context_create(&(keel_context_desc){.diag = &rig.diag});
    keel_bind_singleton(early, T(Rules));
    keel_bind_singleton(early, T(Score));
    keel_bind_mediator(rig_nest(early, (keel_scope){0}),
                       &(keel_mediator_desc){.view = T(Ping), .type = T(Referee)});
    keel_context_each_scoped_type(early, list_type, NULL);
    keel_context_each_view_type(early, list_type, NULL);
    assert_log("Score Ping");
    require(keel_context_check_view(early, T(Referee)));
    assert_refused(keel_context_check_view(rig.root, T(Referee)), "(Referee.rules -> Rules)");
    require(keel_context_start(early) && keel_context_attach(early, rig.tree, rig.top));
    require(points_at(rig.top) == 3);
    keel_context_destroy(early);
    rig_end();
}

TEST(two_roots_share_nothing_and_the_first_is_not_special) {
    keel_context *first = rig_begin();
    keel_context *second = keel_context_create(&(keel_context_desc){.diag = &rig.diag});
    keel_bind(first, &(keel_bind_desc){.type = T(Rules), .on_destroy = ended});
    keel_bridge(first, T(Ping));
    keel_listen(second, T(Ping), say_b, NULL);
    require(keel_get(first, T(Rules)) && ping(first, 1));
    assert_refused(keel_get(second, T(Rules)), "Rules is not bound");
    keel_context_destroy(first);
    rig.root = second;
    ping(second, 2);
    assert_log("ended b2");
    rig_end();
}

static keel_context *make_level(keel_scope scope) {
    keel_context *level = rig_nest(rig.root, scope);
    require(keel_bind(level, &(keel_bind_desc){.type = T(Score), .on_destroy = ended}));
    require(keel_context_start(level));
    return level;
}

static void reload_level(HANDLER) {
    keel_scope scope = keel_scope_of(context, NULL);
    Score *score = keel_get(context, T(Score));
    keel_context_destroy(context);
    make_level(scope);
    note("reloaded:%d", score->points);
}

TEST(a_context_destroyed_during_a_dispatch_ends_after_it_and_can_be_replaced_at_once) {
    require(keel_context_start(rig_begin()));
    keel_scope scope = rig_scope(rig.top);
    keel_context *level = make_level(scope);
    ((Score *)keel_get(level, T(Score)))->points = 50;
    keel_listen(level, T(Ping), reload_level, NULL);
    keel_listen(level, T(Ping), say_a, NULL);
    keel_bind_commands(level, &(keel_commands_desc){.event = T(Ping), .commands = {say_c}});
    require(points_at(scope) == 50 && ping(level, 1));
    assert_log("reloaded:50 a1 ended");
    require(points_at(scope) == 3);
    rig_end();
}

static void destroy_root(HANDLER) { keel_context_destroy(rig.root); }

TEST(a_root_cannot_be_destroyed_from_inside_its_callbacks) {
    keel_context *root = rig_begin();
    keel_listen(root, T(Ping), destroy_root, NULL);
    ping(root, 1);
    assert_error("keel_context_destroy: a root context cannot be destroyed from inside");
    rig_end();
}

TEST(a_context_is_pruned_with_its_scope_and_is_then_a_stale_handle) {
    require(keel_context_start(rig_begin()));
    keel_scope scope = rig_scope(rig.top);
    keel_context *level = make_level(scope), *inner = rig_nest(level, (keel_scope){0});
    keel_context_prune(rig.root);
    assert_log("");
    keel_scope_destroy(rig.tree, scope);
    keel_context_prune(rig.root);
    assert_log("ended");
    assert_refused(ping(level, 1), "keel_dispatch: the context has been destroyed");
    assert_refused(keel_get(inner, T(Score)), "keel_get: the context has been destroyed");
    assert_refused(keel_bind_singleton(level, T(Rules)), "keel_bind_singleton: the context has");
    assert_refused(keel_context_create(&(keel_context_desc){.parent = level}),
                   "create: the context");
    keel_context_destroy(level);
    assert_error("keel_context_destroy: the context has been destroyed");
    rig_end();
}

TEST(contexts_that_come_and_go_take_no_more_memory_and_the_last_32_stay_stale) {
    keel_context *root = rig_begin(), *made[200];
    require(keel_context_start(root));
    for (size_t i = 0; i < KEEL_COUNT(made); i++) {
        made[i] = rig_nest(root, (keel_scope){0});
        require(keel_bind_singleton(made[i], T(Rules)));
        if (i > 32) assert_ptr_equal(made[i], made[i - 33]);
        if (i >= 32) assert_refused(ping(made[i - 32], 1), "the context has been destroyed");
        keel_context_destroy(made[i]);
    }
    rig_end();
}

TEST(a_wrong_attachment_is_refused_by_name) {
    keel_context *root = rig_begin(), *nested = rig_nest(root, (keel_scope){0});
    keel_scope gone = rig_scope(rig.top);
    keel_scope_destroy(rig.tree, gone);
    keel_tree *other = keel_tree_create(NULL);
    assert_refused(keel_context_attach(root, rig.tree, rig_scope(rig.top)), "attached already");
    assert_refused(keel_context_attach(nested, rig.tree, rig.top), "has a context already");
    assert_refused(keel_context_attach(nested, rig.tree, gone), "attach: the scope has been");
    assert_refused(keel_context_attach(nested, other, keel_tree_root(other)), "share a tree");
    assert_refused(keel_context_attach(nested, NULL, rig.top), "the tree is NULL");
    keel_tree_destroy(other);
    while (nested) nested = keel_context_create(&(keel_context_desc){.parent = nested});
    assert_error("contexts nest at most 256 deep");
    rig_end();
}
