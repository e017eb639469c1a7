:- module(agora_client, []).

/** <module> The Prolog side of agora-prolog

Loads a student's program, solves its behaviour predicates within a limit, and
puts what goes wrong into words. Only bridge/prolog calls it.
*/

:- public
    complaint/2,
    load_program/1,
    check_program/0,
    solve/2,
    show/2,
    trace_percepts/2,
    trace_choice/2.

:- meta_predicate complaint(0, -).

:- multifile user:file_search_path/2, user:message_hook/3, user:term_expansion/2.

:- prolog_load_context(directory, Here),
   directory_file_path(Here, library, Library),
   asserta(user:file_search_path(library, Library)).

:- set_prolog_flag(encoding, utf8).

%!  complaint(:Goal, -Text) is det.
%
%   Runs one of the goals below, and leaves Text unbound if all went well.

complaint(Goal, Text) :-
    catch(Goal, complaint(Text), true).

complain(Format, Arguments) :-
    format(string(Text), Format, Arguments),
    throw(complaint(Text)).

% --- Loading ---

%!  load_program(+File) is det.

load_program(File) :-
    catch(load_files(user:File, []), Error, print_message(error, Error)),
    (   statistics(errors, 0)
    ->  true
    ;   complain("~w has mistakes, so it was not run", [File])
    ),
    forall(behaviour_predicate(Predicate), require(File, Predicate)).

% Otherwise a string of several lines would keep the CR of each CRLF.
user:term_expansion(begin_of_file, _) :-
    prolog_load_context(stream, Stream),
    set_stream(Stream, newline(dos)),
    fail.

% Prolog would only warn, and go on with other letters than the student wrote.
user:message_hook(io_warning(_, Message), warning, _) :-
    source_location(_, _),
    sub_atom(Message, _, _, _, 'UTF-8'),
    print_message(error, format("This is not UTF-8 text: save it as UTF-8", [])).

behaviour_predicate(initial_kb/1).
behaviour_predicate(sense/3).
behaviour_predicate(decide/2).
behaviour_predicate(act/3).

require(_, Predicate) :-
    current_predicate(user:Predicate),
    !.
require(_, initial_kb/1) :-
    current_predicate(user:init_kb/1),
    !.
require(File, Predicate) :-
    complain("~w does not define ~w", [File, Predicate]).

%!  check_program is det.

check_program :-
    check,
    statistics(warnings, Warnings),
    (   Warnings =:= 0
    ->  true
    ;   complain("the checks gave ~d warning(s)", [Warnings])
    ).

% --- Solving ---

%!  solve(+Goal, +InferenceLimit) is det.

solve(initial_kb(KB), Limit) :-
    \+ current_predicate(user:initial_kb/1),
    !,
    Goal =.. [init_kb, KB],             % The paper has both names.
    solve(Goal, Limit).
solve(Goal, Limit) :-
    functor(Goal, Name, Arity),
    (   catch(call_with_inference_limit(user:Goal, Limit, Outcome),
              Error,
              thrown(Name/Arity, Error))
    ->  (   Outcome == inference_limit_exceeded
        ->  complain("~w ran past its limit of ~D inferences",
                     [Name/Arity, Limit])
        ;   true
        )
    ;   complain("~w failed", [Name/Arity])
    ).

thrown(Predicate, complaint(Text)) :-
    !,
    complain("~w: ~w", [Predicate, Text]).
% Prolog would blame whichever caller is left on the stack.
thrown(Predicate, error(existence_error(procedure, Unknown), _)) :-
    !,
    complain("~w called ~q, which is not defined", [Predicate, Unknown]).
thrown(Predicate, Error) :-
    Error = error(_, _),
    !,
    message_to_string(Error, Text),
    complain("~w threw an error: ~s", [Predicate, Text]).
thrown(Predicate, Ball) :-
    show(Ball, Text),
    complain("~w threw ~s", [Predicate, Text]).

% --- Writing ---

%!  show(+Term, -Text) is det.

show(Term, Text) :-
    format(string(Text), "~W",
           [Term, [quoted(true), spacing(next_argument), max_depth(12)]]).

trace_percepts(Cycle, Percepts) :-
    format("cycle ~d~n", [Cycle]),
    trace_line(percepts, Percepts).

trace_choice(KB, Action) :-
    trace_line(kb, KB),
    trace_line(action, Action).

trace_line(Label, Term) :-
    format("  ~w: ~W~n",
           [Label, Term, [quoted(true), spacing(next_argument), cycles(true)]]),
    flush_output.
