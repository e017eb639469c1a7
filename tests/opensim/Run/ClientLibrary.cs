using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Agora.Run;

/// <summary>Loads the OpenMetaverse client library that comes with the simulator.</summary>
internal static class ClientLibrary
{
    /// <summary>Call it before any method that names one of the library's types.</summary>
    /// <param name="scratch">For a copy that can connect. Null if no client will log in.</param>
    public static void LoadFrom(string bin, string? scratch)
    {
        AssemblyLoadContext.Default.Resolving += (context, name) => Load(context, name, bin, scratch);
        string processor = RuntimeInformation.ProcessArchitecture == Architecture.Arm64 ? "arm64" : "x86_64";
        AssemblyLoadContext.Default.ResolvingUnmanagedDll += (_, name) => name.Contains("openjpeg")
            ? NativeLibrary.Load(Path.Combine(bin, "lib64", $"libopenjpeg-dotnet-{processor}.so"))
            : 0;
    }

    private static Assembly? Load(AssemblyLoadContext context, AssemblyName name, string bin, string? scratch)
    {
        string path = Path.Combine(bin, $"{name.Name}.dll");
        if (name.Name == "OpenMetaverse" && scratch is not null)
        {
            string mended = Path.Combine(scratch, "OpenMetaverse.dll");
            MendForLinux(path, mended);
            return context.LoadFromAssemblyPath(mended);
        }

        return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
    }

    // UDPBase.Start makes a socket call that only Windows has, and catches too narrow an exception.
    private static void MendForLinux(string path, string mended)
    {
        using var resolver = new DefaultAssemblyResolver();
        resolver.AddSearchDirectory(Path.GetDirectoryName(path));
        using var module = ModuleDefinition.ReadModule(path, new ReaderParameters { AssemblyResolver = resolver });
        MethodDefinition start = module.GetType("OpenMetaverse.UDPBase").Methods.Single(
            method => method.Name == "Start");
        foreach (var handler in start.Body.ExceptionHandlers.Where(each => each.CatchType?.Name == "SocketException"))
        {
            handler.CatchType = module.TypeSystem.Object;
        }

        module.Write(mended);
    }
}
