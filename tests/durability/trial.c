#include "durability/trial.h"

#include "base/map.h"
#include "vfs/disk.h"
#include "vfs/path.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static test_process start_in(const char *folder, const char *const *words,
                             const char *const *settings) {
    int home = open(".", O_RDONLY | O_CLOEXEC);
    require(home >= 0 && chdir(folder) == 0);
    test_process process = game_start(words, settings);
    require(fchdir(home) == 0 && close(home) == 0);
    return process;
}

test_outcome trial_run(const char *folder, const char *fault, const char *const *words) {
    return trial_run_with(folder, fault, words, NULL);
}

test_outcome trial_run_with(const char *folder, const char *fault, const char *const *words,
                            const char *setting) {
    const char *all[32] = {KEEL_COMMAND}, *options = getenv("ASAN_OPTIONS");
    for (size_t i = 0; words[i]; i++) all[i + 1] = words[i];
    const char *const *settings = TEST_WORDS(
        test_format("LD_PRELOAD=%s", FAULTS_SHIM), test_format("KEEL_FAULT=%s", fault ? fault : ""),
        test_format("ASAN_OPTIONS=%s:verify_asan_link_order=0", options ? options : ""), setting);
    return test_finish(start_in(folder, all, settings));
}

bool trial_met_fault(test_outcome outcome) { return strstr(outcome.err, FAULT_MARK) != NULL; }

const char *trial_shell(const char *folder, const char *line) {
    return assert_status(test_finish(start_in(folder, TEST_WORDS("sh", "-c", line), NULL)), 0).out;
}

const char *trial_copy(const char *folder) {
    const char *copy = test_folder();
    trial_shell(folder, test_format("cp -a . '%s'", copy));
    return copy;
}

typedef struct {
    size_t skipped; /* Of each path. */
    keel_text lines, file;
} listing;

static void list(void *user, const char *path) {
    listing *all = user;
    if (keel_same(keel_file_path_name(path), ".keel")) return;
    uv_stat_t status;
    require(!keel_disk_status(path, &status));
    if (S_ISDIR(status.st_mode)) {
        keel_text_format(&all->lines, "%s/\n", path + all->skipped);
        require(!keel_disk_visit(path, list, all));
        return;
    }
    require(!keel_disk_read(path, &all->file));
    keel_text_format(&all->lines, "%s %016" PRIx64 "\n", path + all->skipped,
                     keel_hash_bytes(0, keel_text_get(&all->file), all->file.size));
}

const char *trial_contents(const char *folder) {
    listing all = {.skipped = strlen(folder)};
    require(!keel_disk_visit(folder, list, &all));
    const char *lines = test_format("%s", keel_text_get(&all.lines));
    keel_text_free(&all.lines);
    keel_text_free(&all.file);
    return lines;
}

static const char *contents_after(const char *folder, const char *const *words) {
    const char *copy = trial_copy(folder);
    assert_status(trial_run(copy, NULL, words), 0);
    const char *after = trial_contents(copy);
    assert_string_not_equal(after, trial_contents(folder));
    return after;
}

void assert_a_full_disk_changes_nothing(const char *folder, const char *const *words) {
    const char *before = trial_contents(folder), *after = contents_after(folder, words);
    int refusals = 0;
    for (int call = 1;; call++) {
        const char *copy = trial_copy(folder);
        test_outcome ran = trial_run(copy, test_format("full %d", call), words);
        if (!trial_met_fault(ran)) break;
        /* It can do without a cache. */
        assert_string_equal(trial_contents(copy), ran.status ? before : after);
        if (ran.status) assert_contains(assert_status(ran, 1).err, "no space left on device");
        refusals += ran.status;
    }
    assert_true(refusals > 0);
}

static void assert_old_or_new(const char *now, const char *before, const char *after) {
    for (const char *end = NULL; (end = strchr(now, '\n')); now = end + 1) {
        const char *line = test_format("%.*s", (int)(end + 1 - now), now);
        if (!strstr(line, "/.keel-") && !strstr(before, line)) assert_contains(after, line);
    }
}

void assert_a_kill_is_mended(const char *folder, const char *const *words,
                             const char *const *mend) {
    const char *before = trial_contents(folder), *after = contents_after(folder, words);
    int call = 1;
    for (;; call++) {
        const char *copy = trial_copy(folder);
        if (trial_run(copy, test_format("kill %d", call), words).status != FAULT_KILLED) break;
        assert_old_or_new(trial_contents(copy), before, after);
        if (mend) assert_status(trial_run(copy, NULL, mend), 0);
        if (!keel_same(trial_contents(copy), after)) trial_run(copy, NULL, words);
        assert_string_equal(trial_contents(copy), after);
    }
    assert_true(call > 2);
}
