#include "draw/projection.h"

#include <math.h>

/* Depth grows that way under either projection. */
keel_vec3 keel_view_forward(const keel_view *view) {
    const float(*m)[4] = view->view_projection;
    double x = m[0][2], y = m[1][2], z = m[2][2], length = sqrt(x * x + y * y + z * z);
    if (!(length > 0)) return (keel_vec3){0, 0, -1};
    return (keel_vec3){(float)(x / length), (float)(y / length), (float)(z / length)};
}

bool keel_view_pixel(const keel_view *view, keel_vec3 point, keel_vec2 *pixel) {
    const float(*m)[4] = view->view_projection;
    double clip[4];
    for (int i = 0; i < 4; i++) {
        clip[i] = (double)m[0][i] * point.x + (double)m[1][i] * point.y +
                  (double)m[2][i] * point.z + m[3][i];
    }
    if (pixel) *pixel = (keel_vec2){0};
    if (!(clip[3] > 0 && clip[2] >= -clip[3])) return false;
    if (pixel)
        *pixel = (keel_vec2){(float)((1 + clip[0] / clip[3]) / 2 * view->width),
                             (float)((1 - clip[1] / clip[3]) / 2 * view->height)};
    return true;
}
