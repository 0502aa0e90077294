/* The `main` of a shipped game: it runs the pack beside it, with the options of `keel run`. */
#include "app/module/compiler.h"
#include "app/pack.h"
#include "cli/cli.h"
#include "vfs/disk.h"
#include "vfs/path.h"

#include <sys/stat.h>

/* A game with no C leaves it NULL. */
#pragma weak keel_game

typedef struct {
    keel_arena *arena;
    keel_words paths;
} mod_list;

static void add_mod(void *user, const char *path) {
    mod_list *mods = user;
    uv_stat_t status;
    if (*keel_file_path_name(path) == '.' || keel_disk_status(path, &status)) return;
    if ((status.st_mode & S_IFMT) == S_IFDIR || keel_has_extension(path, ".zip"))
        keel_words_add(mods->arena, &mods->paths, keel_arena_text(mods->arena, path));
}

static int play(keel_call *call) {
    const char *folder = keel_disk_program_folder(&call->arena);
    mod_list mods = {.arena = &call->arena};
    keel_disk_visit(keel_arena_format(&call->arena, "%s/" KEEL_SHIPPED_MODS, folder), add_mod,
                    &mods);
    const char *pack = keel_arena_format(&call->arena, "%s/" KEEL_SHIPPED_PACK, folder);
    return keel_run_app(call, (keel_app_desc){.project = pack,
                                              .game = keel_game,
                                              .mods = mods.paths.items,
                                              .mod_count = mods.paths.count});
}

int main(int count, char **words) {
    keel_command game = {.name = count ? keel_file_path_name(words[0]) : KEEL_SHIPPED_PROGRAM,
                         .usage = "[options]",
                         .summary = "Plays the game in " KEEL_SHIPPED_PACK
                                    ", with what is in " KEEL_SHIPPED_MODS "/ laid over it.",
                         .options = keel_run_options,
                         .run = play,
                         .stands_alone = true};
    return keel_command_run(&game, count - 1, words + 1);
}
