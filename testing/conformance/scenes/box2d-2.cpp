// See README.md.
#include <box2d/box2d.h>

#include <cstdio>
#include <cstring>
#include <ctime>

#include "layers_probe.h"

static b2World world({0, 0});

static b2Fixture *ball(b2Body *body, const char *name, int category, int mask, int group = 0) {
  b2CircleShape circle;
  circle.m_radius = 1;
  b2FixtureDef def;
  def.shape = &circle;
  def.density = 1;
  def.userData.pointer = reinterpret_cast<uintptr_t>(name);
  if (category) {
    def.filter.categoryBits = static_cast<uint16>(category);
    def.filter.maskBits = static_cast<uint16>(mask);
    def.filter.groupIndex = static_cast<int16>(group);
  }
  return body->CreateFixture(&def);
}

static b2Body *body_at(double x, double y, b2BodyType type = b2_dynamicBody) {
  b2BodyDef def;
  def.type = type;
  def.position.Set(static_cast<float>(x), static_cast<float>(y));
  def.linearVelocity.Set(1, 0.5f);
  return world.CreateBody(&def);
}

static void scene(bool probes) {
  ball(body_at(0, 0, b2_staticBody), nullptr, 0x2, 0xFFFF);
  b2Fixture *hero = ball(body_at(1, 0), "Hero", 0x4, 0xA);
  ball(hero->GetBody(), "Hero", 0, 0)->SetSensor(true);
  b2Fixture *shot = ball(body_at(-1, 0), "sh\"ot\n\\ 탄", 0x8, 0x2);
  ball(body_at(2, 0), nullptr, 0x10, 0);
  for (int limb = 1; limb <= 200; ++limb) ball(body_at(limb * 1.5, 1), nullptr, 0x20, 0x22, -limb);
  for (int step = 0; step < 10; ++step) {
    b2Filter dashing = hero->GetFilterData();
    dashing.maskBits = 0x2;
    if (step == 5) hero->SetFilterData(dashing);
    if (step == 6) shot->SetSensor(true);
    world.Step(1 / 60.0f, 8, 3);
    if (probes) {
      layers_probe(world, [](b2Fixture *it) { return reinterpret_cast<const char *>(it->GetUserData().pointer); });
    }
  }
  for (b2Body *body = world.GetBodyList(); body; body = body->GetNext()) {
    std::printf("%a %a\n", body->GetPosition().x, body->GetPosition().y);
  }
}

static void many(bool) {
  static std::string names[200];
  const auto name_of = [](b2Fixture *it) { return reinterpret_cast<const char *>(it->GetUserData().pointer); };
  for (int n = 0; n < 200; ++n) {
    names[n] = n < 100 ? "Crate " + std::to_string(n) : std::string{char('a' + n / 10), char('a' + n % 10)};
    ball(body_at(n * 5, -5), names[n].c_str(), 1, 1);
  }
  layers_probe(&world, name_of);
  for (int n = 0; n < 10000; ++n) ball(body_at(n * 5, 0), nullptr, 2 + n / 100, n % 100);
  layers_probe(&world, name_of);
}

static void crowd(bool probes) {
  for (int n = 0; n < 1000; ++n) ball(body_at(n % 32 * 5, n / 32 * 5), nullptr, 2 << n % 4, 0xFFFF);
  std::clock_t start = std::clock();
  for (int step = 0; step < 1000; ++step) {
    world.Step(1 / 60.0f, 8, 3);
    if (probes) layers_probe(world);
  }
  std::printf("%f\n", static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
}

int main(int, char **arguments) {
  const std::string job = arguments[2];
  (job == "scene" ? scene : job == "many" ? many : crowd)(!std::strcmp(arguments[1], "probe"));
}
