/* A node's place, by direct calls that are quick enough for every node in every tick. */
#include "base/diag.h"
#include "scene/world.h"

#include <math.h>

static keel_vec3 read_vector(const keel_world *world, keel_node node, size_t slot,
                             const char *call) {
    if (!keel_node_check(world, node, call)) return (keel_vec3){0};
    keel_row row = keel_row_at(world->tree, node.slot);
    const float *x = (const float *)keel_chunk_column(row.chunk, slot) + row.index;
    size_t stride = row.chunk->capacity;
    return (keel_vec3){x[0], x[stride], x[2 * stride]};
}

static bool write_vector(keel_world *world, keel_node node, size_t slot, keel_vec3 vector,
                         const char *call) {
    if (!keel_node_check(world, node, call)) return false;
    if (!isfinite(vector.x) || !isfinite(vector.y) || !isfinite(vector.z)) {
        return KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given NaN or infinity", call);
    }
    keel_row row = keel_row_at(world->tree, node.slot);
    keel_row_set(row, slot, (keel_value){.type = KEEL_VEC3, .v = {vector.x, vector.y, vector.z}});
    row.chunk->detached[slot] |= keel_bit(row.index);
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
