package com.badlogic.gdx.physics.box2d;

/** Stands in for libGDX's class of this name. */
public class Filter {
    public short categoryBits = 1;
    public short maskBits = -1;
    public short groupIndex;
}
