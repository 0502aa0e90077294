/* Each input is a .kmesh. One that states any size but 0 is given its true one. */
#include "fuzz/support/fuzz.h"

#include "asset/block.h"
#include "base/memory.h"
#include "fuzz/model_trial.h"

void fuzz_seeds(void) { fuzz_seed_files("tests/import/samples/*.kmesh"); }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    keel_block *block = keel_copy(bytes, size);
    if (size >= sizeof *block && block->size) block->size = (uint32_t)size;
    keel_archive *archive =
        keel_memory_archive_create(&(keel_memory_file){"a.kmesh", block, size}, 1);
    keel_vfs *vfs = keel_vfs_create(archive);
    model_try(vfs, "a.kmesh");
    keel_release(vfs);
    keel_release(archive);
    free(block);
    return 0;
}
