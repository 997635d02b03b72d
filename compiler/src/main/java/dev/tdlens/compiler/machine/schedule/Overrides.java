package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which {@code InstRW} gives each instruction its writes and reads in each model. */
public final class Overrides {
  /** Operators of sets that LLVM allows here, and whose results are not worked out. */
  private static final Set<String> UNREAD_OPERATORS =
      Set.of("shl", "trunc", "rotl", "rotr", "decimate", "interleave", "sequence");

  /** An argument of an {@code instregex}, with its expression if that can be read. */
  public record RegexUse(
      Def owner, String text, @Nullable NameRegex regex, Span place, boolean matches) {}

  /** A value that stands where instructions are needed. */
  public record Stray(Def owner, Value value, Span place) {}

  /** Two {@code InstRW}s of one model that name the same instructions. */
  public record Overlap(Def earlier, Def later) {}

  private final NameTree tree;
  private final Map<Def, Def[]> byModel = new HashMap<>();
  private final Map<Def, List<Def>> inForce = new HashMap<>();
  private final Set<Def> partlyRead = new HashSet<>();
  private final Map<Def, int[]> membersOf = new LinkedHashMap<>();
  private final boolean hasHomeless;
  private final BitSet named = new BitSet();
  private final Map<String, Optional<NameRegex>> regexes = new HashMap<>();
  private final List<RegexUse> regexUses = new ArrayList<>();
  private final List<Stray> strays = new ArrayList<>();
  private final List<Def> empty = new ArrayList<>();
  private final Map<Overlap, List<String>> overlaps = new LinkedHashMap<>();

  /** Takes the records in the order of their names, in which LLVM applies them. */
  public Overrides(List<Def> instRws, NameTree tree) {
    this.tree = tree;
    for (Def each : instRws) {
      Reading reading = new Reading(each);
      BitSet members = reading.set(each.get("Instrs"), each.span());
      if (members.isEmpty() && reading.isWhole) {
        empty.add(each);
      }
      if (each.find("SchedModel") instanceof Def model) {
        assign(each, model, members);
        if (!reading.isWhole) {
          partlyRead.add(model);
        }
      }
    }
    hasHomeless = instRws.stream().anyMatch(each -> !each.isSet("SchedModel"));
  }

  private void assign(Def instRw, Def model, BitSet members) {
    Def[] chosen = byModel.computeIfAbsent(model, key -> new Def[tree.names().size()]);
    boolean used = false;
    for (int i = members.nextSetBit(0); i >= 0; i = members.nextSetBit(i + 1)) {
      if (chosen[i] == null) {
        chosen[i] = instRw;
        used = true;
      } else {
        overlaps
            .computeIfAbsent(new Overlap(chosen[i], instRw), key -> new ArrayList<>())
            .add(tree.names().get(i));
      }
    }
    named.or(members);
    membersOf.put(instRw, members.stream().toArray());
    if (used) {
      inForce.computeIfAbsent(model, key -> new ArrayList<>()).add(instRw);
    }
  }

  public NameTree tree() {
    return tree;
  }

  public @Nullable Def of(Def instruction, MachineModel model) {
    return byModel.containsKey(model.def())
        ? at(tree.placeOf(instruction.name()), model.def())
        : null;
  }

  /** The first {@code InstRW} of a model for the name at a place. */
  @Nullable Def at(int place, Def model) {
    Def[] chosen = byModel.get(model);
    return chosen == null || place < 0 ? null : chosen[place];
  }

  /** The places of the names in each {@code InstRW} that has a model, in order. */
  Map<Def, int[]> members() {
    return membersOf;
  }

  /** Whether an {@code InstRW} of any model names an instruction. */
  public boolean mention(Def instruction) {
    int place = tree.placeOf(instruction.name());
    return place >= 0 && named.get(place);
  }

  /** The {@code InstRW}s of a model that are the first to name some instruction. */
  public List<Def> inForceIn(MachineModel model) {
    return inForce.getOrDefault(model.def(), List.of());
  }

  /** Whether all sets of all models are known. */
  public boolean areWhole() {
    return !hasHomeless && partlyRead.isEmpty();
  }

  /** False if a model's sets were meant to hold, or may hold, more than is known of them. */
  public boolean areWholeIn(MachineModel model) {
    return !hasHomeless && !partlyRead.contains(model.def());
  }

  public List<RegexUse> regexUses() {
    return regexUses;
  }

  public List<Stray> strays() {
    return strays;
  }

  /** The {@code InstRW}s whose sets are well formed and empty. */
  public List<Def> empty() {
    return empty;
  }

  /** Each overlap, with the names of the instructions that it is about. */
  public Map<Overlap, List<String>> overlaps() {
    return overlaps;
  }

  /** Works out the set of one {@code InstRW}, as places among the names. */
  private final class Reading {
    private final Def owner;
    private boolean isWhole = true;

    Reading(Def owner) {
      this.owner = owner;
    }

    BitSet set(Value value, Span place) {
      BitSet members = new BitSet();
      add(value, place, members);
      return members;
    }

    private void add(Value value, Span place, BitSet members) {
      if (value instanceof Def def && def.isA("Instruction")) {
        IntStream.of(tree.placeOf(def.name())).filter(found -> found >= 0).forEach(members::set);
      } else if (value instanceof Def other && other.isA("InstRW") && other != owner) {
        add(other.get("Instrs"), place, members);
      } else if (value instanceof ListValue list) {
        list.elements().forEach(element -> add(element, place, members));
      } else if (value instanceof DagValue dag && dag.operator() instanceof Def operator) {
        apply(operator.name(), dag, members);
      } else {
        stray(value, place);
      }
    }

    private void apply(String operator, DagValue dag, BitSet members) {
      switch (operator) {
        case "instrs", "add" ->
            IntStream.range(0, dag.size())
                .forEach(i -> add(dag.argument(i), dag.argumentSpan(i), members));
        case "instregex" ->
            IntStream.range(0, dag.size())
                .forEach(i -> match(dag.argument(i), dag.argumentSpan(i), members));
        case "sub", "and" -> members.or(filtered(dag, operator.equals("and")));
        default -> {
          isWhole = false;
          if (!UNREAD_OPERATORS.contains(operator)) {
            stray(dag.operator(), dag.span());
          }
        }
      }
    }

    private BitSet filtered(DagValue dag, boolean keepShared) {
      if (dag.size() < 2) {
        stray(dag, dag.span());
        return new BitSet();
      }
      BitSet kept = set(dag.argument(0), dag.argumentSpan(0));
      for (int i = 1; i < dag.size(); i++) {
        BitSet other = set(dag.argument(i), dag.argumentSpan(i));
        if (keepShared) {
          kept.and(other);
        } else {
          kept.andNot(other);
        }
      }
      return isWhole ? kept : new BitSet();
    }

    private void match(Value argument, Span place, BitSet members) {
      if (!(argument instanceof StringValue string)) {
        stray(argument, place);
        return;
      }
      NameRegex regex =
          regexes
              .computeIfAbsent(string.value(), text -> Optional.ofNullable(NameRegex.read(text)))
              .orElse(null);
      int[] found = regex == null ? new int[0] : tree.matching(regex);
      for (int name : found) {
        members.set(name);
      }
      isWhole &= found.length > 0;
      regexUses.add(new RegexUse(owner, string.value(), regex, place, found.length > 0));
    }

    private void stray(Value value, Span place) {
      isWhole = false;
      strays.add(new Stray(owner, value, place));
    }
  }
}
