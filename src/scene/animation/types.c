#include "scene/animation/types.h"

#include "asset/rig/rig.h"

/* clang-format off */
KEEL_TYPE(keel_animation_step,
    KEEL_FIELD(clip, .shorthand = true, .doc = "A clip of the model, by name or number."),
    KEEL_FIELD(times, .initial = 1, .min = 1, .doc = "How often it plays before the next step."),
    KEEL_FIELD(speed, .initial = 1, .doc = "Multiplies the layer's speed."),
    KEEL_FIELD(loop, .doc = "Whether the sequence stays at this step for ever."));

KEEL_TYPE(keel_animation_layer,
    KEEL_FIELD(clip, .shorthand = true, .one_of = "source",
        .doc = "A clip of the model, by name or number. When it changes, it cross-fades."),
    KEEL_LIST_AS(sequence, keel_animation_step, .one_of = "source",
        .doc = "Clips to play one after another."),
    KEEL_FIELD(loop, .initial = true,
        .doc = "Whether the clip or sequence starts again, or holds its last pose."),
    KEEL_FIELD(speed, .initial = 1, .doc = "0 holds it still, and less plays it backward."),
    KEEL_FIELD(weight, .initial = 1, .min = 0, .max = 1,
        .doc = "How much it counts, against the layers below or the model's rest pose."),
    KEEL_FIELD(fade, .initial = 0.2, .min = 0, .doc = "The seconds that a cross-fade takes."),
    KEEL_FIELD(offset, .doc = "Seconds added to the time in the clip."),
    KEEL_FIELD(mask, .doc = "A bone. Only that and the bones below it are moved."));

KEEL_TYPE(keel_voice, KEEL_FIELD(clip), KEEL_FIELD(time), KEEL_FIELD(offset), KEEL_FIELD(speed),
    KEEL_FIELD(share), KEEL_FIELD(loops), KEEL_FIELD(time_step), KEEL_FIELD(share_step));

KEEL_TYPE(keel_playhead, KEEL_FIELD_AS(oldest, keel_voice), KEEL_FIELD_AS(older, keel_voice),
    KEEL_FIELD_AS(newest, keel_voice), KEEL_FIELD(voice_count, .min = 0, .max = KEEL_VOICES),
    KEEL_FIELD(step, .min = 0), KEEL_FIELD(plays, .min = 0, .max = INT32_MAX - 1),
    KEEL_FIELD(finished), KEEL_FIELD(weight), KEEL_FIELD(weight_step));

KEEL_TYPE(keel_playback, KEEL_FIELD_AS(base, keel_playhead), KEEL_FIELD_AS(first, keel_playhead),
    KEEL_FIELD_AS(second, keel_playhead), KEEL_FIELD_AS(third, keel_playhead));

KEEL_TYPE(keel_animation, KEEL_BASE(base, keel_animation_layer),
    KEEL_LIST_AS(layers, keel_animation_layer, .doc = "Up to three more, each over the last."),
    KEEL_MAP(morphs, .min = 0, .max = 1,
        .doc = "Weights of morph targets, by name or number, in place of the clips'."),
    KEEL_STATE(playback, keel_playback));

KEEL_TYPE(keel_attachment,
    KEEL_FIELD(name, .shorthand = true, .doc = "A bone, or any other node of the model's file."));

KEEL_TYPE(keel_clip_ended, KEEL_FIELD(node), KEEL_FIELD(clip), KEEL_FIELD(layer),
    KEEL_FIELD(finished));
/* clang-format on */
