/* What threads may share. `make threads` runs this under TSan. */
#include "base/memory.h"
#include "reading.h"
#include "zip_writer.h"

#include <stdatomic.h>
#include <uv.h>

enum { THREADS = 4, OBJECTS = 2000, ALIVE = 42 };

typedef struct token {
    int mark; /* Not atomic, so that TSan sees a use that races with the end. */
    atomic_int *ended;
} token;

static void end_token(void *object) {
    token *self = object;
    self->mark = 0;
    ++*self->ended;
}

static token *make_token(atomic_int *ended) {
    token *made = keel_counted_create(sizeof *made, end_token);
    *made = (token){ALIVE, ended};
    return made;
}

static void run_on_threads(uv_thread_cb work, void *shared) {
    uv_thread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) require(uv_thread_create(&threads[i], work, shared) == 0);
    for (int i = 0; i < THREADS; i++) uv_thread_join(&threads[i]);
}

TEST(a_weak_reference_sees_an_object_only_while_it_lives) {
    atomic_int ended = 0;
    token *object = make_token(&ended);
    keel_weak *weak = keel_weak_create(object);
    assert_int_equal(keel_reference_count(object), 1);
    assert_ptr_equal(keel_weak_lock(weak), object);
    assert_int_equal(keel_reference_count(object), 2);
    keel_release(object);
    keel_release(object);
    assert_int_equal(ended, 1);
    assert_null(keel_weak_lock(weak));
    keel_weak_destroy(weak);
    assert_null(keel_weak_lock(keel_weak_create(NULL)));
}

typedef struct race {
    token *objects[OBJECTS]; /* With a reference for each thread. */
    uv_barrier_t start;
    atomic_int ended, faults;
} race;

static void drop_and_lock(void *shared) {
    race *run = shared;
    for (int i = 0; i < OBJECTS; i++) {
        if (i % 50 == 0) uv_barrier_wait(&run->start);
        keel_weak *weak = keel_weak_create(run->objects[i]);
        keel_release(keel_retain(run->objects[i]));
        keel_release(run->objects[i]);
        for (int tries = 0; tries < 20; tries++) {
            const token *seen = keel_weak_lock(weak);
            if (seen && (seen->mark != ALIVE || keel_reference_count(seen) == 0)) run->faults++;
            keel_release(seen);
        }
        keel_weak_destroy(weak);
    }
}

TEST(an_object_ends_once_however_threads_race_to_release_and_lock_it) {
    race run = {0};
    require(uv_barrier_init(&run.start, THREADS) == 0);
    for (int i = 0; i < OBJECTS; i++) {
        run.objects[i] = make_token(&run.ended);
        for (int more = 1; more < THREADS; more++) keel_retain(run.objects[i]);
    }
    run_on_threads(drop_and_lock, &run);
    uv_barrier_destroy(&run.start);
    assert_int_equal(run.faults, 0);
    assert_int_equal(run.ended, OBJECTS);
}

typedef struct readers {
    const keel_vfs *vfs;
    const zip_item *items;
    atomic_int right;
} readers;

static void read_many(void *shared) {
    readers *all = shared;
    for (int i = 0; i < OBJECTS; i++) {
        zip_item item = all->items[i % 2];
        keel_bytes *bytes = keel_vfs_read(all->vfs, item.name, nowhere, NULL);
        if (bytes && strcmp(bytes->data, item.text) == 0) all->right++;
        keel_release(bytes);
    }
}

TEST(threads_read_one_zip_at_once) {
    const zip_item items[] = {{"a", test_format("%5000s", "a")}, {"b", "bee"}, {0}};
    const char *path = zip_write(test_folder(), "a.zip", items, (zip_style){.stored = true});
    readers all = {.vfs = keel_vfs_open(path, NULL), .items = items};
    run_on_threads(read_many, &all);
    assert_int_equal(all.right, THREADS * OBJECTS);
    keel_release(all.vfs);
}
