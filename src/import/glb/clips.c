/* Clips. */
#include "base/array.h"
#include "base/map.h"
#include "import/glb/writer.h"

#include <float.h>
#include <math.h>

/* A channel where it lies in the block. Strides and widths are in floats. */
typedef struct channel {
    const char *path;
    const float *times, *values;
    size_t count, time_stride, value_stride;
    size_t stored_width, width; /* Of a value in the block, and in the file. */
    keel_block_curve curve;
} channel;

typedef struct animation {
    keel_glb *glb;
    json_t *json;
    float length;
    keel_map taken; /* The targets that have a channel, since each may have only one. */
} animation;

/* glTF's times rise strictly from 0. Any that the channel lacks is the clip's end. */
static int add_times(const animation *clip, const channel *from, size_t count) {
    float *times = keel_alloc(count, sizeof *times);
    for (size_t i = 0; i < count; i++) {
        float earliest = i ? nextafterf(times[i - 1], FLT_MAX) : 0;
        times[i] =
            fmaxf(i < from->count ? from->times[i * from->time_stride] : clip->length, earliest);
    }
    int accessor =
        keel_glb_add_accessor(clip->glb, times, count, 1, KEEL_GLB_FLOAT, KEEL_GLB_NO_TARGET);
    keel_glb_set_range(clip->glb, accessor, &times[0], &times[count - 1], 1);
    free(times);
    return accessor;
}

/* A cubic key is its slope in, its value and its slope out. After the last, the value is held. */
static int add_values(keel_glb *glb, const channel *from, size_t count) {
    bool is_cubic = from->curve.interpolation == KEEL_INTERPOLATION_CUBIC;
    const float *slopes = keel_block_at(glb->block, from->curve.slopes);
    size_t width = from->width, stride = is_cubic ? 3 * width : width;
    size_t size = KEEL_MIN(width, from->stored_width) * sizeof(float);
    float *values = keel_alloc(count * stride, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        float *value = &values[i * stride + (is_cubic ? width : 0)];
        memcpy(value, &from->values[KEEL_MIN(i, from->count - 1) * from->value_stride], size);
        if (keel_same(from->path, "rotation")) keel_glb_make_unit(value);
        if (!is_cubic || i >= from->count) continue;
        memcpy(value - width, &slopes[2 * i * from->stored_width], size);
        if (i + 1 < from->count)
            memcpy(value + width, &slopes[(2 * i + 1) * from->stored_width], size);
    }
    size_t item = keel_same(from->path, "weights") ? 1 : width;
    int accessor = keel_glb_add_accessor(glb, values, count * stride / item, item, KEEL_GLB_FLOAT,
                                         KEEL_GLB_NO_TARGET);
    free(values);
    return accessor;
}

static void add_channel(animation *clip, int node, const channel *from) {
    static const char *const interpolations[] = {[KEEL_INTERPOLATION_LINEAR] = "LINEAR",
                                                 [KEEL_INTERPOLATION_STEP] = "STEP",
                                                 [KEEL_INTERPOLATION_CUBIC] = "CUBICSPLINE",
                                                 [KEEL_INTERPOLATION_CHORD] = "LINEAR"};
    int target[] = {node, *from->path};
    if (from->count == 0 || keel_map_get(&clip->taken, target, sizeof target)) return;
    keel_map_put(&clip->taken, target, sizeof target)->value = clip;

    /* In glTF a clip is as long as its last key, and a spline has at least two. */
    bool ends_early = from->times[(from->count - 1) * from->time_stride] < clip->length;
    size_t count = from->count + ends_early;
    if (from->curve.interpolation == KEEL_INTERPOLATION_CUBIC) count = KEEL_MAX(count, 2);
    int input = add_times(clip, from, count);
    int sampler = keel_glb_append(clip->json, "samplers",
                                  json_pack("{si si ss}", "input", input, "output",
                                            add_values(clip->glb, from, count), "interpolation",
                                            interpolations[from->curve.interpolation]));
    keel_glb_append(
        clip->json, "channels",
        json_pack("{si s{si ss}}", "sampler", sampler, "target", "node", node, "path", from->path));
}

static void add_keys(animation *clip, uint32_t node, const char *path, keel_span span,
                     keel_block_curve curve) {
    enum { KEY_STRIDE = sizeof(keel_block_key) / sizeof(float) };
    if (span.count == 0) return;
    const float *keys = keel_block_at(clip->glb->block, span);
    size_t width = keel_same(path, "rotation") ? 4 : 3;
    add_channel(
        clip, (int)node,
        &(channel){path, keys, keys + 1, span.count, KEY_STRIDE, KEY_STRIDE, 4, width, curve});
}

/* Each of the node's parts may have been given a node of its own. */
static void add_weights(animation *clip, const keel_block_track *track) {
    const keel_block *block = clip->glb->block;
    const keel_block_part *parts = keel_block_at(block, block->parts);
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    size_t count = track->weight_times.count, stored = track->weights.count / count;
    for (uint32_t i = 0; i < block->parts.count; i++) {
        size_t width = meshes[parts[i].mesh].morphs.count;
        if (parts[i].node != track->node || width == 0) continue;
        add_channel(clip, clip->glb->part_nodes[i],
                    &(channel){"weights", keel_block_at(block, track->weight_times),
                               keel_block_at(block, track->weights), count, 1, stored, stored,
                               width, track->weight_curve});
    }
}

static void add_track(animation *clip, const keel_block_track *track) {
    add_keys(clip, track->node, "translation", track->positions, track->position_curve);
    add_keys(clip, track->node, "rotation", track->rotations, track->rotation_curve);
    add_keys(clip, track->node, "scale", track->scales, track->scale_curve);
    if (track->weight_times.count > 0) add_weights(clip, track);
}

void keel_glb_write_clips(keel_glb *glb) {
    const keel_block_clip *clips = keel_block_at(glb->block, glb->block->clips);
    for (uint32_t c = 0; c < glb->block->clips.count; c++) {
        const keel_block_track *tracks = keel_block_at(glb->block, clips[c].tracks);
        animation clip = {.glb = glb, .length = clips[c].length};
        clip.json = json_pack("{so*}", "name", keel_glb_name(glb, clips[c].name));
        for (uint32_t t = 0; t < clips[c].tracks.count; t++) add_track(&clip, &tracks[t]);
        if (clip.taken.count > 0)
            keel_glb_append(glb->root, "animations", json_incref(clip.json));
        else
            keel_report(glb->diag, KEEL_WARNING, glb->where,
                        "the clip \"%s\" moves no node, so it is left out",
                        (const char *)keel_block_at(glb->block, clips[c].name));
        json_decref(clip.json);
        keel_map_free(&clip.taken);
    }
}
