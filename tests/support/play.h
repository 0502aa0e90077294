/* A running app over a scratch project, for tests of scenes and reloading. */
#ifndef KEEL_TESTS_PLAY_H
#define KEEL_TESTS_PLAY_H

#include <keel/app.h>

#include "base/memory.h"
#include "support/test.h"
#include <keel/draw.h>

#include <jansson.h>

#define MAIN_FILE "config/main.yaml"

/* The start of a config file; the scene's children follow, each on a line of its own. */
#define SCENE "scene:\n Main:\n  children:\n"

/* A child that sees the square from -10 to 10 of the plane z = 0. */
#define CAMERA "   eye: {position: [0, 0, 10], camera: {fov: 90}}\n"

enum { PLAY_SIDE = 40, PLAY_BUFFERS = 256 };

/* What a render system would be holding for a batch. */
typedef struct play_buffer {
    uint64_t version;
    keel_instance *instances;
    size_t count;
} play_buffer;

typedef struct play {
    const char *folder;
    keel_diag diag;
    keel_app *app;
    keel_world *world;
    keel_tree *tree;

    /* From the last play_draw. */
    const keel_view *view;
    keel_draw_table values;
    keel_instance *instances;
    size_t instance_count, mirrored, draws, fills;
    play_buffer buffers[PLAY_BUFFERS];
} play;

/* A project with this keel.yaml and this MAIN_FILE. */
const char *play_project(const char *settings, const char *config);

/* Fail the test if the project does not start. play_open draws with the null renderer. */
play *play_app(keel_app_desc desc); /* Its messages are the play's. */
play *play_start(const char *folder, const char *renderer);
play *play_open(const char *config);

/* Fails the test if there is a message that play_heard has not taken. */
void play_close(play *game);

/* Takes the messages so far. */
const char *play_heard(play *game);

/* What a project that must not start says. */
const char *play_refusal(const char *config);

void play_run(play *game, int frames);

/* Writes a project file and reloads it. */
bool play_edit(play *game, const char *path, const char *text);

keel_node play_node(const play *game, const char *path); /* Fails the test if there is none. */
bool play_has(const play *game, const char *path);
double play_symbol(const play *game, const char *path, const char *name);
double play_number(const play *game, const char *path, const char *field);

/* Fills the frame's batches, and checks that none has other contents under the same version. */
void play_draw(play *game, float fraction);

/* Whether a unit cube with this transform has a corner in the view of the last play_draw. */
bool play_sees_corner(const play *game, const keel_affine *box);

/* As --dump writes it; and a sorted line for each instance that a frame would draw. */
const char *play_dump(play *game);
const char *play_drawn(play *game);

/* 0xrrggbb of the last frame, at a point that CAMERA sees. */
uint32_t play_pixel(play *game, double x, double y);

/* Writes a PNG of one colour. */
void play_paint(const char *folder, const char *path, uint32_t rgb);

#define assert_at(game, path, want_x, want_y, want_z)                                   \
    do {                                                                                \
        keel_vec3 at_ = keel_node_world_position((game)->world, play_node(game, path)); \
        assert_near(at_.x, want_x, 1e-4);                                               \
        assert_near(at_.y, want_y, 1e-4);                                               \
        assert_near(at_.z, want_z, 1e-4);                                               \
    } while (0)

#endif
