// The Agora Interface Unit. It links a region that has no Agora module to the
// service. Its owner needs the osNpc rights of an estate's owner or manager.
// docs/hosted.md sets it up, and docs/lsl.md describes the messages.
//
// This script reads the notecard and talks to the service. Four more in the
// same prim do the work:
//
//   unit_cast.lsl     makes and adopts NPCs, and sees and hears visitors
//   unit_actions.lsl  has NPCs walk, sit, move and speak
//   unit_things.lsl   knows the marked objects, and has NPCs handle them
//   unit_survey.lsl   measures the ground and the walls
//
// They talk in link messages, each of which has a topic:
//
//   start      to all     The notecard's settings
//   link       to all     The service is there, with the link's id. Answered with
//                         `entities ID`, so that a late answer is not taken for
//                         the next link's
//   unlink     to all     It has gone. Answered with `here`
//   cast       to cast    A command. One that is not its own it passes on as
//                         `actions`, and that script as `things`
//   done       from any   The command has begun or ended, with observations
//   news       from any   Observations
//   routine    from any   Observations that can wait for a second
//   part       from survey  A part of the survey. `next part` asks for another
//   complaint  from any   Something to tell the owner
//   restarted  from any   It has been saved or reset
//
// A script loses messages once 64 are waiting, so there is only ever one
// command on its way, and observations go in bundles.
//
// In all five, lists whose names start alike are the columns of one table. Keys
// are kept as strings, and "" is no one.

string NOTECARD = "Agora";

list SCRIPTS = ["unit_cast.lsl", "unit_actions.lsl", "unit_things.lsl", "unit_survey.lsl"];
list CAPABILITIES = [
    "WALK", "ANIMATE", "SPEAK", "SIT", "HOLD", "TOUCH", "MAKE", "CUSTOM", "ARRANGE", "TELL", "PUT_BACK", "SOUND"
];

integer BETWEEN_SCRIPTS = -24672003;

// From the notecard. An adoption is a name, a comma and a role.
string service;
string token;
string lastName;
list trustedOwners;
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

// What the owner has been told since the link last opened.
list complaints;

complain(string trouble)
{
    if (find(complaints, trouble) >= 0) return;
    complaints = [trouble] + llList2List(complaints, 0, 19);
    llOwnerSay(trouble);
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

string jsonVector(vector v)
{
    return json(["x", v.x, "y", v.y, "z", v.z]);
}

// The service leaves out what is empty or zero.
string read(string object, string name)
{
    string value = llJsonGetValue(object, [name]);
    if (value == JSON_INVALID) return "";
    return value;
}

post(string topic, string text)
{
    llMessageLinked(LINK_THIS, BETWEEN_SCRIPTS, text, topic);
}

// ---- The other scripts -----------------------------------------------------

// From the service's welcome to the end of the link.
integer linked;

// Those who have yet to answer `unlink`.
list absentScripts;

// The snapshot so far, and how many scripts have yet to add to it.
list entities;
integer entitiesOwed;

// What the next report will hold, and whether any of it is more than routine.
list observations;
integer hasNews;

string surveyPart;

// The commands that have yet to be handed over, and whether one is on its way.
list commands;
integer isHandingOver;
float handedOverAt;
float lastCommandId;

float sunAt;

observeSun()
{
    sunAt = now();
    observations += [json(["sun", json(["direction", jsonVector(llGetSunDirection())])])];
}

onEntities(string some)
{
    if (some != "") entities += [some];
    if (--entitiesOwed > 0) return;
    observations = ["{\"snapshot\":{\"entities\":" + jsonArray(entities) + "}}"] + observations;
    entities = [];
    hasNews = TRUE;
    observeSun();
}

integer hasSnapshot()
{
    return linked && entitiesOwed == 0;
}

handOver()
{
    while (hasSnapshot() && !isHandingOver && commands != [])
    {
        string command = at(commands, 0);
        commands = without(commands, 0);
        float id = (float)read(command, "id");
        if (id > lastCommandId)
        {
            lastCommandId = id;
            isHandingOver = TRUE;
            handedOverAt = now();
            post("cast", command);
        }
    }
}

// ---- The link --------------------------------------------------------------
//
// proto/agora/v1/unit.proto gives the rules.

// The simulator allows an object one request a second.
float POST_SECONDS = 1.02;
float SILENCE_SECONDS = 8.0;
float REDIAL_SECONDS = 3.0;

// How long the other scripts may take over a command or a snapshot.
float HANDOVER_SECONDS = 20.0;

// "" between links.
string linkId;
string pushUrl;

// The messages that the service has not counted yet, and how many it has.
list outbox;
integer taken;
integer reports;

// How much of the service's text has come, and the end of it that is cut short.
integer received;
string inbox;

// The post that has had no reply yet, and the push that has had no answer.
key request;
key push;

string lastFailure;
float postedAt;
float pushedAt;
float answeredAt;
float dialAt;

// llKey2Name knows it only while the owner is in the region.
key ownerQuery;
string ownerName;

closeLink()
{
    if (push) llHTTPResponse(push, 404, "");
    push = NULL_KEY;
    linked = isHandingOver = hasNews = FALSE;
    linkId = surveyPart = "";
    outbox = observations = commands = entities = [];
    absentScripts = SCRIPTS;
    post("unlink", "");
}

loseLink(string trouble)
{
    complain(trouble + " Trying again.");
    llSetText("Agora: not linked", <1.0, 0.3, 0.3>, 1.0);
    closeLink();
    dialAt = now() + REDIAL_SECONDS;
}

startScripts()
{
    closeLink();
    post("start", join([lastName, join(trustedOwners, ",")] + adoptions, "\n"));

    // Time enough for the objects to say what they are.
    dialAt = now() + 5.0;
}

dial()
{
    linkId = llGenerateKey();
    taken = reports = received = 0;
    lastCommandId = 0.0;
    inbox = "";
    lastFailure = "no answer";
    answeredAt = now();

    outbox = [json(["hello", json([
        "protocolVersion", 1,
        "region", quote(llGetRegionName()),
        "sendsGeometry", "true",
        "regionSize", jsonVector(osGetRegionSize()),
        "body", quote("Interface Unit on " + trim(llGetEnv("sim_version"))),
        "capabilities", "[\"CAPABILITY_" + join(CAPABILITIES, "\",\"CAPABILITY_") + "\"]"
    ])])];
}

onWelcome(string scenario)
{
    linked = TRUE;
    complaints = [];
    llOwnerSay("Linked to " + service + ", which runs \"" + scenario + "\".");
    llSetText("", ZERO_VECTOR, 0.0);

    // The cast's, and the things'.
    entitiesOwed = 2;
    handedOverAt = now();
    post("link", linkId);
}

// Takes in a piece of the service's text. FALSE if it is not for this link.
integer receive(string piece)
{
    integer end = llSubStringIndex(piece, ";");
    if (linkId == "" || end < 0 || !startsWith(piece, linkId + "|")) return FALSE;
    answeredAt = now();
    list heading = split(llGetSubString(piece, 0, end - 1), "|");
    for (; taken < (integer)at(heading, 1); ++taken) outbox = without(outbox, 0);

    string fresh = llDeleteSubString(piece, 0, end + received - (integer)at(heading, 2));
    received += llStringLength(fresh);
    list entries = split(inbox + fresh, ";");
    inbox = at(entries, -1);
    integer i;
    for (i = 0; i < count(entries) - 1; ++i)
    {
        string entry = llBase64ToString(at(entries, i));
        if (linked) commands += [entry];
        else onWelcome(read(read(entry, "welcome"), "scenario"));
    }
    return TRUE;
}

// All that the service has yet to hear, for a post or for the answer to a push.
string batch()
{
    integer isCaughtUp = outbox == [];
    if (hasSnapshot() && observations != [])
    {
        string start = "{\"report\":{\"sequence\":" + (string)(++reports);
        outbox += [start + ",\"observations\":" + jsonArray(observations) + "}}"];
        observations = [];
        hasNews = FALSE;
    }
    if (hasSnapshot() && isCaughtUp && surveyPart != "")
    {
        outbox += [json(["survey", surveyPart])];
        surveyPart = "";
        post("next part", "");
    }
    string heading = json(["link", quote(linkId), "url", quote(pushUrl), "received", received, "first", taken]);
    return llGetSubString(heading, 0, -2) + ",\"messages\":" + jsonArray(outbox) + "}";
}

answerPush()
{
    if (push) llHTTPResponse(push, 200, batch());
    push = NULL_KEY;
}

// While pushes come, their answers carry the routine news. That leaves the one
// post a second free for what should not wait.
postIfDue()
{
    if (linkId == "" || now() < postedAt + POST_SECONDS) return;
    if (linked && (entitiesOwed > 0 || isHandingOver) && now() < handedOverAt + 0.5) return;
    if (linked && !hasNews && surveyPart == "" && now() < pushedAt + 1.5) return;

    // A request that hangs takes up one of the few threads that all scripts share.
    if (request != NULL_KEY && now() < postedAt + 4.0 + 10.0 * !linked) return;

    list options = [HTTP_METHOD, "POST", HTTP_MIMETYPE, "application/json", HTTP_BODY_MAXLENGTH, 16384];
    if (token != "") options += [HTTP_CUSTOM_HEADER, "Authorization", "Bearer " + token];
    request = llHTTPRequest(service + "/unit", options, batch());
    postedAt = now();
    if (request == NULL_KEY) complain("The simulator throttled a request. Does another script in this prim make any?");
    else if (request == "")
    {
        request = NULL_KEY;
        loseLink("The simulator does not let scripts call " + service + ". The service needs a public address.");
        dialAt = now() + 60.0;
    }
}

// The answer to a push waits a little, to take the commands' results with it.
carryOn()
{
    handOver();
    if ((hasSnapshot() && !isHandingOver) || now() > pushedAt + 0.5) answerPush();
    if (push == NULL_KEY) postIfDue();
}

onEnded(string reason)
{
    loseLink("The service at " + service + " says: " + reason + ".");
}

onReply(integer status, string body)
{
    request = NULL_KEY;
    if (linkId == "" || (status == 200 && receive(body))) return;
    string reason = read(body, "message");
    if (status == 401 || status == 403) loseLink("The service does not accept the token in the notecard.");
    else if (reason != "" && status != 429) onEnded(reason);
    else if (status == 0 || status == 499) lastFailure = "no answer";
    else lastFailure = "status " + (string)status + " from something that is not the service";
}

integer isAscii(string text)
{
    return !osRegexIsMatch(text, "[^ -~]");
}

// Some simulators drop a request that has other letters in its headers.
string whySilent()
{
    list names = ["the unit's name", llGetObjectName(), "its owner's name", ownerName, "the region's name", llGetRegionName()];
    list culprits = [];
    integer i;
    for (i = 0; i < count(names); i += 2)
    {
        if (!isAscii(at(names, i + 1))) culprits += [at(names, i) + " \"" + at(names, i + 1) + "\""];
    }
    if (!isAscii(token)) culprits += ["the token"];
    if (culprits == []) return lastFailure;
    return join(culprits, " and ") + " must be plain ASCII, with no accents or other alphabets";
}

keepLink()
{
    if (linkId == "")
    {
        if (now() < dialAt) return;
        if (absentScripts == []) dial();
        else
        {
            loseLink("No answer from " + join(absentScripts, ", ") + ". Put each into the unit, or reset it if it has stopped.");
            startScripts();
        }
    }
    else if (now() > answeredAt + SILENCE_SECONDS)
    {
        loseLink("Cannot reach the service at " + service + ": " + whySilent() + ".");
        dialAt = now() + 1.0;
    }
    else if (linked && (isHandingOver || entitiesOwed > 0) && now() > handedOverAt + HANDOVER_SECONDS)
    {
        loseLink("One of the unit's scripts has stopped answering.");
    }
}

// ---- The notecard ----------------------------------------------------------

// The version that was read, and the line that is being read.
key notecardVersion;
key notecardQuery;
integer notecardLine;

halt(string trouble)
{
    llSetTimerEvent(0.0);
    closeLink();
    llSetText("Agora: not set up", <1.0, 0.3, 0.3>, 1.0);
    if (trouble != "") llOwnerSay(trouble);
}

readNotecard()
{
    halt("");
    notecardVersion = llGetInventoryKey(NOTECARD);
    if (llGetInventoryType(NOTECARD) != INVENTORY_NOTECARD)
    {
        halt("Put a notecard named \"" + NOTECARD + "\" in the unit. `agora notecard` prints what goes in it.");
        return;
    }
    service = token = "";
    lastName = "Resident";
    trustedOwners = adoptions = [];
    notecardLine = 0;
    notecardQuery = llGetNotecardLine(NOTECARD, 0);
}

// Returns what is wrong with a line, or "".
string readSetting(string line)
{
    line = trim(at(split(replace(replace(line, llChar(0xFEFF), ""), "\"", ""), " #"), 0));
    if (line == "" || startsWith(line, "#")) return "";
    integer equals = llSubStringIndex(line, "=");
    if (equals < 1) return "expected NAME = VALUE";
    string name = llToLower(trim(llGetSubString(line, 0, equals - 1)));
    string value = trim(llDeleteSubString(line, 0, equals));
    if (name == "token") token = value;
    else if (value == "") return name + " has no value";
    else if (name == "last_name") lastName = value;
    else if (name == "service")
    {
        if (!startsWith(llToLower(value), "http://") && !startsWith(llToLower(value), "https://"))
        {
            return "the service's address must start with https:// or http://";
        }
        service = value;
        if (llGetSubString(value, -1, -1) == "/") service = llGetSubString(value, 0, -2);
    }
    else if (name == "trust")
    {
        if (!osIsUUID(value)) return "trust needs the key of an avatar";
        trustedOwners += [llToLower(value)];
    }
    else if (name == "adopt") adoptions += [value];
    else return "expected service, token, adopt, trust or last_name, not " + name;
    return "";
}

// Runs with good settings, and again after each restart of the region.
start()
{
    request = NULL_KEY;
    complaints = [];
    llReleaseURL(pushUrl);
    pushUrl = "";
    llRequestURL();
    llSetText("Agora: linking", <1.0, 1.0, 0.3>, 1.0);
    ownerQuery = llRequestAgentData(llGetOwner(), DATA_NAME);
    startScripts();
    llSetTimerEvent(0.1);
}

// A script that lacks a right is halted on the spot, so it can only warn first.
checkRights()
{
    string advice = "The unit's owner must own or manage the estate, or ask the host for the osNpc functions.";
    llOwnerSay("Checking OSSL rights. If an error follows, it names the right that is lacking. " + advice);
    llSetText("Agora: halted, for lack of an OSSL right\n" + advice, <1.0, 0.3, 0.3>, 1.0);

    osGetNPCList();
    string npc = osNpcCreate("Agora", "Check", llGetPos() + <0.0, 0.0, 500.0>, "", OS_NPC_CREATOR_OWNED);
    osNpcGetOwner(npc);
    osNpcSetRot(npc, ZERO_ROTATION);
    osNpcSay(npc, BETWEEN_SCRIPTS, "");
    osNpcWhisper(npc, BETWEEN_SCRIPTS, "");
    osNpcShout(npc, BETWEEN_SCRIPTS, "");
    osNpcSayTo(npc, npc, BETWEEN_SCRIPTS, "");
    osNpcPlayAnimation(npc, "bow");
    osNpcStopAnimation(npc, "bow");
    osNpcSit(NULL_KEY, NULL_KEY, OS_NPC_SIT_NOW);
    osNpcStand(NULL_KEY);
    osNpcTouch(npc, NULL_KEY, LINK_THIS);
    osNpcRemove(npc);
    llOwnerSay("The OSSL rights are in order.");
}

default
{
    state_entry()
    {
        checkRights();
        readNotecard();
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (change & CHANGED_OWNER) llResetScript();
        else if (change & CHANGED_REGION_START) readNotecard();
        else if (change & CHANGED_INVENTORY)
        {
            // A notecard without full permissions shows no key.
            if (notecardVersion == NULL_KEY || llGetInventoryKey(NOTECARD) != notecardVersion) readNotecard();
        }
    }

    dataserver(key query, string line)
    {
        if (query == ownerQuery) ownerName = line;
        if (query != notecardQuery) return;
        if (line == EOF)
        {
            if (service != "") start();
            else halt("The notecard \"" + NOTECARD + "\" needs a line such as: service = https://agora.example.org");
            return;
        }
        string mistake = readSetting(line);
        ++notecardLine;
        if (mistake == "") notecardQuery = llGetNotecardLine(NOTECARD, notecardLine);
        else halt("Notecard \"" + NOTECARD + "\", line " + (string)notecardLine + ": " + mistake + ".");
    }

    timer()
    {
        pastSeconds += llGetAndResetTime();
        if (hasSnapshot() && now() > sunAt + 30.0) observeSun();
        keepLink();
        carryOn();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number != BETWEEN_SCRIPTS) return;
        string topic = id;
        if (topic == "restarted") readNotecard();
        else if (topic == "complaint") complain(text);
        else if (topic == "here" && find(absentScripts, text) >= 0)
        {
            absentScripts = without(absentScripts, find(absentScripts, text));
        }
        else if (!linked) return;
        else if (topic == "entities " + linkId) onEntities(text);
        else if (topic == "part") surveyPart = text;
        else if (topic == "done" || topic == "news" || topic == "routine")
        {
            if (text != "") observations += [text];
            if (text != "" && topic != "routine") hasNews = TRUE;
            if (topic == "done") isHandingOver = FALSE;
        }
        else return;
        carryOn();
    }

    http_response(key id, integer status, list metadata, string body)
    {
        if (id == request) onReply(status, body);
        carryOn();
    }

    http_request(key id, string method, string body)
    {
        if (method == URL_REQUEST_GRANTED) pushUrl = body;
        else if (method == URL_REQUEST_DENIED) complain("NPCs will be slow, since the unit gets no URL: " + body);
        else if (receive(body))
        {
            answerPush();
            push = id;
            pushedAt = now();
            carryOn();
        }
        else
        {
            llHTTPResponse(id, 404, "");
            if (linkId != "" && startsWith(body, linkId + "!")) onEnded(llBase64ToString(at(split(body, "!"), 1)));
        }
    }
}
