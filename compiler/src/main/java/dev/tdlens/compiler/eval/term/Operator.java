package dev.tdlens.compiler.eval.term;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bang operators, and the suffixes that behave like them. */
public enum Operator {
  ADD(Family.NUMBER, 2, Operator.MANY),
  SUB(Family.NUMBER, 2, 2),
  MUL(Family.NUMBER, 2, Operator.MANY),
  DIV(Family.NUMBER, 2, 2),
  AND(Family.NUMBER, 2, Operator.MANY),
  OR(Family.NUMBER, 2, Operator.MANY),
  XOR(Family.NUMBER, 2, Operator.MANY),
  SHL(Family.NUMBER, 2, 2),
  SRA(Family.NUMBER, 2, 2),
  SRL(Family.NUMBER, 2, 2),
  NOT(Family.NUMBER, 1, 1),
  LOGTWO(Family.NUMBER, 1, 1),

  EQ(Family.COMPARISON, 2, 2),
  NE(Family.COMPARISON, 2, 2),
  LT(Family.COMPARISON, 2, 2),
  LE(Family.COMPARISON, 2, 2),
  GT(Family.COMPARISON, 2, 2),
  GE(Family.COMPARISON, 2, 2),

  STRCONCAT(Family.STRING, 2, Operator.MANY),
  INTERLEAVE(Family.STRING, 2, 2),
  SUBSTR(Family.STRING, 2, 3),
  FIND(Family.STRING, 2, 3),
  SUBST(Family.STRING, 3, 3),
  TOLOWER(Family.STRING, 1, 1),
  TOUPPER(Family.STRING, 1, 1),
  MATCH(Family.STRING, 2, 2),

  LISTCONCAT(Family.LIST, 2, Operator.MANY),
  LISTSPLAT(Family.LIST, 2, 2),
  LISTREMOVE(Family.LIST, 2, 2),
  LISTFLATTEN(Family.LIST, 1, 1),
  HEAD(Family.LIST, 1, 1),
  TAIL(Family.LIST, 1, 1),
  SIZE(Family.LIST, 1, 1),
  EMPTY(Family.LIST, 1, 1),
  RANGE(Family.LIST, 1, 3),
  /** {@code list[index]}. */
  ELEMENT(Family.LIST, 2, 2),
  /** {@code list[indices]}. */
  SLICE(Family.LIST, 2, 2),
  /** {@code first...last} in a slice. */
  THROUGH(Family.LIST, 2, 2),

  CON(Family.DAG, 2, Operator.MANY),
  DAG(Family.DAG, 3, 3),
  GETDAGOP(Family.DAG, 1, 1),
  GETDAGOPNAME(Family.DAG, 1, 1),
  GETDAGARG(Family.DAG, 2, 2),
  GETDAGNAME(Family.DAG, 2, 2),
  SETDAGOP(Family.DAG, 2, 2),
  SETDAGOPNAME(Family.DAG, 2, 2),
  SETDAGARG(Family.DAG, 3, 3),
  SETDAGNAME(Family.DAG, 3, 3),

  CAST(Family.RECORD, 1, 1),
  ISA(Family.RECORD, 1, 1),
  EXISTS(Family.RECORD, 1, 1),
  INSTANCES(Family.RECORD, 0, 1),
  INITIALIZED(Family.RECORD, 1, 1),
  REPR(Family.RECORD, 1, 1),
  /** {@code record.field}. */
  FIELD(Family.RECORD, 2, 2),

  IF(Family.CONTROL, 3, 3),
  COND(Family.CONTROL, 2, Operator.MANY),
  /** Bound to the {@code !cond} that it stands for. */
  SWITCH(Family.CONTROL, 4, Operator.MANY),
  FOREACH(Family.CONTROL, 3, 3),
  FILTER(Family.CONTROL, 3, 3),
  SORT(Family.CONTROL, 3, 3),
  FOLDL(Family.CONTROL, 5, 5);

  /** Operators that are typed and folded in one place. */
  public enum Family {
    NUMBER,
    COMPARISON,
    STRING,
    LIST,
    DAG,
    RECORD,
    CONTROL
  }

  /** The most operands of an operator that takes any number. */
  public static final int MANY = Integer.MAX_VALUE;

  private static final Map<String, Operator> BY_NAME = new HashMap<>();

  static {
    for (Operator operator : values()) {
      if (operator != ELEMENT && operator != SLICE && operator != THROUGH && operator != FIELD) {
        BY_NAME.put(operator.spelling, operator);
      }
    }
    BY_NAME.put("getop", GETDAGOP);
    BY_NAME.put("setop", SETDAGOP);
  }

  private final Family family;
  private final int fewest;
  private final int most;
  private final String spelling = name().toLowerCase(Locale.ROOT);

  Operator(Family family, int fewest, int most) {
    this.family = family;
    this.fewest = fewest;
    this.most = most;
  }

  /** The operator that is written {@code !name}. */
  public static @Nullable Operator named(String name) {
    return BY_NAME.get(name);
  }

  public static Set<String> names() {
    return Set.copyOf(BY_NAME.keySet());
  }

  public Family family() {
    return family;
  }

  public int fewestOperands() {
    return fewest;
  }

  public int mostOperands() {
    return most;
  }

  /** Whether the operator declares variables for use in its last operand. */
  boolean binds() {
    return this == FOREACH || this == FILTER || this == SORT || this == FOLDL;
  }

  /** Whether an operand of an operator that {@link #binds} is one of its variables. */
  boolean declaresAt(int index) {
    return this == FOLDL ? index == 2 || index == 3 : index == 0;
  }

  @Override
  public String toString() {
    return "!" + spelling;
  }
}
