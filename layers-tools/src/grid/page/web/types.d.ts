// The types that only the page has. `protocol.d.ts` has those that it shares with the server.

/** A row and a column of the board. The column -1 is the row's name. */
type Place = [number, number];

/** The result of a change: the outcome from the server, or a change that was cancelled or got no answer. */
type Ending = Outcome | { kind: "cancelled" | "unanswered" };
