/* A white wall at z = 0 that fills the picture of CAMERA, and ways to read that picture. */
#ifndef KEEL_TESTS_WALL_H
#define KEEL_TESTS_WALL_H

#include "support/play.h"

#define FACING "rotation: [90, 0, 0]"
#define WALL_OF(material) \
    "   wall: {" FACING ", scale: 40, model: {shape: plane, material: {" material "}}}\n"
#define WALL WALL_OF("roughness: 1")
#define NO_LIGHT "   off: {light: {intensity: 0}}\n"

/* A scene with these fields, each on a line that starts with two spaces, and these children. */
const char *wall_scene(const char *fields, const char *children);

/* Each has drawn a frame. */
play *wall_open(const char *fields, const char *children);
void wall_change(play *game, const char *fields, const char *children);

enum { RED, GREEN, BLUE };

/* The linear light of one channel, at a point that CAMERA sees. */
double wall_channel(play *game, double x, double y, int channel);
double wall_light(play *game, double x, double y); /* Green. */

/* The greatest difference in any byte of the last frame from `before`, which is released. */
int wall_difference(play *game, keel_image *before);

#endif
