/* Tile maps: what they draw, place and collide as, and their mistakes. */
#include <keel/keel.h>

#include "app/snapshot/snapshot.h"
#include "support/command.h"
#include "support/play.h"

#define COIN \
    "actor:\n Coin: {tags: [coin], model: {shape: sphere}, position: '= vec3(0, 1 + time, 0)'}\n"
#define LEGEND "  legend: {'#': {wall: {}, height: 2}, .: {floor: {}}, c: Coin}\n"

/* The rows of a block begin on line 5, in column 4. */
static const char *level(const char *rows) {
    return test_format(
        "ground:\n Map:\n" LEGEND "  rows: %s\n" COIN SCENE "   level: {ground: Map}\n", rows);
}

static size_t count_tagged(const play *game, const char *tag) {
    size_t count = 0;
    for (keel_node at = {0}; (at = keel_find_tagged(game->world, tag, at)).slot;) count++;
    return count;
}

static bool has_coin(const play *game, float x, float z) {
    for (keel_node at = {0}; (at = keel_find_tagged(game->world, "coin", at)).slot;) {
        keel_vec3 place = keel_node_world_position(game->world, at);
        if (place.x == x && place.z == z) return true;
    }
    return false;
}

/* Of the highest solid thing there, or -1. */
static double height_at(const play *game, float x, float z) {
    keel_hit hit;
    keel_ray down = {{x, 10, z}, {0, -1, 0}, 0};
    return keel_cast_solid_ray(game->world, down, NULL, &hit) ? hit.point.y : -1;
}

TEST(a_block_and_a_list_of_rows_make_the_same_map) {
    play *block = play_open(level("|\n   ###\n   .c#"));
    play *list = play_open(level("['###', .c#]"));
    assert_string_equal(play_dump(block), play_dump(list));
    assert_at(block, "level/at_1_1/Coin", 1, 1, 1);
    assert_at(block, "level/tiles/floor_1_1", 1, -0.125, 1);
    assert_at(block, "level/tiles/wall_2_0", 2, 0.875, 0);
    assert_string_equal(keel_tile_at(block->world, (keel_vec3){1.4F, 0, 0.6F}), "c");
    assert_null(keel_tile_at(block->world, (keel_vec3){2.6F, 0, 0}));
    play_run(block, 60);
    assert_at(block, "level/at_1_1/Coin", 1, 2, 1);
    play_close(block);
    play_close(list);
}

TEST(equal_tiles_are_one_draw) {
    play *game = play_open(SCENE "   level:\n    ground:\n     legend: {█: {wall: {}}, ·: {floor: "
                                 "{shape: plane}}}\n     rows: [█████, █···█, █████]\n");
    play_run(game, 1);
    play_draw(game, 1);
    assert_int_equal(game->instance_count, 15);
    assert_int_equal(game->draws, 2);
    play_close(game);
}

TEST(random_maps_are_solid_just_where_their_tiles_are) {
    uint64_t seed = 1;
    for (int round = 0; round < 5; round++) {
        char cells[6][8] = {0};
        for (int i = 0; i < 42; i++) cells[i / 7][i % 7] = "#.. "[test_below(&seed, 4)];
        play *game =
            play_open(level(test_format("['%s', '%s', '%s', '%s', '%s', '%s']", cells[0], cells[1],
                                        cells[2], cells[3], cells[4], cells[5])));
        play_run(game, 1);
        for (int row = 0; row < 6; row++) {
            for (int x = 0; x < 7; x++) {
                double want = cells[row][x] == '#' ? 2 : cells[row][x] == '.' ? 0 : -1;
                assert_near(height_at(game, (float)x + 0.45F, (float)row - 0.45F), want, 1e-4);
            }
        }
        play_close(game);
    }
}

TEST(edges_face_other_tiles_and_cases_are_turned_to_fit) {
    play *game = play_open(
        SCENE "   level:\n    ground:\n     rows: ['.,,#', '..##']\n     legend:\n"
              "      .: {floor: {}, edge: {}}\n      ',': {floor: {}, edge: {}, priority: 1}\n"
              "      '#': {wall: {}, cases: [{same: [n, e], model: {shape: cone}}]}\n");
    assert_at(game, "level/tiles/west_1_0", 0.5, 0.05, 0);
    assert_near(play_number(game, "level/tiles/west_1_0", "rotation.y"), -270, 0);
    require(play_has(game, "level/tiles/north_0_0"));
    require(!play_has(game, "level/tiles/east_0_0") && !play_has(game, "level/tiles/east_1_0"));
    require(!play_has(game, "level/tiles/east_2_0"));
    keel_shape shape = KEEL_SHAPE_PLANE;
    keel_node_model(game->world, play_node(game, "level/tiles/wall_3_1"), &shape);
    assert_int_equal(shape, KEEL_SHAPE_CONE);
    assert_near(play_number(game, "level/tiles/wall_3_1", "rotation.y"), -270, 0);
    keel_node_model(game->world, play_node(game, "level/tiles/wall_3_0"), &shape);
    assert_int_equal(shape, KEEL_SHAPE_BOX);
    play_close(game);
}

TEST(an_actor_stands_on_the_floor_that_is_round_it) {
    play *game = play_open(SCENE "   level:\n    ground:\n     rows: ['c#.gcg']\n     legend:\n"
                                 "      {'#': {wall: {}}, .: {floor: {}}, g: {floor: {shape: "
                                 "plane}}, c: {place: {}}}\n");
    assert_at(game, "level/tiles/floor_0_0", 0, -0.125, 0);
    assert_at(game, "level/tiles/floor_4_0", 4, 0, 0);
    play_close(game);
}

TEST(a_start_moves_a_node_onto_a_floor_that_holds_it) {
    play *game = play_open(
        SCENE "   player: {position: [0, 2, 0], character: {size: 1, walk: [3, 0, 0]}}\n"
              "   level:\n    position: [10, 0, 0]\n    ground:\n     tile_size: 2\n"
              "     rows: ['#P.#']\n"
              "     legend: {'#': {wall: {}, height: 3}, .: {floor: {}}, P: {start: /player}}\n");
    assert_at(game, "player", 12, 2, 0);
    play_run(game, 120);
    keel_vec3 at = keel_node_world_position(game->world, play_node(game, "player"));
    assert_near(at.x, 14.5, 0.05);
    assert_near(at.y, 0.5, 0.05);
    play_close(game);
}

TEST(an_edit_changes_the_map_and_revives_nothing) {
    play *game = play_open(level("[ccc., ....]"));
    keel_node kept = play_node(game, "level/at_2_0/Coin");
    keel_destroy(game->world, play_node(game, "level/at_1_0/Coin"));
    require(play_edit(game, MAIN_FILE, level("['ccc#', ...c]")));
    assert_int_equal(count_tagged(game, "coin"), 3);
    require(!has_coin(game, 1, 0) && has_coin(game, 3, 1));
    require(play_has(game, "level/tiles/wall_3_0") && !play_has(game, "level/tiles/floor_3_0"));
    play_run(game, 1);
    assert_near(height_at(game, 3, 0), 2, 1e-4);

    /* A new first row and column shift everything. */
    require(play_edit(game, MAIN_FILE, level("[....., '.ccc#', ....c]")));
    require(has_coin(game, 1, 1) && !has_coin(game, 2, 1) && has_coin(game, 3, 1));
    assert_near(keel_node_world_position(game->world, kept).z, 1, 0);

    /* The one that was taken is moved, and another is struck out. */
    require(play_edit(game, MAIN_FILE, level("[c...., '.c.c#', ....c]")));
    assert_int_equal(count_tagged(game, "coin"), 3);
    require(play_edit(game, MAIN_FILE, level("[c...., '.c..#', ....c]")));
    require(!keel_scope_exists(game->tree, kept));
    require(play_edit(game, MAIN_FILE, SCENE "   level: {}\n"));
    require(!keel_scope_first_child(game->tree, play_node(game, "level")).slot);
    play_run(game, 1);
    assert_near(height_at(game, 0, 0), -1, 0);
    play_close(game);
}

static const char *styled(const char *shape, int size) {
    return test_format(SCENE "   level:\n    ground:\n     rows: cc\n     legend:\n"
                             "      .: {floor: {shape: %s}}\n"
                             "      c: {place: {tags: [coin], scale: %d, symbols: {worth: 1}}}\n",
                       shape, size);
}

TEST(edits_reach_placed_actors_and_tiles_before_and_after_a_restore) {
    play *game = play_open(styled("box", 1));
    keel_node coin = play_node(game, "level/at_0_0/node");
    keel_scope_put(game->tree, coin, "worth", keel_number(7));
    keel_destroy(game->world, play_node(game, "level/at_1_0/node"));
    for (int size = 2; size < 4; size++) {
        require(play_edit(game, MAIN_FILE, styled(size == 2 ? "plane" : "box", size)));
        assert_at(game, "level/tiles/floor_0_0", 0, size == 2 ? 0 : -0.125, 0);
        assert_near(keel_node_scale(game->world, coin).x, size, 0);
        assert_near(play_symbol(game, "level/at_0_0/node", "worth"), 7, 0);
        assert_int_equal(count_tagged(game, "coin"), 1);
        const char *before = play_dump(game);
        keel_snapshot *snapshot = keel_app_take(game->app, &game->diag);
        require(keel_app_restore(game->app, snapshot, &game->diag));
        keel_snapshot_destroy(snapshot);
        game->tree = keel_world_tree(game->world);
        assert_string_equal(play_dump(game), before);
    }
    play_close(game);
}

TEST(a_game_saved_before_an_edit_takes_the_new_map) {
    play *game = play_open(level("cc.."));
    keel_destroy(game->world, play_node(game, "level/at_0_0/Coin"));
    keel_snapshot *snapshot = keel_app_take(game->app, &game->diag);
    require(play_edit(game, MAIN_FILE, level("cc#c")));
    require(keel_app_restore(game->app, snapshot, &game->diag));
    keel_snapshot_destroy(snapshot);
    play_run(game, 2);
    require(!has_coin(game, 0, 0) && has_coin(game, 1, 0) && has_coin(game, 3, 0));
    assert_near(height_at(game, 2, 0), 2, 1e-4);
    play_close(game);
}

TEST(an_expression_can_open_a_gate) {
    play *game = play_open(SCENE "   level:\n    ground:\n     rows: .g.\n     legend:\n"
                                 "      .: {floor: {}}\n      g: {floor: {}, solid: = tick < 5}\n");
    keel_way way;
    const keel_way_desc across = {.to = {2, 0, 0}};
    play_run(game, 2);
    require(!keel_find_way(game->world, &across, &way));
    play_run(game, 5);
    require(keel_find_way(game->world, &across, &way));
    assert_near(height_at(game, 1, 0), 0, 1e-4);
    play_close(game);
}

static const char *checked(const char *config) {
    return assert_status(test_keel("check", play_project("", config)), 1).err;
}

TEST(a_ragged_row_or_a_stranger_is_blamed_at_its_line_and_column) {
    assert_contains(checked(level("|\n   ####\n   #..\n   ####")),
                    ":6:7: error: the map is ragged: row 2 has 3 characters, where others have 4");
    assert_contains(checked(level("|\n   #####\n   #..#\n   ####")), ":5:8: error: the map is rag");
    assert_contains(checked(level("|-  # x\n   ####\n   #.x#")),
                    ":6:6: error: \"x\" is not in the legend");
    assert_contains(checked(level("\n   - '..'\n   - \".é\"")), ":6:8: error: \"é\" is not in");
    assert_contains(checked(level("[..., .€.]")), ":4:16: error: \"€\" is not in");
    assert_contains(checked("ground:\n Unused:\n  legend: {é: {}}\n  rows: |\n   éé#\n"),
                    ":5:6: error: \"#\" is not in the legend; add it there in quotes");
}

TEST(mistakes_in_a_legend_are_found) {
    const char *said = checked("ground:\n Bad:\n  legend:\n   ab: {}\n   c: Con\n"
                               "   d: {like: z}\n   e: {floor: {}, like: d}\n" COIN);
    assert_contains(said, "did you mean \"Coin\"?");
    assert_contains(said, ":4:4: error: a key of the legend is one character");
    assert_contains(said, ":6:14: error: \"z\" is not in the legend");
    assert_contains(said, ":7:25: error: a tile that is like another");
}

TEST(a_bad_edit_leaves_the_map_running) {
    play *game = play_open(level("[cc, ..]"));
    require(!play_edit(game, MAIN_FILE, level("[cc, ., ..]")));
    assert_contains(play_heard(game), "ragged");
    play_run(game, 1);
    assert_int_equal(count_tagged(game, "coin"), 2);
    play_close(game);
}
