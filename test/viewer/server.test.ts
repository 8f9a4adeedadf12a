import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { foliobench } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";
import { cards, picture, TRUTH, view } from "./support.ts";

/** Sends `path` as it stands, which `fetch` would tidy. */
async function send(url, path, headers = {}, body = undefined) {
  const { hostname, port } = new URL(url);
  const sent = request({ hostname, port, path, headers, method: body ? "POST" : "GET" }).end(
    JSON.stringify(body),
  );
  const [response] = await once(sent, "response");
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

async function pageAt(url, ...address) {
  const query = new URLSearchParams({ address: JSON.stringify(address) });
  const page = await (await fetch(`${url}page?${query}`)).json();
  return page.isPartial ? pageAt(url, ...address) : page;
}

test("the server answers only its own page, and gives scans by item alone", async () => {
  const project = await cards({
    ran: false,
    files: { "private.png": await picture(), ".env": "LAB_API_KEY=hidden" },
  });
  const url = await view(project);
  const { hostname, pathname: home } = new URL(url);
  const statusOf = async (...asked) => (await send(url, ...asked)).status;
  expect(hostname).toBe("127.0.0.1");
  expect((await send(url, home)).headers["content-security-policy"]).toMatch(
    /default-src 'none'.*script-src 'self';/,
  );
  expect(await statusOf(`${home}scan?board=cards&item=card1`)).toBe(200);

  expect(await statusOf("/")).toBe(403);
  expect(await statusOf(`/${"x".repeat(home.length - 2)}/pulse`)).toBe(403);
  expect(await statusOf(home, { host: "other.example" })).toBe(403);
  const { versions } = await pageAt(url, "item", "cards", "card1");
  const edit = { board: "cards", item: "card1", field: "year", value: 1, version: versions.year, reason: "" };
  expect(await statusOf(`${home}edit`, { origin: "https://other.example" }, edit)).toBe(403);
  expect(await statusOf(`${home}edit`, {}, { ...edit, version: "earlier" })).toBe(400);
  expect(readFileSync(join(project, "benchmarks/cards/truth.csv"), "utf8")).toBe(TRUTH);

  const outside = join(project, "private.png");
  for (const item of ["../../../private", "../../../private.png", outside]) {
    for (const queue of ["", "unlabelled"])
      expect(await statusOf(`${home}scan?${new URLSearchParams({ board: "cards", item, queue })}`)).toBe(400);
  }
  for (const path of [".env", "../.env", "%2e%2e/.env"])
    expect([400, 404]).toContain(await statusOf(home + path));
});

test("the viewer's figures are those of rank and compare, and follow the files", async () => {
  // A free control without the scans, and a field that is rightly empty on one card.
  const models = ["lab/careful", "lab/sloppy", { id: "blind", model: "lab/guesser", images: false }];
  const prices = { "lab/careful": { input: 2, output: 8 }, "lab/guesser": { input: 0, output: 0 } };
  const truth = "file,place,year,note,hand\ncard1,Basel,1871,,Latin\ncard2,Zürich,1902,torn,latin\n";
  const declared = "documents: scans\ntruth: truth.csv\nprompt: Read {{item}}.\ngroups: { hand: hand }\n";
  const files = {
    "benchmarks/cards/truth.csv": truth,
    "benchmarks/cards/benchmark.yaml": `${declared}fields: { place: text, year: number, note: text }\n`,
  };
  const project = await cards({ config: { models, prices }, files, ran: false });
  const again =
    "documents: ../cards/scans\ntruth: ../cards/truth.csv\nprompt: Date {{item}}.\nfields: { year: number }\n";
  writeFiles(project, { "benchmarks/years/benchmark.yaml": again });
  await foliobench(project, "run");
  const [url, { json: ranked }, { json: compared }, ...breakdowns] = await Promise.all([
    view(project),
    foliobench(project, "rank", "--json"),
    foliobench(project, "compare", "lab/careful", "lab/sloppy", "--json"),
    ...["field", "item"].map((by) => foliobench(project, "rank", "cards", "--by", by, "--json")),
  ]);
  const figures = (rows) => rows.map(({ id, rank, score, low, high }) => ({ id, rank, score, low, high }));
  const { boards, overall } = await pageAt(url, "overview", "default", "");
  expect(boards.map(({ rows }) => figures(rows))).toEqual(
    ranked.benchmarks.map(({ contenders }) => figures(contenders)),
  );
  expect(figures(overall.rows)).toEqual(figures(ranked.overall.standings));
  expect(boards[0].frontiers.cost).toEqual(ranked.benchmarks[0].frontier);
  const [byField, byItem] = breakdowns.map(({ json }) => json.breakdowns[0].slices);
  const [{ id, scores }] = (await pageAt(url, "fields", "cards")).rows;
  expect(scores.map((score) => ({ id, ...score }))).toEqual(
    byField.map(({ contenders }) => contenders.find((one) => one.id === id)),
  );
  const { items } = await pageAt(url, "items", "cards", "default");
  for (const { name, score } of byItem)
    expect(items.find((item) => item.id === name).mean).toBeCloseTo(score, 8);
  expect((await pageAt(url, "site")).boards[0].groups).toEqual(["hand=Latin"]);
  const { conclusion } = await pageAt(url, "compare", "cards", "default", "lab/careful", "lab/sloppy");
  expect(conclusion).toBe(compared.comparisons[0].conclusion);

  // Neither this viewer nor a later one may show the overview that was kept.
  writeFileSync(
    join(project, "benchmarks/cards/truth.csv"),
    truth.replace("1902", "1907").replace("torn", ""),
  );
  for (const address of [url, await view(project)])
    expect((await pageAt(address, "overview", "default", "")).boards[0].rows[0].score).toBe(1);
});
