:- module(agora, []).

/** <module> The standard library for agents that agora-prolog runs

    :- use_module(library(agora)).

Its predicates take the knowledge base to be a list of facts: the percepts that
the agent believes, and any terms of the program's own.
*/

:- reexport(agora/beliefs).
:- reexport(agora/goals).
:- reexport(agora/space).
