package dev.tdlens.compiler.isel.pattern.expand;

import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Names;
import dev.tdlens.compiler.isel.pattern.infer.NodePool;
import dev.tdlens.compiler.isel.pattern.infer.Repairs;
import dev.tdlens.compiler.isel.pattern.read.DraftPattern;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern.Reason;
import dev.tdlens.compiler.isel.pattern.tree.Effects;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Priority;
import dev.tdlens.compiler.isel.pattern.tree.TreeEquality;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.release.PatternTrait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the forms and entries of one def from its typed trees. */
final class FormBuilder {
  private final Compilation work;
  private final NodePool pool;
  private final DraftNode draftResult;
  private final PatternNode result;
  private final ListValue predicates;
  private final PatternEntry.Origin origin;
  private final List<Form> written = new ArrayList<>();
  private final List<Form> variants = new ArrayList<>();
  private final List<Integer> effects = new ArrayList<>();
  private final List<DroppedPattern> dropped = new ArrayList<>();

  FormBuilder(Compilation work, NodePool pool, DraftPattern rewrite, DraftNode typedResult) {
    this.work = work;
    this.pool = pool;
    draftResult = typedResult;
    result = pool.freeze(typedResult);
    predicates = work.def.list("Predicates");
    origin =
        new PatternEntry.Origin(
            work.def,
            rewrite.span(),
            predicateDefs(),
            rewrite.implicitResults(),
            rewrite.resultOrder(),
            (int) work.def.integer("AddedComplexity"));
  }

  /** Reads each condition now, so that a malformed one is this def's error. */
  private List<Def> predicateDefs() {
    List<Def> defs = new ArrayList<>(predicates.size());
    for (int i = 0; i < predicates.size(); i++) {
      if (predicates.get(i) instanceof Def predicate) {
        predicate.string("CondString");
        defs.add(predicate);
      }
    }
    return List.copyOf(defs);
  }

  CompiledDef build(DefGroup group, List<DraftNode> sources) {
    for (int i = 0; i < sources.size(); i++) {
      addAlternative(sources.get(i), i);
    }
    List<Instruction> emitted = new ArrayList<>();
    collectInstructions(result, emitted);
    return new CompiledDef(
        work.def,
        group,
        List.copyOf(written),
        List.copyOf(variants),
        List.copyOf(emitted),
        List.copyOf(effects),
        List.copyOf(dropped),
        work.scopes(),
        List.of());
  }

  /** Notes that the source is a fragment which expands to nothing because it uses itself. */
  FormBuilder endless(DraftNode source) {
    drops(Reason.ENDLESS_FRAGMENT, pool.freeze(source));
    return this;
  }

  private void addAlternative(DraftNode draft, int alternative) {
    PatternNode source = pool.freeze(draft);
    if (dropsUntyped(result, draftResult)
        || dropsUntyped(source, draft)
        || drops(Reason.CONSTANT_ON_LEFT, Variants.misplacedConstant(source))) {
      return;
    }
    new EntryChecks(work).check(draft, draftResult);
    boolean varies = Variants.mayHave(source);
    List<String> repeated = varies ? Names.repeatedOnLeaves(source) : List.of();
    Form form = form(source, repeated, alternative, 0);
    written.add(form);
    if (form.entries.length == 0) {
      int mode = Long.numberOfTrailingZeros(modesOf(source));
      PatternNode culprit = pool.inMode(source, mode).firstWithoutType();
      drops(
          Reason.NO_MODE, culprit != null ? culprit : pool.inMode(result, mode).firstWithoutType());
    }
    if (form.inTable.length > 0) {
      effects.add(Effects.of(source));
    }
    if (varies) {
      addVariants(source, repeated, alternative);
    }
  }

  private void addVariants(PatternNode source, List<String> repeated, int alternative) {
    List<PatternNode> forms = new Variants(work, repeated).of(source);
    int count = 0;
    for (PatternNode variant : forms) {
      if (forms.size() > 1 && !TreeEquality.sameSource(variant, source, repeated)) {
        variants.add(form(variant, repeated, alternative, ++count));
      }
    }
    work.checkForms(written.size() + (long) variants.size(), origin.span());
  }

  private boolean dropsUntyped(PatternNode tree, DraftNode draft) {
    PatternNode culprit = tree.firstWithoutType();
    if (culprit == result
        && result.symbol() instanceof Instruction own
        && own.def() == work.def
        && own.resultCount() < own.outputCount()) {
      dropped.add(
          new DroppedPattern(work.def, Reason.OUTPUT_READ, result, Repairs.outputAsInput(own)));
    } else if (culprit != null) {
      dropped.add(
          new DroppedPattern(work.def, Reason.UNTYPED, culprit, Repairs.untyped(draft, work)));
    }
    return culprit != null;
  }

  private boolean drops(Reason reason, @Nullable PatternNode culprit) {
    if (culprit != null) {
      dropped.add(new DroppedPattern(work.def, reason, culprit, List.of()));
    }
    return culprit != null;
  }

  private Form form(PatternNode source, List<String> repeated, int alternative, int variant) {
    long modes = modesOf(source);
    boolean shared = modes != 0 && work.target.release().has(PatternTrait.MODES_IN_TABLE);
    Priority common = modes == 0 || shared ? priorityOf(source, result) : null;
    List<PatternEntry> entries = new ArrayList<>(2);
    for (ModeCondition condition : modes == 0 ? List.<ModeCondition>of() : pool.conditions(modes)) {
      PatternNode from = pool.inMode(source, condition.id());
      PatternNode to = pool.inMode(result, condition.id());
      if (from.firstWithoutType() == null && to.firstWithoutType() == null) {
        Priority priority = common != null ? common : priorityOf(from, to);
        entries.add(new PatternEntry(origin, from, to, alternative, variant, condition, priority));
      }
    }
    if (common == null) {
      return new Form(origin, source, predicates, repeated, entries, null);
    }
    PatternEntry whole =
        new PatternEntry(origin, source, result, alternative, variant, null, common);
    return shared
        ? new Form(
            origin, source, predicates, repeated, entries, PatternEntry.overModes(whole, entries))
        : new Form(origin, source, predicates, repeated, List.of(whole), null);
  }

  private Priority priorityOf(PatternNode from, PatternNode to) {
    return Priority.of(from, to, origin.addedComplexity());
  }

  /** The modes that the types mention; none if no type depends on the mode. */
  private long modesOf(PatternNode source) {
    return (source.dependsOnMode() ? mentionedModes(source) : 0)
        | (result.dependsOnMode() ? mentionedModes(result) : 0);
  }

  private static long mentionedModes(PatternNode node) {
    long modes = 0;
    for (int i = 0; i < node.typeCount(); i++) {
      modes |= node.typeSet(i).modes();
    }
    for (int i = 0; i < node.childCount(); i++) {
      modes |= mentionedModes(node.child(i));
    }
    return modes;
  }

  private static void collectInstructions(PatternNode node, List<Instruction> found) {
    if (node.symbol() instanceof Instruction instruction) {
      found.add(instruction);
    }
    for (int i = 0; i < node.childCount(); i++) {
      collectInstructions(node.child(i), found);
    }
  }
}
