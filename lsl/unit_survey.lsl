// Part of the Agora Interface Unit: see interface_unit.lsl. It measures the
// ground and the marked objects, of which the service makes its paths.
// proto/agora/v1/unit.proto describes what it sends.

// The ground is sampled this many times each way: every 2 m in a region of 256.
integer SAMPLES = 129;

// Someone may have reshaped the land by then.
float RESURVEY_SECONDS = 600.0;

// A door that has moved less than this is taken to have opened.
float SWING_METRES = 3.0;

integer BETWEEN_SCRIPTS = -24672003;

// ---- Small tools -----------------------------------------------------------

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

string replace(string text, string old, string fresh)
{
    return join(split(text, old), fresh);
}

// "" if there is no such object or avatar.
string detail(string id, integer which)
{
    return at(llGetObjectDetails(id, [which]), 0);
}

vector positionOf(string id)
{
    return llList2Vector(llGetObjectDetails(id, [OBJECT_POS]), 0);
}

rotation rotationOf(string id)
{
    return llList2Rot(llGetObjectDetails(id, [OBJECT_ROT]), 0);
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

// To the unit's other scripts. interface_unit.lsl lists the topics.
post(string topic, string text)
{
    llMessageLinked(LINK_THIS, BETWEEN_SCRIPTS, text, topic);
}

// ---- What is there ---------------------------------------------------------

// The objects that are in the way, each with the numbers of its links that are not.
list solidIds;
list solidGaps;

// Each door as it was first seen, which is taken to be shut.
list doorIds;
list doorPositions;
list doorScales;
list doorBoxes;

// The objects whose boxes the service has yet to get.
list unsurveyedIds;

surveyLater(string id)
{
    if (find(unsurveyedIds, id) < 0) unsurveyedIds += [id];
}

// The members of a SolidBox.
list boxAt(vector centre, vector size, rotation turn)
{
    return [
        "centre", jsonVector(centre),
        "forward", jsonVector(llRot2Fwd(turn) * size.x / 2.0),
        "left", jsonVector(llRot2Left(turn) * size.y / 2.0),
        "up", jsonVector(llRot2Up(turn) * size.z / 2.0)
    ];
}

// A root prim stands for its whole linkset.
string leafOf(string door)
{
    if (detail(door, OBJECT_ROOT) != door) return json(boxAt(positionOf(door), (vector)detail(door, OBJECT_SCALE), rotationOf(door)));
    list corners = llGetBoundingBox(door);
    vector low = llList2Vector(corners, 0);
    vector size = llList2Vector(corners, 1) - low;
    return json(boxAt(positionOf(door) + (low + size / 2.0) * rotationOf(door), size, rotationOf(door)));
}

// FALSE if it was known already, or is not a door and was none.
integer noteDoor(string id, integer isDoor)
{
    integer row = find(doorIds, id);
    if (row >= 0)
    {
        integer isNear = llVecDist(positionOf(id), llList2Vector(doorPositions, row)) < SWING_METRES;
        if (isDoor && isNear && detail(id, OBJECT_SCALE) == at(doorScales, row)) return FALSE;
        doorIds = without(doorIds, row);
        doorPositions = without(doorPositions, row);
        doorScales = without(doorScales, row);
        doorBoxes = without(doorBoxes, row);
    }
    if (!isDoor) return row >= 0;
    doorIds += [id];
    doorPositions += [positionOf(id)];
    doorScales += [detail(id, OBJECT_SCALE)];
    doorBoxes += [leafOf(id)];
    return TRUE;
}

// Takes lines of "ID|SORT|UNSOLID LINKS" from unit_things.lsl.
onSolids(string text)
{
    list lines = llParseString2List(text, ["\n"], []);
    integer i;
    for (i = 0; i < count(lines); ++i)
    {
        list fields = split(at(lines, i), "|");
        string id = at(fields, 0);
        integer row = find(solidIds, id);
        if (row >= 0)
        {
            solidIds = without(solidIds, row);
            solidGaps = without(solidGaps, row);
        }
        if (at(fields, 1) == "solid")
        {
            solidIds += [id];
            solidGaps += [at(fields, 2)];
        }
        integer isNewDoor = noteDoor(id, at(fields, 1) == "door");
        if (isNewDoor || row >= 0 || at(fields, 1) == "solid") surveyLater(id);

        // The house that it is linked to has a wall less, or more.
        if (isNewDoor && find(solidIds, detail(id, OBJECT_ROOT)) >= 0) surveyLater(detail(id, OBJECT_ROOT));
    }
}

// ---- Measuring -------------------------------------------------------------

string heightRow(integer index)
{
    vector step = osGetRegionSize() / (SAMPLES - 1);
    vector offset = <0.0, step.y * index, 0.0> - llGetPos();
    list heights = [];
    integer i;
    for (i = 0; i < SAMPLES; ++i) heights += [llRound(llGround(offset + <step.x * i, 0.0, 0.0>) * 100.0)];
    return json(["index", index, "centimetres", jsonArray(heights)]);
}

// The member of a SolidBox that tells its shape. The simulator shows a script
// only the prims that its owner may modify.
list shapeOf(string prim)
{
    list shape = osGetPrimitiveParams(prim, [PRIM_PHYSICS_SHAPE_TYPE, PRIM_TYPE]);
    integer type = llList2Integer(shape, 1);
    if (shape == [] || (type != PRIM_TYPE_BOX && type != PRIM_TYPE_CYLINDER)) return ["rough", "true"];
    integer isRound = type == PRIM_TYPE_CYLINDER;
    integer hole = llList2Integer(shape, 2);
    vector cut = llList2Vector(shape, 3);
    float hollow = llList2Float(shape, 4);
    if (llList2Integer(shape, 0) == PRIM_PHYSICS_SHAPE_CONVEX) hollow = 0.0;
    if (!isRound && hollow == 0.0 && cut.x == 0.0 && cut.y == 1.0) return [];

    // The service makes a hole like the outline, which must fit in the real one.
    if (hole == PRIM_HOLE_TRIANGLE) hollow *= 0.35;
    else if (hole != PRIM_HOLE_DEFAULT && isRound != (hole == PRIM_HOLE_CIRCLE)) hollow *= 0.7;
    return ["profile", json([
        "round", at(["false", "true"], isRound),
        "hollow", jsonNumber(hollow),
        "cutBegin", jsonNumber(cut.x),
        "cutEnd", jsonNumber(cut.y)
    ])];
}

string boxOfPrim(string prim)
{
    return json(boxAt(positionOf(prim), (vector)detail(prim, OBJECT_SCALE), rotationOf(prim)) + shapeOf(prim));
}

// The boxes of the prims that an object stands for, unless one walks through it.
list boxesOf(string id)
{
    integer row = find(doorIds, id);
    if (row >= 0) return [at(doorBoxes, row)];
    row = find(solidIds, id);
    if (row < 0 || (integer)detail(id, OBJECT_PHANTOM) || (integer)detail(id, OBJECT_PHYSICS)) return [];
    if (detail(id, OBJECT_ROOT) != id) return [boxOfPrim(id)];

    list boxes = [];
    list gaps = split(at(solidGaps, row), ",");
    integer link = (integer)detail(id, OBJECT_PRIM_COUNT);
    if (link > 256) link = 256;
    for (; link > 0; --link)
    {
        string prim = llGetObjectLinkKey(id, link);
        if (find(gaps, (string)link) < 0 && find(doorIds, prim) < 0) boxes += [boxOfPrim(prim)];
    }
    return boxes;
}

// ---- Sending ---------------------------------------------------------------

// Whether the link has room for a part.
integer isWanted;

integer nextRow;
integer isComplete;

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
        parts += [json([
            "id", quote(id),
            "displayName", quote(llKey2Name(id)),
            "door", at(["false", "true"], find(doorIds, id) >= 0),
            "boxes", jsonArray(boxes)
        ])];
    }
    isComplete = unsurveyedIds == [];
    list members = ["solids", jsonArray(parts)];
    if (isComplete) members += ["complete", "true", "waterLevel", jsonNumber(llWater(ZERO_VECTOR))];
    return json(members);
}

sendIfWanted()
{
    if (!isWanted || (isComplete && unsurveyedIds == [])) return;
    isWanted = FALSE;
    post("part", surveyPart());
}

surveyTheGround()
{
    nextRow = 0;
    isComplete = FALSE;
    llSetTimerEvent(RESURVEY_SECONDS);
}

// A new link begins with everything.
onAllSolids(string text)
{
    solidIds = solidGaps = [];
    integer row = count(doorIds);
    while (--row >= 0)
    {
        if (llSubStringIndex(text, at(doorIds, row)) < 0) noteDoor(at(doorIds, row), FALSE);
    }
    unsurveyedIds = doorIds;
    onSolids(text);
    surveyTheGround();
    isWanted = TRUE;
}

default
{
    state_entry()
    {
        post("restarted", "survey");
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number != BETWEEN_SCRIPTS) return;
        string topic = id;
        if (topic == "all solids") onAllSolids(text);
        else if (topic == "solids") onSolids(text);
        else if (topic == "next part") isWanted = TRUE;
        else if (topic == "unlink")
        {
            isWanted = FALSE;
            post("here", "unit_survey.lsl");
        }
        sendIfWanted();
    }

    timer()
    {
        surveyTheGround();
        sendIfWanted();
    }
}
