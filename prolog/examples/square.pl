% Walks round a square of 5 m a side, and quits.
%
% The knowledge base is just the list of what is left to do.

initial_kb(Actions) :-
    Side = act(motor, move, 5, 0, true),    % 5 m ahead, none to the side
    Corner = act(motor, turn, pi/2),        % a quarter turn to the left
    Actions = [Side, Corner, Side, Corner, Side, Corner, Side, Corner].

sense(_Percepts, Actions, Actions).

decide([], [quit]).
decide([Next|Later], [Next|Later]).

act(Next, [Next|Later], Later).
