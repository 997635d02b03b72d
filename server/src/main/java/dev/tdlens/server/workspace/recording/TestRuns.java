package dev.tdlens.server.workspace.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.replay.Recorder;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.thread.Workers;
import dev.tdlens.server.workspace.WorkspaceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs the {@code RUN} lines of some tests on all cores, and has each log read. */
public final class TestRuns {
  /** A test, with the name under which it is recorded. */
  public record TestFile(Path path, String name) {}

  /**
   * What came of the runs.
   *
   * @param skipped for each run or test that gave nothing, its place and the reason
   */
  public record Harvest(List<Recorder.Taken> functions, int runs, List<String> skipped) {}

  private record Job(TestFile test, RunLine run, TestAttributes attributes) {}

  private record Yield(List<Recorder.Taken> functions, String fault) {}

  private static final int BAR = 20;

  private TestRuns() {}

  /** Throws {@link WorkspaceException} if {@code llc} cannot be started or has no debug output. */
  public static Harvest of(List<TestFile> tests, Llc llc, Recorder recorder, Monitor monitor)
      throws IOException {
    List<Job> jobs = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    for (TestFile test : tests) {
      String text = new String(Files.readAllBytes(test.path), UTF_8);
      List<RunLine> runs = RunLine.allIn(text);
      if (runs.isEmpty()) {
        skipped.add(test.name + ": no RUN line starts llc");
      }
      TestAttributes attributes = new TestAttributes(text);
      Set<List<String>> seen = new HashSet<>();
      for (RunLine run : runs) {
        if (!run.obstacle().isEmpty()) {
          skipped.add(test.name + ":" + run.line() + ": " + run.obstacle());
        } else if (seen.add(run.flags())) {
          jobs.add(new Job(test, run, attributes));
        }
      }
    }
    Yield[] yields = new Yield[jobs.size()];
    AtomicInteger done = new AtomicInteger();
    Workers.forEach(
        jobs.size(),
        index -> {
          yields[index] = run(jobs.get(index), llc, recorder);
          int count = done.incrementAndGet();
          int filled = BAR * count / jobs.size();
          monitor.phase(
              "[%s%s] %d of %d runs"
                  .formatted("#".repeat(filled), " ".repeat(BAR - filled), count, jobs.size()));
        });
    List<Recorder.Taken> functions = new ArrayList<>();
    int runs = 0;
    for (int i = 0; i < yields.length; i++) {
      functions.addAll(yields[i].functions);
      if (yields[i].fault.isEmpty()) {
        runs++;
      } else {
        skipped.add(jobs.get(i).test.name + ":" + jobs.get(i).run.line() + ": " + yields[i].fault);
      }
    }
    return new Harvest(functions, runs, skipped);
  }

  private static Yield run(Job job, Llc llc, Recorder recorder) {
    try {
      Llc.Log log = llc.run(job.run.flags(), job.test.path);
      if (log.text().contains("Unknown command line argument '-debug-only")) {
        throw new WorkspaceException(
            llc.program()
                + " has no debug output. Use an llc that was built with LLVM_ENABLE_ASSERTIONS=ON.");
      } else if (!log.fault().isEmpty()) {
        return new Yield(List.of(), log.fault());
      }
      List<Recorder.Taken> functions =
          recorder.read(job.test.name, log.text(), name -> job.attributes.optionsOf(name, job.run));
      return new Yield(functions, functions.isEmpty() ? "llc printed no SelectionDAG" : "");
    } catch (InputException e) {
      return new Yield(List.of(), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new WorkspaceException("cannot run " + llc.program() + ": " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
