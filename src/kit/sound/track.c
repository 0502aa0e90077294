#include "kit/sound/track.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    LONGEST_DECODED = 3, /* Seconds. A longer Ogg is decoded as it plays. */
    BLOCK = 1024,        /* Frames of that at a time. */
    LARGEST_DECODED = 256 << 20,
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 384000,
};

static const char cut_short[] = "it is cut short; copy or export it again";
static const char several[] = "it is several files joined; export it as one";
static const char damaged[] = "it is damaged; copy or export it again";

/* Ogg Vorbis. */

typedef struct {
    SDL_RWops *source;
    OggVorbis_File vorbis;
} decoder;

static size_t read_source(void *data, size_t size, size_t count, void *source) {
    return SDL_RWread(source, data, size, count);
}

static int seek_source(void *source, ogg_int64_t offset, int whence) {
    return SDL_RWseek(source, offset, whence) < 0 ? -1 : 0;
}

static long tell_source(void *source) { return (long)SDL_RWtell(source); }

static decoder *open_decoder(const keel_bytes *file) {
    decoder *ogg = keel_alloc(1, sizeof *ogg);
    ogg->source = SDL_RWFromConstMem(file->data, (int)file->size);
    ov_callbacks calls = {read_source, seek_source, NULL, tell_source};
    if (ov_open_callbacks(ogg->source, &ogg->vorbis, NULL, 0, calls) == 0) return ogg;
    SDL_RWclose(ogg->source);
    free(ogg);
    return NULL;
}

static void close_decoder(decoder *ogg) {
    if (!ogg) return;
    ov_clear(&ogg->vorbis);
    SDL_RWclose(ogg->source);
    free(ogg);
}

/* Returns how many frames there were: fewer only at the end. */
static size_t decode(decoder *ogg, int16_t *samples, size_t frames, unsigned channels) {
    size_t frame_size = channels * sizeof *samples, wanted = frames * frame_size, size = 0;
    while (ogg && size < wanted) {
        long more = ov_read(&ogg->vorbis, (char *)samples + size, (int)(wanted - size),
                            SDL_BYTEORDER == SDL_BIG_ENDIAN, sizeof *samples, true, NULL);
        if (more <= 0 && more != OV_HOLE) break;
        if (more > 0) size += (size_t)more;
    }
    return size / frame_size;
}

/* Each page has a checksum, so damage anywhere is found without decoding. */
static const char *check_pages(const keel_bytes *file) {
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    memcpy(ogg_sync_buffer(&sync, (long)file->size), file->data, file->size);
    ogg_sync_wrote(&sync, (long)file->size);
    ogg_page page;
    bool ended = false, joined = false;
    long step = 0;
    while (!joined && (step = ogg_sync_pageseek(&sync, &page)) > 0) {
        joined = ended && ogg_page_bos(&page);
        ended = ogg_page_eos(&page);
    }
    ogg_sync_clear(&sync);
    if (joined) return several; /* The decoder would open each of them, by recursion. */
    if (ended) return NULL;     /* Some editors leave a tag after the last page. */
    return step < 0 ? damaged : cut_short;
}

static const char *open_ogg(keel_track *track) {
    const char *fault = check_pages(track->file);
    if (fault) return fault;
    decoder *ogg = open_decoder(track->file);
    if (!ogg) return "this Ogg does not hold Vorbis; export it as Ogg Vorbis, and not Opus or FLAC";
    const vorbis_info *info = ov_info(&ogg->vorbis, 0);
    track->rate = (unsigned)info->rate;
    track->channels = (unsigned)info->channels;
    track->frames = (uint64_t)KEEL_MAX(ov_pcm_total(&ogg->vorbis, -1), 0);
    if (info->channels > 2) fault = "it has more than two channels; export it as mono or stereo";
    if (ov_streams(&ogg->vorbis) > 1) fault = several;
    close_decoder(ogg);
    return fault;
}

static void decode_whole(keel_track *track) {
    decoder *ogg = open_decoder(track->file);
    track->samples = keel_alloc(track->frames * track->channels, sizeof *track->samples);
    decode(ogg, track->samples, track->frames, track->channels);
    close_decoder(ogg);
}

/* WAV. */

enum { FIRST_CHUNK = 12, CHUNK_HEAD = 8 };

static uint32_t size_of_chunk(const keel_bytes *file, size_t at) {
    uint32_t size = 0;
    memcpy(&size, (const char *)file->data + at + 4, sizeof size);
    return SDL_SwapLE32(size);
}

/* Its offset, or 0 if there is none. */
static size_t find_chunk(const keel_bytes *file, const char mark[4]) {
    for (uint64_t at = FIRST_CHUNK; at + CHUNK_HEAD <= file->size;
         at += CHUNK_HEAD + ((uint64_t)size_of_chunk(file, at) + 1) / 2 * 2) {
        if (memcmp((const char *)file->data + at, mark, 4) == 0) return at;
    }
    return 0;
}

/* A recorder that cannot seek writes a huge size, which is no sign of damage. */
static bool lacks_its_end(const keel_bytes *file) {
    return size_of_chunk(file, 0) > file->size && size_of_chunk(file, 0) < 0x7f000000;
}

/* What its samples take at 16 bits each, at most. ADPCM has 4, so it grows the most. */
static uint64_t decoded_size(const keel_bytes *file) {
    enum { BITS_AT = CHUNK_HEAD + 14 };
    size_t format = find_chunk(file, "fmt ");
    uint16_t bits = 0;
    if (format && format + BITS_AT + sizeof bits <= file->size)
        memcpy(&bits, (const char *)file->data + format + BITS_AT, sizeof bits);
    return bits ? (uint64_t)file->size * 16 / SDL_SwapLE16(bits) : 0;
}

/* SDL allocates all that the header claims. If that is more than there is, this gives a copy that
 * tells the truth; otherwise NULL. */
static char *copy_with_true_size(const keel_bytes *file) {
    size_t data = find_chunk(file, "data"), left = file->size - data - CHUNK_HEAD;
    if (!data || size_of_chunk(file, data) <= left) return NULL;
    char *copy = keel_copy(file->data, file->size);
    uint32_t size = SDL_SwapLE32((uint32_t)left);
    memcpy(copy + data + 4, &size, sizeof size);
    return copy;
}

static const char *convert(keel_track *track, const SDL_AudioSpec *spec, const Uint8 *data,
                           Uint32 size) {
    track->rate = (unsigned)spec->freq;
    track->channels = KEEL_MIN(spec->channels, 2);
    SDL_AudioCVT plan;
    if (SDL_BuildAudioCVT(&plan, spec->format, spec->channels, spec->freq, AUDIO_S16SYS,
                          (Uint8)track->channels, spec->freq) < 0)
        return SDL_GetError();
    if ((uint64_t)size * (uint64_t)plan.len_mult > INT32_MAX) return "it is too long; use Ogg";
    if (!size) return NULL;
    plan.len = (int)size;
    plan.buf = memcpy(keel_alloc(size, (size_t)plan.len_mult), data, size);
    bool converted = SDL_ConvertAudio(&plan) == 0;
    if (converted) track->frames = (size_t)plan.len_cvt / sizeof(int16_t) / track->channels;
    track->samples = keel_resize(plan.buf, track->frames * track->channels + 1, sizeof(int16_t));
    return converted ? NULL : SDL_GetError();
}

static const char *open_wav(keel_track *track) {
    if (lacks_its_end(track->file)) return cut_short;
    if (decoded_size(track->file) > LARGEST_DECODED)
        return "its samples take more than the limit of 256 MiB; export it as Ogg Vorbis";
    SDL_AudioSpec spec;
    Uint8 *data = NULL;
    Uint32 size = 0;
    char *copy = copy_with_true_size(track->file);
    SDL_RWops *source =
        SDL_RWFromConstMem(copy ? copy : (const void *)track->file->data, (int)track->file->size);
    bool loaded = SDL_LoadWAV_RW(source, true, &spec, &data, &size);
    free(copy);
    if (!loaded) return SDL_GetError();
    const char *fault = convert(track, &spec, data, size);
    SDL_FreeWAV(data);
    return fault;
}

/* Either. */

static bool starts_with(const keel_bytes *file, const char mark[4]) {
    return file->size >= 12 && memcmp(file->data, mark, 4) == 0;
}

static const char *open_track(keel_track *track) {
    const char *fault = "it is neither WAV nor Ogg Vorbis; convert it to one of those";
    if (starts_with(track->file, "OggS")) fault = open_ogg(track);
    if (starts_with(track->file, "RIFF")) fault = open_wav(track);
    if (fault) return fault;
    if (track->rate < LOWEST_RATE || track->rate > HIGHEST_RATE)
        return "its sample rate is not from 1 to 384 kHz; export it at 48 kHz";
    return track->frames ? NULL : "it has no samples";
}

static void finish_track(void *object) {
    keel_track *track = object;
    keel_release(track->file);
    free(track->samples);
}

keel_track *keel_track_load(keel_assets *assets, const char *path, keel_location where,
                            keel_diag *diag) {
    const keel_bytes *file = keel_assets_bytes(assets, path, where, diag);
    if (!file) return NULL;
    keel_track *track = keel_counted_create(sizeof *track, finish_track);
    track->file = file;
    const char *fault = open_track(track);
    if (!fault) return track;
    keel_report(diag, KEEL_ERROR, where, "cannot play \"%s\": %s", path, fault);
    keel_release(track);
    return NULL;
}

/* Reading. */

struct keel_reader {
    const keel_track *track;
    decoder *ogg;           /* Only if it is streamed. */
    const int16_t *samples; /* The track's, or else `block`. */
    size_t next, count;     /* Frames of those. */
    int16_t block[BLOCK * 2];
};

keel_reader *keel_reader_open(keel_track *track, uint64_t frame) {
    if (!track->samples && keel_track_seconds(track) <= LONGEST_DECODED) decode_whole(track);
    keel_reader *reader = keel_alloc(1, sizeof *reader);
    reader->track = keel_retain(track);
    reader->samples = track->samples ? track->samples : reader->block;
    if (track->samples) {
        reader->next = frame;
        reader->count = track->frames;
    } else {
        reader->ogg = open_decoder(track->file);
        if (reader->ogg && frame) ov_pcm_seek(&reader->ogg->vorbis, (ogg_int64_t)frame);
    }
    return reader;
}

void keel_reader_close(keel_reader *reader) {
    close_decoder(reader->ogg);
    keel_release(reader->track);
    free(reader);
}

static bool refill(keel_reader *reader, bool loop) {
    if (!reader->ogg) {
        if (loop) reader->next = 0;
        return reader->next < reader->count;
    }
    unsigned channels = reader->track->channels;
    reader->next = 0;
    reader->count = decode(reader->ogg, reader->block, BLOCK, channels);
    if (!reader->count && loop && ov_pcm_seek(&reader->ogg->vorbis, 0) == 0)
        reader->count = decode(reader->ogg, reader->block, BLOCK, channels);
    return reader->count > 0;
}

bool keel_reader_next(keel_reader *reader, bool loop, float frame[2]) {
    frame[0] = frame[1] = 0;
    if (reader->next >= reader->count && !refill(reader, loop)) return false;
    unsigned channels = reader->track->channels;
    const int16_t *samples = reader->samples + reader->next++ * channels;
    frame[0] = samples[0];
    frame[1] = samples[channels - 1];
    return true;
}
