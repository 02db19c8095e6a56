// Box2D 2.4 through the C header. Prints what src/verdict.rs asks.

#include <box2d/box2d.h>

#include <cstdio>
#include <vector>

#include "case_0.h"

namespace {

std::vector<layers_filter> shapes;
std::vector<layers_query> queries;

// Each case has a header of its own, and these stand for its functions.
bool (*case_is_sensor)(layers_filter);
bool (*case_blocks)(layers_filter, layers_filter);
#define layers_is_sensor case_is_sensor
#define layers_blocks case_blocks

// With no `wanted`, it keeps the engine's own filter.
b2Body *add_ball(b2World &world, const layers_filter *wanted, float x = 0) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position.x = x;
    b2CircleShape ball;
    ball.m_radius = 1;
    b2FixtureDef def;
    def.shape = &ball;
    def.density = 1;
    if (wanted != nullptr) {
        const layers_filter filter = *wanted;
        LAYERS_APPLY(def.filter, filter);
        def.isSensor = layers_is_sensor(filter);
    }
    return world.CreateBody(&body)->CreateFixture(&def)->GetBody();
}

struct Listener : b2ContactListener {
    bool reported = false;

    void BeginContact(b2Contact *) override { reported = true; }

    void PreSolve(b2Contact *contact, const b2Manifold *) override {
        const b2Filter &a = contact->GetFixtureA()->GetFilterData(), &b = contact->GetFixtureB()->GetFilterData();
        if (!layers_blocks(LAYERS_READ(a), LAYERS_READ(b))) contact->SetEnabled(false);
    }
};

char touch(const layers_filter *a, layers_filter b, b2ContactFilter *contact_filter = nullptr) {
    b2World world(b2Vec2(0, 0));
    Listener listener;
    world.SetContactListener(&listener);
    if (contact_filter != nullptr) world.SetContactFilter(contact_filter);
    const b2Body *left = add_ball(world, a);
    add_ball(world, &b, 1);
    for (int step = 0; step < 3; step++) world.Step(1.0f / 60, 4, 4);
    const bool pushed = left->GetPosition().x < 0;
    return listener.reported ? (pushed ? '1' : '2') : (pushed ? '3' : '0');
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
    add_ball(world, &shape);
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
    const layers_filter none = {1, 0, 0};
    const bool filter_replaces_rule = touch(&none, none, &allow_all) != '0';
    return filter_replaces_rule && b2Filter().categoryBits == 1 && b2Filter().maskBits == 0xFFFF;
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
    for (size_t a = 0; a < shapes.size(); a++) {
        for (size_t b = a; b < shapes.size(); b++) std::putchar(touch(&shapes[a], shapes[b]));
    }
    for (const layers_query &query : queries) {
        for (const layers_filter &shape : shapes) std::putchar(finds(query, shape) ? '1' : '0');
    }
    for (const layers_filter &shape : shapes) std::putchar(touch(nullptr, shape) == '0' ? '0' : '1');
    shapes.clear();
    queries.clear();
}
}

int main() {
    all_cases();
    return traps_hold() ? 0 : 1;
}
