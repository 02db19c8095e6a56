// Generated from the Rust types of `grid`. To update it, run the tests with INSTA_UPDATE=always.

type Verdict = "collide" | "overlap" | "ignore";

type Severity = "error" | "warning" | "note";

type Action = { "do": "start", engine: string, } | { "do": "undo" } | { "do": "redo" } | { "do": "revert" } | { "do": "restore" } | { "do": "fix", problem: ProblemId, fix: number, } | { "do": "solve", problem: ProblemId, edits: Array<Edit>, } | { "do": "several", edits: Array<Edit>, } | Edit;

type Answer = { lines: Array<SourceLine>,
/**
 * `None` if the cell covers several teams, and their verdicts differ.
 */
verdict: Verdict | null, sentence: string,
/**
 * Set if the pair can meet in only one way. For example, a sensor can only overlap.
 */
meetsAs: Verdict | null,
/**
 * If a click cannot change the cell, the reason.
 */
lock: string | null,
/**
 * Whether the verdict has changed since the editor was opened.
 */
hasChanged: boolean,
/**
 * Only the grid of a game has flags.
 */
flag?: Flag, };

type Board = {
/**
 * Which pairs of team copies a cell covers, if both its rows are per-team. With `Any`, each copy has its
 * own row.
 */
teams: Teams,
/**
 * Queries come last, and have no column.
 */
heads: Array<Head>,
/**
 * Each cell is an index into the list of answers.
 */
cells: Array<Array<number>>, };

type ChangeRequest = {
/**
 * The revision of the file that the page showed.
 */
revision: number, action: Action,
/**
 * The `topics` of the questions about this change that the designer has answered.
 */
answered: Array<string>,
/**
 * Whether the designer chose not to be asked again when the numbers of a packed file change.
 */
trustsPacking: boolean, };

type ChangedLine = { isNew: boolean, number: number, text: string, };

type Choice = { title: string, action: Action, };

type ClickedCell = { row: string, column: string, teams: Teams, };

type Differences = { summary: string,
/**
 * Each title, with its lines.
 */
sections: Array<[string, Array<string>]>, numbers: Array<string>, };

type Edit = { "do": "set", a: string, b: string, response: Verdict, teams: Teams, cell: ClickedCell | null, } | { "do": "rule", a: string, b: string, response: Verdict, } | { "do": "row", name: string, kind: NameKind, all: boolean, } | { "do": "hit", query: string, layer: string, on: boolean, cell: ClickedCell | null, } | { "do": "add", name: string, } | { "do": "copy", name: string, like: string, } | { "do": "declare", name: string, new: New, } | { "do": "rename", name: string, kind: NameKind, to: string, } | { "do": "describe", name: string, kind: NameKind, doc: string, } | { "do": "remove", name: string, kind: NameKind, } | { "do": "merge", name: string, into: string, } | { "do": "move", name: string, position: number, } | { "do": "sensor", name: string, on: boolean, } | { "do": "member", name: string, set: string, on: boolean, } | { "do": "join", name: string, group: string, on: boolean, } | { "do": "field", name: string, field: Field, } | { "do": "setting", setting: Setting, } | { "do": "pin" } | { "do": "unpin" };

type EngineChoice = { name: string, title: string, };

type FactTable = { title: string, headings: Array<string>, rows: Array<Array<string>>, };

type Field = { "key": "bit", "value": number | null } | { "key": "per_team", "value": boolean } | { "key": "always", "value": boolean } | { "key": "instances", "value": number | null } | { "key": "index", "value": number | null } | { "key": "team", "value": string | null };

type Flag = "refused" | "stopped" | "untold" | "unknown";

type Group = { name: string, doc: string | null, isAlways: boolean, members: Array<string>, instances: number | null, index: string | null, };

type Head = { kind: NameKind, name: string, declared: string, doc: string | null,
/**
 * For a state, the layer of the state. For a query, the layer or state that the query moves.
 */
of: string | null, isSensor: boolean, isMixed: boolean, isDefault: boolean, hasATeam: boolean, sets: Array<string>, };

type LastChange = { title: string, remarks: Array<string>, lines: Array<ChangedLine>,
/**
 * How many changed lines are left out.
 */
more: number, };

type Lint = { code: string, about: string, level: string | null, };

type Matrix = { boards: Array<Board>, answers: Array<Answer>,
/**
 * The names of the layers as the file declares them, without the team copies.
 */
layers: Array<string>, sets: Array<string>, bits: number,
/**
 * `None` if there are no numbers.
 */
bitsLeft: number | null, isPacked: boolean,
/**
 * Whether the grid shows a recording or a table, and not a layer file.
 */
isAGame: boolean, notes: Array<string>, tables: Array<FactTable>, };

type NameKind = "layer" | "state" | "set" | "group" | "query" | "team";

type NamedSet = { name: string,
/**
 * The entries as they are written in the file, so a nested set has its `@`.
 */
entries: Array<string>, rules: Array<string>, };

type New = { "kind": "state", layer: string, } | { "kind": "query", moves: string | null, } | { "kind": "set" } | { "kind": "group", member: string | null, } | { "kind": "team" };

type Outcome = { "kind": "saved" } | { "kind": "stale" } | { "kind": "refused", message: string, help: string | null, } | { "kind": "asked", question: Question, };

type Problem = { severity: Severity, message: string, help: string,
/**
 * The compiler's own help, for a person who edits the text of the file.
 */
typedHelp: string, lines: Array<SourceLine>, choices: Array<Choice>, };

type ProblemId = { code: string,
/**
 * Where each label of the problem starts.
 */
places: Array<number>, };

type Question = { title: string, paragraphs: Array<string>,
/**
 * The pairs that will change in addition to the requested change.
 */
pairs: Array<string>,
/**
 * The old and new numbers. The page shows them only with Details on.
 */
details: Array<string>,
/**
 * Buttons for other things to do instead.
 */
choices: Array<Choice>,
/**
 * The label of the button that makes the requested change. `None` if that change is not possible.
 */
goAhead: string | null,
/**
 * Whether the question is about the numbers of a packed file. Any other edit may raise the same
 * question.
 */
isPacked: boolean,
/**
 * Stands for what the question shows. The page sends these back with the answer.
 */
topics: Array<string>, };

type Reply = { outcome: Outcome,
/**
 * The state after the request, whether or not the file was changed.
 */
state: State, };

type Setting = { "key": "engine", "value": string } | { "key": "max_bits", "value": number | null } | { "key": "pack", "value": boolean } | { "key": "events", "value": boolean } | { "key": "default_layer", "value": string | null } | { "key": "lint", "value": [string, string | null] } | { "key": "no_teams" };

type Setup = { engine: string,
/**
 * Whether the engine supports run-time groups.
 */
hasGroups: boolean, maxBits: string | null, pack: boolean,
/**
 * The value of `events`. `None` if the engine has no event flags and the file does not set the key.
 */
events: boolean | null,
/**
 * The name of the default layer. `None` if the file does not say, and empty for `default_layer = false`.
 */
defaultLayer: string | null, teams: Array<string>,
/**
 * Each pinned layer, with its bit.
 */
pins: Array<[string, number]>, sets: Array<NamedSet>, groups: Array<Group>,
/**
 * Each query that has a `team`.
 */
queryTeams: Array<[string, string]>, lints: Array<Lint>, };

type SourceLine = { number: number,
/**
 * The text before the highlighted part, the highlighted part, and the text after it.
 */
parts: [string, string, string], note: string, };

type State = { tag: string, revision: number, isMissing: boolean,
/**
 * Whether the page can restore a file that was deleted.
 */
canRestore: boolean, unreadable: string | null, isReadOnly: boolean, isPacking: boolean, isOutOfBits: boolean, matrix: Matrix | null, setup: Setup | null, engines: Array<EngineChoice>, problems: Array<Problem>, problemCount: number, undo: string | null, redo: string | null, last: LastChange | null, sinceOpened: Differences | null, };

type Teams = "any" | "same" | "others";
