// SEAL, the files that it is given, and its verdict. The folder is the first argument of the script that uses this.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const library = await import(pathToFileURL(resolve(folder, "node_modules/node-seal/dist/index_throws.js")));
export const seal = await library.initialize();
export const RAW = seal.ComprModeType.none;

const verdict = [];
export const record = (key, value) => verdict.push(`${key}=${value}`);
export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const given = (name) => {
  const bytes = readFileSync(resolve(folder, name));
  record(`given.${name}`, sha256(bytes));
  return bytes;
};

export const writeResource = (path, contents) =>
  writeFileSync(new URL(`../resources/leafveil/crypto/${path}`, import.meta.url), contents);
export const writeVerdict = (scheme, script) =>
  writeResource(`${scheme}/seal.properties`, `# Written by ${script}.\n${verdict.join("\n")}\n`);

// An object's words are the tail of its saved form.
export const wordsOf = (object, count) => Buffer.from(object.saveToArray(RAW)).subarray(-8 * count);
export const withWords = (context, object, words) => {
  const saved = Buffer.from(object.saveToArray(RAW));
  words.copy(saved, saved.length - words.length);
  object.loadFromArray(context, new Uint8Array(saved));
  return object;
};
