/* Turning a Clyde resource folder into a Keel project. */
#ifndef KEEL_IMPORT_CLYDE_PROJECT_H
#define KEEL_IMPORT_CLYDE_PROJECT_H

#include <keel/vfs.h>

#define KEEL_CLYDE_REPORT "import-report.txt"

typedef struct keel_clyde_output {
    /* Is given each file by its project path. If it fails, it reports why. */
    bool (*write)(void *user, const char *path, const void *bytes, size_t size);
    void *user;
    size_t textures, materials, models, losses; /* Counted by the import. */
} keel_clyde_output;

/* What cannot be read or carried over goes in the report, and is no failure. `name` is the
 * folder's, for messages. */
bool keel_clyde_import(keel_vfs *resources, const char *name, keel_clyde_output *output,
                       keel_diag *diag);

#endif
