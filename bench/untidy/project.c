#include "project.h"

#include "../peers/untidy.h"

#include "asset/builder.h"

#include <limits.h>
#include <sys/stat.h>

/* `animate` in peers/untidy_ogre.cpp has the same arithmetic. A capital stands for an angle that
 * grows at one of the actor's speeds. */
static const char *const paths[UNTIDY_PATHS] = {"cos(P), Y, sin(P)", "sin(P), Y, 0",
                                                "sin(P), Y, sin(2 * P)", "0, Y, 0",
                                                "cos(P) * sin(P / 4), Y, sin(P) * sin(P / 4)"};
static const char *const bobs[UNTIDY_BOBS] = {"sin(B)", "abs(sin(B))", "abs(fract(B / 4) * 2 - 1)",
                                              "clamp(2 * sin(B), -1, 1)", "sin(B) * cos(B / 3)"};
static const char *const turns[UNTIDY_TURNS] = {"0, degrees(T), 0", "20 * sin(T), 0, 0",
                                                "0, degrees(T), 15 * cos(T)",
                                                "10 * sin(T), degrees(T), 10 * cos(T)"};
static const char *const pulses[UNTIDY_PULSES] = {"1", "= 1 + sin(S) / 8"};

static FILE *create(const char *folder, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    BENCH_CHECK(file);
    return file;
}

static void write_expanded(FILE *file, const char *text, const untidy_actor *actor) {
    static const char angles[] = "PBTS";
    const float speeds[] = {actor->path_speed, actor->bob_speed, actor->turn_speed,
                            actor->pulse_speed};
    for (; *text; text++) {
        const char *angle = strchr(angles, *text);
        if (angle) {
            fprintf(file, "(time * %.9g + phase)", speeds[angle - angles]);
        } else if (*text == 'Y') {
            write_expanded(file, bobs[actor->bob], actor);
        } else {
            fputc(*text, file);
        }
    }
}

static void write_actor(FILE *file, int index) {
    untidy_actor actor = untidy_actor_at(index);
    const float *colour = COLOURS[actor.mesh % MATERIALS];
    fprintf(file,
            "  a%d:\n    params: {x: 0.0, z: 0.0, phase: 0.0}\n"
            "    model: {file: m%d.kmesh, material: {shading: vertex, color: [%g, %g, %g]}}\n"
            "    position: = vec3(x, 0, z) + %.9g * vec3(",
            index, actor.mesh, colour[0], colour[1], colour[2], actor.reach);
    write_expanded(file, paths[actor.path], &actor);
    fputs(")\n    rotation: = vec3(", file);
    write_expanded(file, turns[actor.turn], &actor);
    fputs(")\n    scale: ", file);
    write_expanded(file, pulses[actor.pulse], &actor);
    fputs("\n", file);
}

static void write_configs(FILE *file) {
    fputs("actor:\n", file);
    for (int i = 0; i < UNTIDY_ACTORS; i++) write_actor(file, i);
    fprintf(file,
            "scene:\n  Main:\n    background: [0, 0, 0]\n    children:\n"
            "      sun: {rotation: [-53, 37, 0], light: {type: directional}}\n"
            "      camera:\n"
            "        symbols: {angle: = time * %g, radius: %g}\n"
            "        position: = vec3(radius * sin(angle), %g, radius * cos(angle))\n"
            "        camera: {fov: %g, near: %g, far: %g, look_at: [0, 0, 0]}\n",
            UNTIDY_ORBIT_SPEED, UNTIDY_ORBIT, UNTIDY_ALTITUDE, FOV_DEGREES, NEAR_PLANE, UNTIDY_FAR);
    BENCH_CHECK(fclose(file) == 0);
}

static keel_bytes *encode(const untidy_mesh *shape) {
    keel_vertex vertices[UNTIDY_MOST_VERTICES];
    uint32_t indices[UNTIDY_MOST_VERTICES];
    size_t count = (size_t)shape->count;
    for (uint32_t i = 0; i < count; i++) {
        const float *at = shape->vertices[i].position, *normal = shape->vertices[i].normal;
        vertices[i] =
            (keel_vertex){{at[0], at[1], at[2]}, {normal[0], normal[1], normal[2]}, {0, 0}};
        indices[i] = i;
    }
    keel_builder builder = {0};
    keel_block_node node = {keel_builder_text(&builder, ""), KEEL_BLOCK_NONE, KEEL_IDENTITY_AFFINE};
    KEEL_PUSH(builder.nodes, node);
    keel_block_mesh mesh = {0};
    mesh.vertices = keel_builder_store(&builder, vertices, count, sizeof *vertices);
    mesh.indices = keel_builder_store(&builder, indices, count, sizeof *indices);
    KEEL_PUSH(builder.meshes, mesh);
    keel_block_material material = keel_builder_plain_material(&builder, "plain");
    KEEL_PUSH(builder.materials, material);
    KEEL_PUSH(builder.parts, (keel_block_part){0});
    return keel_builder_finish(&builder);
}

static void write_mesh(const char *folder, int index) {
    untidy_mesh shape = untidy_mesh_at(index);
    keel_bytes *bytes = encode(&shape);
    char name[32];
    snprintf(name, sizeof name, "m%d.kmesh", index);
    FILE *file = create(folder, name);
    BENCH_CHECK(fwrite(bytes->data, 1, bytes->size, file) == bytes->size && fclose(file) == 0);
    keel_release(bytes);
}

void untidy_write_project(const char *folder) {
    char configs[PATH_MAX];
    snprintf(configs, sizeof configs, "%s/config", folder);
    BENCH_CHECK(mkdir(configs, S_IRWXU) == 0);
    write_configs(create(folder, "config/untidy.yaml"));
    FILE *settings = create(folder, "keel.yaml");
    fprintf(settings, "window: {width: %d, height: %d}\n", WIDTH, HEIGHT);
    BENCH_CHECK(fclose(settings) == 0);
    for (int i = 0; i < UNTIDY_MESHES; i++) write_mesh(folder, i);
}
