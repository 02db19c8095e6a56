using System;
using My.Game;

// The platformer, as a game would use it.
static class Use
{
    static string OnContact(Layers.Filter a, Layers.Filter b)
    {
        switch (a.CategoryBits | b.CategoryBits)
        {
            case Layers.Category.Player | Layers.Category.Coin:
                return Layers.Blocks(a, b) ? "bump" : "pick up";
            default:
                return "";
        }
    }

    static void Main()
    {
        Layers.Filter limb = Layers.Limb.WithGroup(Layers.Group.Ragdoll.Instance(199));
        Layers.Filter unknown;
        bool holds = OnContact(Layers.Named("coin"), Layers.State.PlayerDashing) == "bump"
            && Layers.Coin.WithGroupOf(limb).GroupIndex == -201
            && !Layers.TryNamed("Coin", out unknown)
            && Layers.FromCategory(0x40) == Layers.Layer.Coin
            && string.Join(" ", Layers.Set.Ground) == "Terrain Platform";
        if (!holds) throw new InvalidOperationException();
    }
}
