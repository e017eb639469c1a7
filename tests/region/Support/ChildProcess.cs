using System.Collections.Concurrent;
using System.Diagnostics;

namespace Agora.Testing;

/// <summary>A program that a test started, with all that it has printed. Disposing kills it.</summary>
internal sealed class ChildProcess : IDisposable
{
    private readonly Process process;

    public ChildProcess(string program, IEnumerable<string> arguments, string folder = "")
    {
        process = Process.Start(new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = folder,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        })!;
        process.OutputDataReceived += Record;
        process.ErrorDataReceived += Record;
        process.BeginOutputReadLine();
        process.BeginErrorReadLine();
    }

    public ConcurrentQueue<string> Lines { get; } = [];

    public bool HasExited => process.HasExited;

    /// <summary>Runs the program that AGORA_BIN names on the Agora scenario, and waits until it serves.</summary>
    public static ChildProcess Service(int port)
    {
        var service = new ChildProcess(
            Setting("AGORA_BIN"), ["serve", "scenarios/agora", "--grpc", $"127.0.0.1:{port}"], Setting("AGORA_ROOT"));
        Wait.Until("the service", () => service.HasExited || service.Lines.Any(line => line.Contains("serving")), 60);
        return service.HasExited
            ? throw new InvalidOperationException(
                $"the service ended with {service.Finish()}: {string.Join('\n', service.Lines)}")
            : service;
    }

    public static string Setting(string variable) =>
        Environment.GetEnvironmentVariable(variable)
            ?? throw new InvalidOperationException($"{variable} is not set; use run.sh");

    public void Type(string line) => process.StandardInput.WriteLine(line);

    /// <summary>Waits for the end of the program and of its output, and returns its exit code.</summary>
    public int Finish(double seconds = 60)
    {
        if (!process.WaitForExit(TimeSpan.FromSeconds(seconds)))
        {
            throw new TimeoutException($"{process.StartInfo.FileName} did not end in {seconds} s");
        }

        process.WaitForExit();
        return process.ExitCode;
    }

    public void Kill()
    {
        process.Kill();
        process.WaitForExit();
    }

    public void Dispose()
    {
        Kill();
        process.Dispose();
    }

    private void Record(object sender, DataReceivedEventArgs line)
    {
        if (line.Data is not null)
        {
            Lines.Enqueue(line.Data);
        }
    }
}
