/* 1,000 boxes fall into a heap: in Keel, and in ODE alone with the same settings. */
#include "bench.h"

#include <keel/keel.h>

#include <ode/ode.h>

enum { BOXES = 1000, TICKS = 150, MOST_POINTS = 16 };

typedef struct {
    dWorldID world;
    dSpaceID space;
    dJointGroupID joints;
    dBodyID boxes[BOXES];
} direct;

static void join(void *user, dGeomID a, dGeomID b) {
    const direct *d = user;
    dContactGeom points[MOST_POINTS];
    int count = dCollide(a, b, MOST_POINTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.6}, .geom = points[i]};
        dJointAttach(dJointCreateContact(d->world, d->joints, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

static void begin(direct *d) {
    dInitODE2(0);
    d->world = dWorldCreate();
    d->space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    d->joints = dJointGroupCreate(0);
    dWorldSetGravity(d->world, 0, -9.81, 0);
    dWorldSetQuickStepNumIterations(d->world, 24);
    dWorldSetERP(d->world, 0.4);
    dWorldSetCFM(d->world, 1e-9);
    dWorldSetContactSurfaceLayer(d->world, 0.001);
    dWorldSetContactMaxCorrectingVel(d->world, 2);
    dGeomSetPosition(dCreateBox(d->space, 100, 1, 100), 0, -0.5, 0);
    dMass mass;
    dMassSetBoxTotal(&mass, 1, 1, 1, 1);
    for (int i = 0; i < BOXES; i++) {
        int level = i / 100, row = i / 10 % 10;
        dBodyID box = d->boxes[i] = dBodyCreate(d->world);
        dBodySetMass(box, &mass);
        dBodySetGyroscopicMode(box, 0);
        dBodySetPosition(box, i % 10 * 1.5 + level * 0.3, 1 + level * 1.5, row * 1.5);
        dGeomSetBody(dCreateBox(d->space, 1, 1, 1), box);
    }
}

/* Returns the ratio of their times. */
static double race(const char *name, keel_app *app, direct *d, int ticks) {
    double keel = 0, ode = 0;
    for (int tick = 0; tick < ticks; tick++) {
        double start = bench_cpu_ms();
        BENCH_CHECK(keel_loop_tick(keel_app_loop(app)));
        double middle = bench_cpu_ms();
        dSpaceCollide(d->space, d, join);
        dWorldQuickStep(d->world, 1 / 60.0);
        dJointGroupEmpty(d->joints);
        keel += middle - start;
        ode += bench_cpu_ms() - middle;
    }
    printf("%-10s Keel %8.3f  ODE %8.3f ms a tick\n", name, keel / ticks, ode / ticks);
    return keel / ode;
}

int main(void) {
    static direct d;
    keel_app *app = keel_app_create(
        &(keel_app_desc){.project = KEEL_CHECKOUT "/bench/physics", .renderer = "null"});
    BENCH_CHECK(app);
    begin(&d);
    race("warm-up", app, &d, 2);
    bool met = bench_at_most("in the air, Keel / ODE", race("in the air", app, &d, 15), 1.3);
    met &= bench_at_most("landing, Keel / ODE", race("landing", app, &d, TICKS), 1.3);

    keel_world *world = keel_app_world(app);
    double keel = 0, ode = 0;
    for (keel_node at = {0}; (at = keel_find_with(world, KEEL_TYPE_OF(keel_body), at)).slot;)
        keel += keel_node_world_position(world, at).y;
    for (int i = 0; i < BOXES; i++) ode += dBodyGetPosition(d.boxes[i])[1];
    BENCH_CHECK(keel > 0.85 * ode && keel < 1.15 * ode); /* The heaps are alike. */

    dJointGroupDestroy(d.joints);
    dSpaceDestroy(d.space);
    dWorldDestroy(d.world);
    dCloseODE();
    keel_app_destroy(app);
    return !met;
}
