#include "wire/rig.h"

#include "wire/host.h"

typedef struct {
    int points;
} Score;
KEEL_TYPE(Score, KEEL_FIELD(points));

typedef struct {
    int id;
} Item;
KEEL_TYPE(Item, KEEL_FIELD(id));

typedef struct {
    double weight;
    Item item;
} Coin;
KEEL_TYPE(Coin, KEEL_BASE(item, Item));

typedef struct {
    Score *score;
} Board;
KEEL_TYPE(Board, KEEL_INJECT(score, Score));

typedef struct {
    Coin *view;
    Score *score;
} Watcher;
KEEL_TYPE(Watcher, KEEL_INJECT(view, Coin), KEEL_INJECT(score, Score));

typedef struct {
    Item *view;
} Labeller;
KEEL_TYPE(Labeller, KEEL_INJECT(view, Item));

static int id_of(const void *watcher) { return ((const Watcher *)watcher)->view->item.id; }

static void pre(HOOK) { note("pre:%d", ((Watcher *)self)->view != NULL); }
static void registered(HOOK) { note("+%d", id_of(self)); }
static void removed(HOOK) { note("-%d", id_of(self)); }
static void on(HOOK) { note("on"); }
static void off(HOOK) { note("off"); }
static void label(HOOK) { note("label%d", ((Labeller *)self)->view->id); }
static void unlabel(HOOK) { note("unlabel"); }

/* Binds a Watcher for each Coin, which notes its coming and going unless `desc` says otherwise. */
static keel_context *watch(keel_context *context, keel_mediator_desc desc) {
    desc.view = T(Coin);
    desc.type = T(Watcher);
    if (!desc.on_register) desc.on_register = registered;
    if (!desc.on_remove) desc.on_remove = removed;
    require(keel_bind_singleton(context, T(Score)) && keel_bind_mediator(context, &desc));
    return context;
}

static void bind_labeller(keel_context *context) {
    keel_bind_mediator(context, &(keel_mediator_desc){.view = T(Coin),
                                                      .type = T(Labeller),
                                                      .on_register = label,
                                                      .on_remove = unlabel});
}

static Coin coins[64];

static bool add(int id, keel_scope scope) {
    coins[id].item.id = id;
    return keel_context_add_view(
        rig.root, &(keel_context_view_desc){.scope = scope, .type = T(Coin), .object = &coins[id]});
}

TEST(each_mediator_is_finished_before_the_next_and_may_take_the_view_by_its_base) {
    keel_context *root = watch(
        rig_begin(), (keel_mediator_desc){.pre_register = pre, .on_enable = on, .on_disable = off});
    bind_labeller(root);
    require(keel_context_start(root) && add(1, rig_scope(rig.top)));
    assert_log("pre:0 +1 on label1");
    const bool changes[] = {true, false, false, true};
    for (size_t i = 0; i < 4; i++) keel_context_enable_view(root, &coins[1], changes[i]);
    assert_log("off on");
    keel_context_remove_view(root, &coins[1]);
    assert_refused(keel_context_remove_view(root, &coins[1]),
                   "keel_context_remove_view: the object is not a view");
    rig_end();
    assert_log("-1 unlabel");
}

TEST(early_views_wait_for_their_own_context_in_order_and_may_be_disabled_meanwhile) {
    keel_context *root = watch(rig_begin(), (keel_mediator_desc){.on_enable = on});
    keel_scope first = rig_scope(rig.top), second = rig_scope(rig.top), level = rig_scope(rig.top);
    require(add(1, second) && add(2, first) && add(3, first));
    require(keel_context_enable_view(root, &coins[2], false) &&
            keel_context_remove_view(root, &coins[3]));
    require(!keel_context_of(root, &coins[1]) && keel_context_start(root));
    assert_log("+1 on +2");

    keel_context *nested = rig_nest(root, level);
    require(add(4, rig_scope(level)) && keel_context_start(rig_nest(root, rig_scope(rig.top))));
    assert_log("");
    require(keel_context_start(nested) && keel_context_of(root, &coins[4]) == nested);
    assert_log("+4 on");
    rig_end();
    assert_log("-4 -2 -1");
}

TEST(a_view_with_no_context_above_it_is_registered_when_one_is_attached) {
    rig_begin();
    keel_context_destroy(rig.root);
    rig.root = keel_context_create(&(keel_context_desc){.diag = &rig.diag});
    keel_scope level = rig_scope(rig.top), deep = level;
    for (int i = 0; i < 150; i++) deep = rig_scope(deep);
    require(keel_context_start(watch(rig.root, (keel_mediator_desc){0})));
    require(add(1, deep) && add(2, level) && add(3, rig.top));
    assert_log("");
    require(keel_context_attach(rig.root, rig.tree, level));
    assert_log("+1 +2");
    rig_end();
    assert_log("-2 -1");
}

TEST(views_move_to_a_nearer_context_and_back_when_it_ends) {
    keel_context *root = watch(rig_begin(), (keel_mediator_desc){0});
    keel_scope level = rig_scope(rig.top);
    Board board = {0};
    require(keel_context_start(root) && add(1, level) && add(2, rig.top));
    keel_context_add_view(
        root, &(keel_context_view_desc){.scope = level, .type = T(Board), .object = &board});
    require(board.score == keel_get(root, T(Score)));
    assert_log("+1 +2");

    keel_context *nested = rig_nest(root, level);
    keel_bind_singleton(nested, T(Score));
    bind_labeller(nested);
    require(keel_context_start(nested) && board.score == keel_get(nested, T(Score)));
    assert_log("-1 label1");
    keel_context_destroy(nested);
    require(board.score == keel_get(root, T(Score)));
    assert_log("unlabel +1");
    rig_end();
}

TEST(a_view_that_has_been_moved_away_is_still_removed_exactly_once) {
    keel_context *root = rig_begin();
    keel_scope level = rig_scope(rig.top), actor = rig_scope(level);
    watch(rig_nest(root, level), (keel_mediator_desc){0});
    require(keel_context_start(root) && add(1, actor) && add(2, actor));
    require(keel_scope_move(rig.tree, actor, rig.top) && keel_context_remove_view(root, &coins[1]));
    assert_log("+1 +2 -1");
    rig_end();
    assert_log("-2");
}

static void subscribe(HOOK) {
    const Watcher *watcher = self;
    require(keel_scope_of(context, self).slot == keel_scope_of(context, watcher->view).slot);
    keel_listen(context, T(Ping), say_a, self);
    keel_listen_to_view(context, watcher->view, T(Ping), say_b, self);
}

static void forget(void *user UNUSED, void *owner) { note(owner == &coins[1] ? "view" : "owner"); }

TEST(a_mediators_listeners_and_timers_end_with_it) {
    keel_context *root = watch(rig_begin(), (keel_mediator_desc){.on_register = subscribe});
    keel_context_on_owner_end(root, forget, NULL);
    require(keel_context_start(root) && add(1, rig_scope(rig.top)));
    require(keel_context_enable_view(root, &coins[1], false) && ping(root, 1));
    keel_dispatch_on_view(root, &coins[1], T(Ping), &(Ping){2});
    require(keel_context_remove_view(root, &coins[1]) && ping(root, 3));
    assert_log("a1 b2 -1 owner view");
    rig_end();
}

static void take(HANDLER) {
    Watcher *watcher = self;
    keel_context_remove_view(context, watcher->view);
    watcher->score->points++;
}

static void wait_to_be_taken(HOOK) {
    keel_listen_to_view(context, ((Watcher *)self)->view, T(Ping), take, self);
    subscribe(context, self);
}

TEST(a_listener_may_remove_the_view_that_it_is_hearing) {
    keel_context *root = watch(rig_begin(), (keel_mediator_desc){.on_register = wait_to_be_taken});
    require(keel_context_start(root) && add(1, rig.top));
    keel_dispatch_on_view(root, &coins[1], T(Ping), &(Ping){1});
    assert_log("-1");
    require(((Score *)keel_get(root, T(Score)))->points == 1);
    rig_end();
}

TEST(a_mediator_that_cannot_be_injected_spoils_nothing_for_the_next_view) {
    keel_context *root = watch(rig_begin(), (keel_mediator_desc){0});
    keel_unbind(root, T(Score), NULL);
    assert_refused(keel_context_start(root), "Score is not bound (Watcher.score -> Score)");
    keel_bind_singleton(root, T(Score));
    require(keel_context_start(root) && keel_unbind(root, T(Score), NULL));
    assert_refused(add(1, rig.top), "keel_context_add_view: Score is not bound");
    keel_bind_singleton(root, T(Score));
    require(add(2, rig.top) && keel_context_remove_view(root, &coins[1]));
    rig_end();
    assert_log("+2 -2");
}

static void flip(HOOK) { keel_context_enable_view(context, ((Watcher *)self)->view, false); }
static void flop(HOOK) { keel_context_enable_view(context, ((Watcher *)self)->view, true); }

TEST(mediators_that_set_each_other_off_are_stopped) {
    watch(rig_begin(), (keel_mediator_desc){.on_enable = flip, .on_disable = flop});
    require(keel_context_start(rig.root) && add(1, rig.top));
    assert_error("keel_context_enable_view: Coin is nested 100 calls deep");
    rig_end();
}

enum { SCOPES = 6, COINS = 12 };

/* Every hook does something at random to the views and contexts. */
static struct {
    uint64_t seed;
    int moves_left, registered;
    keel_scope scopes[SCOPES];
    keel_context *contexts[SCOPES];
    Coin *coins[COINS];
} storm;

static void gust(HOOK);
static void storm_in(HOOK);
static void storm_out(HOOK);

static void toggle_context(size_t i) {
    keel_context *context = storm.contexts[i];
    storm.contexts[i] = context ? NULL : rig_nest(rig.root, storm.scopes[i]);
    keel_context_destroy(context);
    if (!context) keel_context_start(storm.contexts[i]);
}

static void toggle_coin(size_t i, keel_scope scope) {
    Coin *coin = storm.coins[i];
    storm.coins[i] = coin ? NULL : calloc(1, sizeof *coin);
    if (!coin) {
        keel_context_add_view(rig.root,
                              &(keel_context_view_desc){scope, T(Coin), storm.coins[i], false});
        return;
    }
    keel_context_remove_view(rig.root, coin);
    require(coin->item.id == 0);
    free(coin);
}

static void gust(HOOK) {
    if (storm.moves_left-- <= 0) return;
    size_t coin = test_below(&storm.seed, COINS), scope = test_below(&storm.seed, SCOPES);
    size_t move = test_below(&storm.seed, 5);
    if (move == 0) {
        toggle_context(scope);
    } else if (move == 1 && storm.coins[coin]) {
        keel_context_enable_view(rig.root, storm.coins[coin], scope % 2);
    } else {
        toggle_coin(coin, storm.scopes[scope]);
    }
}

/* A coin's id counts its mediators. */
static void storm_in(HOOK) {
    require(++((Watcher *)self)->view->item.id == 1);
    storm.registered++;
    gust(context, self);
}

static void storm_out(HOOK) {
    require(--((Watcher *)self)->view->item.id == 0);
    gust(context, self);
}

TEST(whatever_the_hooks_do_each_view_has_one_mediator_and_each_is_removed_once) {
    watch(rig_begin(),
          (keel_mediator_desc){NULL, NULL, gust, storm_in, gust, gust, .on_remove = storm_out});
    keel_bind_mediator(rig.root, &(keel_mediator_desc){T(Coin), T(Labeller), gust, gust, gust, gust,
                                                       .on_remove = gust});
    require(keel_context_start(rig.root));
    storm.seed = 11;
    for (int i = 0; i < SCOPES; i++) storm.scopes[i] = rig_scope(storm.scopes[i / 2]);
    for (int round = 0; round < 5000; round++) {
        storm.moves_left = 1 + round % 12;
        gust(NULL, NULL);
        for (int i = 0; i < COINS; i++) require(!storm.coins[i] || storm.coins[i]->item.id == 1);
    }
    storm.moves_left = 0;
    rig_end();
    require(storm.registered > 2000);
    for (int i = 0; i < COINS; i++) {
        require(!storm.coins[i] || storm.coins[i]->item.id == 0);
        free(storm.coins[i]);
    }
}

TEST(a_wrong_mediator_or_view_is_refused_by_name) {
    keel_context *root = watch(rig_begin(), (keel_mediator_desc){0});
    keel_mediator_desc desc = {.view = T(Coin)};
    assert_refused(keel_bind_mediator(root, &desc), "needs a .view and a .type");
    desc.type = T(Coin);
    assert_refused(keel_bind_mediator(root, &desc), "keel_bind_mediator: Coin cannot be its own");
    desc.type = T(Watcher);
    assert_refused(keel_bind_mediator(root, &desc), "Watcher, as a mediator of Coin, is bound");
    keel_scope gone = rig_scope(rig.top);
    keel_scope_destroy(rig.tree, gone);
    assert_refused(add(1, gone), "keel_context_add_view: the scope of the Coin has been destroyed");
    require(add(1, rig.top));
    assert_refused(add(1, rig.top), "keel_context_add_view: the Coin is a view already");
    assert_refused(keel_context_enable_view(root, &coins[2], true),
                   "keel_context_enable_view: the object is not");
    rig_end();
}
