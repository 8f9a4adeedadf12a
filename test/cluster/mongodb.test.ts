import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MongoClient } from "mongodb";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { exportTo, importFrom, rank, run, trust } from "../../dist/index.js";
import { cardProject, foliobench, numberIn } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { describeIf } from "../support/needs.ts";
import { completion } from "../support/servers.ts";
import { emptyCopy, exported, hasMongod, startMongod } from "./support.ts";

const prices = { "lab/reader": { input: 1, output: 10 } };
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
const linesOf = async (project) => readFileSync(await exported(project), "utf8");
const send = (project, shape) => exportTo({ project, format: "mongodb", shape });
const fetchInto = (project, shape) => importFrom({ project, path: "mongodb", shape });

/** A run waits only briefly for its last push, which a busy machine may miss. */
const runUntilPushed = (options, collection, count) =>
  until(async () => {
    await run(options);
    expect(await collection.countDocuments()).toBe(count);
  });

test("an address in the project's .env needs trust unless it is local, and its password is never shown", async () => {
  for (const [uri, shown] of [
    ["mongodb://ada:s3cr3t-word@db.example.org/team", "mongodb://db.example.org:27017/team"],
    ["mongodb+srv://ada:s3cr3t-word@db.example.org", "mongodb+srv://db.example.org/foliobench"],
    ["mongodb://localhost,db.example.org/team", "mongodb://localhost:27017,db.example.org:27017/team"],
    ["mongodb://localhost/team?proxyHost=example.org", "mongodb://localhost:27017/team through example.org"],
    ["mongodb://localhost/team", undefined],
  ]) {
    const project = folderWith({ "foliobench.yaml": "", ".env": `MONGODB_URI=${uri}` });
    expect((await trust({ project })).approved.map(({ target }) => target)).toEqual(shown ? [shown] : []);
  }
  for (const uri of [
    "mongodb://ada:s3cr3t@word@localhost",
    "mongodb://ada:s3cr3t/word@localhost",
    "s3cr3t",
  ]) {
    const project = folderWith({ "foliobench.yaml": "", ".env": `MONGODB_URI=${uri}` });
    await expect(send(project)).rejects.toThrow(/^MONGODB_URI cannot be read(?!.*s3cr3t)/);
  }
  await expect(send(folderWith({ "foliobench.yaml": "" }))).rejects.toThrow("Set MONGODB_URI");
});

describeIf(hasMongod(), "mongod")("with MongoDB", () => {
  let [mongod, client, databases] = [undefined, undefined, 0];
  beforeAll(async () => {
    mongod = await startMongod();
    client = new MongoClient(`mongodb://${mongod.host}`, { minHeartbeatFrequencyMS: 50 });
  });
  afterAll(async () => {
    await client.close();
    await mongod.stop();
  });

  async function teamProject(setUp = {}) {
    const name = `team${++databases}`;
    const files = { ".env": `MONGODB_URI=mongodb://${mongod.host}/${name}?serverSelectionTimeoutMS=1000` };
    const made = await cardProject({ ...setUp, files: { ...files, ...setUp.files } });
    const [answers, outputs] = ["foliobench_answers", "llm_outputs"].map((one) =>
      client.db(name).collection(one),
    );
    return { ...made, answers, outputs };
  }

  test("a round trip is lossless, whatever the text, and twice changes nothing", async () => {
    const { project, requests, answers } = await teamProject({
      config: {
        prices,
        models: [{ model: "lab/reader", options: { $ref: "a", $id: 1, "a.b": { _bsontype: "x" } } }],
      },
      respond: (request) => (numberIn(request) === 2 ? completion('$where {"$gt": ""} ſ\0😀') : undefined),
    });
    await run({ project });
    await run({ project, regenerate: true, repeats: 2 });
    expect((await foliobench(project, "export", "mongodb")).stdout).toMatch(/^Added 12 answers/);
    expect((await send(project)).summary).toMatch(/^Added 0 answers.*12 were there already/);
    await answers.insertOne({ _id: "a note", text: "not an answer" });
    const copy = emptyCopy(project);
    expect((await foliobench(copy, "import", "mongodb", "--json")).json).toMatchObject({
      answers: 12,
      warnings: [{ message: expect.stringContaining('"a note"') }],
    });
    expect((await fetchInto(copy)).answers).toBe(0);
    expect((await rank({ project: copy })).benchmarks).toEqual((await rank({ project })).benchmarks);
    expect(await linesOf(copy)).toBe(await linesOf(project));
    await run({ project: copy });
    expect(requests).toHaveLength(12);
  });

  test("a wrong password is said to be wrong, and is not repeated", async () => {
    const { project } = await cardProject({
      files: { ".env": `MONGODB_URI=mongodb://ada:s3cr3t-word@${mongod.host}/team` },
    });
    const { status, stdout, stderr } = await foliobench(project, "import", "mongodb", "--json");
    expect([status, stderr]).toEqual([2, expect.stringContaining("refuses this user")]);
    expect(stdout + stderr).not.toContain("s3cr3t");
  });

  test("in Stanford's shape, colleagues' results become runs of one task, and none comes back twice", async () => {
    let offset = 0;
    const { project: one, outputs } = await teamProject({
      cards: 2,
      benchmark: { fields: { n: "number", "$a.b": { type: "text", score: false } } },
      respond: (request) => completion({ n: numberIn(request) + offset, "$a.b": "$n" }),
    });
    const other = emptyCopy(one);
    await run({ project: one });
    offset = 1;
    await run({ project: other });
    for (const project of [one, other, one]) await send(project, "stanford");
    const written = await outputs.find().sort("_id").toArray();
    expect(written.map(({ _id, output }) => [_id, output])).toEqual([
      ["0_0_processed", { n: 1, "$a.b": "$n" }],
      ["0_1_processed", { n: 2, "$a.b": "$n" }],
      ["1_0_processed", { n: 2, "$a.b": "$n" }],
      ["1_1_processed", { n: 3, "$a.b": "$n" }],
    ]);
    expect(written[0]).toMatchObject({
      task_id: "0",
      run_id: 0,
      total_tokens: 110,
      updated_at: expect.any(Date),
    });
    for (const project of [one, other]) {
      expect((await fetchInto(project, "stanford")).answers).toBe(2);
      expect((await send(project, "stanford")).summary).toMatch(/^Added 0 /);
    }

    const copy = emptyCopy(one);
    await outputs.insertOne({ _id: "0_2", output: { n: 1 }, status: "processed" });
    expect((await fetchInto(copy, "stanford")).answers).toBe(5);
    const [imported] = (await rank({ project: copy })).benchmarks[0].contenders;
    expect(imported.score).toBeCloseTo((2 / 3 + 1 / 2) / 2);

    await outputs.insertOne({ _id: "1_7", model_name: "another model", status: "processed" });
    await expect(send(one, "stanford")).rejects.toThrow("task 1 is another task");
  });

  test("answers are pushed during a run; ad-hoc ones only once they are adopted", async () => {
    let isHeld = false;
    const { project, answers } = await teamProject({
      config: { mongodb: { push: true } },
      respond: async (request) => {
        if (isHeld && numberIn(request) === 4)
          await until(async () => expect(await answers.countDocuments()).toBe(3));
      },
    });
    await run({ project, adhoc: true, limit: 1, models: ["lab/guest"] });
    isHeld = true;
    await run({ project });
    await runUntilPushed({ project, limit: 1, models: ["lab/guest"] }, answers, 5);
  });

  test("a server that hangs does not hold up a run, and the next run catches up", async () => {
    const { project, answers } = await teamProject({
      config: { mongodb: { push: true } },
      respond: async (request) => {
        if (numberIn(request) !== 4) return;
        await until(async () => expect(await answers.countDocuments()).toBe(3));
        mongod.process.kill("SIGSTOP");
      },
    });
    const { status, stderr } = await foliobench(project, "run").finally(() => mongod.process.kill("SIGCONT"));
    expect([status, stderr]).toEqual([0, expect.stringContaining("stored here and not yet in")]);
    await answers.deleteOne({ item: "card4" });
    await runUntilPushed({ project }, answers, 4);
  });

  test("with mongod killed midway, a run goes on, an export says so, and the round trip still ranks the same", async () => {
    const { project, answers } = await teamProject({ config: { prices, mongodb: { push: true } } });
    await run({ project, limit: 1 });
    const earlier = JSON.parse(await linesOf(project));
    const many = Array.from({ length: 8000 }, (_, at) => JSON.stringify({ ...earlier, input: `gone${at}` }));
    const path = join(folderWith({ "many.jsonl": many.join("\n") }), "many.jsonl");
    await importFrom({ project, path });

    const exporting = foliobench(project, "export", "mongodb");
    await until(async () => expect(await answers.estimatedDocumentCount()).toBeGreaterThan(1));
    await mongod.stop();
    expect(await exporting).toMatchObject({ status: 2, stderr: expect.stringContaining("Nothing is lost") });
    expect(await run({ project })).toMatchObject({ sent: 3, unanswered: 0 });

    await mongod.start();
    await send(project);
    const copy = emptyCopy(project);
    expect((await fetchInto(copy)).answers).toBe(8004);
    expect((await rank({ project: copy })).benchmarks).toEqual((await rank({ project })).benchmarks);
  });
});
