using Agora.Testing;

namespace Agora.Run;

/// <summary>
/// A service with TLS and the tokens that it has made, and three regions: Athens is set up as the
/// manual says, Sparta has the wrong token, and Thebes lacks the certificate.
/// </summary>
internal sealed class SecuredStory : Story
{
    public override void Tell(string scratch, Transcript story)
    {
        string data = Path.Combine(scratch, "data");
        string certificate = Path.Combine(scratch, "agora.crt");
        string key = Path.Combine(scratch, "agora.key");
        Run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate,
            "-subj", "/CN=agora", "-addext", "subjectAltName=IP:127.0.0.1");

        // A story has a network of its own, so no other machine reaches even this address.
        using var service = new Service(
            scratch, "scenarios/agora", "--data", data, "--http", "0.0.0.0:8080",
            "--tls-cert", certificate, "--tls-key", key);
        service.Start();
        string Token(string right) => Run(ChildProcess.Setting("AGORA_BIN"), "token", right, "--data", data);

        using var simulator = new Simulator(scratch, "Athens", "Sparta", "Thebes")
        {
            Ini = $"""
                [Agora]
                Service = "https://127.0.0.1:{Simulator.ServicePort}"
                Token = "{Token("region")}"
                Certificate = "agora.crt"
                [Agora Athens]
                [Agora Sparta]
                Token = "{Token("reader")}"
                [Agora Thebes]
                Certificate = ""
                """,
        };
        simulator.Write("agora.crt", Repo.AsNotepadSaves(File.ReadAllText(certificate)));
        simulator.Boot();

        foreach ((string region, string expected) in
            new[] { ("Athens", "Linked to"), ("Sparta", "not its region token"), ("Thebes", "not trusted") })
        {
            story.Note($"{region}: " + Wait.For(
                $"{region} to log \"{expected}\"",
                () => simulator.ModuleLog(region).FirstOrDefault(line => line.Contains(expected))));
        }

        // Without a region in the request, this also shows that only one has got in.
        Wait.Until("Myrto to have a body", () => Run(
            "grpcurl", "-cacert", certificate, "-H", $"authorization: Bearer {Token("reader")}", "-d",
            """{"name": "Myrto"}""", $"127.0.0.1:{Simulator.ServicePort}", "agora.v1.Inspector/GetAgent")
            .Contains("\"position\""));
        story.Note("Myrto has a body in Athens");
    }

    private static string Run(string program, params string[] arguments)
    {
        using var process = new ChildProcess(program, arguments);
        int code = process.Finish();
        string output = string.Join('\n', process.Lines);
        return code == 0 ? output : throw new InvalidOperationException($"{program} ended with {code}: {output}");
    }
}
