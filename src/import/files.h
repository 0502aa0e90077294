/* The files that a model names, as Assimp and the importer reach them. */
#ifndef KEEL_IMPORT_FILES_H
#define KEEL_IMPORT_FILES_H

#include "asset/decoder.h"
#include "base/map.h"

#include <assimp/cfileio.h>

/* Assimp's whole view of the disk. Its current folder is the model's. */
typedef struct keel_import_files {
    struct aiFileIO io;
    keel_decoding *decoding;
    keel_map opened;   /* From a name to its keel_bytes: Assimp opens a file many times. */
    keel_diag missing; /* Why the first file that could not be opened was not. */
} keel_import_files;

void keel_import_files_start(keel_import_files *files, keel_decoding *decoding);
void keel_import_files_end(keel_import_files *files);

/* Makes `name` read as a copy of `bytes`, whatever is on the disk. */
void keel_import_files_offer(keel_import_files *files, const char *name, const void *bytes,
                             size_t size);

/* What `name` reads as, which for a text format is UTF-8. NULL if it is missing. */
const keel_bytes *keel_import_files_read(keel_import_files *files, const char *name);

/* The path from the model's folder of the file that it calls `written`, which the caller frees.
 * That may be a URI, or a path on the artist's machine to a file that now lies by the model. */
char *keel_import_locate(keel_decoding *decoding, const char *written);

#endif
