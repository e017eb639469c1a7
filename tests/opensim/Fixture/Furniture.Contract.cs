namespace Agora.Fixture;

/// <summary>Rezzes a linkset. The answer is a <see cref="Placed"/>.</summary>
internal sealed record Assemble(string Name, string Owner, Block[] Blocks, string? Script);

/// <param name="Colour">Null for a clear prim.</param>
internal sealed record Block(string Form, Point Centre, Point Size, double HeadingRadians, uint? Colour, bool Solid);

/// <summary>Sets the heights of a rectangle of ground, row by row from its south-west corner.</summary>
internal sealed record Landscape(int West, int South, int Columns, float[] Heights);
