// What the server sends, as docs/protocol.md describes it. Only the type checker reads this.

export interface Person {
  id: number;
  player: number | null;
  name: string;
  label: string;
  kind: "guest" | "account" | "program" | "bot";
  connected: boolean;
  level?: string | null;
  face?: number | null;
}

export interface Seat extends Person {
  cards: number;
  out: boolean;
  away: "timeouts" | "disconnected" | "left" | "removed" | null;
  ready: boolean;
  place: number | null;
  wins: number;
  losses: number;
}

export interface Watcher extends Person {
  takes_seat: number | null;
}

export interface SeatBid {
  seat: number;
  bid: string;
}

export interface Reveal {
  round: number;
  hands: string[][];
  bids: SeatBid[];
  bid: string;
  bidder: number;
  caller: number;
  made: boolean;
  loser: number;
  used: string[];
  missing: { rank: string | null; suit: string | null }[];
}

export interface Rules {
  start_cards: number;
  lose_at: number;
  elimination: boolean;
  turn_seconds: number | null;
  show_odds: boolean;
}

export interface State {
  type: "state";
  version: number;
  phase: "lobby" | "bidding" | "reveal" | "finished";
  mode: "private" | "quick";
  rules: Rules;
  max_seats: number;
  against_bots: boolean;
  game: string | null;
  round: number;
  turn: number;
  to_move: number | null;
  host: number | null;
  loser: number | null;
  deadline: number | null;
  seats: Seat[];
  watchers: Watcher[];
  bids: SeatBid[];
  reveal: Reveal | null;
  you: {
    id: number;
    player: number;
    seat: number | null;
    hand: string[];
    can_call: boolean;
    lowest_raise: string | null;
    former_seat: number | null;
    muted: number[];
  };
}

export interface ChatLine {
  id: number;
  player: number;
  name: string;
  text: string;
  at: number;
}

export interface Queue {
  type: "queue";
  waiting: { name: string; kind: Person["kind"]; you: boolean }[];
  starts_at: number | null;
  bots_at: number | null;
}

export type Frame =
  | State
  | Queue
  | { type: "ack"; id: string }
  | { type: "error"; id?: string; code: string; message: string; retry_after?: number }
  | { type: "chat"; lines: ChatLine[] }
  | { type: "notice"; code: string; message: string }
  | { type: "pong"; now: number }
  | { type: "matched" | "playing"; url: string };

export interface Bid {
  bid: string;
  name: string;
  level: number;
  cards: string[];
  paths: string[][];
}

export interface Kind {
  kind: string;
  name: string;
  summary: string;
  questions: string[];
  example: Bid;
}

export interface CatalogData {
  bids: Bid[];
  kinds: Kind[];
  ranks: { rank: string; name: string }[];
  suits: { suit: string; name: string }[];
}

export interface GameRecord {
  rules: Pick<Rules, "start_cards" | "lose_at" | "elimination">;
  seats: (Omit<Person, "id" | "connected"> & { place: number; rating_change: number | null })[];
  rounds: (Reveal & { stand_in: number[] })[];
}

export interface ReviewedMove {
  round: number;
  index: number;
  move: string;
  chance: number;
  was_true: boolean;
  verdict: "sound" | "bluff" | "mistake";
  comment: string;
  hard: { move: string; probability: number }[];
}

export interface Review {
  moves: ReviewedMove[];
  moments: { round: number; index: number; sentence: string }[];
}

declare global {
  /** Django's JavaScript catalog. */
  var django: {
    gettext(text: string): string;
    ngettext(singular: string, plural: string, count: number): string;
  };
}
