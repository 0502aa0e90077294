/* A plain C program with its own main loop and its own kind of config. It lists the weapons in
 * PROJECT/config, and then each one that changes, until it is interrupted. */
#include <keel/config.h>

#include <signal.h>
#include <threads.h>

typedef enum { PLAIN, FIRE, ICE } Element;
KEEL_ENUM(Element, "plain", "fire", "ice");

typedef struct {
    int damage;
    float reach;
    Element element;
} Weapon;

KEEL_TYPE(Weapon, KEEL_FIELD(damage, .min = 0, .doc = "Hit points taken by one blow."),
          KEEL_FIELD(reach, .min = 0, .initial = 1, .doc = "In metres."),
          KEEL_FIELD_AS(element, Element));

static volatile sig_atomic_t stopping;

static void stop(int number) { stopping = number; }

static void describe(const char *name, const keel_config *config) {
    const Weapon *weapon = keel_config_data(config, KEEL_TYPE_OF(Weapon));
    if (!weapon) return;
    fprintf(stderr, "%s: %d %s damage within %g m\n", name, weapon->damage,
            KEEL_TYPE_OF(Element)->words[weapon->element], weapon->reach);
}

static void on_update(void *user, const keel_config_update *update) {
    (void)user;
    if (!update->after) fprintf(stderr, "%s is gone\n", update->name);
    describe(update->name, update->after);
}

static void list_weapons(keel_configs *configs, keel_diag *diag) {
    keel_paths *names = keel_configs_names(configs, "weapon", "");
    for (size_t i = 0; i < names->count; i++) {
        const keel_config *config =
            keel_configs_get(configs, "weapon", names->items[i], NULL, 0, diag);
        describe(names->items[i], config);
        keel_release(config);
    }
    keel_release(names);

    keel_argument level = {"level", keel_number(20)};
    const keel_config *best = keel_configs_get(configs, "weapon", "Sword", &level, 1, diag);
    describe("Sword at level 20", best);
    keel_release(best);
}

/* A game would do this once a frame. A broken edit prints its errors and changes nothing. */
static void take_changes(keel_configs *configs, keel_watch *watch, keel_diag *diag) {
    keel_paths *changed = keel_watch_poll(watch);
    if (changed) keel_configs_reload(configs, changed->items, changed->count, diag);
    keel_release(changed);
    keel_diag_print(diag, stderr);
    keel_diag_clear(diag);
}

static bool run(keel_vfs *vfs, keel_diag *diag) {
    keel_watch *watch = keel_watch_create(vfs);
    keel_configs *configs = keel_configs_create(&(keel_configs_desc){.vfs = vfs});
    keel_kind_desc weapon = {.name = "weapon", .type = KEEL_TYPE_OF(Weapon)};
    bool loaded = keel_configs_add_kind(configs, &weapon, diag) && keel_configs_load(configs, diag);
    if (loaded) list_weapons(configs, diag);
    keel_configs_listen(configs, on_update, NULL);
    while (loaded && !stopping) {
        take_changes(configs, watch, diag);
        thrd_sleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    keel_configs_destroy(configs);
    keel_watch_destroy(watch);
    return loaded;
}

int main(int argc, char **argv) {
    signal(SIGINT, stop);
    keel_diag diag = {0};
    keel_vfs *vfs = keel_vfs_open(argc > 1 ? argv[1] : ".", &diag);
    bool ran = vfs && run(vfs, &diag);
    keel_diag_print(&diag, stderr);
    keel_diag_clear(&diag);
    keel_release(vfs);
    return ran ? 0 : 1;
}
