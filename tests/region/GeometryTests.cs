using System.Numerics;
using Agora.Body.Geometry;
using Agora.Body.Scripts;
using Quaternion = System.Numerics.Quaternion;

namespace Agora.Body.Tests;

public sealed class GeometryTests
{
    private static readonly Surface Triangle = new([Vector3.Zero, Vector3.UnitX, Vector3.UnitY], [0, 1, 2]);

    private readonly Plot plot = new();
    private readonly GeometrySurvey survey;

    public GeometryTests() => survey = new GeometrySurvey(plot);

    [Fact]
    public void AShapeIsScaledThenTurnedThenMoved()
    {
        var quarter = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2);
        plot.Prims = [At(40) with { Placement = new(new(40, 5, 21), quarter, new(3, 2, 1)) }];
        V1.Shape shape = Look(2).Chunks(1).Single().Shapes.Single();
        Assert.Equal([40, 5, 21, 40, 8, 21, 38, 5, 21], shape.Vertices.Select(metres => MathF.Round(metres, 3)));
    }

    [Fact]
    public void ADragChangesOneTileOnceItHasEnded()
    {
        plot.Prims = [At(5)];
        TileMap before = Look(2);
        foreach (float x in new[] { 6, 7 })
        {
            plot.Prims = [At(x)];
            Assert.Same(before, Look());
        }

        TileMap after = Look(2);
        Assert.NotEqual(before.Layout.TileHashes[0], after.Layout.TileHashes[0]);
        Assert.Equal(before.Layout.TileHashes[1], after.Layout.TileHashes[1]);
        Assert.Same(after, Look(20));
    }

    [Fact]
    public void WhatKeepsMovingIsLeftOutAndWhatTremblesIsNot()
    {
        plot.Prims = [At(5), At(40, id: 2)];
        Look(2);
        for (int look = 1; look < 8; look++)
        {
            plot.Prims = [At(5 + look), At(40 + (0.005f * (look % 2)), id: 2)];
            Look();
        }

        Assert.Empty(survey.Map!.Chunks(0).Single().Shapes);
        Assert.Single(survey.Map.Chunks(1).Single().Shapes);
    }

    [Fact]
    public void TerrainWaterAndDeletionAreNoticed()
    {
        plot.Prims = [At(5)];
        GeometryLayout layout = Look(2).Layout;
        foreach (System.Action edit in new System.Action[] { () => plot.Height = 22, () => plot.WaterLevel = 5, () => plot.Prims = [] })
        {
            edit();
            Assert.NotEqual(layout, layout = Look(2).Layout);
        }
    }

    [Fact]
    public void WhatTheServiceWouldRefuseIsMendedOrLeftOut()
    {
        plot.Height = float.NaN;
        plot.Prims = [At(float.NaN), At(-5000, id: 2), At(5, id: 3) with { Name = new string('λ', 500) }];
        GeometryChunk chunk = Look(2).Chunks(0).Single();
        Assert.All(chunk.Heights, height => Assert.Equal(0, height));
        Assert.Equal(64, chunk.Shapes.Single().Name.Length);
    }

    [Fact]
    public void OnlyMissingTilesAreSentAndAHugeOneInParts()
    {
        const int Corners = 600_000;
        var huge = new Surface(
            [.. Enumerable.Range(0, Corners).Select(i => new Vector3(i % 7, i % 5, i % 3))], [.. Enumerable.Range(0, Corners)]);
        plot.Prims = [At(40) with { Surface = huge }];
        List<UploadGeometryRequest> requests = [];
        GeometryUploader.Upload("Plot", Look(2), request =>
        {
            requests.Add(request);
            return new UploadGeometryResponse { MissingTiles = { 1 } };
        });

        GeometryChunk[] chunks = [.. requests.SelectMany(request => request.Chunks)];
        Assert.All(requests, request => Assert.InRange(request.CalculateSize(), 1, 4 << 20));
        Assert.Equal(chunks.Select((_, i) => (1u, (uint)i, i < chunks.Length - 1)), chunks.Select(c => (c.Tile, c.Part, c.More)));
        Assert.Equal(Corners, chunks.SelectMany(chunk => chunk.Shapes).Sum(shape => shape.Triangles.Count));
    }

    [Theory]
    [InlineData("door", Mark.Door)]
    [InlineData("keep_out", Mark.KeepOut)]
    [InlineData("link", Mark.Link)]
    [InlineData("ladder", Mark.Unspecified)]
    public void AScriptsMarkIsReported(string word, Mark mark) => Assert.Equal(
        mark,
        ObjectDescription.Parse(["object", word, "", $"+mark,{word}"])!.Place("id", "", Make.At(0, 0), 0, Make.At(1, 1)).Mark);

    private static Solid At(float x, byte id = 1) => new(
        new Guid(id, 0, 0, new byte[8]), "prim", 0, Triangle, new(new(x, 5, 21), Quaternion.Identity, Vector3.One));

    private TileMap Look(int times = 1)
    {
        for (int i = 0; i < times; i++)
        {
            survey.Look();
        }

        return survey.Map!;
    }

    private sealed class Plot : ISolidWorld
    {
        public (int X, int Y) Size => (64, 32);

        public double WaterLevel { get; set; } = 20;

        public float Height { get; set; } = 21;

        public Solid[] Prims { get; set; } = [];

        public void ReadHeights(float[] heights) => Array.Fill(heights, Height);

        public IEnumerable<Solid> Solids() => Prims;
    }
}
