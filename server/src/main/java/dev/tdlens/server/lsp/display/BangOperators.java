package dev.tdlens.server.lsp.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The reference for the bang operators. */
public final class BangOperators {
  /** How an operator is called and what it yields. */
  public record Entry(String name, String signature, String description) {
    public List<String> parameters() {
      String inside = signature.substring(signature.indexOf('(') + 1, signature.lastIndexOf(')'));
      return List.of(inside.split(", ", -1));
    }
  }

  private static final Map<String, Entry> ENTRIES = read();

  private BangOperators() {}

  public static Collection<Entry> all() {
    return ENTRIES.values();
  }

  public static Optional<Entry> find(String name) {
    return Optional.ofNullable(ENTRIES.get(name));
  }

  private static Map<String, Entry> read() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    try (InputStream in = BangOperators.class.getResourceAsStream("operators.txt")) {
      for (String line :
          new String(Objects.requireNonNull(in).readAllBytes(), UTF_8).lines().toList()) {
        String[] columns = line.split(" +\\| ", 2);
        String name = columns[0].split("[!<(]", 3)[1];
        entries.put(name, new Entry(name, columns[0], columns[1]));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }
}
