// The light of `vertex` shading. Shadows fall between vertices, so with those it is left to pixels.

#if PER_VERTEX
#if SUN_SHADOWS || LAMP_SHADOWS || FOG
out vec3 v_lit_point, v_lit_normal;
#endif

// Call it last for the front of the surface, which is what the pixels are told of.
vec3 diffuse_light(vec3 point, vec3 facing) {
#if SUN_SHADOWS || LAMP_SHADOWS || FOG
    v_lit_point = point;
    v_lit_normal = facing;
#endif
#if SUN_SHADOWS || LAMP_SHADOWS
    return vec3(1.0);
#else
    return matte_light(point, facing);
#endif
}
#endif
