/* What a scope last read from other nodes, and which nodes its paths had found. */
#include "scene/remote_reader.h"
#include "scene/state/parts.h"

static size_t slot_of(keel_row row, const keel_reading *link) {
    return (size_t)keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_REMOTE, link->slot);
}

void keel_reads_save(const keel_world *world, uint32_t scope, keel_datum *group) {
    const keel_reader *reader = keel_reader_at(&world->remotes, scope);
    if (!reader || !keel_scope_exists(world->tree, reader->scope)) return;
    keel_row row = keel_row_at(world->tree, scope);
    keel_datum *reads = keel_put_group(group, "reads");
    for (const keel_reading *link = reader->links; link < reader->links + reader->count; link++) {
        keel_datum *read = keel_put_group(reads, link->slot);
        keel_put_value(read, "value", keel_row_get(row, slot_of(row, link)));
        keel_put_node(read, "target", link->target);
        if (!link->had_value) keel_put_bool(read, "never_had_value", true);
        if (link->unticked) keel_put_bool(read, "unticked", true);
    }
}

/* A reader with a read that is new to the files is left to be linked. */
void keel_reads_load(keel_world *world, uint32_t scope, const keel_datum *saved) {
    keel_remotes *remotes = &world->remotes;
    keel_reader *reader = keel_reader_at(remotes, scope);
    if (!reader) return;
    keel_row row = keel_row_at(world->tree, scope);
    bool whole = true;
    for (keel_reading *link = reader->links; link < reader->links + reader->count; link++) {
        const keel_datum *read = keel_get_member(keel_get_member(saved, "reads"), link->slot);
        keel_value value = keel_get_value(read, "value");
        size_t slot = slot_of(row, link);
        bool fits = read && value.type == keel_source_type(row.chunk->table, slot);
        whole &= fits;
        if (!fits) continue;
        keel_row_set(row, slot, value);
        link->target = keel_get_node(read, "target");
        link->had_value = !keel_get_bool(read, "never_had_value");
        link->unticked = keel_get_bool(read, "unticked");
    }
    if (!whole || !remotes->unlinked.count || KEEL_LAST(remotes->unlinked).slot != scope) return;
    reader->is_unlinked = false;
    remotes->unlinked.count--;
}
