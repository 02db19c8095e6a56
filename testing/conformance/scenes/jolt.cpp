// See README.md.
#include "layers_probe.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceMask.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterMask.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>
#include <ctime>

using namespace JPH;
using Masks = ObjectLayerPairFilterMask;

struct Game {
  Masks masks;
  BroadPhaseLayerInterfaceMask broad_phase{1};
  ObjectVsBroadPhaseLayerFilterMask broad_filter{broad_phase};
  TempAllocatorMalloc memory;
  JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
  PhysicsSystem system;

  Game() {
    system.Init(10240, 0, 4096, 4096, broad_phase, broad_filter, masks);
    system.SetGravity(Vec3::sZero());
  }

  Body *ball(double x, double y, const char *name, uint32 category, uint32 mask, EMotionType motion = EMotionType::Dynamic) {
    const RVec3 at(static_cast<float>(x), static_cast<float>(y), 0);
    BodyCreationSettings settings(new SphereShape(1), at, Quat::sIdentity(), motion, Masks::sGetObjectLayer(category, mask));
    settings.mUserData = reinterpret_cast<uint64>(name);
    settings.mLinearVelocity = Vec3(1, 0.5f, 0);
    settings.mAllowSleeping = false;
    Body *body = system.GetBodyInterface().CreateBody(settings);
    system.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
    return body;
  }

  void scene(bool probes) {
    ball(0, 0, nullptr, 0x2, 0xFF, EMotionType::Static);
    const Body *hero = ball(1, 0, "Hero", 0x4, 0xA);
    ball(1, 1, "Feet", 0, 0)->SetIsSensor(true);
    Body *shot = ball(-1, 0, "sh\"ot\n\\ 탄", 0x8, 0x2);
    ball(2, 0, nullptr, 0x10, 0);
    for (int limb = 1; limb <= 200; ++limb) ball(limb * 1.5, 1, nullptr, 0x20, 0x22);
    for (int step = 0; step < 10; ++step) {
      if (step == 5) system.GetBodyInterface().SetObjectLayer(hero->GetID(), Masks::sGetObjectLayer(0x4, 0x2));
      if (step == 6) shot->SetIsSensor(true);
      system.Update(1 / 60.0f, 1, &memory, &jobs);
      if (!probes) continue;
      layers_probe(system, [](const Body &it) { return reinterpret_cast<const char *>(it.GetUserData()); });
      layers_probe_query(Masks::sGetObjectLayer(0x40, 0x8), "aim");
    }
    BodyIDVector ids;
    system.GetBodies(ids);
    for (BodyID id : ids) {
      const RVec3 at = system.GetBodyInterface().GetPosition(id);
      std::printf("%a %a\n", at.GetX(), at.GetY());
    }
  }

  void many() {
    static std::string names[200];
    const auto name_of = [](const Body &it) { return reinterpret_cast<const char *>(it.GetUserData()); };
    for (int n = 0; n < 200; ++n) {
      names[n] = n < 100 ? "Crate " + std::to_string(n) : std::string{char('a' + n / 10), char('a' + n % 10)};
      ball(n * 5, -5, names[n].c_str(), 1, 1);
    }
    layers_probe(system, name_of);
    for (uint32 n = 0; n < 10000; ++n) {
      ball(n * 5, 0, nullptr, 2 + n / 100, n % 100);
      if (n % 500 == 0) system.OptimizeBroadPhase();
    }
    layers_probe(system, name_of);
  }

  void crowd(bool probes) {
    for (int n = 0; n < 1000; ++n) ball(n % 32 * 5, n / 32 * 5, nullptr, 2u << n % 4, 0xFF);
    system.OptimizeBroadPhase();
    std::clock_t start = std::clock();
    for (int step = 0; step < 1000; ++step) {
      system.Update(1 / 60.0f, 1, &memory, &jobs);
      if (probes) layers_probe(system);
    }
    std::printf("%f\n", static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
  }
};

int main(int, char **arguments) {
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory();
  RegisterTypes();
  const bool probes = !std::strcmp(arguments[1], "probe");
  const std::string job = arguments[2];
  job == "scene" ? Game().scene(probes) : job == "many" ? Game().many() : Game().crowd(probes);
}
