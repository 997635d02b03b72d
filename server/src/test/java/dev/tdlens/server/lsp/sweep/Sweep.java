package dev.tdlens.server.lsp.sweep;

import dev.tdlens.compiler.thread.Workers;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.PreprocessorHost;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.WorkspaceSymbolParams;

/** Goes over one backend: opens it, asks all over it, breaks it and asks again, and mends it. */
public final class Sweep {
  static final String DEFINED = "Words with a definition";
  static final String COMPLETED = "Uses that completion offers";
  static final String DEFINED_HALF_TYPED = "The same definition in a statement cut short";
  static final String COMPLETED_HALF_TYPED = "Uses that it offers in a statement cut short";

  private static final List<String> DAMAGE =
      List.of("", "{", "}", "(", ")", "<", "\"", "$", "!", "#", "[{", "/*", "def ", "let ");

  /** How many positions are asked about after each damage. */
  private static final int PER_DAMAGE = 25;

  private final Client client;
  private final Tally tally;
  private final Random random;
  private final Set<String> included = new HashSet<>();
  private final List<Location> words = new ArrayList<>();
  private final Renames renames = new Renames();

  /** Uses whose definition is known, for asking again when they are half typed. */
  private final Map<Location, List<Location>> uses = new LinkedHashMap<>();

  Sweep(Client client, Tally tally, long seed) {
    this.client = client;
    this.tally = tally;
    this.random = new Random(seed);
  }

  /** The arguments are the launcher, the number of positions, the seed, and backends' folders. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    List<Future<Boolean>> sweeps = new ArrayList<>();
    for (String folder : List.of(args).subList(3, args.length)) {
      sweeps.add(
          threads.submit(
              () ->
                  isClean(
                      args[0],
                      Path.of(folder),
                      Integer.parseInt(args[1]),
                      Long.parseLong(args[2]))));
    }
    threads.shutdown();
    boolean clean = true;
    for (Future<Boolean> sweep : sweeps) {
      clean &= sweep.get();
    }
    System.exit(clean ? 0 : 1);
  }

  /** Sweeps a backend with a server of its own, and prints what was seen. */
  private static boolean isClean(String launcher, Path folder, int positions, long seed)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(launcher, "lsp").redirectError(ProcessBuilder.Redirect.INHERIT).start();
    ExecutorService reader = Executors.newSingleThreadExecutor();
    try {
      Tally tally = new Tally();
      Client client =
          new Client(process.getInputStream(), process.getOutputStream(), reader, tally);
      String summary = new Sweep(client, tally, seed).run(folder, positions);
      synchronized (Sweep.class) {
        System.out.println("\n" + summary);
        tally.print(System.out);
      }
      return process.waitFor() == 0 && tally.faults().isEmpty();
    } finally {
      process.destroy();
      reader.shutdown();
    }
  }

  /** Asks at so many positions in whole files and half as many in broken ones, and sums that up. */
  String run(Path folder, int positions) throws InterruptedException {
    List<Root> roots = new Workspace(new Sources(), Flags.NONE).rootsIn(folder);
    List<SourceFile> files = open(roots, Sources.canonical(folder));
    client.awaitErrors().forEach(tally::fault);
    files.forEach(file -> new FileProbe(client, tally, file).run());
    for (int i = 0; i < positions; i++) {
      askInWholeFile(anyOf(words), i);
    }
    CompletableFuture<Void> renamed =
        CompletableFuture.runAsync(
            () -> checkRenames(roots), work -> Workers.threads("renames").newThread(work).start());
    int damages = positions / 2 / PER_DAMAGE;
    List<Location> known = List.copyOf(uses.keySet());
    for (int i = 0; i < damages; i++) {
      askInDamagedFile(anyOf(words));
      askInCutStatement(anyOf(known));
      askInCutStatement(anyOf(known));
    }
    client.awaitErrors().forEach(tally::fault);
    client.server.shutdown().join();
    client.server.exit();
    renamed.join();
    return "%s: %d files in %d roots, %d positions in whole files and %d in broken ones, %d renames"
        .formatted(
            folder.getFileName(),
            files.size(),
            roots.size(),
            positions,
            damages * (PER_DAMAGE + 2),
            renames.names());
  }

  /** A root that another includes is checked with that one. */
  private void checkRenames(List<Root> roots) {
    roots.stream()
        .filter(root -> !included.contains(root.path().toUri().toString()))
        .forEach(root -> renames.check(root, tally));
  }

  /** Opens the roots and all that they link to, LLVM's includes too. */
  private List<SourceFile> open(List<Root> roots, Path folder) {
    Set<SourceFile> opened = new LinkedHashSet<>();
    Deque<String> waiting = new ArrayDeque<>();
    roots.forEach(root -> waiting.add(root.path().toUri().toString()));
    while (!waiting.isEmpty()) {
      SourceFile file = client.file(waiting.remove());
      if (opened.add(file)) {
        client.set(file);
        List<String> links = new FileProbe(client, tally, file).links();
        waiting.addAll(links);
        included.addAll(links);
        if (file.path().startsWith(folder)) {
          addWords(Tokens.scan(file, PreprocessorHost.NONE));
        }
      }
    }
    return List.copyOf(opened);
  }

  private void addWords(Tokens tokens) {
    for (int at = 0; at < tokens.size(); at++) {
      boolean word = tokens.kind(at) == TableGenParser.ID && !tokens.word(at).equals("NAME");
      if (word || tokens.kind(at) == TableGenParser.VARIABLE) {
        words.add(new Location(tokens.file(), tokens.start(at) + (word ? 0 : 1), tokens.end(at)));
      }
    }
  }

  /** Most turns are on the word, and every fifth anywhere near it. */
  private void askInWholeFile(Location word, int turn) {
    boolean onWord = turn % 5 != 0;
    int offset = onWord ? middle(word) : near(word.file(), word.start());
    PositionProbe probe = new PositionProbe(client, tally, word.file(), offset);
    PositionProbe.Answers answers = probe.run();
    renames.add(answers.renamed());
    if (onWord) {
      judge(word, answers, probe);
    } else {
      probe.panels();
    }
    if (turn % 50 == 0) {
      WorkspaceSymbolParams query = new WorkspaceSymbolParams(word.text());
      client.ask("workspace/symbol", word, () -> client.server.getWorkspaceService().symbol(query));
    }
  }

  private void judge(Location word, PositionProbe.Answers answers, PositionProbe probe) {
    List<Location> definitions = answers.definitions();
    tally.count(DEFINED, !definitions.isEmpty(), word);
    for (Location definition : definitions) {
      String line = definition.file().lineText(definition.line() - 1);
      tally.require(
          definition.text().equals(word.text()) || line.contains("def"),
          "a definition is the same word, or a def that puts it together",
          word);
    }
    if (!definitions.isEmpty() && definitions.stream().noneMatch(name -> name.contains(word))) {
      uses.put(word, definitions);
      tally.count(COMPLETED, probe.completes(word, answers.offered()), word);
    }
  }

  /** Some text gives way to a stray piece, and now and then the rest of the file goes too. */
  private void askInDamagedFile(Location word) {
    String text = word.file().text();
    int cut = near(word.file(), word.start());
    int rest = random.nextInt(5) == 0 ? text.length() : cut + random.nextInt(30);
    SourceFile broken = retype(word.file(), cut, anyOf(DAMAGE), Math.min(rest, text.length()));
    new FileProbe(client, tally, broken).run();
    for (int i = 0; i < PER_DAMAGE; i++) {
      new PositionProbe(client, tally, broken, i == 0 ? cut : near(broken, cut)).run();
    }
    client.set(word.file());
  }

  /** The statement ends with the word, as when its author has got that far. */
  private void askInCutStatement(Location word) {
    Tokens tokens = Tokens.scan(word.file(), PreprocessorHost.NONE);
    int last = tokens.before(word.end());
    while (last < tokens.size() - 1 && tokens.kind(last) != TableGenParser.SEMICOLON) {
      last++;
    }
    SourceFile broken = retype(word.file(), word.end(), "", tokens.end(last));
    PositionProbe probe = new PositionProbe(client, tally, broken, middle(word));
    PositionProbe.Answers answers = probe.run();
    List<String> found = answers.definitions().stream().map(Location::text).toList();
    List<String> wanted = uses.getOrDefault(word, List.of()).stream().map(Location::text).toList();
    tally.count(DEFINED_HALF_TYPED, found.containsAll(wanted), word);
    tally.count(COMPLETED_HALF_TYPED, probe.completes(word, answers.offered()), word);
    client.set(word.file());
  }

  private SourceFile retype(SourceFile file, int start, String typed, int end) {
    String text = file.text().substring(0, start) + typed + file.text().substring(end);
    SourceFile changed = new SourceFile(file.path(), text);
    client.set(changed);
    return changed;
  }

  private static int middle(Location word) {
    return (word.start() + word.end() + 1) / 2;
  }

  private int near(SourceFile file, int offset) {
    return Math.max(0, Math.min(file.text().length(), offset + random.nextInt(400) - 200));
  }

  private <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
