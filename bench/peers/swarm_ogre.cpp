// Swarm in OGRE's fastest mode for moving things: hardware instancing, with no scene nodes.
#include "swarm_materials.h"

namespace {

const char *const MODES[] = {"moving", "still", "building", nullptr};
const int BATCHES = 20;

struct Instance {
    swarm_cube cube;
    InstancedEntity *entity;
};

struct Swarm {
    bool moving;
    std::vector<Instance> instances;
};

void make_mesh() {
    swarm_mesh mesh = swarm_cube_mesh();
    ManualObject shape("shape");
    shape.begin(material_name(0), RenderOperation::OT_TRIANGLE_LIST, RESOURCES);
    for (const swarm_vertex &vertex : mesh.vertices) {
        shape.position(Vector3(vertex.position));
        shape.normal(Vector3(vertex.normal));
        shape.textureCoord(0, 0);
    }
    for (uint16_t index : mesh.indices) shape.index(index);
    shape.end();
    shape.convertToMesh("cube", RESOURCES);
}

Camera *make_camera(SceneManager *scene, const swarm_layout &layout) {
    Camera *camera = scene->createCamera("camera");
    camera->setFOVy(Degree(FOV_DEGREES));
    camera->setAspectRatio(float(WIDTH) / float(HEIGHT));
    camera->setNearClipDistance(NEAR_PLANE);
    camera->setFarClipDistance(layout.far_plane);
    SceneNode *eye = scene->getRootSceneNode()->createChildSceneNode(Vector3(layout.eye));
    eye->attachObject(camera);
    eye->setFixedYawAxis(true);
    eye->lookAt(Vector3(layout.look_at), Node::TS_WORLD);
    return camera;
}

std::vector<Instance> make_instances(SceneManager *scene, const swarm_layout &layout) {
    size_t cubes = size_t(layout.group_size) * GROUPS;
    InstanceManager *manager = scene->createInstanceManager(
        "swarm", "cube", RESOURCES, InstanceManager::HWInstancingBasic, cubes / BATCHES);
    std::vector<Instance> instances;
    instances.reserve(cubes);
    for (int group = 0; group < GROUPS; group++) {
        for (int index = 0; index < layout.group_size; index++) {
            swarm_cube cube = swarm_cube_at(&layout, group, index);
            cube.x += swarm_group_x(&layout, group);
            cube.z += swarm_group_z(&layout, group);
            instances.push_back(
                {cube, manager->createInstancedEntity(material_name(cube.material))});
        }
    }
    return instances;
}

void animate(const Swarm &swarm, float time) {
    for (const auto &[cube, entity] : swarm.instances) {
        float height = sinf(time * cube.speed + cube.phase) * cube.amplitude;
        float half_turn = (time * cube.spin + cube.phase) / 2;
        entity->setPosition(Vector3(cube.x, height, cube.z), false);
        entity->setOrientation(Quaternion(cosf(half_turn), 0, sinf(half_turn), 0));
    }
}

void draw_frame(void *state, int frame) {
    const Swarm &swarm = *static_cast<Swarm *>(state);
    if (swarm.moving) animate(swarm, swarm_time(frame));
    Root::getSingleton().renderOneFrame();
    glFinish();
}

void time_frames(Swarm &swarm, RenderTarget *target, const swarm_call &call) {
    Root::getSingleton().renderOneFrame();
    bench_times times = bench_time(draw_frame, &swarm, call.frames);
    swarm_check_drawn(&call, target->getStatistics().triangleCount / (CUBE_INDICES / 3));
    bench_print(call.mode, times, "ms/frame");
    if (call.picture) save_picture(target, call.picture);
}

} // namespace

int main(int argc, char **argv) try {
    swarm_call call = swarm_read_call(argc, argv, MODES);
    swarm_layout layout = swarm_lay_out(call.cubes);
    RenderTarget *target = open_target(WIDTH, HEIGHT);
    make_materials(); // This compiles shaders, which is the driver's time.

    double start = bench_cpu_ms();
    make_mesh();
    SceneManager *scene = Root::getSingleton().createSceneManager();
    target->addViewport(make_camera(scene, layout));
    Swarm swarm = {swarm_mode_is(&call, "moving"), make_instances(scene, layout)};
    animate(swarm, 0);

    if (swarm_mode_is(&call, "building"))
        bench_print("building", bench_once(bench_cpu_ms() - start), "ms");
    else
        time_frames(swarm, target, call);
    _Exit(EXIT_SUCCESS); // Taking the scene down is slow, and is not measured.
} catch (const std::exception &error) {
    fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
