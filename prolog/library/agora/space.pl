:- module(agora_space,
          [ position/3,                 % +KB, +Place, -Point
            distance/3,                 % +Point1, +Point2, -Metres
            distance/4,                 % +KB, +Place1, +Place2, -Metres
            bearing/3,                  % +KB, +Place, -Radians
            nearest/3,                  % +KB, +Class, -Item
            nearest_access_point/4,     % +KB, +Item, +Class, -AccessPoint
            in_plain_view/2,            % +KB, +Place
            path/4,                     % +KB, +From, +To, -Points
            path_length/4               % +KB, +From, +To, -Metres
          ]).

/** <module> Where things are

A point is [X, Y, Z] in metres, with y up. A place is a point, an item, `self`,
or Item/AccessPoint. All of these fail for a place that KB knows nothing of.
*/

:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).

%!  position(+KB, +Place, -Point) is semidet.

position(_, [X, Y, Z], Point) :-
    !,
    Point = [X, Y, Z].
position(KB, self, Point) :-
    !,
    memberchk(self(Me), KB),
    memberchk(location(Me, Point), KB).
position(KB, Item/AccessPoint, Point) :-
    !,
    memberchk(accessPointLocation(Item, AccessPoint, Point), KB).
position(KB, Item, Point) :-
    memberchk(location(Item, Point), KB).

%!  distance(+Point1, +Point2, -Metres) is det.
%!  distance(+KB, +Place1, +Place2, -Metres) is semidet.
%
%   On the map, whatever the heights, as the reach of a hand is measured.

distance([X1, _, Z1], [X2, _, Z2], Metres) :-
    Metres is sqrt((X2 - X1)**2 + (Z2 - Z1)**2).

distance(KB, Place1, Place2, Metres) :-
    position(KB, Place1, Point1),
    position(KB, Place2, Point2),
    distance(Point1, Point2, Metres).

%!  bearing(+KB, +Place, -Radians) is semidet.
%
%   The turn, from -pi to pi, after which the agent would face Place.

bearing(KB, Place, Radians) :-
    memberchk(self(Me), KB),
    memberchk(orientation(Me, [_, _, _, Heading]), KB),
    position(KB, Me, [X0, _, Z0]),
    position(KB, Place, [X, _, Z]),
    Turn is atan2(float(Z0 - Z), float(X - X0)) - Heading,
    Radians is atan2(sin(Turn), cos(Turn)).

%!  nearest(+KB, +Class, -Item) is semidet.
%
%   Of the items of Class that the agent knows, other than itself.

nearest(KB, Class, Item) :-
    memberchk(self(Me), KB),
    aggregate_all(min(Metres, Candidate),
                  (   member(item(Candidate, Class), KB),
                      Candidate \== Me,
                      distance(KB, Me, Candidate, Metres)
                  ),
                  min(_, Item)).

%!  nearest_access_point(+KB, +Item, +Class, -AccessPoint) is semidet.

nearest_access_point(KB, Item, Class, AccessPoint) :-
    aggregate_all(min(Metres, Candidate),
                  (   member(accessPoint(Item, Candidate, Class), KB),
                      distance(KB, self, Item/Candidate, Metres)
                  ),
                  min(_, AccessPoint)).

%!  in_plain_view(+KB, +Place) is semidet.
%
%   Place is so well inside the sensor's limits that the agent would see an
%   item there, of up to twice its own height.

in_plain_view(KB, Place) :-
    memberchk(self(Me), KB),
    memberchk(sensor(Me, _, Far, Near, Horizontal, Vertical, _, _), KB),
    position(KB, Me, [X0, Y0, Z0]),
    position(KB, Place, [X, Y, Z]),
    distance([X0, Y0, Z0], [X, Y, Z], Metres),
    Rise is abs(Y - Y0) + 2,
    Metres > Near,
    sqrt(Metres**2 + Rise**2) < Far,
    atan2(Rise, Metres) < Vertical / 2,
    bearing(KB, [X, Y, Z], Bearing),
    abs(Bearing) < Horizontal / 2.

%!  path(+KB, +From, +To, -Points) is semidet.
%
%   Asks the service for the shortest walk, which is the one that `move_to`
%   takes: each corner and the end, without the start. Fails if there is none.
%   It cannot be called before the first sense/3.

path(KB, From, To, Points) :-
    position(KB, From, Start),
    position(KB, To, End),
    agora_service:find_path(Start, End, Points).

%!  path_length(+KB, +From, +To, -Metres) is semidet.

path_length(KB, From, To, Metres) :-
    path(KB, From, To, Points),
    position(KB, From, Start),
    foldl(add_leg, Points, Start-0, _-Metres).

add_leg(Next, Last-Before, Next-After) :-
    distance(Last, Next, Leg),
    After is Before + Leg.
