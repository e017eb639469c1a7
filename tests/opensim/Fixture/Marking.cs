namespace Agora.Fixture;

// What is written on prims.
internal sealed partial class Builder
{
    public void Do(Caption caption) => scene.GetSceneObjectPart(new OpenMetaverse.UUID(caption.Id)).Description = caption.Text;

    public string[] Do(FloatingTexts wanted) =>
        [.. scene.GetSceneObjectGroups().Where(thing => thing.Name == wanted.Name).Select(thing => thing.RootPart.Text)];
}
