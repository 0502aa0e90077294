/* A mesh's poses and vertex animations, as a block's morph targets and their weights. */
#ifndef KEEL_ASSET_OGRE_MORPH_H
#define KEEL_ASSET_OGRE_MORPH_H

#include "asset/builder.h"
#include "asset/ogre/reader.h"

/* A pose, which offsets the vertices that it lists, or a morph key, which places them all. */
typedef struct keel_ogre_shape {
    const char *name;
    const uint8_t *data; /* In the file; unchecked. */
    size_t stride;
    uint32_t count;
    bool is_pose, has_normals;
} keel_ogre_shape;

typedef struct keel_ogre_share {
    uint32_t shape;
    float weight;
} keel_ogre_share;

typedef struct keel_ogre_morph_key {
    float time;
    size_t first_share, share_count;
} keel_ogre_morph_key;

typedef struct keel_ogre_morph_track {
    uint32_t clip;
    size_t first_key, key_count; /* In order of time; at least one. */
} keel_ogre_morph_track;

/* All that moves one set of vertices. */
typedef struct keel_ogre_morphing {
    KEEL_ARRAY(keel_ogre_shape) shapes;
    KEEL_ARRAY(keel_ogre_morph_track) tracks;
    KEEL_ARRAY(keel_ogre_morph_key) keys;
    KEEL_ARRAY(keel_ogre_share) shares;
} keel_ogre_morphing;

typedef struct keel_ogre_pose {
    uint32_t target, shape;
} keel_ogre_pose;

typedef struct keel_ogre_morph_clip {
    const char *name, *base; /* Its poses are relative to `base` at `base_time`, unless NULL. */
    float length, base_time;
    KEEL_ARRAY(keel_block_track) stored;
} keel_ogre_morph_clip;

struct keel_ogre_mesh;
struct keel_ogre_geometry;

/* Each reads the chunk just entered. */
void keel_ogre_read_poses(struct keel_ogre_mesh *mesh);
void keel_ogre_read_morph_clips(struct keel_ogre_mesh *mesh);

/* The vertices that one part takes from a geometry. */
typedef struct keel_ogre_morphed {
    const struct keel_ogre_geometry *geometry;
    const keel_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *slots; /* Each of the geometry's places among them plus one; NULL for all. */
} keel_ogre_morphed;

/* Stores the part's morph targets, and returns the node, new if it has any, that it is to have. */
uint32_t keel_ogre_store_morphs(struct keel_ogre_mesh *mesh, const keel_ogre_morphed *part,
                                keel_builder *builder, keel_span *morphs);

/* Call it last. As in OGRE, a clip that the skeleton has too is one clip. */
void keel_ogre_store_morph_clips(struct keel_ogre_mesh *mesh, keel_builder *builder);

#endif
