package dev.tdlens.compiler.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Writes small, mostly valid programs that lean on the order of evaluation: shared instances,
 * anonymous records, late binding, and nested multiclasses, loops and lets.
 */
public final class RandomPrograms {
  private static final List<String> PRELUDE =
      List.of(
          "def op;",
          "class Box<int n, string s = \"d\" # n> { int N = n; string S = s; int Twice = !add(N, N); }",
          "class Base { int I = 0; string T = \"\"; list<int> L = []; bits<4> B; Box X = ?; dag D = (op); }",
          "def box : Box<1>;");

  private final Random random;
  private final List<String> classes = new ArrayList<>();
  private final List<String> multiclasses = new ArrayList<>();
  private final List<String> defs = new ArrayList<>();

  /** The int variables in sight. */
  private final List<String> ints = new ArrayList<>();

  private boolean nameInSight;
  private int names;

  public RandomPrograms(long seed) {
    random = new Random(seed);
  }

  /** A program, one top-level statement to an element. */
  public List<String> program(int statements) {
    List<String> program = new ArrayList<>(PRELUDE);
    for (int i = 0; i < statements; i++) {
      program.add(statement());
    }
    return program;
  }

  /** One more top-level statement, which may use all that came before. */
  public String statement() {
    return switch (random.nextInt(9)) {
      case 0, 1 -> declareClass();
      case 2, 3 -> declareMulticlass();
      case 4 -> "defset list<Base> " + fresh("set") + " = { " + member(2, "") + " }";
      case 5 -> {
        String name = fresh("v");
        String statement = "defvar " + name + " = " + number(2) + ";";
        ints.add(name);
        yield statement;
      }
      case 6 -> {
        String name = fresh("d");
        String statement = "def " + name + " : " + parent() + body();
        defs.add(name);
        yield statement;
      }
      default -> member(2, "");
    };
  }

  private String declareClass() {
    String name = fresh("C");
    String declaration = template(() -> " : " + parent() + body());
    classes.add(name);
    return "class " + name + declaration;
  }

  private String declareMulticlass() {
    String name = fresh("M");
    String declaration = template(() -> " { " + member(2, "") + " " + member(1, "") + " }");
    multiclasses.add(name);
    return "multiclass " + name + declaration;
  }

  private String template(Supplier<String> rest) {
    return with(
        "p",
        () -> {
          String parameters = "<int p, int q = !add(" + number(1) + ", 0)>";
          nameInSight = true;
          String text = parameters + with("q", rest);
          nameInSight = false;
          return text;
        });
  }

  /** A statement that makes defs; the suffix keeps their names apart in loops. */
  private String member(int depth, String suffix) {
    String name = random.nextBoolean() ? "" : fresh("r") + suffix;
    return switch (depth == 0 ? random.nextInt(2) : random.nextInt(6)) {
      case 0 -> "def " + name + " : " + parent() + body();
      case 1 ->
          multiclasses.isEmpty()
              ? member(depth, suffix)
              : "defm " + name + " : " + pick(multiclasses) + arguments() + ";";
      case 2 -> {
        String variable = fresh("i");
        String list = oneOf("0...1", "[2, 1]", "!range(!and(" + number(1) + ", 3))");
        yield "foreach "
            + variable
            + " = "
            + list
            + " in "
            + with(variable, () -> block(depth, suffix + " # \"_\" # " + variable));
      }
      case 3 ->
          "if " + number(1) + " then " + block(depth, suffix) + " else " + block(depth, suffix);
      case 4 -> "let " + assignment(1) + " in " + block(depth, suffix);
      default -> member(0, suffix) + " " + member(0, suffix);
    };
  }

  private String block(int depth, String suffix) {
    return "{ " + member(depth - 1, suffix) + " }";
  }

  private String parent() {
    return classes.isEmpty() || random.nextInt(4) == 0 ? "Base" : pick(classes) + arguments();
  }

  private String arguments() {
    return "<" + number(1) + oneOf("", ", " + number(1), ", q = " + number(0)) + ">";
  }

  private String body() {
    String late = random.nextInt(3) == 0 ? with("I", () -> " let L = " + list(2) + ";") : "";
    String bit =
        random.nextInt(4) == 0
            ? " let B{" + random.nextInt(4) + "} = !eq(" + number(1) + ", 1);"
            : "";
    return " { let " + assignment(2) + ";" + late + bit + " }";
  }

  private String assignment(int depth) {
    return switch (random.nextInt(6)) {
      case 0 -> "I = " + number(depth);
      case 1 -> "T = " + text(depth) + (nameInSight && random.nextBoolean() ? " # NAME" : "");
      case 2 -> "L = " + list(depth);
      case 3 -> "B = !and(" + number(depth) + ", 15)";
      case 4 -> "X = " + box(depth);
      default -> "D = !con((op " + box(depth) + ":$a), (op " + number(depth) + "))";
    };
  }

  private String number(int depth) {
    int inner = depth - 1;
    return switch (depth <= 0 ? random.nextInt(2) : random.nextInt(10)) {
      case 0 -> Integer.toString(random.nextInt(4));
      case 1 -> ints.isEmpty() ? "1" : pick(ints);
      case 2 ->
          oneOf("!add(", "!sub(", "!and(", "!or(", "!mul(")
              + number(inner)
              + ", "
              + number(inner)
              + ")";
      case 3 -> "!if(" + number(inner) + ", " + number(inner) + ", " + number(inner) + ")";
      case 4 ->
          "!cond(!lt("
              + number(inner)
              + ", 2) : "
              + number(inner)
              + ", true : "
              + number(inner)
              + ")";
      case 5 -> "Box<" + number(inner) + ">." + oneOf("N", "Twice");
      case 6 -> "!size(" + (random.nextBoolean() ? list(inner) : text(inner)) + ")";
      case 7 -> defs.isEmpty() ? "0" : pick(defs) + ".I";
      case 8 -> "!not(" + number(inner) + ")";
      default -> {
        String sum = fresh("s");
        String element = fresh("e");
        yield "!foldl(0, "
            + list(inner)
            + ", "
            + sum
            + ", "
            + element
            + ", !add("
            + sum
            + ", "
            + with(element, () -> number(inner))
            + "))";
      }
    };
  }

  private String text(int depth) {
    return switch (depth <= 0 ? 0 : random.nextInt(5)) {
      case 0 -> oneOf("\"a\"", "\"\"", "[{c}]");
      case 1 -> "!strconcat(" + text(depth - 1) + ", " + text(depth - 1) + ")";
      case 2 -> "!cast<string>(" + box(depth - 1) + ")";
      case 3 -> "!interleave(" + list(depth - 1) + ", \"-\")";
      default -> "Box<" + number(depth - 1) + ">.S";
    };
  }

  private String list(int depth) {
    String element = fresh("e");
    return switch (depth <= 0 ? 0 : random.nextInt(4)) {
      case 0 -> "[" + number(depth - 1) + ", " + number(0) + "]";
      case 1 -> "!listconcat(" + list(depth - 1) + ", " + list(depth - 1) + ")";
      default ->
          oneOf("!foreach(", "!filter(")
              + element
              + ", "
              + list(depth - 1)
              + ", "
              + with(element, () -> number(depth - 1))
              + ")";
    };
  }

  private String box(int depth) {
    return switch (depth <= 0 ? 0 : random.nextInt(4)) {
      case 0 -> oneOf("box", "Box<" + number(0) + ">", "!cast<Box>(\"box\")");
      case 1 -> "Box<" + number(depth - 1) + oneOf(", ", ", s = ") + text(depth - 1) + ">";
      case 2 -> "!if(" + number(depth - 1) + ", " + box(depth - 1) + ", " + box(depth - 1) + ")";
      default -> "Box<" + number(depth - 1) + ">";
    };
  }

  private String with(String variable, Supplier<String> inside) {
    ints.add(variable);
    String text = inside.get();
    ints.remove(ints.size() - 1);
    return text;
  }

  private String fresh(String prefix) {
    return prefix + names++ + "_";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String oneOf(String... choices) {
    return pick(List.of(choices));
  }
}
