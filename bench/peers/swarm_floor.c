/* Swarm written by hand in AVX2, as the least that a frame can cost.
 *   staged  does what any engine must: it stores each cube's position and quaternion, then its
 *           world matrix, and then culls those and writes the instances.
 *   fused   does it all in one pass, and stores nothing. */
#include "swarm.h"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <cglm/cglm.h>
#include <immintrin.h>
#include <stddef.h>

enum { LANES = 8, MATRIX_FLOATS = 12, MATRIX_BYTES = MATRIX_FLOATS * sizeof(float) };

static const char *const MODES[] = {"staged", "fused", NULL};
static const float CUBE_RADIUS = 0.8661F;

typedef __m256 lanes;

/* A block is eight cubes of one group and one material. Each of these holds a side of one. */
typedef struct {
    lanes x, z, speed, phase, amplitude, spin;
} motion;

typedef struct {
    lanes position[3], quaternion[4], scale[3];
} pose;

typedef struct {
    lanes cells[MATRIX_FLOATS];
} matrix;

typedef struct {
    int group, used; /* `used` has a bit for each lane that holds a cube. */
} membership;

typedef struct {
    swarm_layout layout;
    int group_blocks, material_blocks; /* Blocks are in order of material, and then of group. */
    motion *motions;
    pose *poses;
    matrix *worlds;
    membership *members;
    float groups[GROUPS][MATRIX_FLOATS];
    vec4 planes[6];
    GLuint arrays[MATERIALS], instances[MATERIALS];
    GLsizeiptr buffer_bytes;
    GLsizei visible[MATERIALS];
    GLint colour;
    bool staged;
} swarm;

/* Takes whole half turns off an angle, and gives the sign bit that they are worth. */
static inline lanes reduce(lanes angle, lanes *sign) {
    __m256i half_turns = _mm256_cvtps_epi32(angle * 0.318309886F);
    lanes count = _mm256_cvtepi32_ps(half_turns);
    *sign = _mm256_castsi256_ps(_mm256_slli_epi32(half_turns, 31));
    return angle - count * 3.14159274F + count * 8.742278e-8F;
}

static inline lanes sine(lanes angle) {
    lanes sign, x = reduce(angle, &sign), q = x * x;
    lanes series = ((q * (-1.F / 39916800.F) + 1.F / 362880) * q - 1.F / 5040) * q + 1.F / 120;
    return _mm256_xor_ps(x + x * q * (series * q - 1.F / 6), sign);
}

static inline lanes cosine(lanes angle) {
    lanes sign, x = reduce(angle, &sign), q = x * x;
    lanes series = ((q * (-1.F / 3628800) + 1.F / 40320) * q - 1.F / 720) * q + 1.F / 24;
    return _mm256_xor_ps(1.F + q * (series * q - 0.5F), sign);
}

/* All three are 3x4 and row-major. */
static inline void compose(const float *parent, const lanes *local, lanes *world) {
    for (int row = 0; row < 3; row++, parent += 4, world += 4) {
        for (int i = 0; i < 4; i++) {
            world[i] = parent[0] * local[i] + parent[1] * local[4 + i] + parent[2] * local[8 + i];
        }
        world[3] += parent[3];
    }
}

/* A bit for each lane whose bounding sphere is in view. */
static inline int cull(const swarm *scene, const lanes *world) {
    lanes nearest = _mm256_set1_ps(INFINITY);
    for (int i = 0; i < 6; i++) {
        const float *plane = scene->planes[i];
        lanes distance = world[3] * plane[0] + world[7] * plane[1] + world[11] * plane[2];
        nearest = _mm256_min_ps(nearest, distance + plane[3]);
    }
    return ~_mm256_movemask_ps(nearest + CUBE_RADIUS);
}

/* Transposes the lanes of `mask` into one matrix each. */
static inline float *write_matrices(const lanes *world, int mask, float *out) {
    union {
        lanes pairs[4];
        __m128 cubes[LANES];
    } rows[3];
    for (int row = 0; row < 3; row++, world += 4) {
        lanes a = _mm256_unpacklo_ps(world[0], world[1]),
              b = _mm256_unpackhi_ps(world[0], world[1]);
        lanes c = _mm256_unpacklo_ps(world[2], world[3]),
              d = _mm256_unpackhi_ps(world[2], world[3]);
        rows[row].pairs[0] = _mm256_shuffle_ps(a, c, 0x44);
        rows[row].pairs[1] = _mm256_shuffle_ps(a, c, 0xee);
        rows[row].pairs[2] = _mm256_shuffle_ps(b, d, 0x44);
        rows[row].pairs[3] = _mm256_shuffle_ps(b, d, 0xee);
    }
    for (; mask; mask &= mask - 1) {
        int lane = __builtin_ctz((unsigned)mask);
        for (int row = 0; row < 3; row++, out += 4) {
            _mm_storeu_ps(out, rows[row].cubes[lane % 4 * 2 + lane / 4]);
        }
    }
    return out;
}

static inline float *write_visible(const swarm *scene, int block, const lanes *world, float *out) {
    int mask = cull(scene, world) & scene->members[block].used;
    return mask ? write_matrices(world, mask, out) : out;
}

static float *write_fused(const swarm *scene, int first, float time, float *out) {
    const lanes zero = _mm256_setzero_ps(), one = _mm256_set1_ps(1);
    for (int i = first, end = first + scene->material_blocks; i < end; i++) {
        const motion *cubes = &scene->motions[i];
        lanes turn = time * cubes->spin + cubes->phase, s = sine(turn), c = cosine(turn);
        lanes y = sine(time * cubes->speed + cubes->phase) * cubes->amplitude;
        lanes local[] = {c, zero, s, cubes->x, zero, one, zero, y, -s, zero, c, cubes->z};
        lanes world[MATRIX_FLOATS];
        compose(scene->groups[scene->members[i].group], local, world);
        out = write_visible(scene, i, world, out);
    }
    return out;
}

static void store_poses(const swarm *scene, float time) {
    const motion *cubes = scene->motions, *end = cubes + (size_t)scene->material_blocks * MATERIALS;
    for (pose *to = scene->poses; cubes < end; cubes++, to++) {
        lanes half_turn = (time * cubes->spin + cubes->phase) * 0.5F;
        to->position[1] = sine(time * cubes->speed + cubes->phase) * cubes->amplitude;
        to->quaternion[0] = to->quaternion[2] = _mm256_setzero_ps();
        to->quaternion[1] = sine(half_turn);
        to->quaternion[3] = cosine(half_turn);
    }
}

static void store_worlds(const swarm *scene) {
    for (int i = 0, end = scene->material_blocks * MATERIALS; i < end; i++) {
        const pose *from = &scene->poses[i];
        const lanes *at = from->position, *q = from->quaternion, *size = from->scale;
        lanes x = q[0], y = q[1], z = q[2], w = q[3];
        lanes local[] = {(1 - 2 * (y * y + z * z)) * size[0], 2 * (x * y - w * z) * size[1],
                         2 * (x * z + w * y) * size[2],       at[0],
                         2 * (x * y + w * z) * size[0],       (1 - 2 * (x * x + z * z)) * size[1],
                         2 * (y * z - w * x) * size[2],       at[1],
                         2 * (x * z - w * y) * size[0],       2 * (y * z + w * x) * size[1],
                         (1 - 2 * (x * x + y * y)) * size[2], at[2]};
        compose(scene->groups[scene->members[i].group], local, scene->worlds[i].cells);
    }
}

static float *write_staged(const swarm *scene, int first, float *out) {
    for (int i = first, end = first + scene->material_blocks; i < end; i++)
        out = write_visible(scene, i, scene->worlds[i].cells, out);
    return out;
}

static void draw_frame(void *state, int frame) {
    swarm *scene = state;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (scene->staged) {
        store_poses(scene, swarm_time(frame));
        store_worlds(scene);
    }
    for (int i = 0; i < MATERIALS; i++) {
        float *start = glMapNamedBufferRange(scene->instances[i], 0, scene->buffer_bytes,
                                             GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
        int first = i * scene->material_blocks;
        float *end = scene->staged ? write_staged(scene, first, start)
                                   : write_fused(scene, first, swarm_time(frame), start);
        scene->visible[i] = (GLsizei)((end - start) / MATRIX_FLOATS);
        glUnmapNamedBuffer(scene->instances[i]);
        glBindVertexArray(scene->arrays[i]);
        glUniform3fv(scene->colour, 1, COLOURS[i]);
        glDrawElementsInstanced(GL_TRIANGLES, CUBE_INDICES, GL_UNSIGNED_SHORT, NULL,
                                scene->visible[i]);
    }
    glFinish();
}

static void place_group(swarm *scene, int group) {
    const swarm_layout *layout = &scene->layout;
    float x = swarm_group_x(layout, group), z = swarm_group_z(layout, group);
    float cells[] = {1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, z};
    memcpy(scene->groups[group], cells, sizeof cells);
    for (int index = 0; index < layout->group_size; index++) {
        swarm_cube cube = swarm_cube_at(layout, group, index);
        int rank = index / MATERIALS, lane = rank % LANES;
        int block =
            cube.material * scene->material_blocks + group * scene->group_blocks + rank / LANES;
        motion *cubes = &scene->motions[block];
        pose *at = &scene->poses[block];
        at->position[0][lane] = cubes->x[lane] = cube.x;
        at->position[2][lane] = cubes->z[lane] = cube.z;
        for (int axis = 0; axis < 3; axis++) at->scale[axis][lane] = 1;
        cubes->speed[lane] = cube.speed;
        cubes->phase[lane] = cube.phase;
        cubes->amplitude[lane] = cube.amplitude;
        cubes->spin[lane] = cube.spin;
        scene->members[block].group = group;
        scene->members[block].used |= 1 << lane;
    }
}

/* Zeroed, and kept until the program ends. */
static void *for_each_block(const swarm *scene, size_t size) {
    enum { CACHE_LINE = 64 };
    size_t lines = size * (size_t)scene->material_blocks * MATERIALS / CACHE_LINE + 1;
    void *memory = aligned_alloc(CACHE_LINE, lines * CACHE_LINE);
    BENCH_CHECK(memory);
    return memset(memory, 0, lines * CACHE_LINE);
}

static void place_cubes(swarm *scene, int cubes) {
    scene->layout = swarm_lay_out(cubes);
    scene->group_blocks = (scene->layout.group_size / MATERIALS + LANES - 1) / LANES;
    scene->material_blocks = scene->group_blocks * GROUPS;
    scene->buffer_bytes = (GLsizeiptr)(cubes / MATERIALS) * MATRIX_BYTES;
    scene->motions = for_each_block(scene, sizeof(motion));
    scene->poses = for_each_block(scene, sizeof(pose));
    scene->worlds = for_each_block(scene, sizeof(matrix));
    scene->members = for_each_block(scene, sizeof(membership));
    for (int group = 0; group < GROUPS; group++) place_group(scene, group);
}

static void open_context(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    BENCH_CHECK(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    BENCH_CHECK(eglChooseConfig(display, wanted, &config, 1, &count) && count);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    BENCH_CHECK(eglMakeCurrent(display, surface, surface, context));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void use_program(swarm *scene) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER,
                  VERTEX_SHADER("layout(location = 0) in vec4 vertex;\n"
                                "layout(location = 1) in vec3 normal;\n"
                                "layout(location = 2) in mat3x4 world;\n",
                                "world"));
    attach_shader(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(program);
    glUseProgram(program);
    scene->colour = glGetUniformLocation(program, "colour");

    mat4 camera, view;
    glm_perspective(glm_rad(FOV_DEGREES), (float)WIDTH / HEIGHT, NEAR_PLANE,
                    scene->layout.far_plane, camera);
    glm_lookat(scene->layout.eye, scene->layout.look_at, GLM_YUP, view);
    glm_mat4_mul(camera, view, camera);
    glm_frustum_planes(camera, scene->planes);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE, camera[0]);
}

static void add_attribute(GLuint index, GLint floats, GLuint binding, size_t offset) {
    glVertexAttribFormat(index, floats, GL_FLOAT, GL_FALSE, (GLuint)offset);
    glVertexAttribBinding(index, binding);
    glEnableVertexAttribArray(index);
}

static void make_buffers(swarm *scene) {
    enum { PER_VERTEX, PER_INSTANCE };
    swarm_mesh mesh = swarm_cube_mesh();
    GLuint vertices, indices;
    glCreateBuffers(1, &vertices);
    glCreateBuffers(1, &indices);
    glNamedBufferData(vertices, sizeof mesh.vertices, mesh.vertices, GL_STATIC_DRAW);
    glNamedBufferData(indices, sizeof mesh.indices, mesh.indices, GL_STATIC_DRAW);
    glCreateBuffers(MATERIALS, scene->instances);
    glCreateVertexArrays(MATERIALS, scene->arrays);
    for (int i = 0; i < MATERIALS; i++) {
        glNamedBufferData(scene->instances[i], scene->buffer_bytes, NULL, GL_STREAM_DRAW);
        glBindVertexArray(scene->arrays[i]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        glBindVertexBuffer(PER_VERTEX, vertices, 0, sizeof(swarm_vertex));
        glBindVertexBuffer(PER_INSTANCE, scene->instances[i], 0, MATRIX_BYTES);
        glVertexBindingDivisor(PER_INSTANCE, 1);
        add_attribute(0, 3, PER_VERTEX, offsetof(swarm_vertex, position));
        add_attribute(1, 3, PER_VERTEX, offsetof(swarm_vertex, normal));
        for (GLuint row = 0; row < 3; row++) {
            add_attribute(2 + row, 4, PER_INSTANCE, row * sizeof(vec4));
        }
    }
}

static void save_picture(const char *path) {
    static uint8_t pixels[WIDTH * HEIGHT * 3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    bench_save_picture(path, pixels, WIDTH, HEIGHT, true);
}

int main(int argc, char **argv) {
    static swarm scene;
    swarm_call call = swarm_read_call(argc, argv, MODES);
    scene.staged = swarm_mode_is(&call, "staged");
    place_cubes(&scene, call.cubes);
    open_context();
    use_program(&scene);
    make_buffers(&scene);

    bench_times times = bench_time(draw_frame, &scene, call.frames);
    size_t drawn = 0;
    for (int i = 0; i < MATERIALS; i++) drawn += (size_t)scene.visible[i];
    BENCH_CHECK(glGetError() == GL_NO_ERROR);
    swarm_check_drawn(&call, drawn);
    bench_print(call.mode, times, "ms/frame");
    if (call.picture) save_picture(call.picture);
    return EXIT_SUCCESS;
}
