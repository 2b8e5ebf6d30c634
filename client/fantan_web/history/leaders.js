// The leaderboard: every finished match, rated or not.

import { h } from "../dom/view.js";
import { entrant, figures } from "../dom/widgets.js";
import { signed } from "../dom/words.js";
import { playerLink } from "./player.js";

/** @param {{leaders: Leader[], you: Leader | null}} reply */
export function leaderboard({ leaders, you }) {
  if (!leaders.length) return h("p.empty", null, "Nobody has finished a match here yet.");
  const isListed = !you || leaders.some(({ player }) => player === you.player);
  return figures(
    ["Player", "Wins", "Matches", "Chips a\u00a0hand"],
    (isListed ? leaders : [...leaders, you]).map((leader, index) => ({
      won: index === 0,
      mine: leader.player === you?.player,
      head: entrant(index < leaders.length ? index + 1 : "…", playerLink(leader)),
      cells: [
        leader.wins,
        leader.matches,
        leader.chips_per_hand === null ? "–" : signed(Number(leader.chips_per_hand.toFixed(1))),
      ],
    })),
  );
}
