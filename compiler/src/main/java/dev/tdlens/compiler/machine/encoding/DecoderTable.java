package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The encodings that one table of the generated disassembler has to tell apart. Predicates play no
 * part in that.
 *
 * @param entries in the order of their defs
 */
public record DecoderTable(Key key, List<Entry> entries) {
  /**
   * What the entries have in common.
   *
   * @param mode the name of a hardware mode
   * @param length in bits; 0 where lengths vary
   */
  public record Key(String namespace, String mode, int length) {}

  /** An encoding, and the bits by which a word is recognised as it. */
  public record Entry(Encoding encoding, BitPattern pattern) {}

  /** Where the instructions go that are encoded alike in all hardware modes. */
  public enum Sharing {
    EVERY_MODE,
    MODES_OF_THE_NAMESPACE,
    DEFAULT_MODE
  }

  public static final String DEFAULT_MODE = "DefaultMode";

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  /** Sorts encodings into tables. */
  public static final class Sorter {
    private final Map<Key, List<Entry>> tables = new LinkedHashMap<>();
    private final Set<String> modes = new LinkedHashSet<>();
    private final Map<String, Set<String>> modesByNamespace = new HashMap<>();
    private final Sharing sharing;

    /** The choices are the {@code EncodingByHwMode} defs, which say what modes there are. */
    public Sorter(List<Def> choices, Sharing sharing) {
      this.sharing = sharing;
      for (Def choice : choices) {
        for (EncodingStyle.Source source : EncodingStyle.choicesOf(choice)) {
          String mode = Objects.requireNonNull(source.mode()).name();
          modes.add(mode);
          modesByNamespace
              .computeIfAbsent(source.def().text("DecoderNamespace"), key -> new LinkedHashSet<>())
              .add(mode);
        }
      }
    }

    /** Adds an encoding to the table of each mode in which it holds. */
    public void add(Encoding encoding) {
      if (encoding.mode() != null || encoding.isAdditional()) {
        add(encoding, encoding.mode() == null ? DEFAULT_MODE : encoding.mode().name());
        return;
      }
      Set<String> shared =
          switch (sharing) {
            case EVERY_MODE -> modes;
            case MODES_OF_THE_NAMESPACE ->
                modesByNamespace.getOrDefault(encoding.def().text("DecoderNamespace"), Set.of());
            case DEFAULT_MODE -> Set.of();
          };
      (shared.isEmpty() ? Set.of(DEFAULT_MODE) : shared).forEach(mode -> add(encoding, mode));
    }

    private void add(Encoding encoding, String mode) {
      int length = encoding.length();
      BitPattern pattern = encoding.fixed().ignoring(encoding.softFail()).resized(length);
      String namespace = encoding.def().text("DecoderNamespace");
      tables
          .computeIfAbsent(
              new Key(namespace, mode, encoding.isVariable() ? 0 : length),
              key -> new ArrayList<>())
          .add(new Entry(encoding, pattern));
    }

    public List<DecoderTable> tables() {
      return tables.entrySet().stream()
          .map(table -> new DecoderTable(table.getKey(), List.copyOf(table.getValue())))
          .toList();
    }
  }
}
