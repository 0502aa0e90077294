/* Animations, from Assimp's ticks to seconds. */
#include "import/convert.h"

#include <math.h>

/* What Assimp's own viewer assumes of a file that gives no rate. */
enum { DEFAULT_TICKS_PER_SECOND = 25 };

/* Keys that are out of order must not cost a model its triangles, so time is held from going
 * back. Frees `keys`. */
static keel_span store_keys(keel_builder *builder, keel_block_key *keys, size_t count) {
    for (size_t i = 1; i < count; i++) keys[i].time = fmaxf(keys[i].time, keys[i - 1].time);
    keel_span span = keel_builder_store(builder, keys, count, sizeof *keys);
    free(keys);
    return span;
}

static keel_span store_vectors(keel_builder *builder, const struct aiVectorKey *from, size_t count,
                               double rate) {
    keel_block_key *keys = keel_alloc(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        struct aiVector3D v = from[i].mValue;
        keys[i] = (keel_block_key){(float)(from[i].mTime / rate), {v.x, v.y, v.z, 0}};
    }
    return store_keys(builder, keys, count);
}

static keel_span store_rotations(keel_builder *builder, const struct aiQuatKey *from, size_t count,
                                 double rate) {
    keel_block_key *keys = keel_alloc(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        struct aiQuaternion q = from[i].mValue;
        keys[i] = (keel_block_key){(float)(from[i].mTime / rate), {q.x, q.y, q.z, q.w}};
    }
    return store_keys(builder, keys, count);
}

/* A key lists only the targets that it sets. */
static void store_weights(keel_builder *builder, const struct aiMeshMorphAnim *from, double rate,
                          keel_block_track *track) {
    size_t width = 0, count = from->mNumKeys;
    for (size_t i = 0; i < count; i++)
        for (unsigned k = 0; k < from->mKeys[i].mNumValuesAndWeights; k++)
            width = KEEL_MAX(width, (size_t)from->mKeys[i].mValues[k] + 1);
    if (width == 0) return;
    float *times = keel_alloc(count, sizeof *times);
    float *weights = keel_alloc(count * width, sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        const struct aiMeshMorphKey *key = &from->mKeys[i];
        times[i] = fmaxf((float)(key->mTime / rate), i ? times[i - 1] : 0);
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++)
            weights[i * width + key->mValues[k]] = (float)key->mWeights[k];
    }
    track->weight_times = keel_builder_store(builder, times, count, sizeof *times);
    track->weights = keel_builder_store(builder, weights, count * width, sizeof *weights);
    free(times);
    free(weights);
}

/* From FBX, the name is the node's and then `*` and a number. */
static uint32_t morphed_node(const keel_conversion *conversion, struct aiString name) {
    char *star = strrchr(name.data, '*');
    if (star) *star = '\0';
    return keel_index_named(&conversion->nodes, name.data);
}

void keel_convert_clip(keel_conversion *conversion, const struct aiAnimation *animation) {
    keel_builder *builder = &conversion->builder;
    double rate =
        animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND;
    KEEL_ARRAY(keel_block_track) tracks = {0};
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *from = animation->mChannels[i];
        keel_block_track track = {.node =
                                      keel_index_named(&conversion->nodes, from->mNodeName.data)};
        if (track.node == KEEL_BLOCK_NONE) continue;
        track.positions = store_vectors(builder, from->mPositionKeys, from->mNumPositionKeys, rate);
        track.rotations =
            store_rotations(builder, from->mRotationKeys, from->mNumRotationKeys, rate);
        track.scales = store_vectors(builder, from->mScalingKeys, from->mNumScalingKeys, rate);
        KEEL_PUSH(tracks, track);
    }
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *from = animation->mMorphMeshChannels[i];
        keel_block_track track = {.node = morphed_node(conversion, from->mName)};
        if (track.node == KEEL_BLOCK_NONE) continue;
        store_weights(builder, from, rate, &track);
        KEEL_PUSH(tracks, track);
    }
    keel_block_clip clip = {.name = keel_builder_text(builder, animation->mName.data),
                            .length = (float)fmax(animation->mDuration / rate, 0)};
    clip.tracks = keel_builder_store(builder, tracks.items, tracks.count, sizeof *tracks.items);
    KEEL_PUSH(builder->clips, clip);
    KEEL_ARRAY_FREE(tracks);
}
