// The foxes in OGRE, skinned by the GPU, in each of the ways that it has. The mesh, skeleton and
// clip are copied from the model that `foxes --export` writes as it is built. Rotations pass
// between keys by OGRE's default, which is cheaper than the arc that Keel follows.
#include "foxes.h"
#include "ogre.h"

#define _Static_assert static_assert // NOLINT: the block's header is C.
#include "asset/block.h"

#include <fstream>

namespace {

// `skin` is GLSL that sums a vertex's weighted bones into `world`.
struct Way {
    String name;
    InstanceManager::InstancingTechnique technique;
    uint16 flags;
    size_t batch_size; // 0 for plain entities.
    String inputs, skin;
};

const String BY_UNIFORMS = "in vec4 blendIndices; uniform mat3x4 bones[240];\n";
const String SUM_UNIFORMS =
    "for (int i = 0; i < 4; i++) world += bones[int(blendIndices[i])] * blendWeights[i];\n";
const String BY_TEXTURE =
    "in vec4 uv1, uv2, uv3, uv4; in vec2 uv5; uniform sampler2D bones;\n"
    "vec4 row(float u) { return textureLod(bones, vec2(u, 0) + uv5, 0); }\n"
    "mat3x4 bone(vec4 at) { return mat3x4(row(at.x), row(at.y), row(at.z)); }\n";
const String SUM_TEXTURE = "world = bone(uv1) * blendWeights.x + bone(uv2) * blendWeights.y +\n"
                           "        bone(uv3) * blendWeights.z + bone(uv4) * blendWeights.w;\n";

const Way WAYS[] = {
    {"entities", InstanceManager::ShaderBased, 0, 0, BY_UNIFORMS, SUM_UNIFORMS},
    {"uniforms", InstanceManager::ShaderBased, IM_USEALL, 10, BY_UNIFORMS, SUM_UNIFORMS},
    {"texture", InstanceManager::HWInstancingVTF, IM_USE16BIT, FOXES, BY_TEXTURE, SUM_TEXTURE},
};

struct Model {
    std::vector<char> bytes;

    const keel_block &block() const { return *reinterpret_cast<const keel_block *>(bytes.data()); }
    template <class T> const T *at(keel_span span) const {
        return static_cast<const T *>(keel_block_at(&block(), span));
    }
    const keel_block_mesh &mesh() const { return *at<keel_block_mesh>(block().meshes); }
};

struct Fox {
    AnimationState *state;
    float speed;
};

Vector3 vector_of(keel_vec3 v) { return {v.x, v.y, v.z}; }

Affine3 affine_of(const keel_affine &affine) {
    Affine3 result = Affine3::IDENTITY;
    for (size_t row = 0; row < 3; row++) std::copy_n(affine.rows[row], 4, result[row]);
    return result;
}

// A channel's value at a key. The foxes' channels have their keys at the same times.
Vector4 value_at(const Model &model, keel_span keys, uint32_t key, float time) {
    BENCH_CHECK(key < keys.count && model.at<keel_block_key>(keys)[key].time == time);
    keel_vec4 value = model.at<keel_block_key>(keys)[key].value;
    return {value.x, value.y, value.z, value.w};
}

// OGRE's keys are changes from the binding pose.
void add_track(Animation *clip, Bone *bone, const Model &model, const keel_block_track &source) {
    BENCH_CHECK(source.rotations.count && !source.scales.count);
    NodeAnimationTrack *track = clip->createNodeTrack(bone->getHandle(), bone);
    for (uint32_t i = 0; i < source.rotations.count; i++) {
        float time = model.at<keel_block_key>(source.rotations)[i].time;
        TransformKeyFrame *key = track->createNodeKeyFrame(time);
        Vector4 turn = value_at(model, source.rotations, i, time);
        key->setRotation(bone->getOrientation().Inverse() *
                         Quaternion(turn.w, turn.x, turn.y, turn.z));
        if (!source.positions.count) continue;
        key->setTranslate(value_at(model, source.positions, i, time).xyz() - bone->getPosition());
    }
}

// Only the joints become bones. The nodes above them must do nothing.
SkeletonPtr make_skeleton(const Model &model) {
    SkeletonPtr skeleton = SkeletonManager::getSingleton().create("fox", RESOURCES, true);
    std::map<uint32_t, Bone *> bones;
    for (uint32_t i = 0; i < model.mesh().joints.count; i++) {
        const keel_block_joint &joint = model.at<keel_block_joint>(model.mesh().joints)[i];
        const keel_block_node &node = model.at<keel_block_node>(model.block().nodes)[joint.node];
        Vector3 position, scale;
        Quaternion turn;
        affine_of(node.local).decomposition(position, scale, turn);
        Bone *bone = bones[joint.node] = skeleton->createBone(std::to_string(i));
        bone->setPosition(position);
        bone->setOrientation(turn);
        if (bones.count(node.parent)) bones[node.parent]->addChild(bone);
        Vector3 bound = affine_of(joint.inverse_bind) * bone->_getDerivedPosition();
        BENCH_CHECK(bound.length() < 0.01F);
    }
    skeleton->setBindingPose();
    for (uint32_t i = 0; i < model.block().clips.count; i++) {
        const keel_block_clip &source = model.at<keel_block_clip>(model.block().clips)[i];
        if (String(model.at<char>(source.name)) != FOX_CLIP) continue;
        Animation *clip = skeleton->createAnimation(FOX_CLIP, source.length);
        for (uint32_t t = 0; t < source.tracks.count; t++) {
            const keel_block_track &track = model.at<keel_block_track>(source.tracks)[t];
            add_track(clip, bones.at(track.node), model, track);
        }
    }
    skeleton->optimiseAllAnimations();
    return skeleton;
}

void make_mesh(const Model &model) {
    const keel_block_mesh &source = model.mesh();
    ManualObject shape("shape");
    shape.begin("fur", RenderOperation::OT_TRIANGLE_LIST, RESOURCES);
    for (uint32_t i = 0; i < source.vertices.count; i++) {
        const keel_vertex &vertex = model.at<keel_vertex>(source.vertices)[i];
        shape.position(vector_of(vertex.position));
        shape.normal(vector_of(vertex.normal));
        shape.textureCoord(vertex.uv.x, vertex.uv.y);
    }
    for (uint32_t i = 0; i < source.indices.count; i++)
        shape.index(model.at<uint32_t>(source.indices)[i]);
    shape.end();
    MeshPtr mesh = shape.convertToMesh("fox", RESOURCES);
    SkeletonPtr skeleton = make_skeleton(model);
    mesh->_notifySkeleton(skeleton);
    for (uint32_t i = 0; i < source.influences.count; i++) {
        const keel_influence &pull = model.at<keel_influence>(source.influences)[i];
        for (int k = 0; k < KEEL_JOINTS_PER_VERTEX; k++)
            mesh->getSubMesh(0)->addBoneAssignment({i, uint16(pull.joints[k]), pull.weights[k]});
    }
    mesh->_updateCompiledBoneAssignments();
}

void make_material(const Way &way) {
    auto &programs = HighLevelGpuProgramManager::getSingleton();
    auto vertex = programs.createProgram("vertex", RESOURCES, "glsl", GPT_VERTEX_PROGRAM);
    vertex->setSource("#version 330\nin vec4 vertex, blendWeights; in vec3 normal;\n"
                      "uniform mat4 view_projection; out float lit;\n" +
                      way.inputs + "void main() {\nmat3x4 world = mat3x4(0);\n" + way.skin +
                      "gl_Position = view_projection * vec4(vertex * world, 1);\n"
                      "lit = 0.6 + 0.4 * normalize(vec4(normal, 0) * world).y;\n}\n");
    vertex->setSkeletalAnimationIncluded(true);
    programs.createProgram("fragment", RESOURCES, "glsl", GPT_FRAGMENT_PROGRAM)
        ->setSource("#version 330\nin float lit; out vec4 pixel;\n"
                    "void main() { pixel = vec4(vec3(1, 0.6, 0.2) * lit, 1); }\n");
    Pass *pass =
        MaterialManager::getSingleton().create("fur", RESOURCES)->getTechnique(0)->getPass(0);
    pass->setVertexProgram("vertex");
    pass->setFragmentProgram("fragment");
    pass->setLightingEnabled(false); // The light is in the shader, so OGRE is spared its lists.
    auto uniforms = pass->getVertexProgramParameters();
    uniforms->setNamedAutoConstant("view_projection", GpuProgramParameters::ACT_VIEWPROJ_MATRIX);
    if (way.technique == InstanceManager::ShaderBased)
        uniforms->setNamedAutoConstant("bones", GpuProgramParameters::ACT_WORLD_MATRIX_ARRAY_3x4);
    else
        pass->createTextureUnitState()->setName("InstancingVTF");
}

Camera *make_camera(SceneManager *scene) {
    Camera *camera = scene->createCamera("camera");
    camera->setFOVy(Degree(FOX_FOV_DEGREES));
    camera->setAspectRatio(float(FOX_WIDTH) / float(FOX_HEIGHT));
    camera->setNearClipDistance(1);
    SceneNode *eye = scene->getRootSceneNode()->createChildSceneNode(Vector3(FOX_EYE));
    eye->attachObject(camera);
    eye->setFixedYawAxis(true);
    eye->lookAt(Vector3::ZERO, Node::TS_WORLD);
    return camera;
}

// Instances need no scene nodes.
AnimationState *add_fox(SceneManager *scene, const Way &way, const Vector3 &position) {
    const Vector3 scale(float(FOX_SCALE));
    if (way.batch_size) {
        InstancedEntity *fox = scene->createInstancedEntity("fur", "foxes");
        fox->setScale(scale);
        fox->setPosition(position);
        return fox->getAnimationState(FOX_CLIP);
    }
    Entity *fox = scene->createEntity("fox");
    SceneNode *node = scene->getRootSceneNode()->createChildSceneNode(position);
    node->setScale(scale);
    node->attachObject(fox);
    BENCH_CHECK(fox->isHardwareAnimationEnabled());
    return fox->getAnimationState(FOX_CLIP);
}

std::vector<Fox> make_foxes(SceneManager *scene, const Way &way) {
    if (way.batch_size)
        scene->createInstanceManager("foxes", "fox", RESOURCES, way.technique, way.batch_size,
                                     way.flags);
    std::vector<Fox> foxes;
    for (int i = 0; i < FOXES; i++) {
        int column = i % FOX_COLUMNS, row = i / FOX_COLUMNS;
        AnimationState *state = add_fox(scene, way, {float(FOX_X(column)), 0, float(FOX_Z(row))});
        state->setEnabled(true);
        state->setTimePosition(float(FOX_OFFSET(i)));
        foxes.push_back({state, float(FOX_SPEED(i))});
    }
    return foxes;
}

void draw_frame(void *foxes, int /*frame*/) {
    for (const Fox &fox : *static_cast<std::vector<Fox> *>(foxes))
        fox.state->addTime(fox.speed / 60);
    Root::getSingleton().renderOneFrame();
    glFinish();
}

} // namespace

int main(int argc, char **argv) try {
    auto named = [&](const Way &way) { return (argc == 3 || argc == 4) && way.name == argv[1]; };
    const Way *way = std::find_if(std::begin(WAYS), std::end(WAYS), named);
    if (way == std::end(WAYS)) {
        fprintf(stderr, "usage: %s entities|uniforms|texture FRAMES [PNG]\n", *argv);
        return 2;
    }
    std::ifstream file(FOXES_MODEL, std::ios::binary);
    Model model = {{std::istreambuf_iterator<char>(file), {}}};
    BENCH_CHECK(model.bytes.size() > sizeof(keel_block) && model.block().meshes.count == 1);
    RenderTarget *target = open_target(FOX_WIDTH, FOX_HEIGHT);
    make_material(*way);
    make_mesh(model);
    SceneManager *scene = Root::getSingleton().createSceneManager();
    target->addViewport(make_camera(scene));
    std::vector<Fox> foxes = make_foxes(scene, *way);

    bench_times times = bench_time(draw_frame, &foxes, bench_count(argv[2]));
    BENCH_CHECK(target->getStatistics().triangleCount == FOXES * model.mesh().indices.count / 3);
    if (argc == 4) save_picture(target, argv[3]);
    bench_print(argv[1], times, "ms/frame");
    _Exit(EXIT_SUCCESS); // Taking the scene down is slow, and is not measured.
} catch (const std::exception &error) {
    fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
