package com.badlogic.gdx.physics.box2d;

import com.badlogic.gdx.utils.Array;

/** Stands in for libGDX's class of this name. */
public class World {
    final Array<Fixture> fixtures = new Array<>();

    public Body createBody(BodyDef def) {
        return new Body(this, def);
    }

    public void getFixtures(Array<Fixture> into) {
        into.clear();
        fixtures.forEach(into::add);
    }
}
