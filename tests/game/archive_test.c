/* A game's own type of archive, named in `mounts`. */
#include "game/game.h"

/* An .actor file is mounted as config/it.yaml, in which it names an actor. */
static const char reader[] =
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "static keel_entry find(const keel_archive *archive, const char *path) {\n"
    "    if (!*path || !strcmp(path, \"config\")) return (keel_entry){KEEL_ENTRY_FOLDER};\n"
    "    if (strcmp(path, \"config/it.yaml\")) return (keel_entry){0};\n"
    "    const char *text = keel_archive_state(archive);\n"
    "    return (keel_entry){KEEL_ENTRY_FILE, strlen(text), .version = strlen(text)};\n"
    "}\n"
    "static const char *get(const keel_archive *archive, const char *path, void *data,\n"
    "                       size_t *size, keel_reason *reason) {\n"
    "    memcpy(data, keel_archive_state(archive), *size);\n"
    "    return NULL;\n"
    "}\n"
    "static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,\n"
    "                 void *user) { visit(user, *folder ? \"it.yaml\" : \"config\"); }\n"
    "static const keel_archive_type type = {find, get, list, .close = free};\n"
    "static bool mount(const keel_mounting *mounting) {\n"
    "    char *text = malloc(99);\n"
    "    snprintf(text, 99, \"actor: {It: {position: [%s1, 0, 0]}}\",\n"
    "             keel_stream_line(mounting->file));\n"
    "    keel_archive *archive = keel_archive_create(&type, text);\n"
    "    keel_vfs_add(mounting->vfs, archive);\n"
    "    keel_release(archive);\n"
    "    return true;\n"
    "}\n"
    "void keel_game(keel_context *c) {\n"
    "    keel_bind_archive(c, &(keel_archive_factory){\"actor\", mount});\n"
    "}\n";

static const char *game_with_reader(void) {
    const char *project = game_with("it: It", reader);
    test_write(project, "keel.yaml", "mounts: [it.actor]\n");
    test_write(project, "it.actor", "4\n");
    return project;
}

static void assert_ended_at(test_outcome run, double x) {
    json_t *dump = json_loads(assert_status(run, 0).out, 0, NULL);
    assert_true(game_x_of(json_object_get(dump, "nodes"), "it") == x);
    json_decref(dump);
}

TEST(a_bound_archive_is_mounted_and_folded_into_a_pack) {
    const char *project = game_with_reader(), *shipped = test_format("%s/out", test_folder());
    assert_status(game_keel("pack", project, "--app", shipped), 0);
    const char *const *words = TEST_WORDS(test_format("%s/game", shipped), "--renderer", "null",
                                          "--frames", "1", "--dump", "-");
    assert_ended_at(test_finish(game_start(words, NULL)), 41);
}

TEST(new_code_mounts_it_anew_and_code_without_it_is_refused) {
    const char *project = game_with_reader();
    test_process run = game_start(
        TEST_WORDS(KEEL_COMMAND, "run", project, "--renderer", "null", "--dump", "-"), NULL);
    test_await(&run, "keel: running");
    game_edit(project, "src/game.c", "%s1,", "%s22,");
    test_await(&run, "keel: the new code is running");
    game_edit(project, "src/game.c", "{\"actor\",", "{\"other\",");
    test_await(&run, "cannot mount \"it.actor\"");
    test_write(project, "it.actor", "50\n");
    test_await(&run, "keel: reloaded it.actor");
    assert_ended_at(test_stop(run, SIGTERM), 5022);
}
