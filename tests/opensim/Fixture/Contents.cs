namespace Agora.Fixture;

// Finishing what has been built.
internal sealed partial class Builder
{
    public Placed Do(PutScript put) => new(put.Id, AddScript(Prim(put.Id), put.Script));

    public void Do(SaveObjects _) => scene.Backup(forced: true);
}
