import { expect, test } from "vitest";
import { check, run, trust } from "../../dist/index.js";
import { addressVariables, keyVariablesSentTo } from "../../dist/models/catalogue.js";
import { cardFiles, cardProject, start } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";

const endpoint = (name) => `endpoints: { ${name}: "https://far.invalid/v1" }\nmodels: [${name}/reader]`;

test("no spelling of an endpoint's name gets it a built-in provider's key", async () => {
  const keys = addressVariables.flatMap(keyVariablesSentTo).filter((name) => name.endsWith("_API_KEY"));
  expect(keys).toEqual(expect.arrayContaining(["OPENAI_API_KEY", "CO_API_KEY", "LLAMA_CLOUD_API_KEY"]));
  for (const stem of keys.map((name) => name.replace("_API_KEY", ""))) {
    for (const name of [stem, stem.toLowerCase().replaceAll("_", "-")]) {
      const project = folderWith({ "foliobench.yaml": endpoint(name) });
      await expect(trust({ project })).rejects.toThrow("belongs to a built-in provider");
    }
  }
});

test("an approval names the key, and does not pass to another", async () => {
  const project = folderWith({ ...cardFiles(1), "foliobench.yaml": endpoint("far") });
  expect((await trust({ project })).approved).toMatchObject([
    { description: "send documents, and the key in FAR_API_KEY, to https://far.invalid/v1" },
  ]);
  expect((await check({ project })).ok).toBe(true);
  writeFiles(project, { "foliobench.yaml": endpoint("billing") });
  expect((await check({ project })).problems[0].message).toMatch(/BILLING_API_KEY.*foliobench trust/);
});

test("a key from the user's environment that goes to a local endpoint is pointed out", async () => {
  const { project, url } = await cardProject();
  const said = async (command) => {
    const { stdout, stderr } = await start(project, [command], { LAB_API_KEY: "unrelated" }).done;
    return stdout + stderr;
  };
  expect(await said("check")).toContain(`the key in LAB_API_KEY, to ${url}`);
  expect(await said("trust")).toContain(`LAB_API_KEY, if set, goes to ${url}`);
  expect(await said("check")).not.toContain("LAB_API_KEY");
});

test("a project cannot turn the user's own provider key to a local address without trust", async () => {
  const { project, url, requests } = await cardProject({ config: { models: ["openai/gpt-5-mini"] } });
  writeFiles(project, { ".env": `OPENAI_BASE_URL=${url}/v1` });
  const { status, stderr } = await start(project, ["run"], { OPENAI_API_KEY: "the-users-own" }).done;
  expect([status, stderr, requests]).toEqual([
    2,
    expect.stringMatching(/OPENAI_API_KEY.*foliobench trust/),
    [],
  ]);
});

test.each(["A=1\n  \nLAB_API_KEY=k3y", "A=1\rLAB_API_KEY=k3y\r", "\t# note\n  LAB_API_KEY=k3y"])(
  "the key in %j is found",
  async (text) => {
    const { project, requests } = await cardProject({ cards: 1, files: { ".env": text } });
    await run({ project });
    expect(requests[0].headers.authorization).toBe("Bearer k3y");
  },
);
