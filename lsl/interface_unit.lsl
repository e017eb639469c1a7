// The Agora Interface Unit. It links a region that has no Agora module to the
// service: it reports what happens, and carries out the commands that come
// back. Its owner needs the osNpc rights of an estate's owner or manager.
// docs/hosted.md sets it up, and docs/lsl.md describes the messages.
//
// Lists whose names start alike are the columns of one table. Keys are kept as
// strings, and "" is no one.

// What the unit looks for in its own contents.
string NOTECARD = "Agora";
string CONTROLLER = "Agora controller";
string ANY_GOODS = "Agora goods";

float REACH_METRES = 3.0;
float SITTING_METRES = 10.0;
float BESIDE_SPOT_METRES = 0.1;
float ABOVE_METRES = 0.2;
float BENEATH_METRES = 0.05;
list BODY_PARTS = ["right_hand", "left_hand", "hip", "back", "chest", "head"];

// As many as fit in a script's memory.
integer MOST_THINGS = 300;

// How long someone's own script has to bring its NPC back before the unit
// makes one.
float COMEBACK_SECONDS = 15.0;

integer TO_SCRIPTS = -24672001;
integer TO_BODY = -24672002;

// From the notecard.
string service;
string token;
string lastName;
list trustedOwners;
list adoptNames;
list adoptRoles;

// ---- Small tools ----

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

// What the owner has been told since the link last opened.
list complaints;

complain(string trouble)
{
  if (find(complaints, trouble) >= 0) return;
  complaints = [trouble] + llList2List(complaints, 0, 19);
  llOwnerSay(trouble);
}

// ---- JSON ----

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

// ---- Reports ----

// From the service's welcome to the end of the link.
integer linked;
float linkedAt;

// What the next report will hold.
list observations;

observe(string what, string object)
{
  if (linked) observations += [json([what, object])];
}

observeRemoval(string id)
{
  observe("removed", json(["id", quote(id)]));
}

// The avatars that the service knows of, and where it thinks they are.
list avatarIds;
list avatarPoses;

list poseOf(string avatar)
{
  return [
    "id", quote(avatar),
    "position", jsonVector(feetOf(avatar)),
    "headingRadians", jsonNumber(headingOf(rotationOf(avatar)))
  ];
}

// Returns its entity. `more` holds its type, and any other members.
string introduce(string avatar, list more)
{
  list pose = poseOf(avatar);
  if (find(avatarIds, avatar) < 0)
  {
    avatarIds += [avatar];
    avatarPoses += [json(pose)];
  }
  string name = replace(llKey2Name(avatar), " Resident", "");
  vector size = (vector)detail(avatar, OBJECT_SCALE);
  return json(pose + more + ["displayName", quote(name), "size", jsonVector(size)]);
}

// Reports that an avatar has moved or left, if it has.
follow(string avatar)
{
  integer row = find(avatarIds, avatar);
  if (row < 0) return;
  if (llGetAgentSize(avatar) == ZERO_VECTOR)
  {
    avatarIds = without(avatarIds, row);
    avatarPoses = without(avatarPoses, row);
    observeRemoval(avatar);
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
    if (find(avatarIds, visitor) < 0) entities += [introduce(visitor, ["type", quote("ENTITY_TYPE_VISITOR")])];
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

observeChat(string speaker, string text, string volume)
{
  observe("chat", json(["speakerId", quote(speaker), "text", quote(text), "volume", quote(volume)]));
}

observeSun()
{
  observe("sun", json(["hour", jsonNumber(osGetApparentRegionTime() / 3600.0)]));
}

// ---- Other scripts ----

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

// Numbers each request to another script, so that its answer can be matched.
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

// ---- Commands under way ----

// Each waits for a worker, which is a prim, to say that its ticket is done.
// The subject is the character who acts, or the thing that is being placed.
list openIds;
list openActions;
list openSubjects;
list openWorkers;
list openTickets;
list openDeadlines;

// The command that is being started.
string commandId;
string commandAction;
float commandDeadline;

// What a command returns in place of a reason for failing.
string DONE = "";
string UNDER_WAY = "under way";

// Leaves the command that is being started open, and returns its ticket.
integer await(string subject, string worker)
{
  openIds += [commandId];
  openActions += [commandAction];
  openSubjects += [subject];
  openWorkers += [worker];
  openTickets += [(string)(++lastTicket)];
  openDeadlines += [commandDeadline];
  return lastTicket;
}

observeResult(string id, string outcome, list more)
{
  observe("result", json(["commandId", id, "outcome", quote("OUTCOME_" + outcome)] + more));
}

finish(integer row, string outcome, list more)
{
  string worker = at(openWorkers, row);
  if (at(openActions, row) == "walk") follow(llGetOwnerKey(worker));
  observeResult(at(openIds, row), outcome, more);
  openIds = without(openIds, row);
  openActions = without(openActions, row);
  openSubjects = without(openSubjects, row);
  openWorkers = without(openWorkers, row);
  openTickets = without(openTickets, row);
  openDeadlines = without(openDeadlines, row);
}

stop(integer row, string outcome)
{
  order(at(openWorkers, row), ["cancel", at(openTickets, row)]);
  finish(row, outcome, []);
}

// Finds a character's command of one sort, or of any if `action` is "".
integer findOpen(string character, string action)
{
  integer row;
  for (row = 0; row < count(openIds); ++row)
  {
    if (at(openSubjects, row) == character)
    {
      if (action == "" || at(openActions, row) == action) return row;
    }
  }
  return -1;
}

cancelAll(string character, string action)
{
  integer row;
  while ((row = findOpen(character, action)) >= 0) stop(row, "CANCELLED");
}

stopOverdue()
{
  integer row = count(openIds);
  while (--row >= 0)
  {
    if (now() > llList2Float(openDeadlines, row)) stop(row, "TIMED_OUT");
  }
}

// ---- Things ----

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

// A builder's objects that were used up. They wait overhead for the next start.
list spentIds;

// The things whose boxes the service has yet to get.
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

// Only a whole object of the unit's own owner takes its orders.
integer isPortable(integer thing)
{
  string id = at(thingIds, thing);
  return llSubStringIndex(at(thingDescriptions, thing), "|+portable") >= 0
    && llGetOwnerKey(id) == llGetOwner()
    && detail(id, OBJECT_ROOT) == id
    && !(integer)detail(id, OBJECT_PHYSICS);
}

integer isDoor(string id)
{
  integer thing = find(thingIds, id);
  return thing >= 0 && llSubStringIndex(at(thingDescriptions, thing), "|+mark,door") >= 0;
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

  integer isOpenDoor = isDoor(id) && (integer)detail(id, OBJECT_PHANTOM);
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
    "kind", quote(kindOf(thing)),
    "name", quote(trim(llUnescapeURL(at(fields, 2)))),
    "displayName", quote(llKey2Name(id)),
    "position", jsonVector(centre),
    "headingRadians", jsonNumber(heading),
    "size", jsonVector(size)
  ]);
}

string lookOf(string id)
{
  list watched = [OBJECT_NAME, OBJECT_POS, OBJECT_ROT, OBJECT_SCALE, OBJECT_PRIM_COUNT, OBJECT_PHANTOM];
  return (string)llHash(llList2CSV(llGetObjectDetails(id, watched)));
}

surveyLater(string id)
{
  if (find(unsurveyedIds, id) < 0) unsurveyedIds += [id];
}

observeThing(integer thing)
{
  string id = at(thingIds, thing);
  thingLooks = with(thingLooks, thing, [lookOf(id)]);
  if (linked) observe("entity", entityOf(thing));
  if (!isPortable(thing)) surveyLater(id);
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

// Orders a thing to stand with the middle of its underside at a point, turned
// by some radians. With ticket 0, no one waits for it.
place(string id, integer ticket, vector underside, float radians)
{
  vector position = underside + (positionOf(id) - undersideOf(id)) * facing(radians);
  order(id, ["place", ticket, position, rotationOf(id) * facing(radians)]);
}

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

// Takes what stands on a thing along with it, or lets it fall if that is gone.
shiftLoad(integer thing)
{
  string id = at(thingIds, thing);
  list was = split(at(thingStances, thing), "|");
  integer row = count(thingIds);
  while (count(was) == 3 && --row >= 0)
  {
    string load = at(thingIds, row);
    vector point = undersideOf(load);
    float best = fit(thing, point);

    // One that has moved by itself was moved by the builder.
    integer follows = best < NO_FIT && isPortable(row) && lookOf(load) == at(thingLooks, row);
    integer other = count(thingIds);
    while (follows && --other >= 0) follows = fit(other, point) >= best;
    if (follows && !exists(id))
    {
      vector ground = <point.x, point.y, llGround(point - llGetPos())>;
      list hit = llCastRay(point - <0.0, 0.0, 0.02>, ground, [RC_REJECT_TYPES, RC_REJECT_AGENTS | RC_REJECT_LAND]);
      if (count(hit) > 1) ground = llList2Vector(hit, 1);
      place(load, 0, ground, 0.0);
    }
    else if (follows && (best == 0.0 || llVecDist((vector)at(was, 1), llList2Vector(boxOf(id), 1)) < 0.01))
    {
      float radians = headingOf(rotationOf(id)) - (float)at(was, 2);
      place(load, 0, undersideOf(id) + (point - (vector)at(was, 0)) * facing(radians), radians);
    }
  }
}

removeThing(integer thing)
{
  string id = at(thingIds, thing);
  if (!exists(id)) shiftLoad(thing);
  if (llSubStringIndex(at(thingDescriptions, thing), "|+portable") < 0) surveyLater(id);
  letGo(thing);
  thingIds = without(thingIds, thing);
  thingDescriptions = without(thingDescriptions, thing);
  thingLooks = without(thingLooks, thing);
  thingStances = without(thingStances, thing);
  thingHolders = without(thingHolders, thing);
  thingCopies = without(thingCopies, thing);
  observeRemoval(id);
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

onDescription(string id, string description)
{
  // Fresh goods first describe their model. They may get their mark at any
  // moment, so the check for its absence must come first.
  if (detail(id, OBJECT_REZZER_KEY) == (string)llGetKey() && !isGoods(id)) return;
  integer thing = find(thingIds, id);
  if (thing >= 0 && (description == at(thingDescriptions, thing) || isGoods(id))) return;
  if (!counts(id) || find(spentIds, id) >= 0) return;
  if (!isWellFormed(description))
  {
    complain("Ignoring \"" + llKey2Name(id) + "\": its KIND, NAME and spots must each be one word.");
  }
  else if (thing >= 0)
  {
    thingDescriptions = with(thingDescriptions, thing, [description]);
    if (find(openSubjects, id) < 0) observeThing(thing);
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
    else if (at(thingHolders, nextThing) == "" && find(openSubjects, id) < 0)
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

// ---- The cast ----

// Where an NPC came from: this unit, another script whose NPC has a name in the
// scenario's cast, or one that the notecard or its own controller offered.
string MADE = "made";
string FOUND = "found";
string ADOPTED = "adopted";

// The NPC is "" while its own script is given time to bring it back. The
// controller is "" until it is ready, and is next seen to at the time due.
list castCharacters;
list castNames;
list castRoles;
list castOrigins;
list castNpcs;
list castControllers;
list castDue;

// NPCs and the animations that they were told to play, joined by "|".
list animations;

// Whether the controllers have yet to learn who else has ears.
integer castChanged;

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
  return count(castNpcs) - 1;
}

removeMember(integer member)
{
  castCharacters = without(castCharacters, member);
  castNames = without(castNames, member);
  castRoles = without(castRoles, member);
  castOrigins = without(castOrigins, member);
  castNpcs = without(castNpcs, member);
  castControllers = without(castControllers, member);
  castDue = without(castDue, member);
}

// Gives a member an NPC, which has some seconds to show that it already wears
// a controller.
embody(integer member, string npc, float seconds)
{
  castNpcs = with(castNpcs, member, [npc]);
  castDue = with(castDue, member, [now() + seconds]);
  osNpcSayTo(npc, npc, TO_SCRIPTS, "announce");

  // It may still wear copies from before this script was reset.
  osNpcSayTo(npc, npc, TO_SCRIPTS, "vanish");
}

// Parts a member from its NPC, which leaves behind what it holds.
disembody(integer member)
{
  string npc = at(castNpcs, member);
  integer thing;
  while ((thing = find(thingHolders, npc)) >= 0)
  {
    letGo(thing);
    observeThing(thing);
    if (exists(npc)) place(at(thingIds, thing), 0, feetOf(npc), 0.0);
  }
  cancelAll(at(castCharacters, member), "");
  if (at(castOrigins, member) == MADE) osNpcRemove(npc);
  integer row = find(avatarIds, npc);
  if (row >= 0)
  {
    avatarIds = without(avatarIds, row);
    avatarPoses = without(avatarPoses, row);
    observeRemoval(npc);
  }
  order(at(castControllers, member), ["hear"]);
  castNpcs = with(castNpcs, member, [""]);
  castControllers = with(castControllers, member, [""]);
  castDue = with(castDue, member, [now() + COMEBACK_SECONDS]);
  castChanged = TRUE;
}

string introduceMember(integer member)
{
  list more = ["type", quote("ENTITY_TYPE_NPC"), "name", quote(at(castCharacters, member))];
  if (at(castOrigins, member) == ADOPTED)
  {
    more += ["adopted", "true", "kind", quote(at(castRoles, member))];
  }
  return introduce(at(castNpcs, member), more);
}

// Offers an NPC to the service. Without a character, its name makes one.
adopt(string npc, string character, string role)
{
  string name = llKey2Name(npc);
  if (character == "") character = replace(replace(name, " Resident", ""), " ", "_");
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

  integer isDue = now() >= llList2Float(castDue, member);
  if (theirs != "")
  {
    if (origin == MADE) castOrigins = with(castOrigins, member, [FOUND]);
    embody(member, theirs, 1.0);
  }
  else if (npc == "")
  {
    if (origin == FOUND && !isDue) return;
    cancelAll(at(castCharacters, member), "spawn");
    removeMember(member);
  }
  else if (isDue && !exists(at(castControllers, member)) && hasObject(CONTROLLER))
  {
    castDue = with(castDue, member, [now() + 30.0]);
    rezLater(CONTROLLER, ++lastTicket, ["controller", npc]);
  }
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
  for (i = 0; i < count(adoptNames); ++i)
  {
    string npc = findNamesake(at(adoptNames, i));
    if (npc != "") adopt(npc, replace(at(adoptNames, i), " ", "_"), at(adoptRoles, i));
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
  cancelAll(at(castCharacters, member), "walk");
  cancelAll(at(castCharacters, member), "custom");
  castControllers = with(castControllers, member, [controller]);
  castChanged = TRUE;

  // The controller remembers whose making its NPC is, should this script be reset.
  string origin = at(castOrigins, member);
  if (origin == MADE) order(controller, [MADE]);
  else if (origin == FOUND && detail(controller, OBJECT_DESC) == MADE) castOrigins = with(castOrigins, member, [MADE]);
  observe("entity", introduceMember(member));

  integer row;
  while ((row = findOpen(at(castCharacters, member), "spawn")) >= 0)
  {
    finish(row, "DONE", ["entityId", quote(npc)]);
  }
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
  observeChat(speaker, text, volume);
}

// ---- Commands ----
//
// Each takes the fields that proto/agora/v1/command.proto gives it, as JSON,
// and returns DONE, UNDER_WAY or the reason why it failed.

// What a command that is done at once has created.
string createdId;

// Sends a controller an order that may be longer than a line of chat.
orderAtLength(string controller, list fields)
{
  string message = join(fields, "|");
  string last = "";
  for (; llStringLength(message) > 1000; message = llDeleteSubString(message, 0, 999))
  {
    order(controller, ["more", llGetSubString(message, 0, 999)]);
    last = "last|";
  }
  order(controller, [last + message]);
}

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

string spawn(string character, string fields)
{
  integer member = findMember(character);
  if (member >= 0) checkMember(member);
  member = findMember(character);
  if (member < 0)
  {
    string name = trim(read(fields, "displayName"));
    if (name == "") name = character;
    string appearance = appearanceFor(character, read(fields, "role"));
    string npc = findNamesake(name);
    if (npc != "") embody(addMember(character, name, "", FOUND), npc, 1.0);
    else if (appearance == "" && !hasObject(CONTROLLER)) return "the unit holds no \"" + CONTROLLER + "\"";
    else
    {
      vector feet = toVector(read(fields, "position"));
      if (feet != withinRegion(feet)) return "position is outside the region";
      npc = createNpc(name, appearance, feet);
      if (npc == NULL_KEY)
      {
        complain("The region has no room for more NPCs. Visitors count toward its limit, which is usually 40.");
        return "the region has no room for another NPC";
      }
      osNpcSetRot(npc, facing((float)read(fields, "headingRadians")));
      embody(addMember(character, name, "", MADE), npc, 5.0 * (appearance != ""));
    }
    member = findMember(character);
    checkMember(member);
  }
  if (at(castControllers, member) != "")
  {
    createdId = at(castNpcs, member);
    return DONE;
  }
  await(at(castCharacters, member), "");
  return UNDER_WAY;
}

string GROUND_SIT = "sit_ground_constrained";

stand(string npc)
{
  osNpcStopAnimation(npc, GROUND_SIT);
  if (llGetAgentInfo(npc) & AGENT_ON_OBJECT) osNpcStand(npc);
}

string walk(string character, string npc, string controller, string fields)
{
  cancelAll(character, "walk");
  stand(npc);
  list message = ["walk", await(character, controller), (float)read(fields, "metresPerSecond")];
  list path = llJson2List(read(fields, "path"));
  integer i;
  for (i = 0; i < count(path); ++i)
  {
    vector corner = toVector(at(path, i));
    message += [llRound(corner.x * 100.0), llRound(corner.y * 100.0)];
  }
  orderAtLength(controller, message);
  return UNDER_WAY;
}

string face(string npc, vector target)
{
  // A seat decides which way its sitter faces.
  if (llGetAgentInfo(npc) & AGENT_ON_OBJECT) return DONE;
  vector way = target - positionOf(npc);
  if (groundDistance(way, ZERO_VECTOR) > 0.01) osNpcSetRot(npc, facing(llAtan2(way.y, way.x)));
  return DONE;
}

string animate(string npc, string name, integer isStop)
{
  // One that has played to its end is still listed, and would not play again.
  osNpcStopAnimation(npc, name);
  integer row = find(animations, npc + "|" + name);
  if (row >= 0) animations = without(animations, row);
  if (isStop) return DONE;

  integer playing = count(llGetAnimationList(npc));
  osNpcPlayAnimation(npc, name);
  if (count(llGetAnimationList(npc)) == playing)
  {
    return "neither the unit nor the simulator has an animation named " + name;
  }
  animations += [npc + "|" + name];
  return DONE;
}

stopAnimations()
{
  for (; animations != []; animations = without(animations, 0))
  {
    list both = split(at(animations, 0), "|");
    osNpcStopAnimation(at(both, 0), at(both, 1));
  }
}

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
  observeChat(npc, text, volume);
  return DONE;
}

// How far the nearest side of an object is from an NPC, on the map.
float gapTo(string id, string npc)
{
  list box = boxOf(id);
  vector gap = absolute((positionOf(npc) - llList2Vector(box, 0)) / facing(headingOf(rotationOf(id))));
  gap -= llList2Vector(box, 1) / 2.0;
  return llVecMag(<gap.x * (gap.x > 0.0), gap.y * (gap.y > 0.0), 0.0>);
}

string sit(string character, string npc, string seat)
{
  if (seat != "" && !exists(seat)) return "the region has no object " + seat;
  if (seat != "" && gapTo(seat, npc) > SITTING_METRES) return llKey2Name(seat) + " is too far away to sit on";
  cancelAll(character, "walk");
  stand(npc);
  if (seat == "")
  {
    osNpcPlayAnimation(npc, GROUND_SIT);
    return DONE;
  }
  osNpcSit(npc, seat, OS_NPC_SIT_NOW);
  if (llGetAgentInfo(npc) & AGENT_ON_OBJECT) return DONE;
  return "there is no place to sit on " + llKey2Name(seat);
}

string custom(string character, string controller, string fields)
{
  list message = ["do", await(character, controller), llEscapeURL(read(fields, "name"))];
  list arguments = llJson2List(read(fields, "arguments"));
  integer i;
  for (i = 0; i < count(arguments); ++i) message += [llEscapeURL(at(arguments, i))];
  orderAtLength(controller, message);
  return UNDER_WAY;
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
  if (at(thingHolders, thing) != "" || find(openSubjects, id) >= 0) return llKey2Name(id) + " is taken";
  if (gapTo(id, npc) > REACH_METRES) return llKey2Name(id) + " is out of reach";

  vector underside = undersideOf(id);
  if (isLifted(id)) underside -= LIFT;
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
  place(id, await(id, id), underside, radians);
  return UNDER_WAY;
}

// `verb` is putDown or give, which are for things that the NPC holds.
string handleHeld(string verb, string npc, integer thing, string fields)
{
  string id = at(thingIds, thing);
  if (at(thingHolders, thing) != npc) return llKey2Name(npc) + " does not hold " + llKey2Name(id);
  if (verb == "putDown")
  {
    place(id, await(id, id), toVector(read(fields, "position")), 0.0);
    return UNDER_WAY;
  }
  string receiver = read(fields, "receiver");
  integer member = findMember(receiver);
  if (member < 0 || at(castControllers, member) == "") return receiver + " has no NPC";
  string other = at(castNpcs, member);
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
  if (isGoods(id)) order(id, ["vanish"]);
  else if (!isLifted(id)) place(id, 0, undersideOf(id) + LIFT, 0.0);
  spentIds += [id];
  removeThing(thing);
  return DONE;
}

string handle(string verb, string npc, string fields)
{
  string id = read(fields, "objectId");
  integer thing = find(thingIds, id);
  if (thing < 0) return "the region has no object " + id;
  if (!isPortable(thing)) return llKey2Name(id) + " is not portable";
  if (verb == "useUp") return useUp(npc, thing);
  if (verb == "putDown" || verb == "give") return handleHeld(verb, npc, thing, fields);
  return handleFree(verb, npc, thing, fields);
}

string make(string npc, string fields)
{
  if (read(fields, "position") == "" && (npc == "" || !pointOf(fields))) return NO_PART;
  if (count(thingIds) >= MOST_THINGS) return "the unit can keep track of no more objects";
  string item = itemFor(read(fields, "kind"));
  if (item == "") return NO_GOODS;
  rezLater(item, await("", ""), ["goods", npc, llEscapeURL(fields)]);
  return UNDER_WAY;
}

// The second half of make(). It is done when the new thing is in its place.
onGoodsRezzed(string id, string ticket, string npc, string fields)
{
  integer row = find(openTickets, ticket);
  if (row < 0)
  {
    order(id, ["vanish"]);
    return;
  }
  openSubjects = with(openSubjects, row, [id]);
  openWorkers = with(openWorkers, row, [id]);

  string kind = read(fields, "kind");
  string name = read(fields, "displayName");
  if (name == "") name = kind;
  integer thing = addThing(id, "object|" + llEscapeURL(kind) + "||+portable");
  vector underside = toVector(read(fields, "position"));
  if (pointOf(fields) && find(castNpcs, npc) >= 0)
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

// Starts a command of a character who has an NPC and a controller.
string act(string verb, integer member, string fields)
{
  string character = at(castCharacters, member);
  string npc = at(castNpcs, member);
  string controller = at(castControllers, member);
  if (verb == "walk") return walk(character, npc, controller, fields);
  if (verb == "face") return face(npc, toVector(read(fields, "target")));
  if (verb == "animate") return animate(npc, read(fields, "name"), read(fields, "stop") == JSON_TRUE);
  if (verb == "say") return say(npc, read(fields, "text"), read(fields, "volume"));
  if (verb == "sit") return sit(character, npc, read(fields, "objectId"));
  if (verb == "custom") return custom(character, controller, fields);
  if (verb == "make") return make(npc, fields);
  if (verb == "stand")
  {
    stand(npc);
    return DONE;
  }
  if (verb == "touch")
  {
    string id = read(fields, "objectId");
    if (!exists(id)) return "the region has no object " + id;
    osNpcTouch(npc, id, LINK_THIS);
    return DONE;
  }
  list handling = ["take", "putDown", "give", "useUp", "moveObject", "turnObject"];
  if (find(handling, verb) >= 0) return handle(verb, npc, fields);
  return "the Interface Unit cannot carry out " + verb;
}

string begin(string verb, string character, string fields)
{
  if (verb == "spawn") return spawn(character, fields);
  if (verb == "cancel")
  {
    // A thing that is on its way cannot be called back.
    integer row = find(openIds, read(fields, "commandId"));
    if (row >= 0 && find(["walk", "custom"], at(openActions, row)) >= 0) stop(row, "CANCELLED");
    return DONE;
  }
  if (character == "" && verb == "make") return make("", fields);
  if (character == "" && verb == "useUp") return handle(verb, "", fields);

  integer member = findMember(character);
  if (verb == "despawn")
  {
    if (member < 0) return DONE;
    if (at(castNpcs, member) != "") disembody(member);
    removeMember(member);
    return DONE;
  }
  if (member < 0 || at(castControllers, member) == "") return character + " has no NPC";
  string outcome = act(verb, member, fields);
  if (find(["face", "sit", "stand"], verb) >= 0) follow(at(castNpcs, member));
  return outcome;
}

float lastCommandId;

obey(string command)
{
  commandId = read(command, "id");
  if ((float)commandId <= lastCommandId) return;
  lastCommandId = (float)commandId;
  float seconds = (float)read(command, "timeoutSeconds");
  if (seconds <= 0.0) seconds = 600.0;
  commandDeadline = now() + seconds;

  // The action is a command's one member that is an object.
  list members = llJson2List(command);
  integer i = 1;
  while (i < count(members) && !startsWith(at(members, i), "{")) i += 2;
  commandAction = at(members, i - 1);

  createdId = "";
  string outcome = begin(commandAction, read(command, "character"), at(members, i));
  if (outcome == UNDER_WAY) return;
  if (outcome != DONE) observeResult(commandId, "FAILED", ["reason", quote(outcome)]);
  else if (createdId != "") observeResult(commandId, "DONE", ["entityId", quote(createdId)]);
  else observeResult(commandId, "DONE", []);
}

// A controller or an object says that a ticket is done, or why it is not.
onAnswer(string worker, string ticket, integer isDone, string reason)
{
  integer row = find(openTickets, ticket);
  integer thing = find(thingIds, worker);

  // A load that has followed its table may have to follow it again.
  if (ticket == "0" && thing >= 0 && find(openSubjects, worker) < 0 && !isLifted(worker)) observeThing(thing);
  if (row < 0 || at(openWorkers, row) != worker) return;
  if (!isDone)
  {
    if (reason == "") reason = "its script gave no reason";
    finish(row, "FAILED", ["reason", quote(reason)]);
    return;
  }
  list more = [];
  if (thing >= 0)
  {
    string action = at(openActions, row);
    if (action == "putDown") letGo(thing);
    if (action == "make") more = ["entityId", quote(worker)];
    observeThing(thing);
  }
  finish(row, "DONE", more);
}

onRezzed(string id, string ticket)
{
  integer row = find(rezTickets, ticket);
  if (row < 0 || detail(id, OBJECT_REZZER_KEY) != (string)llGetKey()) return;
  list purpose = split(at(rezPurposes, row), "|");
  forgetRez(row);
  string use = at(purpose, 0);
  if (use == "controller") order(id, ["wear", at(purpose, 1)]);
  else if (use == "copy") onCopyRezzed(id, ticket, (integer)at(purpose, 1));
  else onGoodsRezzed(id, ticket, at(purpose, 1), llUnescapeURL(at(purpose, 2)));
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
  if (verb == "object" || verb == "location") onDescription(prim, message);
  else if (verb == "done" || verb == "failed") onAnswer(prim, first, verb == "done", second);
  else if (verb == "ready") onReady(prim, first, second);
  else if (verb == "rezzed") onRezzed(prim, first);
  else if (find(castControllers, prim) >= 0)
  {
    if (verb == "heard") onHeard(prim, first, second);
    else if (verb == "more" || verb == "last") onControllerSpeech(prim, verb, llDeleteSubString(message, 0, 4));
  }
  else if (verb == "signal" || verb == "clear")
  {
    if (counts(prim)) observe("signal", json(["fact", quote(first), "holds", at(["false", "true"], verb == "signal")]));
  }
  else if (verb == "touched" && find(thingIds, prim) >= 0)
  {
    if (locateVisitor(first)) observe("touched", json(["toucherId", quote(first), "entityId", quote(prim)]));
  }
}

// ---- The survey ----

// The ground is sampled this many times each way: every 2 m in a region of 256.
integer SAMPLES = 129;

integer nextRow;
integer surveyIsComplete;

string heightRow(integer index)
{
  vector step = osGetRegionSize() / (SAMPLES - 1);
  vector offset = <0.0, step.y * index, 0.0> - llGetPos();
  list heights = [];
  integer i;
  for (i = 0; i < SAMPLES; ++i) heights += [llRound(llGround(offset + <step.x * i, 0.0, 0.0>) * 100.0)];
  return json(["index", index, "centimetres", jsonArray(heights)]);
}

string boxOfPrim(string prim)
{
  vector half = (vector)detail(prim, OBJECT_SCALE) / 2.0;
  rotation turn = rotationOf(prim);
  return json([
    "centre", jsonVector(positionOf(prim)),
    "forward", jsonVector(llRot2Fwd(turn) * half.x),
    "left", jsonVector(llRot2Left(turn) * half.y),
    "up", jsonVector(llRot2Up(turn) * half.z)
  ]);
}

// The boxes of the prims that a thing stands for, unless one walks through it.
list boxesOf(string id)
{
  integer thing = find(thingIds, id);
  if (thing < 0 || (integer)detail(id, OBJECT_PHANTOM) || (integer)detail(id, OBJECT_PHYSICS)) return [];
  string description = at(thingDescriptions, thing);
  if (startsWith(description, "location") || isDoor(id)) return [];
  if (detail(id, OBJECT_ROOT) != id) return [boxOfPrim(id)];

  list boxes = [];
  integer link = (integer)detail(id, OBJECT_PRIM_COUNT);
  if (link > 256) link = 256;
  list unsolid = split(at(split(at(split(description, "|+unsolid,"), 1), "|"), 0), ",");
  for (; link > 0; --link)
  {
    string prim = llGetObjectLinkKey(id, link);
    if (find(unsolid, (string)link) < 0 && !isDoor(prim)) boxes += [boxOfPrim(prim)];
  }
  return boxes;
}

integer hasSurveying()
{
  return nextRow < SAMPLES || unsurveyedIds != [] || !surveyIsComplete;
}

// The next part. It is kept small, so that chat never waits long behind it.
string surveyPart()
{
  list parts = [];
  if (nextRow < SAMPLES)
  {
    while (nextRow < SAMPLES && count(parts) < 43) parts += [heightRow(nextRow++)];
    return json(["rows", jsonArray(parts)]);
  }
  integer prims;
  for (prims = 0; prims < 200 && unsurveyedIds != []; unsurveyedIds = without(unsurveyedIds, 0))
  {
    string id = at(unsurveyedIds, 0);
    list boxes = boxesOf(id);
    prims += 1 + count(boxes);
    parts += [json(["id", quote(id), "displayName", quote(llKey2Name(id)), "boxes", jsonArray(boxes)])];
  }
  surveyIsComplete = unsurveyedIds == [];
  list members = ["solids", jsonArray(parts)];
  if (surveyIsComplete) members += ["complete", "true", "waterLevel", jsonNumber(llWater(ZERO_VECTOR))];
  return json(members);
}

// ---- The link ----
//
// proto/agora/v1/unit.proto gives the rules.

// The simulator allows an object one request a second.
float POST_SECONDS = 1.02;
float SILENCE_SECONDS = 8.0;
float REDIAL_SECONDS = 3.0;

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

key request;
string lastFailure;
float postedAt;
float pushedAt;
float answeredAt;
float followedAt;
float dialAt;

closeLink()
{
  linked = FALSE;
  linkId = "";
  outbox = [];
  observations = [];
  while (openIds != []) stop(0, "CANCELLED");
  stopAnimations();
}

loseLink(string trouble)
{
  complain(trouble + " Trying again.");
  llSetText("Agora: not linked", <1.0, 0.3, 0.3>, 1.0);
  closeLink();
  dialAt = now() + REDIAL_SECONDS;
}

dial()
{
  linkId = llGenerateKey();
  taken = reports = received = 0;
  lastCommandId = 0.0;
  inbox = "";
  lastFailure = "no answer";
  answeredAt = now();

  list can = ["WALK", "ANIMATE", "SPEAK", "SIT", "HOLD", "TOUCH", "MAKE", "CUSTOM", "ARRANGE"];
  outbox = [json(["hello", json([
    "protocolVersion", 1,
    "region", quote(llGetRegionName()),
    "sendsGeometry", "true",
    "regionSize", jsonVector(osGetRegionSize()),
    "body", quote("Interface Unit on " + trim(llGetEnv("sim_version"))),
    "capabilities", "[\"CAPABILITY_" + join(can, "\",\"CAPABILITY_") + "\"]"
  ])])];
}

string snapshot()
{
  avatarIds = [];
  avatarPoses = [];
  list entities = newVisitors();
  integer i;
  for (i = 0; i < count(castNpcs); ++i)
  {
    if (exists(at(castControllers, i))) entities += [introduceMember(i)];
  }
  unsurveyedIds = [];
  for (i = 0; i < count(thingIds); ++i)
  {
    entities += [entityOf(i)];
    if (!isPortable(i)) unsurveyedIds += llList2List(thingIds, i, i);
  }
  return "{\"entities\":" + jsonArray(entities) + "}";
}

onWelcome(string scenario)
{
  linked = TRUE;
  linkedAt = now();
  complaints = [];
  llOwnerSay("Linked to " + service + ", which runs \"" + scenario + "\".");
  llSetText("", ZERO_VECTOR, 0.0);
  if (!hasObject(CONTROLLER))
  {
    complain("The unit needs an object named \"" + CONTROLLER + "\" that holds npc_controller.lsl.");
  }
  observe("snapshot", snapshot());
  observeSun();
  nextRow = 0;
  surveyIsComplete = FALSE;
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
    if (linked) obey(entry);
    else onWelcome(read(read(entry, "welcome"), "scenario"));
  }
  return TRUE;
}

// All that the service has yet to hear, for a post or for the answer to a push.
string batch()
{
  integer isCaughtUp = outbox == [];
  if (linked && now() > followedAt + 0.5)
  {
    followedAt = now();
    greetVisitors();
    integer i = count(avatarIds);
    while (--i >= 0) follow(at(avatarIds, i));
  }
  if (observations != [])
  {
    string start = "{\"report\":{\"sequence\":" + (string)(++reports);
    outbox += [start + ",\"observations\":" + jsonArray(observations) + "}}"];
    observations = [];
  }
  if (linked && isCaughtUp && hasSurveying()) outbox += [json(["survey", surveyPart()])];
  string heading = json(["link", quote(linkId), "url", quote(pushUrl), "received", received, "first", taken]);
  return llGetSubString(heading, 0, -2) + ",\"messages\":" + jsonArray(outbox) + "}";
}

// While pushes come, their answers carry the routine news. That leaves the one
// post a second free for what should not wait.
postIfDue()
{
  if (linkId == "" || now() < postedAt + POST_SECONDS) return;
  if (linked && observations == [] && !hasSurveying() && now() < pushedAt + 1.5) return;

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

onReply(integer status, string body)
{
  request = NULL_KEY;
  if (linkId == "" || (status == 200 && receive(body))) return;
  string reason = read(body, "message");
  if (status == 401 || status == 403) loseLink("The service does not accept the token in the notecard.");
  else if (reason != "" && status != 429) loseLink("The service at " + service + " says: " + reason + ".");
  else if (status == 0 || status == 499) lastFailure = "no answer";
  else lastFailure = "status " + (string)status + " from something that is not the service";
}

keepLink()
{
  if (linkId == "" && now() >= dialAt) dial();
  else if (linkId != "" && now() > answeredAt + SILENCE_SECONDS)
  {
    // These go into a request's headers.
    if (osRegexIsMatch(llGetObjectName() + llGetRegionName() + llKey2Name(llGetOwner()) + token, "[^ -~]"))
    {
      lastFailure = "the token and the names of this unit, its owner and the region must be plain ASCII";
    }
    loseLink("Cannot reach the service at " + service + ": " + lastFailure + ".");
    dial();
  }
  postIfDue();
}

// ---- The notecard ----

// The version that was read, and the line that is being read.
key notecardVersion;
key notecardQuery;
integer notecardLine;

integer ticks;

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
  trustedOwners = adoptNames = adoptRoles = [];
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
  else if (name == "adopt")
  {
    list both = split(value, ",");
    adoptNames += [trim(at(both, 0))];
    adoptRoles += [trim(at(both, 1))];
  }
  else return "expected service, token, adopt, trust or last_name, not " + name;
  return "";
}

// Runs with good settings, and again after each restart of the region.
start()
{
  closeLink();
  request = NULL_KEY;
  complaints = [];
  spentIds = [];
  llReleaseURL(pushUrl);
  pushUrl = "";
  llRequestURL();
  llSetText("Agora: linking", <1.0, 1.0, 0.3>, 1.0);

  // Time enough to call the roll.
  dialAt = now() + 5.0;
  rollCalls = 0;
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
  osNpcSay(npc, TO_SCRIPTS, "");
  osNpcWhisper(npc, TO_SCRIPTS, "");
  osNpcShout(npc, TO_SCRIPTS, "");
  osNpcSayTo(npc, npc, TO_SCRIPTS, "");
  osNpcPlayAnimation(npc, GROUND_SIT);
  osNpcStopAnimation(npc, GROUND_SIT);
  osNpcSit(NULL_KEY, NULL_KEY, OS_NPC_SIT_NOW);
  osNpcStand(NULL_KEY);
  osNpcTouch(npc, NULL_KEY, LINK_THIS);
  osNpcRemove(npc);
  llOwnerSay("The OSSL rights are in order.");
}

// What is done each second, and less often.
float choresAt;

doChores()
{
  pastSeconds += llGetAndResetTime();
  choresAt = now() + 1.0;
  checkCast();
  if (++ticks % 4 == 0) callTheRoll();
  if (ticks % 4 == 1) callTheNpcs();
  if (ticks % 60 == 0) observeSun();
  if (ticks % 600 == 0)
  {
    // Someone may have reshaped the land.
    nextRow = 0;
    surveyIsComplete = FALSE;
  }

  // Goods that were used up have gone for good.
  if (spentIds != [] && !exists(at(spentIds, 0))) spentIds = without(spentIds, 0);
  else if (spentIds != []) spentIds = without(spentIds, 0) + llList2List(spentIds, 0, 0);
}

default
{
  state_entry()
  {
    checkRights();
    llListen(TO_BODY, "", NULL_KEY, "");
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
    if (rollCalls < 16) callTheRoll();
    if (now() >= choresAt) doChores();
    stopOverdue();
    checkThings();
    keepLink();
    rezNext();
  }

  listen(integer channel, string name, key speaker, string message)
  {
    onMessage(speaker, message);
    postIfDue();
  }

  http_response(key id, integer status, list metadata, string body)
  {
    if (id == request) onReply(status, body);
  }

  http_request(key id, string method, string body)
  {
    if (method == URL_REQUEST_GRANTED) pushUrl = body;
    else if (method == URL_REQUEST_DENIED) complain("NPCs will be slow, since the unit gets no URL: " + body);
    else if (receive(body))
    {
      pushedAt = now();
      llHTTPResponse(id, 200, batch());
    }
    else llHTTPResponse(id, 404, "");
  }
}
