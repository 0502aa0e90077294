#include "kit/camera/plugin.h"

#include <keel/app.h>

#include <cglm/cglm.h>
#include <math.h>

/* What is smoothed is where the target seems to be, so the view never swings off it. */
typedef struct {
    keel_vec3 seen;
    float heading;          /* Radians. */
    float yaw, pitch, zoom; /* What input has added: degrees, and doublings. */
    bool has_seen;
} keel_camera_course;

typedef struct {
    keel_node target;
    keel_vec3 aim;
    float lag;
    keel_camera_course course;
} keel_tracking;

typedef struct {
    keel_tracking tracking;
    keel_vec3 offset;
    bool behind, look;
} keel_follow;

typedef struct {
    keel_tracking tracking;
    float distance, yaw, pitch, turn, tilt, zoom, speed;
    keel_vec2 pitch_range, distance_range;
} keel_orbiting;

/* clang-format off */
KEEL_TYPE(keel_camera_course, KEEL_FIELD(seen), KEEL_FIELD(heading), KEEL_FIELD(yaw),
    KEEL_FIELD(pitch), KEEL_FIELD(zoom), KEEL_FIELD(has_seen));
KEEL_TYPE(keel_tracking,
    KEEL_FIELD(target, .shorthand = true, .doc = "The node to keep in view."),
    KEEL_FIELD(aim, .doc = "The point to look at, in metres from the target."),
    KEEL_FIELD(lag, .initial = 0.2, .min = 0, .doc = "Seconds that it trails by; 0 is rigid."),
    KEEL_STATE(course, keel_camera_course));
KEEL_TYPE(keel_follow, KEEL_BASE(tracking, keel_tracking),
    KEEL_FIELD(offset, .initial_text = "[0, 6, 8]", .doc = "Where it stays, from the target."),
    KEEL_FIELD(behind, .doc = "Whether the offset and the aim turn with the target."),
    KEEL_FIELD(look, .initial = true, .doc = "False leaves the node's rotation alone."));
KEEL_TYPE(keel_orbiting, KEEL_BASE(tracking, keel_tracking),
    KEEL_FIELD(distance, .initial = 10, .min = 0.001, .doc = "From the point that it looks at."),
    KEEL_FIELD(yaw, .doc = "Degrees about Y that it starts at; 0 is on the +Z side."),
    KEEL_FIELD(pitch, .initial = 25, .doc = "Degrees above the target that it starts at."),
    KEEL_FIELD(turn, .doc = "Usually an input axis: 1 turns the view to the right."),
    KEEL_FIELD(tilt, .doc = "Likewise: 1 raises the camera."),
    KEEL_FIELD(zoom, .doc = "Likewise: 1 halves the distance each second."),
    KEEL_FIELD(speed, .initial = 120, .doc = "Degrees a second, at a turn or tilt of 1."),
    KEEL_FIELD(pitch_range, .initial_text = "[-10, 80]", .min = -89, .max = 89,
        .doc = "The least and the most pitch."),
    KEEL_FIELD(distance_range, .initial_text = "[1, 100]", .min = 0.001,
        .doc = "The least and the most distance."));
/* clang-format on */

/* Returns false while there is no target, which leaves the camera where it is. */
static bool track(keel_world *world, keel_tracking *tracking, float dt) {
    if (!keel_scope_exists(keel_world_tree(world), tracking->target)) return false;
    keel_camera_course *course = &tracking->course;
    keel_affine at = keel_node_world_transform(world, tracking->target);
    float share = course->has_seen && tracking->lag > 0 ? 1 - expf(-dt / tracking->lag) : 1;
    course->seen = (keel_vec3){glm_lerp(course->seen.x, at.rows[0][3], share),
                               glm_lerp(course->seen.y, at.rows[1][3], share),
                               glm_lerp(course->seen.z, at.rows[2][3], share)};
    float heading = atan2f(at.rows[0][2], at.rows[2][2]);
    course->heading += remainderf(heading - course->heading, 2 * GLM_PIf) * share;
    return true;
}

static void from_target(const keel_tracking *tracking, keel_vec3 offset, float heading, vec3 out) {
    keel_vec3 seen = tracking->course.seen;
    glm_vec3_copy((vec3){offset.x, offset.y, offset.z}, out);
    glm_vec3_rotate(out, heading, GLM_YUP);
    glm_vec3_add(out, (vec3){seen.x, seen.y, seen.z}, out);
}

/* Takes points of the world into the space of the node's parent. False if that is flat. */
static bool localize(const keel_world *world, keel_node node, vec3 eye, vec3 aim) {
    if (node.slot == keel_world_scene(world).slot) return true;
    keel_affine parent =
        keel_node_world_transform(world, keel_scope_parent(keel_world_tree(world), node));
    float *points[] = {eye, aim};
    for (size_t i = 0; i < 2; i++) {
        keel_vec3 local = {points[i][0], points[i][1], points[i][2]};
        if (!keel_affine_undo(&parent, local, &local)) return false;
        glm_vec3_copy((vec3){local.x, local.y, local.z}, points[i]);
    }
    return true;
}

static void place(keel_world *world, keel_node node, keel_tracking *tracking, vec3 eye, vec3 aim,
                  bool look) {
    if (!localize(world, node, eye, aim)) return;
    keel_vec3 position = {eye[0], eye[1], eye[2]};
    (tracking->course.has_seen ? keel_node_set_position : keel_node_teleport)(world, node,
                                                                              position);
    tracking->course.has_seen = true;
    vec3 back;
    glm_vec3_sub(eye, aim, back);
    if (!look || !(glm_vec3_norm2(back) > 0)) return;
    keel_node_set_rotation(world, node,
                           (keel_vec3){glm_deg(-atan2f(back[1], hypotf(back[0], back[2]))),
                                       glm_deg(atan2f(back[0], back[2])), 0});
}

static void follow_for(keel_world *world, keel_node node, keel_follow *follow, float dt) {
    keel_tracking *tracking = &follow->tracking;
    if (!track(world, tracking, dt)) return;
    float heading = follow->behind ? tracking->course.heading : 0;
    vec3 eye, aim;
    from_target(tracking, follow->offset, heading, eye);
    from_target(tracking, tracking->aim, heading, aim);
    place(world, node, tracking, eye, aim, follow->look);
}

static void orbit_for(keel_world *world, keel_node node, keel_orbiting *orbit, float dt) {
    keel_tracking *tracking = &orbit->tracking;
    keel_camera_course *course = &tracking->course;
    if (!track(world, tracking, dt)) return;
    course->yaw = remainderf(course->yaw - orbit->turn * orbit->speed * dt, 360);
    float pitch = glm_clamp(orbit->pitch + course->pitch + orbit->tilt * orbit->speed * dt,
                            orbit->pitch_range.x, orbit->pitch_range.y);
    float distance = glm_clamp(orbit->distance * exp2f(course->zoom - orbit->zoom * dt),
                               orbit->distance_range.x, orbit->distance_range.y);
    /* Input past a limit is not stored up. */
    if (orbit->tilt != 0) course->pitch = pitch - orbit->pitch;
    if (orbit->zoom != 0) course->zoom = log2f(distance / orbit->distance);

    vec3 aim, eye = {0, distance * sinf(glm_rad(pitch)), distance * cosf(glm_rad(pitch))};
    from_target(tracking, tracking->aim, 0, aim);
    glm_vec3_rotate(eye, glm_rad(orbit->yaw + course->yaw), GLM_YUP);
    glm_vec3_add(eye, aim, eye);
    place(world, node, tracking, eye, aim, true);
}

static void follow_added(keel_world *world, keel_node node, void *component) {
    follow_for(world, node, component, 0);
}

static void follow_tick(keel_world *world, keel_node node, void *component) {
    follow_for(world, node, component, (float)keel_world_dt(world));
}

static void orbit_added(keel_world *world, keel_node node, void *component) {
    orbit_for(world, node, component, 0);
}

static void orbit_tick(keel_world *world, keel_node node, void *component) {
    orbit_for(world, node, component, (float)keel_world_dt(world));
}

/* The tracking is the first member of both. */
static void inspect(const keel_occasion *occasion, const void *component) {
    keel_origin target =
        keel_occasion_origin(occasion, &((const keel_tracking *)component)->target);
    if (!target.written && occasion->node.slot)
        keel_report(keel_world_diag(occasion->world), KEEL_WARNING, target.where,
                    "with no \"target\", such as ../player, this does nothing");
}

void keel_camera_plugin(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(keel_follow),
                                                        .key = "follow",
                                                        .doc = "Keeps it near a node, facing that.",
                                                        .added = follow_added,
                                                        .late_tick = follow_tick,
                                                        .inspect = inspect});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(keel_orbiting),
                                                        .key = "orbit",
                                                        .doc = "Swings it round a node, by input.",
                                                        .added = orbit_added,
                                                        .late_tick = orbit_tick,
                                                        .inspect = inspect});
}
