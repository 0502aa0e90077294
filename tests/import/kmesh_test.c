#include "banner.h"

#include "asset/builder.h"
#include "asset/model.h"
#include "import/glb/glb.h"

#include <stdio.h>

typedef struct sample {
    union {
        keel_block block;
        uint32_t words[1024];
        uint8_t bytes[4096];
    };
    size_t size;
} sample;

static sample read_sample(void) {
    sample read = {0};
    FILE *file = fopen(BANNER_VERSION_1, "rb");
    require(file);
    read.size = fread(read.bytes, 1, sizeof read.bytes, file);
    fclose(file);
    require(read.size == read.block.size);
    return read;
}

static const keel_model *try_bytes(project *in, const void *bytes, size_t size) {
    test_write_bytes(in->folder, "a.kmesh", bytes, size);
    keel_assets_forget(in->assets, "a.kmesh");
    return project_try(in, "a.kmesh");
}

TEST(a_version_1_file_opens_whatever_it_is_named) {
    project in = project_start();
    sample file = read_sample();
    assert_int_equal(file.block.version, 1);
    test_write_bytes(in.folder, "banner.fbx", file.bytes, file.size);
    assert_is_banner(project_load(&in, "banner.fbx"));
    assert_string_equal(in.model->format, "kmesh");
    assert_silent(&in.diag);
    project_end(&in);
}

TEST(a_loaded_model_outlives_its_file_being_cut_short) {
    project in = project_start();
    sample file = read_sample();
    require(try_bytes(&in, file.bytes, file.size));
    test_write(in.folder, "a.kmesh", "");
    assert_is_banner(in.model);
    project_end(&in);
}

TEST(a_newer_version_is_refused_with_both_numbers) {
    project in = project_start();
    sample file = read_sample();
    file.block.version = KEEL_BLOCK_VERSION + 1;
    assert_null(try_bytes(&in, file.bytes, offsetof(keel_block, size)));
    assert_said(&in.diag, test_format("version %d, and this Keel supports version %d",
                                      KEEL_BLOCK_VERSION + 1, KEEL_BLOCK_VERSION));
    project_end(&in);
}

TEST(a_file_cut_anywhere_is_an_error_with_its_name_and_offset) {
    project in = project_start();
    sample file = read_sample();
    assert_null(try_bytes(&in, file.bytes, 0));
    assert_said(&in.diag, "the file is empty");
    for (size_t size = 1; size < file.size; size += size < sizeof file.block ? 1 : 13) {
        assert_null(try_bytes(&in, file.bytes, size));
        assert_said(&in.diag, "\"a.kmesh\"");
        assert_said(&in.diag,
                    test_format("at offset %zu", size < sizeof file.block.magic ? 0 : size));
    }
    project_end(&in);
}

TEST(a_bad_index_is_reported_at_its_record) {
    project in = project_start();
    sample file = read_sample();
    const keel_block_mesh *mesh = keel_block_at(&file.block, file.block.meshes);
    file.words[mesh->indices.offset / 4 + 2] = mesh->vertices.count;
    assert_null(try_bytes(&in, file.bytes, file.size));
    assert_said(&in.diag, test_format("at offset %u, a triangle's vertex is missing",
                                      file.block.meshes.offset));
    project_end(&in);
}

static void corrupt(sample *file, uint64_t *seed) {
    size_t words = file->size / 4, at = test_below(seed, words);
    uint32_t flipped = file->words[at] ^ 1U << test_below(seed, 32);
    const uint32_t wrong[] = {flipped, file->words[test_below(seed, words)], file->words[at] + 1, 0,
                              UINT32_MAX};
    file->words[at] = wrong[test_below(seed, KEEL_COUNT(wrong))];
}

/* Writing a .glb reads all of a block, so the sanitizers see whatever the check let through. */
TEST(a_corrupt_file_is_one_error_or_a_model_that_is_safe_to_read) {
    enum { ROUNDS = 1000 };
    project in = project_start();
    const sample sound = read_sample();
    uint64_t seed = 11;
    size_t refused = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        sample file = sound;
        for (size_t i = 0; i <= round % 3; i++) corrupt(&file, &seed);
        const keel_model *model = try_bytes(&in, file.bytes, file.size);
        refused += !model;
        if (model)
            keel_release(keel_glb_write(&(keel_bytes){keel_model_block(model), file.size},
                                        (keel_location){0}, &in.diag));
    }
    assert_in_range(refused, ROUNDS / 5, ROUNDS * 4 / 5);
    project_end(&in);
}

TEST(a_small_file_cannot_ask_for_endless_work_by_sharing_its_arrays) {
    enum { COUNT = 2000 };
    static const keel_block_key keys[COUNT];
    keel_builder out = {0};
    keel_span name = keel_builder_text(&out, ""), tracks = {0, COUNT};
    keel_block_track track = {.positions = keel_builder_store(&out, keys, COUNT, sizeof *keys)};
    tracks.offset = keel_builder_store(&out, &track, 1, sizeof track).offset;
    for (int i = 1; i < COUNT; i++) keel_builder_store(&out, &track, 1, sizeof track);
    for (int i = 0; i < COUNT; i++) KEEL_PUSH(out.clips, (keel_block_clip){name, 1, tracks});
    KEEL_PUSH(out.nodes, (keel_block_node){name, KEEL_BLOCK_NONE, KEEL_IDENTITY_AFFINE});
    keel_bytes *block = keel_builder_finish(&out);
    project in = project_start();
    assert_null(try_bytes(&in, block->data, block->size));
    assert_said(&in.diag, "it uses the same data too many times");
    keel_release(block);
    project_end(&in);
}
