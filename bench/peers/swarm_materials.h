// Swarm's four colours, as OGRE materials for hardware instancing.
#ifndef KEEL_BENCH_SWARM_MATERIALS_H
#define KEEL_BENCH_SWARM_MATERIALS_H

#include "ogre.h"
#include "swarm.h"

inline String material_name(int material) { return "material" + std::to_string(material); }

inline void make_materials() {
    auto &programs = HighLevelGpuProgramManager::getSingleton();
    programs.createProgram("vertex", RESOURCES, "glsl", GPT_VERTEX_PROGRAM)
        ->setSource(VERTEX_SHADER(
            "in vec4 vertex; in vec3 normal; in vec4 uv1; in vec4 uv2; in vec4 uv3;\n",
            "mat3x4(uv1, uv2, uv3)"));
    programs.createProgram("fragment", RESOURCES, "glsl", GPT_FRAGMENT_PROGRAM)
        ->setSource(FRAGMENT_SHADER);
    for (int i = 0; i < MATERIALS; i++) {
        MaterialPtr material = MaterialManager::getSingleton().create(material_name(i), RESOURCES);
        Pass *pass = material->getTechnique(0)->getPass(0);
        pass->setVertexProgram("vertex");
        pass->setFragmentProgram("fragment");
        pass->setLightingEnabled(false); // The light is in the shader, so OGRE is spared its lists.
        auto uniforms = pass->getVertexProgramParameters();
        uniforms->setNamedAutoConstant("view_projection",
                                       GpuProgramParameters::ACT_VIEWPROJ_MATRIX);
        uniforms->setNamedConstant("colour", Vector3(COLOURS[i]));
    }
}

#endif
