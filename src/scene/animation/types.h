/* The components of animation: what an actor asks for, and how far a node has got with it. */
#ifndef KEEL_SCENE_ANIMATION_TYPES_H
#define KEEL_SCENE_ANIMATION_TYPES_H

#include <keel/scene.h>

typedef struct keel_animation_step {
    const char *clip;
    int times;
    float speed;
    bool loop;
} keel_animation_step;

typedef struct keel_animation_layer {
    const char *clip;
    KEEL_LIST_OF(keel_animation_step) sequence;
    bool loop;
    float speed, weight, fade;
    double offset;
    const char *mask;
} keel_animation_layer;

/* One playing of a clip. It keeps its own settings, for when it is fading out. */
typedef struct keel_voice {
    const char *clip; /* Interned; NULL for none. */
    double time;      /* Without the offset. */
    double offset;
    float speed;
    float share; /* How far it has taken over from the older voices. */
    bool loops;
    float time_step, share_step; /* What the last tick added, for drawing between ticks. */
} keel_voice;

typedef struct keel_playhead {
    keel_voice oldest, older, newest;
    int voice_count; /* 0 until it has begun. */
    int step, plays; /* Of the sequence, and how often that step has ended. */
    bool finished;
    float weight, weight_step;
} keel_playhead;

enum { KEEL_MOST_LAYERS = 4 };

typedef struct keel_playback {
    keel_playhead base, first, second, third;
} keel_playback;

typedef struct keel_animation {
    keel_animation_layer base;
    KEEL_LIST_OF(keel_animation_layer) layers;
    KEEL_MAP_OF(float) morphs;
    keel_playback playback;
} keel_animation;

typedef struct keel_attachment {
    const char *name;
} keel_attachment;

KEEL_DECLARE_TYPE(keel_animation);
KEEL_DECLARE_TYPE(keel_attachment);

static inline size_t keel_layer_count(const keel_animation *animation) {
    size_t count = animation->layers.count + 1;
    return count < KEEL_MOST_LAYERS ? count : KEEL_MOST_LAYERS;
}

static inline const keel_animation_layer *keel_layer_at(const keel_animation *animation,
                                                        size_t layer) {
    return layer ? &animation->layers.items[layer - 1] : &animation->base;
}

static inline keel_playhead *keel_playhead_at(keel_playback *playback, size_t layer) {
    if (layer < 2) return layer ? &playback->first : &playback->base;
    return layer == 2 ? &playback->second : &playback->third;
}

static inline bool keel_is_given(const char *name) { return name && *name; }

#endif
