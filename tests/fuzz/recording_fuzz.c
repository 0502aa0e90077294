/* Each input is a recording's entries, which are put in a block with the right checksums and
 * replayed. One that starts as a whole file does is only read. */
#include "fuzz/support/fuzz.h"

#include "app/replay/recorder.h"
#include "app/replay/replayer.h"
#include "base/array.h"
#include "fuzz/playground.h"
#include "fuzz/snapshot_mutator.h"

enum { MOST_TICKS = 12 };

typedef KEEL_ARRAY(keel_tape_entry) entry_list;

static void record(const char *path, const char *save, bool loads) {
    keel_diag diag = {0};
    keel_app_desc desc = playground_desc(&diag);
    desc.load = loads ? save : NULL;
    desc.scene = loads || save ? NULL : "Other";
    desc.symbols = (keel_argument[]){{"wind", keel_number(0.5)}, {"label", keel_string("gale")}};
    desc.symbol_count = 2;
    keel_app *app = keel_app_create_with(&desc, (keel_app_extras){.record = path});
    if (!app) test_fail(__FILE__, __LINE__, "%s", test_said(&diag));
    for (int frame = 0; frame < 4; frame++) {
        keel_loop_set_paused(app->loop, frame == 1);
        playground_step(app);
    }
    keel_recorder_end(app, NULL);
    require(!save || keel_app_save(app, save));
    keel_app_destroy(app);
    assert_silent(&diag);
}

void fuzz_seeds(void) {
    const char *path = test_format("%s/seed", fuzz_folder()), *save = test_format("%s.ksave", path);
    for (int kind = 0; kind < 3; kind++) {
        record(path, kind ? save : NULL, kind == 2);
        keel_text bytes = {0};
        require(keel_tape_read(path, &bytes, NULL));
        fuzz_seed(bytes.bytes, bytes.size);
        keel_text_free(&bytes);
    }
    fuzz_seed_files("tests/replay/samples/*.krec");
}

/* Returns where the last whole one ends. */
static size_t list_entries(const keel_text *bytes, entry_list *entries) {
    size_t at = 0;
    for (keel_tape_entry entry; keel_tape_next(bytes, &at, &entry);) KEEL_PUSH(*entries, entry);
    return at;
}

static void change_entry(keel_tape_entry *entry, uint64_t *random, keel_text *snapshot) {
    if (entry->size && snapshot_mutate(entry->bytes, entry->size, random, snapshot)) {
        entry->bytes = snapshot->bytes;
        entry->size = snapshot->size;
        return;
    }
    switch (test_below(random, 5)) {
    case 0: *entry = (keel_tape_entry){.tag = test_below(random, KEEL_TAPE_TAGS)}; break;
    case 1: entry->counts[0] = odd_whole(entry->counts[0], random); break;
    case 2: entry->counts[1] = odd_whole(entry->counts[1], random); break;
    case 3: entry->number = odd_number(entry->number, random); break;
    default: entry->pair = (keel_vec2){(float)odd_number(99, random), (float)odd_number(9, random)};
    }
}

/* One entry is changed, dropped, or preceded by a copy of another. */
static keel_text mutated(const entry_list *entries, uint64_t *random) {
    keel_tape_writer writer = {0};
    keel_text snapshot = {0};
    size_t chosen = test_below(random, 4) ? test_below(random, entries->count) : 0;
    size_t how = test_below(random, 8);
    for (size_t i = 0; i < entries->count; i++) {
        keel_tape_entry entry = entries->items[i];
        if (i == chosen && how == 1)
            keel_tape_add(&writer, entries->items[test_below(random, entries->count)]);
        if (i == chosen && how > 1) change_entry(&entry, random, &snapshot);
        if (i != chosen || how != 0) keel_tape_add(&writer, entry);
    }
    keel_text_free(&snapshot);
    return writer.block;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    uint64_t random = (uint64_t)seed << 32;
    entry_list entries = {0};
    list_entries(&(keel_text){.bytes = (char *)bytes, .size = size}, &entries);
    keel_text made = seed % 4 && entries.count ? mutated(&entries, &random) : (keel_text){0};
    bool fits = made.size && made.size <= most;
    if (fits) memcpy(bytes, made.bytes, made.size);
    size = fits ? made.size : LLVMFuzzerMutate(bytes, size, most);
    keel_text_free(&made);
    KEEL_ARRAY_FREE(entries);
    return size;
}

static bool write_sealed(const char *path, const uint8_t *bytes, size_t size) {
    keel_text copy = {0};
    entry_list entries = {0};
    keel_text_add_bytes(&copy, bytes, size);
    list_entries(&copy, &entries);
    bool may_play = true;
    for (size_t i = 0; i < entries.count; i++) {
        keel_tape_entry entry = entries.items[i];
        snapshot_seal((char *)entry.bytes, entry.size);
        if (entry.tag != KEEL_TAPE_FILE) continue;
        keel_snapshot *save = keel_snapshot_decode(entry.bytes, entry.size, "", NULL);
        may_play &= playground_may_load(save);
        keel_snapshot_destroy(save);
    }
    keel_tape_writer writer;
    require(keel_tape_create(&writer, path));
    keel_text_add_bytes(&writer.block, keel_text_get(&copy), size);
    require(keel_tape_close(&writer));
    KEEL_ARRAY_FREE(entries);
    keel_text_free(&copy);
    return may_play;
}

static void play(keel_replayer *replayer, keel_diag *diag) {
    keel_app_desc desc = playground_desc(diag);
    keel_app *app = keel_app_create_with(&desc, (keel_app_extras){.replayer = replayer});
    require(app || diag->errors);
    while (app && replayer->ticks < MOST_TICKS && keel_replayer_step(app)) continue;
    require(replayer->ticks <= replayer->tick_count && (!replayer->differs || diag->errors));
    keel_app_destroy(app);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *path = test_format("%s/tape", fuzz_folder());
    bool is_file = size && bytes[0] == KEEL_TAPE_MAGIC[0];
    if (is_file) test_write_bytes(fuzz_folder(), "tape", bytes, size);
    bool may_play = !is_file && write_sealed(path, bytes, size);
    keel_diag diag = {0};
    keel_replayer *replayer = keel_replayer_open(path, &diag);
    require(!replayer == (diag.errors > 0));
    if (replayer && may_play) play(replayer, &diag);
    keel_replayer_close(replayer);
    keel_diag_clear(&diag);
    test_clean_up();
    return 0;
}
