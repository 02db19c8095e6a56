enum Plain { Ground, [System.Obsolete("a, b")] Old, Player }

static class Bits
{
    public const uint Top = 1u << 31, Rest = ~Top;
    public const short Narrow = unchecked((short)0x8001);
    public const ulong Wide = Rest | 1UL << 40;
}
