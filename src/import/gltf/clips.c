/* glTF's animations, with each channel's own interpolation. */
#include "base/text.h"
#include "import/convert.h"

#include <math.h>

typedef struct channel {
    keel_gltf_floats times;
    const float *output;
    size_t width; /* Of one value. */
    keel_interpolation interpolation;
} channel;

/* A width of 0 is whatever the accessors hold. False if they are damaged or disagree. */
static bool read_channel(keel_gltf *gltf, const json_t *sampler, size_t width, channel *out) {
    const char *mode = keel_gltf_text(sampler, "interpolation");
    bool is_cubic = keel_same(mode, "CUBICSPLINE");
    keel_gltf_floats times = keel_gltf_read(gltf, json_object_get(sampler, "input"));
    keel_gltf_floats output = keel_gltf_read(gltf, json_object_get(sampler, "output"));
    size_t values = times.count * (is_cubic ? 3 : 1);
    if (values == 0 || output.count == 0) return false;
    /* Keys that are out of order must not cost a model its triangles. */
    for (size_t i = 1; i < times.count; i++)
        times.items[i] = fmaxf(times.items[i], times.items[i - 1]);
    *out = (channel){times, output.items, width ? width : output.count / values,
                     is_cubic                  ? KEEL_INTERPOLATION_CUBIC
                     : keel_same(mode, "STEP") ? KEEL_INTERPOLATION_STEP
                                               : KEEL_INTERPOLATION_LINEAR};
    return width ? output.count >= values * width : output.count % values == 0;
}

/* A cubic key is its slope in, its value and its slope out. */
static const float *value_of(const channel *from, size_t key) {
    bool is_cubic = from->interpolation == KEEL_INTERPOLATION_CUBIC;
    return &from->output[(is_cubic ? 3 * key + 1 : key) * from->width];
}

static keel_block_curve store_curve(keel_builder *builder, const channel *from,
                                    size_t stored_width) {
    keel_block_curve curve = {.interpolation = from->interpolation};
    if (from->interpolation != KEEL_INTERPOLATION_CUBIC) return curve;
    size_t count = 2 * from->times.count * stored_width, size = from->width * sizeof(float);
    float *slopes = keel_alloc(count, sizeof *slopes);
    for (size_t i = 0; i < from->times.count; i++) {
        memcpy(&slopes[2 * i * stored_width], value_of(from, i) - from->width, size);
        memcpy(&slopes[(2 * i + 1) * stored_width], value_of(from, i) + from->width, size);
    }
    curve.slopes = keel_builder_store(builder, slopes, count, sizeof *slopes);
    free(slopes);
    return curve;
}

static void store_keys(keel_builder *builder, const channel *from, keel_span *span,
                       keel_block_curve *curve) {
    keel_block_key *keys = keel_alloc(from->times.count, sizeof *keys);
    for (size_t i = 0; i < from->times.count; i++) {
        keys[i].time = from->times.items[i];
        memcpy(&keys[i].value, value_of(from, i), from->width * sizeof(float));
    }
    *span = keel_builder_store(builder, keys, from->times.count, sizeof *keys);
    *curve = store_curve(builder, from, 4);
    free(keys);
}

static void store_weights(keel_builder *builder, const channel *from, keel_block_track *track) {
    size_t count = from->times.count;
    float *weights = keel_alloc(count * from->width, sizeof *weights);
    for (size_t i = 0; i < count; i++)
        memcpy(&weights[i * from->width], value_of(from, i), from->width * sizeof *weights);
    track->weight_times = keel_builder_store(builder, from->times.items, count, sizeof(float));
    track->weights = keel_builder_store(builder, weights, count * from->width, sizeof *weights);
    track->weight_curve = store_curve(builder, from, from->width);
    free(weights);
}

typedef struct clip {
    keel_conversion *conversion;
    const json_t *source;
    KEEL_ARRAY(keel_block_track) tracks;
    uint32_t *places; /* For each node, its track's index plus one. */
    float length;
} clip;

static keel_block_track *track_for(clip *into, uint32_t node) {
    if (!into->places[node]) {
        KEEL_PUSH(into->tracks, (keel_block_track){.node = node});
        into->places[node] = (uint32_t)into->tracks.count;
    }
    return &into->tracks.items[into->places[node] - 1];
}

/* One that moves nothing in the scene is passed over. False if it is damaged. */
static bool add_channel(clip *into, const json_t *source) {
    keel_conversion *conversion = into->conversion;
    const json_t *target = json_object_get(source, "target"),
                 *index = json_object_get(target, "node");
    const char *path = keel_gltf_text(target, "path");
    bool moves = keel_same(path, "translation"), turns = keel_same(path, "rotation"),
         scales = keel_same(path, "scale"), morphs = keel_same(path, "weights");
    if (!index || !(moves || turns || scales || morphs)) return true;

    size_t sampler = (size_t)json_integer_value(json_object_get(source, "sampler"));
    channel from;
    if (!read_channel(conversion->gltf,
                      json_array_get(json_object_get(into->source, "samplers"), sampler),
                      morphs ? 0 : 3U + turns, &from))
        return false;
    into->length = fmaxf(into->length, from.times.items[from.times.count - 1]);
    uint32_t node = keel_index_named(
        &conversion->nodes,
        keel_arena_format(&conversion->scratch, KEEL_GLTF_LABEL "%lld", json_integer_value(index)));
    if (node == KEEL_BLOCK_NONE) return true;

    keel_builder *builder = &conversion->builder;
    keel_block_track *track = track_for(into, node);
    if (moves) store_keys(builder, &from, &track->positions, &track->position_curve);
    if (turns) store_keys(builder, &from, &track->rotations, &track->rotation_curve);
    if (scales) store_keys(builder, &from, &track->scales, &track->scale_curve);
    if (morphs) store_weights(builder, &from, track);
    return true;
}

static bool add_clip(keel_conversion *conversion, const json_t *source) {
    keel_builder *builder = &conversion->builder;
    const char *name = keel_gltf_text(source, "name");
    const json_t *channels = json_object_get(source, "channels");
    clip made = {.conversion = conversion, .source = source};
    made.places = keel_alloc(builder->nodes.count, sizeof *made.places);
    bool sound = true;
    for (size_t i = 0; i < json_array_size(channels) && sound; i++)
        sound =
            add_channel(&made, json_array_get(channels, i)) ||
            keel_decoding_fail(
                conversion->decoding,
                "the keys of channel %zu of its animation \"%s\" are damaged or missing", i, name);
    keel_block_clip stored = {.name = keel_builder_text(builder, name), .length = made.length};
    stored.tracks = keel_builder_store(builder, made.tracks.items, made.tracks.count,
                                       sizeof *made.tracks.items);
    KEEL_PUSH(builder->clips, stored);
    KEEL_ARRAY_FREE(made.tracks);
    free(made.places);
    return sound;
}

bool keel_convert_gltf_clips(keel_conversion *conversion) {
    const json_t *animations = json_object_get(conversion->gltf->root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++)
        if (!add_clip(conversion, json_array_get(animations, i))) return false;
    return true;
}
