/* What the writers of OGRE's three kinds of file share. They write little-endian. */
#ifndef KEEL_ASSET_OGRE_WRITE_H
#define KEEL_ASSET_OGRE_WRITE_H

#include "asset/block.h"
#include "asset/ogre/format.h"
#include "base/memory.h"
#include "base/text.h"
#include "vfs/archive.h"

#include <cglm/cglm.h>

/* OGRE loads no more. */
enum { KEEL_OGRE_MAX_WRITTEN_BONES = 256, KEEL_OGRE_MAX_WRITTEN_POSES = 65536 };

typedef struct keel_ogre_export {
    const keel_block *block;
    const char *name; /* The mesh's file name. */
    keel_arena arena;
    uint32_t *bone_of; /* For each node, the handle of the bone that carries it, or none. */
    uint32_t bones[KEEL_OGRE_MAX_WRITTEN_BONES]; /* Each handle's node. */
    uint32_t bone_count;

    /* The names that they are written under; NULL for a lost image. */
    const char **materials, **images, **clips;
    bool *colored; /* For each material, whether its colour goes in the vertices. */
} keel_ogre_export;

/* Picks the joints and the animated nodes as bones. If they are too many, none: false. */
bool keel_ogre_choose_bones(keel_ogre_export *job);
void keel_ogre_write_skeleton(const keel_ogre_export *job, keel_text *out);

void keel_ogre_name_clips(keel_ogre_export *job);

size_t keel_ogre_count_poses(const keel_block *block);
void keel_ogre_write_morphs(const keel_ogre_export *job, const keel_model *model, keel_text *out);

/* Fills `materials`, `images` and `colored`. */
void keel_ogre_name_materials(keel_ogre_export *job);
void keel_ogre_write_script(const keel_ogre_export *job, keel_text *out);

/* Writers stop early once a file is too large to load. */
static inline bool keel_ogre_has_room(const keel_text *out) {
    return out->size <= KEEL_MAX_FILE_SIZE;
}

static inline void keel_ogre_matrix(const keel_affine *from, mat4 out) {
    glm_mat4_identity(out);
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 4; c++) out[c][r] = from->rows[r][c];
}

static inline void keel_ogre_put_bool(keel_text *out, bool value) {
    keel_text_add_bytes(out, &(uint8_t){value}, 1);
}
static inline void keel_ogre_put_u16(keel_text *out, uint32_t value) {
    keel_text_add_bytes(out, &(uint16_t){(uint16_t)value}, 2);
}
static inline void keel_ogre_put_u32(keel_text *out, uint32_t value) {
    keel_text_add_bytes(out, &value, 4);
}
static inline void keel_ogre_put_floats(keel_text *out, const float *values, size_t count) {
    keel_text_add_bytes(out, values, count * sizeof *values);
}

static inline void keel_ogre_put_string(keel_text *out, const char *text) {
    keel_text_add_bytes(out, text, strcspn(text, "\r\n"));
    keel_text_add(out, "\n");
}

/* Starts a chunk, and returns its place for keel_ogre_end, which fills in its length. */
static inline size_t keel_ogre_begin(keel_text *out, uint16_t id) {
    keel_ogre_put_u16(out, id);
    keel_ogre_put_u32(out, 0);
    return out->size - OGRE_CHUNK_HEADER_SIZE;
}

static inline void keel_ogre_state_length(keel_text *out, size_t chunk, size_t length) {
    memcpy(out->bytes + chunk + 2, &(uint32_t){(uint32_t)length}, 4);
}

static inline void keel_ogre_end(keel_text *out, size_t chunk) {
    keel_ogre_state_length(out, chunk, out->size - chunk);
}

#endif
