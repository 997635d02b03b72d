package dev.tdlens.server.workspace;

import dev.tdlens.compiler.logic.circuit.SmtSolver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * An SMT solver that the user named. It is started once for each script, with the script's file as
 * its only argument.
 */
public record SolverProgram(String command, Duration timeout) implements SmtSolver {
  /** Fails with a clear message unless the program answers a trivial script as a solver would. */
  public SolverProgram tested() {
    String answer =
        new SolverProgram(command, timeout.plusSeconds(10)).run("(set-logic ALL)\n(check-sat)\n");
    if (!answer.strip().equals("sat")) {
      throw new WorkspaceException(command + " does not answer as an SMT-LIB solver does.");
    }
    return this;
  }

  @Override
  public String run(String script) {
    try {
      Path input = Files.createTempFile("tdlens", ".smt2");
      Path output = Files.createTempFile("tdlens", ".out");
      try {
        return finishes(Files.writeString(input, script), output)
            ? new String(Files.readAllBytes(output), StandardCharsets.UTF_8)
            : "unknown";
      } finally {
        Files.delete(input);
        Files.delete(output);
      }
    } catch (IOException failed) {
      throw new WorkspaceException("the solver cannot be run: " + failed.getMessage());
    }
  }

  private boolean finishes(Path input, Path output) throws IOException {
    Process solver =
        new ProcessBuilder(command, input.toString())
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      solver.getOutputStream().close();
      return solver.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      return false;
    } finally {
      solver.descendants().forEach(ProcessHandle::destroyForcibly);
      solver.destroyForcibly().onExit().join();
    }
  }
}
