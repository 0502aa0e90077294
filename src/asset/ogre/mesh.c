/* Stated lengths are wrong in most old files, so even a chunk that is not wanted is walked. */
#include "asset/ogre/mesh.h"

static const char *const versions[] = {"1.10", "1.20", "1.30", "1.40", "1.41", "1.8", "1.100"};

static void read_version(keel_ogre_mesh *mesh, const char *text) {
    for (size_t i = 0; i < KEEL_COUNT(versions); i++) {
        mesh->version = (keel_ogre_version)i;
        if (keel_same(text,
                      keel_arena_format(mesh->reader.arena, "[MeshSerializer_v%s]", versions[i])))
            return;
    }
    keel_ogre_fail(&mesh->reader, mesh->reader.start + 2,
                   "its version is %.40s, and those supported are MeshSerializer v1.10, v1.20, "
                   "v1.30, v1.40, v1.41, v1.8 and v1.100%s",
                   text,
                   keel_starts_with(text, "[MeshSerializer_v2")
                       ? "; convert it with OGRE-Next's OgreMeshTool -v1"
                       : "");
}

static void skip(keel_ogre_reader *reader, size_t size) { keel_ogre_take(reader, 1, size); }

static size_t read_index_size(keel_ogre_reader *reader) { return keel_ogre_bool(reader) ? 4 : 2; }

static void read_weight(keel_ogre_reader *reader, keel_ogre_geometry *geometry) {
    keel_ogre_weight weight = {.at = reader->at};
    weight.vertex = keel_ogre_u32(reader);
    weight.bone = keel_ogre_u16(reader);
    weight.weight = keel_ogre_f32(reader);
    KEEL_PUSH(geometry->weights, weight);
}

static void read_submesh(keel_ogre_mesh *mesh) {
    keel_ogre_reader *reader = &mesh->reader;
    if (mesh->submeshes.count == KEEL_OGRE_MAX_SUBMESHES)
        keel_ogre_fail(reader, reader->at, "it has more than %d submeshes",
                       KEEL_OGRE_MAX_SUBMESHES);
    keel_ogre_submesh submesh = {.material = keel_ogre_string(reader),
                                 .operation = OGRE_TRIANGLE_LIST};
    submesh.uses_shared = keel_ogre_bool(reader);
    submesh.index_count = keel_ogre_u32(reader);
    submesh.index_size = read_index_size(reader);
    submesh.indices = keel_ogre_take(reader, submesh.index_count, submesh.index_size);
    if (!submesh.uses_shared && keel_ogre_expect(reader, OGRE_GEOMETRY, "a submesh's vertices"))
        keel_ogre_read_geometry(reader, mesh->version, &submesh.own);
    for (;;) {
        if (keel_ogre_enter(reader, OGRE_WEIGHT)) {
            read_weight(reader, &submesh.own);
        } else if (keel_ogre_enter(reader, OGRE_OPERATION)) {
            submesh.operation = keel_ogre_u16(reader);
        } else if (keel_ogre_enter(reader, OGRE_ALIAS)) {
            keel_ogre_string(reader);
            keel_ogre_string(reader);
        } else {
            break;
        }
    }
    KEEL_PUSH(mesh->submeshes, submesh);
}

static void skip_old_level(keel_ogre_mesh *mesh, bool manual) {
    keel_ogre_reader *reader = &mesh->reader;
    keel_ogre_expect(reader, OGRE_LOD_LEVEL, "a level of detail");
    skip(reader, 4);
    if (manual && keel_ogre_expect(reader, OGRE_LOD_MANUAL, "a level's mesh"))
        keel_ogre_string(reader);
    for (size_t i = 0; !manual && i < mesh->submeshes.count; i++) {
        keel_ogre_expect(reader, OGRE_LOD_GENERATED, "a level's indices");
        uint32_t count = keel_ogre_u32(reader);
        keel_ogre_take(reader, count, read_index_size(reader));
    }
}

static void skip_level(keel_ogre_mesh *mesh) {
    keel_ogre_reader *reader = &mesh->reader;
    bool manual = keel_ogre_enter(reader, OGRE_LOD_MANUAL);
    if (!manual) keel_ogre_expect(reader, OGRE_LOD_GENERATED, "a level of detail");
    skip(reader, 4);
    if (manual) keel_ogre_string(reader);
    for (size_t i = 0; !manual && i < mesh->submeshes.count; i++) {
        skip(reader, 8);
        if (keel_ogre_u32(reader) != UINT32_MAX) continue; /* Another level owns the indices. */
        size_t size = read_index_size(reader);
        keel_ogre_take(reader, keel_ogre_u32(reader), size);
    }
}

static void skip_levels(keel_ogre_mesh *mesh) {
    keel_ogre_reader *reader = &mesh->reader;
    if (mesh->version >= OGRE_V1_41) keel_ogre_string(reader);
    uint16_t levels = keel_ogre_u16(reader);
    bool old = mesh->version < OGRE_V1_100, manual = old && keel_ogre_bool(reader);
    for (unsigned level = 1; level < levels && !reader->fault; level++) {
        if (old)
            skip_old_level(mesh, manual);
        else
            skip_level(mesh);
    }
}

static void skip_names(keel_ogre_mesh *mesh) {
    while (keel_ogre_enter(&mesh->reader, OGRE_NAME)) {
        skip(&mesh->reader, 2);
        keel_ogre_string(&mesh->reader);
    }
}

static void skip_edge_lists(keel_ogre_mesh *mesh) {
    enum { TRIANGLE_SIZE = 48, EDGE_SIZE = 25 };
    keel_ogre_reader *reader = &mesh->reader;
    bool old = mesh->version < OGRE_V1_40;
    while (keel_ogre_enter(reader, OGRE_EDGE_LIST)) {
        skip(reader, 2);
        if (keel_ogre_bool(reader)) continue; /* A manual level has its list in its own file. */
        skip(reader, old ? 0 : 1);
        uint32_t triangles = keel_ogre_u32(reader), groups = keel_ogre_u32(reader);
        keel_ogre_take(reader, triangles, TRIANGLE_SIZE);
        while (groups-- > 0 && keel_ogre_expect(reader, OGRE_EDGE_GROUP, "a group of edges")) {
            skip(reader, old ? 4 : 12);
            keel_ogre_take(reader, keel_ogre_u32(reader), EDGE_SIZE);
        }
    }
}

static void skip_extremes(keel_ogre_mesh *mesh) {
    skip(&mesh->reader, (uint32_t)(mesh->reader.chunk_length - OGRE_CHUNK_HEADER_SIZE));
}

static void skip_bounds(keel_ogre_mesh *mesh) {
    skip(&mesh->reader, sizeof(keel_bounds) + sizeof(float));
    mesh->has_bounds = true;
}

static void read_shared_geometry(keel_ogre_mesh *mesh) {
    keel_ogre_read_geometry(&mesh->reader, mesh->version, &mesh->shared);
}
static void read_shared_weight(keel_ogre_mesh *mesh) { read_weight(&mesh->reader, &mesh->shared); }
static void read_skeleton_name(keel_ogre_mesh *mesh) {
    mesh->skeleton = keel_ogre_string(&mesh->reader);
}

/* False at the end of the mesh, which any unknown chunk also is. */
static bool read_child(keel_ogre_mesh *mesh) {
    static const struct {
        uint16_t id;
        void (*read)(keel_ogre_mesh *mesh);
    } children[] = {
        {OGRE_SHARED_WEIGHT, read_shared_weight},
        {OGRE_SUBMESH, read_submesh},
        {OGRE_GEOMETRY, read_shared_geometry},
        {OGRE_SKELETON_NAME, read_skeleton_name},
        {OGRE_LOD, skip_levels},
        {OGRE_BOUNDS, skip_bounds},
        {OGRE_NAMES, skip_names},
        {OGRE_EDGE_LISTS, skip_edge_lists},
        {OGRE_POSES, keel_ogre_read_poses},
        {OGRE_MORPHS, keel_ogre_read_morph_clips},
        {OGRE_EXTREMES, skip_extremes},
    };
    for (size_t i = 0; i < KEEL_COUNT(children); i++) {
        if (!keel_ogre_enter(&mesh->reader, children[i].id)) continue;
        children[i].read(mesh);
        return true;
    }
    return false;
}

void keel_ogre_read_mesh(keel_ogre_mesh *mesh, const keel_bytes *file, keel_arena *arena) {
    *mesh = (keel_ogre_mesh){0};
    keel_ogre_reader *reader = &mesh->reader;
    read_version(mesh, keel_ogre_open(reader, file, arena));
    const uint8_t *first = reader->at;
    keel_ogre_expect(reader, OGRE_MESH, "the mesh");
    uint32_t stated = reader->chunk_length;
    skip(reader, 1);
    while (read_child(mesh)) continue;

    /* Neither sign is enough alone, but the bounds are written after all that is drawn. */
    if (!mesh->has_bounds && stated > (size_t)(reader->at - first))
        keel_ogre_fail(reader, reader->at, "the mesh ends early; it is cut short or damaged");
}

void keel_ogre_mesh_free(keel_ogre_mesh *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        keel_ogre_geometry_free(&mesh->submeshes.items[i].own);
    KEEL_ARRAY_FREE(mesh->submeshes);
    for (size_t i = 0; i < mesh->clips.count; i++) KEEL_ARRAY_FREE(mesh->clips.items[i].stored);
    KEEL_ARRAY_FREE(mesh->clips);
    KEEL_ARRAY_FREE(mesh->poses);
    keel_ogre_geometry_free(&mesh->shared);
}
