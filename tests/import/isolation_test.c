/* An importer that goes wrong in any way costs a message, and leaves no process. */
#include "fixture.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "import/isolate.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20, PLENTY = 1000000 };

static keel_decode_function *misbehave;
static keel_allowance allowance;

static keel_bytes *decode_in_child(keel_decoding *decoding) {
    return keel_decode_isolated_within(decoding, misbehave, allowance);
}

static const char *failure_within(keel_decode_function *decode, keel_allowance limits) {
    misbehave = decode;
    allowance = limits;
    project in = project_start();
    keel_assets_add_decoder(in.assets, &(keel_decoder){".bad", "bad", decode_in_child, NULL});
    test_write(in.folder, "a.bad", "x");
    assert_null(project_try(&in, "a.bad"));
    const char *said = test_said(&in.diag);
    project_end(&in);
    require(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    return said;
}

static keel_bytes *spin(keel_decoding *decoding) {
    while (!keel_decoding_finds(decoding, "never")) continue;
    return NULL;
}

static keel_bytes *sleep_for_ever(keel_decoding *decoding) {
    (void)decoding;
    while (pause() < 0) continue;
    return NULL;
}

static keel_bytes *hoard(keel_decoding *decoding) {
    static char *volatile kept[256];
    for (size_t i = 0; i < KEEL_COUNT(kept); i++) kept[i] = memset(keel_alloc(MIB, 1), 1, MIB);
    return sleep_for_ever(decoding);
}

TEST(an_importer_that_spins_or_is_stuck_is_stopped) {
    assert_contains(failure_within(spin, (keel_allowance){50, PLENTY, PLENTY}), "too much time");
    assert_contains(failure_within(sleep_for_ever, (keel_allowance){PLENTY, 50, PLENTY}),
                    "too much time");
}

TEST(an_importer_that_hoards_memory_is_stopped) {
    assert_contains(failure_within(hoard, (keel_allowance){PLENTY, PLENTY, 32}), "too much memory");
}

static keel_bytes *kill_parent(keel_decoding *decoding) {
    kill(getppid(), SIGKILL);
    return sleep_for_ever(decoding);
}

TEST(the_child_ends_with_a_killed_parent) {
    project in = project_start();
    test_write(in.folder, "a.bad", "x");
    misbehave = kill_parent;
    allowance = (keel_allowance){PLENTY, PLENTY, PLENTY};
    keel_assets_add_decoder(in.assets, &(keel_decoder){".bad", "bad", decode_in_child, NULL});
    require(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    pid_t parent = fork();
    if (parent == 0) _exit(project_try(&in, "a.bad") != NULL);
    int killed = 0;
    for (int status = 0; wait(&status) > 0;)
        killed += WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    assert_int_equal(killed, 2);
    project_end(&in);
}

/* Only this process can read it, as when another thread held an archive's lock at the fork. */
static pid_t reader;
static const char *const texts[] = {
    "mtllib a.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "newmtl red\nKd 1 0 0\n"};

static keel_entry find(const keel_archive *archive, const char *path) {
    (void)archive;
    if (getpid() != reader || !keel_starts_with(path, "a.")) return (keel_entry){0};
    return (keel_entry){KEEL_ENTRY_FILE, .size = strlen(texts[keel_same(path, "a.mtl")])};
}

static const char *read_file(const keel_archive *archive, const char *path, void *data,
                             size_t *size, keel_reason *reason) {
    (void)archive, (void)reason;
    memcpy(data, texts[keel_same(path, "a.mtl")], *size);
    return getpid() == reader ? NULL : "it was read in the child";
}

static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                 void *user) {
    (void)archive, (void)folder, (void)visit, (void)user;
}

TEST(the_child_calls_no_archive_itself) {
    static const keel_archive_type type = {.find = find, .read = read_file, .list = list};
    reader = getpid();
    keel_archive *archive = keel_archive_create(&type, NULL);
    keel_vfs *vfs = keel_vfs_create(archive);
    keel_assets *assets = keel_assets_create(vfs);
    keel_import_register(assets);
    keel_diag diag = {0};
    const keel_model *model = keel_assets_model(assets, "a.obj", KEEL_NOWHERE, &diag);
    assert_silent(&diag);
    assert_int_equal(triangles_of(model), 1);
    keel_release(model);
    keel_assets_destroy(assets);
    keel_release(vfs);
    keel_release(archive);
}
