using System;
using System.Linq;

class Names
{
    static void Say(params object[] words) => Console.WriteLine(string.Join(" ", words).ToLowerInvariant());

    static void Show(string label, Layers.Filter filter) => Say(label, filter.CategoryBits, filter.MaskBits, filter.GroupIndex);

    static int Main()
    {
        Layers.PerTeam<Layers.Filter> units = Layers.Unit;
        Layers.GroupRange ragdolls = Layers.Group.Ragdoll;
        Layers.Filter loot = Layers.FilterOf(Layers.Layer.Loot), red;
        if (!Layers.TryNamed("red_unit", out red)) return 1;
        Show("unit", units.Of(Layers.Team.Blue));
        Show("shot", Layers.Named("red_shot"));
        Show("dashing", Layers.State.Dashing.Of(Layers.Team.Red).WithGroupOf(red.WithGroup(ragdolls.Instance(3))));
        Layers.QueryFilter aim = Layers.Query.Aim.Of(Layers.Team.Red);
        Say("aim", aim.CategoryBits, aim.MaskBits, aim.Hits(Layers.Category.BlueUnit), aim.Hits(red.CategoryBits));
        Say("loot", Layers.Collides(loot, red), Layers.Blocks(loot, red), Layers.Blocks(loot, Layers.Wall));
        Layers.Layer layer = Layers.FromCategory(Layers.Category.BlueShot).Value;
        Say("layer", Layers.NameOf(layer), Layers.NameOf(Layers.TeamOf(layer).Value), Layers.Group.Shots);
        Say("water", Layers.IsSensor(Layers.Water), Layers.Set.Scenery.Contains(Layers.Layer.Water));
        return red == Layers.RedUnit && ragdolls.Instances == 10 ? 0 : 1;
    }
}
