// What the page sends and gets. docs/explorer-rpc.md says what it means.

export type World = "simulation" | "cosmetic";

export interface Status {
  run: string;
  title: string;
  tick: number;
  tick_rate: number;
  paused: boolean;
  entities: number;
  threads: number;
  modes: string[];
  read_only: string | null;
  history: { first: number; last: number } | null;
  no_history?: string;
  in_match: boolean;
  revision: number;
}

export interface Place {
  entity?: string;
  path: string;
}
export interface Range {
  offset: number;
  limit: number;
}
export interface Page<Row> {
  total: number;
  offset: number;
  rows: Row[];
}
export interface Named {
  entity: string;
  name: string | null;
}
export interface EntityRow extends Named {
  depth: number;
  children: number;
  components: string[];
}
export interface Column {
  path: string;
  type: string;
  kind: string;
}
export interface Match extends Named {
  cells: (string | null)[];
}
export interface ValueNode extends Column {
  name: string;
  editable: boolean;
  text?: string;
  options?: string[];
  target?: { name: string | null } | null;
  size?: number;
  offset?: number;
  children?: ValueNode[];
  resizable?: boolean;
  removable?: boolean;
  group?: string;
}
export interface Links {
  relation: string;
  outgoing: boolean;
  total: number;
  rows: (Named & { text: string | null })[];
}
export interface TypeRow {
  name: string;
  role: string;
  count: number;
  addable: boolean;
}
export interface ChangeGroup {
  group: string;
  kind: string;
  total: number;
}
export interface Change {
  entity: string | null;
  name: string | null;
  fields: { path: string; before: string | null; after: string | null }[];
}
export interface Writer {
  by: "system" | "commands" | "app" | "outside";
  system: string | null;
  before: string | null;
  after: string | null;
}
export interface System {
  name: string;
  section: string;
  waits: { system: string; reason: string }[];
  reads: string[];
  writes: string[];
  enabled: boolean;
  in_mode: boolean;
  microseconds: number;
}
export interface MemoryRow {
  name: string;
  count: number;
  pages: number;
  bytes: number;
  size: number;
  remarks: string[];
}
export interface Traffic {
  bytes: number;
  bytes_a_second: number;
  loss: number;
}
export interface Network {
  state: string;
  players: number;
  confirmed_tick: number;
  ping_ms: number;
  input_delay: number;
  late_inputs: number;
  rollbacks: number;
  rollback_depth: number;
  up: Traffic;
  down: Traffic;
  events: { tick: number; text: string }[];
}

type Nothing = Record<string, never>;
type In<Parameters = unknown> = Parameters & { world?: World };
type Ticks = { from?: number; to?: number };

/** Each method's parameters and result. */
export interface Methods {
  status: [Nothing, Status];
  pause: [Nothing, Status];
  resume: [Nothing, Status];
  step: [Nothing, Status];
  seek: [{ tick: number }, Status];
  entities: [In<Range & { search: string; open: string[]; reveal?: string }>, Page<EntityRow>];
  entity: [In<{ entity: string }>, Named & { ancestors: string[]; components: ValueNode[]; links: Links[] }];
  resources: [In, { resources: ValueNode[] }];
  value: [In<Place & Range>, ValueNode];
  types: [In, { types: TypeRow[] }];
  query: [In<Range & { text: string }>, Page<Match> & { columns: Column[] }];
  sample: [In<{ text: string; x: string; y: string }>, { total: number; entities: string[]; x: number[]; y: number[] }];
  set: [In<Place & { text: string }>, ValueNode];
  insert: [In<Place & { key?: string }>, ValueNode];
  erase: [In<Place & { index: number }>, ValueNode];
  select: [In<Place & { alternative: string }>, ValueNode];
  add: [In<{ entity: string; component: string }>, Nothing];
  remove: [In<{ entity: string; component: string }>, Nothing];
  spawn: [In<{ parent?: string }>, { entity: string }];
  destroy: [In<{ entity: string }>, Nothing];
  unlink: [In<{ entity: string; relation: string; target: string }>, Nothing];
  enable: [{ system: string; enabled: boolean }, Nothing];
  changes: [Ticks, { from: number; to: number; groups: ChangeGroup[] }];
  changed: [Ticks & Range & { group: string }, Page<Change>];
  series: [Place, { first: number; values: (number | null)[] }];
  blame: [Place, { tick: number | null; reproduced: boolean; writers: Writer[] }];
  schedule: [Nothing, { systems: System[] }];
  memory: [In, { bytes: number; types: MemoryRow[] }];
  counters: [Nothing, { counters: { name: string; values: number[] }[] }];
  network: [Nothing, Network | null];
}

/** A part of the page that asks the program for what it shows. */
export interface View {
  element: HTMLElement;
  refresh(): Promise<unknown>;
}

/** A part of the page that shows what it is given. */
export interface Part<Data> {
  element: Element;
  update(data: Data): void;
}
