/* All that is asked of ODE: where figures touch, and one step of the solver. It is told everything
 * afresh each time, so no result depends on its history, and a save needs nothing from it.
 *
 * ODE aborts on what it cannot handle, so every number given here is finite and within these. */
#ifndef KEEL_KIT_PHYSICS_ODE_H
#define KEEL_KIT_PHYSICS_ODE_H

#include "kit/physics/figure.h"

#define KEEL_FARTHEST 1e6
#define KEEL_FASTEST 1e4
#define KEEL_FASTEST_SPIN 100.0 /* Radians a second. */
#define KEEL_SMALLEST 1e-4
#define KEEL_LARGEST 1e5
#define KEEL_LIGHTEST 1e-3
#define KEEL_HEAVIEST 1e9

enum { KEEL_MOST_POINTS = 16, KEEL_IMMOVABLE = -1 };

typedef struct keel_ode keel_ode;

keel_ode *keel_ode_create(void);
void keel_ode_destroy(keel_ode *ode); /* Accepts NULL. */

/* These need a keel_ode to be alive, and `corners` must outlive the mesh. */
struct keel_ode_mesh *keel_ode_mesh_create(const keel_v3 *corners, size_t count);
void keel_ode_mesh_destroy(struct keel_ode_mesh *mesh);

typedef struct keel_touch_point {
    keel_v3 position, normal; /* The normal points into the first figure. */
    double depth;
} keel_touch_point;

size_t keel_ode_collide(keel_ode *ode, const keel_figure *a, const keel_figure *b,
                        keel_touch_point points[KEEL_MOST_POINTS]);

/* `way` has unit length. The hit's depth is its distance. */
bool keel_ode_ray(keel_ode *ode, const keel_figure *figure, keel_v3 from, keel_v3 way,
                  double length, keel_touch_point *hit);

typedef struct keel_motion {
    keel_v3 position, velocity, spin;
    keel_turn turn;
} keel_motion;

/* A step is: add bodies, join them where they touch, step, and read them by their numbers. A mass
 * of 0 keeps its velocity whatever it meets. */
int keel_ode_add(keel_ode *ode, const keel_motion *motion, double mass, keel_v3 inertia,
                 keel_v3 acceleration);
void keel_ode_join(keel_ode *ode, int a, int b, const keel_touch_point *point, double friction,
                   double bounce);
void keel_ode_step(keel_ode *ode, double seconds, uint32_t seed);
keel_motion keel_ode_motion(const keel_ode *ode, int body);

#endif
