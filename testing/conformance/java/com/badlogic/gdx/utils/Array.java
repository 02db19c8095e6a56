package com.badlogic.gdx.utils;

import java.util.ArrayList;
import java.util.Iterator;

/** Stands in for libGDX's class of this name. */
public class Array<T> implements Iterable<T> {
    private final ArrayList<T> items = new ArrayList<>();

    public void add(T item) {
        items.add(item);
    }

    public void clear() {
        items.clear();
    }

    @Override
    public Iterator<T> iterator() {
        return items.iterator();
    }
}
