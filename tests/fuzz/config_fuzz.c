/* An input is a project: config/main.yaml, and then a file for each line like `#> keel.yaml`. Any
 * image, sound, shader or .kmesh that it names exists. */
#include "fuzz/text.h"
#include "fuzz/text_mutator.h"

#include "app/app.h"
#include "config/resolved.h"

/* A project that honestly takes long, such as one with a million nodes, is not built in full. */
enum { MOST_FILES = 24, MOST_REPEATS = 10, MOST_SETTINGS = 2000, FRAMES = 2 };

typedef struct {
    keel_memory_file files[MOST_FILES];
    size_t count;
    keel_arena arena;
} project_files;

static struct asset {
    const char *extension, *sample;
    const void *bytes;
    size_t size;
} assets[] = {{.extension = ".png", "examples/harbour/textures/plain.png"},
              {.extension = ".ogg", "examples/ducks/sounds/berry.ogg"},
              {.extension = ".glsl", "examples/harbour/shaders/cloth.glsl"},
              {.extension = ".kmesh", "tests/import/samples/banner-1.kmesh"}};

static void seed_example(const char *path, const uint8_t *bytes, size_t size) {
    const char *folder = test_format("%.*s", (int)(strstr(path, "/config/") - path), path);
    fuzz_seed_text(test_format("%.*s" FUZZ_FILE_MARK "keel.yaml\n%s", (int)size, bytes,
                               test_read(folder, "keel.yaml")));
}

static void seed_sample(const char *text) {
    fuzz_seed_text(strstr(text, "kind: ") ? test_format(FUZZ_FILE_MARK "a.yaml\n%s", text) : text);
}

void fuzz_seeds(void) {
    fuzz_each_file("examples/{campfire,coins,ducks,harbour,maze,menus,sweep}/config/*",
                   seed_example);
    fuzz_each_yaml_sample(seed_sample);
    fuzz_seed_text(
        FUZZ_FILE_MARK
        "config/a.json\n{\"scene\": {\"Main\": {\"model\": \"m/a.yaml\"}}}" FUZZ_FILE_MARK
        "m/a.yaml\nkind: model\nfile: a.kmesh" FUZZ_FILE_MARK
        "keel.yaml\nmounts: [mod]\nsymbols: {a: &a 1, b: *a, c: = a + b}" FUZZ_FILE_MARK
        "mod/config/b.yaml\nmaterial: {A: &m {texture: a.png}, B: {<<: *m}}");
}

static void keep_asset(const char *path, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < KEEL_COUNT(assets); i++) {
        if (!keel_has_extension(path, assets[i].extension)) continue;
        assets[i].bytes = keel_copy(bytes, size);
        assets[i].size = size;
    }
}

static void add_file(project_files *into, const char *path, size_t path_size, const void *bytes,
                     size_t size) {
    if (into->count == MOST_FILES) return;
    into->files[into->count++] =
        (keel_memory_file){keel_arena_copy(&into->arena, path, path_size), bytes, size};
}

static void add_assets(project_files *into, const char *text, const struct asset *asset) {
    for (const char *at = text; (at = strstr(at, asset->extension)); at++) {
        const char *start = at;
        while (start > text && !strchr(" \n\"'[{,", start[-1])) start--;
        add_file(into, start, (size_t)(at - start) + strlen(asset->extension), asset->bytes,
                 asset->size);
    }
}

static keel_archive *archive_of(const uint8_t *bytes, size_t size) {
    project_files project = {0};
    const char *text = keel_arena_copy(&project.arena, bytes, size), *end = text + size;
    const char *path = "config/main.yaml";
    for (const char *at = text; at < end;) {
        const char *mark = memmem(at, (size_t)(end - at), FUZZ_FILE_MARK, strlen(FUZZ_FILE_MARK));
        add_file(&project, path, strcspn(path, "\n"), at, (size_t)((mark ? mark : end) - at));
        if (!mark) break;
        path = mark + strlen(FUZZ_FILE_MARK);
        at = path + strcspn(path, "\n");
    }
    for (size_t i = 0; i < KEEL_COUNT(assets); i++) add_assets(&project, text, &assets[i]);
    keel_archive *archive = keel_memory_archive_create(project.files, project.count);
    keel_arena_free(&project.arena);
    return archive;
}

static void weigh(const keel_setting *setting, size_t copies, size_t *weight) {
    const keel_setting *repeat = keel_setting_find(setting, "repeat");
    if (repeat) {
        bool is_few = repeat->value.type == KEEL_NUMBER && repeat->value.number >= 0 &&
                      repeat->value.number <= MOST_REPEATS;
        copies *= is_few ? (size_t)repeat->value.number : MOST_SETTINGS + 1;
    }
    *weight += copies;
    if (*weight > MOST_SETTINGS) return;
    if (setting->config) weigh(&setting->config->settings, copies, weight);
    for (size_t i = 0; i < setting->count; i++) weigh(&setting->items[i], copies, weight);
}

static void weigh_config(void *weight, const keel_config *config) {
    weigh(&config->settings, 1, weight);
}

static void require_places(const keel_diag *diag) {
    for (size_t i = 0; i < diag->count; i++) {
        const keel_message *message = &diag->messages[i];
        if (message->severity == KEEL_ERROR && !message->file)
            test_fail(__FILE__, __LINE__, "this names no file: %s", message->text);
    }
}

/* Returns whether it is sound, small and has a scene to start in. */
static bool check(keel_archive *files) {
    keel_diag diag = {0};
    keel_project *project = keel_project_open(
        &(keel_project_desc){.root = ".", .needs_no_project = true, .files = files}, &diag);
    bool good = project && !diag.errors, is_playable = false;
    if (project) {
        good &= keel_configs_check(project->configs, &diag);
        size_t weight = 0;
        keel_configs_visit(project->configs, weigh_config, &weight);
        bool is_small = good && weight <= MOST_SETTINGS;
        good &= keel_project_check_scenes(project, &(keel_check_desc){.thorough = is_small}, &diag);
        const keel_config *scene = good && is_small
                                       ? keel_configs_get(project->configs, "scene",
                                                          project->settings->scene, NULL, 0, NULL)
                                       : NULL;
        is_playable = scene != NULL;
        keel_release(scene);
    }
    keel_project_close(project);
    require_places(&diag);
    return fuzz_explained(good, &diag) && is_playable;
}

static void play(keel_archive *files) {
    keel_diag diag = {0};
    keel_app *app = keel_app_create_over(
        &(keel_app_desc){.renderer = "null", .threads = 1, .diag = &diag}, files);
    fuzz_explained(app, &diag);
    for (int i = 0; app && i < FRAMES; i++) keel_loop_advance(app->loop);
    keel_app_destroy(app);
    keel_diag_clear(&diag);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_mute();
    for (size_t i = 0; i < KEEL_COUNT(assets); i++) {
        if (!assets[i].bytes) require(fuzz_each_file(assets[i].sample, keep_asset));
    }
    keel_archive *files = archive_of(bytes, size);
    if (check(files)) play(files);
    keel_release(files);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return fuzz_mutate_yaml(bytes, size, room, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed) {
    return fuzz_cross_yaml(bytes, size, other, other_size, out, room, seed);
}
