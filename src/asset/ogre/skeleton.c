#include "asset/ogre/skeleton.h"

#include "asset/ogre/reader.h"
#include "base/map.h"

#include <cglm/cglm.h>

typedef struct pose {
    versor rotation;
    vec3 position, scale;
} pose;

typedef struct bone {
    const char *name; /* NULL for a handle that is not used. */
    const uint8_t *at;
    pose bind;
    uint32_t parent, node; /* A handle or none; and 0 until it is placed. */
    mat4 world;
} bone;

typedef struct key {
    float time;
    size_t order;
    pose offset; /* From the bind pose. */
} key;

typedef struct track {
    uint32_t bone;
    size_t first_key, key_count;
} track;

typedef struct clip {
    const char *name, *base; /* Its keys are relative to `base` at `base_time`, unless NULL. */
    float length, base_time;
    size_t first_track, track_count;
} clip;

typedef struct skeleton {
    keel_ogre_reader reader;
    bone *bones; /* By handle. */
    uint32_t bone_count;
    KEEL_ARRAY(uint32_t) order; /* Handles, with parents first. */
    KEEL_ARRAY(keel_block_joint) joints;
    KEEL_ARRAY(clip) clips;
    KEEL_ARRAY(track) tracks;
    KEEL_ARRAY(key) keys;
} skeleton;

/* Whether products of such numbers stay finite. One that did not would cost the mesh too. */
static bool are_moderate(const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        if (!(fabsf(numbers[i]) < 1e12F)) return false;
    return true;
}

static void read_floats(keel_ogre_reader *reader, float *out, int count) {
    const uint8_t *at = reader->at;
    for (int i = 0; i < count; i++) out[i] = keel_ogre_f32(reader);
    if (!are_moderate(out, count)) keel_ogre_fail(reader, at, "a number is too large");
}

static void read_bone(skeleton *rig) {
    keel_ogre_reader *reader = &rig->reader;
    bone read = {.at = reader->at, .parent = KEEL_BLOCK_NONE, .bind.scale = {1, 1, 1}};
    read.name = keel_ogre_string(reader);
    uint32_t handle = keel_ogre_u16(reader);
    read_floats(reader, read.bind.position, 3);
    read_floats(reader, read.bind.rotation, 4);
    if (reader->chunk_length > OGRE_UNSCALED_BONE_SIZE) read_floats(reader, read.bind.scale, 3);
    glm_quat_normalize(read.bind.rotation);
    if (handle >= KEEL_OGRE_MAX_BONES) {
        keel_ogre_fail(reader, read.at, "a bone is number %u, and the limit is %d bones", handle,
                       KEEL_OGRE_MAX_BONES);
    } else if (rig->bones[handle].name) {
        keel_ogre_fail(reader, read.at, "two bones are number %u", handle);
    } else {
        rig->bones[handle] = read;
        rig->bone_count = KEEL_MAX(rig->bone_count, handle + 1);
    }
}

static uint32_t read_handle(skeleton *rig) {
    const uint8_t *at = rig->reader.at;
    uint32_t handle = keel_ogre_u16(&rig->reader);
    if (handle < rig->bone_count && rig->bones[handle].name) return handle;
    keel_ogre_fail(&rig->reader, at, "there is no bone %u", handle);
    return 0;
}

static int compare_keys(const void *left, const void *right) {
    const key *a = left, *b = right;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void read_track(skeleton *rig) {
    keel_ogre_reader *reader = &rig->reader;
    track read = {.bone = read_handle(rig), .first_key = rig->keys.count};
    for (; keel_ogre_enter(reader, OGRE_KEY); read.key_count++) {
        key next = {
            .time = keel_ogre_f32(reader), .order = read.key_count, .offset.scale = {1, 1, 1}};
        read_floats(reader, next.offset.rotation, 4);
        read_floats(reader, next.offset.position, 3);
        if (reader->chunk_length > OGRE_UNSCALED_KEY_SIZE)
            read_floats(reader, next.offset.scale, 3);
        glm_quat_normalize(next.offset.rotation);
        KEEL_PUSH(rig->keys, next);
    }
    if (read.key_count == 0) return;
    qsort(rig->keys.items + read.first_key, read.key_count, sizeof(key), compare_keys);
    KEEL_PUSH(rig->tracks, read);
}

static void read_clip(skeleton *rig) {
    keel_ogre_reader *reader = &rig->reader;
    const uint8_t *at = reader->at;
    clip read = {.name = keel_ogre_string(reader), .first_track = rig->tracks.count};
    read.length = keel_ogre_f32(reader);
    if (read.length < 0) keel_ogre_fail(reader, at, "an animation's length is negative");
    if (keel_ogre_enter(reader, OGRE_CLIP_BASE)) {
        read.base = keel_ogre_string(reader);
        read.base_time = keel_ogre_f32(reader);
    }
    while (keel_ogre_enter(reader, OGRE_TRACK)) read_track(rig);
    read.track_count = rig->tracks.count - read.first_track;
    KEEL_PUSH(rig->clips, read);
}

static void read_chunks(skeleton *rig) {
    keel_ogre_reader *reader = &rig->reader;
    while (reader->end - reader->at > 1) { /* Some files end with a stray line feed. */
        if (keel_ogre_enter(reader, OGRE_BONE)) {
            read_bone(rig);
        } else if (keel_ogre_enter(reader, OGRE_BONE_PARENT)) {
            uint32_t child = read_handle(rig);
            rig->bones[child].parent = read_handle(rig);
        } else if (keel_ogre_enter(reader, OGRE_CLIP)) {
            read_clip(rig);
        } else if (keel_ogre_enter(reader, OGRE_BLEND_MODE)) {
            keel_ogre_u16(reader);
        } else if (keel_ogre_enter(reader, OGRE_CLIP_LINK)) {
            keel_ogre_string(reader);
            keel_ogre_f32(reader);
        } else {
            keel_ogre_fail(reader, reader->at, "a chunk is of no known kind");
        }
    }
    if (rig->bone_count == 0) keel_ogre_fail(reader, reader->at, "it has no bones");
}

static void to_matrix(pose from, mat4 out) {
    glm_quat_mat4(from.rotation, out);
    glm_scale(out, from.scale);
    glm_vec3_copy(from.position, out[3]);
}

static keel_affine to_affine(mat4 from) {
    keel_affine out;
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 4; c++) out.rows[r][c] = from[c][r];
    return out;
}

/* Gives a node to each bone whose parent has one. Returns whether there was any. */
static bool place_bones(skeleton *rig, size_t first_node) {
    size_t before = rig->order.count;
    for (uint32_t handle = 0; handle < rig->bone_count; handle++) {
        bone *next = &rig->bones[handle];
        bone *parent = next->parent == KEEL_BLOCK_NONE ? NULL : &rig->bones[next->parent];
        if (!next->name || next->node || (parent && !parent->node)) continue;
        to_matrix(next->bind, next->world);
        if (parent) glm_mat4_mul(parent->world, next->world, next->world);
        next->node = (uint32_t)(first_node + rig->order.count);
        KEEL_PUSH(rig->order, handle);
    }
    return rig->order.count > before;
}

static void bind_joints(skeleton *rig, size_t first_node) {
    while (place_bones(rig, first_node)) continue;
    for (uint32_t handle = 0; handle < rig->bone_count; handle++) {
        /* An unused handle stands for the last bone, so that it adds no joint to the model. */
        bone *bound = &rig->bones[rig->bones[handle].name ? handle : rig->bone_count - 1];
        if (!bound->node) keel_ogre_fail(&rig->reader, bound->at, "a bone's parents form a loop");
        mat4 inverse;
        glm_mat4_inv(bound->world, inverse);
        for (int c = 0; c < 4; c++)
            if (!are_moderate(bound->world[c], 4) || !are_moderate(inverse[c], 4))
                keel_ogre_fail(&rig->reader, bound->at, "a bone's scale is zero or too large");
        KEEL_PUSH(rig->joints, (keel_block_joint){bound->node, to_affine(inverse)});
    }
}

static pose sample(const skeleton *rig, const track *of, float time) {
    key *keys = rig->keys.items + of->first_key;
    size_t next = 0;
    while (next < of->key_count && keys[next].time <= time) next++;
    if (next == 0 || next == of->key_count) return keys[next ? next - 1 : 0].offset;
    key *a = &keys[next - 1], *b = &keys[next];
    float share = (time - a->time) / (b->time - a->time);
    pose blend;
    glm_quat_nlerp(a->offset.rotation, b->offset.rotation, share, blend.rotation);
    glm_vec3_lerp(a->offset.position, b->offset.position, share, blend.position);
    glm_vec3_lerp(a->offset.scale, b->offset.scale, share, blend.scale);
    return blend;
}

/* What a track's keys are added to: the bind pose, less the base clip's offset if there is one. */
static pose origin_of(const skeleton *rig, const clip *base, float time, uint32_t handle) {
    pose origin = rig->bones[handle].bind;
    for (size_t i = 0; base && i < base->track_count; i++) {
        const track *other = &rig->tracks.items[base->first_track + i];
        if (other->bone != handle) continue;
        pose less = sample(rig, other, time), bind = origin;
        glm_quat_conjugate(less.rotation, less.rotation);
        glm_quat_mul(bind.rotation, less.rotation, origin.rotation);
        glm_vec3_sub(bind.position, less.position, origin.position);
        glm_vec3_div(bind.scale, less.scale, origin.scale);
        if (!are_moderate(origin.scale, 3)) glm_vec3_copy(bind.scale, origin.scale);
        break;
    }
    return origin;
}

static keel_block_track store_track(const skeleton *rig, const track *from, pose origin,
                                    keel_builder *builder) {
    size_t count = from->key_count;
    keel_block_key *positions = keel_alloc(3 * count, sizeof *positions);
    keel_block_key *rotations = positions + count, *scales = rotations + count;
    for (size_t i = 0; i < count; i++) {
        key next = rig->keys.items[from->first_key + i];
        vec4 p, r, s;
        glm_vec3_add(origin.position, next.offset.position, p);
        glm_quat_mul(origin.rotation, next.offset.rotation, r);
        glm_vec3_mul(origin.scale, next.offset.scale, s);
        positions[i] = (keel_block_key){next.time, {p[0], p[1], p[2], 0}};
        rotations[i] = (keel_block_key){next.time, {r[0], r[1], r[2], r[3]}};
        scales[i] = (keel_block_key){next.time, {s[0], s[1], s[2], 0}};
    }
    keel_block_track stored = {.node = rig->bones[from->bone].node,
                               .rotation_curve.interpolation = KEEL_INTERPOLATION_CHORD};
    stored.positions = keel_builder_store(builder, positions, count, sizeof *positions);
    stored.rotations = keel_builder_store(builder, rotations, count, sizeof *rotations);
    stored.scales = keel_builder_store(builder, scales, count, sizeof *scales);
    free(positions);
    return stored;
}

static void store_clip(const skeleton *rig, const clip *from, const clip *base,
                       keel_builder *builder) {
    keel_block_track *tracks = keel_alloc(from->track_count, sizeof *tracks);
    for (size_t i = 0; i < from->track_count; i++) {
        const track *next = &rig->tracks.items[from->first_track + i];
        tracks[i] =
            store_track(rig, next, origin_of(rig, base, from->base_time, next->bone), builder);
    }
    keel_block_clip stored = {.name = keel_builder_text(builder, from->name),
                              .length = from->length};
    stored.tracks = keel_builder_store(builder, tracks, from->track_count, sizeof *tracks);
    KEEL_PUSH(builder->clips, stored);
    free(tracks);
}

static void store(const skeleton *rig, keel_builder *builder) {
    for (size_t i = 0; i < rig->order.count; i++) {
        const bone *next = &rig->bones[rig->order.items[i]];
        mat4 local;
        to_matrix(next->bind, local);
        uint32_t parent = next->parent == KEEL_BLOCK_NONE ? 0 : rig->bones[next->parent].node;
        KEEL_PUSH(builder->nodes, (keel_block_node){keel_builder_text(builder, next->name), parent,
                                                    to_affine(local)});
    }
    keel_map named = {0};
    for (size_t i = 0; i < rig->clips.count; i++)
        keel_map_put_text(&named, rig->clips.items[i].name)->value = &rig->clips.items[i];
    for (size_t i = 0; i < rig->clips.count; i++) {
        const clip *next = &rig->clips.items[i], *base = NULL;
        if (next->base) base = *next->base ? keel_map_get_text(&named, next->base) : next;
        store_clip(rig, next, base, builder);
    }
    keel_map_free(&named);
}

const char *keel_ogre_add_skeleton(keel_builder *builder, const keel_bytes *file, keel_arena *arena,
                                   keel_span *joints) {
    skeleton rig = {.bones = keel_alloc_aligned(KEEL_OGRE_MAX_BONES * sizeof(bone))};
    const char *version = keel_ogre_open(&rig.reader, file, arena);
    if (!keel_same(version, "[Serializer_v1.10]") && !keel_same(version, "[Serializer_v1.80]"))
        keel_ogre_fail(&rig.reader, rig.reader.start + 2,
                       "its version is %.40s, and those supported are Serializer v1.10 and v1.80",
                       version);
    read_chunks(&rig);
    if (!rig.reader.fault) bind_joints(&rig, builder->nodes.count);
    if (!rig.reader.fault) {
        store(&rig, builder);
        *joints = keel_builder_store(builder, rig.joints.items, rig.joints.count,
                                     sizeof *rig.joints.items);
    }
    free(rig.bones);
    KEEL_ARRAY_FREE(rig.order);
    KEEL_ARRAY_FREE(rig.joints);
    KEEL_ARRAY_FREE(rig.clips);
    KEEL_ARRAY_FREE(rig.tracks);
    KEEL_ARRAY_FREE(rig.keys);
    return rig.reader.fault;
}
