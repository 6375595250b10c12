// `operations.d.ts` is made from the schema by `tests/hosts/operation-types.js`.

import type { ForeignNote, Library, Reviewed } from "./operations.js";

export type * from "./operations.js";

export type Child = Node | string | false | null | undefined | Child[];

export interface Taught {
  read: number;
  learned: number;
  skipped: { reason: string; count: number }[];
  warnings: string[];
  lines: string[];
  speakers: { id: string; label: string; messages: number }[];
}

export interface HostOffer {
  host: string;
  title: string;
  found: boolean;
  /** Those that are still to be written. */
  files: string[];
  teaches: boolean;
  nextStep: string;
}

export interface Upload {
  name: string;
  base64: string;
  encoding?: string;
}

export interface Operations extends Omit<Library, "data/import" | "data/preview-import"> {
  "data/import": { params: { data: string; mode: string }; value: Library["data/import"]["value"] };
  "data/preview-import": { params: { data: string; mode: string }; value: Library["data/preview-import"]["value"] };
  "histories/find": {
    params: undefined;
    value: { host: string; title: string; root: string; files: number; bytes: number }[];
  };
  "histories/learn": { params: { hosts: string[] }; value: Taught };
  "files/learn": {
    params: {
      source: string;
      files: { name: string; base64: string }[];
      register?: string;
      encoding?: string;
      me?: string;
      with?: string;
      asVoice?: string;
    };
    value: Taught;
  };
  "hosts/list": { params: undefined; value: HostOffer[] };
  "hosts/install": { params: { host: string }; value: null };
  "files/excerpt": { params: undefined; value: number };
  "files/notes": { params: Upload; value: ForeignNote[] };
  "files/texts": { params: Upload; value: string[] };
  "work/retry": { params: undefined; value: { retried: Reviewed[]; transcriptsGone: number } };
}

export type Refresh = () => Promise<void>;

/** Draws a tab. Its argument draws the tab afresh. */
export type Tab = (refresh: Refresh) => Promise<Child>;
