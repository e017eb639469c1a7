// Part of the Agora Interface Unit: see interface_unit.lsl. It has NPCs walk,
// sit, play animations and sounds, and speak.

float SITTING_METRES = 10.0;

// How long after an NPC has stood up its seat's script may still pose it.
float LATE_POSE_SECONDS = 5.0;

string GROUND_SIT = "sit_ground_constrained";

// Where sitting and lying move the pelvis from the avatar's position, and how
// far it belongs above what it rests on.
vector SITTING_PELVIS = <-0.35, 0.0, -0.47>;
vector LYING_PELVIS = <0.0, 0.0, -0.97>;
vector ABOVE_SEAT = <0.0, 0.0, 0.12>;

integer TO_SCRIPTS = -24672001;
integer TO_BODY = -24672002;
integer BETWEEN_SCRIPTS = -24672003;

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

string replace(string text, string old, string fresh)
{
    return join(split(text, old), fresh);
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

// A controller obeys only its NPC's own voice. A long order goes in pieces.
order(string controller, list fields)
{
    if (!exists(controller)) return;
    string npc = llGetOwnerKey(controller);
    string message = join(fields, "|");
    string last = "";
    for (; llStringLength(message) > 1000; message = llDeleteSubString(message, 0, 999))
    {
        osNpcSayTo(npc, controller, TO_SCRIPTS, "more|" + llGetSubString(message, 0, 999));
        last = "last|";
    }
    osNpcSayTo(npc, controller, TO_SCRIPTS, last + message);
}

// The unit's item of this name, in whatever case and with spaces for "_", or "".
string findItem(integer type, string name)
{
    if (llGetInventoryType(name) == type) return name;
    integer i = llGetInventoryNumber(type);
    while (--i >= 0)
    {
        string item = llGetInventoryName(type, i);
        if (replace(llToLower(item), " ", "_") == replace(llToLower(name), " ", "_")) return item;
    }
    return "";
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

observePose(string npc)
{
    if (!exists(npc)) return;
    vector ahead = llRot2Fwd(rotationOf(npc));
    observe("moved", json([
        "id", quote(npc),
        "position", jsonVector(feetOf(npc)),
        "headingRadians", jsonNumber(llAtan2(ahead.y, ahead.x))
    ]));
}

// ---- Commands under way ----------------------------------------------------

// Each waits for a controller to say that its ticket is done.
list openIds;
list openVerbs;
list openNpcs;
list openControllers;
list openTickets;
list openDeadlines;

integer lastTicket;

// The command that is being started.
string commandId;
float commandDeadline;

// What a command returns in place of a reason for failing.
string DONE = "";
string UNDER_WAY = "under way";
string NOT_MINE = "not mine";

// Leaves the command that is being started open, and returns its ticket.
integer await(string verb, string npc, string controller)
{
    openIds += [commandId];
    openVerbs += [verb];
    openNpcs += [npc];
    openControllers += [controller];
    openTickets += [(string)(++lastTicket)];
    openDeadlines += [commandDeadline];
    return lastTicket;
}

finish(integer row, string outcome, list more)
{
    if (at(openVerbs, row) == "walk") observePose(at(openNpcs, row));
    observeResult(at(openIds, row), outcome, more);
    openIds = without(openIds, row);
    openVerbs = without(openVerbs, row);
    openNpcs = without(openNpcs, row);
    openControllers = without(openControllers, row);
    openTickets = without(openTickets, row);
    openDeadlines = without(openDeadlines, row);
}

stop(integer row, string outcome)
{
    order(at(openControllers, row), ["cancel", at(openTickets, row)]);
    finish(row, outcome, []);
}

stopWalking(string npc)
{
    integer row = count(openIds);
    while (--row >= 0)
    {
        if (at(openNpcs, row) == npc && at(openVerbs, row) == "walk") stop(row, "CANCELLED");
    }
}

stopOverdue()
{
    integer row = count(openIds);
    while (--row >= 0)
    {
        if (now() > llList2Float(openDeadlines, row)) stop(row, "TIMED_OUT");
    }
}

// Anyone can speak on the channel, so only the controller that was asked counts.
onMessage(string prim, string message)
{
    if (find(openControllers, prim) < 0) return;
    list fields = split(message, "|");
    string verb = at(fields, 0);
    integer row;
    if (verb == "ready")
    {
        // It has started afresh.
        while ((row = find(openControllers, prim)) >= 0) stop(row, "CANCELLED");
    }
    row = find(openTickets, at(fields, 1));
    if (row < 0 || at(openControllers, row) != prim) return;
    string reason = llUnescapeURL(at(fields, 2));
    if (reason == "") reason = "its script gave no reason";
    if (verb == "done") finish(row, "DONE", []);
    else if (verb == "failed") finish(row, "FAILED", ["reason", quote(reason)]);
}

// ---- Animations ------------------------------------------------------------

// What NPCs were told to play: what the service calls it, and the animation's
// own name and key. One with seconds is started again that often.
list playingNpcs;
list playingLabels;
list playingNames;
list playingKeys;
list playingSeconds;
list playingSince;

// The row in which an NPC has this value in a column, or -1.
integer findPlaying(string npc, list column, string value)
{
    integer row = count(column);
    while (--row >= 0)
    {
        if (at(playingNpcs, row) == npc && at(column, row) == value) return row;
    }
    return -1;
}

// Returns the animation's key, or "" if there is none of that name.
string playAfresh(string npc, string name)
{
    // One that has played to its end is still listed, and would not play again.
    osNpcStopAnimation(npc, name);
    list before = llGetAnimationList(npc);
    osNpcPlayAnimation(npc, name);
    list after = llGetAnimationList(npc);
    if (count(after) == count(before)) return "";
    return at(after, -1);
}

// Does nothing for row -1.
stopPlaying(integer row)
{
    if (row < 0) return;
    string npc = at(playingNpcs, row);
    string animation = at(playingKeys, row);
    playingNpcs = without(playingNpcs, row);
    playingLabels = without(playingLabels, row);
    playingNames = without(playingNames, row);
    playingKeys = without(playingKeys, row);
    playingSeconds = without(playingSeconds, row);
    playingSince = without(playingSince, row);

    // One animation may stand in for two motions.
    if (findPlaying(npc, playingKeys, animation) < 0) osNpcStopAnimation(npc, animation);
}

string startPlaying(string npc, string label, string name, float seconds)
{
    string animation = playAfresh(npc, name);
    if (animation == "") return "neither the unit nor the simulator has an animation named " + name;
    playingNpcs += [npc];
    playingLabels += [label];
    playingNames += [name];
    playingKeys += [animation];
    playingSeconds += [seconds];
    playingSince += [now()];
    return DONE;
}

replay()
{
    integer row = count(playingNpcs);
    while (--row >= 0)
    {
        float seconds = llList2Float(playingSeconds, row);
        if (seconds > 0.0 && now() >= llList2Float(playingSince, row) + seconds)
        {
            playAfresh(at(playingNpcs, row), at(playingNames, row));
            playingSince = with(playingSince, row, [now()]);
        }
    }
}

string animate(string npc, string fields)
{
    string name = read(fields, "name");
    string label = llToLower(read(fields, "motion"));
    if (label == "") label = llToLower(name);
    stopPlaying(findPlaying(npc, playingLabels, label));
    if (read(fields, "stop") == JSON_TRUE) return DONE;

    // An animation in the unit wins over the simulator's own, and must loop by itself.
    string item = findItem(INVENTORY_ANIMATION, label);
    if (item == "") item = findItem(INVENTORY_ANIMATION, name);
    if (item != "") return startPlaying(npc, label, item, 0.0);
    return startPlaying(npc, label, name, (float)read(fields, "seconds") * (read(fields, "repeat") == JSON_TRUE));
}

// ---- Seats -----------------------------------------------------------------

// The NPCs that sit on an object or have just left one. Each has the strange
// animations that it played before, and the time when it was last seen sitting.
list sitterNpcs;
list sitterAnimations;
list sitterSeenAt;

addSitter(string npc, list animations)
{
    if (find(sitterNpcs, npc) >= 0) return;
    sitterNpcs += [npc];
    sitterAnimations += [join(animations, ",")];
    sitterSeenAt += [now()];
}

// What other scripts have an NPC play, when it is on its feet.
list strangeAnimations(string npc)
{
    // The first is the simulator's own standing or walking.
    list animations = without(llGetAnimationList(npc), 0);
    integer i = count(animations);
    while (--i >= 0)
    {
        if (findPlaying(npc, playingKeys, at(animations, i)) >= 0) animations = without(animations, i);
    }
    return animations;
}

// Stops the poses that seats' scripts have left on those who stood up.
checkSitters()
{
    integer row = count(sitterNpcs);
    while (--row >= 0)
    {
        string npc = at(sitterNpcs, row);
        list poses = [];
        if (llGetAgentInfo(npc) & AGENT_ON_OBJECT) sitterSeenAt = with(sitterSeenAt, row, [now()]);
        else poses = strangeAnimations(npc);
        for (; poses != []; poses = without(poses, 0))
        {
            if (llSubStringIndex(at(sitterAnimations, row), at(poses, 0)) < 0) osNpcStopAnimation(npc, at(poses, 0));
        }
        if (now() > llList2Float(sitterSeenAt, row) + LATE_POSE_SECONDS)
        {
            sitterNpcs = without(sitterNpcs, row);
            sitterAnimations = without(sitterAnimations, row);
            sitterSeenAt = without(sitterSeenAt, row);
        }
    }
}

// The label of what an NPC plays until it stands up.
string POSTURE = "(posture)";

string stand(string npc)
{
    stopPlaying(findPlaying(npc, playingLabels, POSTURE));

    // This script may have been reset since it sat down.
    osNpcStopAnimation(npc, GROUND_SIT);
    if (!(llGetAgentInfo(npc) & AGENT_ON_OBJECT)) return DONE;
    addSitter(npc, []);
    osNpcStand(npc);
    checkSitters();
    return DONE;
}

// How far an NPC is from the box of a seat, which is its whole linkset's for a root prim.
float gapTo(string seat, string npc)
{
    vector high = (vector)detail(seat, OBJECT_SCALE) / 2.0;
    vector low = -high;
    if (detail(seat, OBJECT_ROOT) == seat)
    {
        list corners = llGetBoundingBox(seat);
        low = llList2Vector(corners, 0);
        high = llList2Vector(corners, 1);
    }
    vector v = (positionOf(npc) - positionOf(seat)) / rotationOf(seat);
    vector nearest = <osMin(osMax(v.x, low.x), high.x), osMin(osMax(v.y, low.y), high.y), osMin(osMax(v.z, low.z), high.z)>;
    return llVecDist(v, nearest);
}

// Moves a sitter to its place on a seat or a bed. A seat with a sit target knows
// better, and one that the unit's owner may not modify does not allow it.
string settle(string npc, string seat, string perch)
{
    string root = detail(npc, OBJECT_ROOT);
    integer prims = (integer)detail(root, OBJECT_PRIM_COUNT);
    integer link;
    for (link = 1; link <= prims; ++link)
    {
        list target = osGetPrimitiveParams(llGetObjectLinkKey(root, link), [PRIM_SIT_TARGET]);
        if (target == [] || llList2Integer(target, 0)) return DONE;
    }

    // Sitters are the last links.
    while (llGetObjectLinkKey(root, link) != npc && link < prims + 32) ++link;
    integer isLying = read(perch, "lying") == JSON_TRUE;
    vector pelvis = SITTING_PELVIS;
    if (isLying) pelvis = LYING_PELVIS;
    rotation turn = llEuler2Rot(<0.0, 0.0, (float)read(perch, "headingRadians")>);
    vector place = toVector(read(perch, "position")) + ABOVE_SEAT - pelvis * turn;
    osSetPrimitiveParams(root, [
        PRIM_LINK_TARGET, link,
        PRIM_POS_LOCAL, (place - positionOf(root)) / rotationOf(root),
        PRIM_ROT_LOCAL, turn / rotationOf(root)
    ]);

    // Viewers are told only when a script in the seat moves a sitter.
    llRegionSayTo(seat, TO_SCRIPTS, "show|" + (string)link);
    if (!isLying) return DONE;
    osNpcStopAnimation(npc, "sit");
    return startPlaying(npc, POSTURE, "sleep", 0.0);
}

string sit(string npc, string seat, string perch)
{
    if (seat != "" && !exists(seat)) return "the region has no object " + seat;
    if (seat != "" && gapTo(seat, npc) > SITTING_METRES) return llKey2Name(seat) + " is too far away to sit on";
    stopWalking(npc);
    stand(npc);
    if (seat == "") return startPlaying(npc, POSTURE, GROUND_SIT, 0.0);
    addSitter(npc, strangeAnimations(npc));
    osNpcSit(npc, seat, OS_NPC_SIT_NOW);
    if (!(llGetAgentInfo(npc) & AGENT_ON_OBJECT)) return "there is no place to sit on " + llKey2Name(seat);
    if (perch == "") return DONE;
    return settle(npc, seat, perch);
}

// ---- Speech and sounds -----------------------------------------------------

// When the last ten lines were spoken.
list spokenAt;

// After a dozen lines in a second, the simulator makes each later call sleep
// for two. It costs less to wait here.
takeBreath()
{
    if (count(spokenAt) == 10)
    {
        float pause = llList2Float(spokenAt, 9) + 1.1 - now();
        if (pause > 0.0) llSleep(pause);
    }
    spokenAt = [now()] + llList2List(spokenAt, 0, 8);
}

string say(string npc, string text, string volume)
{
    takeBreath();
    if (volume == "VOLUME_WHISPER") osNpcWhisper(npc, PUBLIC_CHANNEL, text);
    else if (volume == "VOLUME_SHOUT") osNpcShout(npc, PUBLIC_CHANNEL, text);
    else
    {
        osNpcSay(npc, PUBLIC_CHANNEL, text);
        volume = "VOLUME_UNSPECIFIED";
    }
    observe("chat", json(["speakerId", quote(npc), "text", quote(text), "volume", quote(volume)]));
    return DONE;
}

// No script can send an instant message in an NPC's name. This line is in that
// name, and reaches the visitor's viewer alone, from any distance.
string tell(string npc, string visitor, string text)
{
    if (llGetAgentSize(visitor) == ZERO_VECTOR || osIsNpc(visitor)) return "the region has no visitor " + visitor;
    takeBreath();
    osNpcSayTo(npc, visitor, PUBLIC_CHANNEL, text);
    return DONE;
}

// The controllers that repeat a sound.
list soundingControllers;

string silence(string controller)
{
    integer row = find(soundingControllers, controller);
    if (row < 0) return DONE;
    soundingControllers = without(soundingControllers, row);
    order(controller, ["loop"]);
    return DONE;
}

string playSound(string controller, string fields)
{
    if (read(fields, "stop") == JSON_TRUE) return silence(controller);
    string name = findItem(INVENTORY_SOUND, read(fields, "name"));
    if (name == "") return "the unit holds no sound named " + read(fields, "name");
    string sound = llGetInventoryKey(name);
    if (sound == NULL_KEY) return "the unit's owner must be allowed to copy, modify and transfer the sound " + name;
    if (read(fields, "repeat") != JSON_TRUE) order(controller, ["sound", sound]);
    else
    {
        if (find(soundingControllers, controller) < 0) soundingControllers += [controller];
        order(controller, ["loop", sound]);
    }
    return DONE;
}

// ---- Commands --------------------------------------------------------------
//
// Each takes the fields that proto/agora/v1/command.proto gives it, as JSON,
// and returns DONE, UNDER_WAY or the reason why it failed.

string walk(string npc, string controller, string fields)
{
    stopWalking(npc);
    stand(npc);
    list message = ["walk", await("walk", npc, controller), (float)read(fields, "metresPerSecond")];
    list path = llJson2List(read(fields, "path"));
    integer i;
    for (i = 0; i < count(path); ++i)
    {
        vector corner = toVector(at(path, i));
        message += [llRound(corner.x * 100.0), llRound(corner.y * 100.0)];
    }
    order(controller, message);
    return UNDER_WAY;
}

string face(string npc, vector target)
{
    // A seat decides which way its sitter faces.
    if (llGetAgentInfo(npc) & AGENT_ON_OBJECT) return DONE;
    vector way = target - positionOf(npc);
    if (llVecMag(<way.x, way.y, 0.0>) > 0.01) osNpcSetRot(npc, llEuler2Rot(<0.0, 0.0, llAtan2(way.y, way.x)>));
    return DONE;
}

string touchObject(string npc, string id)
{
    if (!exists(id)) return "the region has no object " + id;
    osNpcTouch(npc, id, LINK_THIS);
    return DONE;
}

string custom(string npc, string controller, string fields)
{
    list message = ["do", await("custom", npc, controller), llEscapeURL(read(fields, "name"))];
    list arguments = llJson2List(read(fields, "arguments"));
    integer i;
    for (i = 0; i < count(arguments); ++i) message += [llEscapeURL(at(arguments, i))];
    order(controller, message);
    return UNDER_WAY;
}

// A thing or an NPC that is on its way cannot be called back.
string cancel(string id)
{
    integer row = find(openIds, id);
    if (row >= 0) stop(row, "CANCELLED");
    return DONE;
}

string act(string verb, string npc, string controller, string fields)
{
    if (verb == "walk") return walk(npc, controller, fields);
    if (verb == "face") return face(npc, toVector(read(fields, "target")));
    if (verb == "sit") return sit(npc, read(fields, "objectId"), read(fields, "perch"));
    if (verb == "stand") return stand(npc);
    if (verb == "animate") return animate(npc, fields);
    if (verb == "say") return say(npc, read(fields, "text"), read(fields, "volume"));
    if (verb == "tell") return tell(npc, read(fields, "receiverId"), read(fields, "text"));
    if (verb == "playSound") return playSound(controller, fields);
    if (verb == "touch") return touchObject(npc, read(fields, "objectId"));
    if (verb == "custom") return custom(npc, controller, fields);
    if (verb == "cancel") return cancel(read(fields, "commandId"));
    return NOT_MINE;
}

// Takes a command as unit_cast.lsl passes it on.
obey(string command)
{
    list lines = split(command, "\n");
    commandId = at(lines, 0);
    commandDeadline = now() + (float)at(lines, 1);
    string verb = at(lines, 2);
    string npc = at(lines, 4);
    string outcome = act(verb, npc, at(lines, 5), at(lines, 3));
    if (outcome == NOT_MINE)
    {
        post("things", command);
        return;
    }
    if (verb == "face" || verb == "sit" || verb == "stand") observePose(npc);
    if (outcome == DONE) observeResult(commandId, "DONE", []);
    else if (outcome != UNDER_WAY) observeResult(commandId, "FAILED", ["reason", quote(outcome)]);
    report("done");
}

// Ends all that an NPC does, or with "" all that any does.
release(string npc)
{
    integer row = count(openIds);
    while (--row >= 0)
    {
        if (npc == "" || at(openNpcs, row) == npc)
        {
            // The service is not to hear where it stopped.
            openNpcs = with(openNpcs, row, [""]);
            stop(row, "CANCELLED");
        }
    }
    row = count(playingNpcs);
    while (--row >= 0)
    {
        if (npc == "" || at(playingNpcs, row) == npc) stopPlaying(row);
    }
    row = count(soundingControllers);
    while (--row >= 0)
    {
        string controller = at(soundingControllers, row);
        if (npc == "" || !exists(controller) || (string)llGetOwnerKey(controller) == npc) silence(controller);
    }
}

default
{
    state_entry()
    {
        llListen(TO_BODY, "", NULL_KEY, "");
        llSetTimerEvent(0.1);
        post("restarted", "actions");
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number != BETWEEN_SCRIPTS) return;
        string topic = id;
        if (topic == "actions" && linked) obey(text);
        else if (topic == "gone") release(at(split(text, "|"), 0));
        else if (topic == "link") linked = TRUE;
        else if (topic == "unlink")
        {
            linked = FALSE;
            release("");
            post("here", "unit_actions.lsl");
        }
        report("news");
    }

    listen(integer channel, string name, key speaker, string message)
    {
        onMessage(speaker, message);
        report("news");
    }

    timer()
    {
        pastSeconds += llGetAndResetTime();
        stopOverdue();
        replay();
        checkSitters();
        report("news");
    }
}
