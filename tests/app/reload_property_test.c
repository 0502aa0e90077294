/* After any edits, a running app is as a fresh start would be. */
#include "scene/world.h"
#include "support/play.h"

#define ONE_OF(seed, ...) one_of(seed, (const char *const[]){__VA_ARGS__, NULL})

static const char *one_of(uint64_t *seed, const char *const *texts) {
    size_t count = 0;
    while (texts[count]) count++;
    require(count);
    return texts[test_below(seed, count)];
}

static const char *some_fields(uint64_t *seed) {
    const char *position =
        ONE_OF(seed, "", "position: [1, 0.5, 0], ", "position: '= vec3(wind, time, index ?? 0)', ",
               "position: {y: = lift ?? -1}, ");
    const char *scale = ONE_OF(seed, "", "", "scale: 0.5, ", "scale: [-1, 1, 1], ",
                               "scale: = 1 + wind / 8, ", "visible: = wind < 3, ");
    const char *symbols =
        ONE_OF(seed, "", "symbols: {wind: = wind + 1}, ", "symbols: {lift: 2, tag: a}, ",
               "symbols: {tag: = tag ?? 3, lift: = time}, ", "symbols: {tag: [1, 2], wind: 0}, ");
    const char *model =
        ONE_OF(seed, "", "", "model: {shape: cone}, ", "model: m0.yaml, ",
               "model: '= \"m\" + str(wind % 2) + \".yaml\"', ",
               "model: {material: {color: '= rgb(wind / 8, time, 0)'}}, ",
               "model: {material: {texture: a.png}}, ", "light: {intensity: = wind}, ");
    return test_format("%s%s%s%s", position, scale, symbols, model);
}

static const char *some_children(uint64_t *seed, int depth, bool may_use);

static const char *some_body(uint64_t *seed, int depth, bool may_use) {
    const char *use = may_use
                          ? ONE_OF(seed, "", "", "use: A0, ", "use: A1, with: {size: = wind}, ",
                                   "use: '= \"A\" + str((index ?? 1) % 2)', ",
                                   "use: A0, with: {Form: '= if(wind > 1, \"Tall\", \"Flat\")'}, ")
                          : "";
    const char *repeat =
        ONE_OF(seed, "", "", "", "repeat: 2, ", "repeat: 3, ", "repeat: = wind % 3, ");
    const char *fields = some_fields(seed);
    return test_format("{%s%s%schildren: {%s}}", use, repeat, fields,
                       some_children(seed, depth, may_use));
}

static const char *some_children(uint64_t *seed, int depth, bool may_use) {
    const char *text = "";
    size_t first = test_below(seed, 3);
    for (size_t i = 0; depth && i < 3; i++) {
        if (!test_below(seed, 3)) continue;
        text = test_format("%s%c%zu: %s, ", text, may_use ? 'n' : 'p', (first + i) % 3,
                           some_body(seed, depth - 1, may_use));
    }
    return text;
}

static const char *some_actor(uint64_t *seed, int number) {
    size_t size = test_below(seed, 3);
    const char *fields = some_fields(seed);
    return test_format("actor: {A%d: {params: {size: %zu, Form: {choices: {Flat: {rotation.x: 10}, "
                       "Tall: {rotation.x: 40}}, default: Flat}}, "
                       "rotation: {z: = size * 10}, %schildren: {%s}}}",
                       number, size, fields, some_children(seed, 1, false));
}

static const char *const files[] = {"keel.yaml", "config/a0.yaml", "config/a1.yaml", "m0.yaml",
                                    "m1.yaml",   "a.png",          MAIN_FILE};

static void rewrite(const char *folder, size_t file, uint64_t *seed) {
    const char *path = files[file];
    if (file == 0) {
        test_write(folder, path, test_format("symbols: {wind: %zu}", test_below(seed, 4)));
    } else if (file <= 2) {
        test_write(folder, path, some_actor(seed, (int)file - 1));
    } else if (file <= 4) {
        test_write(folder, path,
                   ONE_OF(seed, "{kind: model, shape: box}",
                          "{kind: model, shape: plane, material: {texture: a.png}}",
                          "{kind: model, material: {roughness: = wind / 9}}"));
    } else if (file == 5) {
        play_paint(folder, path, (uint32_t)test_below(seed, 256) << 16);
    } else {
        test_write(
            folder, path,
            test_format("scene: {Main: {children: {eye: {position: [0, 0, 30], camera: {}}, %s}}}",
                        some_children(seed, 2, true)));
    }
}

static void assert_same_lines(const char *edited, const char *fresh) {
    size_t line = 0;
    for (size_t at = 0; edited[at] == fresh[at]; at++) {
        if (!edited[at]) return;
        if (edited[at] == '\n') line = at + 1;
    }
    test_fail(__FILE__, __LINE__, "after edits:\n%.300s\nafter a fresh start:\n%.300s",
              edited + line, fresh + line);
}

static void assert_as_fresh(play *game, int frames) {
    play *fresh = play_start(game->folder, "null");
    play_run(fresh, frames);
    assert_same_lines(play_dump(game), play_dump(fresh));
    assert_same_lines(play_drawn(game), play_drawn(fresh));
    assert_int_equal(game->view->light_count, fresh->view->light_count);
    assert_int_equal(game->world->node_count, fresh->world->node_count);
    assert_true(game->world->looks.count <= fresh->world->looks.count);
    assert_true(game->world->groups.count <= fresh->world->groups.count);
    play_close(fresh);
}

TEST(any_edits_leave_what_a_fresh_start_would_make) {
    for (uint64_t start = 1; start <= 12; start++) {
        uint64_t seed = start;
        const char *folder = test_folder();
        for (size_t file = 0; file < KEEL_COUNT(files); file++) rewrite(folder, file, &seed);
        play *game = play_start(folder, "null");
        for (int frame = 1; frame <= 15; frame++) {
            const char *paths[3];
            size_t count = 1 + test_below(&seed, 3);
            for (size_t i = 0; i < count; i++) {
                size_t file = test_below(&seed, KEEL_COUNT(files) + 1);
                file = KEEL_MIN(file, KEEL_COUNT(files) - 1);
                rewrite(folder, file, &seed);
                paths[i] = files[file];
            }
            keel_app_reload(game->app, paths, count);
            assert_silent(&game->diag);
            play_run(game, 1);
            assert_as_fresh(game, frame);
        }
        play_close(game);
    }
}

TEST(the_picture_after_edits_is_a_fresh_starts) {
    const char *text = SCENE CAMERA "   row: {repeat: %d, scale: 2, position: '= vec3(index * 3 - "
                                    "8, 0, 0)', model: {shape: %s, material: {texture: a.png}}}\n";
    const char *folder = play_project("", test_format(text, 6, "box"));
    play_paint(folder, "a.png", 0xff0000);
    play *game = play_start(folder, "gl");
    play_run(game, 1);
    require(play_edit(game, MAIN_FILE, test_format(text, 3, "sphere")));
    play_run(game, 1);
    play_paint(folder, "a.png", 0x00ff00);
    require(play_edit(game, "keel.yaml", "window: {samples: 4}") &&
            keel_app_reload(game->app, &files[5], 1));
    play_run(game, 1);
    play *fresh = play_start(folder, "gl");
    play_run(fresh, 1);
    keel_image *edited = keel_app_picture(game->app), *wanted = keel_app_picture(fresh->app);
    require(edited && wanted);
    assert_memory_equal(edited->pixels, wanted->pixels, (size_t)PLAY_SIDE * PLAY_SIDE * 4);
    assert_true((play_pixel(game, -2, 0) & 0xff00) > 0x8000);
    keel_release(edited);
    keel_release(wanted);
    play_close(fresh);
    play_close(game);
}
