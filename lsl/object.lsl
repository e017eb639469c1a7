// Tells Agora's NPCs what this prim is. Fill in the settings, which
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

    string message = llDumpList2String(fields, "|");
    if (llStringLength(message) > LONGEST_MESSAGE)
    {
        return refuse("it has too many spots; move some to another prim");
    }
    return message;
}

announce()
{
    if (description != "")
    {
        llRegionSay(TO_BODY, description);
    }
}

default
{
    state_entry()
    {
        description = describe();
        llListen(TO_SCRIPTS, "", NULL_KEY, "announce");
        announce();
    }

    listen(integer channel, string name, key speaker, string message)
    {
        announce();
    }

    // Without this a viewer would not send a visitor's click.
    touch_start(integer count)
    {
    }

    on_rez(integer parameter)
    {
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
