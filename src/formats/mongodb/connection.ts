import { type AnyBulkWriteOperation, BSON, MongoClient, MongoError } from "mongodb";
import { redactMessage } from "../../models/redaction.ts";
import { isLoopback } from "../../support/loopback.ts";
import { InputError, messageOf } from "../../support/problems.ts";

const DEFAULT_DATABASE = "foliobench";
const PATIENCE = { serverSelectionTimeoutMS: 5000, socketTimeoutMS: 60_000 };
/** MongoDB's limit for a document. */
const MOST_BYTES = 16 * 2 ** 20;
const [UNAUTHORIZED, AUTHENTICATION_FAILED] = [13, 18];

export type Document = { _id: string } & Record<string, unknown>;

export interface Written {
  added: number;
  /** Documents that MongoDB cannot hold, and that were left out. */
  tooLarge: number;
}

function clientFor(uri: string): MongoClient {
  try {
    // With a second @, part of the password would be taken for the host, and shown.
    if (uri.split("@").length <= 2) {
      const stated = new URLSearchParams(uri.split("?")[1]);
      const unstated = Object.entries(PATIENCE).filter(([name]) => !stated.has(name));
      return new MongoClient(uri, Object.fromEntries(unstated));
    }
  } catch {
    // The driver's message may quote the password.
  }
  throw new InputError(
    "MONGODB_URI cannot be read. Write it like mongodb://user:password@host/database, with @ : / ? # % in a password as %40 %3A %2F %3F %23 %25.",
  );
}

/** One MongoDB database. It connects on first use, and its errors say what to do and hold no password. */
export class Connection {
  /** Without user, password and options. */
  readonly address: string;
  readonly isLocal: boolean;
  readonly #client: MongoClient;
  readonly #database: string;

  constructor(uri: string) {
    this.#client = clientFor(uri);
    const { hosts, srvHost, proxyHost, dbName } = this.#client.options;
    // Where the URI names no database, the driver says "test".
    this.#database = /^[^/]*\/\/[^/]*\/[^?]/.test(uri) ? dbName : DEFAULT_DATABASE;
    const server = srvHost ? `mongodb+srv://${srvHost}` : `mongodb://${hosts.join(",")}`;
    this.address = `${server}/${this.#database}${proxyHost ? ` through ${proxyHost}` : ""}`;
    this.isLocal =
      !srvHost && !proxyHost && hosts.every((host) => isLoopback(`${host}`.replace(/:\d+$/, "")));
  }

  /** Upserts that never change a document that is there. */
  async add(collection: string, documents: Document[]): Promise<Written> {
    const upserts = documents
      .filter((document) => BSON.calculateObjectSize(document) < MOST_BYTES - 1024)
      .map(
        ({ _id, ...rest }): AnyBulkWriteOperation<Document> => ({
          updateOne: { filter: { _id }, update: { $setOnInsert: rest }, upsert: true },
        }),
      );
    const tooLarge = documents.length - upserts.length;
    if (upserts.length === 0) return { added: 0, tooLarge };
    try {
      const target = await this.#open(collection);
      const { upsertedCount } = await target.bulkWrite(upserts, { ordered: false, ignoreUndefined: true });
      return { added: upsertedCount, tooLarge };
    } catch (cause) {
      throw this.#explained(cause);
    }
  }

  /** Every document, or only the named fields of each, a few at a time. */
  async *read(collection: string, fields: string[] = []): AsyncIterable<Document[]> {
    try {
      const projection = Object.fromEntries(fields.map((field) => [field, 1]));
      const cursor = (await this.#open(collection)).find({}, { projection, batchSize: 2000 });
      while (await cursor.hasNext()) yield cursor.readBufferedDocuments();
    } catch (cause) {
      throw this.#explained(cause);
    }
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  async #open(collection: string) {
    return (await this.#client.connect()).db(this.#database).collection<Document>(collection);
  }

  #explained(cause: unknown): InputError {
    const password = this.#client.options.credentials?.password;
    const reason = redactMessage(messageOf(cause), password ? [password, encodeURIComponent(password)] : []);
    const code = cause instanceof MongoError ? cause.code : undefined;
    return new InputError(
      code === UNAUTHORIZED || code === AUTHENTICATION_FAILED
        ? `MongoDB at ${this.address} refuses this user (${reason}). Check the name, password and authSource in MONGODB_URI.`
        : `MongoDB at ${this.address} is not available (${reason}). Nothing is lost; try again once it is back.`,
    );
  }
}
