/* See README.md. Its first argument is given when it is compiled, as PROBE. */
#include <box2d/box2d.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#ifdef PROBE
#include "layers_probe.h"
#else
#define layers_probe()
#define layers_probe_query(filter) filter
#endif

static b2WorldId world;

static b2ShapeId ball(b2BodyId body, uint64_t category, uint64_t mask, int group) {
  b2ShapeDef def = b2DefaultShapeDef();
  def.isSensor = !category;
  b2ShapeId shape = b2CreateCircleShape(body, &def, &(b2Circle){{0, 0}, 1});
  if (category) b2Shape_SetFilter(shape, (b2Filter){category, mask, group});
  return shape;
}

static b2BodyId moving(const char *name, double x, double y) {
  b2BodyDef def = b2DefaultBodyDef();
  def.type = b2_dynamicBody;
  def.name = name;
  def.position = (b2Pos){(float)x, (float)y};
  def.linearVelocity = (b2Vec2){1, 0.5f};
  return b2CreateBody(world, &def);
}

static void scene(void) {
  b2BodyDef fixed = b2DefaultBodyDef();
  ball(b2CreateBody(world, &fixed), 0x2, 0xFFFF, 0);
  b2BodyId bodies[203] = {moving("Hero", 1, 0), moving("sh\"ot\n\\", -1, 0), moving(NULL, 2, 0)};
  b2ShapeId hero = ball(bodies[0], 0x4, 0xA, 0);
  ball(bodies[0], 0, 0, 0);
  ball(bodies[1], 0x8, 0x2, 0);
  ball(bodies[2], 0x10, 0, 0);
  for (int limb = 1; limb <= 200; ++limb) ball(bodies[limb + 2] = moving(NULL, limb * 1.5, 1), 0x20, 0x22, -limb);
  b2QueryFilter ray = b2DefaultQueryFilter();
  ray.categoryBits = 0x40;
  ray.maskBits = 0x8;
  for (int step = 0; step < 10; ++step) {
    if (step == 5) b2Shape_SetFilter(hero, (b2Filter){0x4, 0x2, 0});
    b2World_CastRayClosest(world, (b2Pos){-9, 0}, (b2Vec2){18, 0}, layers_probe_query(ray));
    b2World_Step(world, 1 / 60.0f, 4);
    layers_probe();
  }
  for (int n = 0; n < 203; ++n) printf("%a %a\n", b2Body_GetPosition(bodies[n]).x, b2Body_GetPosition(bodies[n]).y);
}

static void many(void) {
  for (int n = 0; n < 200; ++n) {
    char name[16] = {(char)('a' + n / 10), (char)('a' + n % 10)};
    if (n < 100) snprintf(name, sizeof name, "Crate %d", n);
    ball(moving(name, n * 5, -5), 1, 1, 0);
  }
  layers_probe();
  for (unsigned n = 0; n < 10000; ++n) ball(moving(NULL, n * 5, 0), 2 + n / 100, n % 100, 0);
  layers_probe();
}

static void crowd(void) {
  for (int n = 0; n < 1000; ++n) ball(moving(NULL, n % 32 * 5, n / 32 * 5), 2u << n % 4, 0xFFFF, 0);
  clock_t start = clock();
  for (int step = 0; step < 1000; ++step) {
    b2World_Step(world, 1 / 60.0f, 4);
    layers_probe();
  }
  printf("%f\n", (double)(clock() - start) * 1000 / CLOCKS_PER_SEC);
}

int main(int count, char **arguments) {
  b2WorldDef def = b2DefaultWorldDef();
  def.gravity = b2Vec2_zero;
  world = b2CreateWorld(&def);
  const char *job = arguments[count - 1];
  (!strcmp(job, "scene") ? scene : !strcmp(job, "many") ? many : crowd)();
}
