/* Each input is a saved game, which is given the right size and checksum and loaded into a game
 * that is running. */
#include "fuzz/support/fuzz.h"

#include "app/snapshot/snapshot.h"
#include "fuzz/playground.h"
#include "fuzz/snapshot_mutator.h"
#include "loop/state.h"
#include "vfs/disk.h"

/* Starting costs several times what a load does, so one app takes this many. After each, it is put
 * back as it was. */
enum { LOADS_AN_APP = 100, STEPS_BEFORE = 3, STEPS_AFTER = 2 };

static keel_diag diag;
static keel_app *app;
static keel_snapshot *usual;
static unsigned loads;

static void close_app(void) {
    keel_app_destroy(app);
    keel_diag_clear(&diag);
    keel_snapshot_destroy(usual);
    app = NULL;
    usual = NULL;
}

static void open_app(void) {
    keel_app_desc desc = playground_desc(&diag);
    app = keel_app_create(&desc);
    if (!app) test_fail(__FILE__, __LINE__, "%s", test_said(&diag));
}

void fuzz_seeds(void) {
    close_app();
    open_app();
    const char *path = test_format("%s/seed", fuzz_folder());
    for (int tick = 1; tick <= 13; tick++) {
        playground_step(app);
        if (tick % 3 == 0) continue;
        keel_text bytes = {0};
        require(keel_app_save(app, path) && !keel_disk_read(path, &bytes));
        assert_silent(&diag);
        fuzz_seed(bytes.bytes, bytes.size);
        keel_text_free(&bytes);
    }
    close_app();
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    uint64_t random = (uint64_t)seed << 32;
    keel_text made = {0};
    bool fits = seed % 16 && snapshot_mutate(bytes, size, &random, &made) && made.size <= most;
    if (fits) memcpy(bytes, made.bytes, made.size);
    size = fits ? made.size : LLVMFuzzerMutate(bytes, size, most);
    keel_text_free(&made);
    return size;
}

static void begin_playing(void) {
    open_app();
    for (int i = 0; i < STEPS_BEFORE; i++) playground_step(app);
    keel_app_rest(app);
    /* A restore may list a context's bindings in another order, so this is taken after one. */
    keel_snapshot *first = keel_app_take(app, NULL);
    require(first && keel_app_restore(app, first, NULL));
    keel_snapshot_destroy(first);
    usual = keel_app_take(app, NULL);
    require(usual);
}

static void require_usual(void) {
    keel_snapshot *now = keel_app_take(app, NULL);
    keel_difference at = {0};
    require(now);
    if (!keel_datum_same(&usual->root, &now->root, &at))
        test_fail(__FILE__, __LINE__, "%s was %s, and is %s", at.path.bytes, at.left.bytes,
                  at.right.bytes);
    keel_snapshot_destroy(now);
}

/* A save's seed and --set outlast a restore, as does a new id for one of the app's listeners. */
static bool has_kept_something(void) {
    const keel_datum *loop = keel_get_member(&usual->root, "loop");
    return app->desc.symbol_count || app->desc.seed ||
           app->loop->listeners.last_id != keel_get_unsigned(loop, "last_listener");
}

static void try_loading(const char *path) {
    keel_diag_clear(&diag);
    if (keel_app_load(app, path)) {
        for (int i = 0; i < STEPS_AFTER; i++) playground_step(app);
    } else {
        require(diag.errors);
        require_usual();
        playground_step(app);
    }
    require(keel_app_restore(app, usual, NULL));
    if (has_kept_something() || ++loads % LOADS_AN_APP == 0) close_app();
}

/* One that does not decode has no game to go into. */
static bool is_worth_loading(const void *save, size_t size) {
    keel_diag said = {0};
    keel_snapshot *snapshot = keel_snapshot_decode(save, size, "save", &said);
    require(!snapshot == (said.errors > 0));
    bool is_worth = snapshot && playground_may_load(snapshot);
    keel_snapshot_destroy(snapshot);
    keel_diag_clear(&said);
    return is_worth;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool will_close;
    void *save = keel_copy(bytes, size);
    snapshot_seal(save, size);
    if (is_worth_loading(save, size)) {
        if (!app) begin_playing();
        if (!will_close) will_close = atexit(close_app) == 0;
        test_write_bytes(fuzz_folder(), "save", save, size);
        try_loading(test_format("%s/save", fuzz_folder()));
    }
    free(save);
    test_clean_up();
    return 0;
}
