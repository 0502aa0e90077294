#include "sound/listen.h"

#include <sys/stat.h>
#include <unistd.h>

enum { RATE = 48000, HEIGHT = 8000, FRAME_SIZE = 4, MOST_WAITS = 60000 };

void write_tone(const char *folder, const char *path, double hertz, double seconds) {
    const uint32_t rate = 44100, count = (uint32_t)lround(seconds * rate), size = count * 2;
    uint32_t head[] = {0, 36 + size, 0, 0, 16, 0x10001, rate, rate * 2, 0x100002, 0, size};
    memcpy(&head[0], "RIFF", 4);
    memcpy(&head[2], "WAVEfmt ", 8);
    memcpy(&head[9], "data", 4);
    int16_t *file = memcpy(keel_alloc(sizeof head + size, 1), head, sizeof head);
    for (uint32_t i = 0; i < count; i++)
        file[sizeof head / 2 + i] = (int16_t)(HEIGHT * sin(2 * M_PI * hertz * i / rate));
    test_write_bytes(folder, path, file, sizeof head + size);
    free(file);
}

static void copy_sample(const char *folder, const char *name) {
    FILE *file = fopen(test_format(KEEL_CHECKOUT "/tests/sound/samples/%s", name), "rb");
    require(file);
    char bytes[1 << 15];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    test_write_bytes(folder, name, bytes, size);
}

const char *sound_project(const char *settings, const char *config) {
    const char *folder = play_project(settings, config);
    write_tone(folder, "tone.wav", 440, 0.1);
    copy_sample(folder, "short.ogg");
    copy_sample(folder, "long.ogg");
    setenv("SDL_AUDIODRIVER", "disk", true);
    setenv("SDL_DISKAUDIODELAY", "1", true);
    setenv("SDL_DISKAUDIOFILE", test_format("%s/.mixed", folder), true);
    return folder;
}

play *sound_open(const char *config) { return play_start(sound_project("", config), "null"); }

size_t mixed(const play *game) {
    struct stat file;
    char path[1024];
    snprintf(path, sizeof path, "%s/.mixed", game->folder);
    return stat(path, &file) == 0 ? (size_t)file.st_size / FRAME_SIZE : 0;
}

static heard measure(const int16_t *samples, size_t count) {
    heard sum = {0};
    for (size_t i = 0; i < count; i++) {
        double left = samples[2 * i], right = samples[2 * i + 1];
        double before = i ? samples[2 * i - 2] : left;
        sum.left += left * left;
        sum.right += right * right;
        sum.hertz += before < 0 && left >= 0;
        sum.jump = fmax(sum.jump, fabs(left - before));
    }
    return (heard){sqrt(2 * sum.left / (double)count) / HEIGHT,
                   sqrt(2 * sum.right / (double)count) / HEIGHT, sum.hertz * RATE / (double)count,
                   sum.jump / HEIGHT};
}

heard hear_from(const play *game, size_t start, double seconds) {
    size_t count = (size_t)(seconds * RATE);
    for (int waits = 0; mixed(game) < start + count; waits++) {
        require(waits < MOST_WAITS);
        usleep(1000);
    }
    FILE *file = fopen(test_format("%s/.mixed", game->folder), "rb");
    require(file && fseek(file, (long)(start * FRAME_SIZE), SEEK_SET) == 0);
    int16_t *samples = keel_alloc(count, FRAME_SIZE);
    heard result = measure(samples, fread(samples, FRAME_SIZE, count, file));
    free(samples);
    fclose(file);
    return result;
}

heard hear(play *game) {
    play_run(game, 1);
    return hear_from(game, mixed(game) + RATE / 12, 0.1); /* Past SDL's buffer and the file's. */
}
