// One scripted model on loopback, for all clients.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { PROTOCOLS } from "./protocols.ts";

/** The model answers in words, which ends its turn. */
export const say = (text) => ({ text });
/** It runs a command, with whichever shell tool the client has. */
export const shell = (command) => ({ command });
/** It calls a tool by the client's own name for it. */
export const call = (tool, input) => ({ tool, input });

function stringsIn(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

export async function startModel() {
  let steps = [];
  let responder;
  /** Each is `{ host, body, tools, text }`, where `text` is every string of the body, one after another. */
  const requests = [];

  async function answer(incoming, response) {
    const protocol = PROTOCOLS.find(({ path }) => path.test(incoming.url));
    if (!protocol || incoming.method !== "POST") return response.writeHead(404).end();
    const body = await json(incoming);
    const request = { host: protocol.host, body, tools: protocol.tools(body), text: stringsIn(body).join("\n") };
    requests.push(request);
    // A request for a title offers no tools, and must not use up a step.
    const step = (await responder?.(request)) ?? (request.tools.length > 0 ? steps.shift() : undefined) ?? say("Done.");
    if (step.status) return response.writeHead(step.status).end(JSON.stringify({ error: { message: step.text } }));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(protocol.stream(step.command ? protocol.shell(step.command, request.tools) : step, body));
  }

  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** Each request that offers tools gets the next of these steps. After the last, the model says "Done.". */
    play(script) {
      steps = [...script];
    },
    /** Is asked before the script, about every request. It may wait, and may return `{ status, text }` for an error. */
    respond(choose) {
      responder = choose;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
