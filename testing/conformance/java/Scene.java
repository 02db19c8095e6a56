import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Filter;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.FixtureDef;
import com.badlogic.gdx.physics.box2d.World;
import my.game.LayersProbe;

/** See ../scenes/README.md. The stand-in moves nothing, so this prints filters in place of positions. */
final class Scene {
    static final World WORLD = new World();

    static final class Hero {}

    static Fixture ball(Body body, int category, int mask, int group) {
        FixtureDef def = new FixtureDef();
        def.filter.categoryBits = (short) category;
        def.filter.maskBits = (short) mask;
        def.filter.groupIndex = (short) group;
        return body.createFixture(def);
    }

    static Body moving(Object data) {
        BodyDef def = new BodyDef();
        def.type = BodyDef.BodyType.DynamicBody;
        Body body = WORLD.createBody(def);
        body.setUserData(data);
        return body;
    }

    static void many() {
        for (int n = 0; n < 200; n++) {
            ball(moving(n < 100 ? "Crate " + n : "" + (char) ('a' + n / 10) + (char) ('a' + n % 10)), 1, 1, 0);
        }
        LayersProbe.see(WORLD);
        for (int n = 0; n < 10000; n++) {
            ball(moving(null), 2 + n / 100, n % 100, 0);
        }
        LayersProbe.see(WORLD);
    }

    public static void main(String[] arguments) {
        if (arguments[1].equals("many")) {
            many();
            return;
        }
        ball(WORLD.createBody(new BodyDef()), 0x2, 0xFFFF, 0);
        Fixture hero = ball(moving(new Hero()), 0x4, 0xA, 0);
        hero.getBody().createFixture(new FixtureDef()).setSensor(true);
        Fixture shot = ball(moving(null), 0x8, 0x2, 0);
        shot.setUserData("sh\"ot\n\\ 탄");
        ball(moving(null), 0x10, 0, 0);
        for (int limb = 1; limb <= 200; limb++) {
            ball(moving(null), 0x20, 0x22, -limb);
        }
        for (int step = 0; step < 10; step++) {
            Filter filter = hero.getFilterData();
            filter.maskBits = (short) (step < 5 ? 0xA : 0x2);
            hero.setFilterData(filter);
            shot.setSensor(step >= 6);
            if (arguments[0].equals("probe")) {
                LayersProbe.see(WORLD);
            }
            System.out.println(hero.getFilterData().maskBits + " " + shot.isSensor());
        }
    }
}
