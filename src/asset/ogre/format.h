/* The numbers in OGRE's .mesh and .skeleton files. */
#ifndef KEEL_ASSET_OGRE_FORMAT_H
#define KEEL_ASSET_OGRE_FORMAT_H

enum { OGRE_HEADER = 0x1000, OGRE_CHUNK_HEADER_SIZE = 6 };

enum { KEEL_OGRE_MAX_SUBMESHES = 16384 };

/* Oldest first. */
typedef enum keel_ogre_version {
    OGRE_V1_10,
    OGRE_V1_20,
    OGRE_V1_30,
    OGRE_V1_40,
    OGRE_V1_41,
    OGRE_V1_8,
    OGRE_V1_100,
} keel_ogre_version;

enum {
    OGRE_MESH = 0x3000,
    OGRE_SUBMESH = 0x4000,
    OGRE_OPERATION = 0x4010,
    OGRE_WEIGHT = 0x4100,
    OGRE_ALIAS = 0x4200,
    OGRE_GEOMETRY = 0x5000,
    OGRE_DECLARATION = 0x5100,
    OGRE_ELEMENT = 0x5110,
    OGRE_BUFFER = 0x5200,
    OGRE_BUFFER_DATA = 0x5210,
    OGRE_FIXED_NORMALS = 0x5100, /* These three are of the layout before v1.30. */
    OGRE_FIXED_COLORS = 0x5200,
    OGRE_FIXED_UVS = 0x5300,
    OGRE_SKELETON_NAME = 0x6000,
    OGRE_SHARED_WEIGHT = 0x7000,
    OGRE_LOD = 0x8000,
    OGRE_LOD_LEVEL = 0x8100,
    OGRE_LOD_MANUAL = 0x8110,
    OGRE_LOD_GENERATED = 0x8120,
    OGRE_BOUNDS = 0x9000,
    OGRE_NAMES = 0xA000,
    OGRE_NAME = 0xA100,
    OGRE_EDGE_LISTS = 0xB000,
    OGRE_EDGE_LIST = 0xB100,
    OGRE_EDGE_GROUP = 0xB110,
    OGRE_POSES = 0xC000,
    OGRE_POSE = 0xC100,
    OGRE_POSE_VERTEX = 0xC111,
    OGRE_MORPHS = 0xD000,
    OGRE_MORPH = 0xD100,
    OGRE_MORPH_BASE = 0xD105,
    OGRE_MORPH_TRACK = 0xD110,
    OGRE_MORPH_KEY = 0xD111,
    OGRE_POSE_KEY = 0xD112,
    OGRE_POSE_INFLUENCE = 0xD113,
    OGRE_EXTREMES = 0xE000,
};

enum {
    OGRE_BLEND_MODE = 0x1010,
    OGRE_BONE = 0x2000,
    OGRE_BONE_PARENT = 0x3000,
    OGRE_CLIP = 0x4000,
    OGRE_CLIP_BASE = 0x4010,
    OGRE_TRACK = 0x4100,
    OGRE_KEY = 0x4110,
    OGRE_CLIP_LINK = 0x5000,
};

/* The stated lengths of a bone and a key that have no scale. A bone's leaves out its name. */
enum { OGRE_UNSCALED_BONE_SIZE = 36, OGRE_UNSCALED_KEY_SIZE = 38 };

enum { OGRE_TRIANGLE_LIST = 4, OGRE_TRIANGLE_STRIP = 5, OGRE_TRIANGLE_FAN = 6 };

/* What a vertex element means, and the types that are named in code. */
enum { OGRE_POSITION = 1, OGRE_NORMAL = 4, OGRE_COLOR = 5, OGRE_UV = 7 };
enum { OGRE_FLOAT1 = 0, OGRE_FLOAT2 = 1, OGRE_FLOAT3 = 2, OGRE_FLOAT4 = 3, OGRE_ABGR = 11 };

#endif
