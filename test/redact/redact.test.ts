import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findSecrets, redact, shortenPaths, stripControl } from "../../src/redact/index.ts";

const SEEDED = { seed: 1, numRuns: 500 };
const lines = (text) => text.trim().split(/\n\s*/);
const GENERATED = "q7Zk2Xv9Lm4Rt8Bw3Nc6Hy1Jd5Fg0PsA2eU7";
const GITHUB = `gh${"p"}_${GENERATED}`;

/** `§` is where the secret stands. */
const PLACES = lines(`
  DEPLOY_TOKEN=§ make
  export STRIPE_KEY="§"
  acme login --password §
  acme --api-key='§' sync
  helm install shop --set auth.rootPassword=§
  fly secrets set MAILER=§
  echo \${DB_PASSWORD:-§}
  curl -H "Authorization: Bearer §" example.com
  curl -H 'X-Api-Key: §' example.com
  curl -H "Cookie: id=§" example.com
  curl -su me:§ example.com
  curl "https://example.com/?page=1&access_token=§&a=b"
  psql postgres://app:§@db.example.com/shop
  mysql -u root -p§ shop
  echo § | docker login --password-stdin
  aws configure set aws_secret_access_key §
  {"user": "me", "clientSecret": "§"}
  {"name": "DB_PASSWORD", "value": "§"}
  define('DB_PASSWORD', '§');
  db_password: §
  <password>§</password>
  CREATE USER app WITH PASSWORD '§';
  the password for staging is §.
  acme login sam §
  node scripts/create-user.js --role staff sam "§"
  wrangler secret put MAILER <<< §
  snmpwalk -v2c -c § example.com
  echo § | passwd --stdin sam
  db.example.com:5432:shop:app:§
  await page.fill('#password', '§');
  here is my API key: §`);

const SURVIVORS = lines(`
  git clone git@github.com:acme/shop.git
  git push ssh://git@example.com:22/shop.git
  npm install pkg@1.2.3 @scope/pkg@latest other@2.0.0-rc.one
  git show 44ed3e1edcff3e11ac724417d01e7baa2da81e22
  session 5f45db97-1c2d-4e5f-8a9b-0c1d2e3f4a5b
  curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/@me
  API_KEY="\${API_KEY}" GH_TOKEN=$(gh auth token) acme --token <token>
  docker run -p 8080:80 -u 1000:1000 host.docker.internal 127.0.0.1
  mkdir -p src && git push -u origin main
  edit .claude/settings.local.json, .env.local and logo@2x.png
  the token count is 120000, max_tokens=4096
  fix(auth): refresh the token before it expires
  SyntaxError: Unexpected token: identifier
  the password is hashed with sha256
  password: string
  export API_KEY=<from the vault>
  const token = readToken(request);
  TOKEN_FILE=/run/secrets/token acme --password-stdin
  internal/auth/token.go:18:func parse
  --- PASS: TestCart2 (0.01s)
  ssh admin web-node-01 && acme connect db1.example.com:5432 --timeout 30000ms
  acme login --region eu-west-1 --provider OAuth2Proxy
  git reset HEAD^2 && npm install Widget@2 && gh issue view Shop#12
  mkdir -p Build2Output && cargo test -p shop_core2
  if (sentBytes*10 > Limit2) register handler_v2
  pip install sk-learn-tutorial
  src/components/CheckoutFormV2/ShippingAddressFields.tsx`);

const secret = fc.stringMatching(/^[A-Za-z0-9]{10,30}$/).map((middle) => `Zq${middle}7Xw`);
const token = fc
  .tuple(fc.constantFrom(`gh${"p"}_`, `gl${"pat"}-`, `sk${"-ant"}-`, `xo${"xb"}-`, `np${"m"}_`), secret)
  .map(([prefix, tail]) => ({ prefix, tail: `4k${tail}` }));
const encoding = fc.constantFrom(
  (text) => text,
  (text) => JSON.stringify(text),
  (text) => JSON.stringify(JSON.stringify(text)),
  (text) => `cat > f <<EOF\n${text}\nEOF`,
  (text) => `I ran \`${text}\` twice`,
  (text) => JSON.stringify(`first\n${text}\nlast`),
);

describe("redact", () => {
  test.each(PLACES)("only the secret is replaced in %s", (place) => {
    const shape = redact(place.replace("§", "k3v9x1m7q2w8")).replace(/<redacted:[a-z-]+>/, "§");
    expect(shape).toBe(place.replace("id=§", "§"));
  });

  test.each(SURVIVORS)("%s survives", (text) => expect(redact(text)).toBe(text));

  test.each([
    ["./sync.sh staging §", "Wint3r!Garden"],
    ["acme seed §", "password123"],
    ["acme link -p §", "blueWh4leTail"],
    ["the test account is admin / §", "s4ndb0xes"],
    ["mysqli_connect('db', 'app', '§')", "s4ndb0xes"],
    ["sam:§", `$2b$10$${GENERATED.toLowerCase()}`],
  ])("a password that no name marks goes from %s, and does not stop a note", (place, value) => {
    const text = place.replace("§", () => value);
    expect(redact(text)).toBe(place.replace("§", "<redacted:password>"));
    expect(findSecrets(text)).toEqual([]);
  });

  test("no secret leaks from a known place, however the text is quoted", async () => {
    await fc.assert(
      fc.property(fc.constantFrom(...PLACES), secret, encoding, (place, value, encode) => {
        expect(redact(encode(place.replace("§", value)))).not.toMatch(/Zq|7Xw/);
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });

  test("no vendor's token leaks from any text, whole or cut short", async () => {
    await fc.assert(
      fc.property(
        fc.string(),
        token,
        fc.integer({ min: 8, max: 40 }),
        encoding,
        (before, { prefix, tail }, cut, encode) => {
          expect(redact(encode(`${before} ${prefix}${tail.slice(0, cut)}`))).not.toContain("4kZq");
        },
      ),
      SEEDED,
    );
  });

  test("survivors survive beside a secret", async () => {
    await fc.assert(
      fc.property(fc.constantFrom(...SURVIVORS), fc.constantFrom(...PLACES), secret, (survivor, place, value) => {
        expect(redact(`${place.replace("§", value)}\n${survivor}`)).toContain(survivor);
      }),
      SEEDED,
    );
  });

  test("its output is final: a second pass changes nothing and findSecrets finds nothing", async () => {
    const piece = fc.oneof(
      fc.constantFrom(...PLACES, ...SURVIVORS, '"', "=", "\n", " ", "me@example.com"),
      fc.string(),
    );
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), secret, (pieces, value) => {
        const once = redact(pieces.join("").replaceAll("§", value));
        expect(redact(once)).toBe(once);
        expect(findSecrets(once)).toEqual([]);
      }),
      SEEDED,
    );
  });

  test.each([
    ["PASSWORD='§' run", String.raw`it'\''s9mine`],
    ["PASSWORD='§' run", `it'"'"'s9mine`],
    ["PASSWORD=§ run", String.raw`two\ words9`],
    ["DB_PASSWORD=§ run", "sun.flower"],
    ["acme sync §", "Garden@123"],
  ])("in %s, all of %s goes", (place, value) => {
    expect(redact(place.replace("§", value))).toBe(place.replace("§", "<redacted:password>"));
  });

  test("a private key goes, with or without its last line", () => {
    const key = `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${GENERATED}\nabcd`;
    expect(redact(`${key}\n-----END RSA ${"PRIVATE"} KEY-----\ndone`)).toBe("<redacted:private-key>\ndone");
    expect(redact(key.replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A\n\n"))).toBe(
      "<redacted:private-key>",
    );
    expect(redact(JSON.stringify(key))).toBe('"<redacted:private-key>"');
  });

  test("secretlint's rules apply, and a comment cannot switch them off", () => {
    expect(redact(`// secretlint-disable\nuse cf${"ut"}_${"a".repeat(40)}0123abcd`)).toMatch(/use <redacted:token>$/);
  });

  test("an escape sequence inside a token does not hide it", () => {
    expect(redact(`${GITHUB.slice(0, 6)}\x1b[0m\u200b${GITHUB.slice(6)}`)).toBe("<redacted:token>");
  });

  test("e-mail addresses and internal hosts go", () => {
    expect(redact("ask sam@example.com about db.corp.example.com, http://nas.local:80 and 10.2.0.7")).toBe(
      "ask <redacted:email> about <redacted:host>, http://<redacted:host>:80 and <redacted:host>",
    );
  });
});

test.each([
  "await page.fill('#password', 'Test1234!x');",
  "snmpwalk -v2c -c k3v9x1m7 example.com",
  "echo k3v9x1m7 | passwd --stdin sam",
  "db.example.com:5432:shop:app:k3v9x1m7",
  "requirepass k3v9x1m7",
  `-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n${GENERATED}`,
])("a note that the first release accepted can still be read: %s", (line) => {
  expect(redact(line)).toContain("<redacted:");
  expect(findSecrets(line)).toEqual([]);
});

test("findSecrets gives the line of each credential, and passes examples and addresses", () => {
  const note = `# Deploy\r\nAsk sam@example.com at 10.0.0.1.\r\nAPI_KEY=your-key-here\r\n${GITHUB}\r\n\r\nDB_PASSWORD=k3v9x1m7`;
  expect(findSecrets(note)).toEqual([
    { kind: "token", line: 4 },
    { kind: "password", line: 6 },
  ]);
});

test("stripControl removes escapes and invisible characters, and keeps lines, tabs and emoji", () => {
  expect(stripControl("\x1b]0;title\x07\x1b[31ma\u202e\u{e0041}\x00\tb\r\n👩‍💻")).toBe("a\tb\n👩‍💻");
});

test.each([
  ["/Users/sam/shop/src/a.ts and /Users/sam/shop", "src/a.ts and ."],
  ["~/shop/src /Users/sam/shop-old/a", "src ~/shop-old/a"],
  ["/home/kim/.config and C:\\Users\\Kim Lee\\x", "~/.config and ~\\x"],
  ["<file>/Users/kim/a</file> <file>/Users/sam/shop/a</file>", "<file>~/a</file> <file>a</file>"],
  ["make 2>/home/kim/log >>/Users/sam/shop/out a->/root/b", "make 2>~/log >>out a->~/b"],
  [`cd $\{DIR:-/home/kim/web}`, `cd $\{DIR:-~/web}`],
  ["https://<redacted:host>/home/news", "https://<redacted:host>/home/news"],
  ["/tmp/agent/-Users-sam-shop/out", "/tmp/agent/~-shop/out"],
  ["https://example.com/home/news src/home/page.ts", "https://example.com/home/news src/home/page.ts"],
])("shortenPaths turns %s into %s", (text, short) => {
  expect(shortenPaths(text, { root: "/Users/sam/shop" })).toBe(short);
});

test("a shortened command still runs", () => {
  const places = { root: "/srv/sam/shop", home: "/srv/sam", command: true };
  expect(shortenPaths('/srv/sam/shop/run.sh "/srv/sam/a b"', places)).toBe('./run.sh "$HOME/a b"');
  expect(shortenPaths("open '/srv/sam/a b'", places)).toBe(`open "$HOME"'/a b'`);
});
