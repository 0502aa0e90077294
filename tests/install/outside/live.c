/* live PROJECT: has Keel compile the project's C, changes that, and waits for the new code. */
#include <keel/keel.h>

static unsigned beats;

static void beat(void *owner, keel_timer timer) {
    (void)owner, (void)timer;
    beats++;
}

static double edition(const keel_app *app) {
    keel_tree *tree = keel_world_tree(keel_app_world(app));
    return keel_scope_get(tree, keel_tree_root(tree), "edition", keel_number(0)).number;
}

static void run_until(const keel_app *app, double wanted) {
    keel_loop *loop = keel_app_loop(app);
    while (edition(app) != wanted && keel_loop_step(loop)) keel_loop_wait(loop);
}

static bool write_second_edition(const char *project) {
    char path[4096];
    snprintf(path, sizeof path, "%s/src/edition.h", project);
    FILE *file = fopen(path, "w");
    if (!file) return false;
    fputs("enum { EDITION = 2 };\n", file);
    return !fclose(file);
}

int main(int count, char **words) {
    if (count < 2) return 2;
    keel_app *app = keel_app_create(&(keel_app_desc){
        .project = words[1], .reloads = true, .compiles = true, .renderer = "null"});
    if (!app) return 1;
    keel_loop *loop = keel_app_loop(app);
    keel_loop_configure(loop);
    keel_loop_every(loop, 0.01, beat, NULL);
    run_until(app, 1);
    if (write_second_edition(words[1])) run_until(app, 2);
    beats = 0;
    keel_loop_advance(loop);
    printf("edition %g, and the timer %s\n", edition(app), beats ? "still runs" : "is gone");
    keel_app_destroy(app);
    return 0;
}
