namespace Agora.Body;

/// <summary>Colours for what a builder has given no look.</summary>
public static class Dye
{
    /// <summary>A muted colour, as 0xRRGGBB, that is always the same for a name in any letter case.</summary>
    public static uint For(string name)
    {
        byte[] hash = NpcIdentity.IdOf(name.ToLowerInvariant()).ToByteArray();
        double hue = hash[0] * Math.Tau / 256;
        double grey = 110 + (hash[1] / 4.0);
        uint Channel(int third) => (uint)(grey + (55 * Math.Cos(hue - (third * Math.Tau / 3))));
        return (Channel(0) << 16) | (Channel(1) << 8) | Channel(2);
    }
}
