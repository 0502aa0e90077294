/* Each input is a bundle: a .mesh, and any skeleton, scripts and resources.cfg. */
#include "fuzz/support/fuzz.h"

#include "fuzz/bundle.h"
#include "fuzz/model_trial.h"
#include "ogre/fixture.h"

static const char base_script[] =
    "abstract pass Tinted { diffuse $tint 0.5\n specular 1 1 1 20 }\n"
    "material \"The Base\" { technique { pass Main : Tinted {\n"
    "  scene_blend one zero\n alpha_rejection greater 128\n cull_hardware none\n"
    "  self_illumination 0.1 0.2 0.3\n"
    "  texture_unit { texture Skin.PNG\n tex_coord_set 1\n tex_address_mode clamp mirror\n"
    "    filtering none } } } }\n";

static const char script[] = "import * from \"base.material\" // Found by its name.\n"
                             "material M : \"The Base\" { /* A variable. */\n"
                             " set $tint \"0 1 0\"\n technique { pass M* { lighting on } } }\n";

static void seed_scripts(void) {
    fixture mesh = mesh_start(V1_100, false);
    put_triangle(&mesh, "M");
    put_bounds(&mesh);
    keel_text bundle = {0};
    keel_text_add_bytes(&bundle, mesh.bytes, mesh.size);
    bundle_add_text(&bundle, "a.material", script);
    bundle_add_text(&bundle, "media/base.material", base_script);
    bundle_add_text(&bundle, "resources.cfg",
                    "[General]\nFileSystem=media\n# A note.\nZip=a.zip\n");
    fuzz_seed(bundle.bytes, bundle.size);
    keel_text_free(&bundle);
}

void fuzz_seeds(void) {
    for (mesh_version version = 0; version < VERSION_COUNT; version++) {
        fixture mesh = full_mesh(version, version % 3 == 1);
        fixture skeleton = full_skeleton(version % 2, version % 3 == 2);
        keel_text bundle = {0};
        keel_text_add_bytes(&bundle, mesh.bytes, mesh.size);
        bundle_add(&bundle, "a.skeleton", skeleton.bytes, skeleton.size);
        fuzz_seed(bundle.bytes, bundle.size);
        keel_text_free(&bundle);
    }
    seed_scripts();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    keel_vfs *vfs = bundle_open(bytes, size, "a.mesh");
    if (keel_vfs_info(vfs, "resources.cfg").kind == KEEL_ENTRY_FILE) {
        keel_diag diag = {0};
        require(keel_vfs_mount(vfs, "resources.cfg", (keel_location){0}, &diag) == !diag.errors);
        keel_diag_clear(&diag);
    }
    model_try(vfs, "a.mesh");
    keel_release(vfs);
    return 0;
}
