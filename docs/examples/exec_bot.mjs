// A bot for `exec:`, in every game. Try it: fantan-bot arena "exec:node exec_bot.mjs" random random
import { createInterface } from "node:readline";

const distance = (card) => Math.abs("A23456789TJQK".indexOf(card[0]) - 6);

function choose({ moves, hand }) {
  // Play in the suit that has our farthest card. `pass` is listed last.
  const reach = (card) => Math.max(...hand.filter((own) => own[1] === card[1]).map(distance));
  const cards = moves.filter((move) => hand.includes(move));
  return cards.sort((a, b) => reach(b) - reach(a))[0] ?? moves[0];
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "prompt") {
    console.log(JSON.stringify({ type: "move", prompt: message.number, move: choose(message) }));
  }
}
