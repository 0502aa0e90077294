/* Each input is tried as every kind of file that has a short reader: an image's header, a Radiance
 * picture, a shader, an input script and Delta3D's config.xml. */
#include "fuzz/support/fuzz.h"

#include <keel/import.h>

#include "app/input_script.h"
#include "asset/image_header.h"
#include "asset/radiance.h"
#include "asset/shader.h"
#include "vfs/bytes.h"

#define SEED(text) fuzz_seed(text, sizeof(text) - 1)

void fuzz_seeds(void) {
    fuzz_seed_files("examples/harbour/shaders/*.glsl");
    SEED("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\10\210a\210b\10abcdefgh\210\200");
    SEED("\x89PNG\r\n\x1A\n\0\0\0\10IHDR\0\0\0\1\0\0\0\1sums\0\0\0\1tEXtxsums");
    SEED("\xFF\xD8\xFF\xC0\0\7\10\0\1\0\1\xFF\xDA\xFF\xD9");
    SEED("\0\0\12\0\0\0\0\0\0\0\0\0\2\0\1\0\30\0\201rgb");
    SEED("format: 1\nticks:\n 1: {jump: tap, move_x: 0.5, pointer: [1, 2]}\n"
         " 2: {click: [3, 4], type: Ada, gesture: [down, accept]}\n");
    SEED("<Application><Window Name='a' Width='640' Height='480' MultiSample='4'/><Properties>"
         "<Property Name='System.SimFrameRate'>30</Property>"
         "<Property Name='System.UseFixedTimeStep'>true</Property></Properties></Application>");
}

/* Whatever is refused has an error, and nothing else has. */
static void require_verdict(bool accepted, keel_diag *diag) {
    require(accepted == !diag->errors);
    keel_diag_clear(diag);
}

static void try_images(const keel_bytes *file) {
    keel_image_header header = keel_image_header_read(file, "a.tga");
    require(header.type);
    uint8_t *copy = keel_alloc(file->size, 1);
    require(keel_png_copy_essentials(file, copy) <= file->size);
    free(copy);
    if (!keel_is_radiance(file)) return;
    keel_diag diag = {0};
    keel_image *image = keel_radiance_decode(file, "a.hdr", &diag);
    require_verdict(image, &diag);
    keel_release(image);
}

static void try_shader(const keel_bytes *file) {
    keel_diag diag = {0};
    const keel_shader *shader = keel_shader_read(file, "a.glsl", &diag);
    require_verdict(shader, &diag);
    require(!shader || (shader->uniform_count <= KEEL_MAX_UNIFORMS &&
                        shader->texture_count <= KEEL_MAX_SHADER_TEXTURES));
    keel_release(shader);
}

static void try_script(const keel_bytes *file) {
    static keel_action_settings action;
    static keel_axis_settings axis;
    keel_input_settings settings = {
        .actions = {.keys = (const char *[]){"jump"}, .items = &action, .count = 1},
        .axes = {.keys = (const char *[]){"move_x"}, .items = &axis, .count = 1}};
    test_write_bytes(fuzz_folder(), "script", file->data, file->size);
    keel_diag diag = {0};
    keel_input_script *script =
        keel_input_script_load(test_format("%s/script", fuzz_folder()), &settings, &diag);
    require_verdict(script, &diag);
    uint64_t step = 1;
    for (const keel_cue *cue; (cue = keel_input_script_next(script, UINT64_MAX)); step = cue->step)
        require(cue->step >= step);
    keel_input_script_free(script);
}

static void take_setting(void *user, const char *setting, const char *text, keel_location where) {
    require(*setting && text && where.source == user);
}

static void try_system(const keel_bytes *file) {
    keel_source *source = keel_source_create("config.xml", file->data, file->size);
    keel_diag diag = {0};
    require_verdict(keel_import_read_system(source, take_setting, source, &diag), &diag);
    keel_release(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    keel_bytes *file = keel_bytes_create(size);
    if (size) memcpy((void *)file->data, bytes, size);
    try_images(file);
    try_shader(file);
    try_system(file);
    if (memmem(file->data, size, "ticks", strlen("ticks"))) try_script(file);
    keel_release(file);
    test_clean_up();
    return 0;
}
