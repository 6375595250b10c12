// The parts of DSH that the plugin touches. Its API moves between releases, so nothing is imported.

export type Json = Record<string, unknown>;

export interface Block {
  type: string;
  text?: string;
  name?: string;
  arguments?: string;
  content?: Block[];
}

export interface Message {
  id: string;
  role: "user";
  content: Block[];
  source: { kind: string; plugin?: string };
}

export interface ToolResult {
  message: { source: { callId: string }; content: Block[] };
}

export type SessionEvent = { time: number } & (
  | { type: "user/message"; data: Message; sourceEventSeqs?: number[] }
  | { type: "assistant/message"; data: { message: { content: Block[] } } }
  | { type: "tool/call"; data: { name: string; callId: string } }
  | { type: "tool/result"; data: ToolResult }
  | { type: "turn/end" | "step/start" | "step/end"; data: Json }
);

export interface Session {
  id: string;
  header: { cwd?: string; origin?: string; version?: number };
  /** Until 0.1.2, and then the two methods. */
  events?: SessionEvent[];
  snapshotEvents?(): readonly SessionEvent[];
  eventAt?(seq: number): SessionEvent | undefined;
  /** The events that the model sees, by sequence number. */
  surface: { nodes: number[] };
  requestHeader(): { system?: string; tools?: Json[] } | undefined;
  requestContext(): { contextWindow?: number } | undefined;
  append(type: "user/message", message: Message, options: Json): void;
  append(type: "compaction/prune", announcement: Json): void;
  append(type: "tool/result", result: ToolResult, options: Json): void;
}

export interface Agent {
  session: Session;
}

export interface Step {
  agent: Agent;
  messages: Message[];
  step: number;
}

export interface Decision {
  kind: string;
  messages: Message[];
}

export interface Said {
  kind: "success" | "error";
  text: string;
}

export interface Command {
  name: string;
  description: string;
  input: { hint: string };
  recordInput: boolean;
  handler(call: { agent: Agent; rawInput: string }): Promise<Said>;
}

export interface Tool {
  name: string;
  description: string;
  parameters: Json;
  output: { schema: Json; render(args: Json, text: string): Message["content"] };
  execute(args: Json, execution: { agent?: Agent }): Promise<string>;
}

export type Reply = { ok: true; value: unknown } | { ok: false; error: Json };

export type Chunk =
  | { type: "text-delta"; text: string }
  | { type: "usage"; usage: { inputTokens: number; outputTokens: number; cacheReadTokens?: number } }
  | { type: "finish"; reason: { kind: string; failure?: { code: string; status?: number } } };

export interface Llm {
  resolveModelInfo(provider: string, model: string): Promise<{ reasoning?: { efforts: { id: string }[] } }>;
  stream(call: Json): AsyncIterable<Chunk>;
}

/** What the binary posts to the bridge. */
export interface Completion {
  provider: string;
  model: string;
  messages: { content: string }[];
  max_tokens: number;
}

export interface Replacement {
  from: number;
  to: number;
  text: string;
  prunes: boolean;
}

export interface Context {
  get(name: "llm"): Llm | undefined;
  get(name: "agentPresets"): { serviceFor(agent: Agent, name: "compaction"): object | undefined } | undefined;
  get(name: "tokenMeter"): { measure(session: Session): { nodes: { seq: number; tokens: number }[] } } | undefined;
  get(name: "compaction"): object | undefined;
  on(name: "session/event", listener: (session: Session, event: SessionEvent) => void, options: Json): void;
  on(
    name: "agent/pre-step",
    listener: (step: Step, next: () => Promise<Decision>) => Promise<Decision>,
    options: Json,
  ): void;
  inject(services: string[], use: (context: Context) => void | Promise<void>): void;
  effect(start: () => () => void | Promise<void>): void;
  provide(name: string, service: object): void;
  logger: { warn(message: string): void };
  commands: { register(command: Command): void };
  tools: { register(tool: Tool): () => void };
  connection: {
    fetch?: { register(route: Json & { fetch(request: Request): Promise<Response> }): void };
    rpc: { handle(channel: string, answer: (op: string, params: Json) => Promise<Reply>, options: Json): void };
  };
}

export interface Config {
  /** The `liltloom` binary. */
  program?: string;
  /** The store. */
  home?: string;
}

/** The values that the plugin looks into. `schemas/operations.schema.json` has them all. */
export interface Values {
  "turn/begin": {
    context: string | null;
    effect?: "packet" | "standing" | "countermand";
    reference?: string;
    notice?: string;
  };
  "turn/end": { review?: boolean };
  "history/restore": { context: string | null; reference?: string; notice?: string };
  "context/trim": { replacements: Replacement[]; hint: string | null };
  "route/read": { route: { provider?: string } | null };
  "tools/list": { name: string; description: string; inputSchema: Json }[];
  "tools/call": { text: string; replacement?: Replacement };
  "command/run": { done: boolean; text: string };
  "status/read": Json & { observedMessages: number; preferenceCount: number; exemplarCount: number };
  "activation/deactivate": { deactivated: boolean };
  "preference/delete": { deleted: boolean };
  "exemplar/delete": { deleted: boolean };
  "exemplars/delete-all": { deleted: number };
  "self/delete": { deleted: boolean };
  [op: string]: unknown;
}

export interface Activation {
  scope: "next-response" | "session";
  packet: { selectedPreferenceIds: string[] };
  hint?: string;
}

export interface BrowserContext {
  get(name: "connection"): { rpc: { call(channel: string, op: string, params: Json): Promise<Reply> } };
  slots: {
    inject(slot: string, register: () => void): void;
    register<Props>(place: Json, component: (props: Props) => unknown): void;
  };
}

export interface React {
  createElement(tag: string, props: Json | null, ...children: unknown[]): unknown;
  useState<T>(initial: T): [T, (next: T) => void];
  useEffect(start: () => (() => void) | undefined, dependencies: unknown[]): void;
}

declare global {
  interface Window {
    __ModuleLoader__: { load(module: { id: string; factory(load: (name: "react") => React): object }): void };
  }
}
