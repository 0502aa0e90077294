/* From the world to a draw list: the camera, the lights and the batches that it sees. */
#ifndef KEEL_SCENE_VIEW_H
#define KEEL_SCENE_VIEW_H

#include "scene/batches.h"
#include "scene/component.h"
#include "scene/lighting.h"

/* How the user has moved the camera that frames a scene with none of its own. */
typedef struct keel_orbit {
    float yaw, pitch; /* Radians. */
    float zoom;       /* Doublings of the distance. */
    keel_vec3 shift;  /* In radii of the scene. */
} keel_orbit;

/* A camera that is no node. */
typedef struct keel_free_camera {
    keel_vec3 eye, target;
    float fov; /* Vertical, in degrees. */
} keel_free_camera;

typedef struct keel_viewer {
    keel_orbit orbit;
    bool framed; /* Whether `center` and `radius` are known. They stay, so the picture is steady. */
    keel_vec3 center;
    float radius;

    keel_node preferred;          /* The game's choice, which holds while that is a camera. */
    const keel_component *chosen; /* If set, it draws in place of the first. */
    const keel_free_camera *free; /* If set, it draws in place of any. */
    const keel_component *camera;
    uint64_t camera_stamp; /* Of the tree's order and the cameras, when that was chosen. */
    float near, far;

    keel_lighting lighting;
    keel_sight sight;
    keel_view view;
} keel_viewer;

/* Settles the world, and lists what to draw `fraction` of the way from the tick before to the last
 * one. The list is valid until the world next changes. */
keel_draw_list keel_world_draw(keel_world *world, uint32_t width, uint32_t height, float fraction);

/* `drag` and `pan` are in heights of the picture, and `wheel` in notches. */
void keel_orbit_move(keel_orbit *orbit, keel_vec2 drag, keel_vec2 pan, float wheel);

/* As keel_pixel_ray, in a picture of this size. */
keel_ray keel_camera_ray(keel_world *world, keel_vec2 size, keel_vec2 pixel);

/* Sets the view's eye and matrix. */
void keel_view_aim(keel_world *world, keel_view *view, float fraction);

#endif
