/* Seeded requests to every route there is: mostly plausible ones, with some nonsense in them. */
#include "editor/desk.h"
#include "support/json.h"

#include <unistd.h>

#define SECRET "Sesame"
#define HIDDEN "kind: model\nshape: box\ndoc: " SECRET "\n"

#define CONFIG                                                                         \
    "material:\n Red: {color: \"#ff0000\", texture: red.png}\n"                        \
    "actor:\n Flag:\n  params:\n   speed: 2\n   Look: {paths: [model.material]}\n"     \
    "   Size: {choices: {Small: {scale: 0.5}, Big: {scale: 2}}}\n"                     \
    "  model: models/flag.yaml\n  rotation: = vec3(0, time * speed, 0)\n" SCENE CAMERA \
    "   flag: {use: Flag, with: {Look: Red}}\n   row: {use: Flag, repeat: 3}\n"        \
    "   rock: {model: Rock}\n  local:\n   model:\n    Rock: {shape: sphere}\n"

#define FILES                                                                                   \
    "'config/main.yaml', 'models/flag.yaml', 'keel.yaml', 'config/new.yaml', 'red.png', "       \
    "'src/hidden.yaml', './src//hidden.yaml', 'src\\\\hidden.yaml', '../outside/hidden.yaml', " \
    "'door/hidden.yaml', 'door/new.yaml', 'link.yaml', 'code/hidden.yaml', '.git/hidden.yaml'"

#define SUBJECTS                                                                             \
    "{'kind': 'scene', 'name': 'Main'}, {'kind': 'scene', 'name': 'Main'}, "                 \
    "{'kind': 'actor', 'name': 'Flag'}, {'kind': 'actor', 'name': 'Flag'}, "                 \
    "{'kind': 'material', 'name': 'Red'}, {'kind': 'model', 'name': 'models/flag.yaml'}, "   \
    "{'kind': 'model', 'name': 'Rock', 'owner': {'kind': 'scene', 'name': 'Main'}}, "        \
    "{'kind': 'settings', 'name': 'keel.yaml'}, {'kind': 'file', 'name': 'red.png'}, "       \
    "{'kind': 'model', 'name': 'link.yaml'}, {'kind': 'model', 'name': 'src/hidden.yaml'}, " \
    "{'kind': 'model', 'name': 'door/hidden.yaml'}, {'kind': 'file', 'name': 'door/hidden.yaml'}"

/* Likely values of each argument. A route ignores those that are not its own. */
static const char *const likely[][2] = {
    {"subject", SUBJECTS},
    {"copy", "null, null, " SUBJECTS},
    {"alone", "null, null, null, " SUBJECTS},
    {"owner", "null, null, null, {'kind': 'scene', 'name': 'Main'}"},
    {"file", "null, null, null, null, null, " FILES},
    {"name",
     "'New', 'Other', 'A/B', 'speed', 'Flag', 'a: b', 'n\\u00e9', 'models/new.yaml', " FILES},
    {"kind", "'actor', 'model', 'material', 'scene', 'texture', 'effect'"},
    {"use", "null, null, 'Flag', 'Red', 'models/flag.yaml', 'link.yaml'"},
    {"path", "'', 'position', 'position.x', 'scale', 'visible', 'model', 'model.material', "
             "'model.material.color', 'model.shape', 'color', 'texture', 'children', 'symbols', "
             "'children.flag', 'children.row.repeat', 'children.flag.with.speed', 'components', "
             "'children.rock.model.material.texture', 'params.speed', 'params.Size', 'with.Look', "
             "'mounts', 'mounts[0]', 'window.width', 'on.tick', 'on.tick[0]', 'light', 'body'"},
    {"value", "0, 2, -1.5, true, 'box', 'Red', 'Flag', '#00ff00', [1, 2, 3], {}, '= time', "
              "'red.png', 'link.yaml', 'src/hidden.yaml', 'a\\nb'"},
    {"expression",
     "null, null, null, 'time', 'speed * 2', 'vec3(1, index, 2)', '1 +', 'self.scale'"},
    {"declaration", "{'default': 1}, {'paths': ['scale']}, {'choices': {'A': {'scale': 1}}}"},
    {"key", "'flag', 'new', 'tick', 'a.b', 'wind'"},
    {"text", "'', 'actor: {Extra: {}}', 'kind: model\\nshape: cone', '{', 'a: &a [*a]'"},
    {"node", "null, '', 'flag', 'row[1]', 'row[9]', 'rock', 'eye', 'flag#1.1', '../..'"},
    {"reveal", "null, 'row[2]', 'row[]', 'flag'"},
    {"open", "[], ['', 'row[]'], [1]"},
    {"search", "null, 'ro', ''"},
    {"scene", "null, 'Main', 'New'"},
    {"merge", "null, 'drag'"},
    {"force", "false, false, false, true"},
    {"paused", "false, true"},
    {"index", "null, 0, 1"},
    {"to", "0, 1, 2"},
    {"first", "0, 3, 1000"},
    {"count", "1, 50"},
    {"depth", "null, 0, 2"},
    {"ticks", "1, 2"},
    {"width", "1, 16"},
    {"height", "1, 16"},
    {"at", "[0.5, 0.5], [2, -1]"}};

#define NONSENSE \
    "null, true, -1, 0.5, 1e300, 4294967296, '', '/', '[', '%s%n', [], [[]], {}, {'kind': 1}"

enum { SEEDS = 8, REQUESTS = 400, ONE_NONSENSE_IN = 40, ONE_FRAME_IN = 8 };

static json_t *pick(const char *values, uint64_t *seed) {
    json_t *all = json_loads(test_json_text(test_format("[%s]", values)), 0, NULL);
    require(all);
    json_t *one = json_incref(json_array_get(all, test_below(seed, json_array_size(all))));
    json_decref(all);
    return one;
}

static json_t *any_body(uint64_t *seed) {
    json_t *body = json_object();
    for (size_t i = 0; i < KEEL_COUNT(likely); i++) {
        const char *values = test_below(seed, ONE_NONSENSE_IN) ? likely[i][1] : NONSENSE;
        json_object_set_new(body, likely[i][0], pick(values, seed));
    }
    return body;
}

static const char *any_route(uint64_t *seed) {
    const char *chosen = NULL;
    size_t seen = 0;
    for (size_t i = 0; i < keel_slice_count; i++) {
        for (const keel_route *route = keel_slices[i]->routes; route && route->name; route++) {
            if (!test_below(seed, ++seen)) chosen = route->name;
        }
    }
    return chosen;
}

static const char *const hidden[] = {"outside/hidden.yaml", "game/src/hidden.yaml",
                                     "game/.git/hidden.yaml"};

/* The project is `game`, and has links to what it may not show. */
static const char *make_project(const char *top, const char *mistake) {
    const char *game = test_format("%s/game", top);
    test_write(game, "keel.yaml", "symbols: {wind: 1}\n");
    test_write(game, MAIN_FILE, test_format(CONFIG "%s", mistake));
    test_write(game, "models/flag.yaml", "kind: model\nshape: plane\n");
    play_paint(game, "red.png", 0xff0000);
    for (size_t i = 0; i < KEEL_COUNT(hidden); i++) test_write(top, hidden[i], HIDDEN);
    require(!symlink("../outside", test_format("%s/door", game)) &&
            !symlink("../outside/hidden.yaml", test_format("%s/link.yaml", game)) &&
            !symlink("src", test_format("%s/code", game)));
    return game;
}

/* Returns whether it was accepted. */
static bool send_any(desk *at, const char *route, uint64_t *seed) {
    json_t *body = any_body(seed);
    const char *sent = desk_text(body, "");
    const json_t *answer = desk_send(at, route, body);
    const char *text = desk_text(answer, "");
    bool accepted = at->answer.status == KEEL_HTTP_OK;
    bool explained = accepted || desk_at(answer, "messages.0.text");
    if (!json_is_object(answer) || !explained || strstr(text, SECRET))
        test_fail(__FILE__, __LINE__, "%s %s\ngave %.2000s", route, sent, text);
    if (!test_below(seed, ONE_FRAME_IN)) desk_run(at, 1);
    return accepted;
}

TEST(every_request_is_answered_and_none_reaches_outside_the_project_or_into_src) {
    for (uint64_t start = 1; start <= SEEDS; start++) {
        const char *top = test_folder();
        desk *at = desk_start(make_project(top, start % 4 ? "" : "efect: {}\n"));
        assert_int_equal(at->editor->app != NULL, start % 4 != 0);
        uint64_t seed = start;
        size_t accepted = 0;
        for (int i = 0; i < REQUESTS; i++) accepted += send_any(at, any_route(&seed), &seed);
        assert_true(accepted > REQUESTS / 10);
        desk_try(at, "drafts/save", "{}");
        desk_close(at);
        for (size_t i = 0; i < KEEL_COUNT(hidden); i++)
            assert_string_equal(test_read(top, hidden[i]), HIDDEN);
        assert_int_not_equal(access(test_format("%s/outside/new.yaml", top), F_OK), 0);
    }
}

TEST(until_a_save_the_disk_is_untouched_and_undo_takes_everything_back) {
    for (uint64_t start = 1; start <= SEEDS; start++) {
        desk *at = desk_start(make_project(test_folder(), ""));
        uint64_t seed = start + SEEDS;
        for (int i = 0; i < REQUESTS; i++) {
            const char *route = any_route(&seed);
            if (!keel_same(route, "drafts/save")) send_any(at, route, &seed);
        }
        assert_string_equal(test_read(at->folder, MAIN_FILE), CONFIG);
        while (json_is_string(desk_at(desk_call(at, "state", "{}"), "undo")))
            desk_call(at, "drafts/undo", "{}");
        json_t *state = desk_call(at, "state", "{}");
        assert_json(state, "unsaved", "[]");
        assert_json(state, "behind", "false");
        desk_close(at);
    }
}
