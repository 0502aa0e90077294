/* Assets and mounts that are too large, alone or together, are refused before they are decoded. */
#include "capped.h"

#define RUN "run --renderer null --ticks 1"
#define HERE "config/a.yaml:"

static const off_t MIB = 1 << 20;

static void put_number(FILE *file, uint64_t number, int size) {
    for (int i = 0; i < size; i++) fputc((int)(number >> 8 * i & 0xff), file);
}

static void put_words(FILE *file, const uint32_t *words, size_t size) {
    for (size_t i = 0; i < size / sizeof *words; i++) put_number(file, words[i], 4);
}

TEST(a_huge_sound_font_or_shader_is_refused_unread) {
    static const char *const kinds[][2] = {
        {"sound", "256 MiB"}, {"font", "256 MiB"}, {"shader", "256 KiB"}};
    for (size_t i = 0; i < 3; i++) {
        const char *folder = project_of(test_format("%s: {A: {file: huge}}\n", kinds[i][0]));
        write_sparse(folder, "huge", "", 1020 * MIB);
        assert_refused(capped(folder, "check"), HERE, test_format("the limit is %s", kinds[i][1]));
    }
}

/* Of 8-bit silence. */
static const char *project_with_wav(off_t size, uint32_t claimed) {
    const char *folder = project_of("sound: {A: {file: a.wav}}\n");
    write_sparse(folder, "a.wav", "RIFF....WAVEfmt ....................data", size);
    FILE *wav = fopen(test_format("%s/a.wav", folder), "r+b");
    require(wav && fseek(wav, 4, SEEK_SET) == 0);
    put_number(wav, claimed - 8, 4);
    require(fseek(wav, 16, SEEK_SET) == 0);
    const uint32_t format[] = {16, 1 << 16 | 1, 8000, 8000, 8 << 16 | 1};
    put_words(wav, format, sizeof format);
    require(fseek(wav, 40, SEEK_SET) == 0);
    put_number(wav, claimed - 44, 4);
    require(fclose(wav) == 0);
    return folder;
}

TEST(a_wav_is_limited_by_what_it_decodes_to) {
    assert_refused(capped(project_with_wav(130 * MIB, 130 << 20), "check"), HERE,
                   "more than the limit of 256 MiB");
}

TEST(a_wav_takes_no_memory_for_samples_that_its_header_only_claims) {
    assert_status(capped(project_with_wav(4000, 0x7ffffff0), "check"), 0);
}

TEST(images_that_are_too_large_together_are_refused_before_any_is_decoded) {
    static const char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x20\0\0\0\x20\0";
    const char *child = "   a#: {model: {shape: box, material: {texture: t#.png}}}\n";
    const char *folder =
        project_of(test_format("scene:\n Main:\n  children:\n%s", repeated(child, 40)));
    for (int i = 0; i < 40; i++)
        test_write_bytes(folder, test_format("t%d.png", i), header, sizeof header - 1);
    assert_refused(capped(folder, "check"), HERE "20:", "the limit of 4 GiB");
    assert_refused(capped(folder, RUN), HERE "20:", "the limit of 4 GiB");
}

/* A triangle for each of `count` images, which are all `png`, in base 64. */
static const char *project_with_gltf(const char *png, int count) {
    const char *folder = project_of("scene: {Main: {children: {a: {model: a.gltf}}}}\n");
    const char *part = "{\"attributes\": {\"POSITION\": 0}, \"material\": #},";
    const char *material = "{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": #}}},";
    const char *image = test_format("{\"uri\": \"data:image/png;base64,%s\"},", png);
    const char *gltf = test_format(
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], "
        "\"nodes\": [{\"mesh\": 0}], "
        "\"meshes\": [{\"primitives\": [%s {\"attributes\": {\"POSITION\": 0}}]}], "
        "\"materials\": [%s {}], \"textures\": [%s {\"source\": 0}], "
        "\"images\": [%s {\"uri\": \"unused.png\"}], "
        "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}], "
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], "
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, "
        "\"type\": \"VEC3\", \"min\": [0, 0, 0], \"max\": [1, 1, 0]}]}",
        repeated(part, count), repeated(material, count), repeated("{\"source\": #},", count),
        repeated(image, count));
    test_write(folder, "a.gltf", gltf);
    return folder;
}

TEST(a_model_whose_own_images_are_too_large_is_refused) {
    assert_refused(capped(project_with_gltf("iVBORw0KGgoAAAANSUhEUgAAgAAAAIAA", 1), "check"), HERE,
                   "is 32768 by 32768 pixels");
    assert_refused(capped(project_with_gltf("iVBORw0KGgoAAAANSUhEUgAAIAAAACAA", 20), RUN), HERE,
                   "the limit of 4 GiB");
}

TEST(too_many_mounts_are_refused_in_one_message) {
    const char *folder = project_of("scene: {Main: {}}\n");
    test_write(folder, "keel.yaml", test_format("mounts: [%s]\n", repeated("config, ", 5000)));
    assert_refused(capped(folder, "check"), "keel.yaml:1:", "at most 4096 mounts");
}

static void put_entry(FILE *zip, const char *name, const uint32_t *method_crc_and_sizes,
                      uint32_t offset) {
    const uint32_t *given = method_crc_and_sizes;
    const uint32_t words[] = {0x02014b50, 0,        given[0] << 16,         0, given[1],
                              given[2],   given[3], (uint32_t)strlen(name), 0, 0};
    put_words(zip, words, sizeof words);
    put_number(zip, 0, 2);
    put_number(zip, offset, 4);
    fputs(name, zip);
}

TEST(a_huge_zip_inside_a_zip_is_refused_without_being_unpacked) {
    enum { PACKED = 1 << 20, DEFLATED = 8, HEAD = 30 };
    static const char settings[] = "mounts: [b.zip]\n";
    const uint32_t size = sizeof settings - 1, crc = 0x8acd23b2;
    const char *folder = test_folder();
    write_sparse(folder, "a.zip", "PK\3\4", PACKED);
    FILE *zip = fopen(test_format("%s/a.zip", folder), "r+b");
    require(zip && fseek(zip, HEAD, SEEK_SET) == 0);
    fputs(settings, zip);
    require(fseek(zip, PACKED, SEEK_SET) == 0);
    put_entry(zip, "keel.yaml", (uint32_t[]){0, crc, size, size}, 0);
    put_entry(zip, "b.zip", (uint32_t[]){DEFLATED, 0, PACKED, 1000 * PACKED}, 0);
    const uint32_t end[] = {0x06054b50, 0, 2 << 16 | 2, (uint32_t)ftell(zip) - PACKED, PACKED};
    put_words(zip, end, sizeof end);
    put_number(zip, 0, 2);
    require(fclose(zip) == 0);
    assert_refused(capped(folder, "check a.zip"), "keel.yaml:1:", "the limit is 512 MiB");
}
