/* play PROJECT SCRIPT TICKS SAVE [LOAD]: runs the game that is linked in, and saves it. */
#include <keel/import.h>
#include <keel/keel.h>

#include <stdlib.h>

int main(int count, char **words) {
    if (count < 5) return 2;
    keel_app *app = keel_app_create(&(keel_app_desc){.project = words[1],
                                                     .add_decoders = keel_import_register,
                                                     .game = keel_game,
                                                     .load = words[5],
                                                     .input = words[2],
                                                     .renderer = "null"});
    if (!app) return 1;
    keel_loop *loop = keel_app_loop(app);
    keel_loop_configure(loop);
    for (long ticks = strtol(words[3], NULL, 10); ticks > 0; ticks--) keel_loop_advance(loop);
    bool saved = keel_app_save(app, words[4]);
    keel_app_destroy(app);
    return !saved;
}
