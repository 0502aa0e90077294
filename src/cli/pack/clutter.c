/* What is in a project's folder, but no part of the game. Listings leave out names with a dot. */
#include "cli/pack/pack.h"
#include "vfs/archive.h"

bool keel_pack_is_pack(const keel_vfs *vfs, const char *path) {
    keel_stream *file = keel_vfs_stream(vfs, path, KEEL_NOWHERE, NULL);
    keel_archive *zip = file ? keel_zip_archive_create(file, path, KEEL_NOWHERE, NULL) : NULL;
    bool labelled = zip && zip->type->find(zip, KEEL_PACK_LABEL).kind == KEEL_ENTRY_FILE;
    keel_release(zip);
    keel_release(file);
    return labelled;
}

static bool has_clutter_name(const char *path) {
    static const char *const endings[] = {
        "~",      "#",       ".swp", ".bak", ".orig", ".rej", ".tmp", /* Backups. */
        ".blend", ".blend1", ".psd", ".xcf", ".kra", /* What art is exported from. */
        ".c",     ".h",      ".cpp", ".hpp", ".o",    ".a",   ".so"};
    static const char *const names[] = {"Thumbs.db", "desktop.ini",           "CMakeLists.txt",
                                        "Makefile",  "compile_commands.json", "keel.schema.json"};
    bool found = false;
    for (size_t i = 0; i < KEEL_COUNT(endings); i++) found |= keel_has_extension(path, endings[i]);
    for (size_t i = 0; i < KEEL_COUNT(names); i++)
        found |= keel_same_folded(keel_file_path_name(path), names[i]);
    return found;
}

static bool holds(const keel_vfs *vfs, const char *folder, const char *name) {
    char *path = keel_file_path_join(folder, name);
    bool found = keel_vfs_info(vfs, path).kind == KEEL_ENTRY_FILE &&
                 (!keel_same(name, KEEL_SHIPPED_PACK) || keel_pack_is_pack(vfs, path));
    free(path);
    return found;
}

/* That of a version control system, a build, or a shipped game. */
static bool is_tools_folder(const keel_vfs *vfs, const char *folder) {
    const char *name = keel_file_path_name(folder);
    return keel_same(name, "CVS") || keel_same(name, "node_modules") ||
           holds(vfs, folder, "CMakeCache.txt") || holds(vfs, folder, "CACHEDIR.TAG") ||
           holds(vfs, folder, "build.ninja") || holds(vfs, folder, KEEL_PACK_LABEL) ||
           (holds(vfs, folder, KEEL_SHIPPED_NOTE) && holds(vfs, folder, KEEL_SHIPPED_PACK));
}

bool keel_pack_is_clutter(const keel_packing *job, const char *path) {
    const keel_vfs *vfs = job->project->vfs;
    bool found = has_clutter_name(path) ||
                 (keel_has_extension(path, ".zip") && keel_pack_is_pack(vfs, path));
    char *folder = keel_copy_text(path);
    for (char *slash = NULL; !found && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        found = is_tools_folder(vfs, folder);
    }
    free(folder);
    return found;
}
