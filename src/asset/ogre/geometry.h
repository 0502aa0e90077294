/* The vertices of an OGRE mesh, left where they lie in the file. */
#ifndef KEEL_ASSET_OGRE_GEOMETRY_H
#define KEEL_ASSET_OGRE_GEOMETRY_H

#include "asset/block.h"
#include "asset/ogre/morph.h"
#include "base/array.h"

typedef struct keel_ogre_element {
    uint16_t buffer, type, meaning, offset, set;
    const uint8_t *data; /* The first vertex's; NULL until its buffer is read. */
    size_t stride;
} keel_ogre_element;

typedef struct keel_ogre_weight {
    const uint8_t *at;
    uint32_t vertex, bone;
    float weight;
} keel_ogre_weight;

typedef struct keel_ogre_geometry {
    uint32_t count;
    bool flips_v;
    KEEL_ARRAY(keel_ogre_element) elements;
    KEEL_ARRAY(keel_ogre_weight) weights;
    keel_ogre_morphing morphing;
} keel_ogre_geometry;

/* Reads the chunk just entered. Unless that is a fault, any vertices have positions. */
void keel_ogre_read_geometry(keel_ogre_reader *reader, keel_ogre_version version,
                             keel_ogre_geometry *geometry);
void keel_ogre_geometry_free(keel_ogre_geometry *geometry);

/* NULL if the vertices have none. */
const keel_ogre_element *keel_ogre_find_element(const keel_ogre_geometry *geometry,
                                                unsigned meaning, unsigned set);

/* One vertex's value. Components that it lacks are those of (0, 0, 0, 1), and so is no element. */
keel_vec4 keel_ogre_element_value(const keel_ogre_reader *reader, const keel_ogre_element *element,
                                  uint32_t vertex);

#endif
