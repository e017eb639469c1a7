// Part of the Agora Interface Unit: see interface_unit.lsl. It knows who is in
// the region. It makes and adopts NPCs, hangs a controller on each, and reports
// where avatars go and what visitors say.

// What the unit looks for in its own contents.
string CONTROLLER = "Agora controller";

// How long someone's own script has to bring its NPC back before the unit
// makes one.
float COMEBACK_SECONDS = 15.0;

integer TO_SCRIPTS = -24672001;
integer TO_BODY = -24672002;
integer BETWEEN_SCRIPTS = -24672003;

// From the notecard. An adoption is a name, a comma and a role.
string lastName;
list adoptions;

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

vector feetOf(string avatar)
{
    vector size = (vector)detail(avatar, OBJECT_SCALE);
    return positionOf(avatar) - <0.0, 0.0, size.z / 2.0>;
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

// A controller obeys only its NPC's own voice.
order(string controller, list fields)
{
    if (exists(controller)) osNpcSayTo(llGetOwnerKey(controller), controller, TO_SCRIPTS, join(fields, "|"));
}

// ---- Reports ---------------------------------------------------------------

// From the topic "link" to "unlink".
integer linked;

list observations;

observe(string what, string object)
{
    if (linked) observations += [json([what, object])];
}

// Passes them on, under the topic "news", "routine" or "done".
report(string topic)
{
    if (observations != [] || topic == "done") post(topic, join(observations, ","));
    observations = [];
}

observeResult(string id, string outcome, list more)
{
    observe("result", json(["commandId", id, "outcome", quote("OUTCOME_" + outcome)] + more));
}

// The avatars that the service knows of, and where it thinks they are.
list avatarIds;
list avatarPoses;

list poseOf(string avatar)
{
    vector ahead = llRot2Fwd(llList2Rot(llGetObjectDetails(avatar, [OBJECT_ROT]), 0));
    return [
        "id", quote(avatar),
        "position", jsonVector(feetOf(avatar)),
        "headingRadians", jsonNumber(llAtan2(ahead.y, ahead.x))
    ];
}

// As viewers show it.
string nameOf(string avatar)
{
    return replace(llKey2Name(avatar), " Resident", "");
}

// Returns its entity. `more` holds its type, and any other members.
string introduce(string avatar, string name, list more)
{
    list pose = poseOf(avatar);
    if (find(avatarIds, avatar) < 0)
    {
        avatarIds += [avatar];
        avatarPoses += [json(pose)];
    }
    vector size = (vector)detail(avatar, OBJECT_SCALE);
    return json(pose + more + ["displayName", quote(name), "size", jsonVector(size)]);
}

forget(string avatar)
{
    integer row = find(avatarIds, avatar);
    if (row < 0) return;
    avatarIds = without(avatarIds, row);
    avatarPoses = without(avatarPoses, row);
    observe("removed", json(["id", quote(avatar)]));
}

// Reports that an avatar has moved or left, if it has.
follow(string avatar)
{
    integer row = find(avatarIds, avatar);
    if (row < 0) return;
    if (llGetAgentSize(avatar) == ZERO_VECTOR)
    {
        forget(avatar);
        return;
    }
    string pose = json(poseOf(avatar));
    if (pose == at(avatarPoses, row)) return;
    avatarPoses = with(avatarPoses, row, [pose]);
    observe("moved", pose);
}

// Returns the entities of the visitors whom the service does not know yet.
list newVisitors()
{
    list entities = [];
    list visitors = llGetAgentList(AGENT_LIST_REGION | AGENT_LIST_EXCLUDENPC, []);
    integer i;
    for (i = 0; i < count(visitors); ++i)
    {
        string visitor = at(visitors, i);
        list type = ["type", quote("ENTITY_TYPE_VISITOR")];
        if (find(avatarIds, visitor) < 0) entities += [introduce(visitor, nameOf(visitor), type)];
    }
    return entities;
}

greetVisitors()
{
    list entities = newVisitors();
    integer i;
    for (i = 0; i < count(entities); ++i) observe("entity", at(entities, i));
}

// Makes sure that the service knows where this visitor is. FALSE if it is none.
integer locateVisitor(string id)
{
    if (osIsNpc(id)) return FALSE;
    greetVisitors();
    follow(id);
    return find(avatarIds, id) >= 0;
}

// ---- The cast --------------------------------------------------------------

// Where an NPC came from: this unit, another script whose NPC has a name in the
// scenario's cast, or one that the notecard or its own controller offered.
string MADE = "made";
string FOUND = "found";
string ADOPTED = "adopted";

// The NPC is "" while its own script is given time to bring it back. The
// controller is "" until it is ready, and is next seen to at the time due. The
// ticket is that of a controller which has been rezzed and has yet to report.
list castCharacters;
list castNames;
list castRoles;
list castOrigins;
list castNpcs;
list castControllers;
list castDue;
list castTickets;

// It counts down, since unit_things.lsl rezzes with tickets that count up.
integer lastTicket;

// Whether the controllers have yet to learn who else has ears.
integer castChanged;

float linkedAt;

// The commands that wait for a character's controller.
list spawnIds;
list spawnCharacters;
list spawnDeadlines;

finishSpawn(integer row, string outcome, list more)
{
    observeResult(at(spawnIds, row), outcome, more);
    spawnIds = without(spawnIds, row);
    spawnCharacters = without(spawnCharacters, row);
    spawnDeadlines = without(spawnDeadlines, row);
}

finishSpawns(integer member, string outcome, list more)
{
    integer row;
    while ((row = find(spawnCharacters, at(castCharacters, member))) >= 0) finishSpawn(row, outcome, more);
}

integer findMember(string character)
{
    return find(split(llToLower(join(castCharacters, "|")), "|"), llToLower(character));
}

// Anyone with the osNpc rights may drive an NPC that was made without an owner.
integer mayDrive(string npc)
{
    string owner = osNpcGetOwner(npc);
    return osIsNpc(npc) && (owner == (string)llGetOwner() || owner == npc);
}

// Returns an NPC that is not in the cast and has this name, or this first name.
string findNamesake(string name)
{
    name = llToLower(name) + " ";
    list all = osGetNPCList();
    integer i;
    for (i = 0; i < count(all); i += 3)
    {
        string npc = at(all, i);
        if (startsWith(llToLower(at(all, i + 2)) + " ", name))
        {
            if (find(castNpcs, npc) < 0 && mayDrive(npc)) return npc;
        }
    }
    return "";
}

// Returns the member's row.
integer addMember(string character, string name, string role, string origin)
{
    castCharacters += [character];
    castNames += [name];
    castRoles += [role];
    castOrigins += [origin];
    castNpcs += [""];
    castControllers += [""];
    castDue += [0.0];
    castTickets += [""];
    return count(castNpcs) - 1;
}

removeMember(integer member)
{
    finishSpawns(member, "CANCELLED", []);
    castCharacters = without(castCharacters, member);
    castNames = without(castNames, member);
    castRoles = without(castRoles, member);
    castOrigins = without(castOrigins, member);
    castNpcs = without(castNpcs, member);
    castControllers = without(castControllers, member);
    castDue = without(castDue, member);
    castTickets = without(castTickets, member);
}

// Gives a member an NPC, which has some seconds to show that it already wears
// a controller.
embody(integer member, string npc, float seconds)
{
    castNpcs = with(castNpcs, member, [npc]);
    castDue = with(castDue, member, [now() + seconds]);
    osNpcSayTo(npc, npc, TO_SCRIPTS, "announce");
    dropCopies(npc);
}

// For an NPC that may wear copies from before a script was reset.
dropCopies(string npc)
{
    osNpcSayTo(npc, npc, TO_SCRIPTS, "vanish");
}

// Parts a member from its NPC. The topic `gone` has the other scripts stop it,
// and leave what it holds where it stood.
disembody(integer member)
{
    string npc = at(castNpcs, member);
    list gone = [npc];
    if (exists(npc)) gone += [feetOf(npc)];
    post("gone", join(gone, "|"));
    finishSpawns(member, "CANCELLED", []);
    order(at(castControllers, member), ["hear"]);
    if (at(castOrigins, member) == MADE) osNpcRemove(npc);
    forget(npc);
    castNpcs = with(castNpcs, member, [""]);
    castControllers = with(castControllers, member, [""]);
    castDue = with(castDue, member, [now() + COMEBACK_SECONDS]);
    castTickets = with(castTickets, member, [""]);
    castChanged = TRUE;
}

string introduceMember(integer member)
{
    list more = ["type", quote("ENTITY_TYPE_NPC"), "name", quote(at(castCharacters, member))];
    string npc = at(castNpcs, member);

    // The service would take any other name than it asked for as one to be put right.
    if (at(castOrigins, member) != ADOPTED) return introduce(npc, at(castNames, member), more);
    return introduce(npc, nameOf(npc), more + ["adopted", "true", "kind", quote(at(castRoles, member))]);
}

// Offers an NPC to the service. Without a character, its name makes one.
adopt(string npc, string character, string role)
{
    string name = llKey2Name(npc);
    if (character == "") character = replace(nameOf(npc), " ", "_");
    integer member = findMember(character);
    if (member >= 0)
    {
        if (at(castOrigins, member) != MADE && exists(at(castNpcs, member))) return;
        if (at(castNpcs, member) != "") disembody(member);
        removeMember(member);
    }
    embody(addMember(character, name, role, ADOPTED), npc, 1.0);
}

checkMember(integer member)
{
    string npc = at(castNpcs, member);
    string origin = at(castOrigins, member);
    string theirs = "";
    if (origin == MADE || !exists(npc)) theirs = findNamesake(at(castNames, member));
    if (npc != "" && (theirs != "" || !exists(npc)))
    {
        disembody(member);
        npc = "";
    }
    if (theirs != "")
    {
        if (origin == MADE) castOrigins = with(castOrigins, member, [FOUND]);
        embody(member, theirs, 1.0);
    }
    else if (npc == "" && (origin != FOUND || now() >= llList2Float(castDue, member))) removeMember(member);
}

integer hasController()
{
    return llGetInventoryType(CONTROLLER) == INVENTORY_OBJECT;
}

// Rezzing puts a script to sleep, so only one is rezzed at a time.
rezController()
{
    integer member;
    for (member = 0; member < count(castNpcs) && hasController(); ++member)
    {
        if (at(castNpcs, member) != "" && now() >= llList2Float(castDue, member) && !exists(at(castControllers, member)))
        {
            if (at(castTickets, member) != "")
            {
                post("complaint", "\"" + CONTROLLER + "\" did not answer when rezzed. Is its script running?");
            }
            castDue = with(castDue, member, [now() + 30.0]);
            castTickets = with(castTickets, member, [(string)(--lastTicket)]);
            llRezAtRoot(CONTROLLER, llGetPos(), ZERO_VECTOR, ZERO_ROTATION, lastTicket);
            return;
        }
    }
}

onRezzed(string controller, string ticket)
{
    integer member = find(castTickets, ticket);
    if (member < 0 || ticket == "" || detail(controller, OBJECT_REZZER_KEY) != (string)llGetKey()) return;
    castTickets = with(castTickets, member, [""]);
    llRegionSayTo(controller, TO_SCRIPTS, "wear|" + at(castNpcs, member));
}

// Tells each controller of the others, so that only those nearest to a
// speaker need pass a line on. The start of a key is enough.
shareEars()
{
    castChanged = FALSE;
    list ears = [];
    integer member;
    for (member = 0; member < count(castNpcs); ++member)
    {
        if (at(castControllers, member) != "") ears += [llGetSubString(at(castNpcs, member), 0, 7)];
    }
    for (member = 0; member < count(castNpcs); ++member)
    {
        order(at(castControllers, member), ["hear", llGetKey()] + ears);
    }
}

checkCast()
{
    integer i = count(castNpcs);
    while (--i >= 0) checkMember(i);
    for (i = 0; i < count(adoptions); ++i)
    {
        list both = split(at(adoptions, i), ",");
        string name = trim(at(both, 0));
        string npc = findNamesake(name);
        if (npc != "") adopt(npc, replace(name, " ", "_"), trim(at(both, 1)));
    }
    if (castChanged) shareEars();
}

onReady(string controller, string character, string role)
{
    string npc = llGetOwnerKey(controller);
    if (!(integer)detail(controller, OBJECT_ATTACHED_POINT) || !mayDrive(npc)) return;

    // Any script may hang something on an NPC that has no owner.
    integer isOurs = detail(controller, OBJECT_REZZER_KEY) == (string)llGetKey();
    if ((integer)detail(controller, OBJECT_TEMP_ATTACHED) && !isOurs && (string)osNpcGetOwner(npc) == npc) return;

    if (find(castNpcs, npc) < 0) checkCast();
    integer member = find(castNpcs, npc);
    if (member < 0)
    {
        // The scenario's cast has the first pick of those who name no character.
        if (!isOurs && (character != "" || (linked && now() > linkedAt + 5.0))) adopt(npc, character, role);
        return;
    }
    string former = at(castControllers, member);
    if (former != controller && exists(former)) return;
    castControllers = with(castControllers, member, [controller]);
    castChanged = TRUE;

    // The controller remembers whose making its NPC is, should this script be reset.
    string origin = at(castOrigins, member);
    if (origin == MADE) order(controller, [MADE]);
    else if (origin == FOUND && detail(controller, OBJECT_DESC) == MADE) castOrigins = with(castOrigins, member, [MADE]);
    observe("entity", introduceMember(member));
    finishSpawns(member, "DONE", ["entityId", quote(npc)]);
}

// Asks the controllers that are already worn to speak up.
callTheNpcs()
{
    list all = osGetNPCList();
    integer i;
    for (i = 0; i < count(all); i += 3)
    {
        string npc = at(all, i);
        if (find(castNpcs, npc) < 0 && mayDrive(npc)) osNpcSayTo(npc, npc, TO_SCRIPTS, "announce");
    }
}

// ---- Hearing ---------------------------------------------------------------

// The last lines heard, with who heard each and when.
list heardLines;
list heardBy;
list heardAt;

onHeard(string controller, string speaker, string text)
{
    // The two NPCs who are nearest both pass a line on.
    string line = speaker + (string)llHash(text);
    integer row = find(heardLines, line);
    if (row >= 0 && at(heardBy, row) != controller && now() < llList2Float(heardAt, row) + 3.0) return;
    heardLines = [line] + llList2List(heardLines, 0, 9);
    heardBy = [controller] + llList2List(heardBy, 0, 9);
    heardAt = [now()] + llList2List(heardAt, 0, 9);

    if (!locateVisitor(speaker)) return;
    string volume = "VOLUME_UNSPECIFIED";
    if (llVecDist(positionOf(speaker), positionOf(llGetOwnerKey(controller))) > 21.0) volume = "VOLUME_SHOUT";
    observe("chat", json(["speakerId", quote(speaker), "text", quote(text), "volume", quote(volume)]));
    report("news");
}

// The starts of long messages, by the controllers that sent them.
list partSenders;
list partTexts;

onControllerSpeech(string controller, string verb, string rest)
{
    integer row = find(partSenders, controller);
    if (row >= 0)
    {
        rest = at(partTexts, row) + rest;
        partSenders = without(partSenders, row);
        partTexts = without(partTexts, row);
    }
    if (verb == "more")
    {
        partSenders += [controller];
        partTexts += [rest];
        return;
    }
    list fields = split(rest, "|");
    onHeard(controller, at(fields, 1), llUnescapeURL(at(fields, 2)));
}

// Anyone can speak on the channel, so each branch checks who did.
onMessage(string prim, string message)
{
    list fields = split(message, "|");
    string verb = at(fields, 0);
    string first = llUnescapeURL(at(fields, 1));
    string second = llUnescapeURL(at(fields, 2));
    if (verb == "ready") onReady(prim, first, second);
    else if (verb == "rezzed") onRezzed(prim, first);
    else if (find(castControllers, prim) < 0) return;
    else if (verb == "heard") onHeard(prim, first, second);
    else if (verb == "more" || verb == "last") onControllerSpeech(prim, verb, llDeleteSubString(message, 0, 4));
}

// unit_things.lsl passes on a click.
onTouched(string toucher, string thing)
{
    if (locateVisitor(toucher)) observe("touched", json(["toucherId", quote(toucher), "entityId", quote(thing)]));
}

// ---- Commands --------------------------------------------------------------

// A notecard of a saved appearance, or "" for the simulator's default.
string appearanceFor(string character, string role)
{
    if (llGetInventoryType(character) == INVENTORY_NOTECARD) return character;
    if (llGetInventoryType(role) == INVENTORY_NOTECARD) return role;
    return "";
}

// Returns the new NPC, or NULL_KEY.
string createNpc(string name, string appearance, vector feet)
{
    list words = split(name, " ");
    string last = join(without(words, 0), " ");
    if (last == "") last = lastName;
    float ground = llGround(feet - llGetPos());
    if (feet.z < ground) feet.z = ground;
    return osNpcCreate(at(words, 0), last, feet + <0.0, 0.0, 1.1>, appearance, OS_NPC_CREATOR_OWNED);
}

// Gives a character who is not in the cast an NPC. Returns why it cannot, or "".
string enlist(string character, string fields)
{
    string name = trim(read(fields, "displayName"));
    if (name == "") name = character;
    string npc = findNamesake(name);
    if (npc != "")
    {
        embody(addMember(character, name, "", FOUND), npc, 1.0);
        return "";
    }
    string appearance = appearanceFor(character, read(fields, "role"));
    if (appearance == "" && !hasController()) return "the unit holds no \"" + CONTROLLER + "\"";
    vector feet = toVector(read(fields, "position"));
    vector size = osGetRegionSize();
    if (feet.x < 0.0 || feet.y < 0.0 || feet.x > size.x || feet.y > size.y) return "position is outside the region";
    npc = createNpc(name, appearance, feet);
    if (npc == NULL_KEY)
    {
        post("complaint", "The region has no room for more NPCs. Visitors count toward its limit, which is usually 40.");
        return "the region has no room for another NPC";
    }
    osNpcSetRot(npc, llEuler2Rot(<0.0, 0.0, (float)read(fields, "headingRadians")>));
    embody(addMember(character, name, "", MADE), npc, 5.0 * (appearance != ""));
    return "";
}

spawn(string id, float seconds, string character, string fields)
{
    integer member = findMember(character);
    if (member >= 0) checkMember(member);
    string trouble = "";
    if (findMember(character) < 0) trouble = enlist(character, fields);
    member = findMember(character);
    if (trouble != "") observeResult(id, "FAILED", ["reason", quote(trouble)]);
    else if (at(castControllers, member) != "") observeResult(id, "DONE", ["entityId", quote(at(castNpcs, member))]);
    else
    {
        spawnIds += [id];
        spawnCharacters += [at(castCharacters, member)];
        spawnDeadlines += [now() + seconds];
    }
}

despawn(string character)
{
    integer member = findMember(character);
    if (member < 0) return;
    if (at(castNpcs, member) != "") disembody(member);
    removeMember(member);
}

// [NPC, controller] of a character who can act, or else ["", ""].
list bodyOf(string character)
{
    integer member = findMember(character);
    if (character == "" || member < 0 || at(castControllers, member) == "") return ["", ""];
    return [at(castNpcs, member), at(castControllers, member)];
}

// Takes a command of proto/agora/v1/command.proto, as JSON. What it passes on
// has a line each for the id, the seconds allowed, the verb, the verb's fields,
// the NPC, its controller, and the NPC that is to be given something.
obey(string command)
{
    string id = read(command, "id");
    string character = read(command, "character");
    float seconds = (float)read(command, "timeoutSeconds");
    if (seconds <= 0.0) seconds = 600.0;

    // The action is a command's one member that is an object.
    list members = llJson2List(command);
    integer i = 1;
    while (i < count(members) && !startsWith(at(members, i), "{")) i += 2;
    string verb = at(members, i - 1);
    string fields = at(members, i);

    // It is passed on too, so that its result follows all that comes of it.
    if (verb == "despawn") despawn(character);

    list body = bodyOf(character);
    integer needsNpc = find(["cancel", "despawn", "putBack"], verb) < 0;
    if (character == "" && (verb == "make" || verb == "useUp")) needsNpc = FALSE;
    if (verb == "spawn") spawn(id, seconds, character, fields);
    else if (needsNpc && at(body, 0) == "") observeResult(id, "FAILED", ["reason", quote(character + " has no NPC")]);
    else
    {
        if (verb == "give") body += [at(bodyOf(read(fields, "receiver")), 0)];
        report("news");
        post("actions", join([id, seconds, verb, fields] + body, "\n"));
        return;
    }
    report("done");
}

onLink(string linkId)
{
    linked = TRUE;
    linkedAt = now();
    avatarIds = avatarPoses = [];
    list entities = newVisitors();
    integer member;
    for (member = 0; member < count(castNpcs); ++member)
    {
        if (exists(at(castControllers, member))) entities += [introduceMember(member)];
    }
    post("entities " + linkId, join(entities, ","));
    if (!hasController())
    {
        post("complaint", "The unit needs an object named \"" + CONTROLLER + "\" that holds npc_controller.lsl.");
    }
}

// Ten to a second.
integer ticks;

integer listener;

default
{
    state_entry()
    {
        post("restarted", "cast");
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
        if (topic == "cast" && linked) obey(text);
        else if (topic == "touched")
        {
            list both = split(text, "|");
            onTouched(at(both, 0), at(both, 1));
            report("news");
        }
        else if (topic == "link") onLink(text);
        else if (topic == "unlink")
        {
            linked = FALSE;
            observations = spawnIds = spawnCharacters = spawnDeadlines = [];
            post("here", "unit_cast.lsl");
        }
        else if (topic == "start")
        {
            list settings = split(text, "\n");
            lastName = at(settings, 0);
            adoptions = llDeleteSubList(settings, 0, 1);
            llListenRemove(listener);
            listener = llListen(TO_BODY, "", NULL_KEY, "");
            llSetTimerEvent(0.1);
        }
        else if (topic == "restarted" && text == "things")
        {
            integer member = count(castNpcs);
            while (--member >= 0) dropCopies(at(castNpcs, member));
        }
    }

    listen(integer channel, string name, key speaker, string message)
    {
        onMessage(speaker, message);
    }

    timer()
    {
        pastSeconds += llGetAndResetTime();
        if (ticks % 10 == 0) checkCast();
        if (ticks % 40 == 0) callTheNpcs();
        integer row = count(spawnIds);
        while (--row >= 0)
        {
            if (now() > llList2Float(spawnDeadlines, row)) finishSpawn(row, "TIMED_OUT", []);
        }
        report("news");
        if (++ticks % 5 == 0 && linked)
        {
            greetVisitors();
            row = count(avatarIds);
            while (--row >= 0) follow(at(avatarIds, row));
            report("routine");
        }
        rezController();
    }
}
