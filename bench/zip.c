/* Mount a zip, open each file by name in a scattered order, read it whole into one buffer, and
 * unmount: Keel beside PhysFS, libzip and zziplib. Keel checks every CRC. */
#include "bench.h"

#include <keel/vfs.h>

#include <physfs.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>
#include <zzip/zzip.h>

enum { FILES = 10000, MIB = 1 << 20, CAPACITY = 64 * MIB, ROUNDS = 7 };

typedef struct workload {
    const char *label;
    char path[64];
    char names[FILES][32];
    int count;
    char *buffer;
    uint64_t digest; /* Of what was written, which each reader must arrive at. */
} workload;

static uint64_t digest(const char *data, int64_t size) {
    BENCH_CHECK(size > 0);
    return (uint64_t)(size * 31 + data[size / 2] + data[size - 1]);
}

static uint64_t with_keel(const workload *work) {
    uint64_t sum = 0;
    keel_vfs *vfs = keel_vfs_open(work->path, NULL);
    BENCH_CHECK(vfs);
    for (int i = 0; i < work->count; i++) {
        keel_stream *file = keel_vfs_stream(vfs, work->names[i], (keel_location){0}, NULL);
        BENCH_CHECK(file);
        sum += digest(work->buffer, (int64_t)keel_stream_read(file, work->buffer, CAPACITY));
        keel_release(file);
    }
    keel_release(vfs);
    return sum;
}

static uint64_t with_physfs(const workload *work) {
    uint64_t sum = 0;
    BENCH_CHECK(PHYSFS_mount(work->path, NULL, 1));
    for (int i = 0; i < work->count; i++) {
        PHYSFS_File *file = PHYSFS_openRead(work->names[i]);
        BENCH_CHECK(file);
        PHYSFS_uint64 size = (PHYSFS_uint64)PHYSFS_fileLength(file);
        sum += digest(work->buffer, PHYSFS_readBytes(file, work->buffer, size));
        PHYSFS_close(file);
    }
    PHYSFS_unmount(work->path);
    return sum;
}

static uint64_t with_libzip(const workload *work) {
    uint64_t sum = 0;
    zip_t *zip = zip_open(work->path, ZIP_RDONLY, NULL);
    BENCH_CHECK(zip);
    for (int i = 0; i < work->count; i++) {
        zip_file_t *file = zip_fopen(zip, work->names[i], 0);
        BENCH_CHECK(file);
        sum += digest(work->buffer, zip_fread(file, work->buffer, CAPACITY));
        zip_fclose(file);
    }
    zip_discard(zip);
    return sum;
}

static uint64_t with_zziplib(const workload *work) {
    uint64_t sum = 0;
    ZZIP_DIR *zip = zzip_dir_open(work->path, NULL);
    BENCH_CHECK(zip);
    for (int i = 0; i < work->count; i++) {
        ZZIP_FILE *file = zzip_file_open(zip, work->names[i], 0);
        BENCH_CHECK(file);
        sum += digest(work->buffer, zzip_file_read(file, work->buffer, CAPACITY));
        zzip_file_close(file);
    }
    zzip_dir_close(zip);
    return sum;
}

static int below(uint64_t *seed, int limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)limit);
}

/* Text that packs about as well as a config file. */
static void write_text(char *out, size_t size, uint64_t *seed) {
    static const char *const things[] = {"crate", "lamp", "door", "tree"};
    static const char *const materials[] = {"wood", "steel", "stone", "glass"};
    for (size_t done = 0; done < size;) {
        char entry[128];
        const char *thing = things[below(seed, 4)], *material = materials[below(seed, 4)];
        int number = below(seed, 1000), x = below(seed, 19800), y = below(seed, 900);
        int z = below(seed, 19800);
        size_t length = (size_t)snprintf(
            entry, sizeof entry, "%s_%d:\n  position: [%.2f, %.2f, %.2f]\n  material: %s\n", thing,
            number, x / 100.0 - 99, y / 100.0, z / 100.0 - 99, material);
        if (length > size - done) length = size - done;
        memcpy(out + done, entry, length);
        done += length;
    }
}

static void add_file(workload *work, zip_t *zip, const char *name, const char *data, size_t size) {
    zip_int64_t index = zip_file_add(zip, name, zip_source_buffer(zip, data, size, 0), 0);
    BENCH_CHECK(index >= 0);
    zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, 6);
    work->digest += digest(data, (int64_t)size);
}

static void add_small_files(workload *work, zip_t *zip, uint64_t *seed) {
    char *data = work->buffer;
    for (int i = 0; i < FILES; i++) {
        char *name = work->names[i * 7919 % FILES];
        snprintf(name, sizeof work->names[0], "d%02d/f%05d.txt", i % 100, i);
        size_t size = 512 + (size_t)below(seed, 3073);
        write_text(data, size, seed);
        add_file(work, zip, name, data, size);
        data += size;
    }
    work->count = FILES;
}

static void add_large_file(workload *work, zip_t *zip, uint64_t *seed) {
    write_text(work->buffer, MIB, seed);
    for (size_t at = MIB; at < CAPACITY; at += MIB) memcpy(work->buffer + at, work->buffer, MIB);
    snprintf(work->names[0], sizeof work->names[0], "big.txt");
    add_file(work, zip, work->names[0], work->buffer, CAPACITY);
    work->count = 1;
}

/* Rounds are interleaved, so that a busy moment falls on all alike. Returns Keel's time over the
 * fastest peer's. */
static double compare(const workload *work) {
    static const struct {
        const char *name;
        uint64_t (*read)(const workload *work);
    } readers[] = {{"Keel", with_keel},
                   {"PhysFS", with_physfs},
                   {"libzip", with_libzip},
                   {"zziplib", with_zziplib}};
    enum { READERS = sizeof readers / sizeof readers[0] };
    double times[READERS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int who = 0; who < READERS; who++) {
            double start = bench_cpu_ms();
            BENCH_CHECK(readers[who].read(work) == work->digest);
            times[who][round] = bench_cpu_ms() - start;
        }
    }
    int fastest_peer = 1;
    for (int who = 0; who < READERS; who++) {
        char name[64];
        snprintf(name, sizeof name, "%s: %s", work->label, readers[who].name);
        qsort(times[who], ROUNDS, sizeof times[who][0], bench_by_time);
        bench_print(name, (bench_times){times[who][0], times[who][ROUNDS / 2]}, "ms");
        if (who > 0 && times[who][0] < times[fastest_peer][0]) fastest_peer = who;
    }
    return times[0][0] / times[fastest_peer][0];
}

static bool is_faster_by(double factor, const char *label,
                         void (*fill)(workload *work, zip_t *zip, uint64_t *seed)) {
    char folder[] = "/tmp/keel-bench-XXXXXX";
    workload *work = calloc(1, sizeof *work);
    BENCH_CHECK(work && mkdtemp(folder));
    work->label = label;
    work->buffer = calloc(CAPACITY, 1);
    snprintf(work->path, sizeof work->path, "%s/data.zip", folder);
    zip_t *zip = zip_open(work->path, ZIP_CREATE, NULL);
    BENCH_CHECK(work->buffer && zip);
    fill(work, zip, &(uint64_t){1});
    BENCH_CHECK(zip_close(zip) == 0);

    bool met = bench_at_most("Keel over the fastest peer", compare(work), 1 / factor);
    BENCH_CHECK(unlink(work->path) == 0 && rmdir(folder) == 0);
    free(work->buffer);
    free(work);
    return met;
}

int main(void) {
    BENCH_CHECK(PHYSFS_init(NULL));
    bool met = is_faster_by(1.2, "10,000 small files", add_small_files);
    met &= is_faster_by(2, "One 64 MiB file", add_large_file);
    PHYSFS_deinit();
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
