// node library-call.mjs FUNCTION OPTIONS_AS_JSON
const [name, options] = process.argv.slice(2);
const { [name]: operation } = await import("../dist/index.js");
await operation(JSON.parse(options));
