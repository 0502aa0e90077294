#include "wall.h"

#include "asset/srgb.h"

const char *wall_scene(const char *fields, const char *children) {
    return test_format("scene:\n Main:\n%s  children:\n%s", fields, children);
}

play *wall_open(const char *fields, const char *children) {
    play *game = play_start(play_project("", wall_scene(fields, children)), "gl");
    play_run(game, 1);
    return game;
}

void wall_change(play *game, const char *fields, const char *children) {
    play_edit(game, MAIN_FILE, wall_scene(fields, children));
    assert_string_equal(play_heard(game), "");
    play_run(game, 1);
}

double wall_channel(play *game, double x, double y, int channel) {
    return keel_srgb_decode((float)(play_pixel(game, x, y) >> (16 - 8 * channel) & 255) / 255);
}

double wall_light(play *game, double x, double y) { return wall_channel(game, x, y, GREEN); }

int wall_difference(play *game, keel_image *before) {
    keel_image *now = keel_app_picture(game->app);
    require(now && before);
    int most = 0;
    for (size_t i = 0; i < (size_t)now->width * now->height * 4; i++)
        most = KEEL_MAX(most, abs(now->pixels[i] - before->pixels[i]));
    keel_release(now);
    keel_release(before);
    return most;
}
