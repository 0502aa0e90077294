/* The audio device, and the channels of SDL2_mixer that play on it. */
#ifndef KEEL_KIT_SOUND_CHANNEL_H
#define KEEL_KIT_SOUND_CHANNEL_H

#include "kit/sound/track.h"

/* A share in the process's one device, which closes with the last. */
typedef struct keel_speaker keel_speaker;

keel_speaker *keel_speaker_open(void);          /* NULL if there is no device. */
void keel_speaker_close(keel_speaker *speaker); /* Once its channels are closed. Accepts NULL. */
bool keel_speaker_is_shared(void);              /* Whether any is open. */

/* How a track is to be played just now. A channel glides to it, so that no change clicks. */
typedef struct keel_mix {
    float gains[2]; /* Left and right. */
    float pitch;
    float fade; /* Seconds to come in, and to go out. */
    bool loop;
    bool held;   /* It waits where it is. */
    bool ending; /* It fades out, and is then done. */
} keel_mix;

typedef struct keel_playback keel_playback;

/* Plays from `seconds` into the track. NULL if SDL2_mixer has no channel to give. */
keel_playback *keel_playback_open(keel_speaker *speaker, keel_track *track, double seconds,
                                  keel_mix mix);
void keel_playback_close(keel_playback *channel); /* Accepts NULL. */

void keel_playback_set(keel_playback *channel, keel_mix mix);
bool keel_playback_is_done(const keel_playback *channel);

#endif
