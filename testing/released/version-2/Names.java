class Names {
    static void show(String label, Layers.Filter filter) {
        System.out.println(label + " " + filter.categoryBits + " " + filter.maskBits + " " + filter.groupIndex);
    }

    public static void main(String[] arguments) {
        Layers.PerTeam<Layers.Filter> units = Layers.UNIT;
        Layers.GroupRange ragdolls = Layers.Group.RAGDOLL;
        Layers.Filter loot = Layers.Layer.LOOT.filter();
        Layers.Filter red = new Layers.Filter(Layers.Category.RED_UNIT, Layers.RED_UNIT.maskBits, 0);
        show("unit", units.of(Layers.Team.BLUE));
        show("shot", Layers.named("red_shot"));
        show("dashing", Layers.State.DASHING.of(Layers.Team.RED).withGroupOf(red.withGroup(ragdolls.instance(3))));
        Layers.QueryFilter aim = Layers.Query.AIM.of(Layers.Team.RED);
        System.out.println("aim " + Integer.toUnsignedString(aim.categoryBits) + " " + aim.maskBits + " "
            + aim.hits(Layers.Category.BLUE_UNIT) + " " + aim.hits(red.categoryBits));
        System.out.println("loot " + Layers.collides(loot, red) + " " + Layers.blocks(loot, red) + " "
            + Layers.blocks(loot, Layers.WALL));
        Layers.Layer layer = Layers.fromCategory(Layers.Category.BLUE_SHOT);
        System.out.println("layer " + layer + " " + layer.team() + " " + Layers.Group.SHOTS);
        System.out.println("water " + Layers.isSensor(Layers.WATER) + " " + Layers.Set.SCENERY.contains(Layers.Layer.WATER));
        if (!red.equals(Layers.RED_UNIT) || ragdolls.instances != 10) throw new AssertionError();
        if (!loot.toString().equals("Filter(0x00000004, 0x00000019, 0)")) throw new AssertionError(loot);
    }
}
