#include "vfs/tree.h"

#include "vfs/archive.h"
#include "vfs/path.h"

enum { LONGEST_PATH = 4096 };

static const keel_entry folder_entry = {.kind = KEEL_ENTRY_FOLDER};

/* The item for the first `size` bytes of `path`, made if it is new. */
static keel_file_tree_item *reach(keel_file_tree *tree, const char *path, size_t size) {
    keel_map_entry *slot = keel_map_put(&tree->items, path, size);
    if (slot->value) return slot->value;
    keel_file_tree_item *item = keel_arena_alloc(&tree->arena, 1, sizeof *item);
    slot->value = item;
    item->name = keel_file_path_name(slot->key);
    if (size == 0) return item;

    size_t name_at = (size_t)(item->name - slot->key);
    keel_file_tree_item *parent = reach(tree, path, name_at ? name_at - 1 : 0);
    parent->entry = folder_entry;
    item->next = parent->first_child;
    parent->first_child = item;
    return item;
}

static bool is_wanted(const char *path) {
    size_t depth = 0, size = 0;
    for (; path[size]; size++) depth += path[size] == '/';
    return size > 0 && size <= LONGEST_PATH && depth <= KEEL_MAX_FOLDER_DEPTH &&
           !keel_file_path_has_name(path, KEEL_MAC_CLUTTER);
}

void keel_file_tree_add(keel_file_tree *tree, const char *name, size_t index, uint64_t size,
                        uint64_t version) {
    char *path = keel_file_path_normalize(name + strspn(name, "/\\"));
    if (path && is_wanted(path)) {
        keel_file_tree_item *item = reach(tree, path, strlen(path));
        if (!*keel_file_path_name(name)) {
            item->entry = folder_entry;
        } else if (item->entry.kind != KEEL_ENTRY_FOLDER) {
            item->entry = (keel_entry){.kind = KEEL_ENTRY_FILE, .size = size, .version = version};
            item->index = index;
        }
    }
    free(path);
}

const keel_file_tree_item *keel_file_tree_find(const keel_file_tree *tree, const char *path) {
    static const keel_file_tree_item missing = {0}, empty_root = {.entry.kind = KEEL_ENTRY_FOLDER};
    const keel_file_tree_item *item = keel_map_get_text(&tree->items, path);
    return item ? item : *path ? &missing : &empty_root;
}

void keel_file_tree_list(const keel_file_tree *tree, const char *folder, keel_visit_fn *visit,
                         void *user) {
    for (const keel_file_tree_item *at = keel_file_tree_find(tree, folder)->first_child; at;
         at = at->next)
        visit(user, at->name);
}

void keel_file_tree_free(keel_file_tree *tree) {
    keel_map_free(&tree->items);
    keel_arena_free(&tree->arena);
}
