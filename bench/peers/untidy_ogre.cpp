// The untidy scene in OGRE: untidy_ogre FRAMES [PICTURE.png]. Scene nodes carry the trees, and
// hardware-instanced entities hang from them.
#include "swarm_materials.h"
#include "untidy.h"

namespace {

// Nearly always enough for all the nodes of a mesh, with few spare entities to visit.
const int BATCH_SIZE = UNTIDY_NODES / UNTIDY_MESHES * 9 / 8;

struct Thing {
    untidy_node plan;
    SceneNode *node;
    InstancedEntity *entity;
};

struct Untidy {
    SceneManager *scene;
    SceneNode *eye;
    const untidy_change *changes;
    std::vector<untidy_actor> actors;
    std::vector<InstanceManager *> managers; // These two are by mesh.
    std::vector<String> materials;
    std::vector<Thing> things;
};

void add_mesh(Untidy &untidy, int index) {
    untidy_mesh mesh = untidy_mesh_at(index);
    String name = "mesh" + std::to_string(index);
    untidy.materials.push_back(material_name(index % MATERIALS));
    ManualObject shape(name);
    shape.begin(untidy.materials.back(), RenderOperation::OT_TRIANGLE_LIST, RESOURCES);
    for (int i = 0; i < mesh.count; i++) {
        shape.position(Vector3(mesh.vertices[i].position));
        shape.normal(Vector3(mesh.vertices[i].normal));
        shape.textureCoord(0, 0);
        shape.index(uint32(i));
    }
    shape.end();
    shape.convertToMesh(name, RESOURCES);
    untidy.managers.push_back(untidy.scene->createInstanceManager(
        name, name, RESOURCES, InstanceManager::HWInstancingBasic, BATCH_SIZE));
}

Camera *make_camera(Untidy &untidy) {
    Camera *camera = untidy.scene->createCamera("camera");
    camera->setFOVy(Degree(FOV_DEGREES));
    camera->setAspectRatio(float(WIDTH) / float(HEIGHT));
    camera->setNearClipDistance(NEAR_PLANE);
    camera->setFarClipDistance(UNTIDY_FAR);
    untidy.eye = untidy.scene->getRootSceneNode()->createChildSceneNode();
    untidy.eye->attachObject(camera);
    untidy.eye->setFixedYawAxis(true);
    return camera;
}

// Puts a scene node under its parent, with an entity on it.
Thing place(const Untidy &untidy, SceneNode *node, const untidy_node &plan) {
    int mesh = untidy.actors[plan.actor].mesh;
    InstancedEntity *entity = untidy.managers[mesh]->createInstancedEntity(untidy.materials[mesh]);
    bool is_top = plan.parent == UNTIDY_ROOT;
    (is_top ? untidy.scene->getRootSceneNode() : untidy.things[plan.parent].node)->addChild(node);
    node->attachObject(entity);
    return {plan, node, entity};
}

// The scene node is used again, which is quicker than destroying one and making another.
void replace(Untidy &untidy, const untidy_change &change) {
    Thing &thing = untidy.things[change.index];
    thing.node->detachAllObjects();
    thing.node->getParent()->removeChild(thing.node);
    thing.node->setScale(Vector3::UNIT_SCALE);
    untidy.scene->destroyInstancedEntity(thing.entity);
    thing = place(untidy, thing.node, change.node);
}

float bob_at(int bob, float angle) {
    switch (bob) {
    case 0: return sinf(angle);
    case 1: return fabsf(sinf(angle));
    case 2: return fabsf((angle / 4 - floorf(angle / 4)) * 2 - 1);
    case 3: return std::clamp(2 * sinf(angle), -1.0F, 1.0F);
    default: return sinf(angle) * cosf(angle / 3);
    }
}

Vector3 path_at(int path, float angle, float height) {
    switch (path) {
    case 0: return {cosf(angle), height, sinf(angle)};
    case 1: return {sinf(angle), height, 0};
    case 2: return {sinf(angle), height, sinf(2 * angle)};
    case 3: return {0, height, 0};
    default: return {cosf(angle) * sinf(angle / 4), height, sinf(angle) * sinf(angle / 4)};
    }
}

Quaternion about(const Vector3 &axis, float radians) {
    Vector3 part = axis * sinf(radians / 2);
    return {cosf(radians / 2), part.x, part.y, part.z};
}

Quaternion turn_at(int turn, float angle) {
    const Vector3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    const float degree = float(M_PI / 180);
    switch (turn) {
    case 0: return about(y, angle);
    case 1: return about(x, 20 * degree * sinf(angle));
    case 2: return about(y, angle) * about(z, 15 * degree * cosf(angle));
    default:
        return about(y, angle) * about(x, 10 * degree * sinf(angle)) *
               about(z, 10 * degree * cosf(angle));
    }
}

void animate(const Untidy &untidy, float time) {
    for (const auto &[plan, node, entity] : untidy.things) {
        const untidy_actor &actor = untidy.actors[plan.actor];
        float height = bob_at(actor.bob, time * actor.bob_speed + plan.phase);
        Vector3 offset = path_at(actor.path, time * actor.path_speed + plan.phase, height);
        node->setPosition(Vector3(plan.x, 0, plan.z) + actor.reach * offset);
        node->setOrientation(turn_at(actor.turn, time * actor.turn_speed + plan.phase));
        if (actor.pulse)
            node->setScale(Vector3(1 + sinf(time * actor.pulse_speed + plan.phase) / 8));
    }
    float angle = time * UNTIDY_ORBIT_SPEED;
    untidy.eye->setPosition(UNTIDY_ORBIT * sinf(angle), UNTIDY_ALTITUDE,
                            UNTIDY_ORBIT * cosf(angle));
    untidy.eye->lookAt(Vector3::ZERO, Node::TS_WORLD);
}

void draw_frame(void *state, int frame) {
    Untidy &untidy = *static_cast<Untidy *>(state);
    for (int i = 0; i < UNTIDY_CHURN; i++)
        replace(untidy, untidy.changes[frame * UNTIDY_CHURN + i]);
    animate(untidy, swarm_time(frame));
    Root::getSingleton().renderOneFrame();
    glFinish();
}

} // namespace

int main(int argc, char **argv) try {
    BENCH_CHECK(argc == 2 || argc == 3);
    int frames = bench_count(argv[1]);
    RenderTarget *target = open_target(WIDTH, HEIGHT);
    make_materials();
    Untidy untidy = {};
    untidy.scene = Root::getSingleton().createSceneManager();
    target->addViewport(make_camera(untidy));
    for (int i = 0; i < UNTIDY_ACTORS; i++) untidy.actors.push_back(untidy_actor_at(i));
    for (int i = 0; i < UNTIDY_MESHES; i++) add_mesh(untidy, i);
    untidy_plan *plan = untidy_plan_create();
    for (const untidy_node &node : plan->nodes)
        untidy.things.push_back(place(untidy, untidy.scene->createSceneNode(), node));
    untidy.changes = untidy_changes(plan, frames);

    bench_times times = bench_time(draw_frame, &untidy, frames);
    const RenderTarget::FrameStats &drawn = target->getStatistics();
    BENCH_CHECK(drawn.triangleCount > UNTIDY_NODES);
    fprintf(stderr, "%zu triangles in %zu calls\n", drawn.triangleCount, drawn.batchCount);
    bench_print("ogre untidy", times, "ms/frame");
    if (argc == 3) save_picture(target, argv[2]);
    _Exit(EXIT_SUCCESS); // Taking the scene down is slow, and is not measured.
} catch (const std::exception &error) {
    fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
