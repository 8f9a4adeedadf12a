import { join } from "node:path";
import type { Connection } from "../../formats/mongodb/connection.ts";
import { InputError } from "../../support/problems.ts";
import type { Workspace } from "../workspace.ts";

export const URI_VARIABLE = "MONGODB_URI";

/** The team's database, not yet connected. An address that the project itself supplies must be local or approved. */
export async function databaseOf({ project, guard }: Workspace): Promise<Connection> {
  const uri = project.env[URI_VARIABLE]?.trim();
  if (!uri) {
    throw new InputError(
      `MongoDB needs an address. Set ${URI_VARIABLE} in .env, such as mongodb://user:password@host/database.`,
    );
  }
  const connection = new (await import("../../formats/mongodb/connection.ts")).Connection(uri);
  if (project.ownVariables.includes(URI_VARIABLE) && !connection.isLocal)
    guard.require({ kind: "database", target: connection.address }, { file: join(project.root, ".env") });
  return connection;
}

export async function withDatabase<T>(
  workspace: Workspace,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = await databaseOf(workspace);
  try {
    return await work(connection);
  } finally {
    await connection.close();
  }
}
