/* The file that makes a zip a pack, and the names in a shipped game's folder. */
#ifndef KEEL_APP_PACK_H
#define KEEL_APP_PACK_H

#include <keel/vfs.h>

#define KEEL_PACK_LABEL "keel.pack"
#define KEEL_SHIPPED_PROGRAM "game"
#define KEEL_SHIPPED_PACK "game.zip"
#define KEEL_SHIPPED_NOTE "README.txt"
#define KEEL_SHIPPED_MODS "mods"

/* The newest format of pack that this Keel reads. */
enum { KEEL_PACK_FORMAT = 1 };

typedef struct keel_pack_label {
    bool is_sealed;  /* A zip that `keel pack` wrote, which runs as it will for a player. */
    bool needs_code; /* It was packed from a project with C, or is a zip that holds some. */
} keel_pack_label;

/* Reads the label of a project with no mounts yet, which need not have one. False, with a message
 * about `name`, if it is damaged or too new. */
bool keel_pack_read_label(const keel_vfs *vfs, const char *name, keel_pack_label *label,
                          keel_diag *diag);

/* A label's text, which the caller frees. */
char *keel_pack_write_label(bool needs_code);

#endif
