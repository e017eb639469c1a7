:- module(agora_beliefs,
          [ update_beliefs/3,           % +Percepts, +Old, -New
            believes/2,                 % +KB, ?Facts
            replace_belief/4            % +Pattern, +Fact, +Old, -New
          ]).

/** <module> What an agent holds true
*/

:- use_module(library(lists), [append/3, member/2]).
:- use_module(space, [in_plain_view/2]).

%!  update_beliefs(+Percepts, +Old, -New) is det.
%
%   New holds the percepts, and all in Old that they do not supersede. An item
%   out of sight is remembered as it was last seen, until the agent looks at
%   its place and it is not there. Speech, messages and results last one cycle.
%   The program's own terms stay.

update_beliefs(Percepts, Old, New) :-
    findall(Item, member(item(Item, _), Percepts), Items),
    set_of(Items, Seen),
    without(Old, Seen, Unseen),
    findall(Item, missing(Percepts, Unseen, Item), MissingItems),
    set_of(MissingItems, Missing),
    without(Unseen, Missing, Kept),
    append(Percepts, Kept, New).

missing(Percepts, Unseen, Item) :-
    member(location(Item, Point), Unseen),
    in_plain_view(Percepts, Point).
% An agent always sees what it holds.
missing(Percepts, Unseen, Item) :-
    memberchk(self(Me), Percepts),
    member(heldBy(Item, Me), Unseen).

% A dict, for its quick look-up.
set_of(Items, Set) :-
    setof(Item-true, (member(Item, Items), atom(Item)), Pairs),
    !,
    dict_pairs(Set, set, Pairs).
set_of(_, set{}).

% Leaves out what is about one of Items, and what lasts only a cycle.
without([], _, []).
without([Fact|Facts], Items, Kept) :-
    (   compound(Fact),
        (   about(Fact, Item)
        ->  atom(Item),
            get_dict(Item, Items, _)
        ;   momentary(Fact)
        )
    ->  Kept = Rest
    ;   Kept = [Fact|Rest]
    ),
    without(Facts, Items, Rest).

momentary(self(_)).
momentary(time(_)).
momentary(money(_)).
momentary(result(_, _)).
momentary(need(_, _, _)).
momentary(heard(_, _)).
momentary(message(_, _)).

about(item(Item, _), Item).
about(location(Item, _), Item).
about(orientation(Item, _), Item).
about(size(Item, _), Item).
about(label(Item, _), Item).
about(role(Item, _), Item).
about(heldBy(Item, _), Item).
about(on(Item, _), Item).
about(accessPoint(Item, _, _), Item).
about(accessPointLocation(Item, _, _), Item).
about(function(Item, _, _, _), Item).
about(sensor(Item, _, _, _, _, _, _, _), Item).
about(effector(Item, _, _), Item).
about(action(Item, _, _, _), Item).
about(Fact, Item) :-
    compound_name_arity(Fact, Name, _),
    (   Name == functionArgs
    ;   Name == actionArgs
    ),
    arg(1, Fact, Item).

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
%   New holds Fact in place of all that unifies with Pattern, if anything does.

replace_belief(Pattern, Fact, Old, [Fact|Kept]) :-
    unlike(Old, Pattern, Kept).

unlike([], _, []).
unlike([Fact|Facts], Pattern, Kept) :-
    (   Fact \= Pattern
    ->  Kept = [Fact|Rest]
    ;   Kept = Rest
    ),
    unlike(Facts, Pattern, Rest).
