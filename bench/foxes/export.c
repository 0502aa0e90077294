#include "export.h"

#include "../bench.h"
#include "asset/model.h"
#include "vfs/replace.h"

#include <keel/import.h>

void export_model(const char *folder, const char *name, const char *path) {
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    keel_import_register(assets);
    const keel_model *model = keel_assets_model(assets, name, (keel_location){0}, NULL);
    BENCH_CHECK(model && path);
    const keel_block *block = keel_model_block(model);
    BENCH_CHECK(keel_file_replace(path, block, block->size, KEEL_WRITE_OWN, NULL));
    keel_release(model);
    keel_assets_destroy(assets);
    keel_release(vfs);
}
