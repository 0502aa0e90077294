// mesh_ogre FILE: writes the grid there, and prints the best and the median milliseconds that
// OGRE takes to read it into memory.
#include "../bench.h"
#include "mesh.h"

#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <malloc.h>

using namespace Ogre;

namespace {

void write_grid(const char *path) {
    ManualObject grid("grid");
    grid.estimateVertexCount(GRID_VERTICES);
    grid.estimateIndexCount(GRID_INDICES);
    grid.begin(MaterialManager::getSingleton().getDefaultMaterial());
    for (uint32 i = 0; i < GRID_VERTICES; i++) {
        uint32 column = i % GRID_SIDE, row = i / GRID_SIDE, above = i - GRID_SIDE;
        auto x = static_cast<float>(column), z = static_cast<float>(row);
        grid.position(x, grid_height(x, z), z);
        grid.normal(0, 1, 0);
        grid.textureCoord(x / GRID_SIDE, z / GRID_SIDE);
        if (!column || !row) continue;
        grid.triangle(i, above, i - 1);
        grid.triangle(i - 1, above, above - 1);
    }
    grid.end();
    MeshSerializer().exportMesh(grid.convertToMesh("grid").get(), path);
    MeshManager::getSingleton().remove("grid", RGN_DEFAULT);
}

void load(void *path, int /*run*/) {
    DataStreamPtr stream = Root::openFileStream(static_cast<const char *>(path));
    MeshPtr mesh = MeshManager::getSingleton().createManual("loaded", RGN_DEFAULT);
    MeshSerializer().importMesh(stream, mesh.get());
    BENCH_CHECK(mesh->getSubMesh(0)->indexData->indexCount == GRID_INDICES);
    mesh->destroySubMesh(0);
    MeshManager::getSingleton().remove(mesh);
}

} // namespace

int main(int count, char **words) try {
    BENCH_CHECK(count == 2 && mallopt(M_MMAP_THRESHOLD, FRESH_MEMORY_SIZE));
    LogManager log;
    log.createLog("", true, false, true);
    Root root("", "", "");
    DefaultHardwareBufferManager buffers;
    MaterialManager::getSingleton().initialise();
    MaterialManager::getSingleton().getDefaultMaterial()->removeAllTechniques(); // No renderer.
    write_grid(words[1]);
    bench_times times = bench_time(load, words[1], GRID_LOADS);
    printf("%f %f\n", times.best, times.median);
    fflush(stdout);
    _Exit(EXIT_SUCCESS);
} catch (const std::exception &error) {
    fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
