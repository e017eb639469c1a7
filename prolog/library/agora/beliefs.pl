:- module(agora_beliefs,
          [ update_beliefs/3,           % +Percepts, +Old, -New
            believes/2,                 % +KB, ?Facts
            replace_belief/4            % +Pattern, +Fact, +Old, -New
          ]).

/** <module> What an agent holds true
*/

:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(space, [in_plain_view/2]).

%!  update_beliefs(+Percepts, +Old, -New) is det.
%
%   New holds the percepts, and all in Old that they do not supersede. An item
%   out of sight is remembered as it was last seen, until the agent looks at
%   its place and it is not there. Speech, messages and results last one cycle.
%   The program's own terms stay.

update_beliefs(Percepts, Old, New) :-
    findall(Item, outdated_item(Percepts, Old, Item), Items),
    sort(Items, Outdated),
    exclude(superseded(Outdated), Old, Kept),
    append(Percepts, Kept, New).

outdated_item(Percepts, _, Item) :-
    member(item(Item, _), Percepts).
outdated_item(Percepts, Old, Item) :-
    member(location(Item, Point), Old),
    in_plain_view(Percepts, Point).
% An agent always sees what it holds.
outdated_item(Percepts, Old, Item) :-
    memberchk(self(Me), Percepts),
    member(heldBy(Item, Me), Old).

superseded(_, Fact) :-
    momentary(Fact),
    !.
superseded(Outdated, Fact) :-
    about(Fact, Item),
    !,
    ord_memberchk(Item, Outdated).

momentary(self(_)).
momentary(time(_)).
momentary(money(_)).
momentary(result(_, _)).
momentary(need(_, _, _)).
momentary(heard(_, _)).
momentary(message(_, _)).

about(Fact, Item) :-
    compound(Fact),
    compound_name_arity(Fact, Name, Arity),
    item_percept(Name, Arity),
    arg(1, Fact, Item).

item_percept(item, 2).
item_percept(location, 2).
item_percept(orientation, 2).
item_percept(size, 2).
item_percept(label, 2).
item_percept(role, 2).
item_percept(heldBy, 2).
item_percept(on, 2).
item_percept(accessPoint, 3).
item_percept(accessPointLocation, 3).
item_percept(function, 4).
item_percept(functionArgs, _).
item_percept(sensor, 8).
item_percept(effector, 3).
item_percept(action, 4).
item_percept(actionArgs, _).

%!  believes(+KB, ?Facts) is nondet.
%
%   KB holds a fact, or each fact of a list:
%
%       believes(KB, [item(Cup, cup), on(Cup, table)])

believes(KB, Facts) :-
    is_list(Facts),
    !,
    believes_all(Facts, KB).
believes(KB, Fact) :-
    member(Fact, KB).

believes_all([], _).
believes_all([Fact|Facts], KB) :-
    member(Fact, KB),
    believes_all(Facts, KB).

%!  replace_belief(+Pattern, +Fact, +Old, -New) is det.
%
%   New holds Fact in place of all that matches Pattern, if anything does.

replace_belief(Pattern, Fact, Old, [Fact|Kept]) :-
    exclude(subsumes_term(Pattern), Old, Kept).
