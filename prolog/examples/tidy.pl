% Carries every cup that it can find to a table, lines them up, and quits.

:- use_module(library(agora)).

initial_kb([]).
sense(Percepts, Old, New) :- update_beliefs(Percepts, Old, New).
decide(Old, New) :- pursue(goal, plan, Old, New).
act(Action, Old, New) :- next_action(Action, Old, New).

goal(KB, put_away(Cup)) :-
    believes(KB, [self(Me), heldBy(Cup, Me)]).
goal(KB, straighten(Cup)) :-
    on_a_table(KB, Cup),
    believes(KB, orientation(Cup, [_, _, _, Angle])),
    abs(Angle) > 0.01.
goal(KB, fetch(Cup)) :-
    free_shelf(KB, _),
    believes(KB, item(Cup, cup)),
    \+ on_a_table(KB, Cup).
goal(_, finish).

plan(fetch(Cup), KB,
     [ act(move_to, Point),
       attach(hand, Cup, whole),
       select(hand, use, take),
       act(hand, use)
     ]) :-
    position(KB, Cup, Point).
plan(put_away(Cup), KB,
     [ act(move_to, Point),
       attach(hand, Cup, whole),
       select(hand, move, translate),
       act(hand, move, Point, false)
     ]) :-
    free_shelf(KB, Point).
plan(straighten(Cup), KB,
     [ act(move_to, Point),
       attach(hand, Cup, whole),
       select(hand, turn, rotate),
       act(hand, turn, 0, 1, 0, -Angle)
     ]) :-
    believes(KB, [location(Cup, Point), orientation(Cup, [_, _, _, Angle])]).
% Any cup that it sees on the way round gives it a better goal.
plan(finish, _, [Look, Look, Look, Look, say("All tidy."), quit]) :-
    Look = act(motor, turn, pi/2).

on_a_table(KB, Cup) :-
    believes(KB, [item(Cup, cup), on(Cup, Table), item(Table, table)]).

free_shelf(KB, Point) :-
    nearest(KB, table, Table),
    believes(KB, accessPoint(Table, Shelf, shelf)),
    position(KB, Table/Shelf, Point),
    \+ ( believes(KB, on(Thing, Table)),
         distance(KB, Thing, Point, Metres),
         Metres < 0.1
       ).
