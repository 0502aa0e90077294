// What the peers that draw with OGRE share.
#ifndef KEEL_BENCH_OGRE_H
#define KEEL_BENCH_OGRE_H

#include "picture.h"

#include <GL/gl.h>
#include <Ogre.h>

using namespace Ogre;

inline const char *const RESOURCES = "General";

// Starts OGRE, which needs a window, and gives a texture to draw on in its place.
inline RenderTarget *open_target(uint32 width, uint32 height) {
    (new LogManager)->createLog("", true, false, true);
    Root *root = new Root("", "", "");
    root->loadPlugin(OGRE_PLUGINS "/RenderSystem_GL3Plus");
    root->setRenderSystem(root->getAvailableRenderers().at(0));
    root->initialise(false);
    root->createRenderWindow("unused", 1, 1, false)->setAutoUpdated(false);
    TexturePtr texture = TextureManager::getSingleton().createManual(
        "target", RESOURCES, TEX_TYPE_2D, width, height, 0, PF_BYTE_RGBA, TU_RENDERTARGET);
    return texture->getBuffer()->getRenderTarget();
}

inline void save_picture(RenderTarget *target, const char *path) {
    uint32 width = target->getWidth(), height = target->getHeight();
    std::vector<uint8_t> pixels(size_t(width) * height * 3);
    PixelBox box(width, height, 1, PF_BYTE_RGB, pixels.data());
    target->copyContentsToMemory(box, box);
    bench_save_picture(path, pixels.data(), int(width), int(height), false);
}

#endif
