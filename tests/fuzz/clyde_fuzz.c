/* Each input is a bundle: a Clyde export, binary or XML, and the rest of its resource folder. */
#include "fuzz/support/fuzz.h"

#include "clyde/fixture.h"
#include "config/yaml.h"
#include "fuzz/bundle.h"
#include "fuzz/model_trial.h"
#include "import/clyde/data.h"
#include "import/clyde/project.h"
#include "vfs/path.h"

#include <zlib.h>

#define FIRST "hero/model.dat"

enum { HEADER_SIZE = 8, FLAGS_AT = 6, COMPRESSED = 0x10 };

static void add_export(keel_text *bundle, const char *path, const char *description, int form) {
    keel_text file = exported(description, form);
    bundle_add(bundle, path, file.bytes, file.size);
    keel_text_free(&file);
}

static void seed(keel_text bundle) {
    fuzz_seed(bundle.bytes, bundle.size);
    keel_text_free(&bundle);
}

void fuzz_seeds(void) {
    for (int form = 0; form < FORMS; form++) {
        seed(exported(static_model, form));
        keel_text bundle = exported(skinned_model, form);
        add_export(&bundle, "moves/wave.dat", animation, form);
        seed(bundle);

        bundle = exported(static_model, form);
        bundle_add_text(&bundle, "manager.txt",
                        "global.classes = TextureConfig, \\\nMaterialConfig");
        add_export(&bundle, "texture.dat", texture_group, form);
        add_export(&bundle, "material.xml", material_group, form);
        seed(bundle);
    }
}

static json_t *to_json(const keel_bytes *file) {
    keel_diag diag = {0};
    json_t *json = keel_clyde_to_json(file, FIRST, &diag);
    require(!json == (diag.errors > 0));
    keel_diag_clear(&diag);
    return json;
}

static void require_same_compressed(const keel_bytes *raw, const json_t *json) {
    const uint8_t *from = raw->data;
    if (raw->size < HEADER_SIZE || from[0] != 0xFA || from[FLAGS_AT] & COMPRESSED) return;
    uLongf size = compressBound(raw->size);
    uint8_t *bytes = keel_alloc(HEADER_SIZE + size + 1, 1);
    memcpy(bytes, from, HEADER_SIZE);
    bytes[FLAGS_AT] |= COMPRESSED;
    require(compress2(bytes + HEADER_SIZE, &size, from + HEADER_SIZE, raw->size - HEADER_SIZE,
                      Z_BEST_SPEED) == Z_OK);
    json_t *again = to_json(&(keel_bytes){bytes, HEADER_SIZE + size});
    require(json ? json_equal(json, again) : !again);
    json_decref(again);
    free(bytes);
}

/* All that an import writes lies inside the project, and its YAML can be read. */
static bool check_written(void *user, const char *path, const void *bytes, size_t size) {
    (void)user;
    char *normal = keel_file_path_normalize(path);
    require(keel_same(normal, path));
    free(normal);
    if (size && keel_starts_with(bytes, "# Imported from Clyde.") &&
        keel_has_extension(path, ".yaml")) {
        keel_diag diag = {0};
        keel_release(keel_yaml_parse(path, bytes, size, &diag));
        if (diag.errors) test_fail(__FILE__, __LINE__, "%s", test_said(&diag));
        keel_diag_clear(&diag);
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    keel_vfs *vfs = bundle_open(bytes, size, FIRST);
    keel_bytes *file = keel_vfs_read(vfs, FIRST, (keel_location){0}, NULL);
    json_t *json = file ? to_json(file) : NULL;
    if (json && size % 8 == 0) require_same_compressed(file, json); /* Deflating is slow. */
    if (json) model_try(vfs, FIRST);
    keel_diag diag = {0};
    keel_clyde_output output = {.write = check_written};
    require(keel_clyde_import(vfs, "rsrc", &output, &diag) == !diag.errors);
    keel_diag_clear(&diag);
    json_decref(json);
    keel_release(file);
    keel_release(vfs);
    return 0;
}
