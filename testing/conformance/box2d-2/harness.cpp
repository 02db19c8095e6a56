// Box2D 2.4 through the C header. Prints a 0 or a 1 for each pair, then for each ray.

#include <box2d/box2d.h>

#include <cstdio>
#include <vector>

#include "case_0.h"

namespace {

std::vector<layers_filter> shapes;
std::vector<layers_query> queries;

void add_ball(b2World &world, layers_filter filter) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    b2CircleShape ball;
    ball.m_radius = 1;
    b2FixtureDef def;
    def.shape = &ball;
    def.density = 1;
    LAYERS_APPLY(def.filter, filter);
    world.CreateBody(&body)->CreateFixture(&def);
}

bool touch(layers_filter a, layers_filter b, b2ContactFilter *contact_filter = nullptr) {
    b2World world(b2Vec2(0, 0));
    if (contact_filter != nullptr) world.SetContactFilter(contact_filter);
    add_ball(world, a);
    add_ball(world, b);
    world.Step(1.0f / 60, 1, 1);
    return world.GetContactList() != nullptr && world.GetContactList()->IsTouching();
}

struct Ray : b2RayCastCallback {
    layers_query query = {0, 0};
    bool found = false;

    float ReportFixture(b2Fixture *fixture, const b2Vec2 &, const b2Vec2 &, float fraction) override {
        if (!layers_hits(query, LAYERS_READ(fixture->GetFilterData()))) return -1;
        found = true;
        return fraction;
    }
};

bool finds(layers_query query, layers_filter shape) {
    b2World world(b2Vec2(0, 0));
    add_ball(world, shape);
    Ray ray;
    ray.query = query;
    world.RayCast(&ray, b2Vec2(-5, 0), b2Vec2(5, 0));
    return ray.found;
}

struct AllowAll : b2ContactFilter {
    bool ShouldCollide(b2Fixture *, b2Fixture *) override { return true; }
};

bool traps_hold() {
    AllowAll allow_all;
    const bool filter_replaces_rule = touch(LAYERS_FILTER_LADDER, LAYERS_FILTER_COIN, &allow_all);
    return filter_replaces_rule && b2Filter().categoryBits == 1 && b2Filter().maskBits == 0xFFFF;
}

}  // namespace

extern "C" {

void all_cases();

void add_shape(layers_filter filter) { shapes.push_back(filter); }

void add_query(layers_query query) { queries.push_back(query); }

void answer() {
    for (size_t a = 0; a < shapes.size(); a++) {
        for (size_t b = a; b < shapes.size(); b++) std::putchar(touch(shapes[a], shapes[b]) ? '1' : '0');
    }
    for (const layers_query &query : queries) {
        for (const layers_filter &shape : shapes) std::putchar(finds(query, shape) ? '1' : '0');
    }
    shapes.clear();
    queries.clear();
}
}

int main() {
    all_cases();
    return traps_hold() ? 0 : 1;
}
