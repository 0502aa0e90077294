/* Listening to what is really mixed: SDL's disk driver writes it to a file. */
#ifndef KEEL_TESTS_SOUND_LISTEN_H
#define KEEL_TESTS_SOUND_LISTEN_H

#include "support/play.h"

/* A child at the origin that faces -Z. */
#define EAR "   ear: {camera: {}}\n"

/* Measures of a stretch of output. Loudness is 1 for one of the tones below, as it is. */
typedef struct heard {
    double left, right;
    double hertz; /* Of the left side. */
    double jump;  /* The largest step between two of its samples, as a share of a tone's height. */
} heard;

/* A mono WAV of a tone. */
void write_tone(const char *folder, const char *path, double hertz, double seconds);

/* A project with `tone.wav` (440 Hz, 0.1 s), `short.ogg` (440 Hz, 0.5 s) and `long.ogg` (2 s of
 * 440 Hz, then 2 s of 880 Hz). From now on, the device is a file in it. */
const char *sound_project(const char *settings, const char *config);
play *sound_open(const char *config);

/* How many frames have been mixed, and what `seconds` from one of them hold, once they are. */
size_t mixed(const play *game);
heard hear_from(const play *game, size_t start, double seconds);

/* Runs a frame, lets what it changed settle, and listens to the next tenth of a second. */
heard hear(play *game);

#endif
