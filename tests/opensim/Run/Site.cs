using System.Net.Http.Json;
using Agora.Fixture;

namespace Agora.Run;

/// <summary>One region of the simulator, reached through the fixture module.</summary>
internal sealed partial class Site(string name)
{
    public const double GroundLevel = 21;

    private static readonly HttpClient Http = new(new SocketsHttpHandler { UseProxy = false })
    {
        Timeout = TimeSpan.FromSeconds(100 * Testing.Wait.Patience),
    };

    public string Name => name;

    /// <summary>A box that stands on the ground.</summary>
    public static Place Box(string name, Account owner, double x, double y, Point? size = null)
    {
        size ??= new Point(1, 1, 1);
        return new Place(name, owner.Id, new Point(x, y, GroundLevel + (size.Z / 2)), size);
    }

    /// <summary>Returns the new object's id.</summary>
    public string Place(Place place)
    {
        Placed placed = Ask<Placed>(place);
        Check.Equal("", string.Join('\n', placed.ScriptErrors), $"the compiler's errors for {place.Name}");
        return placed.Id;
    }

    public void Do(object request) => Ask<object>(request);

    public Seen Look() => Ask<Seen>(new Look());

    public SeenAvatar Avatar(string id) => Look().Avatars.Single(avatar => avatar.Id == id);

    public SeenAvatar[] Npcs() => [.. Look().Avatars.Where(avatar => avatar.IsNpc)];

    public string[] SaidBy(string id) =>
        [.. Look().ObjectChat.Where(line => line.SpeakerId == id).Select(line => line.Text)];

    public T Ask<T>(object request)
    {
        using var call = new HttpRequestMessage(HttpMethod.Post, $"{FixtureAddress.Url}{name}/{request.GetType().Name}")
        {
            Content = new StringContent(System.Text.Json.JsonSerializer.Serialize(request)),
        };
        using HttpResponseMessage response = Http.Send(call);
        return response.IsSuccessStatusCode
            ? response.Content.ReadFromJsonAsync<T>().Result!
            : throw new InvalidOperationException($"the fixture failed: {response.Content.ReadAsStringAsync().Result}");
    }
}
