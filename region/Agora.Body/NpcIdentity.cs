using System.Security.Cryptography;
using System.Text;

namespace Agora.Body;

/// <summary>What a character's NPC is called in the simulator.</summary>
public static class NpcIdentity
{
    /// <summary>
    /// The same UUID whenever this character appears in this region, in any letter case. Builders'
    /// scripts may hold it, so the recipe must never change.
    /// </summary>
    public static Guid Id(Guid region, string character) => IdOf($"{region}/{character.ToLowerInvariant()}");

    /// <summary>
    /// The character that an avatar's name stands for: the reverse of <see cref="Name"/>, as one word.
    /// </summary>
    public static string Character(string first, string last, string spareLastName) => string.Join(
        '_',
        (last == spareLastName || last == "Resident" ? first : $"{first} {last}")
            .Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries));

    /// <summary>A UUID made of the first half of a text's SHA-256.</summary>
    public static Guid IdOf(string text) =>
        new(SHA256.HashData(Encoding.UTF8.GetBytes(text)).AsSpan(0, 16), bigEndian: true);

    /// <summary>
    /// Splits a display name after its first word. A name of one word gets the spare last name.
    /// </summary>
    public static (string First, string Last) Name(string displayName, string spareLastName)
    {
        string[] words = displayName.Split(
            (char[]?)null, 2, StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries);
        return (words.ElementAtOrDefault(0) ?? "", words.ElementAtOrDefault(1) ?? spareLastName);
    }
}
