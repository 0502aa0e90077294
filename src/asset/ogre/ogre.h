/* OGRE's .mesh, with its .skeleton and .material files. */
#ifndef KEEL_ASSET_OGRE_OGRE_H
#define KEEL_ASSET_OGRE_OGRE_H

#include "asset/decoder.h"

extern const keel_decoder keel_ogre_decoder;

#endif
