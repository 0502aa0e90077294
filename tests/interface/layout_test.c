/* Where widgets go, what they show, and the mistakes in them. */
#include "menu.h"

#include "kit/interface/screen.h"
#include "support/command.h"

#define ROOT(fields) SCENE "   ui:\n    interface: {" fields "}\n    children:\n"

TEST(a_row_shares_what_is_left_among_those_that_grow) {
    play *game = menu_open(ROOT("layout: row, anchor: top_left, width: 400, padding: [10, 5], gap: "
                                "20") "     a: {interface: {width: 40, height: 30}}\n"
                                      "     b: {interface: {grow: 1, height: 10}}\n"
                                      "     c: {interface: {grow: 2, height: 20}}\n");
    assert_rect(game, "ui", "24 24 400 40");
    assert_rect(game, "ui/a", "34 29 40 30");
    assert_rect(game, "ui/b", "94 39 100 10");
    assert_rect(game, "ui/c", "214 34 200 20");
    keel_node_set(game->world, play_node(game, "ui/a"), "visible", keel_bool(false));
    play_run(game, 1);
    assert_rect(game, "ui/b", "34 34 120 10");
    keel_node b = play_node(game, "ui/b");
    keel_scope_move(game->tree, b, play_node(game, "ui"));
    assert_rect(game, "ui/c", "34 29 240 20");
    play_close(game);
}

TEST(anchors_keep_to_the_picture_and_columns_stretch) {
    play *game = menu_open(
        ROOT("justify: end") "     a: {interface: {anchor: bottom_right, width: 50, height: 20}}\n"
                             "     b: {interface: {anchor: center, width: 80, height: 20, offset: "
                             "[5, -5]}}\n"
                             "     c: {interface: {height: 30}}\n");
    assert_rect(game, "ui", "0 0 1280 720");
    assert_rect(game, "ui/a", "1206 676 50 20");
    assert_rect(game, "ui/b", "605 345 80 20");
    assert_rect(game, "ui/c", "24 666 1232 30");
    play_close(game);
}

TEST(text_wraps_and_is_laid_out_again_only_when_something_changes) {
    play *game = menu_open(
        ROOT("anchor: top_left, width: 150") "     a: {interface: {text: '= if(n > 1, \"one two "
                                             "three four five\", \"one\")'}}\n"
                                             "     b: {interface: {text: \"x\\ny\\nz\"}}\n");
    const keel_screen *screen = keel_world_plugin(game->world, KEEL_TYPE_OF(keel_screen));
    uint64_t layouts = screen->layouts;
    play_run(game, 20);
    assert_int_equal(screen->layouts, layouts);
    assert_rect(game, "ui/a", "24 24 150 29");
    keel_scope_put(game->tree, keel_tree_root(game->tree), "n", keel_number(2));
    play_run(game, 20);
    assert_int_equal(screen->layouts, layouts + 1);
    assert_rect(game, "ui/a", "24 24 150 58");
    assert_rect(game, "ui/b", "24 94 150 87");
    play_close(game);
}

TEST(a_project_without_widgets_loads_no_font) {
    play *game = menu_open(SCENE "   box: {model: {shape: box}}\n");
    const keel_screen *screen = keel_world_plugin(game->world, KEEL_TYPE_OF(keel_screen));
    assert_null(screen->fonts.library);
    assert_int_equal(screen->layouts, 0);
    play_close(game);
}

TEST(chinese_needs_a_font_that_has_it_and_wraps_without_spaces) {
    play *game = menu_open(SCENE "   a: {interface: {text: 你好世界你好世界, width: 90}}\n");
    assert_contains(play_heard(game), "no character U+4F60");
    menu_add_chinese(game->folder);
    require(play_edit(game, MAIN_FILE,
                      SCENE "   a: {interface: {text: 你好世界你好世界, width: 90},"
                            " style: {font: {fallback: chinese.ttf}}}\n"));
    assert_rect(game, "a", "24 24 90 58");
    require(!play_edit(game, "chinese.ttf", "spoilt"));
    assert_contains(play_heard(game), "cannot use the font");
    play_run(game, 1);
    assert_rect(game, "a", "24 24 90 58");
    play_close(game);
}

TEST(styles_are_inherited_follow_expressions_and_reload) {
    const char *file = SCENE "   theme:\n    style: {size: = n * 10}\n    children:\n"
                             "     a: {interface: {type: button, text: x, width: 90%s}}\n";
    play *game = menu_open(test_format(file, ""));
    assert_rect(game, "theme/a", "24 24 90 37");
    keel_scope_put(game->tree, keel_tree_root(game->tree), "n", keel_number(2));
    play_run(game, 1);
    assert_rect(game, "theme/a", "24 24 90 50");
    require(play_edit(game, MAIN_FILE, test_format(file, ", padding: 0")));
    assert_rect(game, "theme/a", "24 24 90 26");
    play_close(game);
}

TEST(a_state_shows_its_own_style) {
    play *game = play_start(
        play_project(
            "", SCENE
            "   a:\n    interface: {type: bar, anchor: fill, disabled: = tick > 1}\n"
            "    style: {background: '#ff0000', radius: 0, disabled: {background: '#00ff00'}}\n"),
        "gl");
    play_run(game, 1);
    assert_int_equal(play_pixel(game, -9.9, 9.9), 0xff0000);
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 0, 0), 0x00ff00);
    play_close(game);
}

TEST(check_finds_bad_files_and_fields_in_unused_configs) {
    const char *folder =
        play_project("", "font: {Bad: {file: bad.ttf}}\n"
                         "cursor: {Bad: {image: bad.png}, None: {}}\n"
                         "interface: {A: {type: slider, min: 2}, B: {checked: true}}\n");
    test_write(folder, "bad.ttf", "not a font");
    test_write(folder, "bad.png", "not a picture");
    const char *said = assert_status(test_keel("check", folder), 1).err;
    assert_contains(said, "main.yaml:1:20: error: cannot use the font \"bad.ttf\"");
    assert_contains(said, "main.yaml:2:23: error:");
    assert_contains(said, "a cursor needs an \"image\"");
    assert_contains(said, "must be more than \"min\"");
    assert_contains(said, "set \"type\" to toggle");
}

TEST(any_tree_of_widgets_has_whole_finite_rectangles) {
    static const char *const fields[] = {
        "type: slider", "type: field",  "type: panel",     "type: toggle",      "type: bar",
        "layout: row",  "grow: 1",      "width: 3",        "height: 100000",    "padding: 900",
        "anchor: fill", "anchor: node", "justify: spread", "text: 'שלום é-x  '"};
    const char *config = "actor:\n A9: {}\n";
    uint64_t seed = 8;
    for (int i = 0; i < 9; i++)
        config = test_format("%s A%d: {children: {a: {use: A%d, interface: {%s}}, b: {use: A%d, "
                             "interface: {%s}}}}\n",
                             config, i, i + 1, fields[test_below(&seed, KEEL_COUNT(fields))], i + 1,
                             fields[test_below(&seed, KEEL_COUNT(fields))]);
    play *game = menu_open(test_format("%s" SCENE "   ui: A2\n", config));
    play_heard(game); /* The font has no Hebrew. */
    const keel_type *type = KEEL_TYPE_OF(keel_widget);
    for (keel_node at = {0}; (at = keel_find_with(game->world, type, at)).slot;) {
        keel_rect rect = keel_widget_rect(game->world, at);
        require(isfinite(rect.x + rect.y) && rect.width >= 0 && rect.height >= 0);
        require(rect.x == floorf(rect.x) && rect.height == floorf(rect.height));
    }
    play_close(game);
}
