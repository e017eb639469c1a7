// The Agora NPC controller. An NPC wears it, and it carries out the custom
// actions of that NPC's plans. Under an Interface Unit it also walks, hears and
// plays sounds for the NPC. It needs no OSSL rights. See docs/lsl.md.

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

// ---- Walking ---------------------------------------------------------------

float USUAL_METRES_PER_SECOND = 1.35;
float GIVE_UP_SECONDS = 6.0;

// The corners that are left, or [] while there is no walk.
list path;
integer walkTicket;
float metresPerSecond;

// How near the walker has come to the next corner, and when that last improved.
float nearestMetres;
float progressAt;

// Whether it has met something since then, and where.
integer isStruggling;
vector blockedAt;

// Counted in frames, so that a slow simulator does not pass for a wall.
float physicsSeconds()
{
    return (float)llGetEnv("frame_number") / 11.0;
}

// Heights are left out: a target above the ground would make an avatar fly.
vector here()
{
    vector position = llGetRootPosition();
    return <position.x, position.y, 0.0>;
}

stride(vector target)
{
    llMoveToTarget(target, llVecDist(here(), target) / metresPerSecond + 0.01);
}

// The simulator jumps the last half metre to a target. That suits the end of a
// path, but a corner must be aimed past and left early.
aim()
{
    vector corner = llList2Vector(path, 0);
    if (llGetListLength(path) > 1) corner += llVecNorm(corner - here()) * 0.3;
    stride(corner);
}

setOut()
{
    nearestMetres = llVecDist(here(), llList2Vector(path, 0));
    progressAt = physicsSeconds();
    isStruggling = FALSE;
    aim();
}

halt()
{
    if (path != []) llMoveToTarget(here(), 0.1);
    path = [];
    llSetTimerEvent(0.0);
}

// `centimetres` holds the x and the y of each corner.
startWalk(integer ticket, float speed, list centimetres)
{
    walkTicket = ticket;
    metresPerSecond = speed;
    if (speed <= 0.0) metresPerSecond = USUAL_METRES_PER_SECOND;
    path = [];
    integer i;
    for (i = 0; i < llGetListLength(centimetres); i += 2)
    {
        path += [<(float)llList2String(centimetres, i), (float)llList2String(centimetres, i + 1), 0.0> / 100.0];
    }
    if (path == []) path = [here()];
    setOut();
    llSetTimerEvent(0.1);
}

string spell(vector point)
{
    return "(" + (string)llRound(point.x) + ", " + (string)llRound(point.y) + ")";
}

// Something is in the way. Stepping to the right first lets two walkers pass.
// If the left is no better, the walker gives up where it was stopped.
struggle(float seconds)
{
    if (!isStruggling) blockedAt = here();
    isStruggling = TRUE;
    vector corner = llList2Vector(path, 0);
    vector ahead = llVecNorm(corner - here());
    vector right = <ahead.y, -ahead.x, 0.0> * 1.5;
    if (seconds >= GIVE_UP_SECONDS)
    {
        halt();
        fail(walkTicket, "stuck at " + spell(here()) + " on the way to " + spell(corner));
    }
    else if (seconds >= 4.7) stride(blockedAt);
    else if (seconds >= 2.6 && seconds < 3.8) stride(here() - right);
    else if (seconds < 1.8) stride(here() + right);
    else aim();
}

keepWalking()
{
    float metres = llVecDist(here(), llList2Vector(path, 0));
    if (metres < 0.35 && llGetListLength(path) == 1)
    {
        halt();
        done(walkTicket);
    }
    else if (metres < 0.35)
    {
        path = llDeleteSubList(path, 0, 0);
        setOut();
    }
    else if (metres < nearestMetres - 0.2)
    {
        nearestMetres = metres;
        progressAt = physicsSeconds();
        if (isStruggling) aim();
        isStruggling = FALSE;
    }
    else if (physicsSeconds() >= progressAt + 1.0)
    {
        struggle(physicsSeconds() - progressAt);
    }
}

// ---- Hearing ---------------------------------------------------------------

// The Interface Unit that this NPC hears for, and how the key of each NPC that
// does so begins.
key unit;
list ears;
integer publicListener;

// With no unit, stops hearing.
hearFor(key newUnit, list newEars)
{
    unit = newUnit;
    ears = newEars;
    llListenRemove(publicListener);
    if (unit) publicListener = llListen(PUBLIC_CHANNEL, "", NULL_KEY, "");
}

integer hasEars(key avatar)
{
    return llListFindList(ears, [llGetSubString(avatar, 0, 7)]) >= 0;
}

vector positionOf(key avatar)
{
    return llList2Vector(llGetObjectDetails(avatar, [OBJECT_POS]), 0);
}

// If all who heard a line passed it on, a crowd would swamp the unit. If only
// the nearest did, two walkers might each leave it to the other.
integer twoAreNearer(key speaker)
{
    integer nearer = 0;
    vector voice = positionOf(speaker);
    float metres = llVecDist(voice, positionOf(llGetOwner())) - 0.5;
    list avatars = llGetAgentList(AGENT_LIST_REGION, []);
    integer i;
    for (i = 0; i < llGetListLength(avatars); ++i)
    {
        key other = llList2Key(avatars, i);
        if (llVecDist(voice, positionOf(other)) < metres && hasEars(other)) ++nearer;
    }
    return nearer >= 2;
}

hear(key speaker, string text)
{
    if (text == "" || llGetAgentSize(speaker) == ZERO_VECTOR || hasEars(speaker)) return;
    if (twoAreNearer(speaker)) return;
    string message = "heard|" + (string)speaker + "|" + llEscapeURL(text);
    string last = "";
    for (; llStringLength(message) > 1000; message = llDeleteSubString(message, 0, 999))
    {
        llRegionSayTo(unit, TO_BODY, "more|" + llGetSubString(message, 0, 999));
        last = "last|";
    }
    llRegionSayTo(unit, TO_BODY, last + message);
}

// ---- Orders ----------------------------------------------------------------

key wornBy;

// The start of an order that is too long for one line.
string orderSoFar;

announce()
{
    llRegionSay(TO_BODY, "ready|" + llEscapeURL(CHARACTER) + "|" + llEscapeURL(ROLE));
}

obey(string message)
{
    list fields = llParseStringKeepNulls(message, ["|"], []);
    string verb = llList2String(fields, 0);
    integer ticket = (integer)llList2String(fields, 1);
    if (verb == "do")
    {
        string action = llToLower(llUnescapeURL(llList2String(fields, 2)));
        perform(ticket, action, decode(fields, 3));
    }
    else if (verb == "cancel" && path != [] && ticket == walkTicket) halt();
    else if (verb == "cancel") abandon(ticket);
    else if (verb == "walk") startWalk(ticket, (float)llList2String(fields, 2), decode(fields, 3));
    else if (verb == "hear") hearFor(llList2Key(fields, 1), decode(fields, 2));
    else if (verb == "sound") llTriggerSound(llList2String(fields, 1), 1.0);
    else if (message == "loop") llStopSound();
    else if (verb == "loop") llLoopSound(llList2String(fields, 1), 1.0);
    else if (verb == "made") llSetObjectDesc(verb);
    else if (verb == "announce") announce();
}

default
{
    state_entry()
    {
        if (!llGetAttached())
        {
            return;
        }
        wornBy = llGetOwner();
        llSetObjectName(wearerName());

        // Orders come in the wearer's own voice. Only the simulator and the
        // NPC's owner can make it speak, so nobody else can give one.
        llListen(TO_SCRIPTS, "", llGetOwner(), "");
        announce();
    }

    // An Interface Unit has rezzed this copy, and will say who is to wear it.
    on_rez(integer ticket)
    {
        if (ticket == 0 || llGetAttached()) return;
        key rezzer = llList2Key(llGetObjectDetails(llGetKey(), [OBJECT_REZZER_KEY]), 0);
        llListen(TO_SCRIPTS, "", rezzer, "");
        llRegionSayTo(rezzer, TO_BODY, "rezzed|" + (string)ticket);
        llSetTimerEvent(60.0);
    }

    run_time_permissions(integer granted)
    {
        if (!(granted & PERMISSION_ATTACH)) return;
        llSetScale(<0.01, 0.01, 0.01>);
        llSetAlpha(0.0, ALL_SIDES);
        llAttachToAvatarTemp(ATTACH_PELVIS);
    }

    attach(key wearer)
    {
        // A script that starts as it is put on gets this event too, and a
        // second start would fail the orders that followed the first.
        if (wearer != NULL_KEY && wearer != wornBy)
        {
            llResetScript();
        }
        wornBy = wearer;
    }

    listen(integer channel, string name, key speaker, string message)
    {
        string verb = llGetSubString(message, 0, 4);
        string rest = llDeleteSubString(message, 0, 4);
        if (channel == PUBLIC_CHANNEL) hear(speaker, message);
        else if (!llGetAttached())
        {
            if (verb == "wear|") llRequestPermissions(rest, PERMISSION_ATTACH);
        }
        else if (verb == "more|") orderSoFar += rest;
        else
        {
            if (verb == "last|") message = orderSoFar + rest;
            orderSoFar = "";
            obey(message);
        }
    }

    timer()
    {
        // A copy that no one came to wear.
        if (!llGetAttached()) llDie();
        else if (path != []) keepWalking();
    }
}
