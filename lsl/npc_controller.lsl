// The Agora NPC controller. An NPC wears it, and it carries out the custom
// actions of that NPC's plans. It needs no OSSL rights. See docs/lsl.md.

// For an NPC that a script of your own makes. It becomes the scenario's
// character of this name, by default its own. If the cast has none, it becomes
// a new agent in this role.
string CHARACTER = "";
string ROLE = "";

// ---- Actions ---------------------------------------------------------------

// Starts an action. To add your own, add a branch.
//
// `action` is in lower case, and `arguments` holds strings; an object or an
// avatar comes as its key. End every action with done(ticket) or
// fail(ticket, reason), here or in a later event.
perform(integer ticket, string action, list arguments)
{
    if (action == "emote")
    {
        // emote TEXT shows as "Myrto cups her hands".
        string text = llDumpList2String(arguments, " ");
        if (text == "")
        {
            fail(ticket, "emote needs a text");
            return;
        }
        llSay(PUBLIC_CHANNEL, "/me " + text);
        done(ticket);
    }
    else
    {
        fail(ticket, "the controller has no action named " + action);
    }
}

// Called when an action that has not ended is cancelled or runs out of time.
// If one of yours takes a while, stop it here.
abandon(integer ticket)
{
}

// ---- Messages --------------------------------------------------------------

integer TO_SCRIPTS = -24672001;
integer TO_BODY = -24672002;

done(integer ticket)
{
    llRegionSay(TO_BODY, "done|" + (string)ticket);
}

fail(integer ticket, string reason)
{
    llRegionSay(TO_BODY, "failed|" + (string)ticket + "|" + llEscapeURL(reason));
}

// Returns the decoded fields of a message, from the one numbered `first` on.
list decode(list fields, integer first)
{
    list decoded = [];
    integer i;
    for (i = first; i < llGetListLength(fields); ++i)
    {
        decoded += [llUnescapeURL(llList2String(fields, i))];
    }
    return decoded;
}

// The wearer's name as viewers show it, which is without "Resident".
string wearerName()
{
    string name = llKey2Name(llGetOwner());
    if (llGetSubString(name, -9, -1) == " Resident")
    {
        return llGetSubString(name, 0, -10);
    }
    return name;
}

default
{
    state_entry()
    {
        if (!llGetAttached())
        {
            return;
        }
        llSetObjectName(wearerName());

        // Orders come in the wearer's own voice. Only the simulator and the
        // NPC's owner can make it speak, so nobody else can give one.
        llListen(TO_SCRIPTS, "", llGetOwner(), "");
        llRegionSay(TO_BODY, "ready|" + llEscapeURL(CHARACTER) + "|" + llEscapeURL(ROLE));
    }

    attach(key wearer)
    {
        if (wearer != NULL_KEY)
        {
            llResetScript();
        }
    }

    listen(integer channel, string name, key speaker, string message)
    {
        list fields = llParseStringKeepNulls(message, ["|"], []);
        string verb = llList2String(fields, 0);
        integer ticket = (integer)llList2String(fields, 1);
        if (verb == "do")
        {
            string action = llToLower(llUnescapeURL(llList2String(fields, 2)));
            perform(ticket, action, decode(fields, 3));
        }
        else if (verb == "cancel")
        {
            abandon(ticket);
        }
    }
}
