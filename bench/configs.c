/* Loading and checking 10,000 configs against libyaml's bare parse of the same files, and reloading
 * one file of the 100 against that load. */
#include "bench.h"

#include <keel/config.h>

#include "base/text.h"

#include <uv.h>
#include <yaml.h>

enum { FILES = 100, PER_FILE = 100, MATERIALS = 8, SCALARS_PER_CONFIG = 13, RUNS = 25 };

typedef struct {
    float roughness;
} Material;

typedef struct {
    keel_vec3 position;
    float mass, friction;
    const Material *material;
    bool visible;
} Prop;

KEEL_TYPE(Material, KEEL_FIELD(roughness));
KEEL_TYPE(Prop, KEEL_FIELD(position), KEEL_FIELD(mass, .min = 0), KEEL_FIELD(friction),
          KEEL_REF(material, Material), KEEL_FIELD(visible));

typedef struct {
    char text[2048];
} path;

typedef struct {
    path root;
    keel_text files[FILES];
    keel_vfs *vfs;
} project;

/* File number FILES holds the base and the materials. */
static path name_of(int file) {
    path name;
    snprintf(name.text, sizeof name.text, "config/props_%d.yaml", file);
    return name;
}

static path inside(const project *p, const char *name) {
    path full;
    BENCH_CHECK(snprintf(full.text, sizeof full.text, "%s/%s", p->root.text, name) <
                (int)sizeof full.text);
    return full;
}

static void write_file(const project *p, int file, const keel_text *text) {
    FILE *stream = fopen(inside(p, name_of(file).text).text, "wb");
    BENCH_CHECK(stream && fputs(keel_text_get(text), stream) >= 0 && fclose(stream) == 0);
}

/* Every config of the file differs with `version`. */
static void write_props(project *p, int file, int version) {
    keel_text *text = &p->files[file];
    keel_text_cut(text, 0);
    keel_text_add(text, "prop:\n");
    for (int i = file * PER_FILE; i < (file + 1) * PER_FILE; i++) {
        keel_text_format(text,
                         "  crate_%d:\n    use: props/crate\n    position: [%.2f, %.2f, %.2f]\n"
                         "    mass: %.1f\n    material: wood_%d\n    visible: true\n",
                         i, i * 37 % 9900 / 100.0, i * 53 % 900 / 100.0, i * 71 % 9900 / 100.0,
                         version + i % 500 / 10.0, i % MATERIALS);
    }
    write_file(p, file, text);
}

static void create_project(project *p) {
    uv_fs_t request;
    size_t size = sizeof p->root.text;
    BENCH_CHECK(uv_os_tmpdir(p->root.text, &size) == 0);
    BENCH_CHECK(uv_fs_mkdtemp(NULL, &request, inside(p, "keel-bench-XXXXXX").text, NULL) == 0);
    snprintf(p->root.text, sizeof p->root.text, "%s", request.path);
    uv_fs_req_cleanup(&request);
    BENCH_CHECK(uv_fs_mkdir(NULL, &request, inside(p, "config").text, 0700, NULL) == 0);
    uv_fs_req_cleanup(&request);

    keel_text shared = {0};
    keel_text_add(&shared, "prop: {props/crate: {friction: 0.4}}\nmaterial:\n");
    for (int i = 0; i < MATERIALS; i++) keel_text_format(&shared, "  wood_%d: {roughness: 1}\n", i);
    write_file(p, FILES, &shared);
    keel_text_free(&shared);
    for (int file = 0; file < FILES; file++) write_props(p, file, 0);
    p->vfs = keel_vfs_open(p->root.text, NULL);
    BENCH_CHECK(p->vfs);
}

static void remove_project(project *p) {
    keel_release(p->vfs);
    for (int file = 0; file <= FILES; file++) remove(inside(p, name_of(file).text).text);
    for (int file = 0; file < FILES; file++) keel_text_free(&p->files[file]);
    remove(inside(p, "config").text);
    remove(p->root.text);
}

/* From memory, and keeping nothing. */
static double time_parse(const project *p) {
    double start = bench_cpu_ms();
    for (const keel_text *text = p->files; text < p->files + FILES; text++) {
        yaml_parser_t parser;
        yaml_event_t event;
        int scalars = 0;
        BENCH_CHECK(yaml_parser_initialize(&parser));
        yaml_parser_set_input_string(&parser, (const unsigned char *)text->bytes, text->size);
        for (bool done = false; !done; yaml_event_delete(&event)) {
            BENCH_CHECK(yaml_parser_parse(&parser, &event));
            scalars += event.type == YAML_SCALAR_EVENT;
            done = event.type == YAML_STREAM_END_EVENT;
        }
        yaml_parser_delete(&parser);
        BENCH_CHECK(scalars == 1 + PER_FILE * SCALARS_PER_CONFIG);
    }
    return bench_cpu_ms() - start;
}

static void check_mass(keel_configs *configs, float mass) {
    const keel_config *config = keel_configs_get(configs, "prop", "crate_5000", NULL, 0, NULL);
    const Prop *prop = keel_config_data(config, KEEL_TYPE_OF(Prop));
    BENCH_CHECK(prop && prop->mass == mass && prop->friction == 0.4F &&
                prop->material->roughness > 0);
    keel_release(config);
}

typedef struct {
    double parse[RUNS], load[RUNS], reload[RUNS];
} samples;

static void time_keel(project *p, int run, samples *times) {
    double start = bench_cpu_ms();
    keel_configs *configs = keel_configs_create(&(keel_configs_desc){.vfs = p->vfs});
    keel_kind_desc prop = {.name = "prop", .type = KEEL_TYPE_OF(Prop)};
    keel_kind_desc material = {.name = "material", .type = KEEL_TYPE_OF(Material)};
    BENCH_CHECK(keel_configs_add_kind(configs, &prop, NULL) &&
                keel_configs_add_kind(configs, &material, NULL) &&
                keel_configs_check(configs, NULL));
    times->load[run] = bench_cpu_ms() - start;
    check_mass(configs, (float)run);

    write_props(p, FILES / 2, run + 1);
    path changed = name_of(FILES / 2);
    start = bench_cpu_ms();
    BENCH_CHECK(keel_configs_reload(configs, (const char *[]){changed.text}, 1, NULL));
    times->reload[run] = bench_cpu_ms() - start;
    check_mass(configs, (float)run + 1);
    keel_configs_destroy(configs);
}

static double report(const char *name, double *times) {
    qsort(times, RUNS, sizeof *times, bench_by_time);
    bench_print(name, (bench_times){times[0], times[RUNS / 2]}, "ms");
    return times[RUNS / 2];
}

int main(void) {
    project p = {0};
    samples times;
    create_project(&p);
    for (int run = 0; run < RUNS; run++) {
        times.parse[run] = time_parse(&p);
        time_keel(&p, run, &times);
    }
    remove_project(&p);
    double parse = report("libyaml events, 10,000 configs", times.parse);
    double load = report("load and check them", times.load);
    double reload = report("reload one file of 100", times.reload);
    bool met = bench_at_most("load / bare parse", load / parse, 3);
    met &= bench_at_most("reload / load", reload / load, 0.1);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
