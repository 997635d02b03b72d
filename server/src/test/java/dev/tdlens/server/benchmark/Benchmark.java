package dev.tdlens.server.benchmark;

import dev.tdlens.compiler.isel.replay.Recording;
import dev.tdlens.server.workspace.recording.RecordingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the tables of {@code docs/performance.md}. */
public final class Benchmark {
  private static final List<String> SECTIONS =
      List.of("cold", "build", "cpp", "globalisel", "edits", "stalls", "impact", "growth", "heap");
  private static final List<String> COLD_TARGETS =
      List.of("MSP430", "AArch64", "X86", "RISCV", "AMDGPU");
  private static final List<String> BACK_ENDS =
      List.of(
          "dag-isel",
          "instr-info",
          "register-info",
          "asm-writer",
          "asm-matcher",
          "emitter",
          "disassembler",
          "subtarget",
          "callingconv");
  private static final int RUNS = 3;
  private static final int CPP_RUNS = 5;
  private static final int EDITS = 9;

  private final String launcher;
  private final Path llvm;
  private final Path tools;
  private final Map<String, Double> tblgenSeconds = new HashMap<>();

  private Benchmark(String launcher, Path llvm, Path tools) {
    this.launcher = launcher;
    this.llvm = llvm;
    this.tools = tools;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> chosen = args.length > 3 ? List.of(args).subList(3, args.length) : SECTIONS;
    if (args.length < 3 || !SECTIONS.containsAll(chosen)) {
      System.err.println("usage: bin/benchmark LLVM_FOLDER LLVM_BIN " + SECTIONS);
      System.exit(2);
    }
    Benchmark benchmark = new Benchmark(args[0], Path.of(args[1]).toRealPath(), Path.of(args[2]));
    for (String section : chosen) {
      switch (section) {
        case "cold" -> benchmark.cold();
        case "build" -> benchmark.build();
        case "stalls" -> benchmark.stalls();
        case "impact" -> benchmark.impact();
        case "cpp" -> benchmark.cpp();
        case "globalisel" -> benchmark.globalISel();
        case "edits" -> benchmark.edits();
        case "growth" -> benchmark.growth();
        default -> benchmark.heap();
      }
    }
    System.exit(0);
  }

  private static void header(String... columns) {
    System.out.println(
        "\n| " + String.join(" | ", columns) + " |\n" + "|---".repeat(columns.length) + "|");
  }

  @SuppressWarnings("AnnotateFormatMethod") // The benchmark is compiled without that annotation.
  private static void row(String format, Object... values) {
    System.out.println("| " + String.format(Locale.ROOT, format, values) + " |");
  }

  private Usage lint(Path root) throws IOException, InterruptedException {
    return tdlens("lint", root);
  }

  private Usage tdlens(String command, Path root, String... more)
      throws IOException, InterruptedException {
    return Usage.of(Stream.concat(command(command, root), Stream.of(more)).toList());
  }

  private Stream<String> command(String name, Path root) {
    return Stream.of(launcher, name, root.toString(), "-I", llvm.resolve("include").toString());
  }

  /** The time of {@code -gen-dag-isel}, measured once if the cold runs were left out. */
  private double reference(String target) throws IOException, InterruptedException {
    if (!tblgenSeconds.containsKey(target)) {
      tblgenSeconds.put(target, tblgen(target, "dag-isel").seconds());
    }
    return Objects.requireNonNull(tblgenSeconds.get(target));
  }

  private Usage tblgen(String target, String backEnd) throws IOException, InterruptedException {
    Path root = Scenario.root(llvm, target);
    String tool = tools.resolve("llvm-tblgen").toString();
    return Usage.of(
        List.of(
            tool,
            "-gen-" + backEnd,
            root.toString(),
            "-I" + root.getParent(),
            "-I" + llvm.resolve("include")));
  }

  private void cold() throws IOException, InterruptedException {
    header("Target", "`llvm-tblgen`", "`lint`", "Ratios", "`lint --no-cache`", "Ratios");
    lint(Scenario.root(llvm, COLD_TARGETS.get(0)));
    for (String target : COLD_TARGETS) {
      Path root = Scenario.root(llvm, target);
      Usage theirs = tblgen(target, "dag-isel");
      tblgenSeconds.put(target, theirs.seconds());
      List<Usage> cached = new ArrayList<>();
      List<Usage> uncached = new ArrayList<>();
      for (int run = 0; run < RUNS; run++) {
        cached.add(lint(root));
        uncached.add(tdlens("lint", root, "--no-cache"));
      }
      row(
          "%s | %s | %s | %s",
          target,
          theirs,
          Usage.medianOf(cached).beside(theirs),
          Usage.medianOf(uncached).beside(theirs));
    }
  }

  private void build() throws IOException, InterruptedException {
    header("Target", "`lint` for nine back ends", "Their nine runs", "Ratio");
    for (String target : List.of("MSP430", "AArch64")) {
      double ours =
          tdlens("lint", Scenario.root(llvm, target), "--gen", String.join(",", BACK_ENDS))
              .seconds();
      double theirs = 0;
      for (String backEnd : BACK_ENDS) {
        theirs += tblgen(target, backEnd).seconds();
      }
      row("%s | %.1f s | %.1f s | %.2f", target, ours, theirs, ours / theirs);
    }
  }

  /** Asks for hovers and completions all the while that RISC-V's base class is edited. */
  private void stalls() throws IOException, InterruptedException {
    Scenario scenario = Scenario.ALL.get(3);
    Path file = Scenario.root(llvm, scenario.target()).resolveSibling(scenario.pattern().file());
    String text = Files.readString(file);
    int line = (int) text.substring(0, text.indexOf("\ndef : Pat")).lines().count();
    List<Double> waits = new ArrayList<>();
    AtomicBoolean editing = new AtomicBoolean(true);
    try (Editor editor = new Editor(launcher)) {
      editor.type(file, text);
      Thread asking =
          new Thread(
              () -> {
                while (editing.get()) {
                  waits.add(editor.ask(file, line, waits.size() % 2 == 0));
                  LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
                }
              });
      asking.start();
      wait(editor, scenario.target(), scenario.baseClass(), EDITS);
      editing.set(false);
      asking.join();
    }
    double slowest = Collections.max(waits);
    header("Requests", "Median", "Slowest", "Its ratio to `llvm-tblgen`");
    row(
        "%d | %.0f ms | %.0f ms | %.3f",
        waits.size(),
        1000 * Usage.median(waits),
        1000 * slowest,
        slowest / reference(scenario.target()));
  }

  /** Replays a recording of RISC-V's tests, as it is and ten times over. */
  private void impact() throws IOException, InterruptedException {
    String given = System.getenv("TDLENS_RECORDING");
    if (given == null) {
      System.err.println("impact is left out: set TDLENS_RECORDING to a recording of RISC-V.");
      return;
    }
    Scenario scenario = Scenario.ALL.get(3);
    Path root = Scenario.root(llvm, scenario.target());
    Path file = root.resolveSibling(scenario.pattern().file());
    double reference = reference(scenario.target());
    Path recording = Files.createTempFile("tdlens", ".rec");
    Path settings = Files.createTempFile("tdlens", ".json");
    Files.writeString(settings, "{\"recording\": \"" + recording.getFileName() + "\"}");
    header("Recording", "`impact` from cold", "Ratio", "From an edit to its impact", "Ratio");
    for (int times : new int[] {0, 1, 10}) {
      Files.write(
          recording, RecordingFile.encode(repeated(RecordingFile.read(Path.of(given)), times)));
      Usage cold = tdlens("impact", root, "--recording", recording.toString());
      List<Double> waits = new ArrayList<>();
      try (Editor editor = new Editor(launcher, "--settings", settings.toString())) {
        for (int round = 0; round <= EDITS; round++) {
          waits.add(
              editor.type(file, scenario.pattern().apply(Files.readString(file), round))
                  + editor.impact(file));
        }
      }
      double warm = Usage.median(waits.subList(1, waits.size()));
      row(
          "%d times | %.1f s, %.0f MB | %.2f | %.0f ms | %.3f",
          times,
          cold.seconds(),
          cold.megabytes(),
          cold.seconds() / reference,
          1000 * warm,
          warm / reference);
    }
    Files.delete(recording);
    Files.delete(settings);
  }

  private static Recording repeated(Recording once, int times) {
    List<Recording.Routine> all = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      for (Recording.Routine each : once.routines()) {
        all.add(
            new Recording.Routine(
                i + "/" + each.test(), each.name(), each.setting(), each.facts(), each.blocks()));
      }
    }
    return new Recording(
        once.target(),
        once.foldsAsModelled(),
        once.selectedByHand(),
        once.settings(),
        once.winners(),
        all);
  }

  /** Lints RISC-V where it is, and a copy of its {@code .td} files alone. */
  private void cpp() throws IOException, InterruptedException {
    Path root = Scenario.root(llvm, "RISCV");
    Path folder = Files.createTempDirectory("tdlens");
    Path backend = root.resolveSibling("");
    Deque<Path> copies = new ArrayDeque<>();
    try (Stream<Path> files = Files.walk(backend).skip(1)) {
      for (Path file :
          files.filter(it -> Files.isDirectory(it) || it.toString().endsWith(".td")).toList()) {
        copies.push(Files.copy(file, folder.resolve(backend.relativize(file))));
      }
    }
    List<Usage> with = new ArrayList<>();
    List<Usage> without = new ArrayList<>();
    for (int run = 0; run < CPP_RUNS; run++) {
      with.add(lint(root));
      without.add(lint(folder.resolve(root.getFileName())));
    }
    double whole = Usage.medianOf(with).seconds();
    double bare = Usage.medianOf(without).seconds();
    header("RISCV with its C++", "Without", "Added");
    row("%.1f s | %.1f s | %.0f%%", whole, bare, 100 * (whole / bare - 1));
    for (Path copy : copies) {
      Files.delete(copy);
    }
    Files.delete(folder);
  }

  /**
   * Counts the classes of GlobalISel's importer that a lint loads. Code that is never loaded takes
   * no time, which the noise of a timing could not show. {@code Importer} itself is not counted,
   * since declaring the question that would make one loads it.
   */
  private void globalISel() throws IOException, InterruptedException {
    header("Target", "`lint`", "Classes of GlobalISel's importer that it loads");
    Path log = Files.createTempFile("tdlens", ".log");
    Pattern importer =
        Pattern.compile(
            "\\.isel\\.global\\.(SourceImport|ResultImport|GlobalContest|FaultScreen) ");
    for (String target : List.of("MSP430", "Hexagon", "AArch64")) {
      Usage usage =
          Usage.of(
              Stream.concat(
                      Stream.of(
                          "env", "TDLENS_JAVA_OPTS=-Xlog:class+load:file=" + log + "::filecount=0"),
                      command("lint", Scenario.root(llvm, target)))
                  .toList());
      row("%s | %s | %d", target, usage, importer.matcher(Files.readString(log)).results().count());
    }
    Files.delete(log);
  }

  private void edits() throws IOException, InterruptedException {
    header(
        "Target",
        "Two new patterns",
        "The same, until all rules have run",
        "A new mnemonic",
        "A mistake in the base class, made or mended",
        "A new field in the base class");
    for (Scenario scenario : Scenario.ALL) {
      String target = scenario.target();
      double reference = reference(target);
      try (Editor editor = new Editor(launcher)) {
        Waits pattern = wait(editor, target, scenario.pattern(), EDITS);
        String cells =
            Stream.of(
                    pattern.first,
                    pattern.all,
                    wait(editor, target, scenario.instruction(), EDITS).all,
                    wait(editor, target, scenario.mistakenBaseClass(), 2 * RUNS).first,
                    wait(editor, target, scenario.baseClass(), RUNS).all)
                .map(it -> String.format(Locale.ROOT, "%.0f ms (%.3f)", 1000 * it, it / reference))
                .collect(Collectors.joining(" | "));
        row("%s | %s", target, cells);
      }
    }
  }

  /** The seconds until a file's first diagnostics came, and until the analysis had ended. */
  private record Waits(double first, double all) {}

  /** The median waits over some rounds of an edit, after a first one that opens the file. */
  private Waits wait(Editor editor, String target, Scenario.Edit edit, int rounds)
      throws IOException, InterruptedException {
    Path file = Scenario.root(llvm, target).resolveSibling(edit.file());
    String text = Files.readString(file);
    List<Double> first = new ArrayList<>();
    List<Double> all = new ArrayList<>();
    for (int round = 0; round <= rounds; round++) {
      first.add(editor.type(file, edit.apply(text, round)));
      all.add(first.get(round) + editor.impact(file));
    }
    return new Waits(
        Usage.median(first.subList(1, rounds + 1)), Usage.median(all.subList(1, rounds + 1)));
  }

  private void growth() throws IOException, InterruptedException {
    header("Patterns", "Time", "Peak memory");
    Path folder = Files.createTempDirectory("tdlens");
    Path root = folder.resolve("Gen.td");
    for (int patterns : new int[] {0, 10_000, 100_000}) {
      Files.writeString(root, GeneratedBackend.withPatterns(patterns));
      List<Usage> runs = new ArrayList<>();
      for (int run = 0; run < RUNS; run++) {
        runs.add(lint(root));
      }
      Usage usage = Usage.medianOf(runs);
      row("%,d | %.1f s | %.0f MB", patterns, usage.seconds(), usage.megabytes());
    }
    Files.delete(root);
    Files.delete(folder);
  }

  /** Of each hundred edits, one changes the base class and the rest alternate. */
  private void heap() throws IOException, InterruptedException {
    Scenario scenario = Scenario.ALL.get(2);
    header("Edits of " + scenario.target(), "Live heap");
    try (Editor editor = new Editor(launcher)) {
      for (int round = 1; round <= 1000; round++) {
        Scenario.Edit edit =
            round % 100 == 5
                ? scenario.baseClass()
                : round % 2 == 0 ? scenario.pattern() : scenario.instruction();
        Path file = Scenario.root(llvm, scenario.target()).resolveSibling(edit.file());
        editor.type(file, edit.apply(Files.readString(file), round));
        editor.impact(file);
        if (round == 10 || round % 250 == 0) {
          row("%,d | %.0f MB", round, editor.liveMegabytes());
        }
      }
    }
  }
}
