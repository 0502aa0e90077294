/* Writing a .skeleton, whose bind pose is the one that the block's nodes are stored in. */
#include "asset/ogre/write.h"
#include "base/map.h"

typedef struct pose {
    versor rotation;
    vec4 position;
    vec3 scale;
} pose;

static const keel_block_node *node_at(const keel_ogre_export *job, uint32_t index) {
    return (const keel_block_node *)keel_block_at(job->block, job->block->nodes) + index;
}

static uint32_t bone_above(const keel_ogre_export *job, uint32_t node) {
    uint32_t parent = node_at(job, node)->parent;
    return parent == KEEL_BLOCK_NONE ? KEEL_BLOCK_NONE : job->bone_of[parent];
}

static bool moves_node(const keel_block_track *track) {
    return track->positions.count || track->rotations.count || track->scales.count;
}

/* Returns whether there is any. */
static bool mark_moving(const keel_block *block, bool *moves) {
    bool any = false;
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    for (uint32_t m = 0; m < block->meshes.count; m++) {
        const keel_block_joint *joints = keel_block_at(block, meshes[m].joints);
        for (uint32_t i = 0; i < meshes[m].joints.count; i++) any = moves[joints[i].node] = true;
    }
    const keel_block_clip *clips = keel_block_at(block, block->clips);
    for (uint32_t c = 0; c < block->clips.count; c++) {
        const keel_block_track *tracks = keel_block_at(block, clips[c].tracks);
        for (uint32_t i = 0; i < clips[c].tracks.count; i++)
            if (moves_node(&tracks[i])) any = moves[tracks[i].node] = true;
    }
    return any;
}

bool keel_ogre_choose_bones(keel_ogre_export *job) {
    const keel_block *block = job->block;
    bool *moves = keel_arena_alloc(&job->arena, block->nodes.count, sizeof *moves);
    if (!mark_moving(block, moves)) return true;

    /* With a skeleton, OGRE wants weights on every submesh, so a rigid one needs a bone. */
    bool *is_rigid = keel_arena_alloc(&job->arena, block->nodes.count, sizeof *is_rigid);
    const keel_block_part *parts = keel_block_at(block, block->parts);
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    for (uint32_t i = 0; i < block->parts.count; i++)
        is_rigid[parts[i].node] |= meshes[parts[i].mesh].joints.count == 0;

    job->bone_of = keel_arena_alloc(&job->arena, block->nodes.count, sizeof *job->bone_of);
    for (uint32_t node = 0; node < block->nodes.count; node++) {
        job->bone_of[node] = bone_above(job, node);
        if (!moves[node] && !(is_rigid[node] && job->bone_of[node] == KEEL_BLOCK_NONE)) continue;
        if (job->bone_count == KEEL_OGRE_MAX_WRITTEN_BONES) {
            job->bone_count = 0;
            return false;
        }
        job->bone_of[node] = job->bone_count;
        job->bones[job->bone_count++] = node;
    }
    return true;
}

/* The still nodes between a node and the bone above it, as one transform. */
static void lead_in(const keel_ogre_export *job, uint32_t node, mat4 out) {
    uint32_t bone = bone_above(job, node), stop = bone == KEEL_BLOCK_NONE ? bone : job->bones[bone];
    glm_mat4_identity(out);
    for (uint32_t at = node_at(job, node)->parent; at != stop; at = node_at(job, at)->parent) {
        mat4 local;
        keel_ogre_matrix(&node_at(job, at)->local, local);
        glm_mat4_mul(local, out, out);
    }
}

static pose decompose(mat4 matrix) {
    pose parts;
    mat4 rotation;
    glm_decompose(matrix, parts.position, rotation, parts.scale);
    glm_mat4_quat(rotation, parts.rotation);
    if (!isnormal(glm_mat4_det(matrix))) glm_quat_identity(parts.rotation);
    glm_quat_normalize(parts.rotation);
    return parts;
}

/* OGRE refuses two bones, or two clips, of one name. */
static const char *unique_name(keel_map *taken, const char *name) {
    keel_text unique = {0};
    keel_text_add_bytes(&unique, name, strcspn(name, "\r\n"));
    while (unique.size == 0 || keel_map_get_text(taken, unique.bytes))
        keel_text_format(&unique, "_%zu", taken->count);
    keel_map_entry *entry = keel_map_put_text(taken, unique.bytes);
    entry->value = taken;
    keel_text_free(&unique);
    return entry->key;
}

void keel_ogre_name_clips(keel_ogre_export *job) {
    const keel_block_clip *clips = keel_block_at(job->block, job->block->clips);
    job->clips = keel_arena_alloc(&job->arena, job->block->clips.count, sizeof *job->clips);
    keel_map names = {0};
    for (uint32_t c = 0; c < job->block->clips.count; c++)
        job->clips[c] = keel_arena_text(
            &job->arena, unique_name(&names, keel_block_at(job->block, clips[c].name)));
    keel_map_free(&names);
}

static void put_bones(const keel_ogre_export *job, keel_text *out) {
    keel_map names = {0};
    for (uint32_t handle = 0; handle < job->bone_count; handle++) {
        const keel_block_node *node = node_at(job, job->bones[handle]);
        mat4 lead, local;
        lead_in(job, job->bones[handle], lead);
        keel_ogre_matrix(&node->local, local);
        glm_mat4_mul(lead, local, local);
        pose bind = decompose(local);
        size_t chunk = keel_ogre_begin(out, OGRE_BONE);
        keel_ogre_put_string(out, unique_name(&names, keel_block_at(job->block, node->name)));
        keel_ogre_put_u16(out, handle);
        keel_ogre_put_floats(out, bind.position, 3);
        keel_ogre_put_floats(out, bind.rotation, 4);
        keel_ogre_put_floats(out, bind.scale, 3);
        keel_ogre_state_length(out, chunk, OGRE_UNSCALED_BONE_SIZE + sizeof bind.scale);
    }
    keel_map_free(&names);
    for (uint32_t handle = 0; handle < job->bone_count; handle++) {
        uint32_t parent = bone_above(job, job->bones[handle]);
        if (parent == KEEL_BLOCK_NONE) continue;
        size_t chunk = keel_ogre_begin(out, OGRE_BONE_PARENT);
        keel_ogre_put_u16(out, handle);
        keel_ogre_put_u16(out, parent);
        keel_ogre_end(out, chunk);
    }
}

/* One of a track's three lists of keys, read in order of time. */
typedef struct channel {
    const keel_block_key *keys;
    uint32_t count, next;
    bool turns;
    uint32_t interpolation;
    const keel_vec4 *slopes;
} channel;

static float component(const keel_vec4 *of, int index) {
    return (float[]){of->x, of->y, of->z, of->w}[index];
}

/* Leaves `out` as it is if the channel has no keys. */
static void advance(channel *of, float time, vec4 out) {
    if (of->count == 0) return;
    while (of->next < of->count && of->keys[of->next].time <= time) of->next++;
    const keel_block_key *a = &of->keys[of->next ? of->next - 1 : 0],
                         *b = &of->keys[KEEL_MIN(of->next, of->count - 1)];
    vec4 from = {a->value.x, a->value.y, a->value.z, a->value.w},
         to = {b->value.x, b->value.y, b->value.z, b->value.w};
    float share = b->time > a->time ? (time - a->time) / (b->time - a->time) : 0;
    if (of->interpolation == KEEL_INTERPOLATION_STEP) share = 0;
    if (of->interpolation == KEEL_INTERPOLATION_CUBIC) {
        const keel_vec4 *leaving = &of->slopes[2 * (a - of->keys) + 1],
                        *arriving = &of->slopes[2 * (b - of->keys)];
        float span = b->time - a->time;
        for (int i = 0; i < 4; i++)
            out[i] = glm_hermite(share, from[i], span * component(leaving, i),
                                 span * component(arriving, i), to[i]);
        if (of->turns) glm_quat_normalize(out);
    } else if (of->turns) {
        glm_quat_nlerp(from, to, share, out);
    } else {
        glm_vec4_lerp(from, to, share, out);
    }
}

/* Infinite once every key is passed. */
static float next_time(const channel *channels) {
    float time = INFINITY;
    for (int i = 0; i < 3; i++)
        if (channels[i].next < channels[i].count)
            time = fminf(time, channels[i].keys[channels[i].next].time);
    return time;
}

static bool any_is(const channel *channels, keel_interpolation kind) {
    for (int i = 0; i < 3; i++)
        if (channels[i].interpolation == kind && channels[i].next > 0 &&
            channels[i].next < channels[i].count)
            return true;
    return false;
}

/* An OGRE key holds all three values, as offsets from the bind pose. */
static void put_key(keel_text *out, channel *channels, float time, pose rest, mat4 lead) {
    vec4 position, scale;
    versor rotation, undo, turn;
    glm_vec4_copy(rest.position, position);
    glm_quat_copy(rest.rotation, rotation);
    glm_vec4(rest.scale, 0, scale);
    advance(&channels[0], time, position);
    advance(&channels[1], time, rotation);
    advance(&channels[2], time, scale);

    glm_vec3_sub(position, rest.position, position);
    glm_mat4_mulv3(lead, position, 0, position);
    glm_quat_conjugate(rest.rotation, undo);
    glm_quat_mul(undo, rotation, turn);
    for (int i = 0; i < 3; i++) scale[i] = rest.scale[i] != 0 ? scale[i] / rest.scale[i] : 1;

    size_t chunk = keel_ogre_begin(out, OGRE_KEY);
    keel_ogre_put_floats(out, &time, 1);
    keel_ogre_put_floats(out, turn, 4);
    keel_ogre_put_floats(out, position, 3);
    keel_ogre_put_floats(out, scale, 3);
    keel_ogre_end(out, chunk);
}

/* OGRE's keys are joined by straight lines, so a curve or a step takes more of them. */
static void put_keys(keel_text *out, channel *channels, pose rest, mat4 lead) {
    enum { LINES_PER_CURVE = 8 };
    float last = 0;
    while (isfinite(next_time(channels))) {
        float time = next_time(channels);
        bool curves = any_is(channels, KEEL_INTERPOLATION_CUBIC);
        for (int i = 1; curves && i < LINES_PER_CURVE; i++)
            put_key(out, channels, glm_lerp(last, time, (float)i / LINES_PER_CURVE), rest, lead);
        if (any_is(channels, KEEL_INTERPOLATION_STEP))
            put_key(out, channels, nextafterf(time, last), rest, lead);
        put_key(out, channels, time, rest, lead);
        last = time;
    }
}

static channel channel_of(const keel_block *block, keel_span keys, keel_block_curve curve,
                          bool turns) {
    return (channel){keel_block_at(block, keys),        keys.count, 0, turns, curve.interpolation,
                     keel_block_at(block, curve.slopes)};
}

static void put_track(const keel_ogre_export *job, const keel_block_track *track, keel_text *out) {
    channel channels[3] = {
        channel_of(job->block, track->positions, track->position_curve, false),
        channel_of(job->block, track->rotations, track->rotation_curve, true),
        channel_of(job->block, track->scales, track->scale_curve, false),
    };
    mat4 lead, local;
    lead_in(job, track->node, lead);
    keel_ogre_matrix(&node_at(job, track->node)->local, local);
    pose rest = decompose(local);
    size_t chunk = keel_ogre_begin(out, OGRE_TRACK);
    keel_ogre_put_u16(out, job->bone_of[track->node]);
    put_keys(out, channels, rest, lead);
    keel_ogre_end(out, chunk);
}

void keel_ogre_write_skeleton(const keel_ogre_export *job, keel_text *out) {
    keel_ogre_put_u16(out, OGRE_HEADER);
    keel_ogre_put_string(out, "[Serializer_v1.80]");
    size_t mode = keel_ogre_begin(out, OGRE_BLEND_MODE);
    keel_ogre_put_u16(out, 0);
    keel_ogre_end(out, mode);
    put_bones(job, out);

    const keel_block_clip *clips = keel_block_at(job->block, job->block->clips);
    for (uint32_t c = 0; c < job->block->clips.count; c++) {
        size_t chunk = keel_ogre_begin(out, OGRE_CLIP);
        keel_ogre_put_string(out, job->clips[c]);
        keel_ogre_put_floats(out, &clips[c].length, 1);
        const keel_block_track *tracks = keel_block_at(job->block, clips[c].tracks);
        for (uint32_t i = 0; i < clips[c].tracks.count; i++)
            if (moves_node(&tracks[i])) put_track(job, &tracks[i], out);
        keel_ogre_end(out, chunk);
    }
}
