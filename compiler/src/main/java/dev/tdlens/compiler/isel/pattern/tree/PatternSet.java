package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** All that a target can select, after one edit. Immutable; any thread may read it. */
public interface PatternSet {
  Target target();

  /** The entries in the order in which the matcher tries them. The first call sorts them all. */
  List<PatternEntry> entries();

  /** The same {@linkplain PatternEntry#inTable as the matcher table has them}. Each call sorts. */
  List<PatternEntry> tableEntries();

  /** Those of some defs, which must include all that have an entry at the root of interest. */
  List<PatternEntry> tableEntriesOf(Collection<Def> defs);

  /**
   * The entries of each {@linkplain Roots root}, in that same order, with the roots sorted. A list
   * that an edit does not reach is the same object as before.
   */
  Map<String, List<PatternEntry>> entriesByRoot();

  /** The entries of one {@code Pattern} or {@code Instruction} def, as written first. */
  List<PatternEntry> entriesOf(Def def);

  /** What identifies an entry in other versions of the text, and in other runs. */
  EntryKey keyOf(PatternEntry entry);

  /** What LLVM leaves out without an error. Patterns switched off on purpose are not listed. */
  List<DroppedPattern> dropped();

  /**
   * The errors in the patterns, less those of the target. Only wrong flags leave a def its entries.
   */
  List<Diagnostic> diagnostics();

  /** Whether no instruction or pattern was given up, for its own error or that of a def it uses. */
  boolean allCompiled();

  InstructionFlags flagsOf(Instruction instruction);

  /**
   * False if an instruction surely has the same flags in other patterns, which is quick to tell.
   */
  boolean flagsMayDiffer(Def instruction, PatternSet other);

  /** The typed trees of an operand's {@code DefaultOps}. */
  List<PatternNode> defaultsOf(OperandType operand);

  /** The C++ that tests an entry's predicates and hardware mode; empty if there is none. */
  String conditionOf(PatternEntry entry);

  /** Starts a walk over an entry's source that tells which types the matcher must test. */
  TypeChecks typeChecks(PatternEntry entry);

  /**
   * Reads a DAG that is written in pattern syntax, for one hardware mode: a tree for each
   * alternative of its fragments. Its types need not be legal, and may remain ambiguous or unknown.
   *
   * @throws dev.tdlens.compiler.machine.fault.Rejection if it is malformed or no types fit
   */
  List<PatternNode> readSource(DagValue source, int mode);

  /** The number, from 1, that LLVM gives a scope. */
  int numberOf(FragmentUse scope);

  /** Writes a tree as the {@code // Src:} and {@code // Dst:} lines of LLVM's table do. */
  default void print(PatternNode tree, StringBuilder out) {
    PatternPrinter.print(tree, this, out);
  }

  default String print(PatternNode tree) {
    StringBuilder out = new StringBuilder();
    print(tree, out);
    return out.toString();
  }
}
