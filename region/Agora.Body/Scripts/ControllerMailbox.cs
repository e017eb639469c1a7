using System.Globalization;
using Agora.Body.Commands;
using Agora.V1;

namespace Agora.Body.Scripts;

/// <summary>
/// Hands one NPC's <c>Custom</c> commands to its controller script and matches up the answers.
/// It outlives links, so it numbers the orders itself: a late answer cannot end a new link's
/// command. Not thread-safe.
/// </summary>
/// <param name="send">Delivers a message to the script.</param>
public sealed class ControllerMailbox(Action<string> send)
{
    /// <summary>A script silently drops the 65th event of a kind, so further orders wait here.</summary>
    public const int MostUnderWay = 16;

    private readonly Queue<Order> unsent = [];
    private readonly Dictionary<string, Order> underWay = [];
    private bool ready;
    private int lastTicket;

    public IActivity Start(Custom action)
    {
        var order = new Order(this, (++lastTicket).ToString(CultureInfo.InvariantCulture), action);
        unsent.Enqueue(order);
        SendWhatFits();
        return order;
    }

    /// <summary>Takes in the fields of a message from the script.</summary>
    public void Receive(string[] fields)
    {
        switch (fields)
        {
            case ["ready", ..]:
                ready = true;
                foreach (string ticket in underWay.Keys.ToList())
                {
                    End(ticket, Ending.Failed("the controller script was reset"));
                }

                break;
            case ["done", string ticket, ..]:
                End(ticket, Ending.Done);
                break;
            case ["failed", string ticket, string reason, ..]:
                End(ticket, Ending.Failed(reason));
                break;
        }

        SendWhatFits();
    }

    private void End(string ticket, Ending ending)
    {
        if (underWay.Remove(ticket, out Order? order))
        {
            order.Ending = ending;
        }
    }

    private void Cancel(Order order)
    {
        order.Ending = new Ending(Outcome.Cancelled);
        if (underWay.Remove(order.Ticket))
        {
            send(ScriptMessage.Join(["cancel", order.Ticket]));
            SendWhatFits();
        }
    }

    private void SendWhatFits()
    {
        while (ready && underWay.Count < MostUnderWay && unsent.TryDequeue(out Order? order))
        {
            if (order.Ending is null)
            {
                underWay.Add(order.Ticket, order);
                send(ScriptMessage.Join(["do", order.Ticket, order.Action.Name, .. order.Action.Arguments]));
            }
        }
    }

    private sealed class Order(ControllerMailbox mailbox, string ticket, Custom action) : IActivity
    {
        public string Ticket => ticket;

        public Custom Action => action;

        public Ending? Ending { get; set; }

        public Ending? Poll() => Ending;

        public void Halt() => mailbox.Cancel(this);
    }
}
