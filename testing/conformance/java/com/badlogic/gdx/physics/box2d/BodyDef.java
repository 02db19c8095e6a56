package com.badlogic.gdx.physics.box2d;

/** Stands in for libGDX's class of this name. */
public class BodyDef {
    public enum BodyType { StaticBody, KinematicBody, DynamicBody }

    public BodyType type = BodyType.StaticBody;
}
