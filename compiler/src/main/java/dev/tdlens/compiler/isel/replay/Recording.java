package dev.tdlens.compiler.isel.replay;

import java.util.List;
import java.util.Objects;

/**
 * What {@code llc} selected for the functions of some tests. It names no row, offset or def, so it
 * keeps its meaning when the description is edited. Its components are the fields of the file.
 *
 * @param target the name of the {@code Target} def
 * @param foldsAsModelled whether {@code llc} folded a node with a chain just where tdlens would
 * @param selectedByHand the opcodes of which the backend's C++ selected some node
 */
public record Recording(
    String target,
    boolean foldsAsModelled,
    List<String> selectedByHand,
    List<Setting> settings,
    List<Winner> winners,
    List<Routine> routines) {
  public Recording {
    Objects.requireNonNull(target);
    selectedByHand = List.copyOf(selectedByHand);
    settings = List.copyOf(settings);
    winners = List.copyOf(winners);
    routines = List.copyOf(routines);
    for (Routine routine : routines) {
      Objects.checkIndex(routine.setting, settings.size());
      for (Block block : routine.blocks) {
        for (Choice choice : block.choices) {
          Objects.checkIndex(choice.winner, winners.size());
        }
      }
    }
  }

  /**
   * What the functions share that have the same command line and attributes.
   *
   * @param features as {@code -mattr} gives them, each with its sign
   */
  public record Setting(String flags, String cpu, List<String> features, List<Fact> facts) {
    public Setting {
      Objects.requireNonNull(flags);
      Objects.requireNonNull(cpu);
      features = List.copyOf(features);
      facts = List.copyOf(facts);
    }
  }

  /** Whether some C++ conditions on the subtarget all held. */
  public record Fact(List<String> conditions, boolean held) {
    public Fact {
      conditions = List.copyOf(conditions);
    }
  }

  /**
   * A pattern that was selected.
   *
   * @param key the content of its entry's {@link EntryKey}
   * @param place its file's name and its line, at the time
   */
  public record Winner(String key, String text, String place) {
    public Winner {
      Objects.requireNonNull(key);
      Objects.requireNonNull(text);
      Objects.requireNonNull(place);
    }
  }

  /**
   * One function, as one command line compiled it.
   *
   * @param facts those on which the functions of its setting differ
   */
  public record Routine(
      String test, String name, int setting, List<Fact> facts, List<Block> blocks) {
    public Routine {
      Objects.requireNonNull(test);
      Objects.requireNonNull(name);
      facts = List.copyOf(facts);
      blocks = List.copyOf(blocks);
    }
  }

  /**
   * One DAG.
   *
   * @param nodes its lines, as in a dump
   * @param choices what the table chose, in the order of selection
   * @param byHand the numbers of the nodes that the backend's C++ selected
   */
  public record Block(
      String label, List<String> nodes, List<Choice> choices, List<Integer> byHand) {
    public Block {
      Objects.requireNonNull(label);
      nodes = List.copyOf(nodes);
      choices = List.copyOf(choices);
      byHand = List.copyOf(byHand);
    }
  }

  /**
   * What the table chose for one node.
   *
   * @param root the winner's root, as {@link Roots} names it
   * @param winner an index into the recording's winners
   * @param results what replaced the node. It is empty if a replay does not arrive at the winner,
   *     as when the backend's C++ changed the node first
   */
  public record Choice(
      int node, String root, int winner, List<Observation> observed, List<Outcome> results) {
    public Choice {
      Objects.requireNonNull(root);
      observed = List.copyOf(observed);
      results = List.copyOf(results);
    }

    public boolean isReplayed() {
      return !results.isEmpty();
    }
  }

  /**
   * How a check on a value came out.
   *
   * @param check its name in {@link CheckNames}
   * @param path the way to the value, as {@link OperandPaths} writes it
   */
  public record Observation(String check, String path, boolean passed) {
    public Observation {
      Objects.requireNonNull(check);
      Objects.requireNonNull(path);
    }
  }
}
