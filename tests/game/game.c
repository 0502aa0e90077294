#include "game/game.h"

const char *game_with(const char *children, const char *code) {
    const char *project = test_folder();
    test_write(project, "keel.yaml", "");
    test_write(project, "config/main.yaml",
               test_format("scene:\n  Main:\n    children: {%s}\n", children));
    test_write(project, "src/game.c", test_format("#include <keel/keel.h>\n%s", code));
    return project;
}

const char *game_new(void) {
    const char *project = test_format("%s/my game", test_folder());
    assert_status(test_keel("new", project), 0);
    return project;
}

test_process game_start(const char *const *words, const char *const *settings) {
    const char *all[8] = {"CC=" GAME_COMPILER, "CFLAGS=" GAME_FLAGS, "LDFLAGS="};
    for (size_t i = 0; settings && settings[i]; i++) {
        require(i < 4);
        all[3 + i] = settings[i];
    }
    return test_start(words, all);
}

test_outcome game_run(const char *project, int frames) {
    return game_keel("run", project, "--renderer", "null", "--frames", test_format("%d", frames));
}

json_t *game_play(const char *project, const char *script, int frames) {
    const char *folder = test_folder();
    test_write(folder, "script", script);
    test_outcome ran = assert_status(game_keel("run", project, "--renderer", "null", "--input",
                                               test_format("%s/script", folder), "--frames",
                                               test_format("%d", frames), "--dump", "-"),
                                     0);
    assert_string_equal(ran.err, "");
    json_t *dump = json_loads(ran.out, 0, NULL);
    json_t *nodes = json_incref(json_object_get(dump, "nodes"));
    json_decref(dump);
    require(nodes);
    return nodes;
}

void game_edit(const char *project, const char *path, const char *old, const char *new) {
    const char *text = test_read(project, path), *at = strstr(text, old);
    if (!at || strstr(at + 1, old))
        test_fail(__FILE__, __LINE__, "%s does not have exactly one:\n%s", path, old);
    test_write(project, path,
               test_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

double game_x_of(const json_t *nodes, const char *path) {
    const json_t *position = json_object_get(json_object_get(nodes, path), "world_position");
    require(position);
    return json_number_value(json_array_get(position, 0));
}

size_t game_coins_left(const json_t *nodes) {
    size_t count = 0;
    for (int i = 0; i < 8; i++) count += json_object_get(nodes, test_format("coin[%d]", i)) != NULL;
    return count;
}

/* Out to the ring of coins, and then along seven of its eight sides. */
const char *game_lap(void) {
    const char *script = "ticks:\n  1: {move_x: 1}\n";
    for (int side = 0; side < 7; side++) {
        double heading = (side + 2.5) * M_PI / 4;
        script = test_format("%s  %d: {move_x: %.3f, move_y: %.3f}\n", script, 49 + side * 37,
                             cos(heading), sin(heading));
    }
    return test_format("%s  308: {move_x: 0, move_y: 0}\n", script);
}
