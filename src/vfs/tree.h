/* The folders and files that a flat list of names would unpack to. */
#ifndef KEEL_VFS_TREE_H
#define KEEL_VFS_TREE_H

#include <keel/vfs.h>

#include "base/map.h"
#include "base/memory.h"

typedef struct keel_file_tree_item {
    keel_entry entry;
    size_t index; /* The adapter's number for a file. */
    const char *name;
    struct keel_file_tree_item *first_child, *next;
} keel_file_tree_item;

/* Start from {0}. */
typedef struct keel_file_tree {
    keel_map items; /* By normal path. */
    keel_arena arena;
} keel_file_tree;

/* Adds a name as archives spell it, with the folders on its way. One that ends in a separator is a
 * folder. A later file replaces an earlier one, and a folder wins over a file. Clutter, and names
 * that lead outside or go past the limits, are left out. */
void keel_file_tree_add(keel_file_tree *tree, const char *name, size_t index, uint64_t size,
                        uint64_t version);

/* Never NULL: a path that is not there gives an item whose entry is missing. */
const keel_file_tree_item *keel_file_tree_find(const keel_file_tree *tree, const char *path);

void keel_file_tree_list(const keel_file_tree *tree, const char *folder, keel_visit_fn *visit,
                         void *user);
void keel_file_tree_free(keel_file_tree *tree);

#endif
