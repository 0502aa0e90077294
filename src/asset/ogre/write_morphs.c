/* Writing morph targets as poses, and their weights as pose animations. */
#include "asset/ogre/write.h"

enum { POSE_TRACK = 2 };

static const keel_block_part *part_at(const keel_block *block, uint32_t index) {
    return (const keel_block_part *)keel_block_at(block, block->parts) + index;
}

static const keel_block_mesh *mesh_of(const keel_block *block, uint32_t part) {
    return (const keel_block_mesh *)keel_block_at(block, block->meshes) +
           part_at(block, part)->mesh;
}

size_t keel_ogre_count_poses(const keel_block *block) {
    size_t count = 0;
    for (uint32_t i = 0; i < block->parts.count; i++) count += mesh_of(block, i)->morphs.count;
    return count;
}

static void put_pose(const keel_block *block, const keel_block_morph *morph, uint32_t part,
                     mat4 place, keel_text *out) {
    size_t pose = keel_ogre_begin(out, OGRE_POSE);
    keel_ogre_put_string(out, keel_block_at(block, morph->name));
    keel_ogre_put_u16(out, part + 1);
    keel_ogre_put_bool(out, false); /* It has no normals. */
    const keel_block_delta *deltas = keel_block_at(block, morph->deltas);
    for (uint32_t i = 0; i < morph->deltas.count; i++) {
        vec3 offset = {deltas[i].position.x, deltas[i].position.y, deltas[i].position.z};
        if (glm_vec3_eq(offset, 0)) continue;
        glm_mat4_mulv3(place, offset, 0, offset);
        size_t vertex = keel_ogre_begin(out, OGRE_POSE_VERTEX);
        keel_ogre_put_u32(out, i);
        keel_ogre_put_floats(out, offset, 3);
        keel_ogre_end(out, vertex);
    }
    keel_ogre_end(out, pose);
}

static void put_track(const keel_block *block, const keel_block_track *track, uint32_t part,
                      uint32_t first_pose, keel_text *out) {
    const keel_block_mesh *mesh = mesh_of(block, part);
    const keel_block_morph *morphs = keel_block_at(block, mesh->morphs);
    const float *times = keel_block_at(block, track->weight_times);
    const float *weights = keel_block_at(block, track->weights);
    uint32_t width = track->weights.count / track->weight_times.count;
    size_t chunk = keel_ogre_begin(out, OGRE_MORPH_TRACK);
    keel_ogre_put_u16(out, POSE_TRACK);
    keel_ogre_put_u16(out, part + 1);
    for (uint32_t i = 0; i < track->weight_times.count; i++, weights += width) {
        size_t key = keel_ogre_begin(out, OGRE_POSE_KEY);
        keel_ogre_put_floats(out, &times[i], 1);
        for (uint32_t m = 0; m < KEEL_MIN(width, mesh->morphs.count); m++) {
            float weight = weights[m] - morphs[m].weight; /* The vertices hold the default. */
            if (weight == 0) continue;
            size_t influence = keel_ogre_begin(out, OGRE_POSE_INFLUENCE);
            keel_ogre_put_u16(out, first_pose + m);
            keel_ogre_put_floats(out, &weight, 1);
            keel_ogre_end(out, influence);
        }
        keel_ogre_end(out, key);
    }
    keel_ogre_end(out, chunk);
}

/* Writes nothing for a clip that moves no morph target. */
static void put_clip(const keel_block *block, const keel_block_clip *clip, const char *name,
                     keel_text *out) {
    const keel_block_track **track_of = keel_alloc(block->nodes.count, sizeof *track_of);
    const keel_block_track *tracks = keel_block_at(block, clip->tracks);
    for (uint32_t i = 0; i < clip->tracks.count; i++)
        if (tracks[i].weight_times.count) track_of[tracks[i].node] = &tracks[i];

    size_t chunk = keel_ogre_begin(out, OGRE_MORPH);
    keel_ogre_put_string(out, name);
    keel_ogre_put_floats(out, &clip->length, 1);
    size_t trackless = out->size;
    for (uint32_t part = 0, pose = 0; part < block->parts.count && keel_ogre_has_room(out);
         part++) {
        const keel_block_track *track = track_of[part_at(block, part)->node];
        uint32_t poses = mesh_of(block, part)->morphs.count;
        if (track && poses) put_track(block, track, part, pose, out);
        pose += poses;
    }
    keel_ogre_end(out, chunk);
    if (out->size == trackless) keel_text_cut(out, chunk);
    free((void *)track_of);
}

void keel_ogre_write_morphs(const keel_ogre_export *job, const keel_model *model, keel_text *out) {
    const keel_block *block = job->block;
    size_t chunk = keel_ogre_begin(out, OGRE_POSES);
    for (uint32_t part = 0; part < block->parts.count && keel_ogre_has_room(out); part++) {
        keel_span morphs = mesh_of(block, part)->morphs;
        mat4 place;
        keel_ogre_matrix(&model->parts[part].transform, place);
        for (uint32_t m = 0; m < morphs.count; m++)
            put_pose(block, (const keel_block_morph *)keel_block_at(block, morphs) + m, part, place,
                     out);
    }
    keel_ogre_end(out, chunk);

    chunk = keel_ogre_begin(out, OGRE_MORPHS);
    const keel_block_clip *clips = keel_block_at(block, block->clips);
    for (uint32_t c = 0; c < block->clips.count; c++)
        put_clip(block, &clips[c], job->clips[c], out);
    keel_ogre_end(out, chunk);
}
