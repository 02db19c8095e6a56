// The JSON that the scripts are given. `page/matrix.rs` and `session/state.rs` write it.

type Verdict = "collide" | "overlap" | "ignore";
type Teams = "any" | "same" | "others";

interface SourceLine {
  number: number;
  parts: [string, string, string];
  note: string;
}

interface Answer {
  verdict: Verdict | null;
  sentence: string;
  lines: SourceLine[];
  meetsAs: Verdict | null;
  lock: string | null;
  hasChanged: boolean;
}

type Kind = "layer" | "state" | "query" | "set" | "group" | "team";

interface Head {
  kind: Kind;
  name: string;
  declared: string;
  doc: string | null;
  /** For a state, its layer. For a query, what it moves. */
  of: string | null;
  isSensor: boolean;
  isDefault: boolean;
  hasATeam: boolean;
  sets: string[];
}

interface Board {
  teams: Teams;
  heads: Head[];
  cells: number[][];
}

interface Matrix {
  boards: Board[];
  answers: Answer[];
  layers: string[];
  sets: string[];
  bits: number;
  bitsLeft: number | null;
  isPacked: boolean;
  notes: string[];
  tables: { title: string; headings: string[]; rows: string[][] }[];
}

/** A row and a column of the board. The column -1 is the row's name. */
type Place = [number, number];

interface Choice {
  title: string;
  action: Action;
}

interface Group {
  name: string;
  doc: string | null;
  isAlways: boolean;
  members: string[];
  instances: number | null;
  index: string | null;
}

interface Setup {
  engine: string;
  hasGroups: boolean;
  maxBits: string | null;
  pack: boolean;
  /** Empty if every shape has a filter. */
  defaultLayer: string | null;
  teams: string[];
  pins: [string, number][];
  sets: { name: string; entries: string[] }[];
  groups: Group[];
  queryTeams: [string, string][];
  lints: { code: string; about: string; level: string | null }[];
}

interface Problem {
  severity: "error" | "warning" | "note";
  message: string;
  help: string;
  typedHelp: string;
  lines: SourceLine[];
  choices: Choice[];
}

interface State {
  tag: string;
  revision: number;
  isMissing: boolean;
  unreadable: string | null;
  isReadOnly: boolean;
  isPacking: boolean;
  isOutOfBits: boolean;
  matrix: Matrix | null;
  setup: Setup | null;
  engines: string[];
  problems: Problem[];
  problemCount: number;
  undo: string | null;
  redo: string | null;
  last: {
    title: string;
    remarks: string[];
    lines: { isNew: boolean; number: number; text: string }[];
    more: number;
  } | null;
  sinceOpened: { summary: string; sections: [string, string[]][]; numbers: string[] } | null;
}

interface Question {
  title: string;
  paragraphs: string[];
  details: string[];
  choices: Choice[];
  goAhead: string | null;
  isPacked: boolean;
}

type Outcome =
  | { kind: "saved" | "stale" | "cancelled" | "unanswered" }
  | { kind: "refused"; message: string; help: string | null }
  | { kind: "asked"; question: Question };

type Action = { do: string } & Record<string, unknown>;
