// Tells Agora's NPCs what this prim is. Leave the script as it is, and give the
// prim a description such as "agora: bench". Or fill in the settings, which
// describe a fountain as an example, and save. See docs/lsl.md.

// What it is, in one word that the scenario's plans know.
string KIND = "fountain";

// One word by which plans can ask for this very object. May be left empty.
string NAME = "";

// TRUE makes the prim's box a named stretch of ground, such as a market square.
// It then needs a NAME, and KIND may be left empty.
integer IS_LOCATION = FALSE;

// Places to stand, or [] for none. Each is a name, then an offset in metres
// from the middle of the object's underside, which turns with the object.
// Whoever stands there faces the object, unless a number follows: degrees
// anticlockwise from the object's X axis. Spots may share a name.
list SPOTS = [
    "basin", <1.8, 0.0, 0.0>,
    "basin", <0.0, 1.8, 0.0>,
    "basin", <-1.8, 0.0, 0.0>,
    "basin", <0.0, -1.8, 0.0>
];

// TRUE lets agents pick it up, carry it about and put it down elsewhere.
integer IS_PORTABLE = FALSE;

// How a portable object is held: its offset from the hand in metres, and its
// turn in degrees. Wear it on your right hand, adjust it, and copy the numbers.
vector GRIP_OFFSET = <0.0, 0.0, 0.0>;
vector GRIP_TURN = <0.0, 0.0, 0.0>;

// What an outside mind can use it for: behaviours of the scenario, such as
// ["Drink"].
list FUNCTIONS = [];

// Its part in walking, or "" for none. KIND may then be left empty.
//   "door"      NPCs touch it when it is shut, and walk through. Put this script
//               in the prim that moves.
//   "keep_out"  No path enters its box.
//   "link"      NPCs can walk straight from each of its SPOTS to the next.
string MARK = "";

// ---- Nothing below needs changing ------------------------------------------

integer TO_SCRIPTS = -24672001;
integer TO_BODY = -24672002;
integer LONGEST_MESSAGE = 1023;

// What this prim says of itself, or "" if the settings have a mistake.
string description;

// Tells the owner what is wrong, and returns no description.
string refuse(string mistake)
{
    llOwnerSay("Agora cannot use this object: " + mistake + ".");
    return "";
}

// The numbers of a vector, each after a comma.
string wholes(vector v)
{
    return "," + llDumpList2String([llRound(v.x), llRound(v.y), llRound(v.z)], ",");
}

// Tells an Interface Unit which prims of a linkset no one bumps into. Only a
// script inside can see that.
list unsolidLinks()
{
    list links = [];
    integer link;
    for (link = 2; llGetLinkNumber() == 1 && link <= llGetObjectPrimCount(llGetKey()); ++link)
    {
        list shape = llGetLinkPrimitiveParams(link, [PRIM_PHYSICS_SHAPE_TYPE]);
        if (llList2Integer(shape, 0) == PRIM_PHYSICS_SHAPE_NONE) links += [link];
    }
    if (links == []) return [];
    return ["+unsolid," + llDumpList2String(llList2List(links, 0, 39), ",")];
}

string describe()
{
    string type = "object";
    if (IS_LOCATION)
    {
        type = "location";
    }
    string mark = llToLower(llStringTrim(MARK, STRING_TRIM));
    string kind = KIND;
    if (kind == "")
    {
        kind = mark;
    }
    list fields = [type, llEscapeURL(kind), llEscapeURL(NAME)];

    integer i = 0;
    integer number;
    for (number = 1; i < llGetListLength(SPOTS); ++number)
    {
        if (llGetListEntryType(SPOTS, i) != TYPE_STRING || llGetListEntryType(SPOTS, i + 1) != TYPE_VECTOR)
        {
            return refuse("spot " + (string)number + " must be a name in quotes, then an offset such as <1, 0, 0>");
        }
        string name = llList2String(SPOTS, i);
        vector cm = llList2Vector(SPOTS, i + 1) * 100.0;
        i += 2;

        float degrees = 0.0;
        integer next = llGetListEntryType(SPOTS, i);
        if (next == TYPE_INTEGER || next == TYPE_FLOAT)
        {
            degrees = llList2Float(SPOTS, i);
            ++i;
        }
        else if (cm.x != 0.0 || cm.y != 0.0)
        {
            degrees = llAtan2(-cm.y, -cm.x) * RAD_TO_DEG;
        }
        fields += [llEscapeURL(name), llRound(cm.x), llRound(cm.y), llRound(cm.z), llRound(degrees)];
    }

    if (mark != "")
    {
        if (llListFindList(["door", "keep_out", "link"], [mark]) < 0)
        {
            return refuse("MARK must be \"door\", \"keep_out\", \"link\" or empty, not \"" + MARK + "\"");
        }
        if (mark == "link" && number <= 2)
        {
            return refuse("a link needs at least two SPOTS");
        }
        fields += ["+mark," + mark];
    }
    if (IS_PORTABLE)
    {
        fields += ["+portable" + wholes(GRIP_OFFSET * 1000.0) + wholes(GRIP_TURN)];
    }
    for (i = 0; i < llGetListLength(FUNCTIONS); ++i)
    {
        fields += ["+function," + llEscapeURL(llList2String(FUNCTIONS, i))];
    }

    fields += unsolidLinks();

    string message = llDumpList2String(fields, "|");
    if (llStringLength(message) > LONGEST_MESSAGE)
    {
        return refuse("it has too many spots; move some to another prim");
    }
    return message;
}

// The Interface Unit rezzes goods, and copies for NPCs to hold, and says so in
// their description, which outlasts a crash of the region.
string GOODS_MARK = "agora:goods:";
string COPY_MARK = "agora:copy";

integer isGoods()
{
    return llSubStringIndex(llGetObjectDesc(), GOODS_MARK) == 0;
}

integer isFromUnit()
{
    return isGoods() || llGetObjectDesc() == COPY_MARK;
}

// The prim's description if that is what marks it, or else "". Settings that
// have been filled in come first.
string marking()
{
    if (KIND != "fountain" || NAME != "" || MARK != "" || IS_LOCATION || IS_PORTABLE || FUNCTIONS != []) return "";
    string text = llStringTrim(llGetObjectDesc(), STRING_TRIM);
    if (llSubStringIndex(llToLower(text), "agora:") != 0) return "";
    return text;
}

integer isPortable()
{
    string words = llList2String(llParseString2List(llToLower(marking()), [";"], []), 0);
    return IS_PORTABLE || llListFindList(llParseString2List(words, [":", " ", ",", llChar(9)], []), ["portable"]) >= 0;
}

announce()
{
    if (isGoods())
    {
        string kind = llDeleteSubString(llGetObjectDesc(), 0, llStringLength(GOODS_MARK) - 1);
        llRegionSay(TO_BODY, "object|" + llEscapeURL(kind) + "||+portable");
    }
    else if (isFromUnit()) return;
    else if (marking() != "")
    {
        llRegionSay(TO_BODY, llDumpList2String(["marked", llEscapeURL(marking())] + unsolidLinks(), "|"));
    }
    else if (description != "")
    {
        llRegionSay(TO_BODY, description);
    }
}

// The object that rezzed this one with a ticket, if any.
key rezzer;

// Where a copy is to be worn, or 0 if it is to be taken off.
integer attachPoint;

// While an NPC holds a copy, the unit keeps the object itself this far overhead.
vector LIFT = <0.0, 0.0, 3000.0>;
key unit;

place(string ticket, vector position, rotation turn)
{
    llSetTimerEvent(10.0 * (position.z > LIFT.z));
    llSetLinkPrimitiveParamsFast(LINK_THIS, [PRIM_ROTATION, turn]);
    if (llSetRegionPos(position)) llRegionSay(TO_BODY, "done|" + ticket);
    else llRegionSay(TO_BODY, "failed|" + ticket + "|" + llEscapeURL("it may not be moved there"));
}

// Carries out an order of the Interface Unit. A builder's own object is only
// ever moved, and only if it is portable.
obey(key speaker, list fields)
{
    string verb = llList2String(fields, 0);
    string first = llUnescapeURL(llList2String(fields, 1));
    integer isOurs = speaker == rezzer || isFromUnit();
    if (llGetAttached())
    {
        // Its owner is now the NPC, in whose voice the unit speaks once it knows.
        if (verb != "vanish" || !isOurs || (speaker != llGetOwner() && speaker != rezzer)) return;
        attachPoint = 0;
        llRequestPermissions(llGetOwner(), PERMISSION_ATTACH);
    }
    else if (llGetOwnerKey(speaker) != llGetOwner()) return;
    else if (verb == "place" && (isOurs || isPortable()))
    {
        unit = speaker;
        place(first, (vector)llList2String(fields, 2), (rotation)llList2String(fields, 3));
    }
    else if (verb == "show" && (integer)first > llGetObjectPrimCount(llGetKey()))
    {
        list sitter = llGetLinkPrimitiveParams((integer)first, [PRIM_ROT_LOCAL]);
        if (sitter != []) llSetLinkPrimitiveParamsFast((integer)first, [PRIM_ROT_LOCAL] + sitter);
    }
    else if (!isOurs) return;
    else if (verb == "vanish") llDie();
    else if (verb == "become")
    {
        llSetObjectDesc(llUnescapeURL(llList2String(fields, 2)));
        llSetObjectName(llUnescapeURL(llList2String(fields, 3)));
        llSetStatus(STATUS_PHANTOM, TRUE);
        vector size = (vector)llList2String(fields, 4);
        if (size != ZERO_VECTOR) llSetScale(size);
        llRegionSay(TO_BODY, "done|" + first);
    }
    else if (verb == "wear")
    {
        attachPoint = (integer)llList2String(fields, 2);
        llRequestPermissions(first, PERMISSION_ATTACH);
    }
}

default
{
    state_entry()
    {
        description = describe();
        // Without this script a click would have gone to the root, which may be what opens a door.
        if (llGetInventoryNumber(INVENTORY_SCRIPT) == 1)
        {
            llPassTouches(TRUE);
        }
        llListen(TO_SCRIPTS, "", NULL_KEY, "");
        announce();
    }

    listen(integer channel, string name, key speaker, string message)
    {
        // The unit calls objects in turn, by the first digit of their keys.
        if (message == "announce" || message == "announce|" + llGetSubString(llGetKey(), 0, 0)) announce();
        else obey(speaker, llParseStringKeepNulls(message, ["|"], []));
    }

    // Comes down by itself if the unit is taken away.
    timer()
    {
        vector position = llGetPos();
        if (llKey2Name(unit) == "" && position.z > LIFT.z) place("0", position - LIFT, llGetRot());
    }

    run_time_permissions(integer granted)
    {
        if (!(granted & PERMISSION_ATTACH)) return;
        if (attachPoint == 0) llDetachFromAvatar();
        else
        {
            llAttachToAvatarTemp(attachPoint);
            list grip = [PRIM_POS_LOCAL, GRIP_OFFSET, PRIM_ROT_LOCAL, llEuler2Rot(GRIP_TURN * DEG_TO_RAD)];
            if (llGetAttached()) llSetLinkPrimitiveParamsFast(LINK_THIS, grip);
            else
            {
                llOwnerSay("No NPC can hold this object. Allow its next owner to copy and transfer it.");
                llDie();
            }
        }
    }

    // The module sees a click for itself, but only if this event is here.
    touch_start(integer count)
    {
        llRegionSay(TO_BODY, "touched|" + (string)llDetectedKey(0));
    }

    on_rez(integer ticket)
    {
        rezzer = NULL_KEY;
        if (ticket != 0)
        {
            rezzer = llList2Key(llGetObjectDetails(llGetKey(), [OBJECT_REZZER_KEY]), 0);
            llRegionSayTo(rezzer, TO_BODY, "rezzed|" + (string)ticket);
        }
        announce();
    }

    changed(integer change)
    {
        if (change & (CHANGED_REGION_START | CHANGED_OWNER))
        {
            announce();
        }
    }
}
