/* Misuse of base.h, vfs.h, asset.h and import.h; and streams and archives of a user's own. */
#include <keel/import.h>

#include "api/misuse.h"

#include <sys/wait.h>
#include <unistd.h>

static keel_vfs *one_file(void) {
    keel_archive *root = keel_memory_archive_create(&(keel_memory_file){"a.txt", "abc", 3}, 1);
    keel_vfs *vfs = keel_vfs_create(root);
    keel_release(root);
    return vfs;
}

TEST(every_way_to_free_accepts_null) {
    keel_release(NULL);
    keel_diag_clear(NULL);
    keel_weak_destroy(NULL);
    keel_watch_destroy(NULL);
    keel_tree_destroy(NULL);
    keel_configs_destroy(NULL);
    keel_context_destroy(NULL);
    keel_loop_destroy(NULL);
    keel_assets_destroy(NULL);
    keel_app_destroy(NULL);
    assert_null(keel_retain(NULL));
    assert_null(keel_weak_create(NULL));
    assert_null(keel_weak_lock(NULL));
    assert_null(keel_watch_poll(NULL));
    assert_null(keel_window_sdl(NULL));
    assert_int_equal(keel_reference_count(NULL), 0);
}

TEST(a_message_of_an_unknown_severity_is_an_error) {
    keel_diag diag = {0};
    keel_report(&diag, (keel_severity)WRONG, NOWHERE, "odd");
    assert_int_equal(diag.errors, 1);
    prints((keel_diag_print(&diag, NULL), false), "odd");
    keel_diag_clear(&diag);
}

static bool survives_a_huge_request(void) {
    pid_t child = fork();
    if (!child) _exit(keel_memory_stream_create("", SIZE_MAX / 2) ? 0 : 2);
    int status = 0;
    return waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) != 1;
}

TEST(running_out_of_memory_ends_the_process_with_a_message) {
    prints(survives_a_huge_request(), "out of memory");
}

TEST(a_transform_is_undone_unless_it_flattens) {
    const keel_affine turn = {{{0, -2, 0, 1}, {2, 0, 0, 2}, {0, 0, 2, 3}}}, flat = {{{1}, {0, 1}}};
    keel_vec3 image = keel_affine_apply(&turn, (keel_vec3){1, 2, 3}), back = {0};
    assert_true(image.x == -3 && image.y == 4 && image.z == 9);
    assert_true(keel_affine_undo(&turn, image, &back) && keel_affine_undo(&turn, image, NULL));
    assert_false(keel_affine_undo(&flat, image, &back));
    assert_true(back.x == 1 && back.y == 2 && back.z == 3);
}

TEST(a_call_with_no_list_of_messages_prints_what_it_lacks) {
    keel_vfs *vfs = one_file();
    keel_assets *assets = keel_assets_create(vfs);
    prints(keel_source_create(NULL, "", 0), "keel_source_create");
    prints(keel_source_create("a", NULL, 1), "keel_source_create");
    prints(keel_stream_create(NULL, NULL, 0), "keel_stream_create");
    prints(keel_stream_create(&(keel_stream_type){0}, NULL, 0), "`read`");
    prints(keel_memory_stream_create(NULL, 1), "keel_memory_stream_create");
    prints(keel_archive_create(NULL, NULL), "keel_archive_create");
    prints(keel_archive_create(&(keel_archive_type){0}, NULL), "`find`");
    prints(keel_folder_archive_create(NULL), "keel_folder_archive_create");
    prints(keel_memory_archive_create(NULL, 1), "keel_memory_archive_create");
    prints(keel_memory_archive_create(&(keel_memory_file){0}, 1), "no path");
    prints(keel_memory_archive_create(&(keel_memory_file){"a", NULL, 1}, 1), "data");
    prints(keel_vfs_create(NULL), "keel_vfs_create");
    prints(keel_vfs_add(vfs, NULL), "keel_vfs_add");
    prints(keel_vfs_add_factory(vfs, NULL), "keel_vfs_add_factory");
    prints(keel_vfs_add_factory(vfs, &(keel_archive_factory){.type = "wad"}), "`mount`");
    prints(keel_vfs_info(vfs, NULL).kind, "keel_vfs_info");
    prints(keel_vfs_list(vfs, NULL), "keel_vfs_list");
    prints(keel_vfs_match(vfs, NULL), "keel_vfs_match");
    prints(keel_watch_create(NULL), "keel_watch_create");
    prints(keel_image_create(UINT32_MAX, UINT32_MAX, NULL), "keel_image_create");
    prints(keel_assets_create(NULL), "keel_assets_create");
    prints(keel_assets_shape(assets, (keel_shape)WRONG), "keel_assets_shape");
    prints(keel_assets_forget(assets, NULL), "keel_assets_forget");
    keel_assets_destroy(assets);
    keel_release(vfs);
}

TEST(a_missing_or_unknown_path_is_reported) {
    keel_diag diag = {0};
    keel_vfs *vfs = one_file();
    keel_assets *assets = keel_assets_create(vfs);
    const char *const rows[][2] = {{NULL, "NULL"}, {"b.txt", "b.txt"}, {"../a.txt", "../a.txt"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const char *path = rows[i][0], *said = rows[i][1];
        reports(&diag, keel_vfs_exists(vfs, path, NOWHERE, &diag), said);
        reports(&diag, keel_vfs_read(vfs, path, NOWHERE, &diag), said);
        reports(&diag, keel_vfs_stream(vfs, path, NOWHERE, &diag), said);
        reports(&diag, keel_vfs_mount(vfs, path, NOWHERE, &diag), said);
        reports(&diag, keel_vfs_mount_as(vfs, path, "zip", NOWHERE, &diag), said);
        reports(&diag, keel_assets_model(assets, path, NOWHERE, &diag), said);
        reports(&diag, keel_assets_image(assets, path, NOWHERE, &diag), said);
        reports(&diag, keel_assets_bytes(assets, path, NOWHERE, &diag), said);
        assert_null(keel_vfs_read(vfs, path, NOWHERE, NULL));
    }
    reports(&diag, keel_vfs_mount_as(vfs, "a.txt", "rar", NOWHERE, &diag), "its type");
    reports(&diag, keel_vfs_open(NULL, &diag), "keel_vfs_open");
    reports(&diag, keel_zip_archive_create(NULL, "a", NOWHERE, &diag), "keel_zip_archive_create");
    reports(&diag, keel_import_read_system(NULL, NULL, NULL, &diag), "keel_import_read_system");
    keel_image *image = keel_image_create(1, 1, NULL);
    reports(&diag, keel_image_save(image, NULL, &diag), "keel_image_save");
    keel_release(image);
    keel_assets_destroy(assets);
    keel_release(vfs);
}

TEST(a_file_of_any_type_is_loaded_once_and_outlives_the_assets) {
    keel_vfs *vfs = one_file();
    keel_assets *assets = keel_assets_create(vfs);
    const keel_bytes *bytes = keel_assets_bytes(assets, "a.txt", NOWHERE, NULL);
    assert_ptr_equal(keel_assets_bytes(assets, "./a.txt", NOWHERE, NULL), bytes);
    keel_release(bytes);
    keel_assets_destroy(assets);
    keel_release(vfs);
    assert_string_equal(bytes->data, "abc");
    keel_release(bytes);
}

static const char letters[] = "abcdefghijklmnopqrstuvwxyz";

static const char *read_letters(void *state, uint64_t offset, void *data, size_t size) {
    (void)state;
    memcpy(data, letters + offset, size);
    return NULL;
}

static void count_close(void *closes) { ++*(int *)closes; }

static keel_entry find(const keel_archive *archive, const char *path) {
    (void)archive;
    if (strcmp(path, "a.txt") == 0) return (keel_entry){KEEL_ENTRY_FILE, .size = strlen(letters)};
    return (keel_entry){.kind = *path ? KEEL_ENTRY_MISSING : KEEL_ENTRY_FOLDER};
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is the adapter's. */
static const char *read_whole(const keel_archive *archive, const char *path, void *data,
                              size_t *size, keel_reason *reason) {
    (void)path, (void)reason;
    return read_letters(keel_archive_state(archive), 0, data, *size);
}

static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                 void *user) {
    (void)archive;
    if (!*folder) visit(user, "a.txt");
}

static keel_stream *open_letters(const keel_archive *archive, const char *path) {
    static const keel_stream_type type = {read_letters, count_close};
    (void)path;
    return keel_stream_create(&type, keel_archive_state(archive), strlen(letters));
}

TEST(an_archive_and_a_stream_of_ones_own_are_read_and_closed_once) {
    static const keel_archive_type type = {find, read_whole, list, open_letters, count_close};
    int closes = 0;
    keel_vfs *vfs = one_file();
    keel_archive *archive = keel_archive_create(&type, &closes);
    assert_true(keel_vfs_add(vfs, archive));
    keel_release(archive);
    keel_bytes *bytes = keel_vfs_read(vfs, "a.txt", NOWHERE, NULL);
    assert_string_equal(bytes->data, letters);
    keel_release(bytes);

    keel_stream *stream = keel_vfs_stream(vfs, "a.txt", NOWHERE, NULL);
    keel_release(vfs);
    assert_int_equal(closes, 1);
    assert_false(keel_stream_seek(stream, keel_stream_size(stream) + 1));
    assert_int_equal(keel_stream_read(stream, NULL, 1), 0);
    assert_contains(keel_stream_failure(stream), "keel_stream_read");
    assert_true(keel_stream_seek(stream, 23));
    assert_string_equal(keel_stream_line(stream), "xyz");
    keel_release(stream);
    assert_int_equal(closes, 2);
}
