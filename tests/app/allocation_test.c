/* Linked with --wrap, so it counts Keel's own calls, and not those of shared libraries. */
#include "support/play.h"

static size_t allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
#define COUNTED(name, parameters, arguments) \
    void *__real_##name parameters;          \
    void *__wrap_##name parameters {         \
        allocations++;                       \
        return __real_##name arguments;      \
    }

COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *old, size_t size), (old, size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
/* NOLINTEND(bugprone-reserved-identifier) */

static void assert_steady(const char *folder, const char *renderer, int frames) {
    allocations = 0;
    play *game = play_start(folder, renderer);
    play_run(game, 70); /* Nodes that come to rest move to another buffer, which may grow once. */
    assert_true(allocations > 0);
    allocations = 0;
    play_run(game, frames);
    assert_int_equal(allocations, 0);
    play_close(game);
}

TEST(a_steady_frame_allocates_nothing) {
    const char *folder = play_project(
        "", SCENE CAMERA
        "   still: {repeat: 100, position: {x: = index / 10}, model: {shape: cone}}\n"
        "   settling: {repeat: 100, position: {x: '= min(tick, 5)'}, model: {shape: cone}}\n"
        "   lamp: {light: {type: point, intensity: = 1 + sin(time)}}\n"
        "   hub:\n"
        "    repeat: 20\n"
        "    rotation: {z: = time * 90 + index}\n"
        "    children: {glass: {repeat: 9, position: {x: = age}, model: {material: {alpha: blend, "
        "color: '= hsv(time, 1, 1)'}}}}\n");
    assert_steady(folder, "null", 100);
    assert_steady(folder, "gl", 5);
}

TEST(nor_does_one_of_the_harbour) { assert_steady(KEEL_CHECKOUT "/examples/harbour", "null", 100); }
