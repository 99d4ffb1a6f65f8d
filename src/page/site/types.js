// What the engine sends, and what the views share. Only the type checker reads this file.

/**
 * @typedef {[column: number, row: number]} Spot From 1, at the first player's near left corner.
 * @typedef {0 | 1} Side
 * @typedef {'phutball' | 'checkers'} GameName
 * @typedef {{game: GameName, size?: string | null, goal?: string | null,
 *   cornerExit?: boolean | null, position?: string | null}} Start
 * @typedef {{start: Start, moves: string[]}} Game
 *
 * @typedef {{kind: string, at: Spot, faded?: boolean}} Piece
 * @typedef {{rows: number, columns: number, pieces: Piece[], turn: Side}} Picture
 * @typedef {{text: string, path: Spot[], taken: Spot[][]}} Shape
 * @typedef {'scores' | 'own-goal' | null} Goal
 * @typedef {{starts: Spot[], hops: {to: Spot, goal: Goal}[], taken: Spot[],
 *   shortcuts: {to: Spot, text: string | null}[], mustCapture: boolean,
 *   stop: {text: string, goal: Goal, settled: boolean} | null}} Entry
 * @typedef {{winner: Side | null, reason: string}} Ending
 * @typedef {Picture & {start: Start, position: string, last: Shape | null,
 *   ending: Ending | null, entry: Entry}} Frame
 *
 * @typedef {{worth: string, chance: number, depth: number,
 *   winIn: number | null, moves: string[],
 *   shapes: Shape[]}} Variation
 * @typedef {{depth: number, nodes: number, seconds: number, exact: boolean,
 *   doubt: string | null, lines: Variation[],
 *   threat: Variation | null, table: (Shape & Verdict)[] | null}} Analysis
 * @typedef {{result: 'win' | 'loss' | 'draw', plies: number | null}} Verdict
 *
 * @typedef {{comments: string[], plies: Ply[]}} Line
 * @typedef {{text: string, mark: string, notes: (string | number | Line)[]}} Ply
 *   Its notes are comments, glyphs and variations, in order.
 * @typedef {{start: Start, tags: [string, string][], line: Line}} GameFile
 * @typedef {{game: GameName, tags: [string, string][], text: string, fault: string | null}} Listing
 * @typedef {{name: string, traditionalName: string | null, position: string | null,
 *   moves: string[]}} Ballot
 *
 * @typedef {{mark: string, severity: string, worth: string, better: string[],
 *   shape: Shape | null}} Mistake
 * @typedef {{points: {chance: number, worth: string, mistake: Mistake | null}[],
 *   turningPly: number | null, summary: string, doubt?: string | null}} Review
 *   Its points are by ply, from 0.
 * @typedef {{games: number, first_wins: number, second_wins: number, draws: number,
 *   unfinished: number}} Results
 * @typedef {{results: Results, next: {shape: Shape, results: Results}[],
 *   games: {key: string, place: number, ply: number, reversed: boolean}[]}} Exploration
 *
 * @typedef {{text: string, changes: number[], value: Verdict | null}} PegRule
 * @typedef {{counts: number[], turn: Side, value: Verdict, rules: PegRule[], best: string | null,
 *   states: number}} PegTable
 * @typedef {{rows: number, columns: number, ball: Spot, men: Spot[], jump: Spot[] | null,
 *   variables: {name: string, rows: [number, number], value: boolean | null}[],
 *   clauses: [literal: number, column: number][][]}} Construction
 * @typedef {{variables: number, clauses: number, board: Construction | null,
 *   assignment: [name: string, value: boolean][] | null}} Satisfaction
 */

/**
 * The answer of each route.
 * @typedef {{
 *   position: Frame, entry: Entry, compose: Start, save: string, picture: string,
 *   open: {games?: Listing[], view: TextKind | null, text: string | null, fault: string | null},
 *   read: {document: GameFile, fault: string | null}, ballots: Ballot[],
 *   review: Review & {done?: number}, index: {}, explore: Exploration | {missing: string[]},
 *   move: {text: string, doubt: string | null}, analyse: Analysis,
 *   puzzle: Start, 'puzzle/hint': Shape, 'puzzle/defend': {correct: boolean, reply: string | null},
 *   pegs: PegTable, sat: Satisfaction,
 * }} Answers
 */

/**
 * One of the page's tabs. `keys` maps a key's name to what it does.
 * @typedef {{element: HTMLElement, enter(): void, leave(): void,
 *   keys(): Record<string, () => unknown>}} View
 */

/**
 * @typedef {'pegs' | 'sat'} TextKind
 * @typedef {GameName | TextKind | 'puzzles' | 'library'} ViewName
 * @typedef {object} Shell How one view hands work to another. A key is that of the library's item.
 * @property {() => ViewName} current
 * @property {(saved: import('./game/session.js').Saved, key?: string) => void} showGame
 * @property {(kind: TextKind, text: string, key?: string) => void} showText
 * @property {(name: string) => void} showCollection
 * @property {(keys: Set<string>) => void} forget Clears the views of what has been deleted.
 */

export {};
