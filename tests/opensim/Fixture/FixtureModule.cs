using System.Collections.Concurrent;
using System.Net;
using System.Text.Json;
using Mono.Addins;
using Nini.Config;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

[assembly: Addin("Agora.Fixture", "1.0")]
[assembly: AddinDependency("OpenSim.Region.Framework", OpenSim.VersionInfo.VersionNumber)]

namespace Agora.Fixture;

/// <summary>
/// Lets a test build in the simulator and see what it sees. It carries none of the
/// product's traffic.
/// </summary>
[Extension(Path = "/OpenSim/RegionModules", NodeName = "RegionModule", Id = "AgoraFixture")]
public sealed class FixtureModule : ISharedRegionModule, IDisposable
{
    private readonly HttpListener listener = new() { Prefixes = { FixtureAddress.Url } };
    private readonly ConcurrentDictionary<string, Builder> builders = [];

    public string Name => "Agora test fixture";

    public Type? ReplaceableInterface => null;

    public void Initialise(IConfigSource source) => listener.Start();

    public void PostInitialise() => Task.Run(ServeAsync);

    public void AddRegion(Scene scene) => builders[scene.Name] = new Builder(scene);

    public void RegionLoaded(Scene scene)
    {
    }

    public void RemoveRegion(Scene scene) => builders.TryRemove(scene.Name, out _);

    public void Close() => Dispose();

    public void Dispose() => listener.Close();

    private async Task ServeAsync()
    {
        while (listener.IsListening)
        {
            HttpListenerContext call = await listener.GetContextAsync();
            using HttpListenerResponse response = call.Response;

            // HttpListener drops a kept connection without notice after 100 calls.
            response.KeepAlive = false;
            object? answer;
            try
            {
                answer = Answer(call.Request);
            }
            catch (Exception error)
            {
                response.StatusCode = (int)HttpStatusCode.InternalServerError;
                answer = error.ToString();
            }

            JsonSerializer.Serialize(response.OutputStream, answer);
        }
    }

    private object? Answer(HttpListenerRequest request)
    {
        string[] path = request.Url!.LocalPath.Split('/');
        Type type = Type.GetType($"Agora.Fixture.{path[2]}", throwOnError: true)!;
        return typeof(Builder).GetMethod(nameof(Builder.Do), [type])!
            .Invoke(builders[path[1]], [JsonSerializer.Deserialize(request.InputStream, type)]);
    }
}
