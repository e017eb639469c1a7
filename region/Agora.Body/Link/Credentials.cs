using System.Net.Security;
using System.Security.Authentication;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using Grpc.Net.Client;

namespace Agora.Body.Link;

/// <summary>
/// How a region and the service know each other. Not a record, whose text would show the token.
/// </summary>
/// <param name="token">The service's region token, or empty if it has none.</param>
/// <param name="trusted">
/// The service's own certificate or its issuer's. If null, the machine's list of issuers counts.
/// </param>
public sealed class Credentials(string token = "", X509Certificate2Collection? trusted = null)
{
    /// <summary>What an owner whose token was refused should do.</summary>
    internal string TokenAdvice =>
        $"{(token.Length == 0 ? "it asks for a token" : "this is not its region token")}. "
        + "Put what `agora token region` prints into [Agora] as Token = \"...\", and restart the simulator";

    /// <exception cref="FormatException">It is not fit for a header.</exception>
    public static string ParseToken(string text) =>
        text.All(sign => char.IsAsciiLetterOrDigit(sign) || "-._~+/=".Contains(sign))
            ? text
            : throw new FormatException("expected what `agora token region` prints, and nothing else");

    /// <summary>Reads a PEM file. Returns null for an empty path.</summary>
    /// <exception cref="FormatException">It holds no certificate.</exception>
    public static X509Certificate2Collection? ReadCertificates(string path)
    {
        if (path.Length == 0)
        {
            return null;
        }

        X509Certificate2Collection certificates = [];
        try
        {
            certificates.ImportFromPem(File.ReadAllText(path));
        }
        catch (CryptographicException)
        {
            certificates.Clear();
        }

        return certificates.Count > 0
            ? certificates
            : throw new FormatException($"expected a certificate in PEM form in {path}");
    }

    /// <summary>A channel on which every call carries the token.</summary>
    public GrpcChannel OpenChannel(Uri address)
    {
        // No web proxy that the simulator's environment names, since cleartext HTTP/2 cannot cross one.
        var handler = new SocketsHttpHandler { UseProxy = false };
        handler.SslOptions.RemoteCertificateValidationCallback = Verify;
        if (trusted is not null)
        {
            handler.SslOptions.CertificateChainPolicy = new X509ChainPolicy
            {
                TrustMode = X509ChainTrustMode.CustomRootTrust,
                RevocationMode = X509RevocationMode.NoCheck,
            };
            handler.SslOptions.CertificateChainPolicy.CustomTrustStore.AddRange(trusted);
        }

        var client = new HttpClient(handler) { Timeout = Timeout.InfiniteTimeSpan };
        if (token.Length > 0)
        {
            client.DefaultRequestHeaders.Authorization = new("Bearer", token);
        }

        return GrpcChannel.ForAddress(
            address, new GrpcChannelOptions { HttpClient = client, DisposeHttpClient = true });
    }

    private bool Verify(object sender, X509Certificate? shown, X509Chain? chain, SslPolicyErrors errors)
    {
        // The very certificate that the owner copied is good under any name.
        byte[] bytes = shown?.GetRawCertData() ?? [];
        if (errors == SslPolicyErrors.None || trusted?.Any(copy => copy.RawData.SequenceEqual(bytes)) == true)
        {
            return true;
        }

        // An exception, unlike false, carries its words to the log.
        string flaw = errors == SslPolicyErrors.RemoteCertificateNameMismatch ? "for another name" : "not trusted";
        throw new AuthenticationException(
            $"its certificate is {flaw}. Copy the service's --tls-cert file into bin/, name it in [Agora] as "
            + "Certificate = \"agora.crt\", and restart the simulator");
    }
}
