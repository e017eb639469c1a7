using Agora.Body;
using log4net;

namespace Agora.RegionModule;

/// <summary>Writes to the simulator's console and log, naming the region.</summary>
internal sealed class RegionLog(string region) : IRegionLog
{
    private static readonly ILog Log = LogManager.GetLogger(typeof(AgoraModule));

    private readonly HashSet<string> warned = [];

    public void Info(string message) => Log.Info(Line(message));

    public void Warn(string message) => Log.Warn(Line(message));

    /// <summary>For a trouble that would come up again and again. Only the driver's thread may call it.</summary>
    public void WarnOnce(string message)
    {
        if (warned.Add(message))
        {
            Warn(message);
        }
    }

    private string Line(string message) => $"[AGORA]: {region}: {message}";
}
