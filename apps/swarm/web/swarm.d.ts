// What page.js uses of the module that Emscripten writes.

export interface Swarm {
  callMain(flags: string[]): number;
  FS: { writeFile(path: string, bytes: Uint8Array): void };
}

export default function load(options: { print(line: string): void; printErr(line: string): void }): Promise<Swarm>;
