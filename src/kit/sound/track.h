/* Sound files, and reading their samples. SDL2_mixer's own loaders need an open device, and stream
 * only one file in a process, so this calls the decoders that they call. */
#ifndef KEEL_KIT_SOUND_TRACK_H
#define KEEL_KIT_SOUND_TRACK_H

#include <keel/asset.h>

/* A file that has been found good. Counted. */
typedef struct keel_track {
    const keel_bytes *file;
    unsigned rate, channels; /* One or two. */
    uint64_t frames;
    int16_t *samples; /* NULL for an Ogg that is long, or has not been played. */
} keel_track;

/* NULL, with a message at `where`, if it is missing or bad. It needs no device. */
keel_track *keel_track_load(keel_assets *assets, const char *path, keel_location where,
                            keel_diag *diag);

static inline double keel_track_seconds(const keel_track *track) {
    return (double)track->frames / track->rate;
}

/* A place in a track. Once it is open, any one thread may read it. */
typedef struct keel_reader keel_reader;

keel_reader *keel_reader_open(keel_track *track, uint64_t frame);
void keel_reader_close(keel_reader *reader);

/* Gives the next left and right samples, in 16-bit units; or zeros and false at the end. */
bool keel_reader_next(keel_reader *reader, bool loop, float frame[2]);

#endif
