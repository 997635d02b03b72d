import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";

export const OLDEST_JAVA = 17;

/** There is no Java that can run the server. The message is for the user. */
export class NoJavaError extends Error {}

/** Gives a program's Java release, or nothing if it is not a Java that runs. */
export type Probe = (program: string) => Promise<number | undefined>;

/**
 * Finds the `java` to run: the one in the configured home, or else the first that is new enough in
 * `JAVA_HOME` and on the path. Relative folders are never searched, as a workspace could fill them.
 */
export async function findJava(
  home: string,
  env: NodeJS.ProcessEnv,
  probe: Probe = releaseOf,
): Promise<string> {
  const homes = home ? [home] : [env.JAVA_HOME ?? ""];
  const folders = [
    ...homes.map((folder) => path.join(folder, "bin")),
    ...(home ? [] : (env.PATH ?? "").split(path.delimiter)),
  ];
  let tooOld: string | undefined;
  for (const folder of folders.filter((each) => path.isAbsolute(each))) {
    const program = path.join(folder, process.platform === "win32" ? "java.exe" : "java");
    const release = await probe(program);
    if (release !== undefined) {
      if (release >= OLDEST_JAVA) return program;
      tooOld ??= `${program} is Java ${release}`;
    }
  }
  const missing = home ? `'${home}' is not the full path of a Java installation` : "none was found";
  throw new NoJavaError(
    `tdlens needs Java ${OLDEST_JAVA} or newer, and ${tooOld ?? missing}. ` +
      "Install it, or set tdlens.java.home to its folder.",
  );
}

/** Reads the release from what `java -version` prints. Up to Java 8 it follows a "1.". */
export function parseRelease(output: string): number | undefined {
  const digits = /\bversion "(?:1\.)?(\d+)/.exec(output)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function releaseOf(program: string): Promise<number | undefined> {
  return promisify(execFile)(program, ["-version"], { timeout: 30_000 }).then(
    ({ stderr }) => parseRelease(stderr),
    () => undefined,
  );
}
