// Part of the Agora Interface Unit: see interface_unit.lsl. It keeps track of
// the prims that hold object.lsl, and has NPCs make, carry and use up things.

// What the unit looks for in its own contents.
string ANY_GOODS = "Agora goods";

float REACH_METRES = 3.0;
float BESIDE_SPOT_METRES = 0.1;
float ABOVE_METRES = 0.2;
float BENEATH_METRES = 0.05;
list BODY_PARTS = ["right_hand", "left_hand", "hip", "back", "chest", "head"];

// As many as fit in a script's memory.
integer MOST_THINGS = 300;

integer TO_SCRIPTS = -24672001;
integer TO_BODY = -24672002;
integer BETWEEN_SCRIPTS = -24672003;

// From the notecard.
list trustedOwners;

// ---- Small tools -----------------------------------------------------------

// llGetTime grows coarse as it rises, so it is emptied into this.
float pastSeconds;

float now()
{
    return pastSeconds + llGetTime();
}

string at(list column, integer row)
{
    return llList2String(column, row);
}

integer count(list column)
{
    return llGetListLength(column);
}

integer find(list column, string value)
{
    return llListFindList(column, [value]);
}

list with(list column, integer row, list value)
{
    return llListReplaceList(column, value, row, row);
}

list without(list column, integer row)
{
    return llDeleteSubList(column, row, row);
}

list split(string text, string separator)
{
    return llParseStringKeepNulls(text, [separator], []);
}

string join(list words, string separator)
{
    return llDumpList2String(words, separator);
}

string trim(string text)
{
    return llStringTrim(text, STRING_TRIM);
}

string replace(string text, string old, string fresh)
{
    return join(split(text, old), fresh);
}

integer startsWith(string text, string start)
{
    return llSubStringIndex(text, start) == 0;
}

// "" if there is no such object or avatar.
string detail(string id, integer which)
{
    return at(llGetObjectDetails(id, [which]), 0);
}

integer exists(string id)
{
    return detail(id, OBJECT_OWNER) != "";
}

vector positionOf(string id)
{
    return llList2Vector(llGetObjectDetails(id, [OBJECT_POS]), 0);
}

rotation rotationOf(string id)
{
    return llList2Rot(llGetObjectDetails(id, [OBJECT_ROT]), 0);
}

vector feetOf(string avatar)
{
    vector size = (vector)detail(avatar, OBJECT_SCALE);
    return positionOf(avatar) - <0.0, 0.0, size.z / 2.0>;
}

float groundDistance(vector a, vector b)
{
    return llVecMag(<a.x - b.x, a.y - b.y, 0.0>);
}

// Where the X axis points, seen from above. If that is up or down, Y decides.
float headingOf(rotation turn)
{
    vector ahead = llRot2Fwd(turn);
    vector left = llRot2Left(turn);
    if (llFabs(ahead.z) < 0.99) return llAtan2(ahead.y, ahead.x);
    return llAtan2(-left.x, left.y);
}

rotation facing(float heading)
{
    return llEuler2Rot(<0.0, 0.0, heading>);
}

vector absolute(vector v)
{
    return <llFabs(v.x), llFabs(v.y), llFabs(v.z)>;
}

vector withinRegion(vector v)
{
    vector size = osGetRegionSize();
    return <osMin(osMax(v.x, 0.0), size.x), osMin(osMax(v.y, 0.0), size.y), v.z>;
}

// llList2Json guesses what a string is, and would break on chat such as "[hi".
string quote(string text)
{
    text = replace(replace(text, "\\", "\\\\"), "\"", "\\\"");
    return "\"" + replace(text, "\n", "\\n") + "\"";
}

// Makes an object of names and values. Each value is JSON already.
string json(list pairs)
{
    list members = [];
    integer i;
    for (i = 0; i < count(pairs); i += 2)
    {
        members += ["\"" + at(pairs, i) + "\":" + at(pairs, i + 1)];
    }
    return "{" + join(members, ",") + "}";
}

string jsonArray(list values)
{
    return "[" + join(values, ",") + "]";
}

// To a thousandth.
string jsonNumber(float number)
{
    return (string)llRound(number * 1000.0) + "e-3";
}

string jsonVector(vector v)
{
    return json(["x", jsonNumber(v.x), "y", jsonNumber(v.y), "z", jsonNumber(v.z)]);
}

// The service leaves out what is empty or zero.
string read(string object, string name)
{
    string value = llJsonGetValue(object, [name]);
    if (value == JSON_INVALID) return "";
    return value;
}

vector toVector(string object)
{
    return <(float)read(object, "x"), (float)read(object, "y"), (float)read(object, "z")>;
}

// To the unit's other scripts. interface_unit.lsl lists the topics.
post(string topic, string text)
{
    llMessageLinked(LINK_THIS, BETWEEN_SCRIPTS, text, topic);
}

// What the other scripts have yet to be told. A touch is "AVATAR|PRIM".
list complaints;
list touches;

complain(string trouble)
{
    if (find(complaints, trouble) < 0) complaints += [trouble];
}

// ---- Reports ---------------------------------------------------------------

// From the topic "link" to "unlink".
integer linked;

list observations;

observe(string what, string object)
{
    if (linked) observations += [json([what, object])];
}

// Passes them on, under the topic "news" or "done".
report(string topic)
{
    if (observations != [] || topic == "done") post(topic, join(observations, ","));
    observations = [];
}

observeResult(string id, string outcome, list more)
{
    observe("result", json(["commandId", id, "outcome", quote("OUTCOME_" + outcome)] + more));
}

// ---- Orders to objects -----------------------------------------------------

// Gives an order to a prim. One that an NPC wears obeys only that NPC's voice.
order(string prim, list fields)
{
    string message = join(fields, "|");
    if (!(integer)detail(prim, OBJECT_ATTACHED_POINT))
    {
        llRegionSayTo(prim, TO_SCRIPTS, message);
        return;
    }
    osNpcSayTo(llGetOwnerKey(prim), prim, TO_SCRIPTS, message);
}

// Numbers each request to an object, so that its answer can be matched.
integer lastTicket;

// What is waiting to be rezzed: an item, the ticket that is its start
// parameter, and what it is for. Rezzing puts a script to sleep, so one is
// rezzed at each tick.
list rezItems;
list rezTickets;
list rezPurposes;

// How many of those rows have been rezzed, and have yet to report.
integer rezzed;
float rezzedAt;

rezLater(string item, integer ticket, list purpose)
{
    rezItems += [item];
    rezTickets += [(string)ticket];
    rezPurposes += [join(purpose, "|")];
}

forgetRez(integer row)
{
    rezItems = without(rezItems, row);
    rezTickets = without(rezTickets, row);
    rezPurposes = without(rezPurposes, row);
    --rezzed;
}

rezNext()
{
    if (rezzed > 50 || (rezzed > 0 && now() > rezzedAt + 20.0))
    {
        complain("\"" + at(rezItems, 0) + "\" did not answer when rezzed. Is its script running?");
        forgetRez(0);
    }
    if (rezzed == count(rezItems)) return;
    string item = at(rezItems, rezzed);
    llRezAtRoot(item, llGetPos(), ZERO_VECTOR, ZERO_ROTATION, (integer)at(rezTickets, rezzed));
    ++rezzed;
    rezzedAt = now();
}

integer hasObject(string name)
{
    return llGetInventoryType(name) == INVENTORY_OBJECT;
}

// ---- Commands under way ----------------------------------------------------

// Each waits for a thing to say that its ticket is done. The thing is "" until
// it has been rezzed.
list openIds;
list openVerbs;
list openThings;
list openTickets;
list openDeadlines;

// The command that is being started.
string commandId;
string commandVerb;
float commandDeadline;

// What a command returns in place of a reason for failing.
string DONE = "";
string UNDER_WAY = "under way";

// Leaves the command that is being started open, and returns its ticket.
integer await(string id)
{
    openIds += [commandId];
    openVerbs += [commandVerb];
    openThings += [id];
    openTickets += [(string)(++lastTicket)];
    openDeadlines += [commandDeadline];
    return lastTicket;
}

finish(integer row, string outcome, list more)
{
    observeResult(at(openIds, row), outcome, more);
    openIds = without(openIds, row);
    openVerbs = without(openVerbs, row);
    openThings = without(openThings, row);
    openTickets = without(openTickets, row);
    openDeadlines = without(openDeadlines, row);
}

cancelAll()
{
    while (openIds != []) finish(0, "CANCELLED", []);
}

// ---- Things ----------------------------------------------------------------

// A script cannot put a worn object down. So a thing that is taken waits this
// far overhead, and its holder wears a copy.
vector LIFT = <0.0, 0.0, 3000.0>;

// The descriptions that object.lsl gives to what the unit has rezzed.
string GOODS_MARK = "agora:goods:";
string COPY_MARK = "agora:copy";

// A thing's description is the message of its object.lsl, and its look is what
// was last reported of it. Its copy is a ticket until that has been rezzed. Its
// stance is what stanceOf() gave then.
list thingIds;
list thingDescriptions;
list thingLooks;
list thingStances;
list thingHolders;
list thingCopies;

// What was used up. A builder's own object waits overhead until things are put
// back, or for the next start.
list spentIds;
list spentDescriptions;

// The things that unit_survey.lsl has yet to hear of.
list unsurveyedIds;

list fieldsOf(integer thing)
{
    return split(at(thingDescriptions, thing), "|");
}

string kindOf(integer thing)
{
    return trim(llUnescapeURL(at(fieldsOf(thing), 1)));
}

integer isGoods(string id)
{
    return startsWith(detail(id, OBJECT_DESC), GOODS_MARK);
}

// The values of a trait such as "+mark,door", or "" if the thing has none.
string traitOf(integer thing, string trait)
{
    return at(split(at(split(at(thingDescriptions, thing), "|+" + trait + ","), 1), "|"), 0);
}

// Only a whole object of the unit's own owner takes its orders.
integer isPortable(integer thing)
{
    string id = at(thingIds, thing);
    return llSubStringIndex(at(thingDescriptions, thing), "|+portable") >= 0
        && llGetOwnerKey(id) == llGetOwner()
        && detail(id, OBJECT_ROOT) == id
        && !(integer)detail(id, OBJECT_PHYSICS);
}

integer isLifted(string id)
{
    vector position = positionOf(id);
    return position.z > LIFT.z;
}

// Returns [centre, size] of the upright box that holds a thing, turned by its
// heading. A root prim stands for its whole linkset.
list boxOf(string id)
{
    vector centre = positionOf(id);
    vector size = (vector)detail(id, OBJECT_SCALE);
    rotation turn = rotationOf(id);
    if (detail(id, OBJECT_ROOT) == id)
    {
        list corners = llGetBoundingBox(id);
        size = llList2Vector(corners, 1) - llList2Vector(corners, 0);
        centre += (llList2Vector(corners, 0) + size / 2.0) * turn;
    }
    rotation tilt = turn / facing(headingOf(turn));
    size = absolute(llRot2Fwd(tilt)) * size.x + absolute(llRot2Left(tilt)) * size.y + absolute(llRot2Up(tilt)) * size.z;
    return [centre, size];
}

vector toMetres(list centimetres)
{
    return (vector)("<" + llList2CSV(centimetres) + ">") / 100.0;
}

// `fields` are a spot's five: its name, three of centimetres, and its degrees.
string spotOf(list fields, vector underside, float heading)
{
    vector offset = toMetres(llList2List(fields, 1, 3));
    return json([
        "name", quote(trim(llUnescapeURL(at(fields, 0)))),
        "position", jsonVector(withinRegion(underside + offset * facing(heading))),
        "headingRadians", jsonNumber(heading + (float)at(fields, 4) * DEG_TO_RAD)
    ]);
}

string entityOf(integer thing)
{
    string id = at(thingIds, thing);
    list box = boxOf(id);
    vector centre = llList2Vector(box, 0);
    vector size = llList2Vector(box, 1);
    float heading = headingOf(rotationOf(id));
    list fields = fieldsOf(thing);
    list members = [];
    if (isPortable(thing))
    {
        if (isLifted(id)) centre -= LIFT;
        members += ["portable", "true", "holderId", quote(at(thingHolders, thing))];
    }

    // The service finds the rest in a builder's text.
    string text = llUnescapeURL(traitOf(thing, "text"));
    if (text != "") members += ["description", quote(text)];
    else members += ["kind", quote(kindOf(thing)), "name", quote(trim(llUnescapeURL(at(fields, 2))))];

    integer isOpenDoor = traitOf(thing, "mark") == "door" && (integer)detail(id, OBJECT_PHANTOM);
    list spots = [];
    list functions = [];
    integer i;
    for (i = 3; i < count(fields); ++i)
    {
        list option = split(at(fields, i), ",");
        string word = at(option, 0);
        if (word == "+function") functions += [quote(llUnescapeURL(at(option, 1)))];
        else if (word == "+mark" && !isOpenDoor) members += ["mark", quote("MARK_" + llToUpper(at(option, 1)))];
        else if (!startsWith(word, "+"))
        {
            spots += [spotOf(llList2List(fields, i, i + 4), centre - <0.0, 0.0, size.z / 2.0>, heading)];
            i += 4;
        }
    }
    if (spots != []) members += ["spots", jsonArray(spots)];
    if (functions != []) members += ["functions", jsonArray(functions)];
    return json(members + [
        "id", quote(id),
        "type", quote("ENTITY_TYPE_" + llToUpper(at(fields, 0))),
        "displayName", quote(llKey2Name(id)),
        "position", jsonVector(centre),
        "headingRadians", jsonNumber(heading),
        "size", jsonVector(size)
    ]);
}

string lookOf(string id)
{
    list watched = [OBJECT_NAME, OBJECT_DESC, OBJECT_POS, OBJECT_ROT, OBJECT_SCALE, OBJECT_PRIM_COUNT, OBJECT_PHANTOM];
    return (string)llHash(llList2CSV(llGetObjectDetails(id, watched)));
}

surveyLater(string id)
{
    if (find(unsurveyedIds, id) < 0) unsurveyedIds += [id];
}

// "ID|SORT|UNSOLID LINKS" of each, where SORT is solid, door or nothing.
string takeUnsurveyed()
{
    list lines = [];
    for (; unsurveyedIds != []; unsurveyedIds = without(unsurveyedIds, 0))
    {
        string id = at(unsurveyedIds, 0);
        integer thing = find(thingIds, id);
        if (thing < 0 || isPortable(thing) || startsWith(at(thingDescriptions, thing), "location")) lines += [id];
        else if (traitOf(thing, "mark") == "door") lines += [id + "|door"];
        else lines += [id + "|solid|" + traitOf(thing, "unsolid")];
    }
    return join(lines, "\n");
}

observeThing(integer thing)
{
    string id = at(thingIds, thing);
    thingLooks = with(thingLooks, thing, [lookOf(id)]);
    if (linked) observe("entity", entityOf(thing));
    if (!isGoods(id)) surveyLater(id);
    string stance = stanceOf(thing);
    if (stance != at(thingStances, thing)) shiftLoad(thing);
    thingStances = with(thingStances, thing, [stance]);
}

// Returns its row. Nothing is reported yet.
integer addThing(string id, string description)
{
    thingIds += [id];
    thingDescriptions += [description];
    thingLooks += [""];
    thingStances += [""];
    thingHolders += [""];
    thingCopies += [""];
    return count(thingIds) - 1;
}

// The item that stands for a kind of goods, or "".
string itemFor(string kind)
{
    if (hasObject(kind)) return kind;
    if (hasObject(ANY_GOODS)) return ANY_GOODS;
    complain("For NPCs to hold things, the unit needs an object named \"" + ANY_GOODS + "\" that holds object.lsl.");
    return "";
}

// Turns a fresh copy of an item into a thing of some kind. The builder's own
// model of that kind keeps its size.
become(string id, string ticket, string mark, string kind, string name, vector size)
{
    if (hasObject(kind)) size = ZERO_VECTOR;
    order(id, ["become", ticket, llEscapeURL(mark), llEscapeURL(name), size]);
}

letGo(integer thing)
{
    order(at(thingCopies, thing), ["vanish"]);
    thingHolders = with(thingHolders, thing, [""]);
    thingCopies = with(thingCopies, thing, [""]);
}

hold(integer thing, string npc, integer point)
{
    string id = at(thingIds, thing);
    letGo(thing);
    thingHolders = with(thingHolders, thing, [npc]);
    thingCopies = with(thingCopies, thing, [(string)(++lastTicket)]);
    rezLater(itemFor(kindOf(thing)), lastTicket, ["copy", point]);
}

// A copy has been rezzed for a thing, whose holder may have let go meanwhile.
onCopyRezzed(string copy, string ticket, integer point)
{
    integer thing = find(thingCopies, ticket);
    if (thing < 0)
    {
        order(copy, ["vanish"]);
        return;
    }
    string id = at(thingIds, thing);
    thingCopies = with(thingCopies, thing, [copy]);
    become(copy, "0", COPY_MARK, kindOf(thing), llKey2Name(id), llList2Vector(boxOf(id), 1));
    order(copy, ["wear", at(thingHolders, thing), point]);
}

vector undersideOf(string id)
{
    list box = boxOf(id);
    vector size = llList2Vector(box, 1);
    return llList2Vector(box, 0) - <0.0, 0.0, size.z / 2.0>;
}

// ---- Homes -----------------------------------------------------------------

// Where the builder left each object that NPCs have taken, moved or used up,
// and where the unit last stood it. Both are the middle of its underside.
list homeIds;
list homePlaces;
list homeHeadings;
list homeRests;

forgetHome(integer home)
{
    homeIds = without(homeIds, home);
    homePlaces = without(homePlaces, home);
    homeHeadings = without(homeHeadings, home);
    homeRests = without(homeRests, home);
}

integer isAtRest(integer home)
{
    return llVecDist(undersideOf(at(homeIds, home)), llList2Vector(homeRests, home)) < 0.05;
}

// A builder who moves an object gives it a new home. One that is overhead, or
// on its way there or anywhere, is none of their doing.
checkHome(string id)
{
    integer home = find(homeIds, id);
    if (home < 0) return;
    vector rest = llList2Vector(homeRests, home);
    integer isOurs = rest.z > LIFT.z || isLifted(id) || find(openThings, id) >= 0 || isAtRest(home);
    if (!isOurs || !exists(id)) forgetHome(home);
}

// Call it before an NPC disturbs a thing that lies free.
noteHome(string id)
{
    checkHome(id);
    if (isGoods(id) || find(homeIds, id) >= 0) return;
    vector underside = undersideOf(id) - LIFT * isLifted(id);
    homeIds += [id];
    homePlaces += [underside];
    homeHeadings += [headingOf(rotationOf(id))];
    homeRests += [underside];
}

// Orders a thing to stand with the middle of its underside at a point, turned
// by some radians. With ticket 0, no one waits for it.
place(string id, integer ticket, vector underside, float radians)
{
    vector position = underside + (positionOf(id) - undersideOf(id)) * facing(radians);
    order(id, ["place", ticket, position, rotationOf(id) * facing(radians)]);
    integer home = find(homeIds, id);
    if (home >= 0) homeRests = with(homeRests, home, [underside]);
}

// ---- What stands on what ---------------------------------------------------

// "UNDERSIDE|SIZE|HEADING" of an object that things can stand on, or else "".
string stanceOf(integer thing)
{
    string id = at(thingIds, thing);
    if (isPortable(thing) || !startsWith(at(thingDescriptions, thing), "object")) return "";
    return join([undersideOf(id), llList2Vector(boxOf(id), 1), headingOf(rotationOf(id))], "|");
}

float NO_FIT = 1.0e9;

// 0 for a point at a spot of a thing's stance, and the area of its box for one
// in or on that. A load stands on the thing for which this is least.
float fit(integer thing, vector point)
{
    list stance = split(at(thingStances, thing), "|");
    if (count(stance) < 3) return NO_FIT;
    point = (point - (vector)at(stance, 0)) / facing((float)at(stance, 2));
    list fields = fieldsOf(thing);
    integer i;
    for (i = 3; i < count(fields) && !startsWith(at(fields, i), "+"); i += 5)
    {
        vector spot = toMetres(llList2List(fields, i + 1, i + 3));
        if (groundDistance(point, spot) < BESIDE_SPOT_METRES && llFabs(point.z - spot.z) < ABOVE_METRES) return 0.0;
    }
    vector size = (vector)at(stance, 1);
    vector over = absolute(point) - <size.x / 2.0, size.y / 2.0, size.z + ABOVE_METRES>;
    if (over.x > 0.0 || over.y > 0.0 || over.z > 0.0 || point.z < BENEATH_METRES) return NO_FIT;
    return size.x * size.y;
}

// [underside, radians turned] for a load that was at this point, now that a
// thing has moved or gone. [] if the load did not stand on it.
list followed(integer thing, vector point)
{
    float best = fit(thing, point);
    if (best == NO_FIT) return [];
    integer other = count(thingIds);
    while (--other >= 0)
    {
        if (fit(other, point) < best) return [];
    }
    string id = at(thingIds, thing);
    if (!exists(id))
    {
        vector ground = <point.x, point.y, llGround(point - llGetPos())>;
        list hit = llCastRay(point - <0.0, 0.0, 0.02>, ground, [RC_REJECT_TYPES, RC_REJECT_AGENTS | RC_REJECT_LAND]);
        if (count(hit) > 1) ground = llList2Vector(hit, 1);
        return [ground, 0.0];
    }
    list was = split(at(thingStances, thing), "|");
    if (best != 0.0 && llVecDist((vector)at(was, 1), llList2Vector(boxOf(id), 1)) >= 0.01) return [];
    float radians = headingOf(rotationOf(id)) - (float)at(was, 2);
    return [undersideOf(id) + (point - (vector)at(was, 0)) * facing(radians), radians];
}

// Takes what stands on a thing along with it, or lets it fall if that is gone.
// The homes that are on it go too.
shiftLoad(integer thing)
{
    if (at(thingStances, thing) == "") return;
    list there;
    integer row = count(thingIds);
    while (--row >= 0)
    {
        // One that has moved by itself was moved by the builder.
        string load = at(thingIds, row);
        there = [];
        if (isPortable(row) && lookOf(load) == at(thingLooks, row)) there = followed(thing, undersideOf(load));
        if (there != []) place(load, 0, llList2Vector(there, 0), llList2Float(there, 1));
    }
    row = count(homeIds);
    while (--row >= 0)
    {
        there = followed(thing, llList2Vector(homePlaces, row));
        if (there != [])
        {
            homePlaces = with(homePlaces, row, [llList2Vector(there, 0)]);
            homeHeadings = with(homeHeadings, row, [llList2Float(homeHeadings, row) + llList2Float(there, 1)]);
        }
    }
}

// ---- Watching things -------------------------------------------------------

removeThing(integer thing)
{
    string id = at(thingIds, thing);
    if (!exists(id)) shiftLoad(thing);
    if (!isGoods(id)) surveyLater(id);
    letGo(thing);
    thingIds = without(thingIds, thing);
    thingDescriptions = without(thingDescriptions, thing);
    thingLooks = without(thingLooks, thing);
    thingStances = without(thingStances, thing);
    thingHolders = without(thingHolders, thing);
    thingCopies = without(thingCopies, thing);
    observe("removed", json(["id", quote(id)]));
}

integer isTrusted(string owner)
{
    return owner == (string)llGetOwner() || find(trustedOwners, owner) >= 0;
}

// Whether agents may know of a prim that has described itself.
integer counts(string id)
{
    return isTrusted(detail(id, OBJECT_OWNER))
        && !(integer)detail(id, OBJECT_ATTACHED_POINT)
        && (integer)detail(id, OBJECT_TOTAL_SCRIPT_COUNT) > 0;
}

integer isWellFormed(string description)
{
    string pattern = "^(object,W,(W)?|location,(W)?,W)(,W(,-?\\d{1,6}){4})*(,\\+.*)?$";
    pattern = replace(pattern, "W", " *\\p{L}[\\p{L}0-9_-]* *");
    return osRegexIsMatch(llUnescapeURL(replace(description, "|", ",")), pattern);
}

// Turns "marked|TEXT|TRAIT..." into a description like any other. The service
// reads the text, and only these few words of it matter here.
string unmark(string message)
{
    list fields = split(message, "|");
    string text = llUnescapeURL(at(fields, 1));
    string beforeSpots = at(split(llToLower(text), ";"), 0);
    list words = without(llParseString2List(beforeSpots, [":", " ", ",", llChar(9)], []), 0);
    list traits = ["+text," + llEscapeURL(text)];
    if (find(words, "door") >= 0) traits += ["+mark,door"];
    integer portable = find(words, "portable");
    if (portable >= 0)
    {
        traits += ["+portable"];
        words = without(words, portable);
    }
    return join(["object", llEscapeURL(at(words, 0)), ""] + traits + llDeleteSubList(fields, 0, 1), "|");
}

onDescription(string id, string description, integer isSound)
{
    // Fresh goods first describe their model. They may get their mark at any
    // moment, so the check for its absence must come first.
    if (detail(id, OBJECT_REZZER_KEY) == (string)llGetKey() && !isGoods(id)) return;
    integer thing = find(thingIds, id);
    if (thing >= 0 && (description == at(thingDescriptions, thing) || isGoods(id))) return;
    if (!counts(id) || find(spentIds, id) >= 0) return;
    if (!isSound)
    {
        complain("Ignoring \"" + llKey2Name(id) + "\": its KIND, NAME and spots must each be one word.");
    }
    else if (thing >= 0)
    {
        thingDescriptions = with(thingDescriptions, thing, [description]);
        if (find(openThings, id) < 0) observeThing(thing);
    }
    else if (count(thingIds) < MOST_THINGS) observeThing(addThing(id, description));
    else complain("The unit can keep track of only " + (string)MOST_THINGS + " objects, and ignores the rest.");
}

// What a thing stands on may have been moved with it, and must be seen to first.
observeMove(integer thing)
{
    integer row = count(thingIds) * isPortable(thing);
    while (--row >= 0)
    {
        string id = at(thingIds, row);
        if (at(thingStances, row) != "" && exists(id) && lookOf(id) != at(thingLooks, row)) observeThing(row);
    }
    observeThing(thing);
    checkHome(at(thingIds, thing));

    // Its description may be what has changed.
    if (!isGoods(at(thingIds, thing))) order(at(thingIds, thing), ["announce"]);
}

integer nextThing;

// Notices what was moved or deleted, a few things at a time.
checkThings()
{
    integer left = 10;
    while (--left >= 0 && thingIds != [])
    {
        nextThing = (nextThing + 1) % count(thingIds);
        string id = at(thingIds, nextThing);
        if (!counts(id)) removeThing(nextThing);
        else if (at(thingHolders, nextThing) == "" && find(openThings, id) < 0)
        {
            if (isLifted(id) && isPortable(nextThing)) place(id, 0, undersideOf(id) - LIFT, 0.0);
            else if (lookOf(id) != at(thingLooks, nextThing)) observeMove(nextThing);
        }
    }
}

// Objects are called a sixteenth at a time, by the first digit of their keys,
// because a script that has 64 messages waiting loses the rest.
integer rollCalls;

callTheRoll()
{
    integer digit = rollCalls++ % 16;
    llRegionSay(TO_SCRIPTS, "announce|" + llGetSubString("0123456789abcdef", digit, digit));
}

// An NPC has gone, and leaves what it holds at its feet if they are known.
onGone(string npc, string feet)
{
    integer thing;
    while ((thing = find(thingHolders, npc)) >= 0)
    {
        letGo(thing);
        observeThing(thing);
        if (feet != "") place(at(thingIds, thing), 0, (vector)feet, 0.0);
    }
}

// ---- Commands --------------------------------------------------------------
//
// Each takes the fields that proto/agora/v1/command.proto gives it, as JSON,
// and returns DONE, UNDER_WAY or the reason why it failed.

// How far the nearest side of an object is from an NPC, on the map.
float gapTo(string id, string npc)
{
    list box = boxOf(id);
    vector gap = absolute((positionOf(npc) - llList2Vector(box, 0)) / facing(headingOf(rotationOf(id))));
    gap -= llList2Vector(box, 1) / 2.0;
    return llVecMag(<gap.x * (gap.x > 0.0), gap.y * (gap.y > 0.0), 0.0>);
}

// 0 if the command names no part of the body.
integer pointOf(string fields)
{
    integer part = find(BODY_PARTS, read(fields, "bodyPart"));
    if (part < 0) return 0;
    return llList2Integer([ATTACH_RHAND, ATTACH_LHAND, ATTACH_RHIP, ATTACH_BACK, ATTACH_CHEST, ATTACH_HEAD], part);
}

string NO_PART = "body_part is no part of the body";
string NO_GOODS = "the unit holds no object to make a copy of";

// `verb` is take, moveObject or turnObject, which are for things that lie free.
string handleFree(string verb, string npc, integer thing, string fields)
{
    string id = at(thingIds, thing);
    if (at(thingHolders, thing) != "" || find(openThings, id) >= 0) return llKey2Name(id) + " is taken";
    if (gapTo(id, npc) > REACH_METRES) return llKey2Name(id) + " is out of reach";

    noteHome(id);
    vector underside = undersideOf(id) - LIFT * isLifted(id);
    float radians = 0.0;
    if (verb == "take")
    {
        if (!pointOf(fields)) return NO_PART;
        if (itemFor(kindOf(thing)) == "") return NO_GOODS;
        hold(thing, npc, pointOf(fields));
        observeThing(thing);
        place(id, 0, underside + LIFT, 0.0);
        return DONE;
    }
    if (verb == "turnObject") radians = (float)read(fields, "headingRadians") - headingOf(rotationOf(id));
    else
    {
        underside = toVector(read(fields, "position"));
        if (groundDistance(underside, positionOf(npc)) > REACH_METRES) return "position is out of reach";
    }
    place(id, await(id), underside, radians);
    return UNDER_WAY;
}

// `verb` is putDown or give, which are for things that the NPC holds.
string handleHeld(string verb, string npc, string other, integer thing, string fields)
{
    string id = at(thingIds, thing);
    if (at(thingHolders, thing) != npc) return llKey2Name(npc) + " does not hold " + llKey2Name(id);
    if (verb == "putDown")
    {
        place(id, await(id), toVector(read(fields, "position")), 0.0);
        return UNDER_WAY;
    }
    string receiver = read(fields, "receiver");
    if (other == "") return receiver + " has no NPC";
    if (groundDistance(positionOf(other), positionOf(npc)) > REACH_METRES) return receiver + " is out of reach";
    if (!pointOf(fields)) return NO_PART;
    hold(thing, other, pointOf(fields));
    observeThing(thing);
    return DONE;
}

string useUp(string npc, integer thing)
{
    string id = at(thingIds, thing);
    string holder = at(thingHolders, thing);
    if (holder != "" && holder != npc) return llKey2Name(id) + " is held by " + llKey2Name(holder);
    if (holder == "") noteHome(id);
    if (isGoods(id)) order(id, ["vanish"]);
    else if (!isLifted(id)) place(id, 0, undersideOf(id) + LIFT, 0.0);
    spentIds += [id];
    spentDescriptions += [at(thingDescriptions, thing)];
    removeThing(thing);
    return DONE;
}

forgetSpent(integer row)
{
    spentIds = without(spentIds, row);
    spentDescriptions = without(spentDescriptions, row);
}

string make(string npc, string fields)
{
    if (read(fields, "position") == "" && (npc == "" || !pointOf(fields))) return NO_PART;
    if (count(thingIds) >= MOST_THINGS) return "the unit can keep track of no more objects";
    string item = itemFor(read(fields, "kind"));
    if (item == "") return NO_GOODS;
    rezLater(item, await(""), ["goods", npc, llEscapeURL(fields)]);
    return UNDER_WAY;
}

// The second half of make(). It is done when the new thing is in its place.
onGoodsRezzed(string id, string ticket, string npc, string fields)
{
    integer row = find(openTickets, ticket);
    if (row >= 0 && pointOf(fields) && !exists(npc))
    {
        finish(row, "CANCELLED", []);
        row = -1;
    }
    if (row < 0)
    {
        order(id, ["vanish"]);
        return;
    }
    openThings = with(openThings, row, [id]);

    string kind = read(fields, "kind");
    string name = read(fields, "displayName");
    if (name == "") name = kind;
    integer thing = addThing(id, "object|" + llEscapeURL(kind) + "||+portable");
    vector underside = toVector(read(fields, "position"));
    if (pointOf(fields))
    {
        hold(thing, npc, pointOf(fields));
        underside = feetOf(npc) + LIFT;
    }

    // It is placed before it changes size, which it does about its centre.
    vector size = toVector(read(fields, "size"));
    vector growth = size - llList2Vector(boxOf(id), 1);
    if (!hasObject(kind) && size != ZERO_VECTOR) underside.z += growth.z / 2.0;
    place(id, 0, underside, 0.0);
    become(id, ticket, GOODS_MARK + kind, kind, name, size);
}

// Deletes the goods, and sends the builder's objects home.
string putBack()
{
    integer row = count(thingIds);
    while (--row >= 0)
    {
        if (isGoods(at(thingIds, row))) useUp(at(thingHolders, row), row);
    }
    row = count(homeIds);
    while (--row >= 0) checkHome(at(homeIds, row));
    cancelAll();
    for (row = 0; row < count(homeIds); ++row)
    {
        string id = at(homeIds, row);
        place(id, 0, llList2Vector(homePlaces, row), llList2Float(homeHeadings, row) - headingOf(rotationOf(id)));
    }

    // No other command may begin until they are there.
    float deadline = now() + 2.0;
    for (; homeIds != []; forgetHome(0))
    {
        while (!isAtRest(0) && now() < deadline) llSleep(0.1);
        string returned = at(homeIds, 0);
        integer spent = find(spentIds, returned);
        if (spent >= 0)
        {
            addThing(returned, at(spentDescriptions, spent));
            forgetSpent(spent);
        }
        integer thing = find(thingIds, returned);
        if (thing >= 0)
        {
            letGo(thing);
            observeThing(thing);
        }
    }
    return DONE;
}

string act(string verb, string npc, string receiver, string fields)
{
    if (verb == "despawn") return DONE;
    if (verb == "make") return make(npc, fields);
    if (verb == "putBack") return putBack();
    if (find(["take", "putDown", "give", "useUp", "moveObject", "turnObject"], verb) < 0)
    {
        return "the Interface Unit cannot carry out " + verb;
    }
    string id = read(fields, "objectId");
    integer thing = find(thingIds, id);
    if (thing < 0) return "the region has no object " + id;
    if (!isPortable(thing)) return llKey2Name(id) + " is not portable";
    if (verb == "useUp") return useUp(npc, thing);
    if (verb == "putDown" || verb == "give") return handleHeld(verb, npc, receiver, thing, fields);
    return handleFree(verb, npc, thing, fields);
}

// Takes a command as unit_cast.lsl passes it on.
obey(string command)
{
    list lines = split(command, "\n");
    commandId = at(lines, 0);
    commandDeadline = now() + (float)at(lines, 1);
    commandVerb = at(lines, 2);
    string outcome = act(commandVerb, at(lines, 4), at(lines, 6), at(lines, 3));
    if (outcome == DONE) observeResult(commandId, "DONE", []);
    else if (outcome != UNDER_WAY) observeResult(commandId, "FAILED", ["reason", quote(outcome)]);
    report("done");
}

// An object says that a ticket is done, or why it is not.
onAnswer(string id, string ticket, integer isDone, string reason)
{
    integer thing = find(thingIds, id);
    if (thing < 0) return;

    // A load that has followed its table may have to follow it again.
    if (ticket == "0" && find(openThings, id) < 0 && !isLifted(id)) observeThing(thing);
    integer row = find(openTickets, ticket);
    if (row < 0 || at(openThings, row) != id) return;
    if (!isDone)
    {
        finish(row, "FAILED", ["reason", quote(reason)]);
        return;
    }
    list more = [];
    if (at(openVerbs, row) == "putDown") letGo(thing);
    if (at(openVerbs, row) == "make") more = ["entityId", quote(id)];
    observeThing(thing);
    finish(row, "DONE", more);
}

onRezzed(string id, string ticket)
{
    integer row = find(rezTickets, ticket);
    if (row < 0 || detail(id, OBJECT_REZZER_KEY) != (string)llGetKey()) return;
    list purpose = split(at(rezPurposes, row), "|");
    forgetRez(row);
    if (at(purpose, 0) == "copy") onCopyRezzed(id, ticket, (integer)at(purpose, 1));
    else onGoodsRezzed(id, ticket, at(purpose, 1), llUnescapeURL(at(purpose, 2)));
}

// Anyone can speak on the channel, so each branch checks who did.
onMessage(string prim, string message)
{
    list fields = split(message, "|");
    string verb = at(fields, 0);
    string first = llUnescapeURL(at(fields, 1));
    if (verb == "object" || verb == "location") onDescription(prim, message, isWellFormed(message));
    else if (verb == "marked") onDescription(prim, unmark(message), TRUE);
    else if (verb == "done" || verb == "failed") onAnswer(prim, first, verb == "done", llUnescapeURL(at(fields, 2)));
    else if (verb == "rezzed") onRezzed(prim, first);
    else if (verb == "touched" && find(thingIds, prim) >= 0) touches += [first + "|" + prim];
    else if ((verb == "signal" || verb == "clear") && counts(prim))
    {
        observe("signal", json(["fact", quote(first), "holds", at(["false", "true"], verb == "signal")]));
    }
}

onLink(string linkId)
{
    linked = TRUE;
    list entities = [];
    integer thing;
    for (thing = 0; thing < count(thingIds); ++thing) entities += [entityOf(thing)];
    post("entities " + linkId, join(entities, ","));
    unsurveyedIds = thingIds;
    post("all solids", takeUnsurveyed());
}

// Passes on what has gathered since the last tick.
sendMail()
{
    report("news");
    if (linked && unsurveyedIds != []) post("solids", takeUnsurveyed());
    if (touches != []) post("touched", at(touches, 0));
    if (complaints != []) post("complaint", at(complaints, 0));
    touches = llList2List(without(touches, 0), 0, 19);
    complaints = without(complaints, 0);
}

// Ten to a second.
integer ticks;

integer listener;

default
{
    state_entry()
    {
        post("restarted", "things");
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (change & CHANGED_OWNER) llResetScript();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number != BETWEEN_SCRIPTS) return;
        string topic = id;
        if (topic == "things" && linked) obey(text);
        else if (topic == "gone") onGone(at(split(text, "|"), 0), at(split(text, "|"), 1));
        else if (topic == "link") onLink(text);
        else if (topic == "unlink")
        {
            linked = FALSE;
            observations = [];
            cancelAll();
            post("here", "unit_things.lsl");
        }
        else if (topic == "start")
        {
            trustedOwners = llParseString2List(at(split(text, "\n"), 1), [","], []);
            spentIds = spentDescriptions = [];
            rollCalls = 0;
            llListenRemove(listener);
            listener = llListen(TO_BODY, "", NULL_KEY, "");
            llSetTimerEvent(0.1);
        }
        else if (topic == "restarted" && text == "cast")
        {
            integer thing = count(thingIds);
            while (--thing >= 0) letGo(thing);
        }
    }

    listen(integer channel, string name, key speaker, string message)
    {
        onMessage(speaker, message);
    }

    timer()
    {
        pastSeconds += llGetAndResetTime();
        if (rollCalls < 16 || ++ticks % 40 == 0) callTheRoll();
        integer row = count(openIds);
        while (--row >= 0)
        {
            if (now() > llList2Float(openDeadlines, row)) finish(row, "TIMED_OUT", []);
        }
        checkThings();

        // Goods that were used up have gone for good.
        row = (integer)llFrand(count(spentIds));
        if (spentIds != [] && !exists(at(spentIds, row))) forgetSpent(row);
        sendMail();
        rezNext();
    }
}
