// One line of JSON at a time over a blocking pipe. The two sides take turns, so a read never meets a second line.
const { execFileSync } = require("node:child_process");
const { closeSync, openSync, readSync, writeFileSync } = require("node:fs");

const buffer = Buffer.alloc(65_536);

/** Both ends of a named pipe. Unlike Node's own pipes, they can be waited on without the event loop. */
exports.openPipe = (path) => {
  execFileSync("mkfifo", [path]);
  // Opening one end would wait for the other.
  const both = openSync(path, "r+");
  const ends = { read: openSync(path, "r"), write: openSync(path, "w") };
  closeSync(both);
  return ends;
};

exports.send = (pipe, message) => writeFileSync(pipe, `${JSON.stringify(message)}\n`);

/** Nothing once the other side has gone. */
exports.receive = (pipe) => {
  let line = Buffer.alloc(0);
  while (line.at(-1) !== 0x0a) {
    const length = readSync(pipe, buffer);
    if (length === 0) return undefined;
    line = Buffer.concat([line, buffer.subarray(0, length)]);
  }
  return JSON.parse(line.toString());
};
