namespace Agora.Body.Commands;

/// <summary>Why something that was asked cannot be done, in words for the builder.</summary>
public sealed class RefusalException(string reason) : Exception(reason);
