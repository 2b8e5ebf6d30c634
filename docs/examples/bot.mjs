// A complete Fan Tan bot, for every game. It needs only `npm install` in this folder.
// Usage: node bot.mjs HOST PORT TABLE     (the table must exist and have a free seat)
import net from "node:net";
import { decode, encode } from "@msgpack/msgpack";

const [host, port, table] = process.argv.slice(2);
const connection = net.connect({ host, port: Number(port), noDelay: true });
// In latin1 each byte is one character, so lines can be split and escaped as strings.
connection.setEncoding("latin1");

function send(message) {
  const packed = Buffer.from(encode(message)).toString("latin1");
  const line = packed.replaceAll("\xc1", "\xc1\x01").replaceAll("\n", "\xc1\x02") + "\n";
  connection.write(line, "latin1");
}

function stop(problem) {
  if (problem) console.error(problem);
  process.exit(problem ? 1 : 0);
}

function handle(message) {
  if (message.type === "prompt") {
    // Your strategy goes here. `pass` is listed last, so this plays whenever it can.
    send({ type: "move", prompt: message.number, move: message.moves[0] });
  } else if (message.type === "match_ended") {
    console.log(Object.fromEntries(message.names.map((name, seat) => [name, message.totals[seat]])));
    send({ type: "leave" });
  } else if (message.type === "left") {
    stop(message.reason === "asked" ? null : message.message);
  } else if (message.type === "error") {
    if ("re" in message) stop(message.message);
    console.error(message.message);
  }
}

let unfinished = "";
connection.on("data", (data) => {
  const lines = (unfinished + data).split("\n");
  unfinished = lines.pop();
  for (const line of lines) {
    const packed = line.replaceAll("\xc1\x02", "\n").replaceAll("\xc1\x01", "\xc1");
    handle(decode(Buffer.from(packed, "latin1")));
  }
});
connection.on("error", (error) => stop(error.message));
connection.on("close", () => stop("the server closed the connection"));

send({ type: "hello", id: "hello", protocol: 1, name: "Node bot" });
send({ type: "sit", id: "sit", table });
