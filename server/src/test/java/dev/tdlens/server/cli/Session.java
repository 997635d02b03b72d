package dev.tdlens.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.server.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs command lines in a folder, as a user would, with the built-in includes. */
public record Session(Path folder) {
  /** What a command printed, and its exit status. */
  public record Outcome(int status, String out, String err) {
    /** The findings of {@code lint --format json}. */
    public List<JsonObject> findings() {
      assertThat(status).as(err).isLessThan(ExitStatus.FAILED);
      return JsonParser.parseString(out).getAsJsonArray().asList().stream()
          .map(finding -> finding.getAsJsonObject())
          .toList();
    }

    /** Some members of each finding, joined by spaces. */
    public List<String> findings(String... members) {
      return findings().stream()
          .map(finding -> Stream.of(members).map(name -> finding.get(name).getAsString()))
          .map(values -> values.collect(Collectors.joining(" ")))
          .toList();
    }
  }

  public static Session in(Path folder) throws IOException {
    return new Session(folder.toRealPath());
  }

  public Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    return Files.writeString(file, text);
  }

  public String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /** Writes {@code Demo.td}, the backend of the rules' pages, which includes {@code Test.td}. */
  public Session withBackend(String patterns) throws IOException {
    write("Demo.td", Rules.examplePrelude() + "include \"Test.td\"\n");
    write("Test.td", patterns);
    return this;
  }

  public Outcome run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.run(new Terminal(out, out, new PrintWriter(err), false, folder), arguments);
    return new Outcome(status, out.toString(), err.toString());
  }

  public Outcome lint(String... arguments) {
    return run(
        Stream.concat(Stream.of("lint", "--builtin-includes"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  /** Every finding of every rule, as JSON. */
  public Outcome lintAll(String path) {
    return lint(path, "--format", "json", "--enable", "all");
  }
}
