// See README.md.
#include <btBulletDynamicsCommon.h>

#include <cstdio>
#include <cstring>
#include <ctime>
#include <deque>

#include "layers_probe.h"

static std::deque<btRigidBody> bodies;
static btSphereShape sphere(1);
static btDefaultCollisionConfiguration configuration;
static btCollisionDispatcher dispatcher(&configuration);
static btDbvtBroadphase broadphase;
static btSequentialImpulseConstraintSolver solver;
static btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);

static btRigidBody *ball(double x, double y, const char *name, int category, int mask, float mass = 1) {
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &sphere, {mass, mass, mass});
  info.m_startWorldTransform.setOrigin({static_cast<float>(x), static_cast<float>(y), 0});
  bodies.emplace_back(info);
  btRigidBody *body = &bodies.back();
  body->setUserPointer(const_cast<char *>(name));
  body->setLinearVelocity({mass, mass / 2, 0});
  category ? world.addRigidBody(body, category, mask) : world.addRigidBody(body);
  return body;
}

static void scene(bool probes) {
  ball(0, 0, nullptr, 0x2, 0xFFFF, 0);
  btRigidBody *hero = ball(1, 0, "Hero", 0x4, 0xA);
  ball(1, 1, "Feet", 0, 0)->setCollisionFlags(btRigidBody::CF_NO_CONTACT_RESPONSE);
  btRigidBody *shot = ball(-1, 0, "sh\"ot\n\\ 탄", 0x8, 0x2);
  ball(2, 0, nullptr, 0x10, 0);
  for (int limb = 1; limb <= 200; ++limb) ball(limb * 1.5, 1, nullptr, 0x20, 0x22);
  btCollisionWorld::ClosestRayResultCallback ray({-9, 0, 0}, {9, 0, 0});
  ray.m_collisionFilterGroup = 0x40;
  ray.m_collisionFilterMask = 0x8;
  for (int step = 0; step < 10; ++step) {
    if (step == 5) hero->getBroadphaseHandle()->m_collisionFilterMask = 0x2;
    if (step == 6) shot->setCollisionFlags(btRigidBody::CF_NO_CONTACT_RESPONSE);
    world.stepSimulation(1 / 60.0f, 0);
    if (!probes) continue;
    layers_probe(world, [](const btCollisionObject *it) { return static_cast<const char *>(it->getUserPointer()); });
    layers_probe_query(ray, "aim");
  }
  for (const btRigidBody &body : bodies) {
    std::printf("%a %a\n", body.getCenterOfMassPosition().x(), body.getCenterOfMassPosition().y());
  }
}

static void many(bool) {
  static std::string names[200];
  const auto name_of = [](const btCollisionObject *it) { return static_cast<const char *>(it->getUserPointer()); };
  for (int n = 0; n < 200; ++n) {
    names[n] = n < 100 ? "Crate " + std::to_string(n) : std::string{char('a' + n / 10), char('a' + n % 10)};
    ball(n * 5, -5, names[n].c_str(), 1, 1);
  }
  layers_probe(world, name_of);
  for (int n = 0; n < 10000; ++n) ball(n % 100 * 5, n / 100 * 5, nullptr, 2 + n / 100, n % 100);
  layers_probe(world, name_of);
}

static void crowd(bool probes) {
  for (int n = 0; n < 1000; ++n) ball(n % 32 * 5, n / 32 * 5, nullptr, 2 << n % 4, 0xFFFF);
  std::clock_t start = std::clock();
  for (int step = 0; step < 1000; ++step) {
    world.stepSimulation(1 / 60.0f, 0);
    if (probes) layers_probe(world);
  }
  std::printf("%f\n", static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
}

int main(int, char **arguments) {
  world.setGravity({0, 0, 0});
  const std::string job = arguments[2];
  (job == "scene" ? scene : job == "many" ? many : crowd)(!std::strcmp(arguments[1], "probe"));
}
