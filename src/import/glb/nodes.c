/* The hierarchy, and the clips that move it. */
#include "base/map.h"
#include "base/memory.h"
#include "import/glb/writer.h"

#include <cglm/quat.h>
#include <stdlib.h>

/* The cosine between two axes beyond which they are not taken as square. */
#define SHEAR_TOLERANCE 1e-3F

/* Makes `axes` a rotation, and returns the scale that was taken out of them. */
static keel_vec3 take_scale(mat3 axes) {
    vec3 scale;
    for (int i = 0; i < 3; i++) {
        scale[i] = hypotf(hypotf(axes[i][0], axes[i][1]), axes[i][2]);
        if (isnormal(scale[i])) glm_vec3_divs(axes[i], scale[i], axes[i]);
    }
    for (int i = 0; i < 3; i++)
        if (!isnormal(scale[i])) glm_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3], axes[i]);
    if (glm_mat3_det(axes) < 0) {
        scale[0] = -scale[0];
        glm_vec3_negate(axes[0]);
    }
    return (keel_vec3){scale[0], scale[1], scale[2]};
}

static bool is_sheared(mat3 axes) {
    for (int i = 0; i < 3; i++)
        if (fabsf(glm_vec3_dot(axes[i], axes[(i + 1) % 3])) > SHEAR_TOLERANCE) return true;
    return false;
}

static void make_unit(versor rotation) {
    float length = glm_quat_norm(rotation);
    if (isnormal(length))
        glm_vec4_divs(rotation, length, rotation);
    else
        glm_quat_identity(rotation);
}

/* glTF animates only a node that is in parts, and has no way to say shear. */
static json_t *describe_node(const keel_glb *glb, const keel_block_node *node) {
    mat3 axes;
    vec3 position;
    for (int r = 0; r < 3; r++) {
        position[r] = node->local.rows[r][3];
        for (int c = 0; c < 3; c++) axes[c][r] = node->local.rows[r][c];
    }
    keel_vec3 scale = take_scale(axes);
    if (is_sheared(axes))
        keel_report(glb->diag, KEEL_WARNING, glb->where,
                    "the node \"%s\" loses its shear, which glTF cannot hold",
                    (const char *)keel_block_at(glb->block, node->name));
    versor rotation;
    glm_mat3_quat(axes, rotation);
    make_unit(rotation);
    return json_pack("{so* so so so}", "name", keel_glb_name(glb, node->name), "translation",
                     keel_glb_floats(position, 3), "rotation", keel_glb_floats(rotation, 4),
                     "scale", keel_glb_floats((vec3){scale.x, scale.y, scale.z}, 3));
}

static void adopt(keel_glb *glb, int parent, int child) {
    keel_glb_append(keel_glb_item(glb, "nodes", parent), "children", json_integer(child));
}

int keel_glb_add_child(keel_glb *glb, int parent) {
    int child = keel_glb_append(glb->root, "nodes", json_object());
    adopt(glb, parent, child);
    return child;
}

void keel_glb_write_nodes(keel_glb *glb) {
    const keel_block_node *nodes = keel_block_at(glb->block, glb->block->nodes);
    int count = (int)glb->block->nodes.count, roots = 0;
    if (count == 0) return;
    for (int i = 0; i < count; i++) {
        keel_glb_append(glb->root, "nodes", describe_node(glb, &nodes[i]));
        roots += nodes[i].parent == KEEL_BLOCK_NONE;
    }
    /* A skin's joints must have a root in common. */
    int top = roots > 1 ? keel_glb_append(glb->root, "nodes", json_object()) : 0;
    for (int i = 0; i < count; i++)
        if (i != top)
            adopt(glb, nodes[i].parent == KEEL_BLOCK_NONE ? top : (int)nodes[i].parent, i);
    keel_glb_append(keel_glb_item(glb, "scenes", 0), "nodes", json_integer(top));
}

/* glTF's times rise strictly from 0, and a clip is as long as its last key. */
static json_t *add_sampler(keel_glb *glb, keel_span span, size_t width, float length) {
    const keel_block_key *keys = keel_block_at(glb->block, span);
    size_t count = (size_t)span.count + (keys[span.count - 1].time < length);
    float *times = keel_alloc(count, sizeof *times);
    float *values = keel_alloc(count * width, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        const keel_block_key *key = &keys[KEEL_MIN(i, span.count - 1)];
        float earliest = i ? nextafterf(times[i - 1], FLT_MAX) : 0;
        times[i] = fmaxf(i < span.count ? key->time : length, earliest);
        vec4 value = {key->value.x, key->value.y, key->value.z, key->value.w};
        if (width == 4) make_unit(value);
        memcpy(&values[i * width], value, width * sizeof *values);
    }
    int input = keel_glb_add_accessor(glb, times, count, 1, KEEL_GLB_FLOAT, KEEL_GLB_NO_TARGET);
    keel_glb_set_range(glb, input, &times[0], &times[count - 1], 1);
    int output =
        keel_glb_add_accessor(glb, values, count, width, KEEL_GLB_FLOAT, KEEL_GLB_NO_TARGET);
    free(times);
    free(values);
    return json_pack("{si si}", "input", input, "output", output);
}

/* `taken` holds the targets that have a channel, since each may have only one. */
static void add_track(keel_glb *glb, json_t *animation, const keel_block_track *track, float length,
                      keel_map *taken) {
    const struct {
        const char *path;
        keel_span keys;
        size_t width;
    } channels[] = {{"translation", track->positions, 3},
                    {"rotation", track->rotations, 4},
                    {"scale", track->scales, 3}};
    for (uint32_t i = 0; i < KEEL_COUNT(channels); i++) {
        uint32_t target[] = {track->node, i};
        if (!channels[i].keys.count || keel_map_get(taken, target, sizeof target)) continue;
        keel_map_put(taken, target, sizeof target)->value = animation;
        int sampler = keel_glb_append(
            animation, "samplers", add_sampler(glb, channels[i].keys, channels[i].width, length));
        keel_glb_append(animation, "channels",
                        json_pack("{si s{si ss}}", "sampler", sampler, "target", "node",
                                  (int)track->node, "path", channels[i].path));
    }
}

void keel_glb_write_clips(keel_glb *glb) {
    const keel_block_clip *clips = keel_block_at(glb->block, glb->block->clips);
    for (uint32_t c = 0; c < glb->block->clips.count; c++) {
        const keel_block_track *tracks = keel_block_at(glb->block, clips[c].tracks);
        json_t *animation = json_pack("{so*}", "name", keel_glb_name(glb, clips[c].name));
        keel_map taken = {0};
        for (uint32_t t = 0; t < clips[c].tracks.count; t++)
            add_track(glb, animation, &tracks[t], clips[c].length, &taken);
        if (taken.count > 0)
            keel_glb_append(glb->root, "animations", json_incref(animation));
        else
            keel_report(glb->diag, KEEL_WARNING, glb->where,
                        "the clip \"%s\" moves no node, so it is left out",
                        (const char *)keel_block_at(glb->block, clips[c].name));
        json_decref(animation);
        keel_map_free(&taken);
    }
}
