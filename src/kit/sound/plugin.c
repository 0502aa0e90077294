/* The part of sound that is the same with or without a device: configs, files and the clock. */
#include "kit/sound/plugin.h"

#include <keel/kit/handlers.h>
#include <keel/kit/sound.h>

#include "kit/sound/sound.h"

typedef struct keel_sound_action {
    const keel_sound *play;
    keel_node node;
    float volume, pitch;
} keel_sound_action;

KEEL_TYPE(keel_sound_state, KEEL_FIELD(played), KEEL_FIELD(file), KEEL_FIELD(take));
KEEL_TYPE(keel_sounds, );

#define VOLUME .initial = 1, .min = 0, .max = KEEL_LOUDEST
#define PITCH .initial = 1, .min = KEEL_LOWEST_PITCH, .max = KEEL_HIGHEST_PITCH

/* clang-format off */
KEEL_TYPE(keel_sound,
    KEEL_FIELD(file, .file = true, .doc = "A WAV or Ogg Vorbis file."),
    KEEL_FIELD(volume, VOLUME, .doc = "Multiplies its samples."),
    KEEL_FIELD(pitch, PITCH, .doc = "Its speed; 2 is an octave higher."),
    KEEL_FIELD(group, .initial_text = "effects",
        .doc = "With `music`, the symbol `music_volume` multiplies its volume, and so on."),
    KEEL_FIELD(loop, .doc = "Whether it repeats. A one-shot never does."),
    KEEL_FIELD(stopped, .doc = "While true it is silent; then it starts from the beginning."),
    KEEL_FIELD(fade, .min = 0, .max = 60, .doc = "Seconds to fade in, and out when it is cut off."),
    KEEL_FIELD(during_pause, .doc = "Whether it plays on while the game is paused."),
    KEEL_FIELD(everywhere, .doc = "It has no distance or direction. A scene's or widget's never has."),
    KEEL_FIELD(near, .initial = 10, .min = 0.001, .doc = "It has its full volume within this many metres."),
    KEEL_FIELD(far, .initial = 100, .min = 0.001, .doc = "It is silent beyond this many metres."),
    KEEL_STATE(state, keel_sound_state));

KEEL_TYPE(keel_sound_action,
    KEEL_REF(play, keel_sound, .shorthand = true, .doc = "The sound to play once."),
    KEEL_FIELD(node, .doc = "Where it comes from."),
    KEEL_FIELD(volume, VOLUME, .doc = "Multiplies the sound's."),
    KEEL_FIELD(pitch, PITCH, .doc = "Multiplies the sound's."));
/* clang-format on */

/* Files. */

keel_track *keel_sounds_track(const keel_world *world, const char *path, keel_location where,
                              keel_diag *diag) {
    keel_sounds *sounds = keel_world_plugin(world, KEEL_TYPE_OF(keel_sounds));
    if (!sounds) return NULL;
    size_t known = sounds->tracks.count;
    keel_map_entry *entry = keel_map_put_text(&sounds->tracks, path);
    /* A bad file is tried again only for a caller who wants to hear why. */
    if (!entry->value && (diag || sounds->tracks.count > known))
        entry->value = keel_track_load(keel_world_assets(world), path, where, diag);
    return entry->value;
}

static void forget_changed_tracks(keel_world *world, void *state) {
    keel_map *tracks = &((keel_sounds *)state)->tracks;
    for (size_t i = tracks->count; i-- > 0;) {
        const char *path = tracks->entries[i].key;
        const keel_track *track = tracks->entries[i].value;
        const keel_bytes *file =
            keel_assets_bytes(keel_world_assets(world), path, (keel_location){0}, NULL);
        if (!track || track->file != file) keel_release(keel_map_remove_text(tracks, path));
        keel_release(file);
    }
}

static void close_world(keel_world *world, void *state) {
    (void)world;
    keel_sounds *sounds = state;
    keel_voices_close(sounds);
    for (size_t i = 0; i < sounds->tracks.count; i++) keel_release(sounds->tracks.entries[i].value);
    keel_map_free(&sounds->tracks);
}

static void check(const keel_config *config, keel_assets *assets, keel_diag *diag) {
    const keel_sound *sound = keel_config_data(config, KEEL_TYPE_OF(keel_sound));
    if (!sound) return;
    if (sound->file)
        keel_release(keel_track_load(assets, sound->file,
                                     keel_config_origin(config, &sound->file).where, diag));
    keel_origin near = keel_config_origin(config, &sound->near);
    keel_origin far = keel_config_origin(config, &sound->far);
    if (near.written && !near.varies && !far.varies && sound->far < sound->near)
        keel_report(diag, KEEL_WARNING, near.where,
                    "\"near\" is beyond \"far\", which is %s, so this sound cuts off and does not "
                    "die away; raise \"far\"",
                    keel_number_text(keel_widen(sound->far)).text);
}

/* A node's sound. */

static void tick(keel_world *world, keel_node node, void *component) {
    keel_sound *sound = component;
    keel_sound_state *state = &sound->state;
    uint64_t file = sound->file && !sound->stopped ? keel_hash_text(0, sound->file) : 0;
    if (file != state->file) {
        *state = (keel_sound_state){.file = file, .take = state->take + (state->file != 0)};
        /* Finding the place is slow, so it waits until there is something to say. */
        if (file && !keel_sounds_track(world, sound->file, (keel_location){0}, NULL))
            keel_sounds_track(world, sound->file, keel_node_origin(world, node, &sound->file).where,
                              keel_world_diag(world));
    }
    if (file) state->played += keel_world_dt(world) * sound->pitch;
}

/* One-shots. */

static bool refuse(keel_world *world, const char *call, const char *why) {
    keel_report(keel_world_diag(world), KEEL_ERROR, (keel_location){0}, "%s %s", call, why);
    return false;
}

static bool shoot(keel_world *world, keel_sound sound, const keel_sound_desc *how,
                  const char *call) {
    if (!sound.file) return refuse(world, call, "was given a sound that has no \"file\"");
    keel_track *track =
        keel_sounds_track(world, sound.file, (keel_location){0}, keel_world_diag(world));
    if (how->volume) sound.volume *= *how->volume;
    if (how->pitch != 0) sound.pitch *= how->pitch;
    if (track) keel_voices_shoot(world, &sound, track, how->node, how->position);
    return track != NULL;
}

bool keel_play_sound(keel_world *world, const keel_sound_desc *desc) {
    if (!desc || !desc->sound) return refuse(world, __func__, "needs a `sound`");
    if (desc->node.slot && !keel_scope_exists(keel_world_tree(world), desc->node))
        return refuse(world, __func__, "was given a node that is gone; play it before destroying");
    const keel_config *config = keel_configs_get(keel_world_configs(world), "sound", desc->sound,
                                                 NULL, 0, keel_world_diag(world));
    if (!config) return false;
    const keel_sound *sound = keel_config_data(config, KEEL_TYPE_OF(keel_sound));
    bool played = shoot(world, *sound, desc, __func__);
    keel_release(config);
    return played;
}

static void run_action(keel_context *context, void *self, const void *event) {
    (void)self;
    const keel_sound_action *action = event;
    keel_world *world = keel_get(context, KEEL_TYPE_OF(keel_world));
    keel_sound_desc how = {.volume = &action->volume, .pitch = action->pitch};
    if (keel_scope_exists(keel_world_tree(world), action->node)) how.node = action->node;
    shoot(world, action->play ? *action->play : (keel_sound){0}, &how, "the action \"sound\"");
}

void keel_sound_plugin(keel_context *context) {
    keel_bind_kind(context, &(keel_kind_desc){.name = "sound",
                                              .type = KEEL_TYPE_OF(keel_sound),
                                              .doc = "A sound file, and how it is played.",
                                              .asset_field = "file"});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(keel_sound),
                                                        .key = "sound",
                                                        .doc = "The sound that it makes.",
                                                        .late_tick = tick,
                                                        .draw = keel_voices_offer});
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_sounds),
                                                  .close = close_world,
                                                  .draw = keel_voices_mix,
                                                  .open = keel_voices_take_over,
                                                  .check_files = check,
                                                  .reloaded = forget_changed_tracks});
    keel_bind_action(context, &(keel_action_desc){.word = "sound",
                                                  .type = KEEL_TYPE_OF(keel_sound_action),
                                                  .run = run_action});
}
