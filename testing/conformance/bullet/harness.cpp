// Bullet through the C header. Prints what src/verdict.rs asks, or with an argument, what stops a controller.

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include <cstdio>
#include <deque>
#include <vector>

#include "case_0.h"

namespace {

std::vector<layers_filter> shapes;
std::vector<layers_query> queries;
bool walks;

// Each case has a header of its own, and these stand for its functions.
bool (*case_is_sensor)(layers_filter);
bool (*case_blocks)(layers_filter, layers_filter);
#define layers_is_sensor case_is_sensor
#define layers_blocks case_blocks

struct Dispatcher : btCollisionDispatcher {
    using btCollisionDispatcher::btCollisionDispatcher;

    bool needsResponse(const btCollisionObject *a, const btCollisionObject *b) override {
        return btCollisionDispatcher::needsResponse(a, b) &&
               layers_blocks(LAYERS_READ(*a->getBroadphaseHandle()), LAYERS_READ(*b->getBroadphaseHandle()));
    }
};

btSphereShape ball(1);
btDefaultCollisionConfiguration configuration;

struct Scene {
    std::deque<btRigidBody> bodies;
    btGhostPairCallback ghost_pairs;
    Dispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    Scene() { world.setGravity({0, 0, 0}); }

    // With no `wanted`, it keeps the engine's own filter.
    btRigidBody *add_ball(const layers_filter *wanted, float x, float mass = 1) {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &ball, {mass, mass, mass});
        info.m_startWorldTransform.setOrigin({x, 0, 0});
        bodies.emplace_back(info);
        btRigidBody *body = &bodies.back();
        if (wanted == nullptr) {
            world.addRigidBody(body);
            return body;
        }
        const layers_filter filter = *wanted;
        if (layers_is_sensor(filter)) body->setCollisionFlags(body->getCollisionFlags() | btRigidBody::CF_NO_CONTACT_RESPONSE);
        world.addRigidBody(body, LAYERS_ARGUMENTS(filter));
        return body;
    }

    bool step() {
        world.stepSimulation(1.0f / 60, 0);
        return dispatcher.getNumManifolds() > 0 && dispatcher.getManifoldByIndexInternal(0)->getNumContacts() > 0;
    }
};

char touch(const layers_filter *a, layers_filter b, float mass = 1) {
    Scene scene;
    scene.add_ball(a, 0, mass);
    const btRigidBody *right = scene.add_ball(&b, 1);
    const bool reported = scene.step();
    const bool pushed = right->getWorldTransform().getOrigin().x() > 1;
    return reported ? (pushed ? '1' : '2') : (pushed ? '3' : '0');
}

bool finds(layers_query query, layers_filter shape) {
    Scene scene;
    scene.add_ball(&shape, 0);
    const btVector3 from(-5, 0, 0), to(5, 0, 0);
    btCollisionWorld::ClosestRayResultCallback ray(from, to);
    LAYERS_APPLY_QUERY(ray, query);
    scene.world.rayTest(from, to, ray);
    return ray.hasHit();
}

bool stops(layers_query query, layers_filter shape) {
    Scene scene;
    btDiscreteDynamicsWorld &world = scene.world;
    scene.broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&scene.ghost_pairs);
    scene.add_ball(&shape, 0, 0);
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&ball);
    ghost.getWorldTransform().setOrigin({-5, 0, 0});
    btKinematicCharacterController controller(&ghost, &ball, 0, {0, 1, 0});
    world.addCollisionObject(&ghost, LAYERS_ARGUMENTS(query));
    controller.setGravity({0, 0, 0});
    controller.setWalkDirection({0.25, 0, 0});
    for (int step = 0; step < 40; step++) {
        world.performDiscreteCollisionDetection();
        controller.updateAction(&world, 1.0f / 60);
    }
    world.removeCollisionObject(&ghost);
    return ghost.getWorldTransform().getOrigin().x() < 4;
}

// No layer can stand for a body with no filter, so this says whether it has the two that the docs give.
bool meets_the_defaults(layers_filter shape) {
    const layers_filter dynamic = {1, 0xFFFFFFFF, 0}, fixed = {2, 0xFFFFFFFD, 0};
    return (touch(nullptr, shape) != '0') == layers_collide(dynamic, shape) &&
           (touch(nullptr, shape, 0) != '0') == layers_collide(fixed, shape);
}

// On bit 31, which makes Bullet's `int` negative.
bool a_new_filter_needs_a_refresh() {
    const layers_filter top = {0x80000000, 0x80000000, 0}, filter = {0x80000000, 0, 0};
    case_is_sensor = [](layers_filter) { return true; };
    Scene scene;
    btDiscreteDynamicsWorld &world = scene.world;
    scene.add_ball(&top, 0);
    btRigidBody *body = scene.add_ball(&top, 1);
    const bool before = scene.step();
    LAYERS_APPLY(*body->getBroadphaseHandle(), filter);
    const bool meanwhile = scene.step();
    world.refreshBroadphaseProxy(body);
    return before && meanwhile && !scene.step() && LAYERS_READ(*body->getBroadphaseHandle()).category_bits == top.category_bits;
}

}  // namespace

extern "C" {

void all_cases();

void use_rules(bool (*is_sensor)(layers_filter), bool (*blocks)(layers_filter, layers_filter)) {
    case_is_sensor = is_sensor;
    case_blocks = blocks;
}

void add_shape(layers_filter filter) { shapes.push_back(filter); }

void add_query(layers_query query) { queries.push_back(query); }

void answer() {
    for (size_t a = 0; a < shapes.size() && !walks; a++) {
        for (size_t b = a; b < shapes.size(); b++) std::putchar(touch(&shapes[a], shapes[b]));
    }
    for (const layers_query &query : queries) {
        for (const layers_filter &shape : shapes) std::putchar((walks ? stops : finds)(query, shape) ? '1' : '0');
    }
    for (size_t a = 0; a < shapes.size() && !walks; a++) std::putchar(meets_the_defaults(shapes[a]) ? '1' : '0');
    shapes.clear();
    queries.clear();
}
}

int main(int count, char **) {
    walks = count > 1;
    all_cases();
    return a_new_filter_needs_a_refresh() ? 0 : 1;
}
