% Buys a fig from a vendor whom the service's own planner drives, and quits.
%
% The two trade in messages, as library/trade.pdl describes them. This program
% keeps its place in that talk in the fact stage(Stage).

:- use_module(library(agora)).

initial_kb([stage(looking)]).

sense(Percepts, Old, New) :- update_beliefs(Percepts, Old, New).

decide(Old, [do(Action)|New]) :-
    believes(Old, stage(Stage)),
    step(Stage, Old, Action, Next),
    replace_belief(stage(_), stage(Next), Old, New).

act(Action, [do(Action)|KB], KB).

% step(+Stage, +KB, -Action, -NextStage): the first clause that fits is taken.

step(_, KB, say("Thank you!"), leaving) :-
    believes(KB, [self(Me), message(_, soldTo(_, Me))]).
step(leaving, _, quit, leaving).

step(looking, KB, act(move_to, Point), at(Stall)) :-
    nearest(KB, stall, Stall),
    nearest_access_point(KB, Stall, customer, Counter),
    position(KB, Stall/Counter, Point).
step(looking, _, act(motor, turn, pi/2), looking).

step(at(Stall), KB, act(motor, turn, Bearing), asking) :-
    bearing(KB, Stall, Bearing).

step(asking, KB, send(Vendor, wantsToBuy(Me, fig)), waiting(Until)) :-
    believes(KB, [self(Me), role(Vendor, vendor)]),
    deadline(KB, Until).

step(waiting(_), KB, send(Vendor, offers(Me, Price)), waiting(Until)) :-
    believes(KB, [self(Me), money(Money), message(Vendor, priceIs(fig, Price))]),
    Price =< Money,
    deadline(KB, Until).
step(waiting(_), KB, send(Vendor, declines(Me, fig)), leaving) :-
    believes(KB, [self(Me), message(Vendor, priceIs(fig, _))]).
step(waiting(Until), KB, nop, asking) :-
    believes(KB, time(Now)),
    Now > Until.

step(Stage, _, nop, Stage).

deadline(KB, Until) :-
    believes(KB, time(Now)),
    Until is Now + 30.
