#include "render/gl/strokes.h"

#include "base/memory.h"
#include "render/gl/pass.h"

#include <cglm/cglm.h>
#include <stdlib.h>

static const char source[] = {
#include "render/gl/stroke.glsl.inc"
    0};

/* The locations in stroke.glsl. */
enum { PLACE, SHAPE, PAINT };

/* How a space is seen. */
typedef struct {
    mat4 to_clip;
    vec3 right, up;
} sight;

typedef struct {
    GLuint name;
    GLint to_clip, right, up, additive;
} stroke_program;

/* Fog takes its colour from the exposed sky. */
static keel_gl_features features_of(const keel_stroke *stroke, keel_gl_features lighting) {
    const keel_gl_features fog = KEEL_GL_HAS(FOG) | KEEL_GL_HAS(EXPOSED) |
                                 KEEL_GL_HAS(TONE_NEUTRAL) | KEEL_GL_HAS(TONE_FILMIC);
    keel_gl_features features = 0;
    if (stroke->brush.space == KEEL_SPACE_WORLD && lighting & KEEL_GL_HAS(FOG))
        features = lighting & fog;
    if (stroke->brush.texture.image) features |= KEEL_GL_HAS(TEXTURED);
    if (stroke->primitive == KEEL_PRIMITIVE_SPRITES) features |= KEEL_GL_HAS(SPRITES);
    return features;
}

static const stroke_program *program_for(keel_gl_strokes *strokes, keel_gl_features features,
                                         keel_diag *diag) {
    const stroke_program *known = keel_map_get(&strokes->programs, &features, sizeof features);
    if (known) return known;
    GLuint name = keel_gl_build_pass(source, features, diag);
    if (!name) return NULL;
    stroke_program made = {name, glGetUniformLocation(name, "to_clip"),
                           glGetUniformLocation(name, "right"), glGetUniformLocation(name, "up"),
                           glGetUniformLocation(name, "additive")};
    return keel_map_put(&strokes->programs, &features, sizeof features)->value =
               keel_copy(&made, sizeof made);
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
                 keel_gl_features lighting, keel_diag *diag) {
    const keel_brush *brush = &stroke->brush;
    const stroke_program *program = program_for(strokes, features_of(stroke, lighting), diag);
    if (!program) return false;
    sight seen = brush->space == KEEL_SPACE_SCREEN ? screen_sight(view) : world_sight(view);
    glUseProgram(program->name);
    glUniformMatrix4fv(program->to_clip, 1, GL_FALSE, seen.to_clip[0]);
    glUniform3fv(program->right, 1, seen.right);
    glUniform3fv(program->up, 1, seen.up);
    glUniform1f(program->additive, glm_clamp_zo(brush->additive));
    if (brush->space != KEEL_SPACE_WORLD) glDisable(GL_DEPTH_TEST); /* Those come last. */
    if (brush->clipped) set_clip(view, brush->clip);
    if (stroke->primitive == KEEL_PRIMITIVE_SPRITES) {
        draw_sprites(strokes, stroke);
    } else {
        glBindVertexArray(strokes->corner_array);
        glDrawArrays(stroke->primitive == KEEL_PRIMITIVE_LINES ? GL_LINES : GL_TRIANGLES,
                     (GLint)stroke->first, (GLsizei)stroke->count);
    }
    if (brush->clipped) glDisable(GL_SCISSOR_TEST);
    return true;
}

bool keel_gl_strokes_draw(keel_gl_strokes *strokes, const keel_view *view,
                          keel_gl_features lighting, keel_gl_uploads *uploads, uint64_t frame,
                          keel_diag *diag) {
    const keel_drawing *drawing = &view->drawing;
    if (!strokes->corners) make_buffers(strokes);
    send(strokes->corners, drawing->corners, drawing->corner_count * sizeof(keel_corner));
    send(strokes->sprites, drawing->sprites, drawing->sprite_count * sizeof(keel_sprite));
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    bool drawn = true;
    for (size_t i = 0; drawn && i < drawing->stroke_count; i++) {
        const keel_sampler *texture = &drawing->strokes[i].brush.texture;
        drawn = (!texture->image || keel_gl_bind_texture(uploads, texture, frame, diag)) &&
                draw(strokes, view, &drawing->strokes[i], lighting, diag);
    }
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
    return drawn;
}

void keel_gl_strokes_free(keel_gl_strokes *strokes) {
    for (size_t i = 0; i < strokes->programs.count; i++) {
        stroke_program *program = strokes->programs.entries[i].value;
        glDeleteProgram(program->name);
        free(program);
    }
    keel_map_free(&strokes->programs);
    glDeleteVertexArrays(2, (GLuint[]){strokes->corner_array, strokes->sprite_array});
    glDeleteBuffers(2, (GLuint[]){strokes->corners, strokes->sprites});
}
