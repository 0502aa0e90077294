#include "scene/animation/playhead.h"

#include "asset/rig/names.h"
#include "scope/tree.h"

#include <math.h>

/* The step of the sequence that is due, or NULL if the layer is not playing one. */
static const keel_animation_step *step_of(const keel_player *player) {
    const keel_animation_layer *layer = player->layer;
    if (keel_is_given(layer->clip) || !layer->sequence.count) return NULL;
    size_t step = (size_t)player->head->step;
    return &layer->sequence.items[step < layer->sequence.count ? step : 0];
}

static const char *wanted_clip(const keel_player *player) {
    const keel_animation_step *step = step_of(player);
    const char *clip = step ? step->clip : player->layer->clip;
    return keel_is_given(clip) ? clip : NULL;
}

static uint32_t clip_of(const keel_player *player, const keel_voice *voice) {
    return voice->clip ? keel_model_find_clip(player->model, voice->clip) : KEEL_RIG_NONE;
}

static double length_of(const keel_player *player, uint32_t clip) {
    return clip == KEEL_RIG_NONE ? 0 : player->model->clips[clip].length;
}

static double finite_or_zero(double number) { return isfinite(number) ? number : 0; }

static double within(double time, double length, bool loops) {
    if (time >= 0 && time < length) return time;
    if (!loops || !(length > 0)) return time > 0 ? length : 0;
    return fmod(time, length) + (time < 0 ? length : 0);
}

/* The offset is for the first step only, or it would skip the start of each. */
static void take_settings(const keel_player *player) {
    keel_playhead *head = player->head;
    const keel_animation_step *step = step_of(player);
    double offset = step && head->step ? 0 : finite_or_zero(player->layer->offset);
    head->newest.time_step += (float)(offset - head->newest.offset);
    head->newest.offset = offset;
    head->newest.speed = (float)finite_or_zero(player->layer->speed * (step ? step->speed : 1));
    head->newest.loops = step ? step->loop || head->plays + 1 < step->times : player->layer->loop;
}

static void begin_clip(const keel_player *player) {
    keel_playhead *head = player->head;
    const char *clip = wanted_clip(player);
    bool fades = head->voice_count > 0 && player->layer->fade > 0;
    if (!head->voice_count) head->weight = player->layer->weight;
    /* One that has not begun to show need not push a voice that is showing out. */
    if (!fades || head->voice_count == 1 || head->newest.share > 0) {
        head->oldest = head->older;
        head->older = head->newest;
        head->voice_count = fades ? KEEL_MIN(head->voice_count + 1, KEEL_VOICES) : 1;
    }
    head->newest =
        (keel_voice){.clip = clip && player->names ? keel_intern(player->names, clip) : clip,
                     .share = fades ? 0 : 1};
    head->plays = 0;
    head->finished = false;
    take_settings(player);
    keel_voice *voice = &head->newest;
    double length = length_of(player, clip_of(player, voice));
    double start = voice->offset + (voice->speed < 0 ? length : 0);
    if (voice->loops && (start < 0 || start > length)) start = within(start, length, true);
    voice->time = start - voice->offset;
    voice->time_step = 0;
}

void keel_player_restart(const keel_player *player) {
    player->head->step = 0;
    begin_clip(player);
}

static bool is_on_course(const keel_player *player) {
    return player->head->voice_count && keel_same(wanted_clip(player), player->head->newest.clip);
}

bool keel_player_follow(const keel_player *player) {
    keel_playhead *head = player->head;
    bool begins = !is_on_course(player);
    if (begins)
        keel_player_restart(player);
    else
        take_settings(player);
    head->weight_step += player->layer->weight - head->weight;
    head->weight = player->layer->weight;
    return begins;
}

static void fade_in(keel_voice *voice, float fade, double dt) {
    float share = fade > 0 ? fminf(voice->share + (float)dt / fade, 1) : 1;
    voice->share_step = share - voice->share;
    voice->share = share;
}

/* A voice is dropped a tick after it is covered, since frames of that tick still show it. */
static void advance_fades(keel_playhead *head, float fade, double dt) {
    if (head->older.share >= 1) head->voice_count = KEEL_MIN(head->voice_count, 2);
    if (head->newest.share >= 1) head->voice_count = 1;
    fade_in(&head->newest, fade, dt);
    keel_voice *fading[] = {&head->older, &head->oldest};
    for (int i = 0; i + 1 < KEEL_MIN(head->voice_count, KEEL_VOICES); i++) {
        fade_in(fading[i], fade, dt);
        fading[i]->time_step = (float)(fading[i]->speed * dt);
        fading[i]->time += fading[i]->speed * dt;
    }
}

/* Goes on from the end of a clip. Returns false if nothing follows it. */
static bool pass_end(const keel_player *player, double length) {
    keel_playhead *head = player->head;
    const keel_animation_step *step = step_of(player);
    if (head->newest.loops) {
        head->newest.time -= copysign(length, head->newest.speed);
        head->plays += step && !step->loop;
        if (step) take_settings(player);
        return true;
    }
    bool last = !step || (size_t)head->step + 1 >= player->layer->sequence.count;
    if (!step || (last && !player->layer->loop)) return false;
    head->step = last ? 0 : head->step + 1;
    begin_clip(player);
    return true;
}

/* Plays the newest voice for `*seconds`, or to its end. If it gets there, it leaves the seconds
 * that are over, and returns true. */
static bool play_for(keel_voice *voice, double length, double *seconds) {
    double place = voice->time + voice->offset, way = voice->speed * *seconds;
    if (place < 0 || place > length) place = within(place, length, voice->loops);
    double room = way > 0 ? length - place : -place;
    /* Lengths are floats, so an end that falls on a tick may seem to come just after it. */
    bool ends = fabs(way) >= fabs(room) - length * FLT_EPSILON;
    voice->time = place + (ends ? room : way) - voice->offset;
    voice->time_step += (float)(ends ? room : way);
    *seconds = ends ? fmax(*seconds - room / voice->speed, 0) : 0;
    return ends;
}

size_t keel_player_advance(const keel_player *player, double dt, keel_clip_ended *ends) {
    keel_playhead *head = player->head;
    keel_voice *voice = &head->newest;
    voice->time_step = head->weight_step = 0;
    advance_fades(head, player->layer->fade, dt);
    /* A clip that is on its way out plays on as it was, and its end is no news. */
    if (!is_on_course(player)) {
        voice->time_step = (float)(voice->speed * dt);
        voice->time += voice->speed * dt;
        return 0;
    }
    take_settings(player);
    size_t count = 0;
    while (dt > 0 && voice->speed != 0 && count < KEEL_MOST_ENDS) {
        double length = length_of(player, clip_of(player, voice));
        /* A clip of no length is a pose, and has no rounds to count. */
        if (!(length > 0) && (voice->loops || !voice->clip) && !step_of(player)) break;
        bool was_finished = head->finished;
        head->finished = false;
        if (!play_for(voice, length, &dt)) break;
        const char *clip = voice->clip;
        bool goes_on = pass_end(player, length);
        head->finished = !goes_on;
        if (clip && !was_finished)
            ends[count++] = (keel_clip_ended){.clip = clip, .finished = !goes_on};
        if (!goes_on || !(length > 0)) break;
    }
    if (count == KEEL_MOST_ENDS && voice->loops) voice->time += voice->speed * dt;
    return count;
}

static keel_rig_voice sample_voice(const keel_player *player, const keel_voice *voice, float back) {
    uint32_t clip = clip_of(player, voice);
    double time = voice->time + voice->offset - (double)(voice->time_step * back);
    return (keel_rig_voice){clip, (float)within(time, length_of(player, clip), voice->loops),
                            voice->share - voice->share_step * back};
}

keel_rig_layer keel_player_sample(const keel_player *player, float fraction) {
    keel_playhead head = *player->head;
    keel_player_follow(&(keel_player){&head, player->layer, player->model, NULL});
    /* What has changed since the tick has no tick to be spread over. */
    head.weight_step = player->head->weight_step;
    if (head.newest.clip == player->head->newest.clip)
        head.newest.time_step = player->head->newest.time_step;
    float back = 1 - fraction;
    const char *mask = player->layer->mask;
    keel_rig_layer layer = {.mask = keel_is_given(mask) ? keel_model_find_bone(player->model, mask)
                                                        : KEEL_RIG_NONE,
                            .weight = head.weight - head.weight_step * back};
    const keel_voice *voices[] = {&head.oldest, &head.older, &head.newest};
    for (int i = KEEL_MAX(KEEL_VOICES - head.voice_count, 0); i < KEEL_VOICES; i++) {
        keel_rig_voice voice = sample_voice(player, voices[i], back);
        if (voice.share >= 1) layer.voice_count = 0;
        if (voice.share > 0 || !layer.voice_count) layer.voices[layer.voice_count++] = voice;
    }
    return layer;
}

keel_playing keel_player_report(const keel_player *player) {
    keel_playhead head = *player->head;
    keel_player_follow(&(keel_player){&head, player->layer, player->model, player->names});
    const keel_voice *voice = &head.newest;
    double length = length_of(player, clip_of(player, voice));
    return (keel_playing){voice->clip, within(voice->time + voice->offset, length, voice->loops),
                          length, head.finished};
}
