/* Sounds that are played once, from C. A node's own is its `sound` key. See docs/sound.md.
 *
 * These calls are for the app's thread, and report to the world's messages. They keep nothing
 * that they are given. */
#ifndef KEEL_KIT_SOUND_H
#define KEEL_KIT_SOUND_H

#include <keel/scene.h>

/* Only `sound` is required. With no node or position, it is heard alike everywhere. */
typedef struct keel_sound_desc {
    const char *sound;         /* As in `use`: a config's name, or a file. */
    keel_node node;            /* It moves with this node, and plays on once that is gone. */
    const keel_vec3 *position; /* Or it stays at this point of the world. */
    const float *volume;       /* Multiplies the config's. */
    float pitch;               /* The same; 0 selects 1. */
} keel_sound_desc;

/* Plays it once, from the next frame. False, with a message, if there is no such sound or its file
 * is bad. The result never depends on whether anything can be heard. */
KEEL_API bool keel_play_sound(keel_world *world, const keel_sound_desc *desc);

#endif
