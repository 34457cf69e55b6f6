// As much of GitHub's API as `share` uses, on loopback, over bare repositories.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const TOKEN = "made-up";
const PAGE_SIZE = 100;

/** The account is `member`, and the repository `acme/skills`. Sets what points the real `gh` here in the station's `env`. */
export async function startGitHub({ env, home }, team) {
  const github = { canPush: true, refusesPulls: false, pulls: [], opened: [], fork: join(home, "fork.git") };
  const repository = (name, path, push) => ({
    ...{ full_name: name, default_branch: "main", private: true },
    ...{ clone_url: `file://${path}`, ssh_url: "", permissions: { push } },
  });

  /** The newest comes first. */
  github.addPull = (pull) => {
    const number = github.pulls.length + 1;
    const url = `http://github.localhost/acme/skills/pull/${number}`;
    const plain = {
      state: "OPEN",
      title: "Other",
      body: "",
      headRefName: "other",
      headRepository: null,
      author: null,
      files: null,
    };
    github.pulls.unshift({ number, url, ...plain, ...pull });
    return url;
  };

  const routes = {
    "GET /user": () => ({ login: "member", id: 7 }),
    "GET /repos/acme/skills": () => repository("acme/skills", team.path, github.canPush),
    "GET /repos/member/skills": () => repository("member/skills", github.fork, true),
    "POST /repos/acme/skills/forks"() {
      if (!existsSync(github.fork)) team.git("clone", "--bare", team.path, github.fork);
      return repository("member/skills", github.fork, true);
    },
    "POST /graphql"({ variables: { after, words } }) {
      const start = Number(after ?? 0);
      const all = words ? github.pulls.filter(({ title }) => title.includes(words.split('"')[1])) : github.pulls;
      const pageInfo = { hasNextPage: start + PAGE_SIZE < all.length, endCursor: String(start + PAGE_SIZE) };
      const page = { nodes: all.slice(start, start + PAGE_SIZE), pageInfo };
      return { data: words ? { page } : { repository: { page } } };
    },
    "POST /repos/acme/skills/pulls"(request) {
      if (github.refusesPulls) return undefined;
      github.opened.push(request);
      const [headRefName, owner = "acme"] = request.head.split(":").reverse();
      const head = { headRefName, headRepository: { nameWithOwner: `${owner}/skills` } };
      return { html_url: github.addPull({ ...request, ...head, author: { login: "member" } }) };
    },
  };

  const server = createServer(async (request, response) => {
    const isKnown = request.headers.authorization === `token ${TOKEN}`;
    const route = isKnown ? routes[`${request.method} ${new URL(request.url).pathname}`] : undefined;
    const answer = route?.(request.method === "POST" ? await json(request) : undefined);
    response.writeHead(answer ? 200 : isKnown ? 404 : 401, { "content-type": "application/json" });
    response.end(JSON.stringify(answer ?? { message: isKnown ? "Not Found" : "Bad credentials" }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  // `gh` speaks plain HTTP to this one host, and a proxy gives it the port.
  Object.assign(env, {
    GH_HOST: "github.localhost",
    GH_TOKEN: TOKEN,
    HTTP_PROXY: `http://127.0.0.1:${server.address().port}`,
  });
  return github;
}
