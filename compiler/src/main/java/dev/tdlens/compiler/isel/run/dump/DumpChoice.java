package dev.tdlens.compiler.isel.run.dump;

import dev.tdlens.compiler.isel.run.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The part of a dump that a user asks for.
 *
 * @param function empty for any
 * @param block its number, as in {@code 2} or {@code %bb.2}, or its name; empty for any
 */
public record DumpChoice(String function, String block) {
  public static final DumpChoice ANY = new DumpChoice("", "");

  private static final int MOST_LISTED = 12;

  /** Whether a block is asked for. */
  public boolean takes(String inFunction, String label, String name) {
    return (function.isEmpty() || function.equals(inFunction))
        && (block.isEmpty()
            || Stream.of(label, label.replaceAll("\\D", ""), name).anyMatch(block::equals));
  }

  /**
   * The dump without the other blocks.
   *
   * @throws InputException if it has none that is asked for
   */
  public Dump of(Dump dump) {
    List<Dump.Function> kept = new ArrayList<>();
    for (Dump.Function each : dump.functions()) {
      List<Dump.Block> blocks =
          each.blocks().stream().filter(it -> takes(each.name(), it.label(), it.name())).toList();
      if (!blocks.isEmpty()) {
        kept.add(new Dump.Function(each.name(), blocks));
      }
    }
    if (kept.isEmpty() && !equals(ANY)) {
      boolean known =
          function.isEmpty()
              || dump.functions().stream().anyMatch(each -> each.name().equals(function));
      throw new InputException(
          known
              ? "the dump has no block '"
                  + block
                  + "'"
                  + (function.isEmpty() ? "." : " in '" + function + "'.")
              : "the dump has no function '"
                  + function
                  + "'. It has "
                  + listed(dump.functions().stream().map(Dump.Function::name))
                  + ".");
    }
    return new Dump(kept);
  }

  /** Sentences that name the block of a stage, and what else the whole dump holds. */
  public static String describe(DumpStage stage, Dump dump) {
    for (Dump.Function function : dump.functions()) {
      for (Dump.Block block : function.blocks()) {
        if (block.stages().contains(stage) && !block.label().isEmpty()) {
          String blocks =
              listed(
                  function.blocks().stream()
                      .map(Dump.Block::label)
                      .filter(label -> !label.equals(block.label())));
          String functions =
              listed(
                  dump.functions().stream()
                      .map(Dump.Function::name)
                      .filter(name -> !name.equals(function.name())));
          return "This is "
              + (block.label() + " " + block.name()).strip()
              + " of '"
              + function.name()
              + "'."
              + (blocks.isEmpty() ? "" : " Its other blocks, for --block, are " + blocks + ".")
              + (functions.isEmpty()
                  ? ""
                  : " The other functions, for --function, are " + functions + ".");
        }
      }
    }
    return "";
  }

  private static String listed(Stream<String> names) {
    List<String> all = names.filter(name -> !name.isEmpty()).distinct().toList();
    String first = String.join(", ", all.subList(0, Math.min(all.size(), MOST_LISTED)));
    return all.size() > MOST_LISTED
        ? first + " and " + (all.size() - MOST_LISTED) + " more"
        : first;
  }
}
