// The program's side of the script. `src/app/web` has the calls, and wasm-bindgen writes `carom.js` from them.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Program {
  static open(catalogue: string, location: string, isEmbedded: boolean): Promise<Program>;
  readMore(): boolean;
  route(location: string, width: number, isFirst: boolean): string;
  here(): string;
  bring(name: string, bytes: Uint8Array): boolean;
  setStage(purpose: string): void;
  linked(text: string): string | undefined;
  part(part: string): string | undefined;
  obey(part: string, deed: string, text: string): void;
  preferences(): string;
  readTo(block: number): void;
  light(link: number | undefined): void;
  search(typed: string): string;
  touches(typed: string, text: string): boolean;
  still(figure: number, width: number, isDark: boolean): string | undefined;
  handout(): string;
  indent(key: string, before: string, selected: string, after: string): string[];
  painter(canvas: HTMLCanvasElement, onFrame: (report: string) => void): Promise<Painter>;
}

export class Painter {
  show(job: string): void;
  tell(input: string): void;
  isHeld(): boolean;
  destroy(): void;
}

export interface Report {
  height: number;
  mirror: string;
  focus: string;
  isBusy: boolean;
  hasStage: boolean;
}

export interface Target {
  isFront: boolean;
  isEmbedded: boolean;
  title: string;
  article: string | null;
  anchor: string | null;
}
