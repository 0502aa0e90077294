#include "fixture.h"

static void put_bits(fixture *file, uint32_t bits, size_t size) {
    require(file->size + size <= sizeof file->bytes);
    for (size_t i = 0; i < size; i++)
        file->bytes[file->size++] = (uint8_t)(bits >> 8 * (file->big_endian ? size - 1 - i : i));
}

void put(fixture *file, const char *layout, ...) {
    va_list values;
    va_start(values, layout);
    for (; *layout; layout++) {
        if (*layout == 'f') {
            uint32_t bits;
            memcpy(&bits, &(float){(float)va_arg(values, double)}, sizeof bits);
            put_bits(file, bits, 4);
        } else if (*layout == 's') {
            for (const char *at = va_arg(values, const char *); *at; at++)
                put_bits(file, (uint8_t)*at, 1);
            put_bits(file, '\n', 1);
        } else if (*layout == 'c') {
            put_bits(file, (uint32_t)va_arg(values, int), 2);
            put_bits(file, 99999, 4);
        } else if (*layout != ' ') {
            put_bits(file, (uint32_t)va_arg(values, int), (size_t)(*layout - '0'));
        }
    }
    va_end(values);
}

static void put_filler(fixture *file, size_t size) {
    while (size-- > 0) put(file, "1", 0x55);
}

fixture mesh_start(mesh_version version, bool big_endian) {
    static const char *const names[] = {"1.10", "1.20", "1.30", "1.40", "1.41", "1.8", "1.100"};
    fixture file = {.version = version, .big_endian = big_endian};
    put(&file, "2s c1", 0x1000, test_format("[MeshSerializer_v%s]", names[version]), 0x3000, 0);
    return file;
}

void put_triangle(fixture *file, const char *material) {
    put(file, "cs141 c4", 0x4000, material, 0, 0, 0, 0x5000, 3);
    if (file->version >= V1_30)
        put(file, "c c22222 c22 c", 0x5100, 0x5110, 0, 2, 1, 0, 0, 0x5200, 0, 12, 0x5210);
    put(file, "fff fff fff", 0., 0., 0., 1., 0., 0., 0., 1., 0.);
}

void put_bounds(fixture *file) { put(file, "c fff fff f", 0x9000, 0., 0., 0., 9., 9., 9., 16.); }

/* Each corner faces +Z, is red, and has the texture coordinate (x, y / 4). */
static void put_quad(fixture *file, const double corners[4][2]) {
    const int red = (int)0xFF0000FF;
    put(file, "c4", 0x5000, 4);
    if (file->version >= V1_30) {
        put(file, "c c22222 c22222", 0x5100, 0x5110, 0, 2, 1, 0, 0, 0x5110, 1, 2, 4, 12, 0);
        put(file, "c22222 c22222", 0x5110, 1, 11, 5, 8, 0, 0x5110, 1, 1, 7, 0, 0);
        put(file, "c22 c", 0x5200, 0, 12, 0x5210);
    }
    for (int i = 0; i < 4; i++) put(file, "fff", corners[i][0], corners[i][1], 0.);
    if (file->version >= V1_30) {
        put(file, "c22 c", 0x5200, 1, 24, 0x5210);
        for (int i = 0; i < 4; i++)
            put(file, "ff 4 fff", corners[i][0], corners[i][1] / 4, red, 0., 0., 1.);
        return;
    }
    put(file, "c", 0x5100);
    for (int i = 0; i < 4; i++) put(file, "fff", 0., 0., 1.);
    put(file, "c4444 c2", 0x5200, red, red, red, red, 0x5300, 2);
    for (int i = 0; i < 4; i++)
        put(file, "ff", corners[i][0],
            file->version == V1_10 ? 1 - corners[i][1] / 4 : corners[i][1] / 4);
}

static void put_levels(fixture *file) {
    put(file, "c", 0x8000);
    if (file->version >= V1_41) put(file, "s", "Distance");
    if (file->version == V1_100) {
        put(file, "2 cf 444 14222", 3, 0x8120, 10., 3, 0, -1, 0, 3, 0, 1, 2);
        put(file, "444 cfs", 3, 0, 1, 0x8110, 20., "far.mesh");
    } else if (file->big_endian) {
        put(file, "21 cf cs", 2, 1, 0x8100, 10., 0x8110, "far.mesh");
    } else {
        put(file, "21 cf c41222 c41444", 2, 0, 0x8100, 10., 0x8120, 3, 0, 0, 1, 2, 0x8120, 3, 1, 0,
            1, 2);
    }
}

static void put_edges(fixture *file) {
    put(file, "c c21", 0xB000, 0xB100, 0, 0);
    if (file->version >= V1_40) put(file, "1", 1);
    put(file, "44", 1, 1);
    put_filler(file, 48);
    put(file, "c4", 0xB110, 0);
    if (file->version >= V1_40) put(file, "44", 0, 1);
    put(file, "4", 1);
    put_filler(file, 25);
    put(file, "c21", 0xB100, 1, 1);
}

/* "kick" lifts the shared vertex 3 by half of the pose "bump". "slide" moves the fan along Z. */
static void put_morphs(fixture *file, const double fan[4][2]) {
    bool normals = file->version >= V1_8;
    put(file, "c cs2", 0xC000, 0xC100, "bump", 0);
    if (normals) put(file, "1", 1);
    put(file, "c4fff", 0xC111, 3, 0., 0., 2.);
    if (normals) put(file, "fff", 1., 0., 0.);
    put(file, "c csf c22", 0xD000, 0xD100, "kick", 3., 0xD110, 2, 0);
    put(file, "cf c2f cf", 0xD112, 3., 0xD113, 0, .5, 0xD112, 0.);
    put(file, "csf c22", 0xD100, "slide", 1., 0xD110, 1, 2);
    for (int key = 0; key < 2; key++) {
        put(file, "cf", 0xD111, (double)key);
        if (normals) put(file, "1", 0);
        for (int i = 0; i < 4; i++) put(file, "fff", fan[i][0], fan[i][1], 5. * key);
    }
}

fixture full_mesh(mesh_version version, bool big_endian) {
    static const double strip[4][2] = {{1, 1}, {0, 0}, {1, 0}, {0, 1}},
                        fan[4][2] = {{2, 0}, {3, 0}, {3, 1}, {2, 1}};
    fixture file = mesh_start(version, big_endian);
    put_quad(&file, strip);
    put(&file, "cs1 41 2222 c2", 0x4000, "BaseWhite\r", 1, 4, 0, 1, 2, 3, 0, 0x4010, 5);
    put(&file, "cs1 41 4444", 0x4000, "BaseWhiteNoLighting", 0, 4, 1, 0, 1, 2, 3);
    put_quad(&file, fan);
    file.drawn_size = file.size;
    put(&file, "c2 c42f css", 0x4010, 6, 0x4100, 0, 1, 1., 0x4200, "alias", "a.png");
    put(&file, "cs c42f c42f", 0x6000, "a.skeleton", 0x7000, 1, 0, 1., 0x7000, 1, 1, 3.);
    put_levels(&file);
    put_bounds(&file);
    put(&file, "c c2s", 0xA000, 0xA100, 1, "fan");
    if (version < V1_30) {
        put(&file, "24", 0x2201, 6);
        return file;
    }
    put_edges(&file);
    put(&file, "24 2fff", 0xE000, 20, 0, 1., 1., 1.);
    put_morphs(&file, fan);
    return file;
}

fixture full_skeleton(bool is_1_80, bool big_endian) {
    const double half = sqrt(.5);
    fixture file = {.big_endian = big_endian};
    put(&file, "2s", 0x1000, is_1_80 ? "[Serializer_v1.80]" : "[Serializer_v1.10]");
    if (is_1_80) put(&file, "c2", 0x1010, 0);
    put(&file, "24 s2 fff ffff fff", 0x2000, 48, "knee", 0, 2., 0., 0., 0., 0., 0., 1., 2., 2., 2.);
    put(&file, "24 s2 fff ffff", 0x2000, 36, "hip", 1, 1., 0., 0., 0., 0., half, half);
    put(&file, "c22", 0x3000, 0, 1);
    /* The keys are out of order. The later one moves, turns and scales the hip. */
    put(&file, "csf c2", 0x4000, "kick", 2., 0x4100, 1);
    put(&file, "24 f ffff fff fff", 0x4110, 50, 2., 0., 0., half, half, 4., 0., 0., 3., 3., 3.);
    put(&file, "24 f ffff fff", 0x4110, 38, 0., 0., 0., 0., 1., 0., 0., 0.);
    put(&file, "csf", 0x5000, "other.skeleton", 1.);
    return file;
}

void save(const char *folder, const char *path, const fixture *file) {
    test_write_bytes(folder, path, file->bytes, file->size);
}
