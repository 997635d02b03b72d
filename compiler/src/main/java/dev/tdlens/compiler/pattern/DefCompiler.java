package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.target.DefGroup;
import dev.tdlens.compiler.target.Instruction;
import dev.tdlens.compiler.target.Target;
import dev.tdlens.compiler.target.fault.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles single defs against one target. Any thread may use it. */
final class DefCompiler {
  private final Target target;
  private final FragmentLibrary fragments;
  private final NodePool pool;

  DefCompiler(Target target, FragmentLibrary fragments) {
    this.target = target;
    this.fragments = fragments;
    pool = NodePool.large(target.types());
  }

  CompiledDef compileInstruction(Def def) {
    return guarded(
        def,
        DefGroup.INSTRUCTIONS,
        () ->
            target.classify(def) instanceof Instruction instruction
                    && !instruction.pattern().isEmpty()
                ? Compilation.run(
                    target,
                    fragments,
                    def,
                    Scope.Stage.INSTRUCTION_OPERANDS,
                    work -> compileInstruction(instruction, work))
                : null);
  }

  CompiledDef compilePattern(Def def) {
    return guarded(
        def,
        DefGroup.PATTERNS,
        () -> Compilation.run(target, fragments, def, Scope.Stage.PATTERNS, this::compilePattern));
  }

  private static CompiledDef guarded(
      Def def, DefGroup group, Supplier<@Nullable CompiledDef> work) {
    List<Diagnostic> errors = new ArrayList<>(0);
    CompiledDef compiled = Rejection.attempt(work, errors::add);
    return compiled != null ? compiled : CompiledDef.empty(def, group, errors);
  }

  private CompiledDef compileInstruction(Instruction instruction, Compilation work) {
    Inference inference = new Inference(work, Inference.Mode.PATTERN);
    Rewrite rewrite = new InstructionRewrite(instruction, inference).read();
    work.enter(Scope.Stage.INSTRUCTIONS);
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
    new Bindings(inference).scan(source);
    return compile(
        new Rewrite(source, result, written.span(), List.of(), List.of()),
        DefGroup.PATTERNS,
        inference);
  }

  private CompiledDef compile(Rewrite rewrite, DefGroup group, Inference inference) {
    RewriteTyping.Typed typed = new RewriteTyping(inference).infer(rewrite);
    return new FormBuilder(inference.work, pool, rewrite, typed.result())
        .build(group, typed.sources());
  }

  /** See {@link PatternSet#readSource}. */
  List<PatternNode> compileSample(DagValue written, int mode) {
    return Compilation.run(
        target,
        fragments,
        target.def(),
        Scope.Stage.PATTERNS,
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
