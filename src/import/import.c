/* The decoders that are built on Assimp. */
#include <keel/import.h>

#include "base/text.h"
#include "import/cache.h"
#include "import/clyde/model.h"
#include "import/convert.h"
#include "import/files.h"
#include "import/isolate.h"
#include "import/optimize.h"
#include "import/prepare.h"
#include "vfs/path.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <math.h>

static bool has_finite_positions(const struct aiScene *scene) {
    for (unsigned m = 0; m < scene->mNumMeshes; m++)
        for (unsigned i = 0; i < scene->mMeshes[m]->mNumVertices; i++) {
            struct aiVector3D at = scene->mMeshes[m]->mVertices[i];
            if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z)) return false;
        }
    return true;
}

static const struct aiScene *read_scene(keel_import_files *files, const keel_gltf *gltf) {
    const char *name = keel_file_path_name(files->decoding->path);
    if (gltf) keel_prepare_gltf(files, gltf);
    if (keel_has_extension(name, ".obj")) keel_prepare_obj(files);

    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        aiImportFileExWithProperties(name, aiProcess_Triangulate, &files->io, options);
    aiReleasePropertyStore(options);

    /* glTF is indexed already; the others arrive with a vertex for each corner. Joining would hide
     * a NaN, which it finds equal to everything. */
    if (!scene || gltf || !has_finite_positions(scene)) return scene;
    return aiApplyPostProcessing(scene, aiProcess_JoinIdenticalVertices);
}

static void explain_failure(keel_import_files *files) {
    keel_decoding *decoding = files->decoding;
    const char *reason = aiGetErrorString();
    /* An OBJ file's only companion is its materials, which it can do without. */
    if (files->missing.count > 0 && !keel_has_extension(decoding->path, ".obj"))
        keel_decoding_fail(decoding, "%s", files->missing.messages[0].text);
    else if (keel_starts_with(reason, "No suitable reader"))
        keel_decoding_fail(decoding, "it is damaged, or not in the format that its extension says");
    else
        keel_decoding_fail(decoding, "it is damaged or unsupported (%.*s)",
                           (int)KEEL_MIN(strcspn(reason, "\r\n"), 300), reason);
}

static keel_bytes *import(keel_import_files *files, keel_gltf *gltf) {
    const struct aiScene *scene = read_scene(files, gltf);
    if (scene)
        keel_decoding_go_without(files->decoding, "a file that it names", &files->missing);
    else
        explain_failure(files);
    keel_bytes *block = scene ? keel_convert_scene(files->decoding, scene, gltf) : NULL;
    aiReleaseImport(scene);
    return block;
}

static keel_bytes *decode_here(keel_decoding *decoding) {
    bool is_gltf =
        keel_has_extension(decoding->path, ".gltf") || keel_has_extension(decoding->path, ".glb");
    keel_import_files files;
    keel_import_files_start(&files, decoding);
    keel_gltf gltf = {0};
    keel_bytes *block = NULL;
    if (!is_gltf || keel_gltf_open(&gltf, decoding)) block = import(&files, is_gltf ? &gltf : NULL);
    keel_gltf_close(&gltf);
    keel_import_files_end(&files);
    if (block) keel_optimize_block(block);
    return block;
}

/* Assimp trusts the sizes and indices in a file, and a damaged one can crash it. */
static keel_bytes *decode_in_child(keel_decoding *decoding) {
    const char *text = decoding->file->data;
    if (keel_starts_with(text, "version https://git-lfs")) {
        keel_decoding_fail(decoding, "it is a Git LFS pointer; run `git lfs pull`");
        return NULL;
    }
    return keel_decode_isolated(decoding, decode_here);
}

static keel_bytes *decode(keel_decoding *decoding) {
    return keel_decode_cached(decoding, decode_in_child);
}

void keel_import_register(keel_assets *assets) {
    static const keel_decoder decoders[] = {
        {".gltf", "gltf", decode, NULL},   {".glb", "glb", decode, NULL},
        {".obj", "obj", decode, NULL},     {".fbx", "fbx", decode, NULL},
        {".dae", "collada", decode, NULL},
    };
    for (size_t i = 0; i < KEEL_COUNT(decoders); i++) keel_assets_add_decoder(assets, &decoders[i]);
    keel_clyde_register(assets);
}
