/* The game as a program of its own, which CMakeLists.txt builds. `keel run` does not use this. */
#include <keel/import.h>
#include <keel/keel.h>

int main(int count, char **words) {
    keel_app *app = keel_app_create(&(keel_app_desc){.project = count > 1 ? words[1] : ".",
                                                     .game = keel_game,
                                                     .add_decoders = keel_import_register,
                                                     .read_system = keel_import_read_system});
    if (!app) return 1;
    keel_loop_configure(keel_app_loop(app));
    keel_loop_run(keel_app_loop(app));
    keel_app_destroy(app);
    return 0;
}
