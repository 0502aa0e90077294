/* Decides in each frame what is heard, and how loudly. The simulation reads none of it. */
#include "kit/sound/sound.h"

#include <keel/app.h>
#include <keel/kit/interface.h>

#include <SDL.h>
#include <math.h>

/* Some ticks may pass before a sound's first frame, and its attack must not be lost to them. */
static const double grace = 0.25;

static const float widest_pan = 0.8F; /* One ear alone is unpleasant. */
static const float incumbency = 1.2F; /* So that two sounds do not take turns at a channel. */

static keel_sounds *sounds_of(const keel_world *world) {
    return keel_world_plugin(world, KEEL_TYPE_OF(keel_sounds));
}

static const keel_loop_state *clock_of(const keel_world *world) {
    return keel_loop_get_state(keel_app_loop(keel_world_app(world)));
}

/* The device. */

static bool can_be_heard(const keel_world *world, keel_sounds *sounds) {
    if (sounds->sought) return sounds->speaker;
    sounds->sought = true;
    bool records = keel_same(SDL_getenv("SDL_AUDIODRIVER"), "disk");
    keel_speaker *inherited = sounds->speaker;
    bool audible = records || keel_app_window(keel_world_app(world));
    sounds->speaker = audible ? keel_speaker_open() : NULL;
    keel_speaker_close(inherited);
    return sounds->speaker;
}

/* A load opens its world before it closes the old one, so the device can stay open. */
void keel_voices_take_over(keel_world *world, void *state) {
    (void)world;
    if (keel_speaker_is_shared()) ((keel_sounds *)state)->speaker = keel_speaker_open();
}

/* Photographs are drawn between frames, and their cameras do not listen. */
static bool is_new_frame(const keel_world *world, const keel_sounds *sounds) {
    return clock_of(world)->frame != sounds->frame;
}

/* Loudness. */

static const char *fader_of(keel_sounds *sounds, const keel_sound *sound) {
    keel_text_cut(&sounds->fader, 0);
    keel_text_add(&sounds->fader, sound->group ? sound->group : "");
    keel_text_add(&sounds->fader, "_volume");
    return sounds->fader.bytes;
}

static float read_fader(const keel_world *world, keel_node node, const char *symbol) {
    double value = keel_scope_get(keel_world_tree(world), node, symbol, keel_number(1)).number;
    return (float)fmin(fmax(value, 0), KEEL_LOUDEST);
}

static float length(float x, float y, float z) { return sqrtf(x * x + y * y + z * z); }

static float carry(const keel_sound *sound, float distance) {
    if (!(distance < sound->far)) return 0;
    if (distance <= sound->near) return 1;
    return sound->near / distance * (sound->far - distance) / (sound->far - sound->near);
}

/* Straight ahead, each side has it as it is in the file. Its power is the same in any direction. */
static void place(keel_voice *voice, const keel_view *view) {
    voice->sides[0] = voice->sides[1] = 1;
    if (voice->sound.everywhere) return;
    keel_vec3 at = voice->position,
              to = {at.x - view->eye.x, at.y - view->eye.y, at.z - view->eye.z};
    const float(*m)[4] = view->view_projection; /* Its first row points to the camera's right. */
    float distance = length(to.x, to.y, to.z), gain = carry(&voice->sound, distance);
    float across = (to.x * m[0][0] + to.y * m[1][0] + to.z * m[2][0]) /
                   (length(m[0][0], m[1][0], m[2][0]) * fmaxf(distance, 1));
    float pan = isfinite(across) ? widest_pan * across : 0;
    voice->sides[0] = gain * sqrtf(1 - pan);
    voice->sides[1] = gain * sqrtf(1 + pan);
}

static void follow(keel_voice *voice, const keel_world *world, const keel_frame *frame) {
    keel_affine at = keel_node_drawn_transform(world, voice->node, frame);
    voice->position = (keel_vec3){at.rows[0][3], at.rows[1][3], at.rows[2][3]};
}

static void weigh(keel_voice *voice, const keel_world *world, keel_node scope, const char *fader) {
    const keel_sound *sound = &voice->sound;
    float gain =
        sound->volume * read_fader(world, scope, "master_volume") * read_fader(world, scope, fader);
    voice->mix = (keel_mix){.gains = {gain * voice->sides[0], gain * voice->sides[1]},
                            .pitch = sound->pitch,
                            .fade = sound->fade,
                            .loop = sound->loop,
                            .held = clock_of(world)->paused && !sound->during_pause};
    voice->claim = (voice->mix.gains[0] + voice->mix.gains[1]) * (voice->started ? incumbency : 1);
    /* Music keeps its channel however quiet it is. */
    if (sound->everywhere && !voice->is_shot) voice->claim += 1000;
}

/* Asking to be heard. */

static bool is_widget(const keel_world *world, keel_node node) {
    return keel_scope_exists(keel_world_tree(world), node) &&
           keel_node_component(world, node, KEEL_TYPE_OF(keel_widget));
}

/* A widget has no place in the world, unless it is on a model or its root stands above a node. */
static bool is_on_screen(const keel_world *world, keel_node node) {
    if (!is_widget(world, node) || keel_node_model(world, node, NULL)) return false;
    const keel_tree *tree = keel_world_tree(world);
    while (!keel_node_equal(node, keel_world_scene(world)) &&
           is_widget(world, keel_scope_parent(tree, node)))
        node = keel_scope_parent(tree, node);
    keel_value anchor =
        keel_node_get(keel_app_world(keel_world_app(world)), node, "interface.anchor");
    return !keel_same(anchor.text, "node");
}

/* C can write to a component what no config could hold. */
static keel_sound copy_of(const keel_world *world, const keel_sound *sound, keel_node node) {
    keel_sound copy = *sound;
    copy.file = copy.group = NULL;
    copy.volume = fminf(fmaxf(copy.volume, 0), KEEL_LOUDEST);
    copy.pitch = fminf(fmaxf(copy.pitch, KEEL_LOWEST_PITCH), KEEL_HIGHEST_PITCH);
    copy.everywhere |= keel_node_equal(node, keel_world_scene(world)) || is_on_screen(world, node);
    return copy;
}

void keel_voices_shoot(const keel_world *world, const keel_sound *sound, keel_track *track,
                       keel_node node, const keel_vec3 *position) {
    keel_sounds *sounds = sounds_of(world);
    /* A run that never draws never empties the list. */
    if (!sounds || sounds->voices.count >= (size_t)KEEL_MOST_VOICES * 32) return;
    keel_voice shot = {.sound = copy_of(world, sound, node),
                       .track = keel_retain(track),
                       .node = node,
                       .is_shot = true,
                       .fader = keel_copy_text(fader_of(sounds, sound)),
                       .scene = keel_world_scene(world),
                       .sides = {1, 1}};
    shot.sound.state = (keel_sound_state){0};
    shot.sound.loop = false;
    shot.sound.during_pause = true;
    shot.sound.everywhere |= !node.slot && !position;
    if (position) shot.position = *position;
    if (node.slot) shot.position = keel_node_world_position(world, node);
    KEEL_PUSH(sounds->voices, shot);
}

/* Those that have started come first. */
static keel_voice *find_voice(keel_sounds *sounds, const keel_voice *like) {
    for (size_t i = 0; i < sounds->voices.count && sounds->voices.items[i].started; i++) {
        keel_voice *voice = &sounds->voices.items[i];
        if (!voice->is_shot && !voice->mix.ending && keel_node_equal(voice->node, like->node) &&
            voice->track == like->track && voice->sound.state.take == like->sound.state.take &&
            (voice->channel || !like->sound.loop))
            return voice;
    }
    return NULL;
}

static bool is_over(const keel_voice *voice) {
    double played = voice->sound.state.played;
    return !voice->sound.loop && played >= fmax(keel_track_seconds(voice->track), grace);
}

void keel_voices_offer(const keel_world *world, keel_node node, const void *component,
                       const keel_frame *frame) {
    const keel_sound *sound = component;
    keel_sounds *sounds = sounds_of(world);
    if (!sound->file || sound->stopped || !is_new_frame(world, sounds) ||
        !can_be_heard(world, sounds))
        return;
    keel_voice offer = {.sound = copy_of(world, sound, node),
                        .track = keel_sounds_track(world, sound->file, (keel_location){0}, NULL),
                        .node = node};
    if (!offer.track) return;
    keel_voice *known = find_voice(sounds, &offer), *voice = known ? known : &offer;
    if (!voice->channel && is_over(&offer)) return;
    voice->sound = offer.sound;
    voice->offered = true;
    follow(voice, world, frame);
    place(voice, frame->view);
    weigh(voice, world, node, fader_of(sounds, sound));
    if (known || !(offer.claim > 0) || offer.mix.held) return;
    keel_retain(offer.track);
    KEEL_PUSH(sounds->voices, offer);
}

/* Once its scene has gone, its place means nothing to the camera, so it stays as it was heard. */
static void offer_shot(keel_voice *shot, const keel_world *world, const keel_frame *frame) {
    const keel_tree *tree = keel_world_tree(world);
    keel_node scene = keel_world_scene(world);
    bool has_node = keel_scope_exists(tree, shot->node);
    if (has_node) follow(shot, world, frame);
    if (has_node || keel_node_equal(shot->scene, scene)) place(shot, frame->view);
    weigh(shot, world, keel_scope_exists(tree, scene) ? scene : keel_tree_root(tree), shot->fader);
    shot->offered = true;
}

/* Sharing out the channels. */

static void end_voice(keel_voice *voice) {
    keel_playback_close(voice->channel);
    keel_release(voice->track);
    free(voice->fader);
}

static int by_claim(const void *left, const void *right) {
    const keel_voice *a = left, *b = right;
    return (a->claim < b->claim) - (a->claim > b->claim);
}

static void start(keel_sounds *sounds, keel_voice *voice) {
    double played = voice->sound.state.played;
    double from = played >= grace && isfinite(played) ? played : 0;
    voice->started = true;
    voice->channel = keel_playback_open(sounds->speaker, voice->track,
                                        fmod(from, keel_track_seconds(voice->track)), voice->mix);
}

typedef struct {
    size_t playing, fading;
} tally;

/* Returns whether the voice stays in the list. A node's does while it is offered, even once it has
 * finished, since the device may be ahead of the ticks and it must not start again. */
static bool serve(keel_sounds *sounds, keel_voice *voice, tally *used) {
    if (voice->channel && keel_playback_is_done(voice->channel)) {
        keel_playback_close(voice->channel);
        voice->channel = NULL;
    }
    if (voice->started && !voice->channel)
        return voice->offered && !voice->is_shot && !voice->mix.ending;
    bool wins =
        voice->offered && (voice->claim > 0 || voice->started) && used->playing < KEEL_MOST_VOICES;
    used->playing += wins;
    if (!voice->started) {
        if (wins) start(sounds, voice);
        return voice->channel != NULL;
    }
    voice->mix.ending |= !wins;
    keel_playback_set(voice->channel, voice->mix);
    return wins || used->fading++ < KEEL_MOST_VOICES;
}

static void drop_voices(keel_sounds *sounds) {
    for (; sounds->voices.count; sounds->voices.count--) end_voice(&KEEL_LAST(sounds->voices));
}

void keel_voices_mix(const keel_world *world, void *state, const keel_frame *frame) {
    keel_sounds *sounds = state;
    if (!sounds->voices.count || !is_new_frame(world, sounds)) return;
    sounds->frame = clock_of(world)->frame;
    if (!can_be_heard(world, sounds)) drop_voices(sounds);
    keel_voice *voices = sounds->voices.items;
    for (size_t i = 0; i < sounds->voices.count; i++) {
        if (voices[i].is_shot && !voices[i].mix.ending) offer_shot(&voices[i], world, frame);
    }
    qsort(voices, sounds->voices.count, sizeof *voices, by_claim);
    tally used = {0};
    size_t kept = 0;
    for (size_t i = 0; i < sounds->voices.count; i++) {
        if (serve(sounds, &voices[i], &used)) {
            voices[i].offered = false;
            voices[kept++] = voices[i];
        } else {
            end_voice(&voices[i]);
        }
    }
    sounds->voices.count = kept;
}

void keel_voices_close(keel_sounds *sounds) {
    drop_voices(sounds);
    KEEL_ARRAY_FREE(sounds->voices);
    keel_text_free(&sounds->fader);
    keel_speaker_close(sounds->speaker);
}
