package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Availability;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to select: a source tree and the result that replaces it. A def has an entry for each
 * alternative of its fragments, order of its commutative operands, and hardware mode. An edit that
 * does not affect the def leaves the very same objects, so an entry is a sound cache key.
 */
public final class PatternEntry {
  /**
   * What all entries of a def share.
   *
   * @param resultOrder for each result of the instruction, its place among what the pattern sets
   */
  public record Origin(
      Def def,
      Span span,
      List<Def> predicates,
      List<Def> implicitResults,
      List<Integer> resultOrder,
      int addedComplexity) {}

  private final Origin origin;
  private final PatternNode source;
  private final PatternNode result;
  private final int alternative;
  private final int variant;
  private final @Nullable ModeCondition mode;
  private final Priority priority;
  private PatternEntry inTable = this;
  private List<PatternEntry> views = List.of();

  public PatternEntry(
      Origin origin,
      PatternNode source,
      PatternNode result,
      int alternative,
      int variant,
      @Nullable ModeCondition mode,
      Priority priority) {
    this.origin = origin;
    this.source = source;
    this.result = result;
    this.alternative = alternative;
    this.variant = variant;
    this.mode = mode;
    this.priority = priority;
  }

  /**
   * Makes the one entry that a table with types by hardware mode has for a pattern.
   *
   * @param views the same pattern as each mode sees it; they must be new, and are tied to the entry
   */
  public static PatternEntry overModes(PatternEntry whole, List<PatternEntry> views) {
    whole.views = List.copyOf(views);
    views.forEach(view -> view.inTable = whole);
    return whole;
  }

  /**
   * The entry that the matcher table has for this one. Where the table looks types up by hardware
   * mode, the entries of all modes share one, whose own types are not settled.
   */
  public PatternEntry inTable() {
    return inTable;
  }

  /** The entries that this entry of the table stands for: itself, or one for each mode. */
  public List<PatternEntry> views() {
    return views.isEmpty() ? List.of(this) : views;
  }

  /** The one of the {@link #views} that applies in a hardware mode; else the last. */
  public PatternEntry viewIn(int modeId) {
    for (PatternEntry view : views) {
      if (view.mode != null && view.mode.id() == modeId) {
        return view;
      }
    }
    return views.isEmpty() ? this : views.get(views.size() - 1);
  }

  /** Whether LLVM makes this entry by copying its pattern for a hardware mode. */
  public boolean isModeCopy() {
    return mode != null && inTable == this;
  }

  /** The {@code Pattern} or {@code Instruction} def. */
  public Def def() {
    return origin.def;
  }

  /** Where the source dag was written, with its {@code set} if it has one. */
  public Span span() {
    return origin.span;
  }

  public PatternNode source() {
    return source;
  }

  public PatternNode result() {
    return result;
  }

  /** The def's {@code Predicates}, as written. */
  public List<Def> predicates() {
    return origin.predicates;
  }

  /** Null unless the pattern's types depend on the hardware mode. */
  public @Nullable ModeCondition mode() {
    return mode;
  }

  public Availability availability() {
    return new Availability(origin.predicates, mode);
  }

  /** The physical registers that the pattern sets. */
  public List<Def> implicitResults() {
    return origin.implicitResults;
  }

  /**
   * Which value of the result's root replaces a value of the source. A copy for a hardware mode
   * forgets the order, as {@code TreePatternNode::clone} does.
   */
  public int resultIndex(int value) {
    return !isModeCopy() && value < origin.resultOrder.size()
        ? origin.resultOrder.get(value)
        : value;
  }

  /** Which combination of its fragments' alternatives this is, from 0. */
  public int alternative() {
    return alternative;
  }

  /** 0 for the operand order as written; commuted and reassociated ones count from 1. */
  public int variant() {
    return variant;
  }

  public Priority priority() {
    return priority;
  }

  public int addedComplexity() {
    return origin.addedComplexity;
  }

  /** Among equal priorities, LLVM's copies come after what was written, in the order of making. */
  int generation() {
    return (isModeCopy() ? 2 : 0) + (variant == 0 ? 0 : 1);
  }

  /** Why this entry is tried before a later one, as a clause in which "it" is this entry. */
  public String whyBefore(PatternEntry later) {
    Priority other = later.priority;
    if (priority.vector() != other.vector()) {
      return "scalar results are tried before vector ones";
    } else if (priority.floatingPoint() != other.floatingPoint()) {
      return "integer results are tried before floating-point ones";
    } else if (priority.complexity() != other.complexity()) {
      String added = addedComplexity() == later.addedComplexity() ? "" : ", with AddedComplexity";
      return "its complexity is higher" + against(priority.complexity(), other.complexity(), added);
    } else if (priority.cost() != other.cost()) {
      return "its result costs less" + against(priority.cost(), other.cost(), "");
    } else if (priority.codeSize() != other.codeSize()) {
      return "its CodeSize is smaller" + against(priority.codeSize(), other.codeSize(), "");
    }
    return "the two tie in complexity (" + priority.complexity() + ") and cost, and " + tie(later);
  }

  private static String against(int own, int other, String note) {
    return " (" + own + " against " + other + note + ")";
  }

  private String tie(PatternEntry later) {
    if (isModeCopy() != later.isModeCopy()) {
      return "copies for a hardware mode come last";
    } else if (generation() != later.generation()) {
      return "commuted copies come after patterns as written";
    }
    return generation() == 0 ? "it is defined first" : "its copy is made first";
  }

  @Override
  public String toString() {
    return source + " -> " + result;
  }
}
