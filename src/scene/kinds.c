#include "scene/kinds.h"

#include "asset/shape.h"

KEEL_ENUM(keel_filter, "linear", "nearest");
KEEL_ENUM(keel_wrap, "repeat", "clamp", "mirror");
KEEL_ENUM(keel_shading, "pbr", "vertex", "unlit");
KEEL_ENUM(keel_alpha, "opaque", "mask", "blend");
KEEL_ENUM(keel_shape, "box", "sphere", "cylinder", "cone", "capsule", "plane");
KEEL_ENUM(keel_light_type, "directional", "point", "spot");
KEEL_ENUM(keel_tone_mapping, "none", "neutral", "filmic");

/* clang-format off */
KEEL_TYPE(keel_texture_config,
    KEEL_FIELD(file, .file = true, .doc = "The image."),
    KEEL_FIELD_AS(filter, keel_filter, .doc = "Smooth, or with hard pixels."),
    KEEL_FIELD_AS(wrap, keel_wrap, .doc = "What lies beyond the image's edge."),
    KEEL_FIELD(offset, .doc = "Added to the mesh's coordinates, after scaling and turning them."),
    KEEL_FIELD(scale, .initial = 1, .fills = true, .doc = "How many times the image repeats."),
    KEEL_FIELD(rotation, .doc = "Degrees about the image's top left corner."),
    KEEL_FIELD(uv_set, .min = 0, .max = 1, .doc = "1 for the mesh's second set of coordinates."),
    KEEL_FIELD(srgb, .initial = true,
        .doc = "False if it holds numbers, not colours. A material's maps know which they hold."));

KEEL_TYPE(keel_shader_config,
    KEEL_FIELD(file, .file = true, .doc = "GLSL, with a function vertex or surface, or both."),
    KEEL_MAP(uniforms, .doc = "A value for each uniform that the file declares."),
    KEEL_REF_MAP(textures, keel_texture_config, .doc = "One for each sampler2D that it declares."),
    KEEL_FIELD(reach, .min = 0,
        .doc = "The farthest that it moves a vertex, in metres, so that nothing is culled early."));

KEEL_TYPE(keel_material_config,
    KEEL_FIELD(color, .initial = 1, .doc = "Multiplies the texture."),
    KEEL_REF(texture, keel_texture_config, .doc = "The image on its surface."),
    KEEL_FIELD(roughness, .initial = 0.5, .min = 0, .max = 1, .doc = "From polished to matte."),
    KEEL_FIELD(metallic, .min = 0, .max = 1, .doc = "1 for bare metal."),
    KEEL_FIELD(double_sided, .doc = "Whether the backs of faces are drawn."),
    KEEL_FIELD_AS(shading, keel_shading,
        .doc = "Lit per pixel, lit per vertex, or exactly its colour."),
    KEEL_FIELD_AS(alpha, keel_alpha,
        .doc = "Whether alpha is ignored, cuts holes or blends. Unless this is set, a colour "
               "with alpha below 1 blends, and an alpha_cutoff cuts holes."),
    KEEL_FIELD(alpha_cutoff, .initial = 0.5, .min = 0, .max = 1,
        .doc = "A mask has holes where alpha is below this."),
    KEEL_REF(normal_map, keel_texture_config, .doc = "Bumps, in tangent space, with green up."),
    KEEL_FIELD(normal_scale, .initial = 1, .doc = "How steep the bumps are."),
    KEEL_REF(occlusion_map, keel_texture_config,
        .doc = "Its red is the share of the sky's light that arrives."),
    KEEL_FIELD(occlusion_strength, .initial = 1, .min = 0, .max = 1,
        .doc = "How much of the occlusion applies."),
    KEEL_REF(metallic_roughness_map, keel_texture_config,
        .doc = "Its blue multiplies metallic and its green roughness, which are then 1 unless set."),
    KEEL_FIELD(emissive, .initial_text = "#000000",
        .doc = "The colour that it glows. With an emissive_map it is white unless set."),
    KEEL_FIELD(emissive_strength, .initial = 1, .min = 0, .doc = "Multiplies the glow."),
    KEEL_REF(emissive_map, keel_texture_config, .doc = "Where it glows."),
    KEEL_REF(shader, keel_shader_config, .doc = "GLSL that moves its vertices or changes its look."),
    KEEL_FIELD(inherit,
        .doc = "Whether what is not set here comes from the model file's own material."));

KEEL_TYPE(keel_model_config,
    KEEL_FIELD(file, .file = true, .one_of = "source", .doc = "A model file."),
    KEEL_FIELD_AS(shape, keel_shape, .one_of = "source",
        .doc = "A built-in shape, of unit size and centred. The plane faces +Y."),
    KEEL_FIELD(segments, .initial = 1, .min = 1, .max = KEEL_MAX_SEGMENTS,
        .doc = "Cuts a plane into this many squares each way, for a shader to bend. Above 1, it is "
               "also a round shape's number of sides, in place of 32."),
    KEEL_REF(material, keel_material_config, .doc = "For all of its parts."),
    KEEL_REF_MAP(materials, keel_material_config,
        .doc = "For some of its parts, by the names of the file's materials."),
    KEEL_FIELD(casts_shadows, .initial = true, .doc = "False lets light through; it is still shaded."));

KEEL_ENUM(keel_projection, "perspective", "orthographic");

KEEL_TYPE(keel_camera,
    KEEL_FIELD_AS(projection, keel_projection, .doc = "Whether things shrink with distance."),
    KEEL_FIELD(fov, .initial = 60, .min = 0.01, .max = 179, .doc = "The vertical angle, in degrees."),
    KEEL_FIELD(height, .initial = 10, .min = 1e-6,
        .doc = "In place of fov: the metres from bottom to top of an orthographic picture."),
    KEEL_FIELD(near, .initial = 0.1, .min = 1e-6, .doc = "Nothing nearer is drawn."),
    KEEL_FIELD(far, .initial = 1000, .min = 1e-6, .doc = "Nothing farther is drawn."),
    KEEL_FIELD(look_at,
        .doc = "A point in the world to face. Unless this is set, it faces its node's -Z."));

KEEL_TYPE(keel_light,
    KEEL_FIELD_AS(type, keel_light_type, .doc = "Directional and spot lights shine along -Z."),
    KEEL_FIELD(color, .initial = 1, .doc = "Its colour."),
    KEEL_FIELD(intensity, .initial = 1, .min = 0,
        .doc = "At 1, a white surface that faces it (from 1 m, if it has a place) is white."),
    KEEL_FIELD(range, .min = 0, .doc = "Where a point or spot light ends; 0 for nowhere."),
    KEEL_FIELD(angle, .initial = 60, .min = 0.1, .max = 179,
        .doc = "The width of a spot's cone, in degrees."),
    KEEL_FIELD(softness, .initial = 0.25, .min = 0, .max = 1,
        .doc = "The share of a spot's cone over which it fades."),
    KEEL_FIELD(shadows, .doc = "Whether models cast shadows in its light."),
    KEEL_FIELD(shadow_distance, .min = 0,
        .doc = "How far shadows reach from the camera, or from a lamp; 0 suits them to the camera."));

#define NODE_FIELDS                                                                                \
    KEEL_FIELD(position, .doc = "In metres, from its parent."),                                    \
    KEEL_FIELD(rotation, .doc = "Degrees about the parent's X, Y and Z, applied Z, X, Y."),        \
    KEEL_FIELD(scale, .initial = 1, .fills = true, .doc = "One number, or one for each axis."),    \
    KEEL_FIELD(visible, .initial = true, .doc = "False hides it and everything below it."),        \
    KEEL_MAP(symbols, .doc = "Named values for the expressions on and below it."),                 \
    KEEL_MAP(components, .family = "component", .doc = "The game's components, by type name."),    \
    KEEL_REF_MAP(children, keel_actor, .doc = "The nodes below it, by name.")

KEEL_TYPE(keel_actor, NODE_FIELDS,
    KEEL_LIST(tags, .doc = "Words that areas, handlers, rays and C can know it by."),
    KEEL_FIELD(persistent, .doc = "Whether it stays, with all below it, when the scene changes."),
    KEEL_FIELD(repeat, .initial = 1, .min = 0,
        .doc = "On a child: makes this many, each with the symbols index and count."));

KEEL_TYPE(keel_scene_config, NODE_FIELDS,
    KEEL_FIELD(background, .initial_text = "#2b303b", .doc = "The colour behind everything."),
    KEEL_FIELD(ambient, .initial_text = "#7c828c", .doc = "The light from all round, if there is no sky."),
    KEEL_FIELD(exposure, .min = -32, .max = 32, .doc = "In stops: each one doubles the light."),
    KEEL_FIELD_AS(tone_mapping, keel_tone_mapping,
        .doc = "How bright light is fitted to the screen. Unless this is set, a scene with a sky "
               "has neutral."),
    KEEL_FIELD(shadow_resolution, .initial = 2048, .min = 64, .max = 8192,
        .doc = "The side of each of the sun's shadow maps, in texels. A lamp's have half."));
/* clang-format on */
