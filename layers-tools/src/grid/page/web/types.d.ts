// The JSON that the scripts are given. `page/matrix.rs` and `editor/state.rs` write it.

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

interface Head {
  name: string;
  declared: string;
  doc: string | null;
  stateOf: string | null;
  isSensor: boolean;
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

interface Problem {
  position: number;
  severity: "error" | "warning" | "note";
  message: string;
  help: string;
  lines: SourceLine[];
  fixes: string[];
}

interface State {
  tag: string;
  revision: number;
  isMissing: boolean;
  unreadable: string | null;
  isReadOnly: boolean;
  isPacking: boolean;
  matrix: Matrix | null;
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

interface Warning {
  title: string;
  text: string;
  lines: string[];
  canPin: boolean;
  isPacked: boolean;
}

type Outcome =
  | { kind: "saved" | "stale" | "cancelled" | "unanswered" }
  | { kind: "refused"; message: string; help: string | null }
  | { kind: "warned"; warning: Warning };

type Action = { do: string } & Record<string, string | number | boolean>;
