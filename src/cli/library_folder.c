#include "cli/library_folder.h"

#include "vfs/disk.h"

const char *keel_library_folder(keel_arena *arena) {
    static const char *const ways[] = {KEEL_BIN_TO_LIB, "../lib"};
    const char *bin = keel_disk_program_folder(arena);
    for (size_t i = 0; i < KEEL_COUNT(ways); i++) {
        const char *folder = keel_arena_format(arena, "%s/%s", bin, ways[i]);
        if (keel_disk_resolve(arena, keel_arena_format(arena, "%s/keel", folder)))
            return keel_disk_resolve(arena, folder);
    }
    return keel_arena_format(arena, "%s/%s", bin, ways[0]);
}
