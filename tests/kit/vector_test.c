#include <keel/kit/vector.h>

#include "support/test.h"

static void assert_vector(keel_vec3 got, float x, float y, float z) {
    assert_near(got.x, x, 1e-6);
    assert_near(got.y, y, 1e-6);
    assert_near(got.z, z, 1e-6);
}

TEST(vectors_have_the_usual_arithmetic) {
    keel_vec3 a = {2, 3, 6}, b = {1, -1, -2};
    assert_vector(keel_vec3_add(a, b), 3, 2, 4);
    assert_vector(keel_vec3_subtract(a, b), 1, 4, 8);
    assert_vector(keel_vec3_scale(a, 2), 4, 6, 12);
    assert_vector(keel_vec3_cross(a, b), 0, 10, -5);
    assert_vector(keel_vec3_normalize(a), 2.0F / 7, 3.0F / 7, 6.0F / 7);
    assert_near(keel_vec3_dot(a, b), -13, 0);
    assert_near(keel_vec3_length(a), 7, 0);
    assert_near(keel_vec3_distance(a, b), 9, 0);
}

TEST(a_zero_vector_normalizes_to_zero) {
    assert_vector(keel_vec3_normalize((keel_vec3){0}), 0, 0, 0);
}
