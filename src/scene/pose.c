/* A node's place, by direct calls that are quick enough for every node in every tick. */
#include "asset/rig/matrix.h"
#include "base/diag.h"
#include "scene/world.h"
#include "scope/store.h"

/* With a NULL chunk if the handle is not a node's. */
KEEL_INLINE keel_row row_of(const keel_world *world, keel_node node) {
    keel_row row = keel_row_of(world->tree, node);
    return row.chunk && keel_holds_nodes(row.chunk) ? row : (keel_row){0};
}

/* Says what is wrong with the handle, or else with the vector. */
__attribute__((cold, noinline)) static bool refuse(const keel_world *world, keel_node node,
                                                   const char *call) {
    return keel_node_check(world, node, call) &&
           KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given NaN or infinity", call);
}

KEEL_INLINE keel_vec3 read_vector(const keel_world *world, keel_node node, size_t slot,
                                  const char *call) {
    keel_row row = row_of(world, node);
    if (!row.chunk) return refuse(world, node, call), (keel_vec3){0};
    const float *x = keel_pose_column(row.chunk, slot, 0) + row.index;
    size_t stride = row.chunk->capacity;
    return (keel_vec3){x[0], x[stride], x[2 * stride]};
}

/* As keel_row_set, for a column of three floats. */
KEEL_INLINE void store_vector(keel_row row, size_t slot, keel_f32x4 vector) {
    keel_chunk *chunk = row.chunk;
    float *x = keel_pose_column(chunk, slot, 0) + row.index;
    size_t stride = chunk->capacity;
    uint64_t changed = keel_signs4(vector != (keel_f32x4){x[0], x[stride], x[2 * stride], 0});
    chunk->detached[slot] |= keel_bit(row.index);
    if (!changed) return;
    x[0] = vector[0];
    x[stride] = vector[1];
    x[2 * stride] = vector[2];
    chunk->written |= changed * keel_part_bit(slot, 0);
    keel_chunk_mark(chunk, slot, keel_bit(row.index));
}

/* Any vector, right or wrong. */
__attribute__((noinline)) static bool write_vector(keel_world *world, keel_node node, size_t slot,
                                                   keel_f32x4 vector, const char *call) {
    keel_row row = row_of(world, node);
    bool is_finite = !keel_signs4(vector * 0 != 0);
    if (!row.chunk || !is_finite) return refuse(world, node, call);
    for (int c = 0; slot == KEEL_ROTATION && c < 3; c++)
        vector[c] = (float)KEEL_WRAP_DEGREES((double)vector[c]);
    store_vector(row, slot, vector);
    return true;
}

/* Floats take turns off an angle as exactly as doubles do, unless it is huge or on the border. */
KEEL_INLINE bool write_quickly(keel_world *world, keel_node node, size_t slot, keel_f32x4 given,
                               const char *call) {
    keel_row row = row_of(world, node);
    keel_f32x4 vector = given;
    keel_i32x4 usual = keel_abs4(given) < 4e6F;
    if (slot == KEEL_ROTATION) {
        vector -= 720 * (given * (1.0F / 720) + 0x1.8p23F - 0x1.8p23F);
        usual &= keel_abs4(vector) < 360;
    }
    if (!row.chunk || keel_signs4(usual) != 0xf)
        return write_vector(world, node, slot, given, call);
    store_vector(row, slot, vector);
    return true;
}

keel_vec3 keel_node_position(const keel_world *world, keel_node node) {
    return read_vector(world, node, KEEL_POSITION, __func__);
}

keel_vec3 keel_node_rotation(const keel_world *world, keel_node node) {
    return read_vector(world, node, KEEL_ROTATION, __func__);
}

keel_vec3 keel_node_scale(const keel_world *world, keel_node node) {
    return read_vector(world, node, KEEL_SCALE, __func__);
}

bool keel_node_set_position_(keel_world *world, keel_node node, float x, float y, float z) {
    return write_quickly(world, node, KEEL_POSITION, (keel_f32x4){x, y, z, 0},
                         "keel_node_set_position");
}

bool keel_node_set_rotation_(keel_world *world, keel_node node, float x, float y, float z) {
    return write_quickly(world, node, KEEL_ROTATION, (keel_f32x4){x, y, z, 0},
                         "keel_node_set_rotation");
}

bool keel_node_set_scale_(keel_world *world, keel_node node, float x, float y, float z) {
    return write_quickly(world, node, KEEL_SCALE, (keel_f32x4){x, y, z, 0}, "keel_node_set_scale");
}

bool keel_node_teleport(keel_world *world, keel_node node, keel_vec3 position) {
    if (!write_vector(world, node, KEEL_POSITION, keel_from3(position), __func__)) return false;
    keel_row row = keel_row_at(world->tree, node.slot);
    keel_nodes_of(row.chunk)->snapped |= keel_bit(row.index);
    keel_chunk_mark(row.chunk, KEEL_POSITION, keel_bit(row.index));
    return true;
}
