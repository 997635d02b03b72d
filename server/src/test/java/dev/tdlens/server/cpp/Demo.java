package dev.tdlens.server.cpp;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The backend of the rules' pages, with more TableGen and with C++ beside it. */
final class Demo {
  private static final CompileOptions OPTIONS =
      MemorySources.options(
          Path.of("src/main/resources/dev/tdlens/server/workspace/builtin").toAbsolutePath());

  private final MemorySources sources = new MemorySources();
  private final Compiler compiler = new Compiler(sources);
  private Map<String, Map<String, String>> overrides = Map.of();

  private LlvmRelease release = OPTIONS.release();

  Demo(String tablegen) {
    tablegen(tablegen);
  }

  Demo tablegen(String text) {
    return file(MemorySources.ROOT, Rules.examplePrelude() + text);
  }

  Demo file(String name, String text) {
    sources.put(name, text);
    return this;
  }

  /** A lowering in which i32 is legal, whose statements start on line 2. */
  Demo lowering(String statements, String after) {
    return file(
        "DemoISelLowering.cpp",
        "DemoTargetLowering::DemoTargetLowering(const TargetMachine &TM, const DemoSubtarget &STI)"
            + " : TargetLowering(TM) { addRegisterClass(MVT::i32, &Demo::GPRRegClass);\n"
            + statements
            + "\n}\n"
            + after);
  }

  Demo overriding(String opcode, String type, String action) {
    overrides = Map.of(opcode, Map.of(type, action));
    return this;
  }

  Demo on(int major) {
    release = new LlvmRelease(major);
    return this;
  }

  Analysis analyse() {
    return compiler.analyse(
        new CompileOptions(
            OPTIONS.root(),
            OPTIONS.includeDirs(),
            OPTIONS.macros(),
            release,
            overrides,
            Build.UNKNOWN),
        Monitor.NONE);
  }

  CppFacts cpp() {
    return analyse().cpp().orElseThrow();
  }

  Def def(String name) {
    return Objects.requireNonNull(analyse().records().find(name), name);
  }

  ValueType type(String name) {
    return Objects.requireNonNull(cpp().types().named(name));
  }

  /** The severity and message of each finding of a rule. */
  List<String> findings(String code) {
    return analyse().diagnostics().stream()
        .filter(found -> found.code().equals(code))
        .map(found -> found.severity() + " " + found.message())
        .toList();
  }
}
