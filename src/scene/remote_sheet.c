/* Turns the remote reads of a config's expressions into hidden slots. */
#include "scene/world.h"

/* Reads that mean the same share a slot. No expression can spell its name. */
static const char *slot_name(keel_sheet_draft *draft, const keel_remote *remote) {
    const keel_read *owner = &remote->owner;
    const char *name = remote->member
                           ? keel_arena_format(&draft->arena, "#%s of %d %u %s:%s", remote->member,
                                               (int)owner->role, owner->hops,
                                               owner->scope ? owner->scope : "", owner->name)
                           : keel_arena_format(&draft->arena, "#(%s)", remote->name->path);
    return keel_intern(draft->world->tree, name);
}

static int index_of_path(const keel_sheet_draft *draft, const char *slot) {
    for (size_t i = 0; i < draft->remotes.count; i++) {
        if (draft->remotes.items[i].slot == slot && !draft->remotes.items[i].member) return (int)i;
    }
    return -1;
}

static void set_member(keel_sheet_draft *draft, const keel_slot *reader, keel_read owner,
                       keel_remote *remote) {
    keel_tree *tree = draft->world->tree;
    /* A symbol's own expression does not see that symbol. */
    if (owner.role == reader->role && !owner.hops && keel_same(owner.name, reader->name))
        owner.hops = 1;
    owner.name = keel_intern(tree, owner.name);
    owner.scope = keel_intern(tree, owner.scope);
    remote->owner = owner;
    remote->owner_path = index_of_path(draft, owner.name);
    remote->member = keel_intern(tree, remote->name->member);
    remote->field = keel_remote_field(remote->member);
}

static void add_remote(keel_sheet_draft *draft, keel_remote remote) {
    for (size_t i = 0; i < draft->remotes.count; i++) {
        keel_remote *known = &draft->remotes.items[i];
        if (known->slot != remote.slot) continue;
        if (known->name->optional) known->name = remote.name;
        return;
    }
    KEEL_PUSH(draft->remotes, remote);
}

void keel_draft_add_remotes(keel_sheet_draft *draft, const keel_slot *reader, const keel_expr *expr,
                            keel_read *reads) {
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(expr, &count);
    for (size_t i = 0; i < count; i++) {
        if (!keel_name_is_remote(&names[i])) continue;
        keel_remote remote = {.name = &names[i]};
        if (names[i].member) set_member(draft, reader, reads[i - names[i].owner], &remote);
        remote.slot = slot_name(draft, &remote);
        add_remote(draft, remote);
        reads[i] = (keel_read){
            .name = remote.slot, .role = KEEL_ROLE_REMOTE, .needed = !names[i].optional};
    }
}

void keel_draft_add_remote_slots(keel_sheet_draft *draft) {
    for (size_t i = 0; i < draft->remotes.count; i++) {
        const keel_remote *remote = &draft->remotes.items[i];
        /* A path always gives a handle, if only an empty one. A member's type is yet to be seen. */
        keel_slot slot = {remote->slot, KEEL_ROLE_REMOTE,
                          .type = remote->member ? KEEL_NONE : KEEL_NODE};
        keel_draft_add(draft, slot, (keel_value){0});
    }
}
