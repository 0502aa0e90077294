/* Saves that someone has edited, and given a right checksum. */
#include "saves/saves.h"

#include "snapshot/encoding.h"
#include "vfs/disk.h"

#include <keel/kit/physics.h>

typedef struct {
    play *game;
    keel_snapshot *snapshot;
} tampering;

static void ring(void *owner, keel_timer timer) { (void)owner, (void)timer; }

static void no_bindings(keel_context *context) { (void)context; }

/* Runs the scene for three ticks, with a repeating timer, and opens its save. */
static tampering begin(const char *config) {
    const char *project = play_project("input: {actions: {jump: [space]}}", config);
    play *game = saves_start((keel_app_desc){.project = project, .game = no_bindings});
    keel_loop_every(keel_app_loop(game->app), 0.02, ring, NULL);
    play_run(game, 3);
    const char *path = saves_path("honest");
    keel_text bytes = {0};
    require(keel_app_save(game->app, path) && keel_disk_read(path, &bytes) == 0);
    keel_snapshot *snapshot = keel_snapshot_decode(bytes.bytes, bytes.size, path, NULL);
    keel_text_free(&bytes);
    return (tampering){game, snapshot};
}

static keel_datum *search(const keel_datum *within, const char *name) {
    KEEL_EACH_MEMBER (member, within) {
        keel_datum *found =
            keel_same(member->name, name) ? (keel_datum *)member : search(member, name);
        if (found) return found;
    }
    return NULL;
}

/* The first value called `name`, at any depth in the first that is called `within`. */
static keel_datum *part(tampering t, const char *within, const char *name) {
    keel_datum *found = search(search(&t.snapshot->root, within), name);
    require(found);
    return found;
}

static void set(keel_datum *datum, keel_value value) {
    datum->form = KEEL_DATUM_VALUE;
    datum->value = value;
}

/* Loads it, runs on whatever came of that, and returns what was said. */
static const char *load(tampering t, bool is_taken) {
    keel_text bytes = {0};
    keel_snapshot_encode(t.snapshot, &bytes);
    const char *folder = test_folder();
    test_write_bytes(folder, "edited", bytes.bytes, bytes.size);
    keel_text_free(&bytes);
    keel_snapshot_destroy(t.snapshot);
    assert_int_equal(saves_load(t.game, test_format("%s/edited", folder)), is_taken);
    play_run(t.game, 2);
    return play_heard(t.game);
}

TEST(a_timer_that_would_fire_without_end_is_refused) {
    static const struct {
        const char *within, *name;
        double number;
    } edits[] = {
        {"timers", "start", -1e300}, {"loop", "timers_now", 1e300}, {"timers", "fired", 1e19}};
    for (size_t i = 0; i < KEEL_COUNT(edits); i++) {
        tampering t = begin(SCENE "   a: {}\n");
        keel_datum *datum = part(t, edits[i].within, edits[i].name);
        if (datum->form == KEEL_DATUM_UNSIGNED) {
            datum->whole = (uint64_t)edits[i].number;
        } else {
            set(datum, keel_number(edits[i].number));
        }
        assert_contains(load(t, false), "the stored clocks and timers make no sense");
        play_close(t.game);
    }
}

TEST(a_timers_clock_cannot_jump_ahead_of_its_timers) {
    tampering t = begin(SCENE "   a: {}\n");
    keel_put_number(part(t, "loop", "timers_clock"), "origin", 1e12);
    assert_contains(load(t, false), "the stored clocks and timers make no sense");
    play_close(t.game);
}

TEST(a_time_that_is_no_number_is_refused) {
    tampering t = begin(SCENE "   a: {}\n");
    set(part(t, "world", "time"), keel_number(NAN));
    assert_contains(load(t, false), "its clock or its seed is not a number");
    play_close(t.game);
}

#define CRATE SCENE "   crate: {model: {shape: box}, body: {mass: 3}}\n"

TEST(a_field_of_keels_that_is_out_of_its_range_is_reset) {
    tampering t = begin(CRATE);
    keel_put_number(part(t, "components", "keel_body"), "mass", -1);
    keel_datum *role = part(t, "colliders", "role");
    role->form = KEEL_DATUM_UNSIGNED;
    role->whole = 4000;
    const char *said = load(t, true);
    assert_contains(said, "keel_body.mass is out of its range, so it is reset");
    assert_contains(said, "keel_collider.role is out of its range, so it is reset");
    assert_near(play_number(t.game, "crate", "body.mass"), 3, 0);
    play_close(t.game);
}

TEST(a_node_gets_one_collider_however_many_are_listed) {
    tampering t = begin(CRATE);
    keel_datum *colliders = part(t, "keel_physics", "colliders");
    keel_put_copy(colliders, NULL, keel_first(colliders));
    load(t, true);
    keel_node found[2];
    keel_overlap_desc everywhere = {.size = {9, 9, 9}};
    keel_destroy(t.game->world, play_node(t.game, "crate"));
    play_run(t.game, 2);
    assert_int_equal(keel_find_overlaps(t.game->world, &everywhere, found, 2), 0);
    play_close(t.game);
}

TEST(the_engines_services_cannot_be_unbound) {
    tampering t = begin(SCENE "   a: {symbols: {n: 0}, on: {pressed jump: {set: {n: 1}}}}\n");
    keel_datum *gone = keel_put_list(part(t, "wiring", "contexts")->first, "gone");
    part(t, "contexts", "gone")->name = "was_gone";
    gone->name = "gone";
    keel_put_text(gone, NULL, "binding keel_loop ");
    keel_put_text(gone, NULL, "binding keel_world ");
    load(t, true);
    keel_app_set_action(t.game->app, "jump", true);
    play_run(t.game, 1);
    assert_near(play_symbol(t.game, "a", "n"), 1, 0);
    play_close(t.game);
}

TEST(a_tween_of_a_text_is_dropped) {
    tampering t = begin(SCENE "   a: {symbols: {n: 0}, on: {start: {tween: {to: {n: 9}}}}}\n");
    set(part(t, "tweens", "to"), keel_string("far"));
    assert_string_equal(load(t, true), "");
    assert_near(play_symbol(t.game, "a", "n"), 0, 0.1);
    play_close(t.game);
}

TEST(a_handler_that_lacks_one_of_its_names_is_dropped) {
    tampering t =
        begin("event: {hurt: {fields: {damage: 1}}}\n" SCENE "   a:\n    symbols: {n: 0}\n"
              "    on: {start: {send: hurt}, hurt: [{wait: 0.06}, {set: {n: = damage}}]}\n");
    keel_datum *names = part(t, "keel_handling", "names");
    KEEL_EACH_MEMBER (name, names) set(search(name, "name"), (keel_value){0});
    assert_string_equal(load(t, true), "");
    play_run(t.game, 5);
    assert_near(play_symbol(t.game, "a", "n"), 0, 0);
    play_close(t.game);
}

#define LEVEL SCENE "   level: {ground: {rows: ., legend: {.: {floor: {}}}}}\n"

/* The new tile, in a legend that has only that. */
static keel_datum *put_legend(tampering t, const char *key) {
    keel_datum *legend = keel_put_list(part(t, "components", "keel_ground"), "legend");
    keel_datum *entry = keel_put_group(legend, NULL);
    keel_put_text(entry, "key", key);
    return keel_put_group(entry, "value");
}

TEST(an_actor_cannot_be_made_up) {
    tampering t = begin(LEVEL);
    keel_put_unsigned(keel_put_group(put_legend(t, "."), "place"), "#", 1);
    assert_contains(load(t, true), "keel_tile.place has changed its type, so it is reset");
    play_close(t.game);
}

TEST(a_key_or_a_listed_text_cannot_be_missing) {
    tampering t = begin(LEVEL);
    put_legend(t, NULL);
    keel_put_text(keel_put_list(part(t, "components", "keel_ground"), "rows"), NULL, NULL);
    const char *said = load(t, true);
    assert_contains(said, "keel_ground.legend has changed its type, so it is reset");
    assert_contains(said, "keel_ground.rows has changed its type, so it is reset");
    play_close(t.game);
}

/* What goes wrong without this is a leak, which the sanitizers see. */
TEST(only_the_outermost_behaviour_is_given_a_state) {
    tampering t = begin(SCENE "   a: {behavior: {steps: [{wait: 9}]}}\n");
    keel_datum *behavior = part(t, "components", "keel_behavior");
    keel_datum *inner = keel_put_group(keel_put_list(behavior, "steps"), NULL);
    keel_put_unsigned(inner, "#", 1);
    keel_put_copy(inner, "state", keel_get_member(behavior, "state"));
    assert_string_equal(load(t, true), "");
    play_close(t.game);
}
