/* An object or a module is named by a hash of all that went into it, and is made in the scratch
 * folder and then moved into place. So builds side by side need no lock. */
#include "app/module/build.h"

#include "base/array.h"
#include "base/diag.h"
#include "base/map.h"
#include "vfs/disk.h"
#include "vfs/path.h"
#include "vfs/replace.h"

#include <inttypes.h>
#include <jansson.h>

/* How long a file that the last build had no use for is kept: another process may be about to. */
enum { SECONDS_KEPT = 600 };

/* Saving again and again must not fill the disk, so only this many builds' worth are kept. */
enum { BUILDS_KEPT = 8 };

static const keel_embedded public_headers[] = {
#include "app/public_headers.inc"
};

/* One source file. */
typedef struct {
    const char *source;
    keel_words words;
    uint64_t command;   /* A hash of `words`, and of where they run. */
    const char *object; /* NULL until there is one that is up to date. */
} unit;

typedef struct {
    keel_build_desc desc;
    keel_arena *arena;
    keel_diag *diag;
    unit *units;
    uv_timespec_t began; /* By the file system's clock. */
    keel_text text;      /* The last file read. */
} build;

static const char *named(const build *b, const char *folder, uint64_t hash, const char *extension) {
    return keel_arena_format(b->arena, "%s/%016" PRIx64 "%s", folder, hash, extension);
}

static const char *kept(const build *b, uint64_t hash, const char *extension) {
    return named(b, keel_arena_format(b->arena, "%s/code", b->desc.cache), hash, extension);
}

static bool move_to(const build *b, const char *from, const char *to) {
    return keel_disk_wrote(to, keel_disk_move(from, to), b->diag);
}

/* Leaves a file that holds the text already alone, so that editors have nothing to notice. */
static bool publish(build *b, const char *name, const char *text) {
    const char *path = keel_arena_format(b->arena, "%s/%s", b->desc.cache, name);
    if (!keel_disk_read(path, &b->text) && keel_same(keel_text_get(&b->text), text)) return true;
    char *folder = keel_file_path_folder(path);
    int failure = keel_disk_make_folder(folder);
    free(folder);
    return keel_disk_wrote(path, failure, b->diag) &&
           keel_file_replace(path, text, strlen(text), KEEL_WRITE_OWN, b->diag);
}

static bool publish_headers(build *b) {
    bool good = true;
    for (size_t i = 0; good && i < KEEL_COUNT(public_headers); i++) {
        const char *name = keel_arena_format(b->arena, "include/%s", public_headers[i].path);
        good = publish(b, name, public_headers[i].text);
    }
    return good;
}

static bool publish_commands(build *b) {
    json_t *commands = json_array();
    for (size_t i = 0; i < b->desc.sources.count; i++) {
        json_t *words = json_array();
        for (size_t w = 0; w < b->units[i].words.count; w++)
            json_array_append_new(words, json_string(b->units[i].words.items[w]));
        json_array_append_new(commands, json_pack("{s:s, s:s, s:o}", "directory", b->desc.project,
                                                  "file", b->units[i].source, "arguments", words));
    }
    char *text = json_dumps(commands, JSON_INDENT(2));
    bool good = publish(b, "compile_commands.json", text ? text : "[]");
    free(text);
    json_decref(commands);
    return good;
}

/* Whether the cache has the file, which is then safe from pruning. */
static bool claim(const char *path) { return keel_disk_touch(path) != UV_ENOENT; }

/* The name of the empty file that vouches for these contents of a kept file. */
static const char *seal_of(build *b, const char *path) {
    keel_disk_read(path, &b->text);
    return kept(b, keel_hash_bytes(0, keel_text_get(&b->text), b->text.size), ".seal");
}

/* A module that a power cut or a copy left short would crash the loader. */
static bool claim_sealed(build *b, const char *path) {
    return claim(path) && claim(seal_of(b, path));
}

static bool keep_sealed(build *b, const char *made, const char *path) {
    const char *seal = seal_of(b, made);
    return keel_disk_wrote(seal, keel_disk_write(seal, ""), b->diag) && move_to(b, made, path);
}

static bool is_later(uv_timespec_t a, uv_timespec_t b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Hashes the files that a rule lists. False if one cannot be read, or has been saved since the
 * build began: the compiler may then have read something else. */
static bool hash_inputs(build *b, const char *rule, uint64_t *hash) {
    if (keel_disk_read(rule, &b->text)) return false;
    keel_words inputs = keel_compiler_read_rule(b->arena, keel_text_get(&b->text));
    for (size_t i = 0; i < inputs.count; i++) {
        const char *path = inputs.items[i];
        if (!keel_file_path_is_absolute(path))
            path = keel_arena_format(b->arena, "%s/%s", b->desc.project, path);
        uv_stat_t status;
        if (keel_disk_read(path, &b->text) || keel_disk_status(path, &status)) return false;
        if (is_later(status.st_ctim, b->began)) return false;
        *hash = keel_hash_bytes(*hash, keel_text_get(&b->text), b->text.size);
    }
    return inputs.count > 0;
}

static void find_object(build *b, unit *u) {
    const char *rule = kept(b, u->command, ".d");
    uint64_t hash = u->command;
    if (claim(rule) && hash_inputs(b, rule, &hash) && claim_sealed(b, kept(b, hash, ".o")))
        u->object = kept(b, hash, ".o");
}

static bool keep_object(build *b, unit *u) {
    const char *rule = named(b, b->desc.scratch, u->command, ".d");
    u->object = named(b, b->desc.scratch, u->command, ".o");
    uint64_t hash = u->command;
    if (!hash_inputs(b, rule, &hash)) return true; /* It serves for this build only. */
    const char *made = u->object;
    u->object = kept(b, hash, ".o");
    return keep_sealed(b, made, u->object) && move_to(b, rule, kept(b, u->command, ".d"));
}

static keel_compiler_job job_for(const build *b, const unit *u) {
    keel_compiler_job job = {u->words, u->source, .failure = "it does not compile"};
    const char *more[] = {"-MD",
                          "-MT",
                          "object",
                          "-MF",
                          named(b, b->desc.scratch, u->command, ".d"),
                          "-o",
                          named(b, b->desc.scratch, u->command, ".o")};
    for (size_t i = 0; i < KEEL_COUNT(more); i++) keel_words_add(b->arena, &job.words, more[i]);
    if (uv_guess_handle(2) == UV_TTY) keel_words_add(b->arena, &job.words, "-fdiagnostics-color");
    return job;
}

/* Keeps the objects that did compile, even if others did not. */
static bool compile(build *b) {
    size_t count = 0, all = b->desc.sources.count;
    keel_compiler_job *jobs = keel_arena_alloc(b->arena, all, sizeof *jobs);
    for (size_t i = 0; i < all; i++) {
        find_object(b, &b->units[i]);
        if (!b->units[i].object) jobs[count++] = job_for(b, &b->units[i]);
    }
    bool good = !count || keel_compiler_run(jobs, count, b->desc.project, b->desc.stop, b->diag);
    for (size_t i = 0; i < all; i++) {
        if (!b->units[i].object && (jobs++)->succeeded) good &= keep_object(b, &b->units[i]);
    }
    return good;
}

typedef struct {
    char *path;
    uv_timespec_t used;
} kept_file;

typedef KEEL_ARRAY(kept_file) kept_files;

static void list_kept(void *user, const char *path) {
    kept_files *files = user;
    uv_stat_t status;
    if (!keel_disk_status(path, &status))
        KEEL_PUSH(*files, (kept_file){keel_copy_text(path), status.st_mtim});
}

static int latest_first(const void *left, const void *right) {
    const kept_file *a = left, *b = right;
    return is_later(b->used, a->used) - is_later(a->used, b->used);
}

static void prune_code(build *b) {
    kept_files files = {0};
    keel_disk_visit(keel_arena_format(b->arena, "%s/code", b->desc.cache), list_kept, &files);
    if (files.count) qsort(files.items, files.count, sizeof *files.items, latest_first);
    /* A source has a rule, an object and a seal, and so has the module but for the rule. */
    size_t most = BUILDS_KEPT * (3 * b->desc.sources.count + 2);
    for (size_t i = 0; i < files.count; i++) {
        const kept_file *file = &files.items[i];
        bool is_old = file->used.tv_sec + SECONDS_KEPT < b->began.tv_sec;
        if (is_old || (i >= most && is_later(b->began, file->used))) keel_disk_remove(file->path);
        free(file->path);
    }
    KEEL_ARRAY_FREE(files);
}

bool keel_build_link_program(const keel_build_desc *desc, keel_words objects, keel_arena *arena,
                             keel_diag *diag) {
    keel_compiler_job job = {keel_compiler_to_link_program(arena, objects, desc->libraries),
                             "--app", .failure = "the program does not link"};
    keel_words_add(arena, &job.words, "-o");
    keel_words_add(arena, &job.words, desc->program);
    return keel_compiler_run(&job, 1, desc->project, desc->stop, diag);
}

static const char *link_module(build *b) {
    keel_words objects = {0};
    for (size_t i = 0; i < b->desc.sources.count; i++)
        keel_words_add(b->arena, &objects, b->units[i].object);
    if (b->desc.program)
        return keel_build_link_program(&b->desc, objects, b->arena, b->diag) ? b->desc.program
                                                                             : NULL;
    keel_compiler_job job = {keel_compiler_to_link(b->arena, objects), "src",
                             .failure = "it does not link"};
    const char *module = kept(b, keel_words_hash(job.words), ".so");
    if (claim_sealed(b, module)) return module;

    const char *made = keel_arena_format(b->arena, "%s/game.so", b->desc.scratch);
    keel_words_add(b->arena, &job.words, "-o");
    keel_words_add(b->arena, &job.words, made);
    if (!keel_compiler_run(&job, 1, b->desc.project, b->desc.stop, b->diag) ||
        !keep_sealed(b, made, module))
        return NULL;
    prune_code(b);
    return module;
}

static void plan_units(build *b) {
    const char *include = keel_arena_format(b->arena, "%s/include", b->desc.cache);
    b->units = keel_arena_alloc(b->arena, b->desc.sources.count, sizeof *b->units);
    for (size_t i = 0; i < b->desc.sources.count; i++) {
        unit *u = &b->units[i];
        u->source = b->desc.sources.items[i];
        u->words = keel_compiler_to_compile(b->arena, include, u->source);
        u->command = keel_hash_text(keel_words_hash(u->words), b->desc.project);
    }
}

static void note_beginning(build *b) {
    uv_stat_t status;
    keel_disk_touch(b->desc.scratch);
    keel_disk_status(b->desc.scratch, &status);
    b->began = status.st_ctim;
}

const char *keel_build_module(const keel_build_desc *desc, keel_arena *arena, keel_diag *diag) {
    build b = {.desc = *desc, .arena = arena, .diag = diag};
    plan_units(&b);
    bool published = publish_headers(&b) && publish_commands(&b);
    note_beginning(&b);
    const char *module = published && compile(&b) ? link_module(&b) : NULL;
    keel_text_free(&b.text);
    return module;
}
