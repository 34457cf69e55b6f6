// Web clients, and programs that reach other machines.
import { command, type Ecosystem } from "../ecosystem.ts";
import { CREDENTIALS, DELETE, DELETE_FILES, WEAKEN_TLS } from "../harms.ts";
import { does, reads } from "../intents.ts";

export const network: Ecosystem = {
  roles: {
    downloader: "curl wget http https xh aria2c iwr irm",
    fileTool: "rsync",
    noSubcommands: "curl wget ssh scp rsync",
    wellKnown: "curl wget ssh",
  },
  risks: [
    [DELETE_FILES, command("rsync", String.raw`--del|--delete\S*|--remove-source-files`)],
    [DELETE, command("curl|http|https|xh", "DELETE|-XDELETE|--method=DELETE")],
    [WEAKEN_TLS, command("curl", "-[a-zA-Z]*k[a-zA-Z]*")],
    [CREDENTIALS, /^(?:ssh-(?:add|keygen|copy-id)|sshpass)\b/],
  ],
  sends: [["runs commands on another machine", command("ssh")]],
  failures: { refusal: [/^Permission denied \(|^Host key verification failed|^curl: \(\d+\)|^ssh: /] },
  intents: [
    [/^(?:scp|rsync)\b/, does("Copy the files", 0.7)],
    [/^(?:curl|wget|http) (?:localhost|127\.|0\.0\.0\.0|$)/, reads("Call the endpoint", 0.1, "call the endpoint")],
    [/^(?:curl|wget|http) /, reads("Call the endpoint", 0.5, "call the endpoint")],
  ],
  operandBlanks: [[/^ssh/, ["host"]]],
};
