import { execFile, type ProcessEnvOptions } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";

export const OLDEST_JAVA = 17;

/** There is no Java that can run the server. The message is for the user. */
export class NoJavaError extends Error {}

/** Java does not accept the user's options. The message is for the user. */
export class JavaOptionsError extends Error {}

/** The variables from which every JVM takes options. */
const OPTION_VARIABLES = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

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

/** The user's JVM options: those of the environment, and then the configured ones. */
export function userOptions(configured: string[], env: NodeJS.ProcessEnv): string[] {
  const inherited = OPTION_VARIABLES.flatMap((name) => env[name]?.match(/[^\s"']+/g) ?? []);
  return [...inherited, ...configured];
}

/**
 * Rejects with Java's own complaint if it does not start with the user's options. The server would
 * not tell, since `jvm.options` makes the JVM pass over unknown ones.
 */
export async function checkOptions(
  program: string,
  configured: string[],
  place: { cwd: string; env: NodeJS.ProcessEnv },
): Promise<void> {
  if (userOptions(configured, place.env).length === 0) return;
  await runVersion(program, configured, place).catch((error: unknown) => {
    const { stdout = "", stderr = "" } = error as { stdout?: string; stderr?: string };
    throw new JavaOptionsError(
      `Java does not start with the options in tdlens.java.options, ${OPTION_VARIABLES.join(", ")}. ` +
        `${stderr} ${stdout}`.trim(),
    );
  });
}

/** Asks without the user's options, so that a mistake in them does not hide a Java. */
function releaseOf(program: string): Promise<number | undefined> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !OPTION_VARIABLES.includes(name)),
  );
  return runVersion(program, [], { env }).then(
    ({ stderr }) => parseRelease(stderr),
    () => undefined,
  );
}

function runVersion(program: string, options: string[], place: ProcessEnvOptions) {
  return promisify(execFile)(program, [...options, "-version"], { ...place, timeout: 30_000 });
}
