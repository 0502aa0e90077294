/* A change to a symbol with 10 dependants, among 100 scopes and among 100,000. The other scopes
 * each follow another symbol, and the dependants are spread evenly among them. */
#include "bench.h"

#include <keel/scope.h>

enum { DEPENDANTS = 10, CHANGES = 20000, RUNS = 15 };

typedef struct {
    double level;
} Sailor;
KEEL_TYPE(Sailor, KEEL_FIELD(level, .bound = "wind"));

typedef struct {
    double level;
} Diver;
KEEL_TYPE(Diver, KEEL_FIELD(level, .bound = "tide"));

static void change_wind(void *tree, int run) {
    for (int i = 1; i <= CHANGES; i++)
        keel_scope_put(tree, keel_tree_root(tree), "wind", keel_number(run + i));
}

static bench_times time_among(size_t scopes) {
    keel_tree *tree = keel_tree_create(NULL);
    keel_scope_put(tree, keel_tree_root(tree), "wind", keel_number(0));
    keel_scope_put(tree, keel_tree_root(tree), "tide", keel_number(0));
    double *levels = calloc(scopes, sizeof *levels);
    BENCH_CHECK(levels);
    for (size_t i = 0; i < scopes; i++) {
        bool depends = i % (scopes / DEPENDANTS) == 0;
        keel_owner_desc owner = {.type = depends ? KEEL_TYPE_OF(Sailor) : KEEL_TYPE_OF(Diver),
                                 .object = &levels[i]};
        keel_scope_create(tree, &(keel_scope_desc){.owner = owner});
    }
    bench_times times = bench_time(change_wind, tree, RUNS);
    BENCH_CHECK(levels[scopes / DEPENDANTS] == RUNS + CHANGES && levels[1] == 0);
    keel_tree_destroy(tree);
    free(levels);
    return (bench_times){times.best * 1e6 / CHANGES, times.median * 1e6 / CHANGES};
}

int main(void) {
    bench_times few = time_among(100), many = time_among(100000);
    bench_print("a change among 100 scopes", few, "ns");
    bench_print("a change among 100,000 scopes", many, "ns");
    return !bench_at_most("100,000 scopes / 100 scopes", many.best / few.best, 2);
}
