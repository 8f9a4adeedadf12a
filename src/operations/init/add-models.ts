import { singles } from "../../benchmark/combination.ts";
import { loadProject } from "../../benchmark/project.ts";
import { projectFile } from "../../benchmark/project-file.ts";
import type { Permission } from "../../benchmark/trust.ts";
import type { Fields } from "../../fields/field.ts";
import { providersWithKeys } from "../../models/catalogue.ts";
import { isReadableByOcr } from "../../run/recipes/ocr.ts";
import { error, InputError } from "../../support/problems.ts";
import { extendProjectFile } from "../authoring/project-files.ts";
import { namedContender } from "../contenders.ts";
import { endpointPermission } from "../running/addresses.ts";
import { Workspace } from "../workspace.ts";
import type { InitOptions } from "./options.ts";

const SUGGESTED_PER_PROVIDER = 2;

/** Adds the named or suggested models. Gives all that the project then has, and what its endpoints need. */
export async function addModels(
  root: string,
  fields: Fields,
  { models: named = [], endpoints: given = {} }: InitOptions,
): Promise<{ models: string[]; permissions: Permission[] }> {
  const project = loadProject(root);
  const issues = projectFile.safeParse({ endpoints: given }).error?.issues;
  if (issues) throw new InputError(issues.map(({ message }) => error(`--endpoint: ${message}`)));
  const endpoints = { ...given, ...project.config.endpoints };
  const taken = Object.keys(given).find((name) => endpoints[name] !== given[name]);
  if (taken)
    throw new InputError(
      `"${taken}" has another address. Choose another name.`,
      project.placeOf("endpoints", taken),
    );

  const present = project.config.models.map(({ id }) => id);
  const workspace = new Workspace({ ...project, config: { ...project.config, endpoints } });
  await workspace.use(() => {
    for (const { model } of singles(named.map((name) => namedContender(workspace, name).contender)))
      workspace.models(model);
  });
  const hosted = providersWithKeys(workspace.access).flatMap(({ suggested }) =>
    suggested.slice(0, SUGGESTED_PER_PROVIDER),
  );
  const suggested = hosted.length === 0 && isReadableByOcr(fields) ? ["tesseract/eng"] : hosted;
  const wanted = named.length > 0 || present.length > 0 ? named : suggested;
  const models = [...new Set(wanted)].filter((id) => !present.includes(id));
  await extendProjectFile(root, { endpoints: given, models });
  return {
    models: [...present, ...models],
    permissions: Object.entries(given).map(([name, address]) => endpointPermission(name, address)),
  };
}
