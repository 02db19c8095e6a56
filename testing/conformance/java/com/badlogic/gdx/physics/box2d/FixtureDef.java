package com.badlogic.gdx.physics.box2d;

/** Stands in for libGDX's class of this name. */
public class FixtureDef {
    public final Filter filter = new Filter();
    public boolean isSensor;
}
