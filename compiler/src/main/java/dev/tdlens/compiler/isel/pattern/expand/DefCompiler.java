package dev.tdlens.compiler.isel.pattern.expand;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Forest;
import dev.tdlens.compiler.isel.pattern.infer.Inference;
import dev.tdlens.compiler.isel.pattern.infer.NodePool;
import dev.tdlens.compiler.isel.pattern.read.DraftPattern;
import dev.tdlens.compiler.isel.pattern.read.FragmentLibrary;
import dev.tdlens.compiler.isel.pattern.read.Inliner;
import dev.tdlens.compiler.isel.pattern.read.InstructionRewrite;
import dev.tdlens.compiler.isel.pattern.read.RewriteTyping;
import dev.tdlens.compiler.isel.pattern.read.SourceNames;
import dev.tdlens.compiler.isel.pattern.read.TreeReader;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles single defs against one target. Any thread may use it. */
public final class DefCompiler {
  private final Target target;
  private final FragmentLibrary fragments;
  private final NodePool pool;

  public DefCompiler(Target target, FragmentLibrary fragments) {
    this.target = target;
    this.fragments = fragments;
    pool = NodePool.large(target.types());
  }

  public CompiledDef compileInstruction(Def def) {
    return guarded(
        def,
        DefGroup.INSTRUCTIONS,
        () ->
            target.classify(def) instanceof Instruction instruction && hasPattern(instruction)
                ? Compilation.run(
                    target,
                    fragments,
                    def,
                    FragmentUse.Stage.INSTRUCTION_OPERANDS,
                    work -> compileInstruction(instruction, work))
                : null);
  }

  /** Rejects a {@code Pattern} list that holds anything but dags. */
  private static boolean hasPattern(Instruction instruction) {
    if (instruction.def().find("Pattern") instanceof ListValue list) {
      for (int i = 0; i < list.size(); i++) {
        if (!(list.get(i) instanceof DagValue)) {
          String message =
              "Each element of a Pattern must be a dag, which '" + list.get(i) + "' is not.";
          throw new Rejection(instruction.def(), "bad-pattern", message, instruction.def().span());
        }
      }
    }
    return !instruction.pattern().isEmpty();
  }

  public CompiledDef compilePattern(Def def) {
    return guarded(
        def,
        DefGroup.PATTERNS,
        () ->
            Compilation.run(
                target, fragments, def, FragmentUse.Stage.PATTERNS, this::compilePattern));
  }

  private static CompiledDef guarded(
      Def def, DefGroup group, Supplier<@Nullable CompiledDef> work) {
    List<Diagnostic> errors = new ArrayList<>(0);
    CompiledDef compiled = Rejection.attempt(work, errors::add);
    return compiled != null ? compiled : CompiledDef.empty(def, group, errors);
  }

  private CompiledDef compileInstruction(Instruction instruction, Compilation work) {
    Inference inference = new Inference(work, Inference.Mode.PATTERN);
    DraftPattern rewrite = new InstructionRewrite(instruction, inference).read();
    work.enter(FragmentUse.Stage.INSTRUCTIONS);
    return compile(rewrite, DefGroup.INSTRUCTIONS, inference);
  }

  private CompiledDef compilePattern(Compilation work) {
    DagValue written = work.def.dag("PatternToMatch");
    if (Target.isDisabled(written)) {
      return CompiledDef.empty(work.def, DefGroup.PATTERNS, List.of());
    }
    DraftNode source = TreeReader.ofSources(work).read(written, written.span());
    ListValue results = work.def.list("ResultInstrs");
    if (results.size() == 0) {
      return CompiledDef.empty(work.def, DefGroup.PATTERNS, List.of());
    }
    TreeReader reader = TreeReader.ofResults(work);
    DraftNode result = reader.read(results.get(0), work.def.span());
    if (results.size() > 1) {
      String message = "A pattern has one result. Nest the instructions in a single tree.";
      throw work.reject("bad-pattern", message, reader.read(results.get(1), work.def.span()).span);
    }
    Inference inference = new Inference(work, Inference.Mode.PATTERN);
    new SourceNames(inference).scan(source);
    return compile(
        new DraftPattern(source, result, written.span(), List.of(), List.of()),
        DefGroup.PATTERNS,
        inference);
  }

  private CompiledDef compile(DraftPattern rewrite, DefGroup group, Inference inference) {
    DraftNode source = rewrite.source();
    RewriteTyping.Typed typed = new RewriteTyping(inference).infer(rewrite);
    FormBuilder forms = new FormBuilder(inference.work, pool, rewrite, typed.result());
    if (source.symbol instanceof Fragment root && fragments.loopIn(root) != null) {
      forms.endless(source);
    }
    return forms.build(group, typed.sources());
  }

  /** See {@link PatternSet#readSource}. */
  public List<PatternNode> compileSample(DagValue written, int mode) {
    return Compilation.run(
        target,
        fragments,
        target.def(),
        FragmentUse.Stage.PATTERNS,
        work -> {
          DraftNode tree = TreeReader.ofSources(work).read(written, written.span());
          Inliner inliner = new Inliner(work, fragment -> fragments.asWritten(fragment, target));
          List<DraftNode> trees = new ArrayList<>(inliner.inline(tree));
          new Forest(trees, new Inference(work, Inference.Mode.UNLEGALIZED)).solve(null);
          new Forest(trees, new Inference(work, Inference.Mode.PATTERN)).solve(null);
          return trees.stream().map(each -> pool.inMode(pool.freeze(each), mode)).toList();
        });
  }
}
