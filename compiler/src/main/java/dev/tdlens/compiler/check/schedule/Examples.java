package dev.tdlens.compiler.check.schedule;

/** The scheduling model that the examples of these rules share. */
final class Examples {
  private Examples() {}

  /** A model of one processor, which holds some more lines. */
  static String inModel(String lines) {
    return """
        def Tiny : SchedMachineModel { let CompleteModel = false; }
        def : ProcessorModel<"tiny", Tiny, []>;
        let SchedModel = Tiny in {
          def ALU : ProcResource<1>;
          def Quick : SchedWriteRes<[ALU]>;
        %s}
        """
        .formatted(lines.indent(2));
  }
}
