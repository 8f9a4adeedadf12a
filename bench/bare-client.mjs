// The least that any client can do: node bare-client.mjs URL REQUESTS [FOLDER OF SCANS]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { request } from "undici";

const [url, requests, folder] = process.argv.slice(2);
const contents = folder
  ? readdirSync(folder).map((name) => [
      {
        type: "image_url",
        image_url: { url: `data:image/jpeg;base64,${readFileSync(join(folder, name), "base64")}` },
      },
    ])
  : ["One line."];
const bodies = contents.map((content) =>
  Buffer.from(JSON.stringify({ model: "bare", messages: [{ role: "user", content }] })),
);

let sent = 0;
async function keepSending() {
  while (sent < Number(requests)) {
    const body = bodies[sent++ % bodies.length];
    await (await request(`${url}/chat/completions`, { method: "POST", body })).body.json();
  }
}
await Promise.all(Array.from({ length: 64 }, keepSending));
