/* Reading the chunks of poses and vertex animations. */
#include "asset/ogre/mesh.h"

/* A geometry is named by 0 if it is the shared one, or by its submesh's index plus one. */
static keel_ogre_geometry *read_target(keel_ogre_mesh *mesh, uint32_t *target) {
    const uint8_t *at = mesh->reader.at;
    *target = keel_ogre_u16(&mesh->reader);
    if (*target > mesh->submeshes.count) {
        keel_ogre_fail(&mesh->reader, at, "a pose or animation moves a submesh that is missing");
        *target = 0;
    }
    return *target ? &mesh->submeshes.items[*target - 1].own : &mesh->shared;
}

/* Returns the size of a position, with its normal if there is one. */
static size_t read_layout(keel_ogre_mesh *mesh, keel_ogre_shape *shape) {
    shape->has_normals = mesh->version >= OGRE_V1_8 && keel_ogre_bool(&mesh->reader);
    return (shape->has_normals ? 2 : 1) * sizeof(keel_vec3);
}

void keel_ogre_read_poses(keel_ogre_mesh *mesh) {
    keel_ogre_reader *reader = &mesh->reader;
    while (keel_ogre_enter(reader, OGRE_POSE)) {
        keel_ogre_shape shape = {.name = keel_ogre_string(reader), .is_pose = true};
        keel_ogre_pose pose;
        keel_ogre_morphing *morphing = &read_target(mesh, &pose.target)->morphing;
        size_t size = sizeof(uint32_t) + read_layout(mesh, &shape);
        shape.stride = OGRE_CHUNK_HEADER_SIZE + size;
        while (keel_ogre_enter(reader, OGRE_POSE_VERTEX)) {
            const uint8_t *vertex = keel_ogre_take(reader, 1, size);
            if (shape.count++ == 0) shape.data = vertex;
        }
        pose.shape = (uint32_t)morphing->shapes.count;
        KEEL_PUSH(morphing->shapes, shape);
        KEEL_PUSH(mesh->poses, pose);
    }
}

static void read_morph_key(keel_ogre_mesh *mesh, keel_ogre_geometry *geometry, const char *name) {
    keel_ogre_morphing *morphing = &geometry->morphing;
    keel_ogre_morph_key key = {keel_ogre_f32(&mesh->reader), morphing->shares.count, 1};
    keel_ogre_shape shape = {.name = name, .count = geometry->count};
    shape.stride = read_layout(mesh, &shape);
    shape.data = keel_ogre_take(&mesh->reader, shape.count, shape.stride);
    KEEL_PUSH(morphing->shares, (keel_ogre_share){(uint32_t)morphing->shapes.count, 1});
    KEEL_PUSH(morphing->shapes, shape);
    KEEL_PUSH(morphing->keys, key);
}

static void read_pose_key(keel_ogre_mesh *mesh, keel_ogre_morphing *morphing, uint32_t target) {
    keel_ogre_reader *reader = &mesh->reader;
    keel_ogre_morph_key key = {keel_ogre_f32(reader), morphing->shares.count, 0};
    while (keel_ogre_enter(reader, OGRE_POSE_INFLUENCE)) {
        const uint8_t *at = reader->at;
        uint16_t pose = keel_ogre_u16(reader);
        float weight = keel_ogre_f32(reader);
        if (pose >= mesh->poses.count)
            keel_ogre_fail(reader, at, "an animation uses pose %u, and there are %zu", pose,
                           mesh->poses.count);
        else if (mesh->poses.items[pose].target == target)
            KEEL_PUSH(morphing->shares, (keel_ogre_share){mesh->poses.items[pose].shape, weight});
    }
    key.share_count = morphing->shares.count - key.first_share;
    KEEL_PUSH(morphing->keys, key);
}

static int compare_keys(const void *left, const void *right) {
    const keel_ogre_morph_key *a = left, *b = right;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    if (a->first_share != b->first_share) return a->first_share < b->first_share ? -1 : 1;
    return (a->share_count > b->share_count) - (a->share_count < b->share_count);
}

static void read_track(keel_ogre_mesh *mesh, const char *clip) {
    keel_ogre_reader *reader = &mesh->reader;
    keel_ogre_u16(reader); /* Its kind, which its keys tell too. */
    uint32_t target;
    keel_ogre_geometry *geometry = read_target(mesh, &target);
    keel_ogre_morphing *morphing = &geometry->morphing;
    keel_ogre_morph_track track = {(uint32_t)mesh->clips.count, morphing->keys.count, 0};
    for (; keel_ogre_enter(reader, OGRE_MORPH_KEY); track.key_count++)
        read_morph_key(mesh, geometry,
                       keel_arena_format(reader->arena, "%.64s.%zu", clip, track.key_count));
    for (; keel_ogre_enter(reader, OGRE_POSE_KEY); track.key_count++)
        read_pose_key(mesh, morphing, target);
    if (track.key_count == 0) return;
    qsort(morphing->keys.items + track.first_key, track.key_count, sizeof(keel_ogre_morph_key),
          compare_keys);
    KEEL_PUSH(morphing->tracks, track);
}

void keel_ogre_read_morph_clips(keel_ogre_mesh *mesh) {
    keel_ogre_reader *reader = &mesh->reader;
    while (keel_ogre_enter(reader, OGRE_MORPH)) {
        const uint8_t *at = reader->at;
        keel_ogre_morph_clip clip = {.name = keel_ogre_string(reader)};
        clip.length = keel_ogre_f32(reader);
        if (clip.length < 0) keel_ogre_fail(reader, at, "an animation's length is negative");
        if (keel_ogre_enter(reader, OGRE_MORPH_BASE)) {
            clip.base = keel_ogre_string(reader);
            clip.base_time = keel_ogre_f32(reader);
            if (!*clip.base) clip.base = clip.name;
        }
        while (keel_ogre_enter(reader, OGRE_MORPH_TRACK)) read_track(mesh, clip.name);
        KEEL_PUSH(mesh->clips, clip);
    }
}
