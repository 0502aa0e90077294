/* Changes to a YAML or JSON file that touch only the bytes they must. Comments, order, quoting,
 * line endings, the encoding and keys that Keel does not know all stay.
 *
 * Each call returns the changed document, which the caller releases, or NULL with a message. The
 * result is parsed and compared with the original, so an edit that would mean something else is
 * refused. A change inside an anchor shows in its aliases. One made through an alias or a `<<`
 * first writes that value out in full, so the anchor is left alone. */
#ifndef KEEL_CONFIG_EDIT_H
#define KEEL_CONFIG_EDIT_H

#include "config/yaml.h"
#include "reflect/path.h"

/* Puts `value`, a node of any document, at `path`, making the mappings on the way. An index one
 * past a list's end appends. Text is quoted as the old text was, or as its new place needs. */
keel_yaml *keel_edit_set(const keel_yaml *yaml, keel_path path, const keel_yaml_node *value,
                         keel_diag *diag);

/* The same, but a key must be new, and an item goes before the one that has its index. */
keel_yaml *keel_edit_add(const keel_yaml *yaml, keel_path path, const keel_yaml_node *value,
                         keel_diag *diag);

/* Removes a key or an item, with the comment at the end of its line. */
keel_yaml *keel_edit_remove(const keel_yaml *yaml, keel_path path, keel_diag *diag);

/* Gives the key at `path` a name that its mapping does not have. */
keel_yaml *keel_edit_rename(const keel_yaml *yaml, keel_path path, const char *key,
                            keel_diag *diag);

/* Moves a key or an item to the index `to` among its siblings. In a block, the comments on and just
 * above its lines go with it. */
keel_yaml *keel_edit_move(const keel_yaml *yaml, keel_path path, size_t to, keel_diag *diag);

/* New text for the key or scalar that is written at a line and column. */
typedef struct keel_rewording {
    uint32_t line, column;
    const char *text;
} keel_rewording;

/* Makes any number of rewordings in one pass. An alias that is not among them keeps its text. */
keel_yaml *keel_edit_reword(const keel_yaml *yaml, const keel_rewording *rewordings, size_t count,
                            keel_diag *diag);

/* Appends a string so that it reads back as that string, in `style` if that is possible. `flow`
 * says whether the place is inside brackets. In double quotes it is JSON too. */
void keel_yaml_write_text(keel_text *out, const char *text, keel_yaml_style style, bool flow);

/* A change to a file on disk, by system paths: new contents, a move, or both. With neither, it is
 * removed. */
typedef struct keel_file_change {
    const char *path;
    const keel_source *before, *after; /* No `before` makes the file; no `after` keeps it. */
    const char *moved_to;              /* Or NULL. Its folders are made. */
    int permissions;                   /* Of a file that it makes; 0 for the usual. */
} keel_file_change;

/* Makes all the changes or, with a message, none. A reader sees each file whole, old or new. It
 * refuses a file that no longer holds `before`, and a move onto another file. Permissions and
 * symbolic links are kept. After a kill, the project in that folder is finished as it opens. */
bool keel_edit_files(const char *project, const keel_file_change *changes, size_t count,
                     keel_diag *diag);

#endif
