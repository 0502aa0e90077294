/* Where the shaders find their inputs. OpenGL ES 3.0 promises 16 of each sort. */
#ifndef KEEL_RENDER_GL_BINDINGS_H
#define KEEL_RENDER_GL_BINDINGS_H

/* The locations in vertex.glsl. */
enum {
    KEEL_GL_POSITION,
    KEEL_GL_NORMAL,
    KEEL_GL_UV,
    KEEL_GL_VERTEX_COLOR,
    KEEL_GL_ROW_X, /* From here to KEEL_GL_TABLE_PLACES they are the instance's. */
    KEEL_GL_ROW_Y,
    KEEL_GL_ROW_Z,
    KEEL_GL_TINT,
    KEEL_GL_ROUGHNESS_METALLIC,
    KEEL_GL_TABLE_PLACES,
    KEEL_GL_SECOND_UV,
    KEEL_GL_TANGENT,
    KEEL_GL_JOINTS,
    KEEL_GL_JOINT_WEIGHTS,
};

/* Each texture unit, with its sampler's name in the shaders. Those of a keel_detail are first. */
#define KEEL_GL_UNITS(UNIT)                               \
    UNIT(IMAGE, "image")                                  \
    UNIT(NORMAL, "normal_map")                            \
    UNIT(OCCLUSION, "occlusion_map")                      \
    UNIT(EMISSIVE, "emissive_map")                        \
    UNIT(METALLIC_ROUGHNESS, "metallic_roughness_map")    \
    UNIT(SHADER_0, "") /* A user's shader names these. */ \
    UNIT(SHADER_1, "")                                    \
    UNIT(SHADER_2, "")                                    \
    UNIT(SHADER_3, "")                                    \
    UNIT(VALUES, "value_table")                           \
    UNIT(PANORAMA, "panorama")                            \
    UNIT(SUN_SHADOWS, "sun_shadows")                      \
    UNIT(LAMP_SHADOWS, "lamp_shadows")                    \
    UNIT(MORPHS, "morph_table")                           \
    UNIT(POSES, "pose_table")

#define KEEL_GL_UNIT_NUMBER(unit, sampler) KEEL_GL_UNIT_##unit,
enum { KEEL_GL_UNITS(KEEL_GL_UNIT_NUMBER) KEEL_GL_UNIT_COUNT };

#endif
