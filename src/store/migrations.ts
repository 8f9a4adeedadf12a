/** Each entry takes a store from one version to the next. Add to the list; never change a released entry. */
export const MIGRATIONS: readonly string[] = [
  `
  -- Rows are only ever added. A 'failed' row records an attempt that got no reply.
  CREATE TABLE answers (
    setup TEXT NOT NULL,
    input TEXT NOT NULL,
    generation INTEGER NOT NULL,
    repeat INTEGER NOT NULL,
    at TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    cause TEXT,
    inputTokens INTEGER,
    outputTokens INTEGER,
    costUsd REAL,
    seconds REAL,
    adhoc INTEGER NOT NULL,
    text TEXT NOT NULL,
    provenance TEXT NOT NULL
  );
  CREATE UNIQUE INDEX answersByKey ON answers (setup, input, generation, repeat, at, id);
  CREATE INDEX adhocAnswers ON answers (adhoc) WHERE adhoc;

  -- Generations that were started, whether or not anything has been answered in them yet.
  CREATE TABLE generations (
    setup TEXT NOT NULL,
    input TEXT NOT NULL,
    generation INTEGER NOT NULL,
    PRIMARY KEY (setup, input)
  ) WITHOUT ROWID;

  -- Contenders that were run from the command line, so that a later rank finds them.
  CREATE TABLE entrants (
    benchmark TEXT NOT NULL,
    id TEXT NOT NULL,
    declaration TEXT NOT NULL,
    PRIMARY KEY (benchmark, id)
  );

  CREATE TABLE importedRuns (setup TEXT PRIMARY KEY, benchmark TEXT NOT NULL, run TEXT NOT NULL);

  CREATE TABLE batches (
    token TEXT PRIMARY KEY,
    id TEXT,
    model TEXT NOT NULL,
    endpoint TEXT NOT NULL,
    submittedAt TEXT NOT NULL,
    stored INTEGER
  );
  CREATE TABLE batchRequests (token TEXT NOT NULL, callId TEXT NOT NULL, request TEXT NOT NULL);
  CREATE INDEX batchRequestsByToken ON batchRequests (token);

  -- How far each cluster worker's file of answers has been read.
  CREATE TABLE merged (name TEXT PRIMARY KEY, bytes INTEGER NOT NULL);

  -- The last answer that was copied to a team's database, and how many ad-hoc ones were passed over before it.
  CREATE TABLE pushed (destination TEXT PRIMARY KEY, row INTEGER NOT NULL, adhoc INTEGER NOT NULL);
  `,
];
