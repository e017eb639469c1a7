% Looks about until it sees a fountain, drinks there, and quits.

:- use_module(library(agora)).

initial_kb([]).
sense(Percepts, Old, New) :- update_beliefs(Percepts, Old, New).
decide(Old, New) :- pursue(goal, plan, Old, New).
act(Action, Old, New) :- next_action(Action, Old, New).

% The first goal that holds wins, so a glimpse of a fountain ends the search.
goal(KB, drink_at(Fountain)) :- thirsty(KB), nearest(KB, fountain, Fountain).
goal(KB, search) :- thirsty(KB).
goal(_, leave).

thirsty(KB) :-
    believes(KB, need(thirst, Intensity, _)),
    Intensity > 0.05.

plan(drink_at(Fountain), KB,
     [ act(move_to, Point),
       attach(hand, Fountain, Basin),
       select(hand, use, drink),
       act(hand, use)
     ]) :-
    nearest_access_point(KB, Fountain, basin, Basin),
    position(KB, Fountain/Basin, Point).
plan(search, _, [Look, Look, Look, act(motor, turn, Angle), Onward]) :-
    Look = act(motor, turn, pi/2),
    Angle is 2 * pi * random_float,
    Onward = act(motor, move, 10, 0, true).
plan(leave, _, [say("That is better."), quit]).
