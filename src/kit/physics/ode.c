#include "kit/physics/ode.h"

#include <ode/ode.h>
#include <uv.h>

_Static_assert(sizeof(dReal) == sizeof(double), "ODE must be built with double precision");

/* ODE's random seed, thread pool and mesh caches belong to the process, so engines take turns. */
static uv_once_t lock_made = UV_ONCE_INIT;
static uv_mutex_t lock;

static void make_lock(void) { uv_mutex_init(&lock); }

enum { SIDES = 2, ITERATIONS = 24 };

struct keel_ode_mesh {
    dTriIndex *indices;
    dTriMeshDataID data;
    dGeomID geoms[SIDES];
};

typedef struct {
    dBodyID id;
    double mass; /* With `inertia`, what it was last given. */
    keel_v3 inertia;
} pooled_body;

struct keel_ode {
    dWorldID world;
    dJointGroupID joints;
    dGeomID boxes[SIDES], spheres[SIDES], capsules[SIDES], ray;
    KEEL_ARRAY(pooled_body) bodies; /* Never reordered: the solver goes by their order. */
    size_t added, enabled;
};

keel_ode *keel_ode_create(void) {
    keel_ode *ode = keel_alloc(1, sizeof *ode);
    uv_once(&lock_made, make_lock);
    uv_mutex_lock(&lock);
    dInitODE2(0);
    dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
    ode->world = dWorldCreate();
    dWorldSetQuickStepNumIterations(ode->world, ITERATIONS);
    dWorldSetERP(ode->world, 0.4);
    dWorldSetCFM(ode->world, 1e-9);
    dWorldSetContactSurfaceLayer(ode->world, 0.001);
    dWorldSetContactMaxCorrectingVel(ode->world, 2);
    ode->joints = dJointGroupCreate(0);
    for (int side = 0; side < SIDES; side++) {
        ode->boxes[side] = dCreateBox(NULL, 1, 1, 1);
        ode->spheres[side] = dCreateSphere(NULL, 1);
        ode->capsules[side] = dCreateCapsule(NULL, 1, 1);
    }
    ode->ray = dCreateRay(NULL, 1);
    dGeomRaySetClosestHit(ode->ray, 1);
    uv_mutex_unlock(&lock);
    return ode;
}

void keel_ode_destroy(keel_ode *ode) {
    if (!ode) return;
    uv_mutex_lock(&lock);
    for (int side = 0; side < SIDES; side++) {
        dGeomDestroy(ode->boxes[side]);
        dGeomDestroy(ode->spheres[side]);
        dGeomDestroy(ode->capsules[side]);
    }
    dGeomDestroy(ode->ray);
    dJointGroupDestroy(ode->joints);
    dWorldDestroy(ode->world);
    dCloseODE();
    uv_mutex_unlock(&lock);
    KEEL_ARRAY_FREE(ode->bodies);
    free(ode);
}

struct keel_ode_mesh *keel_ode_mesh_create(const keel_v3 *corners, size_t count) {
    struct keel_ode_mesh *mesh = keel_alloc(1, sizeof *mesh);
    mesh->indices = keel_alloc(count, sizeof *mesh->indices);
    for (size_t i = 0; i < count; i++) mesh->indices[i] = (dTriIndex)i;
    uv_mutex_lock(&lock);
    mesh->data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(mesh->data, corners, sizeof *corners, (int)count, mesh->indices,
                                (int)count, 3 * sizeof *mesh->indices);
    for (int side = 0; side < SIDES; side++)
        mesh->geoms[side] = dCreateTriMesh(NULL, mesh->data, NULL, NULL, NULL);
    uv_mutex_unlock(&lock);
    return mesh;
}

void keel_ode_mesh_destroy(struct keel_ode_mesh *mesh) {
    if (!mesh) return;
    uv_mutex_lock(&lock);
    for (int side = 0; side < SIDES; side++) dGeomDestroy(mesh->geoms[side]);
    dGeomTriMeshDataDestroy(mesh->data);
    uv_mutex_unlock(&lock);
    free(mesh->indices);
    free(mesh);
}

/* NULL for a mesh with no triangles. */
static dGeomID geom_for(keel_ode *ode, const keel_figure *figure, int side) {
    keel_v3 half = figure->half;
    keel_axes a = figure->axes;
    dGeomID geom = NULL;
    if (figure->shape == KEEL_SOLID_MESH) {
        if (!figure->shell || !figure->shell->ode) return NULL;
        geom = figure->shell->ode->geoms[side];
    } else if (figure->shape == KEEL_SOLID_BOX) {
        geom = ode->boxes[side];
        dGeomBoxSetLengths(geom, 2 * half.x, 2 * half.y, 2 * half.z);
    } else if (half.y - half.x < KEEL_SMALLEST) {
        geom = ode->spheres[side];
        dGeomSphereSetRadius(geom, half.x);
    } else {
        geom = ode->capsules[side];
        dGeomCapsuleSetParams(geom, half.x, 2 * (half.y - half.x));
        a = (keel_axes){a.z, a.x, a.y}; /* ODE's lie along Z. */
    }
    const dMatrix3 rows = {a.x.x, a.y.x, a.z.x, 0, a.x.y, a.y.y, a.z.y, 0, a.x.z, a.y.z, a.z.z, 0};
    dGeomSetRotation(geom, rows);
    dGeomSetPosition(geom, figure->position.x, figure->position.y, figure->position.z);
    return geom;
}

static keel_v3 v3_at(const dReal *numbers) { return (keel_v3){numbers[0], numbers[1], numbers[2]}; }

static size_t collide(dGeomID a, dGeomID b, int most, keel_touch_point *points) {
    dContactGeom found[KEEL_MOST_POINTS];
    if (!a || !b) return 0;
    uv_mutex_lock(&lock);
    int count = dCollide(a, b, most, found, sizeof *found);
    uv_mutex_unlock(&lock);
    size_t kept = 0;
    for (const dContactGeom *at = found; at < found + count; at++) {
        keel_touch_point point = {v3_at(at->pos), v3_unit(v3_at(at->normal), (keel_v3){0}),
                                  at->depth};
        /* Figures that coincide can give a point with no normal. */
        if (v3_dot(point.normal, point.normal) > 0.5 && isfinite(point.depth) &&
            v3_within(point.position, 2 * KEEL_FARTHEST))
            points[kept++] = point;
    }
    return kept;
}

size_t keel_ode_collide(keel_ode *ode, const keel_figure *a, const keel_figure *b,
                        keel_touch_point points[KEEL_MOST_POINTS]) {
    return collide(geom_for(ode, a, 0), geom_for(ode, b, 1), KEEL_MOST_POINTS, points);
}

bool keel_ode_ray(keel_ode *ode, const keel_figure *figure, keel_v3 from, keel_v3 way,
                  double length, keel_touch_point *hit) {
    /* From far off, rounding can put the hit at a small figure's very middle, where ODE aborts. */
    double skipped = v3_dot(v3_sub(figure->position, from), way) - 2 * v3_length(figure->half);
    skipped = fmax(skipped, 0);
    if (skipped >= length) return false;
    from = v3_along(from, way, skipped);
    length -= skipped;
    dGeomRaySet(ode->ray, from.x, from.y, from.z, way.x, way.y, way.z);
    dGeomRaySetLength(ode->ray, length);
    if (!collide(ode->ray, geom_for(ode, figure, 0), 1, hit)) return false;
    hit->depth += skipped;
    if (v3_dot(hit->normal, way) > 0) hit->normal = v3_scale(hit->normal, -1);
    return true;
}

static void set_mass(pooled_body *body, double mass, keel_v3 inertia) {
    if (mass == body->mass && v3_equal(inertia, body->inertia)) return;
    body->mass = mass;
    body->inertia = inertia;
    if (mass == 0) {
        dBodySetKinematic(body->id);
        return;
    }
    dMass given;
    dMassSetParameters(&given, mass, 0, 0, 0, mass * inertia.x, mass * inertia.y, mass * inertia.z,
                       0, 0, 0);
    dBodySetMass(body->id, &given);
}

int keel_ode_add(keel_ode *ode, const keel_motion *motion, double mass, keel_v3 inertia,
                 keel_v3 acceleration) {
    if (ode->added == ode->bodies.count) {
        KEEL_PUSH(ode->bodies, (pooled_body){.id = dBodyCreate(ode->world), .mass = -1});
        dBodySetGyroscopicMode(KEEL_LAST(ode->bodies).id, 0);
    }
    pooled_body *body = &ode->bodies.items[ode->added];
    set_mass(body, mass, inertia);
    keel_turn turn = motion->turn;
    dBodyEnable(body->id);
    dBodySetPosition(body->id, motion->position.x, motion->position.y, motion->position.z);
    dBodySetQuaternion(body->id, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
    dBodySetLinearVel(body->id, motion->velocity.x, motion->velocity.y, motion->velocity.z);
    dBodySetAngularVel(body->id, motion->spin.x, motion->spin.y, motion->spin.z);
    dBodySetForce(body->id, mass * acceleration.x, mass * acceleration.y, mass * acceleration.z);
    return (int)ode->added++;
}

void keel_ode_join(keel_ode *ode, int a, int b, const keel_touch_point *point, double friction,
                   double bounce) {
    keel_v3 at = point->position, normal = point->normal;
    dContact contact = {.surface = {.mode = dContactApprox1 | (bounce > 0 ? dContactBounce : 0),
                                    .mu = friction,
                                    .bounce = bounce,
                                    .bounce_vel = 0.5},
                        .geom = {.pos = {at.x, at.y, at.z},
                                 .normal = {normal.x, normal.y, normal.z},
                                 .depth = point->depth}};
    dJointAttach(dJointCreateContact(ode->world, ode->joints, &contact),
                 a == KEEL_IMMOVABLE ? NULL : ode->bodies.items[a].id,
                 b == KEEL_IMMOVABLE ? NULL : ode->bodies.items[b].id);
}

void keel_ode_step(keel_ode *ode, double seconds, uint32_t seed) {
    for (size_t i = ode->added; i < ode->enabled; i++) dBodyDisable(ode->bodies.items[i].id);
    ode->enabled = ode->added;
    ode->added = 0;
    if (!ode->enabled) return;
    uv_mutex_lock(&lock);
    unsigned long outer_seed = dRandGetSeed();
    dRandSetSeed(seed);
    dWorldQuickStep(ode->world, seconds);
    dRandSetSeed(outer_seed);
    uv_mutex_unlock(&lock);
    dJointGroupEmpty(ode->joints);
}

keel_motion keel_ode_motion(const keel_ode *ode, int body) {
    dBodyID id = ode->bodies.items[body].id;
    const dReal *turn = dBodyGetQuaternion(id);
    return (keel_motion){v3_at(dBodyGetPosition(id)),
                         v3_at(dBodyGetLinearVel(id)),
                         v3_at(dBodyGetAngularVel(id)),
                         {turn[0], turn[1], turn[2], turn[3]}};
}
