// The parts of docs/protocol.md that the page reads. Only the type checker sees this file.

type Card = string;
/** How cards are drawn and named. */
type Pattern = "french" | "spanish";
type Options = Record<string, unknown>;
type Ask = { type: string; seat?: number | null; player?: number | null; [field: string]: unknown };

interface Line {
  text: string;
  style?: string;
  card?: Card | null;
}
interface Bet {
  kind: string;
  win: number[];
  push: number[];
  stake: number;
}
interface Odds {
  kind: string;
  win_count: number;
  push_count: number;
  numerator: number;
  denominator: number;
}
interface SeatBoard {
  name: string;
  total: number;
  role: string;
  to_move: boolean;
  is_out: boolean;
  doing: string[];
  count: number | null;
  cards: Card[] | null;
  face_down: number;
  face_down_cards: Card[];
  passes_left: number | null;
  has_joker?: boolean;
  bets: Bet[];
}
interface CardBoard {
  rows: Card[][];
  laid: Card[];
  fits: Card[];
  stranded: Card[];
  last_card: Card | null;
  hand: Card[];
  received: Card | null;
  free_passes: number | null;
  pattern: Pattern;
  stock?: number | null;
}
interface BankBoard {
  titles?: Record<string, string>;
  numbers: number[];
  odds: Odds[];
  recent: number[];
  heap: number | null;
  number: number | null;
  outcome: string[];
}
interface Account {
  headline: string;
  cards_title: string;
  columns: string[];
  rows: { name: string; won: boolean; cards: Card[]; figures: number[] }[];
}
interface Standing {
  place: number;
  name: string;
  won: boolean;
  total: number;
  course: number[];
  note: string;
}
interface Standings {
  headline: string;
  hands: number;
  rows: Standing[];
}
interface Board {
  progress: string;
  unit: string;
  pool: number | null;
  status: string;
  news: Line[];
  seats: SeatBoard[];
  cards: CardBoard | null;
  bank: BankBoard | null;
  account: Account | null;
  standings: Standings | null;
  points_won?: boolean;
  target?: { points: number; text: string };
  tip?: Tip;
}
interface Tip {
  title: string;
  text: string;
  move: string | null;
}

interface Choice {
  move: string;
  card: Card | null;
  /** The card that the move lays, if that is not `card`. */
  place?: Card | null;
  label: string;
  question: string | null;
}
interface Prompt {
  number: number;
  betting: { stack: number; odds: Odds[] } | null;
  guide: { instruction: string; choices: Choice[]; why_not: Record<string, string> };
}

interface GameOption {
  name: string;
  title: string;
  help: string;
  kind: string;
  default: unknown;
  min: number | null;
  max: number | null;
  choices: string[];
  default_by?: Record<string, Options>;
  form?: {
    basic?: boolean;
    varies?: boolean;
    suggested?: unknown;
    unit?: string;
    step?: number;
    zero?: string;
    notes?: Record<string, string>;
    labels?: Record<string, string>;
    alike?: Record<string, number>;
    when?: Options;
  };
}
interface Game {
  name: string;
  title: string;
  summary: string;
  min_seats: number;
  max_seats: number;
  options: GameOption[];
  about: {
    family?: string;
    other_names?: string[];
    hand_word?: string;
    hand_seconds?: number;
    difference?: string;
    has_lesson?: boolean;
    deck?: Card[];
    sets?: { name: string; title: string; summary: string; options: Options }[];
    help?: {
      text: string;
      heading?: string;
      when?: Options;
      seats?: number[];
      differs?: boolean;
    }[];
  };
}
interface Welcome {
  server: string;
  player: number;
  name: string;
  token: string;
  table: string | null;
  tournament?: string | null;
  limits: { name_length: number; chat_length: number; rounds: number };
  strategies: string[];
  games: Game[];
  protected: boolean;
  may_sign_in: boolean;
}

interface Person {
  player: number;
  name: string;
}
interface Sitter {
  name: string;
  player: number | null;
  strategy: string | null;
  presence: string;
  stand_in: string | null;
  available: boolean;
}
interface TableInfo {
  name: string;
  game: string;
  options: Options;
  state: string;
  seats: (Sitter | null)[];
  host: Person | null;
  co_host: Person | null;
  watchers: Person[];
  locked: boolean;
  paused: boolean;
  on_hold: boolean;
  pauses_left: number | null;
  pause_minutes: number | null;
  awaits_players: boolean;
  barred: number[];
  match: string | null;
  claims: SeatClaim[];
  evening: EveningRow[];
  practice?: { kind: string };
  tournament?: RoundTable;
}
interface SeatClaim extends Person {
  seat: number;
  agreed: boolean;
}
interface EveningRow {
  place: number;
  player: number | null;
  name: string;
  points: number;
  matches: number;
  wins: number;
  rating: Rated | null;
  rating_change: number | null;
}
interface Tables {
  page: number;
  pages: number;
  tables: TableInfo[];
  tournaments?: ListedTournament[];
}
interface Commitment {
  deal: number;
  commitment: string;
}
interface ChatLine {
  player: number;
  name: string;
  text: string;
  from_owner?: boolean;
}
interface DeviceLink {
  url: string | null;
  qr: string[];
  code: string;
  seconds: number;
}
interface Invitation {
  url: string;
  qr: string[];
}
interface Rated extends Person {
  rating: number;
  matches: number;
  provisional: boolean;
}
interface League {
  first_place: number;
  players: Rated[];
  you: Rated;
  computers: { strategy: string; rating: number }[];
  season: number;
  seasons: { number: number; title: string; ended: string | null; winner: Rated | null }[];
}
interface PlayerPage {
  player: Rated;
  course: number[];
  games: { game: string; matches: number; wins: number; mean_place: number }[];
  rivals: (Person & { ahead: number; level: number; behind: number })[];
  tournaments: TournamentResult[];
}
interface PastMatch {
  match: string | null;
  game: string;
  time: string;
  hands: number;
  rated: boolean;
  finishes: {
    player: number | null;
    name: string;
    place: number;
    shown_total: number;
    rating_change: number | null;
    won: boolean;
  }[];
}
interface Tally {
  unit: string;
  mistakes: number;
  sentence: string;
  parts: { deal: number; play: number; rest: number };
  habits: { hand: number; index: number }[];
  advice: string;
}
interface Mistake {
  index: number;
  title: string;
  text: string;
  board: Board;
  played_card: Card | null;
  best_card: Card | null;
  try_again: Ask;
}
interface HandReview {
  tally: Tally;
  so_far: Tally;
  decisions: { index: number; loss: number; is_mistake: boolean; text: string }[];
  mistakes: Mistake[];
  good_moves: { title: string; text: string }[];
  chart: { index: number; value: number; is_mistake: boolean }[];
  chart_title: string;
  notes: string[];
  hands: number;
}

interface Proof extends Commitment {
  secret: string;
  contributions: (string | null)[];
}
interface HandRecord {
  match?: string;
  hand_number?: number;
  names?: string[];
  dealer?: number;
  banker?: number | null;
  hands?: Card[][];
  stock?: Card[];
  heap?: number;
  replay?: boolean;
  proof?: Proof;
}

interface Offer {
  request: Ask;
  label: string;
  place?: string;
  seat?: number;
  player?: number;
  group?: string;
  icon?: string;
  question?: string;
  confirm?: string;
  is_awaited?: boolean;
  command?: string;
  fields?: Blank[];
}
interface Blank {
  name: string;
  label: string;
  kind: string;
  choices?: FieldChoice[];
}
interface FieldChoice {
  value: number | string;
  label: string;
  help?: string;
}

interface RoundTable {
  tournament: string;
  round: number;
  table: number;
}
interface ListedTournament {
  tournament: string;
  game: string;
  state: string;
  entrants: number;
  locked: boolean;
  headline: string;
}
interface TournamentPlan {
  estimate: string;
  scorings: FieldChoice[];
  fixed_options: string[];
}
interface TournamentStanding extends Person {
  place: number;
  shown: string;
  by_round: string[];
  note: string;
  withdrawn: boolean;
}
interface TournamentTable {
  number: number;
  title: string;
  names: string[];
  status: string;
  finished: boolean;
}
interface Tournament {
  tournament: string;
  number: number;
  state: string;
  round: number;
  game: string;
  options: Options;
  director: Person;
  paused: boolean;
  seconds_left: number | null;
  headline: string;
  status: string;
  advice: string;
  about: string[];
  standings: TournamentStanding[];
  corrections: string[];
  tables: TournamentTable[];
  your_table: number | null;
  your_hands: string[];
  offers: Offer[];
}
interface TournamentResult {
  tournament: string;
  number: number;
  game: string;
  time: string;
  place: number;
  entrants: number;
}

/** A snapshot or an event. Events of new types may come, so it is read by its fields. */
interface TableNews {
  type: string;
  seq?: number;
  table?: TableInfo;
  seat?: number | null;
  board?: Board | null;
  offers?: Offer[];
  chat?: ChatLine[];
  line?: ChatLine;
  card?: Card | null;
  concerns?: number;
  name?: string;
  this_deal?: Commitment | null;
  next_deal?: Commitment;
  waiting_for?: number[];
  replay_dealer?: number | null;
  seconds_left?: number | null;
  record?: HandRecord | null;
}
