#include "support/test.h"

#include <keel/scope.h>

typedef struct {
    const char *message;
    int depth;
} Port;
KEEL_TYPE(Port, KEEL_FIELD(message, .scoped = true), KEEL_FIELD(depth, .scoped = true, .min = 0));

typedef struct {
    const char *heard;
    float wind;
    int depth;
} Boat;
KEEL_TYPE(Boat, KEEL_FIELD(heard, .bound = "message", .initial_text = "silence"),
          KEEL_FIELD(wind, .bound = "wind", .initial = 7), KEEL_FIELD(depth, .bound = "depth"));

static keel_diag diag;
static keel_tree *tree;
static keel_scope root;

static void begin(void) {
    tree = keel_tree_create(&diag);
    root = keel_tree_root(tree);
}

static void end_having_said(const char *said) {
    assert_said(&diag, said);
    require(*said || diag.count == 0);
    keel_tree_destroy(tree);
    keel_diag_clear(&diag);
}

static keel_scope child_of(keel_scope parent, const char *name) {
    return keel_scope_create(tree, &(keel_scope_desc){.parent = parent, .name = name});
}

static keel_scope boat_in(keel_scope parent, Boat *boat) {
    keel_type_init(KEEL_TYPE_OF(Boat), boat);
    return keel_scope_create(
        tree, &(keel_scope_desc){.parent = parent,
                                 .owner = {.type = KEEL_TYPE_OF(Boat), .object = boat}});
}

static double number(keel_scope scope, const char *name) {
    return keel_scope_get(tree, scope, name, keel_number(-1)).number;
}

static void put(keel_scope scope, const char *name, double value) {
    require(keel_scope_put(tree, scope, name, keel_number(value)));
}

typedef struct {
    int calls;
    char name[16];
    keel_value value;
} hearing;

static void hear(void *user, const char *name, keel_value value) {
    hearing *heard = user;
    heard->calls++;
    heard->value = value;
    snprintf(heard->name, sizeof heard->name, "%s", name);
}

TEST(a_child_has_what_its_parent_changed_and_announced) {
    begin();
    Port port = {"before test", 3};
    keel_scope parent = keel_scope_create(
        tree, &(keel_scope_desc){.owner = {.type = KEEL_TYPE_OF(Port), .object = &port}});
    Boat boat;
    boat_in(parent, &boat);
    assert_string_equal(boat.heard, "before test");
    port.message = "after test";
    keel_scope_refresh(tree, parent);
    assert_string_equal(boat.heard, "after test");
    require(boat.depth == 3);
    end_having_said("");
}

TEST(a_put_writes_through_to_a_scoped_field_within_its_range) {
    begin();
    Port port = {"", 3};
    keel_scope scope = keel_scope_create(
        tree, &(keel_scope_desc){.owner = {.type = KEEL_TYPE_OF(Port), .object = &port}});
    put(scope, "depth", 9);
    require(!keel_scope_put(tree, scope, "depth", keel_number(-2)));
    require(port.depth == 9 && number(scope, "depth") == 9);
    end_having_said("must be at least 0");
}

TEST(a_refresh_sees_a_field_that_went_back_or_a_text_that_changed_in_place) {
    begin();
    char text[] = "calm";
    Port ports[20];
    keel_scope scopes[20];
    for (size_t i = 0; i < 20; i++) {
        ports[i] = (Port){text, 3};
        scopes[i] = keel_scope_create(
            tree, &(keel_scope_desc){.owner = {.type = KEEL_TYPE_OF(Port), .object = &ports[i]}});
        if (i % 4) keel_scope_destroy(tree, scopes[i]);
    }
    text[0] = 'p';
    for (size_t i = 0; i < 20; i += 4) {
        put(scopes[i], "depth", 9);
        ports[i].depth = 3;
        keel_scope_refresh(tree, scopes[i]);
        require(number(scopes[i], "depth") == 3);
        assert_string_equal(keel_scope_get(tree, scopes[i], "message", keel_string("")).text,
                            "palm");
    }
    end_having_said("");
}

TEST(a_lookup_climbs_past_other_types_and_can_name_its_start) {
    begin();
    keel_scope row = child_of(root, "row"), post = child_of(row, "post");
    put(root, "wind", 1);
    put(row, "index", 2);
    put(post, "index", 3);
    keel_scope_put(tree, row, "wind", keel_string("gale"));
    require(number(post, "wind") == 1 && number(post, "Wind") == -1);
    assert_string_equal(keel_scope_get(tree, post, "wind", (keel_value){0}).text, "gale");
    require(number(post, "index") == 3 && number(post, "row:index") == 2 &&
            number(post, "post:index") == 3);
    require(number(post, "row:wind") == 1 && number(post, "ro:index") == -1 &&
            number(post, "app:index") == -1);
    end_having_said("");
}

TEST(a_bound_field_follows_the_nearest_symbol_and_returns_to_its_default) {
    begin();
    keel_scope bay = child_of(root, "bay"), sea = child_of(root, "sea");
    Boat boat;
    keel_scope own = boat_in(bay, &boat);
    require(boat.wind == 7);
    put(root, "wind", 1);
    require(boat.wind == 1);
    put(bay, "wind", 2);
    put(root, "wind", 3);
    require(boat.wind == 2);
    require(keel_scope_move(tree, own, sea) && boat.wind == 3);
    require(keel_scope_remove(tree, root, "wind") && boat.wind == 7);
    keel_scope_put(tree, sea, "message", keel_string("ahoy"));
    keel_scope_destroy(tree, sea);
    assert_string_equal(boat.heard, "silence");
    require(!keel_scope_exists(tree, own));
    end_having_said("");
}

TEST(a_listener_is_told_which_symbol_changed_and_only_of_changes) {
    begin();
    keel_scope bay = child_of(root, "bay");
    hearing wind = {0}, all = {0};
    keel_scope listening = keel_scope_listen(tree, bay, "wind", hear, &wind);
    keel_scope_listen(tree, bay, NULL, hear, &all);
    put(root, "wind", 0);
    put(root, "wind", 0);
    put(root, "tide", 1);
    require(wind.calls == 1 && wind.value.type == KEEL_NUMBER && all.calls == 0);
    put(bay, "fog", 0);
    put(bay, "rain", 4);
    require(all.calls == 2 && all.value.number == 4 && wind.calls == 1);
    keel_scope_remove(tree, bay, "fog");
    require(all.calls == 3 && all.value.type == KEEL_NONE);
    assert_string_equal(all.name, "fog");
    keel_scope_destroy(tree, listening);
    put(root, "wind", 5);
    require(wind.calls == 1 && !keel_scope_first_child(tree, bay).slot);
    end_having_said("");
}

TEST(nested_batches_tell_once_at_the_outermost_end) {
    begin();
    Boat boat;
    hearing heard = {0};
    keel_scope own = boat_in(root, &boat);
    keel_scope_listen(tree, own, "wind", hear, &heard);
    keel_tree_begin(tree);
    put(root, "wind", 1);
    keel_tree_begin(tree);
    put(root, "wind", 2);
    keel_tree_end(tree);
    require(number(own, "wind") == 2 && boat.wind == 7 && heard.calls == 0);
    keel_tree_end(tree);
    require(boat.wind == 2 && heard.calls == 1);
    keel_tree_end(tree);
    put(root, "wind", 3);
    require(heard.calls == 2);
    end_having_said("keel_tree_end has no keel_tree_begin");
}

static void destroy_scope(void *user, const char *name, keel_value value) {
    (void)name, (void)value;
    keel_scope_destroy(tree, *(keel_scope *)user);
}

static void raise_wind(void *user, const char *name, keel_value value) {
    (void)user;
    put(root, name, value.number + 1);
}

TEST(listeners_may_destroy_their_scope_and_cannot_loop_for_ever) {
    begin();
    keel_scope bay = child_of(root, "bay");
    keel_scope_listen(tree, bay, "wind", destroy_scope, &bay);
    keel_scope_listen(tree, bay, "wind", destroy_scope, &bay);
    put(root, "wind", 1);
    require(!keel_scope_exists(tree, bay) && diag.count == 0);
    keel_scope_listen(tree, root, "wind", raise_wind, NULL);
    put(root, "wind", 2);
    end_having_said("listeners were still changing");
}

TEST(a_scope_cannot_go_below_itself_and_a_stale_handle_finds_nothing) {
    begin();
    keel_scope bay = child_of(root, "bay"), boat = child_of(bay, "boat");
    require(!keel_scope_move(tree, bay, boat) && !keel_scope_destroy(tree, root));
    assert_said(&diag, "keel_scope_move cannot put a scope below itself");
    keel_scope_destroy(tree, boat);
    require(child_of(bay, "next").slot == boat.slot);
    require(!keel_scope_put(tree, boat, "wind", keel_number(1)));
    end_having_said("keel_scope_put was given a handle to something that has been destroyed");
}

static keel_value dredge(void *owner, const keel_value *arguments, size_t count) {
    return keel_number(((Port *)owner)->depth += count ? (int)arguments[0].number : 1);
}

TEST(an_owner_and_its_functions_are_found_from_below) {
    begin();
    Port port = {"", 3};
    const keel_scope_function functions[] = {{"dredge", dredge}};
    keel_scope own = keel_scope_create(
        tree,
        &(keel_scope_desc){.name = "port", .owner = {KEEL_TYPE_OF(Port), &port, functions, 1}});
    keel_scope below = child_of(own, NULL);
    keel_value result, metres = keel_number(2);
    require(keel_scope_call(tree, below, "port:dredge", &metres, 1, &result) && result.number == 5);
    require(keel_scope_owner(tree, below, KEEL_TYPE_OF(Port)) == &port &&
            !keel_scope_owner(tree, root, KEEL_TYPE_OF(Port)));
    require(!keel_scope_call(tree, below, "drege", NULL, 0, NULL));
    end_having_said("did you mean \"dredge\"?");
}

TEST(a_move_to_the_same_parent_makes_it_the_last_child) {
    begin();
    keel_scope bay = child_of(root, "bay"), sea = child_of(root, "sea");
    require(keel_scope_move(tree, bay, root) && keel_scope_move(tree, bay, root));
    assert_int_equal(keel_scope_first_child(tree, root).slot, sea.slot);
    assert_int_equal(keel_scope_next_sibling(tree, sea).slot, bay.slot);
    assert_int_equal(keel_scope_next_sibling(tree, bay).slot, 0);
    end_having_said("");
}
