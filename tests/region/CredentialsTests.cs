using System.Net;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using Agora.Body.Link;
using Agora.Testing;

namespace Agora.Body.Tests;

/// <summary>Tokens and TLS, against the real service.</summary>
public sealed class CredentialsTests : IDisposable
{
    private const string RegionToken = "region+0123456789/abc=";
    private const string ReaderToken = "reader-0123456789-abc";

    private readonly DirectoryInfo folder = Directory.CreateTempSubdirectory();
    private ChildProcess? service;
    private string authority = "";

    public void Dispose()
    {
        service?.Dispose();
        folder.Delete(recursive: true);
    }

    [Fact]
    public void OnlyTheRegionTokenLinksAndTheLogSaysHowToMendAnother()
    {
        StartService();
        Assert.StartsWith("Linked", FirstLine("http", new(RegionToken)));
        Assert.Matches("^Turned away .*asks for a token.*agora token region.*Token = ", FirstLine("http", new()));
        foreach (string wrong in (string[])[ReaderToken, "wrong-0123456789-abc"])
        {
            string line = FirstLine("http", new(wrong));
            Assert.Matches("^Turned away .*not its region token.*Token = ", line);
            Assert.DoesNotContain(wrong, line);
        }
    }

    [Fact]
    public void ACopyOfTheServicesOwnCertificateIsTrustedUnderAnyName()
    {
        using X509Certificate2 own = Issue("own", IPAddress.IPv6Loopback);
        using X509Certificate2 other = Issue("other", IPAddress.Loopback);
        StartService("own");
        Assert.StartsWith("Linked", FirstLine("https", Trusting("own")));
        Assert.Matches("not trusted.*Certificate = ", FirstLine("https", Trusting("other")));
        Assert.Matches("not trusted.*Certificate = ", FirstLine("https", new(RegionToken)));
        Assert.Matches("^Cannot reach", FirstLine("http", new(RegionToken)));
    }

    [Theory]
    [InlineData("127.0.0.1", "^Linked")]
    [InlineData("127.0.0.2", "for another name")]
    public void AnIssuerIsTrustedForTheNameThatWasDialled(string name, string expected)
    {
        using X509Certificate2 issuer = Issue("issuer", IPAddress.IPv6Loopback);
        using X509Certificate2 issued = Issue("issued", IPAddress.Parse(name), issuer);
        StartService("issued");
        Assert.Matches(expected, FirstLine("https", Trusting("issuer")));
    }

    [Fact]
    public void ACertificateIsReadAsNotepadSavesItAndAKeyIsRefused()
    {
        using X509Certificate2 own = Issue("own", IPAddress.Loopback);
        File.WriteAllText(PathOf("saved.crt"), "\uFEFF" + own.ExportCertificatePem().ReplaceLineEndings("\r\n"));
        Assert.Equal(own.RawData, Assert.Single(Credentials.ReadCertificates(PathOf("saved.crt"))!).RawData);
        Assert.Throws<FormatException>(() => Credentials.ReadCertificates(PathOf("own.key")));
    }

    [Fact]
    public void AWholeLineOfAgoraTokenIsRefusedWithoutQuotingIt() => Assert.DoesNotContain(
        RegionToken, Assert.Throws<FormatException>(() => Credentials.ParseToken($"region  {RegionToken}")).Message);

    private string PathOf(string file) => Path.Combine(folder.FullName, file);

    private Credentials Trusting(string name) => new(RegionToken, Credentials.ReadCertificates(PathOf($"{name}.crt")));

    /// <summary>Writes NAME.crt and NAME.key. Without an issuer it is self-signed, and may issue others.</summary>
    private X509Certificate2 Issue(string name, IPAddress host, X509Certificate2? issuer = null)
    {
        using var key = ECDsa.Create(ECCurve.NamedCurves.nistP256);
        var request = new CertificateRequest($"CN={name}", key, HashAlgorithmName.SHA256);
        var names = new SubjectAlternativeNameBuilder();
        names.AddIpAddress(host);
        request.CertificateExtensions.Add(names.Build());
        request.CertificateExtensions.Add(new X509BasicConstraintsExtension(issuer is null, false, 0, true));
        X509Certificate2 certificate = issuer is null
            ? request.CreateSelfSigned(DateTimeOffset.Now.AddDays(-1), DateTimeOffset.Now.AddDays(1))
            : request.Create(issuer, issuer.NotBefore, issuer.NotAfter, [1]);
        File.WriteAllText(PathOf($"{name}.crt"), certificate.ExportCertificatePem());
        File.WriteAllText(PathOf($"{name}.key"), key.ExportPkcs8PrivateKeyPem());
        return certificate;
    }

    private void StartService(string? certificate = null)
    {
        string[] tls = certificate is null
            ? []
            : ["--tls-cert", PathOf($"{certificate}.crt"), "--tls-key", PathOf($"{certificate}.key")];
        service = ChildProcess.Service(
            port: 0, ["tests/bridge/hamlet", "--region-token", RegionToken, "--reader-token", ReaderToken, .. tls]);
        authority = service.Lines.First(line => line.Contains("serving")).Split(' ')[^1];
    }

    /// <summary>What a region logs when it dials.</summary>
    private string FirstLine(string scheme, Credentials credentials)
    {
        var log = new FakeLog();
        var options = new LinkOptions(new Uri($"{scheme}://{authority}")) { Credentials = credentials };
        using var driver = new RegionDriver(new FakeWorld(), Make.Hello(), options, log);
        return Wait.For("a line in the log", () => log.Lines.FirstOrDefault(), 60);
    }
}
