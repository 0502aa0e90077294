/* Recordings that earlier releases made still replay. A sample is never made anew. */
#include "game/game.h"

static const char *cart_project(void) {
    const char *project = test_folder();
    test_write(project, "keel.yaml",
               "symbols: {step: 1, label: a}\n"
               "input: {actions: {jump: [space]}, axes: {steer: {}}}\n");
    test_write(project, "config/main.yaml",
               "scene:\n"
               " Main:\n"
               "  children:\n"
               "   cart:\n"
               "    position: = vec3(tick * step + steer, random(tick), 0)\n"
               "    symbols: {up: = jump, name: = label + 'x'}\n"
               "    components: {Log: {marks: [1, 2], target: 'wheel[1]'}}\n"
               "    children: {wheel: {repeat: 2, visible: = jump}}\n");
    test_write(
        project, "src/game.c",
        "#include <keel/keel.h>\n"
        "typedef struct { int64_t sum; } Score;\n"
        "KEEL_TYPE(Score, KEEL_FIELD(sum));\n"
        "typedef struct { Score *score; keel_vec2 at; keel_node target; KEEL_LIST_OF(int) marks; } "
        "Log;\n"
        "KEEL_TYPE(Log, KEEL_INJECT(score, Score), KEEL_FIELD(at), KEEL_FIELD(target),\n"
        "  KEEL_LIST(marks));\n"
        "static void tick(keel_world *w, keel_node n, void *c) {\n"
        "  Log *log = c; (void)n; log->at = keel_pointer(w); log->score->sum -= 3; }\n"
        "void keel_game(keel_context *c) {\n"
        "  keel_bind_singleton(c, KEEL_TYPE_OF(Score));\n"
        "  keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Log), .tick = tick}); }\n");
    return project;
}

TEST(a_recording_of_version_1_matches_and_still_tells_a_difference) {
    const char *project = cart_project(), *file = KEEL_CHECKOUT "/tests/replay/samples/cart-1.krec";
    test_outcome run = game_keel("run", project, "--replay", file, "--headless");
    assert_string_equal(assert_status(run, 0).err,
                        "keel: 8 of 8 ticks replayed, and all matched\n");

    game_edit(project, "src/game.c", "-= 3", "-= 4");
    run = game_keel("run", project, "--replay", file, "--headless");
    assert_contains(assert_status(run, 1).err, "Score: sum is -4, and was recorded as -3");
}
