import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Filter;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.FixtureDef;
import com.badlogic.gdx.physics.box2d.World;
import my.game.Layers;

/** The platformer, as libGDX code would use it. Run with -ea. */
final class Use {
    static String onContact(Filter a, Filter b) {
        switch (a.categoryBits | b.categoryBits) {
            case Layers.Category.PLAYER | Layers.Category.COIN:
                return "coin";
            case Layers.Category.PLAYER | Layers.Category.LADDER:
                return "ladder";
            default:
                return "";
        }
    }

    static Fixture create(Layers.Filter filter) {
        FixtureDef def = new FixtureDef();
        Layers.apply(def, filter);
        return new World().createBody(new BodyDef()).createFixture(def);
    }

    static Filter fill(Layers.Filter filter) {
        return create(filter).getFilterData();
    }

    public static void main(String[] arguments) {
        assert onContact(fill(Layers.COIN), fill(Layers.State.PLAYER_DASHING)).equals("coin");
        assert onContact(fill(Layers.PLAYER), fill(Layers.LADDER)).equals("ladder");
        Layers.Filter limb = Layers.LIMB.withGroup(Layers.Group.RAGDOLL.instance(199));
        assert limb.groupIndex == -201 && Layers.COIN.withGroupOf(limb).groupIndex == -201;
        Fixture fixture = create(limb);
        Layers.apply(fixture, Layers.State.PLAYER_DASHING.withGroupOf(Layers.read(fixture)));
        assert Layers.read(fixture).toString().equals("Filter(0x0004, 0x00C7, -201)") : Layers.read(fixture);
        assert Layers.named("Coin") == null && Layers.fromCategory((short) 0x40) == Layers.Layer.COIN;
        assert Layers.Set.GROUND.toString().equals("[terrain, platform]");
    }
}
