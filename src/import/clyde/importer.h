/* What the files of the project importer share. Bodies are built as JSON and written as YAML. */
#ifndef KEEL_IMPORT_CLYDE_IMPORTER_H
#define KEEL_IMPORT_CLYDE_IMPORTER_H

#include "import/clyde/model.h"
#include "import/clyde/project.h"

typedef struct keel_clyde_config {
    const char *kind; /* "texture", "material" or "model". */
    const char *name; /* In Clyde. */
    const char *file;
    const char *owner; /* The model whose local configs it sees, or "". */
    keel_clyde_value *source;

    bool started;
    const char *keel_name;
    json_t *body;       /* NULL until it is converted, or if it cannot be. */
    json_t *parameters; /* From Clyde's name for each to Keel's. */
    json_t *declared;   /* From Keel's name to the declaration, with those that it inherits. */
} keel_clyde_config;

typedef struct keel_clyde_importer {
    keel_vfs *vfs;
    keel_assets *assets;
    keel_clyde_output *output;
    bool failed; /* To write. */
    unsigned depth;
    keel_arena arena;
    keel_map configs, names, copied;
    KEEL_ARRAY(keel_clyde_file) files;
    keel_text report;
} keel_clyde_importer;

/* project.c */
void keel_clyde_lose(keel_clyde_importer *in, const keel_clyde_config *config, const char *format,
                     ...) KEEL_PRINTF(3);
void keel_clyde_lose_all(keel_clyde_importer *in, const keel_clyde_config *config, keel_diag *diag);

/* The converted config that `from` means by a name, or NULL. */
keel_clyde_config *keel_clyde_find(keel_clyde_importer *in, const keel_clyde_config *from,
                                   const char *kind, const char *name);

/* write.c */
void keel_clyde_copy(void *importer, const char *path);
void keel_clyde_write_configs(keel_clyde_importer *in);
void keel_clyde_write_report(keel_clyde_importer *in);

/* bodies.c */
void keel_clyde_convert(keel_clyde_importer *in, keel_clyde_config *config);

/* What to put at a Keel path for a Clyde value. NULL, with a line in the report, if nothing. */
json_t *keel_clyde_value_for(keel_clyde_importer *in, const keel_clyde_config *config,
                             const char *path, keel_clyde_value *value);

/* The kind of config that a Keel path holds, or NULL. */
const char *keel_clyde_kind_at(const char *path);

/* A derived config's reference to its base, and the texture of a material's first pass. */
keel_clyde_value *keel_clyde_base(const keel_clyde_config *config);
keel_clyde_value *keel_clyde_first_texture(const keel_clyde_config *material);

/* parameters.c */
void keel_clyde_add_parameters(keel_clyde_importer *in, keel_clyde_config *config);
json_t *keel_clyde_reference(keel_clyde_importer *in, const keel_clyde_config *from,
                             const char *kind, keel_clyde_value *reference);

#endif
