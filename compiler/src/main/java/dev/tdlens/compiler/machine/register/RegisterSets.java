package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates set expressions such as {@code (sub (sequence "R%u", 0, 31), R0)}. */
final class RegisterSets {
  private static final Pattern NUMBER_FORMAT = Pattern.compile("%(0\\d)?([udixX])");

  private final Function<String, @Nullable Def> defNamed;
  private final Map<Def, List<Register>> expansions = new HashMap<>();
  private final IdentityHashMap<Value, List<Register>> values = new IdentityHashMap<>();
  private final Set<String> tupleNames = new HashSet<>();

  RegisterSets(Function<String, @Nullable Def> defNamed, Map<Def, Register> registers) {
    this.defNamed = defNamed;
    registers.forEach((def, register) -> expansions.put(def, List.of(register)));
  }

  /** Takes the registers of a set as known. */
  void assume(Def set, List<Register> members) {
    expansions.put(set, members);
  }

  /** The registers of a class, tuple def or save list; none once it has been rejected. */
  List<Register> expand(Def set) {
    List<Register> known = expansions.putIfAbsent(set, List.of());
    if (known != null) {
      return known;
    }
    List<Register> members =
        set.isA("RegisterTuples")
            ? tuples(set)
            : evaluate(
                set.get(set.isA("RegisterClass") ? "MemberList" : "SaveList"), set, set.span());
    expansions.put(set, members);
    return members;
  }

  /** The registers, in order and each once, of an expression in one of the owner's fields. */
  List<Register> evaluate(Value expression, Def owner, Span place) {
    if (expression instanceof Def def && (expansions.containsKey(def) || isSet(def))) {
      return expand(def);
    }
    List<Register> known = values.get(expression);
    if (known != null) {
      return known;
    }
    Set<Register> members = new LinkedHashSet<>();
    if (expression instanceof ListValue list) {
      list.elements().forEach(element -> members.addAll(evaluate(element, owner, place)));
    } else if (expression instanceof DagValue dag && dag.operator() instanceof Def operator) {
      members.addAll(new Application(dag, owner).apply(operator.name()));
    } else {
      throw reject(owner, "'" + expression + "' is neither a register nor a set of them.", place);
    }
    List<Register> result = List.copyOf(members);
    values.put(expression, result);
    return result;
  }

  private static boolean isSet(Def def) {
    return def.isA("RegisterClass") || def.isA("RegisterTuples") || def.isA("CalleeSavedRegs");
  }

  private List<Register> tuples(Def def) {
    List<List<Register>> columns = new ArrayList<>();
    for (Value column : def.list("SubRegs").elements()) {
      columns.add(evaluate(column, def, def.span()));
    }
    if (columns.size() < 2 || columns.size() != def.list("SubRegIndices").size()) {
      throw reject(def, "Tuples need two or more parts, and one index for each.", def.span());
    }
    List<Register> tuples = new ArrayList<>();
    int count = columns.stream().mapToInt(List::size).min().orElse(0);
    for (int row = 0; row < count; row++) {
      List<Register> parts = new ArrayList<>(columns.size());
      StringBuilder name = new StringBuilder();
      for (List<Register> column : columns) {
        parts.add(column.get(row));
        name.append(name.isEmpty() ? "" : "_").append(column.get(row).name());
      }
      Register tuple = new Register(name.toString(), def, parts.get(0).prototype(), parts);
      if (!tupleNames.add(tuple.name())) {
        throw reject(def, "The tuple " + tuple + " has been made before.", def.span());
      }
      tuples.add(tuple);
    }
    int names = def.isSet("RegAsmNames") ? def.list("RegAsmNames").size() : 0;
    if (names > 0 && names < count) {
      String message =
          "There are %d tuples but only %d name%s, so %s has none. Name them all, or none."
              .formatted(count, names, names == 1 ? "" : "s", tuples.get(names));
      throw reject(def, message, def.span());
    }
    return tuples;
  }

  private static Rejection reject(Def owner, String message, Span place) {
    return new Rejection(owner, "bad-register-set", message, place);
  }

  /** One operator with its arguments. */
  private final class Application {
    private final DagValue dag;
    private final Def owner;

    Application(DagValue dag, Def owner) {
      this.dag = dag;
      this.owner = owner;
    }

    Collection<Register> apply(String operator) {
      return switch (operator) {
        case "add" -> setsFrom(0);
        case "sub", "and" -> filtered(operator.equals("and"));
        case "shl", "trunc", "rotl", "rotr", "decimate" -> withCount(operator);
        case "interleave" -> interleaved();
        case "sequence" -> sequence();
        default -> throw reject(owner, "'" + operator + "' is no set operator.", dag.span());
      };
    }

    private List<Register> set(int index) {
      return evaluate(dag.argument(index), owner, dag.argumentSpan(index));
    }

    private List<Register> setsFrom(int first) {
      List<Register> all = new ArrayList<>();
      for (int i = first; i < dag.size(); i++) {
        all.addAll(set(i));
      }
      return all;
    }

    private List<Register> filtered(boolean keepShared) {
      expectArguments(2, keepShared ? 2 : Integer.MAX_VALUE);
      Set<Register> others = new HashSet<>(setsFrom(1));
      return set(0).stream().filter(each -> others.contains(each) == keepShared).toList();
    }

    private List<Register> withCount(String operator) {
      expectArguments(2, 2);
      List<Register> set = new ArrayList<>(set(0));
      int least = operator.equals("decimate") ? 1 : 0;
      int count = number(1, operator.startsWith("rot") ? -Integer.MAX_VALUE : least);
      switch (operator) {
        case "shl" -> set.subList(0, Math.min(count, set.size())).clear();
        case "trunc" -> set.subList(Math.min(count, set.size()), set.size()).clear();
        case "rotl" -> Collections.rotate(set, -count);
        case "rotr" -> Collections.rotate(set, count);
        default -> {
          List<Register> kept = new ArrayList<>();
          for (long i = 0; i < set.size(); i += count) {
            kept.add(set.get((int) i));
          }
          return kept;
        }
      }
      return set;
    }

    private List<Register> interleaved() {
      List<List<Register>> sets = new ArrayList<>();
      for (int i = 0; i < dag.size(); i++) {
        sets.add(set(i));
      }
      List<Register> all = new ArrayList<>();
      int longest = sets.stream().mapToInt(List::size).max().orElse(0);
      for (int row = 0; row < longest; row++) {
        for (List<Register> set : sets) {
          if (row < set.size()) {
            all.add(set.get(row));
          }
        }
      }
      return all;
    }

    private List<Register> sequence() {
      expectArguments(3, 4);
      String format = dag.argument(0) instanceof StringValue text ? text.value() : "";
      Matcher slot = NUMBER_FORMAT.matcher(format);
      if (!slot.find()) {
        throw reject(
            owner, "A sequence starts with a format such as \"R%u\".", dag.argumentSpan(0));
      }
      int from = number(1, 0);
      int to = number(2, 0);
      int step = dag.size() == 4 ? number(3, 1) : 1;
      List<Register> all = new ArrayList<>();
      for (long offset = 0; offset <= Math.abs(to - from); offset += step) {
        String name = name(format, slot, from <= to ? from + offset : from - offset);
        Def def = defNamed.apply(name);
        if (def == null) {
          throw reject(
              owner, "The sequence reaches '" + name + "', which is not defined.", dag.span());
        }
        all.addAll(evaluate(def, owner, dag.span()));
      }
      return all;
    }

    private static String name(String format, Matcher slot, long number) {
      String digits =
          switch (slot.group(2)) {
            case "x" -> Long.toHexString(number);
            case "X" -> Long.toHexString(number).toUpperCase(Locale.ROOT);
            default -> Long.toString(number);
          };
      int width = slot.group(1) == null ? 0 : Integer.parseInt(slot.group(1));
      return format.substring(0, slot.start())
          + "0".repeat(Math.max(0, width - digits.length()))
          + digits
          + format.substring(slot.end());
    }

    private int number(int index, int least) {
      if (dag.argument(index) instanceof IntValue number
          && number.value() >= least
          && number.value() <= Integer.MAX_VALUE) {
        return (int) number.value();
      }
      String bound = least < 0 ? "" : " of at least " + least;
      throw reject(owner, "This must be an integer" + bound + ".", dag.argumentSpan(index));
    }

    private void expectArguments(int least, int most) {
      if (dag.size() < least || dag.size() > most) {
        String message = "'" + dag.operator() + "' cannot take " + dag.size() + " arguments.";
        throw reject(owner, message, dag.span());
      }
    }
  }
}
