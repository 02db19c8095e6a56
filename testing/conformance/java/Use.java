import my.game.Layers;

/** The platformer, as libGDX code would use it. Run with -ea. */
final class Use {
    /** The fields of libGDX's own Filter. */
    static final class EngineFilter {
        short categoryBits;
        short maskBits;
        short groupIndex;
    }

    static String onContact(EngineFilter a, EngineFilter b) {
        switch (a.categoryBits | b.categoryBits) {
            case Layers.Category.PLAYER | Layers.Category.COIN:
                return "coin";
            case Layers.Category.PLAYER | Layers.Category.LADDER:
                return "ladder";
            default:
                return "";
        }
    }

    static EngineFilter fill(Layers.Filter wanted) {
        EngineFilter filter = new EngineFilter();
        filter.categoryBits = wanted.categoryBits;
        filter.maskBits = wanted.maskBits;
        filter.groupIndex = wanted.groupIndex;
        return filter;
    }

    public static void main(String[] arguments) {
        assert onContact(fill(Layers.COIN), fill(Layers.State.PLAYER_DASHING)).equals("coin");
        assert onContact(fill(Layers.PLAYER), fill(Layers.LADDER)).equals("ladder");
        Layers.Filter limb = Layers.LIMB.withGroup(Layers.Group.RAGDOLL.instance(199));
        assert limb.groupIndex == -201 && Layers.COIN.withGroupOf(limb).groupIndex == -201;
        assert Layers.named("Coin") == null && Layers.fromCategory((short) 0x40) == Layers.Layer.COIN;
        assert Layers.Set.GROUND.toString().equals("[terrain, platform]");
    }
}
