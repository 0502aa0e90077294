/* Swarm written by hand, as the least that a frame can cost. Moving, one AVX2 pass animates, culls
 * and writes the instances, and stores nothing. Still, it draws four unchanged buffers. */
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
enum { GROUP_BLOCKS = (GROUP_SIZE / MATERIALS + LANES - 1) / LANES };
enum { MATERIAL_BLOCKS = GROUP_BLOCKS * GROUPS, BUFFER_BYTES = CUBES / MATERIALS * MATRIX_BYTES };

static const float CUBE_RADIUS = 0.8661F;

typedef __m256 lanes;

/* Eight cubes of one group and one material. */
typedef struct {
    lanes x, z, speed, phase, amplitude, spin;
    int group, used; /* `used` has a bit for each lane that holds a cube. */
} block;

typedef struct {
    block blocks[MATERIALS][MATERIAL_BLOCKS];
    float groups[GROUPS][MATRIX_FLOATS];
    vec4 planes[6];
    GLuint arrays[MATERIALS], instances[MATERIALS];
    GLsizei visible[MATERIALS];
    GLint colour;
    bool moving;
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

static GLsizei write_instances(const swarm *scene, int material, float time, float *start) {
    const lanes zero = _mm256_setzero_ps(), one = _mm256_set1_ps(1);
    float *out = start;
    for (int i = 0; i < MATERIAL_BLOCKS; i++) {
        const block *cubes = &scene->blocks[material][i];
        lanes turn = time * cubes->spin + cubes->phase, s = sine(turn), c = cosine(turn);
        lanes y = sine(time * cubes->speed + cubes->phase) * cubes->amplitude;
        lanes local[] = {c, zero, s, cubes->x, zero, one, zero, y, -s, zero, c, cubes->z};
        lanes world[MATRIX_FLOATS];
        compose(scene->groups[cubes->group], local, world);
        int mask = cull(scene, world) & cubes->used;
        if (mask) out = write_matrices(world, mask, out);
    }
    return (GLsizei)((out - start) / MATRIX_FLOATS);
}

static void draw_frame(void *state, int frame) {
    swarm *scene = state;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < MATERIALS; i++) {
        if (scene->moving || frame == 0) {
            float *out = glMapNamedBufferRange(scene->instances[i], 0, BUFFER_BYTES,
                                               GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
            scene->visible[i] = write_instances(scene, i, swarm_time(frame), out);
            glUnmapNamedBuffer(scene->instances[i]);
        }
        glBindVertexArray(scene->arrays[i]);
        glUniform3fv(scene->colour, 1, COLOURS[i]);
        glDrawElementsInstanced(GL_TRIANGLES, CUBE_INDICES, GL_UNSIGNED_SHORT, NULL,
                                scene->visible[i]);
    }
    glFinish();
}

static void place_group(swarm *scene, int group) {
    float matrix[] = {1, 0, 0, swarm_group_x(group), 0, 1, 0, 0, 0, 0, 1, swarm_group_z(group)};
    memcpy(scene->groups[group], matrix, sizeof matrix);
    for (int index = 0; index < GROUP_SIZE; index++) {
        swarm_cube cube = swarm_cube_at(group, index);
        int rank = index / MATERIALS, lane = rank % LANES;
        block *cubes = &scene->blocks[cube.material][group * GROUP_BLOCKS + rank / LANES];
        cubes->x[lane] = cube.x;
        cubes->z[lane] = cube.z;
        cubes->speed[lane] = cube.speed;
        cubes->phase[lane] = cube.phase;
        cubes->amplitude[lane] = cube.amplitude;
        cubes->spin[lane] = cube.spin;
        cubes->group = group;
        cubes->used |= 1 << lane;
    }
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
    glm_perspective(glm_rad(FOV_DEGREES), (float)WIDTH / HEIGHT, NEAR_PLANE, FAR_PLANE, camera);
    glm_lookat((float *)EYE, (float *)LOOK_AT, GLM_YUP, view);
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
        glNamedBufferData(scene->instances[i], BUFFER_BYTES, NULL, GL_STREAM_DRAW);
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

int main(int argc, char **argv) {
    static swarm scene;
    swarm_call call = swarm_read_call(argc, argv);
    scene.moving = call.moving;
    for (int group = 0; group < GROUPS; group++) place_group(&scene, group);
    open_context();
    use_program(&scene);
    make_buffers(&scene);

    bench_times times = bench_time(draw_frame, &scene, call.frames);
    int drawn = 0;
    for (int i = 0; i < MATERIALS; i++) drawn += scene.visible[i];
    BENCH_CHECK(glGetError() == GL_NO_ERROR);
    BENCH_CHECK(drawn > CUBES * 45 / 100 && drawn < CUBES * 55 / 100);
    bench_print(call.moving ? "floor moving" : "floor still", times, "ms/frame");
    return EXIT_SUCCESS;
}
