#include "scene/state.h"

void keel_state_visit(const keel_world *world, keel_scope scope,
                      const keel_state_visitor *visitor) {
    if (!keel_tree_check(world->tree, scope, __func__)) return;
    keel_row row = keel_row_at(world->tree, scope.slot);
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    for (size_t i = 0; i < layout->slot_count; i++) {
        bool written = row.chunk->detached[i] & keel_bit(row.index);
        visitor->value(visitor->user, &layout->slots[i], keel_row_get(row, i), written);
    }
    if (!keel_is_node_at(world, scope.slot)) return;
    for (keel_component *at = keel_node_at(world, scope.slot)->components; at; at = at->next) {
        visitor->component(visitor->user, world->catalog->components.items[at->kind].type,
                           keel_component_data(at));
    }
}
