using System.Drawing;
using System.Drawing.Imaging;
using System.Runtime.InteropServices;
using OpenMetaverse;
using OpenMetaverse.Imaging;
using OpenMetaverse.Rendering;
using Matrix4x4 = System.Numerics.Matrix4x4;

// The simulator's copy of System.Drawing works on Linux.
#pragma warning disable CA1416

namespace Agora.Run;

/// <summary>Triangles in the region, by the indices of their corners.</summary>
internal sealed record Surface(Vertex[] Vertices, int[] Corners, Color4 Colour, ManagedImage? Texture = null)
{
    public static Vertex[] Carried(IEnumerable<Vertex> vertices, Frame frame) => [.. vertices.Select(vertex =>
        vertex with { Position = frame.Carry(vertex.Position), Normal = vertex.Normal / frame.Scale * frame.Turn })];

    public static Surface Floor(Vector3 middle)
    {
        Vector3[] corners = [new(-1, -1, 0), new(1, -1, 0), new(1, 1, 0), new(-1, 1, 0)];
        return new Surface(
            [.. corners.Select(corner => new Vertex { Position = middle + (corner * 30), Normal = Vector3.UnitZ })],
            [0, 1, 2, 0, 2, 3],
            new Color4(0.55f, 0.6f, 0.42f, 1));
    }
}

/// <summary>Looks at a subject from a little above. What is well in front of the subject is cut away.</summary>
/// <param name="Radians">The side from which it looks, anticlockwise from east.</param>
/// <param name="Metres">The height of what the picture shows.</param>
internal sealed record Camera(Vector3 Subject, double Radians, float Metres);

/// <summary>A sheet of labelled pictures, drawn by Mesa's software renderer. Use it on one thread.</summary>
internal sealed class Canvas : IDisposable
{
    private const int Width = 320;
    private const int Height = 400;
    private const string Mesa = "libOSMesa.so.8";

    private readonly nint context = OSMesaCreateContext(Gl.Bgra, 0);
    private readonly nint pixels = Marshal.AllocHGlobal(4 * Width * Height);
    private readonly List<(Bitmap Picture, string Label)> pictures = [];

    public Canvas()
    {
        Check.That(OSMesaMakeCurrent(context, pixels, Gl.UnsignedByte, Width, Height) != 0, "Mesa has a context");
        OSMesaPixelStore(Gl.YUp, 0);
        Gl[] features = [Gl.DepthTest, Gl.Lighting, Gl.Light0, Gl.ColorMaterial, Gl.Normalize, Gl.Blend, Gl.AlphaTest];
        Array.ForEach(features, glEnable);
        glBlendFunc(Gl.SrcAlpha, Gl.OneMinusSrcAlpha);
        glAlphaFunc(Gl.Greater, 0.2f);
        glLightfv(Gl.Light0, Gl.Position, [-0.4f, 0.7f, 0.6f, 0]);
        glLightfv(Gl.Light0, Gl.Diffuse, [0.6f, 0.6f, 0.6f, 1]);
        glLightfv(Gl.Light0, Gl.Ambient, [0.25f, 0.25f, 0.25f, 1]);
        glTexParameteri(Gl.Texture2D, Gl.TextureMinFilter, Gl.Linear);
        glClearColor(0.75f, 0.85f, 0.95f, 1);
    }

    // OpenGL's constants.
    private enum Gl
    {
        Bgra = 1,
        Triangles = 4,
        YUp = 0x11,
        Greater = 0x204,
        SrcAlpha = 0x302,
        OneMinusSrcAlpha = 0x303,
        Lighting = 0xB50,
        ColorMaterial = 0xB57,
        DepthTest = 0xB71,
        Normalize = 0xBA1,
        AlphaTest = 0xBC0,
        Blend = 0xBE2,
        Texture2D = 0xDE1,
        Ambient = 0x1200,
        Diffuse = 0x1201,
        Position = 0x1203,
        UnsignedByte = 0x1401,
        Modelview = 0x1700,
        Projection = 0x1701,
        Rgba = 0x1908,
        Linear = 0x2601,
        TextureMinFilter = 0x2801,
        Light0 = 0x4000,
        ColourAndDepth = 0x4100,
    }

    public void Draw(string label, Camera camera, IEnumerable<Surface> surfaces)
    {
        Aim(camera);
        glClear(Gl.ColourAndDepth);
        foreach (Surface surface in surfaces)
        {
            Draw(surface);
        }

        glFinish();
        using var drawn = new Bitmap(Width, Height, 4 * Width, PixelFormat.Format32bppRgb, pixels);
        pictures.Add((new Bitmap(drawn), label));
    }

    /// <summary>Writes all that was drawn since the last time as one PNG file.</summary>
    public void Save(string path, int columns = 5)
    {
        int rows = Math.Max(1, (pictures.Count + columns - 1) / columns);
        using var sheet = new Bitmap(columns * Width, rows * Height, PixelFormat.Format24bppRgb);
        using (var pen = Graphics.FromImage(sheet))
        using (var font = new Font(FontFamily.GenericSansSerif, 12))
        {
            foreach (((Bitmap picture, string label), int i) in pictures.Select((each, i) => (each, i)))
            {
                var corner = new System.Drawing.Point(i % columns * Width, i / columns * Height);
                pen.DrawImageUnscaled(picture, corner);
                pen.DrawString(label, font, Brushes.Black, corner);
                picture.Dispose();
            }
        }

        pictures.Clear();
        sheet.Save(path, ImageFormat.Png);
    }

    public void Dispose()
    {
        OSMesaDestroyContext(context);
        Marshal.FreeHGlobal(pixels);
    }

    private static void Aim(Camera camera)
    {
        float distance = 2.5f * camera.Metres;
        var subject = new System.Numerics.Vector3(camera.Subject.X, camera.Subject.Y, camera.Subject.Z);
        var away = new System.Numerics.Vector3((float)Math.Cos(camera.Radians), (float)Math.Sin(camera.Radians), 0.2f);
        var view = Matrix4x4.CreateLookAt(subject + (distance * away), subject, System.Numerics.Vector3.UnitZ);
        double near = 0.7 * distance;
        double top = 0.7 * camera.Metres / 2;
        glMatrixMode(Gl.Projection);
        glLoadIdentity();
        glFrustum(-top * Width / Height, top * Width / Height, -top, top, near, 60);
        glMatrixMode(Gl.Modelview);
        glLoadMatrixf(ref view);
    }

    private static void Draw(Surface surface)
    {
        glDisable(Gl.Texture2D);
        if (surface.Texture is { } image)
        {
            byte[] texels = new byte[4 * image.Width * image.Height];
            for (int i = 0; i < texels.Length / 4; i++)
            {
                (texels[4 * i], texels[(4 * i) + 1], texels[(4 * i) + 2], texels[(4 * i) + 3]) =
                    (image.Red[i], image.Green[i], image.Blue[i], image.Alpha?[i] ?? byte.MaxValue);
            }

            glTexImage2D(Gl.Texture2D, 0, Gl.Rgba, image.Width, image.Height, 0, Gl.Rgba, Gl.UnsignedByte, texels);
            glEnable(Gl.Texture2D);
        }

        glColor4f(surface.Colour.R, surface.Colour.G, surface.Colour.B, surface.Colour.A);
        glBegin(Gl.Triangles);
        foreach (Vertex vertex in surface.Corners.Select(corner => surface.Vertices[corner]))
        {
            glNormal3f(vertex.Normal.X, vertex.Normal.Y, vertex.Normal.Z);
            glTexCoord2f(vertex.TexCoord.X, 1 - vertex.TexCoord.Y);
            glVertex3f(vertex.Position.X, vertex.Position.Y, vertex.Position.Z);
        }

        glEnd();
    }

    [DllImport(Mesa)] private static extern nint OSMesaCreateContext(Gl format, nint shared);
    [DllImport(Mesa)]
    private static extern byte OSMesaMakeCurrent(
        nint context, nint pixels, Gl type, int width, int height);
    [DllImport(Mesa)] private static extern void OSMesaPixelStore(Gl name, int value);
    [DllImport(Mesa)] private static extern void OSMesaDestroyContext(nint context);
    [DllImport(Mesa)] private static extern void glAlphaFunc(Gl test, float limit);
    [DllImport(Mesa)] private static extern void glBegin(Gl mode);
    [DllImport(Mesa)] private static extern void glBlendFunc(Gl source, Gl destination);
    [DllImport(Mesa)] private static extern void glClear(Gl buffers);
    [DllImport(Mesa)] private static extern void glClearColor(float red, float green, float blue, float alpha);
    [DllImport(Mesa)] private static extern void glColor4f(float red, float green, float blue, float alpha);
    [DllImport(Mesa)] private static extern void glDisable(Gl feature);
    [DllImport(Mesa)] private static extern void glEnable(Gl feature);
    [DllImport(Mesa)] private static extern void glEnd();
    [DllImport(Mesa)] private static extern void glFinish();
    [DllImport(Mesa)]
    private static extern void glFrustum(
        double left, double right, double bottom, double top, double near, double far);
    [DllImport(Mesa)] private static extern void glLightfv(Gl light, Gl name, float[] values);
    [DllImport(Mesa)] private static extern void glLoadIdentity();
    [DllImport(Mesa)] private static extern void glLoadMatrixf(ref Matrix4x4 matrix);
    [DllImport(Mesa)] private static extern void glMatrixMode(Gl mode);
    [DllImport(Mesa)] private static extern void glNormal3f(float x, float y, float z);
    [DllImport(Mesa)] private static extern void glTexCoord2f(float u, float v);
    [DllImport(Mesa)]
    private static extern void glTexImage2D(
        Gl target, int level, Gl stored, int width, int height, int border, Gl format, Gl type, byte[] texels);
    [DllImport(Mesa)] private static extern void glTexParameteri(Gl target, Gl name, Gl value);
    [DllImport(Mesa)] private static extern void glVertex3f(float x, float y, float z);
}
