/* The pack of foxes that bench/foxes.c and its peer both draw. */
#ifndef KEEL_BENCH_FOXES_H
#define KEEL_BENCH_FOXES_H

#include "../bench.h"

enum { FOXES = 1000, FOX_COLUMNS = 40, FOX_WIDTH = 640, FOX_HEIGHT = 360, FOX_FOV_DEGREES = 60 };

/* These are C, and are also written into Keel's YAML as expressions. */
#define FOX_CLIP "Run"
#define FOX_SCALE 0.01
#define FOX_EYE 0, 36, 36
#define FOX_X(column) ((column)-20)
#define FOX_Z(row) ((row)*2 - 25)
#define FOX_OFFSET(index) ((index)*0.00113)
#define FOX_SPEED(index) (1.25 - (index)*0.00025)

#endif
