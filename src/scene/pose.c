/* A node's place, by direct calls that are quick enough for every node in every tick. */
#include "base/diag.h"
#include "base/lanes.h"
#include "scene/world.h"
#include "scope/store.h"

/* With a NULL chunk, after a message, if the handle is not a node's. */
KEEL_INLINE keel_row row_of(const keel_world *world, keel_node node, const char *call) {
    keel_row row = keel_row_of(world->tree, node);
    if (__builtin_expect(row.chunk && keel_holds_nodes(row.chunk), 1)) return row;
    keel_node_check(world, node, call);
    return (keel_row){0};
}

KEEL_INLINE keel_vec3 read_vector(const keel_world *world, keel_node node, size_t slot,
                                  const char *call) {
    keel_row row = row_of(world, node, call);
    if (!row.chunk) return (keel_vec3){0};
    const float *x = (const float *)keel_chunk_column(row.chunk, slot) + row.index;
    size_t stride = row.chunk->capacity;
    return (keel_vec3){x[0], x[stride], x[2 * stride]};
}

/* As keel_row_set, for a column of three floats. */
KEEL_INLINE void store_vector(keel_row row, size_t slot, const float *vector) {
    keel_chunk *chunk = row.chunk;
    float *at = (float *)keel_chunk_column(chunk, slot) + row.index;
    size_t stride = chunk->capacity;
    uint64_t changed = 0;
#pragma GCC unroll 3
    for (size_t c = 0; c < 3; c++) {
        if (at[c * stride] == vector[c]) continue;
        at[c * stride] = vector[c];
        changed |= keel_part_bit(slot, c);
    }
    chunk->detached[slot] |= keel_bit(row.index);
    chunk->written |= changed;
    if (changed) keel_chunk_mark(chunk, slot, keel_bit(row.index));
}

KEEL_INLINE bool write_vector(keel_world *world, keel_node node, size_t slot, keel_vec3 vector,
                              const char *call) {
    keel_row row = row_of(world, node, call);
    if (!row.chunk) return false;
    /* Any other number times 0 is 0. */
    if (__builtin_isnan(vector.x * 0 + vector.y * 0 + vector.z * 0))
        return KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given NaN or infinity", call);
    float floats[3] = {vector.x, vector.y, vector.z};
#pragma GCC unroll 3
    for (size_t c = 0; c < 3; c++) {
        if (slot == KEEL_ROTATION && floats[c] != 0)
            floats[c] = (float)KEEL_WRAP_DEGREES((double)floats[c]);
    }
    store_vector(row, slot, floats);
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

bool keel_node_set_position(keel_world *world, keel_node node, keel_vec3 position) {
    return write_vector(world, node, KEEL_POSITION, position, __func__);
}

bool keel_node_set_rotation(keel_world *world, keel_node node, keel_vec3 degrees) {
    return write_vector(world, node, KEEL_ROTATION, degrees, __func__);
}

bool keel_node_set_scale(keel_world *world, keel_node node, keel_vec3 scale) {
    return write_vector(world, node, KEEL_SCALE, scale, __func__);
}

bool keel_node_teleport(keel_world *world, keel_node node, keel_vec3 position) {
    if (!write_vector(world, node, KEEL_POSITION, position, __func__)) return false;
    keel_row row = keel_row_at(world->tree, node.slot);
    keel_nodes_of(row.chunk)->snapped |= keel_bit(row.index);
    keel_chunk_mark(row.chunk, KEEL_POSITION, keel_bit(row.index));
    return true;
}
