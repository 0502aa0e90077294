/* The plan is texts that end in NUL: a heading, a birthmark, three paths for each step, and a last
 * word. Paths in its folder are relative, so that a copy of the folder is finished in the copy. */
#include "vfs/change_plan.h"

#include "base/diag.h"
#include "vfs/path.h"

#include <inttypes.h>
#include <sys/stat.h>

#define PLAN ".keel-changes"

static const char heading[] = "keel changes 1", last_word[] = "\nend";

enum { MOST_TRIES = 1000, LARGEST_PLAN = 64 << 20 };

static const char *plan_in(keel_arena *arena, const char *folder) {
    return keel_arena_format(arena, "%s/" PLAN, folder);
}

/* The path from `folder`, whose own links are resolved. NULL if the file is not in there. */
static const char *within(keel_arena *arena, const char *folder, const char *path) {
    const char *name = keel_file_path_name(path);
    const char *real =
        keel_disk_resolve(arena, keel_arena_format(arena, "%.*s.", (int)(name - path), path));
    if (!real || keel_same(name, "..") || keel_same(name, ".") || !*name) return NULL;
    const char *full = keel_arena_format(arena, "%s/%s", real, name);
    size_t size = strlen(folder);
    return keel_starts_with(full, folder) && full[size] == '/' ? full + size + 1 : NULL;
}

/* What only the system can give a file, so that no copy or download has the one written in it. */
static const char *birthmark(keel_arena *arena, const char *folder) {
    uv_stat_t status;
    keel_disk_status(plan_in(arena, folder), &status);
    return keel_arena_format(arena, "%" PRIu64 " %ld.%ld", status.st_ino, status.st_birthtim.tv_sec,
                             status.st_birthtim.tv_nsec);
}

static void add_path(keel_changes *changes, keel_text *plan, const char *path) {
    const char *inner = path ? within(&changes->strings, changes->folder, path) : "";
    if (!inner && *path != '/')
        keel_text_format(plan, "%s/", keel_disk_resolve(&changes->strings, "."));
    keel_text_add(plan, inner ? inner : path);
    keel_text_add_bytes(plan, "", 1);
}

int keel_change_plan_write(keel_changes *changes) {
    if (changes->plan < 0) return 0;
    keel_text plan = {0};
    keel_text_add_bytes(&plan, heading, sizeof heading);
    const char *mark = birthmark(&changes->strings, changes->folder);
    keel_text_add_bytes(&plan, mark, strlen(mark) + 1);
    for (size_t i = 0; i < changes->steps.count; i++) {
        add_path(changes, &plan, changes->steps.items[i].from);
        add_path(changes, &plan, changes->steps.items[i].to);
        add_path(changes, &plan, changes->steps.items[i].earlier);
    }
    keel_text_add_bytes(&plan, last_word, sizeof last_word);
    uv_fs_t request;
    int failure = keel_disk_append(changes->plan, plan.bytes, plan.size);
    if (!failure) failure = KEEL_FS(fsync, &request, changes->plan);
    if (!failure) keel_disk_flush(changes->folder);
    keel_text_free(&plan);
    return failure;
}

void keel_change_plan_open(keel_changes *changes) {
    const char *path = plan_in(&changes->strings, changes->folder);
    changes->plan = keel_disk_create_locked(path);
    for (int tries = 0; changes->plan == UV_EEXIST && tries < MOST_TRIES; tries++) {
        if (!keel_changes_finish(changes->folder, changes->diag)) break;
        changes->plan = keel_disk_create_locked(path);
    }
}

void keel_change_plan_close(keel_changes *changes) {
    if (changes->plan >= 0) keel_disk_remove(plan_in(&changes->strings, changes->folder));
    keel_disk_close(changes->plan);
}

typedef struct finishing {
    keel_arena arena;
    const char *folder;
    keel_diag *diag;
    bool is_copy;  /* It was not written here. */
    bool is_stuck; /* Someone who may write here can do more. */
} finishing;

static const char *next_text(const char **at) {
    const char *text = *at;
    *at += strlen(text) + 1;
    return text;
}

static const char *next_path(finishing *job, const char **at) {
    const char *path = next_text(at);
    if (!*path) return NULL;
    return *path == '/' ? path : keel_arena_format(&job->arena, "%s/%s", job->folder, path);
}

static bool have_same_contents(const char *a, const char *b) {
    uv_stat_t first, second;
    if (keel_disk_status(a, &first) || keel_disk_status(b, &second) || !S_ISREG(first.st_mode) ||
        !S_ISREG(second.st_mode) || first.st_size != second.st_size)
        return false;
    keel_text one = {0}, other = {0};
    bool same = !keel_disk_read(a, &one) && !keel_disk_read(b, &other) && one.size == other.size &&
                !memcmp(keel_text_get(&one), keel_text_get(&other), one.size);
    keel_text_free(&one);
    keel_text_free(&other);
    return same;
}

/* Not C, and not hidden as git's hooks are, unless it is a draft. */
static bool names_data(const char *path) {
    const char *name = keel_file_path_name(path);
    const char *dot = *path == '.' ? path : strstr(path, "/.");
    bool is_draft = dot && dot + (*dot == '/') == name && keel_starts_with(name, ".keel-");
    return (!dot || is_draft) && !keel_has_extension(name, ".c") && !keel_has_extension(name, ".h");
}

static bool is_plain_file(const char *path) {
    uv_fs_t request;
    return !KEEL_FS(lstat, &request, path) && S_ISREG(request.statbuf.st_mode);
}

/* A plan is a file like any other, and may have come with a download. So it is never let out of
 * its folder, it replaces only what it has a copy of, and it must not turn data into code. */
static const char *why_left(finishing *job, keel_change_step step) {
    const char *from = within(&job->arena, job->folder, step.from);
    const char *to = within(&job->arena, job->folder, step.to);
    if (!from || !to) return "it is outside this folder";
    if (job->is_copy && !(is_plain_file(step.from) && names_data(from) && names_data(to)))
        return "the change was begun elsewhere, and this is no plain file of data";
    if (keel_disk_inode(step.to) && !(step.earlier && have_same_contents(step.earlier, step.to)))
        return "it has changed since";
    uv_fs_t request;
    int failure = KEEL_FS(rename, &request, step.from, step.to);
    job->is_stuck |= failure != 0;
    return failure ? uv_strerror(failure) : NULL;
}

static void finish_step(finishing *job, keel_change_step step) {
    const char *why = keel_disk_inode(step.from) ? why_left(job, step) : NULL;
    uv_fs_t request;
    if (why) {
        keel_report(job->diag, KEEL_WARNING, KEEL_IN_FILE(step.to),
                    "an interrupted change was to move %s here, and cannot: %s", step.from, why);
    } else if (step.earlier && keel_starts_with(keel_file_path_name(step.earlier), ".keel-") &&
               within(&job->arena, job->folder, step.earlier)) {
        KEEL_FS(unlink, &request, step.earlier);
    }
}

/* Nothing is renamed before the plan is whole. */
static void finish_steps(finishing *job, const keel_text *plan) {
    if (plan->size < sizeof heading + sizeof last_word) return;
    const char *at = plan->bytes, *end = at + plan->size - sizeof last_word;
    if (memcmp(end, last_word, sizeof last_word) != 0 || !keel_same(next_text(&at), heading))
        return;
    job->is_copy = at >= end || !keel_same(next_text(&at), birthmark(&job->arena, job->folder));
    while (at < end) {
        keel_change_step step = {.from = next_path(job, &at)};
        if (at < end) step.to = next_path(job, &at);
        if (at < end) step.earlier = next_path(job, &at);
        if (step.from && step.to) finish_step(job, step);
    }
    keel_report(job->diag, KEEL_WARNING, KEEL_IN_FILE(job->folder),
                "a change to several files here was interrupted, and %s",
                job->is_stuck ? "is still unfinished" : "has now been finished");
}

bool keel_changes_finish(const char *folder, keel_diag *diag) {
    finishing job = {.diag = diag};
    const char *path = plan_in(&job.arena, folder);
    uv_file lock = keel_disk_lock(path, true);
    uv_stat_t status;
    keel_text plan = {0};
    job.folder = lock >= 0 ? keel_disk_resolve(&job.arena, folder) : NULL;
    if (job.folder && !keel_disk_status(path, &status) && S_ISREG(status.st_mode) &&
        status.st_size <= LARGEST_PLAN && !keel_disk_read(path, &plan)) {
        finish_steps(&job, &plan);
        if (!job.is_stuck) keel_disk_remove(path);
    }
    keel_disk_close(lock);
    keel_text_free(&plan);
    keel_arena_free(&job.arena);
    return lock >= 0 ? !job.is_stuck : lock == UV_ENOENT;
}
