/* A channel loops a silent chunk, and an effect writes the track over that. SDL2_mixer's plain
 * channels cannot stream, seek or change pitch, and their volume moves in steps that click. */
#include "kit/sound/channel.h"

#include "base/memory.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 48000, BUFFER = 512, MORE_CHANNELS = 8 };

static const float shortest_fade = 0.005F; /* Seconds. */

struct keel_speaker {
    int rate;
    Mix_Chunk silence;
    int16_t zeros[BUFFER * 2];
};

struct keel_playback {
    int number; /* SDL2_mixer's. */
    SDL_SpinLock lock;
    keel_mix wanted; /* Under the lock. */
    atomic_bool done;

    /* The rest is the audio thread's. */
    keel_reader *reader;
    float rate;         /* The device's. */
    double stride;      /* The track's frames for each of the device's. */
    float window[4][2]; /* The track's frames round the one being made. */
    double phase;       /* How far that is from window[1] to window[2]. */
    unsigned overrun;   /* How many of them were past the end. */
    float gains[2], level;
};

bool keel_speaker_is_shared(void) { return Mix_QuerySpec(NULL, NULL, NULL) > 0; }

/* SDL2_mixer counts its users, but closes on them all if one asks for another format. */
static bool open_mixer(int *rate) {
    Uint16 format = AUDIO_S16SYS;
    int channels = 2;
    *rate = RATE;
    if (!Mix_QuerySpec(rate, &format, &channels) && SDL_GetNumAudioDevices(false) == 0)
        return false;
    return format == AUDIO_S16SYS && channels == 2 &&
           Mix_OpenAudioDevice(*rate, format, channels, BUFFER, NULL, 0) == 0;
}

keel_speaker *keel_speaker_open(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return NULL;
    int rate = 0;
    if (!open_mixer(&rate)) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return NULL;
    }
    keel_speaker *speaker = keel_alloc(1, sizeof *speaker);
    speaker->rate = rate;
    speaker->silence = (Mix_Chunk){
        .abuf = (Uint8 *)speaker->zeros, .alen = sizeof speaker->zeros, .volume = MIX_MAX_VOLUME};
    return speaker;
}

void keel_speaker_close(keel_speaker *speaker) {
    if (!speaker) return;
    Mix_CloseAudio();
    if (!keel_speaker_is_shared()) Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(speaker);
}

static void advance(keel_playback *channel, bool loop) {
    memmove(channel->window[0], channel->window[1], 3 * sizeof *channel->window);
    channel->overrun += !keel_reader_next(channel->reader, loop, channel->window[3]);
    channel->phase--;
}

/* A Catmull-Rom curve through the window. */
static float sample(const keel_playback *channel, size_t side) {
    float a = channel->window[0][side], b = channel->window[1][side];
    float c = channel->window[2][side], d = channel->window[3][side];
    float t = (float)channel->phase;
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static float clamp(float value, float low, float high) {
    return KEEL_MAX(low, KEEL_MIN(value, high));
}

static void render(keel_playback *channel, const keel_mix *mix, int16_t *out, size_t frames) {
    float glide = 1 / (channel->rate * shortest_fade);
    float swell = (mix->ending ? -1.0F : 1.0F) / (channel->rate * fmaxf(mix->fade, shortest_fade));
    for (size_t i = 0; i < frames; i++) {
        while (channel->phase >= 1) advance(channel, mix->loop);
        channel->level = clamp(channel->level + swell, 0, 1);
        for (size_t side = 0; side < 2; side++) {
            float *gain = &channel->gains[side];
            *gain += clamp((mix->held ? 0 : mix->gains[side]) - *gain, -glide, glide);
            *out++ = (int16_t)clamp(sample(channel, side) * *gain * channel->level, INT16_MIN,
                                    INT16_MAX);
        }
        if (!mix->held || channel->gains[0] + channel->gains[1] > 0)
            channel->phase += channel->stride * mix->pitch;
    }
}

static void fill(int number, void *stream, int size, void *user) {
    (void)number;
    keel_playback *channel = user;
    if (atomic_load(&channel->done)) return;
    SDL_AtomicLock(&channel->lock);
    keel_mix mix = channel->wanted;
    SDL_AtomicUnlock(&channel->lock);
    render(channel, &mix, stream, (size_t)size / (2 * sizeof(int16_t)));
    atomic_store(&channel->done, channel->overrun > 2 || (mix.ending && channel->level <= 0));
}

/* Other engines, and the program itself, may have some of the channels. */
static int take_channel(keel_speaker *speaker) {
    int number = Mix_PlayChannel(-1, &speaker->silence, -1);
    if (number >= 0) return number;
    Mix_AllocateChannels(Mix_AllocateChannels(-1) + MORE_CHANNELS);
    return Mix_PlayChannel(-1, &speaker->silence, -1);
}

keel_playback *keel_playback_open(keel_speaker *speaker, keel_track *track, double seconds,
                                  keel_mix mix) {
    int number = take_channel(speaker);
    if (number < 0) return NULL;
    keel_playback *channel = keel_alloc(1, sizeof *channel);
    *channel = (keel_playback){.number = number,
                               .wanted = mix,
                               .reader = keel_reader_open(track, (uint64_t)(seconds * track->rate)),
                               .rate = (float)speaker->rate,
                               .stride = (double)track->rate / speaker->rate,
                               .phase = 3,
                               .gains = {mix.gains[0], mix.gains[1]},
                               .level = seconds > 0 || mix.fade > 0 ? 0 : 1};
    if (Mix_RegisterEffect(number, fill, NULL, channel)) return channel;
    keel_playback_close(channel);
    return NULL;
}

void keel_playback_close(keel_playback *channel) {
    if (!channel) return;
    Mix_HaltChannel(channel->number); /* It waits for the audio thread, and removes the effect. */
    keel_reader_close(channel->reader);
    free(channel);
}

void keel_playback_set(keel_playback *channel, keel_mix mix) {
    SDL_AtomicLock(&channel->lock);
    channel->wanted = mix;
    SDL_AtomicUnlock(&channel->lock);
}

bool keel_playback_is_done(const keel_playback *channel) { return atomic_load(&channel->done); }
