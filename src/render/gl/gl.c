/* The render systems of OpenGL 3.3 and OpenGL ES 3.0. Each owns its context's state, and sets only
 * what changes. */
#include "base/array.h"
#include "base/diag.h"
#include "platform/context.h"
#include "render/gl/bindings.h"
#include "render/gl/dialect.h"
#include "render/gl/instances.h"
#include "render/gl/lighting.h"
#include "render/gl/programs.h"
#include "render/gl/strokes.h"
#include "render/gl/table.h"
#include "render/gl/target.h"
#include "render/system.h"

/* With no window to swap, nothing else stops frames from queueing up. */
enum { FRAMES_IN_FLIGHT = 2 };

typedef struct {
    bool culling, clockwise, blending;
} raster_state;

typedef struct {
    keel_window *window;
    keel_headless *headless; /* If there is no window. */
    uint32_t samples;

    keel_gl_programs programs;
    keel_gl_uploads uploads;
    keel_gl_strokes strokes;
    KEEL_ARRAY(keel_gl_target) targets;
    keel_gl_table values, poses;
    keel_gl_lighting lighting;
    GLsync fences[FRAMES_IN_FLIGHT];
    size_t next_fence;
    raster_state raster;

    /* Of the view being drawn. */
    uint64_t frame;
    keel_gl_target *target; /* NULL for a shadow map. */
    GLuint backdrop;        /* The program of a sky that is still to be drawn, or 0. */
} gl_renderer;

static bool enter(void *self, keel_diag *diag) {
    gl_renderer *gl = self;
    bool current = gl->window ? keel_window_make_current(gl->window)
                              : keel_headless_make_current(gl->headless);
    return current ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "the OpenGL context is lost, or another thread has it");
}

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

static void set_raster(gl_renderer *gl, raster_state wanted) {
    if (wanted.culling != gl->raster.culling) set_enabled(GL_CULL_FACE, wanted.culling);
    if (wanted.clockwise != gl->raster.clockwise) glFrontFace(wanted.clockwise ? GL_CW : GL_CCW);
    if (wanted.blending != gl->raster.blending) {
        set_enabled(GL_BLEND, wanted.blending);
        glDepthMask(!wanted.blending);
    }
    gl->raster = wanted;
}

static void *create(keel_window_kind kind, const keel_renderer_desc *desc, keel_diag *diag) {
    gl_renderer *gl = keel_alloc(1, sizeof *gl);
    gl->window = desc->window;
    gl->samples = desc->samples;
    if (!gl->window) gl->headless = keel_headless_create(kind, diag);
    if ((!gl->window && !gl->headless) || !enter(gl, diag)) {
        keel_headless_destroy(gl->headless);
        free(gl);
        return NULL;
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    keel_gl_convert_srgb(true);
    glDisable(GL_DITHER);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return gl;
}

static void *create_gl(const keel_renderer_desc *desc, keel_diag *diag) {
    return create(KEEL_WINDOW_GL, desc, diag);
}

static void *create_gles(const keel_renderer_desc *desc, keel_diag *diag) {
    return create(KEEL_WINDOW_GLES, desc, diag);
}

/* Leaves the context as it was found, since a window's outlives the renderer. */
static void destroy(void *self) {
    gl_renderer *gl = self;
    set_raster(gl, (raster_state){0});
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) glDeleteSync(gl->fences[i]);
    for (size_t i = 0; i < gl->targets.count; i++) keel_gl_target_clear(&gl->targets.items[i]);
    KEEL_ARRAY_FREE(gl->targets);
    keel_gl_strokes_free(&gl->strokes);
    keel_gl_uploads_free(&gl->uploads);
    keel_gl_programs_free(&gl->programs);
    keel_gl_table_free(&gl->values);
    keel_gl_table_free(&gl->poses);
    keel_gl_lighting_free(&gl->lighting);
    keel_headless_destroy(gl->headless);
    free(gl);
}

static keel_gl_target *find_target(gl_renderer *gl, uint32_t id) {
    for (size_t i = 0; i < gl->targets.count; i++) {
        if (gl->targets.items[i].id == id) return &gl->targets.items[i];
    }
    return NULL;
}

static bool begin_frame(void *self, const keel_draw_list *list, keel_diag *diag) {
    gl_renderer *gl = self;
    return keel_gl_shadows_prepare(&gl->lighting, list, diag) &&
           keel_gl_table_bind(&gl->values, &list->values, KEEL_GL_UNIT_VALUES, diag) &&
           keel_gl_table_bind(&gl->poses, &list->poses, KEEL_GL_UNIT_POSES, diag);
}

static bool begin_picture(gl_renderer *gl, const keel_view *view, keel_diag *diag) {
    if (!find_target(gl, view->target))
        KEEL_PUSH(gl->targets, (keel_gl_target){.id = view->target});
    gl->target = find_target(gl, view->target);
    gl->target->last_used = gl->frame;
    if (!keel_gl_target_bind(gl->target, (keel_size){view->width, view->height}, gl->samples, diag))
        return false;
    keel_vec4 background = keel_gl_linear(view->background, 1);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!view->sky || !view->sky->backdrop) return true;
    gl->programs.in_use = NULL;
    gl->backdrop = keel_gl_backdrop_program(&gl->lighting, diag);
    return gl->backdrop != 0;
}

/* The sky waits for all that is solid, so that it is worked out only where it shows. */
static void draw_backdrop(gl_renderer *gl) {
    if (!gl->backdrop) return;
    set_raster(gl, (raster_state){.culling = true});
    keel_gl_draw_backdrop(&gl->lighting, gl->backdrop);
    gl->programs.in_use = NULL;
    gl->backdrop = 0;
}

static bool begin_view(void *self, const keel_view *view, uint64_t frame, keel_diag *diag) {
    gl_renderer *gl = self;
    gl->frame = frame;
    gl->target = NULL;
    gl->backdrop = 0;
    set_raster(gl, (raster_state){.culling = true}); /* Depth is cleared only if it is writable. */
    if (!keel_gl_lighting_send(&gl->lighting, view, diag)) return false;
    if (!keel_is_shadow_view(view)) return begin_picture(gl, view, diag);
    keel_gl_shadow_begin(&gl->lighting, view);
    return true;
}

static bool draw(void *self, const keel_batch *batch, void *buffer, size_t count, keel_diag *diag) {
    gl_renderer *gl = self;
    const keel_surface *surface = &batch->surface;
    if (surface->alpha == KEEL_ALPHA_BLEND) draw_backdrop(gl);
    keel_gl_upload *mesh = keel_gl_mesh(&gl->uploads, batch, gl->frame, diag);
    if (!mesh || !keel_gl_use_program(&gl->programs, batch, gl->lighting.features, diag))
        return false;
    if (!keel_gl_bind_maps(&gl->uploads, batch, gl->frame, diag)) return false;
    set_raster(gl, (raster_state){.culling = gl->target && !surface->double_sided,
                                  .clockwise = batch->mirrored,
                                  .blending = surface->alpha == KEEL_ALPHA_BLEND});
    keel_gl_bind_instances(buffer, mesh);
    if (batch->mesh->deformer && !keel_gl_bind_deformer(&mesh->deformer, batch->mesh, diag))
        return false;
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)batch->mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)count);
    return true;
}

static bool draw_strokes(void *self, const keel_view *view, keel_diag *diag) {
    gl_renderer *gl = self;
    draw_backdrop(gl);
    set_raster(gl, (raster_state){.blending = true});
    gl->programs.in_use = NULL;
    return keel_gl_strokes_draw(&gl->strokes, view, gl->lighting.features, &gl->uploads, gl->frame,
                                diag);
}

static void end_view(void *self) {
    gl_renderer *gl = self;
    draw_backdrop(gl);
    if (gl->target) {
        keel_gl_target_resolve(gl->target);
    } else {
        keel_gl_shadow_end();
    }
}

static void limit_queue(gl_renderer *gl) {
    GLsync *oldest = &gl->fences[gl->next_fence++ % FRAMES_IN_FLIGHT];
    if (*oldest) glClientWaitSync(*oldest, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(*oldest);
    *oldest = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

static void end_frame(void *self) {
    gl_renderer *gl = self;
    const keel_gl_target *picture = find_target(gl, 0);
    if (gl->window && picture && picture->drawn) {
        keel_gl_target_show(picture, keel_window_size(gl->window));
        keel_window_present(gl->window);
    } else {
        limit_queue(gl);
    }
}

static void sweep(void *self, uint64_t frame) {
    gl_renderer *gl = self;
    keel_gl_uploads_sweep(&gl->uploads, frame);
    for (size_t i = gl->targets.count; i-- > 0;) {
        keel_gl_target *target = &gl->targets.items[i];
        if (target->id == 0 || !keel_is_stale(target->last_used, frame)) continue;
        keel_gl_target_clear(target);
        KEEL_SWAP_REMOVE(gl->targets, i);
    }
}

static void finish(void *self) {
    (void)self;
    glFinish();
}

static keel_image *read_target(void *self, uint32_t id) {
    const keel_gl_target *target = find_target(self, id);
    return target && target->drawn ? keel_gl_target_read(target) : NULL;
}

static bool read_depth(void *self, uint32_t id, float *out) {
    const keel_gl_target *target = find_target(self, id);
    return target && target->drawn && keel_gl_target_read_depth(target, out);
}

#define SHARED_CALLS                                                                            \
    .destroy = destroy, .enter = enter, .create_buffer = keel_gl_create_buffer,                 \
    .destroy_buffer = keel_gl_destroy_buffer, .map = keel_gl_map, .unmap = keel_gl_unmap,       \
    .begin_frame = begin_frame, .begin_view = begin_view, .draw = draw,                         \
    .draw_strokes = draw_strokes, .end_view = end_view, .end_frame = end_frame, .sweep = sweep, \
    .finish = finish, .read = read_target, .read_depth = read_depth

const keel_render_system keel_gl_system = {
    .name = "gl", .window = KEEL_WINDOW_GL, .create = create_gl, SHARED_CALLS};

const keel_render_system keel_gles_system = {
    .name = "gles", .window = KEEL_WINDOW_GLES, .create = create_gles, SHARED_CALLS};
