:- module(agora_goals,
          [ pursue/4,                   % :Goal, :Plan, +Old, -New
            next_action/3               % -Action, +Old, -New
          ]).

/** <module> Goals and plans

    decide(Old, New) :- pursue(goal, plan, Old, New).
    act(Action, Old, New) :- next_action(Action, Old, New).

    goal(KB, greet(Visitor)) :- nearest(KB, visitor, Visitor).
    plan(greet(_), _KB, [animate(hello), say("Welcome!")]).

The agent's commitment is the fact intention(Goal, ActionsLeft) in its KB.
*/

:- use_module(library(lists), [selectchk/3]).
:- use_module(beliefs, [replace_belief/4]).

:- meta_predicate pursue(2, 3, +, -).

%!  pursue(:Goal, :Plan, +Old, -New) is det.
%
%   call(Goal, KB, G) gives the goals that the agent has now, the most
%   important first, and call(Plan, G, KB, Actions) a way to reach one. The
%   agent takes the first goal that it is already pursuing or has a plan for.
%   It plans afresh when its plan has run out or an action has failed.

pursue(Goal, Plan, Old, New) :-
    (   call(Goal, Old, Wanted),
        actions_for(Wanted, Plan, Old, Actions)
    ->  Intention = intention(Wanted, Actions)
    ;   Intention = intention(none, [])
    ),
    replace_belief(intention(_, _), Intention, Old, New).

actions_for(Wanted, _, KB, [Action|Actions]) :-
    memberchk(intention(Wanted, [Action|Actions]), KB),
    \+ memberchk(result(_, failed(_)), KB).
actions_for(Wanted, Plan, KB, Actions) :-
    call(Plan, Wanted, KB, Actions).

%!  next_action(-Action, +Old, -New) is det.
%
%   Takes the next action of the intention, or `nop` if there is none.

next_action(Action, Old, [intention(Goal, Later)|Others]) :-
    selectchk(intention(Goal, [Action|Later]), Old, Others),
    !.
next_action(nop, KB, KB).
