// Writes the page's types from the operations' schema, so that the type checker sees any drift.

import { readFileSync, writeFileSync } from "node:fs";

import { compile } from "json-schema-to-typescript";

const inProject = (path) => new URL(`../../${path}`, import.meta.url);
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

// A description beside a reference would make a copy of the type under another name.
const undescribed = (key, value) => (key === "description" && typeof value === "string" ? undefined : value);
const { operations, $defs } = JSON.parse(readFileSync(inProject("schemas/operations.schema.json")), undescribed);
const entries = Object.entries(operations).map(([name, { params, value }]) => [name, object({ params, value })]);
const schema = { ...object(Object.fromEntries(entries)), $defs };
const types = await compile(schema, "Library", { additionalProperties: false, format: false });
writeFileSync(inProject("crates/liltloom-web/page/operations.d.ts"), types);
