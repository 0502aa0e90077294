/* The first load of a million-triangle .kmesh, checked and ready to draw, beside OGRE's of the same
 * grid. The file is in the page cache, and each load gets memory that the process has not used. */
#include "peers/mesh.h"
#include "bench.h"

#include "asset/builder.h"
#include "vfs/replace.h"

#include <malloc.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 5 };

static void write_grid(const char *path) {
    keel_vertex *vertices = keel_alloc(GRID_VERTICES, sizeof *vertices);
    uint32_t *indices = keel_alloc(GRID_INDICES, sizeof *indices), *next = indices;
    for (uint32_t i = 0; i < GRID_VERTICES; i++) {
        uint32_t column = i % GRID_SIDE, row = i / GRID_SIDE, above = i - GRID_SIDE;
        float x = (float)column, z = (float)row;
        vertices[i] =
            (keel_vertex){{x, grid_height(x, z), z}, {0, 1, 0}, {x / GRID_SIDE, z / GRID_SIDE}};
        if (!column || !row) continue;
        const uint32_t square[] = {i, above, i - 1, i - 1, above, above - 1};
        memcpy(next, square, sizeof square);
        next += KEEL_COUNT(square);
    }
    keel_builder out = {0};
    keel_block_mesh mesh = {0};
    mesh.vertices = keel_builder_store(&out, vertices, GRID_VERTICES, sizeof *vertices);
    mesh.indices = keel_builder_store(&out, indices, GRID_INDICES, sizeof *indices);
    KEEL_PUSH(out.meshes, mesh);
    KEEL_PUSH(out.nodes, (keel_block_node){keel_builder_text(&out, "grid"), KEEL_BLOCK_NONE,
                                           KEEL_IDENTITY_AFFINE});
    KEEL_PUSH(out.materials, keel_builder_plain_material(&out, "plain"));
    KEEL_PUSH(out.parts, (keel_block_part){0});
    keel_bytes *block = keel_builder_finish(&out);
    BENCH_CHECK(block && keel_file_replace(path, block->data, block->size, KEEL_WRITE_OWN, NULL));
    keel_release(block);
    free(vertices);
    free(indices);
}

static void load(void *folder, int run) {
    (void)run;
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    const keel_model *model = keel_assets_model(assets, "grid.kmesh", (keel_location){0}, NULL);
    BENCH_CHECK(model && model->parts[0].mesh->index_count == GRID_INDICES);
    keel_release(model);
    keel_assets_destroy(assets);
    keel_release(vfs);
}

/* OGRE is a program of its own, in peers/ beside this one's folder. */
static bench_times time_ogre(keel_arena *arena, const char *self, const char *file) {
    const char *name = strrchr(self, '/');
    BENCH_CHECK(name && !strchr(self, '\''));
    const char *command =
        keel_arena_format(arena, "'%.*s/../peers/mesh_ogre' %s", (int)(name - self), self, file);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c) */
    char line[100], *rest = NULL;
    BENCH_CHECK(output && fgets(line, sizeof line, output) && pclose(output) == 0);
    double best = strtod(line, &rest);
    return (bench_times){best, strtod(rest, NULL)};
}

static bench_times better(bench_times a, bench_times b) { return a.best < b.best ? a : b; }

int main(int count, char **words) {
    BENCH_CHECK(count == 1 && mallopt(M_MMAP_THRESHOLD, FRESH_MEMORY_SIZE));
    char folder[] = "/tmp/keel-mesh-XXXXXX";
    BENCH_CHECK(mkdtemp(folder));
    keel_arena arena = {0};
    const char *ours = keel_arena_format(&arena, "%s/grid.kmesh", folder);
    const char *theirs = keel_arena_format(&arena, "%s/grid.mesh", folder);
    write_grid(ours);
    bench_times keel = {INFINITY, INFINITY}, ogre = keel;
    for (int round = 0; round < ROUNDS; round++) {
        ogre = better(ogre, time_ogre(&arena, words[0], theirs));
        keel = better(keel, bench_time(load, folder, GRID_LOADS));
    }
    BENCH_CHECK(unlink(ours) == 0 && unlink(theirs) == 0 && rmdir(folder) == 0);
    keel_arena_free(&arena);
    bench_print("first load, Keel", keel, "ms");
    bench_print("first load, OGRE", ogre, "ms");
    return !bench_at_most("Keel / OGRE", keel.best / ogre.best, 1.0 / 3);
}
