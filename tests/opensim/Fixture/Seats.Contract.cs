namespace Agora.Fixture;

/// <summary>The answer is a <see cref="Sitter"/> for each NPC.</summary>
internal sealed record Sitters;

/// <param name="Seat">The description of what it sits on, or null.</param>
/// <param name="Posers">The objects whose scripts have animations playing on it.</param>
internal sealed record Sitter(string Name, Point Middle, string? Seat, string[] Posers);

/// <summary>
/// Describes each object that has a script and a name like <paramref name="Pattern"/> as
/// <c>agora: bench seat-N</c>, counting from 0. The answer is their names.
/// </summary>
internal sealed record DescribeSeats(string Pattern);
