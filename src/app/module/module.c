#include "app/module/module.h"

#include "app/module/build.h"
#include "base/diag.h"
#include "vfs/archive.h"
#include "vfs/bytes.h"
#include "vfs/disk.h"
#include "vfs/scratch.h"
#include "vfs/spelling.h"

struct keel_module {
    keel_arena arena;
    keel_scratch stand_in; /* The temporary cache of a project that cannot be written to. */
    keel_scratch scratch;  /* While it is being built. */
    const char *path;      /* Once it is built. */
    uv_lib_t library;
    bool loaded;
    keel_game_fn *game;
};

static keel_words list_sources(keel_arena *arena, const char *folder) {
    keel_vfs *own = keel_vfs_open(folder, NULL);
    keel_paths *files = own ? keel_vfs_list(own, "src") : NULL;
    keel_words sources = {0};
    for (size_t i = 0; files && i < files->count; i++) {
        if (keel_has_extension(files->items[i], ".c"))
            keel_words_add(arena, &sources,
                           keel_arena_path_on_disk(arena, folder, files->items[i]) +
                               strlen(folder) + 1);
    }
    keel_release(files);
    keel_release(own);
    return sources;
}

static int make_scratch(keel_module *module, keel_build_desc *build) {
    int failure = keel_disk_make_folder(build->cache);
    if (!failure) failure = keel_scratch_make(&module->scratch, &module->arena, build->cache);
    build->scratch = module->scratch.path;
    return failure;
}

static bool choose_folders(keel_module *module, keel_build_desc *build, keel_diag *diag) {
    keel_arena *arena = &module->arena;
    build->cache = keel_arena_format(arena, "%s/.keel", build->project);
    int refusal = make_scratch(module, build);
    if (!refusal) return true;

    char temporary[4096] = "";
    uv_os_tmpdir(temporary, &(size_t){sizeof temporary});
    const char *full = keel_disk_resolve(arena, temporary);
    int failure = full ? keel_scratch_make(&module->stand_in, arena, full) : UV_ENOENT;
    build->cache = module->stand_in.path;
    if (!failure) failure = make_scratch(module, build);
    return !failure ||
           KEEL_FAIL(diag, KEEL_IN_FILE(".keel"),
                     "cannot compile src/ here (%s), nor in %s (%s); set TMPDIR to a folder that "
                     "can be written to",
                     uv_strerror(refusal), temporary, uv_strerror(failure));
}

static bool explain_refusal(const char *reason, keel_diag *diag) {
    static const char undefined[] = "undefined symbol: ", type_of[] = "keel_type_of_";
    const char *symbol = strstr(reason, undefined);
    if (!symbol) {
        return KEEL_FAIL(diag, KEEL_IN_FILE("src"),
                         "cannot load what was compiled: %s; deleting .keel/ builds it afresh",
                         reason);
    }
    symbol += strlen(undefined);
    if (keel_starts_with(symbol, type_of)) {
        return KEEL_FAIL(diag, KEEL_IN_FILE("src"),
                         "the type %s is used but never described; add KEEL_TYPE(%s, ...) to one "
                         "file",
                         symbol + strlen(type_of), symbol + strlen(type_of));
    }
    return KEEL_FAIL(diag, KEEL_IN_FILE("src"),
                     "\"%s\" is used but never defined; define it in a .c file under src/, or name "
                     "its library in LDFLAGS",
                     symbol);
}

bool keel_module_load(keel_module *module, keel_diag *diag) {
    module->loaded = true; /* Even a failure has its message to free. */
    if (uv_dlopen(module->path, &module->library))
        return explain_refusal(uv_dlerror(&module->library), diag);
    return !uv_dlsym(&module->library, "keel_game", (void **)&module->game) ||
           KEEL_FAIL(diag, KEEL_IN_FILE("src"),
                     "no file defines the game's entry; add `void keel_game(keel_context *context) "
                     "{ ... }` to one");
}

static keel_build_desc plan(keel_module *made, const char *folder) {
    keel_build_desc build = {.project = folder ? keel_disk_resolve(&made->arena, folder) : NULL};
    if (build.project) build.sources = list_sources(&made->arena, build.project);
    return build;
}

bool keel_module_link(const keel_vfs *vfs, const char *program, keel_words libraries,
                      keel_diag *diag) {
    keel_module *made = keel_alloc(1, sizeof *made);
    keel_build_desc build = plan(made, vfs->mounts.items[0]->system_folder);
    build.program = program;
    build.libraries = libraries;
    bool linked = false;
    if (!build.sources.count) {
        linked = keel_build_link_program(&build, (keel_words){0}, &made->arena, diag);
    } else if (choose_folders(made, &build, diag)) {
        linked = keel_build_module(&build, &made->arena, diag) != NULL;
        keel_scratch_remove(&made->scratch);
    }
    keel_module_close(made);
    return linked;
}

/* All that the compiler says of such a file is that it is full of stray bytes. */
static void blame_encodings(const char *folder, keel_diag *diag) {
    keel_vfs *own = keel_vfs_open(folder, NULL);
    keel_paths *files = own ? keel_vfs_list(own, "src") : NULL;
    for (size_t i = 0; files && i < files->count; i++) {
        const char *path = files->items[i];
        if (!keel_has_extension(path, ".c") && !keel_has_extension(path, ".h")) continue;
        keel_encoding encoding = {0};
        keel_bytes *file = keel_vfs_read(own, path, KEEL_NOWHERE, NULL);
        keel_release(keel_bytes_decode(file, &encoding));
        keel_release(file);
        if (keel_is_utf16(encoding))
            keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path),
                        "the compiler does not read UTF-16; save it as UTF-8");
    }
    keel_release(files);
    keel_release(own);
}

bool keel_module_build(const char *folder, const atomic_bool *stop, keel_module **module,
                       keel_diag *diag) {
    keel_module *made = keel_alloc(1, sizeof *made);
    keel_build_desc build = plan(made, folder);
    build.stop = stop;
    if (build.sources.count && choose_folders(made, &build, diag)) {
        made->path = keel_build_module(&build, &made->arena, diag);
        if (!made->path) blame_encodings(build.project, diag);
        keel_scratch_remove(&made->scratch);
    }
    *module = made->path ? made : NULL;
    if (!*module) keel_module_close(made);
    return *module || !build.sources.count;
}

bool keel_module_open(const keel_vfs *vfs, keel_module **module, keel_diag *diag) {
    if (!keel_module_build(vfs->mounts.items[0]->system_folder, NULL, module, diag)) return false;
    if (!*module || keel_module_load(*module, diag)) return true;
    keel_module_close(*module);
    *module = NULL;
    return false;
}

bool keel_module_is_cached(const keel_module *module) { return !module->stand_in.path; }

bool keel_module_same(const keel_module *a, const keel_module *b) {
    return keel_same(a ? a->path : NULL, b ? b->path : NULL);
}

void keel_module_close(keel_module *module) {
    if (!module) return;
    if (module->loaded) uv_dlclose(&module->library);
    keel_scratch_remove(&module->stand_in);
    keel_arena_free(&module->arena);
    free(module);
}

keel_game_fn *keel_module_game(const keel_module *module) { return module->game; }
