#include "render/gl/strokes.h"

#include "base/diag.h"
#include "base/memory.h"
#include "render/gl/bindings.h"
#include "render/gl/dialect.h"

#include <cglm/cglm.h>

static const char common_source[] = {
#include "render/gl/common.glsl.inc"
    0};
static const char fog_source[] = {
#include "render/gl/fog.glsl.inc"
    0};
static const char vertex_source[] = {
#include "render/gl/stroke_vertex.glsl.inc"
    0};
static const char fragment_source[] = {
#include "render/gl/stroke_fragment.glsl.inc"
    0};

/* The locations in stroke_vertex.glsl. */
enum { PLACE, SHAPE, PAINT };

/* How a space is seen. */
typedef struct {
    mat4 to_clip;
    vec3 right, up;
} sight;

static void attach(GLuint program, GLenum stage, const char *switches, const char *source) {
    const char *parts[] = {keel_gl_shader_start(), switches, common_source, fog_source, source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, KEEL_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static bool build(keel_gl_stroke_program *program, bool sprites, bool textured, keel_diag *diag) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "precision highp float;\nprecision highp int;\n#define TABLE_WIDTH 1\n"
                   "#define SPRITES %d\n#define TEXTURED %d\n",
                   sprites, textured);
    GLuint name = glCreateProgram();
    attach(name, GL_VERTEX_SHADER, text, vertex_source);
    attach(name, GL_FRAGMENT_SHADER, text, fragment_source);
    glLinkProgram(name);
    GLint linked = 0;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(name, sizeof text, NULL, text);
        glDeleteProgram(name);
        return KEEL_FAIL(diag, KEEL_NOWHERE, "the graphics driver refused a shader: %s", text);
    }
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "image"), KEEL_GL_UNIT_IMAGE);
    *program = (keel_gl_stroke_program){name,
                                        glGetUniformLocation(name, "to_clip"),
                                        glGetUniformLocation(name, "right"),
                                        glGetUniformLocation(name, "up"),
                                        glGetUniformLocation(name, "additive"),
                                        glGetUniformLocation(name, "fog_shape"),
                                        glGetUniformLocation(name, "eye")};
    return true;
}

static void point_at(GLuint input, GLint count, GLsizei stride, size_t offset) {
    glEnableVertexAttribArray(input);
    GLenum type = input == PAINT ? GL_UNSIGNED_BYTE : GL_FLOAT;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer. */
    glVertexAttribPointer(input, count, type, input == PAINT, stride, (const void *)offset);
}

static void make_buffers(keel_gl_strokes *strokes) {
    glGenBuffers(1, &strokes->corners);
    glGenBuffers(1, &strokes->sprites);
    glGenVertexArrays(1, &strokes->corner_array);
    glGenVertexArrays(1, &strokes->sprite_array);
    glBindVertexArray(strokes->corner_array);
    glBindBuffer(GL_ARRAY_BUFFER, strokes->corners);
    point_at(PLACE, 3, sizeof(keel_corner), offsetof(keel_corner, position));
    point_at(SHAPE, 2, sizeof(keel_corner), offsetof(keel_corner, uv));
    point_at(PAINT, 4, sizeof(keel_corner), offsetof(keel_corner, color));
    glBindVertexArray(strokes->sprite_array);
    for (GLuint input = PLACE; input <= PAINT; input++) glVertexAttribDivisor(input, 1);
}

static void send(GLuint buffer, const void *items, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, items, GL_STREAM_DRAW);
}

static sight world_sight(const keel_view *view) {
    const float(*m)[4] = view->view_projection;
    sight made = {.right = {m[0][0], m[1][0], m[2][0]}, .up = {m[0][1], m[1][1], m[2][1]}};
    memcpy(made.to_clip, m, sizeof made.to_clip);
    glm_vec3_normalize(made.right);
    glm_vec3_normalize(made.up);
    return made;
}

static sight screen_sight(const keel_view *view) {
    sight made = {.right = {1, 0, 0}, .up = {0, -1, 0}};
    glm_ortho(0, (float)view->width, (float)view->height, 0, -1, 1, made.to_clip);
    return made;
}

static GLint edge(float at, uint32_t side) {
    return (GLint)lrintf(fminf(fmaxf(at, 0), (float)side));
}

static void set_clip(const keel_view *view, keel_rect clip) {
    GLint left = edge(clip.x, view->width), right = edge(clip.x + clip.width, view->width);
    GLint top = edge(clip.y, view->height), bottom = edge(clip.y + clip.height, view->height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, (GLint)view->height - bottom, KEEL_MAX(right - left, 0),
              KEEL_MAX(bottom - top, 0));
}

/* With no base instance in OpenGL ES, the inputs are moved to a stroke's first sprite. */
static void draw_sprites(const keel_gl_strokes *strokes, const keel_stroke *stroke) {
    size_t start = stroke->first * sizeof(keel_sprite);
    glBindVertexArray(strokes->sprite_array);
    glBindBuffer(GL_ARRAY_BUFFER, strokes->sprites);
    point_at(PLACE, 4, sizeof(keel_sprite), start + offsetof(keel_sprite, position));
    point_at(SHAPE, 4, sizeof(keel_sprite), start + offsetof(keel_sprite, stretch));
    point_at(PAINT, 4, sizeof(keel_sprite), start + offsetof(keel_sprite, color));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)stroke->count);
}

static bool draw(keel_gl_strokes *strokes, const keel_view *view, const keel_stroke *stroke,
                 keel_diag *diag) {
    const keel_brush *brush = &stroke->brush;
    bool sprites = stroke->primitive == KEEL_SPRITES, textured = brush->texture.image;
    keel_gl_stroke_program *program = &strokes->programs[sprites][textured];
    if (!program->name && !build(program, sprites, textured, diag)) return false;
    sight seen = brush->space == KEEL_ON_SCREEN ? screen_sight(view) : world_sight(view);
    glUseProgram(program->name);
    glUniformMatrix4fv(program->to_clip, 1, GL_FALSE, seen.to_clip[0]);
    glUniform3fv(program->right, 1, seen.right);
    glUniform3fv(program->up, 1, seen.up);
    glUniform1f(program->additive, glm_clamp_zo(brush->additive));
    keel_view_fog fog =
        view->fog && brush->space == KEEL_IN_WORLD ? *view->fog : (keel_view_fog){0};
    glUniform3f(program->fog_shape, fog.start, fog.density, fog.thinning);
    glUniform3f(program->eye, view->eye.x, view->eye.y, view->eye.z);
    if (brush->space != KEEL_IN_WORLD) glDisable(GL_DEPTH_TEST); /* Those come last. */
    if (brush->clipped) set_clip(view, brush->clip);
    if (sprites) {
        draw_sprites(strokes, stroke);
    } else {
        glBindVertexArray(strokes->corner_array);
        glDrawArrays(stroke->primitive == KEEL_LINES ? GL_LINES : GL_TRIANGLES,
                     (GLint)stroke->first, (GLsizei)stroke->count);
    }
    if (brush->clipped) glDisable(GL_SCISSOR_TEST);
    return true;
}

bool keel_gl_strokes_draw(keel_gl_strokes *strokes, const keel_view *view, keel_gl_uploads *uploads,
                          uint64_t frame, keel_diag *diag) {
    const keel_drawing *drawing = &view->drawing;
    if (!strokes->corners) make_buffers(strokes);
    send(strokes->corners, drawing->corners, drawing->corner_count * sizeof(keel_corner));
    send(strokes->sprites, drawing->sprites, drawing->sprite_count * sizeof(keel_sprite));
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    bool drawn = true;
    for (size_t i = 0; drawn && i < drawing->stroke_count; i++) {
        const keel_sampler *texture = &drawing->strokes[i].brush.texture;
        drawn = (!texture->image || keel_gl_bind_texture(uploads, texture, frame, diag)) &&
                draw(strokes, view, &drawing->strokes[i], diag);
    }
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
    return drawn;
}

void keel_gl_strokes_free(keel_gl_strokes *strokes) {
    for (int i = 0; i < 4; i++) glDeleteProgram(strokes->programs[i / 2][i % 2].name);
    glDeleteVertexArrays(2, (GLuint[]){strokes->corner_array, strokes->sprite_array});
    glDeleteBuffers(2, (GLuint[]){strokes->corners, strokes->sprites});
}
