/* A sound's config, and what a world keeps for those that are playing. */
#ifndef KEEL_KIT_SOUND_SOUND_H
#define KEEL_KIT_SOUND_SOUND_H

#include <keel/scene.h>

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "kit/sound/channel.h"

enum { KEEL_MOST_VOICES = 32 }; /* That a world plays at once. */

#define KEEL_LOUDEST 4.0F
#define KEEL_LOWEST_PITCH 0.125F
#define KEEL_HIGHEST_PITCH 8.0F

/* All that the simulation knows of a node's sound. It comes from ticks alone. */
typedef struct keel_sound_state {
    double played; /* The file's seconds since it started, every loop included. */
    uint64_t file; /* A hash of the path that is playing; 0 while it is stopped. */
    uint32_t take; /* How many times it has been cut off. */
} keel_sound_state;

typedef struct keel_sound {
    const char *file, *group;
    float volume, pitch, fade;
    bool loop, stopped, during_pause, everywhere;
    float near, far;
    keel_sound_state state;
} keel_sound;

/* A sound that is being heard, or asks to be. None of this is saved. */
typedef struct keel_voice {
    keel_sound sound; /* A copy, with no `file` or `group`. */
    keel_track *track;
    keel_node node;
    keel_vec3 position;
    keel_mix mix;
    float claim;            /* To a channel: the highest win. */
    keel_playback *channel; /* NULL until it starts, and once it has finished. */
    bool started;

    bool is_shot;
    bool offered;    /* A node's: it has been asked for in this frame. */
    char *fader;     /* A one-shot's: the symbol of its group. */
    keel_node scene; /* A one-shot's: where it was played. */
    float sides[2];  /* The gains that its place gives it. */
} keel_voice;

typedef struct keel_sounds {
    keel_speaker *speaker;
    bool sought;     /* One has been looked for. */
    uint64_t frame;  /* The last that was mixed. */
    keel_map tracks; /* By path. */
    KEEL_ARRAY(keel_voice) voices;
    keel_text fader; /* Scratch. */
} keel_sounds;

KEEL_DECLARE_TYPE(keel_sound);
KEEL_DECLARE_TYPE(keel_sounds);

/* The world's own reference to the track at `path`. NULL, with a message, if it is bad. */
keel_track *keel_sounds_track(const keel_world *world, const char *path, keel_location where,
                              keel_diag *diag);

/* Plays it once: on `node`, or else at `position`, which may be NULL. */
void keel_voices_shoot(const keel_world *world, const keel_sound *sound, keel_track *track,
                       keel_node node, const keel_vec3 *position);

/* In each frame, every node offers its sound, and then the world mixes them. */
void keel_voices_offer(const keel_world *world, keel_node node, const void *component,
                       const keel_frame *frame);
void keel_voices_mix(const keel_world *world, void *state, const keel_frame *frame);

void keel_voices_take_over(keel_world *world, void *state);
void keel_voices_close(keel_sounds *sounds);

#endif
