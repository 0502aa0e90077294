/* Memory over a long run of the example game. KEEL_SOAK_TICKS sets its length, as `make soak` does;
 * without that, each stretch is as short as can show growth. */
#include "soak/laps.h"

#include "support/test.h"
#include "vfs/disk.h"

#include <inttypes.h>
#include <malloc.h>
#include <uv.h>

enum { KIB = 1024, LONG_LAP_TICKS = 2000, SHORT_LAP_TICKS = 40 };

/* How much a stretch's last third may exceed its middle one. A leak raises the least that is in
 * use. The most depends on what the last lap happened to draw, since arrays grow by doubling. */
enum { LEAST_SLACK = 16 * KIB, MOST_SLACK = 512 * KIB, RESIDENT_SLACK = 4096 * KIB };

/* In software, the OpenGL driver's own heap comes and goes by megabytes. */
enum { DRIVER_SLACK = 8192 * KIB };

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static bool is_sanitized(void) { return __sanitizer_get_current_allocated_bytes != NULL; }

/* glibc counts the freed blocks in a thread's cache as in use, so that is first filled. */
static size_t heap_in_use(void) {
    if (is_sanitized()) return __sanitizer_get_current_allocated_bytes();
    for (size_t size = 24; size <= 1032; size += 16) {
        void *volatile blocks[8];
        for (size_t i = 0; i < KEEL_COUNT(blocks); i++) blocks[i] = malloc(size);
        for (size_t i = 0; i < KEEL_COUNT(blocks); i++) free(blocks[i]);
    }
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void count_entry(void *count, const char *path) {
    (void)path;
    ++*(size_t *)count;
}

typedef struct usage {
    size_t least, most, resident, files;
} usage;

static usage run_laps(soak *run, soak_lap lap, unsigned count) {
    usage seen = {.least = SIZE_MAX};
    for (unsigned i = 0; i < count; i++) {
        soak_run_lap(run, lap);
        size_t heap = heap_in_use(), resident = 0;
        uv_resident_set_memory(&resident);
        seen.least = KEEL_MIN(seen.least, heap);
        seen.most = KEEL_MAX(seen.most, heap);
        seen.resident = KEEL_MAX(seen.resident, resident);
    }
    keel_disk_visit("/proc/self/fd", count_entry, &seen.files);
    return seen;
}

static unsigned long_run_ticks(void) {
    const char *ticks = getenv("KEEL_SOAK_TICKS");
    return ticks ? (unsigned)strtoul(ticks, NULL, 10) : 0;
}

/* It has `share` of a long run's ticks, or in a short run thirds of `laps` laps. The first third
 * warms up. */
static bool stays_flat(soak *run, const char *name, soak_lap lap, double share, unsigned laps) {
    bool is_long = long_run_ticks() > 0;
    lap.ticks = is_long ? LONG_LAP_TICKS : SHORT_LAP_TICKS;
    if (is_long) laps = (unsigned)ceil(long_run_ticks() * share / 3 / lap.ticks);
    run_laps(run, lap, laps);
    usage before = run_laps(run, lap, laps), after = run_laps(run, lap, laps);
    printf("%s, to tick %" PRIu64 ": heap %zu-%zu then %zu-%zu KiB, resident %zu then %zu KiB\n",
           name, run->ticks, before.least / KIB, before.most / KIB, after.least / KIB,
           after.most / KIB, before.resident / KIB, after.resident / KIB);
    fflush(stdout);
    size_t driver = run->draws ? DRIVER_SLACK : 0;
    return after.least <= before.least + LEAST_SLACK + driver &&
           after.most <= before.most + MOST_SLACK + driver && after.files <= before.files &&
           (!is_long || after.resident <= before.resident + RESIDENT_SLACK + driver);
}

static void finish(soak *run, bool flat) {
    printf("%u scene changes, %u reloads, %u saves and loads, %u changes of C\n",
           run->scene_changes, run->reloads, run->loads, run->swaps);
    soak_end(run);
    assert_true(flat);
}

/* A load makes the world anew, and a change of C the configs too. Either would hide what those had
 * gathered, so they join in one after the other. */
TEST(the_example_game_plays_reloads_loads_and_swaps_its_code_in_flat_memory) {
    soak run;
    soak_start(&run, "null");
    bool flat = stays_flat(&run, "reloads and scene changes", (soak_lap){0}, 0.5, 8);
    flat &= stays_flat(&run, "with saves and loads", (soak_lap){.saves = true}, 0.3, 4);
    flat &= stays_flat(&run, "with changes of C", (soak_lap){.saves = true, .swaps = true}, 0.2, 2);
    assert_true(run.ticks >= long_run_ticks());
    finish(&run, flat);
}

/* Only a long run can show growth beside the driver's own. */
TEST(drawing_it_with_opengl_takes_flat_memory_too) {
    if (!long_run_ticks()) skip();
    soak run;
    soak_start(&run, "gl");
    finish(&run, stays_flat(&run, "with OpenGL", (soak_lap){.saves = true}, 0.02, 4));
}
