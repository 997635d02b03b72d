package dev.tdlens.compiler.isel.global;

/** The kinds of {@link Skip}. In the texts, {@code %s} stands for the subject. */
public enum SkipReason {
  IGNORED("it sets GISelShouldIgnore", "Clear that field if GlobalISel should use it."),
  BFLOAT(
      "it matches %s, which GlobalISel cannot tell from the half-precision type",
      "Select the operation in C++."),
  NO_NODE_EQUIVALENT(
      "the node '%s' has no GINodeEquiv",
      "Declare one that names the generic instruction for '%s'."),
  NO_COMPLEX_EQUIVALENT(
      "the ComplexPattern '%s' has no GIComplexPatternEquiv",
      "Declare one with a GIComplexOperandMatcher, and write its function in the instruction"
          + " selector."),
  NO_RENDERER(
      "the transform '%s' has no renderer",
      "Declare a GICustomOperandRenderer with a GISDNodeXFormEquiv, and write its function in the"
          + " instruction selector."),
  NO_PREDICATE_CODE(
      "the predicate of '%s' has no GISelPredicateCode",
      "Give '%s' that field, with the same test on the MachineInstr MI."),
  CONSTANT_PREDICATE(
      "the predicate of '%s' tests a constant's node and has no GISelPredicateCode",
      "Write '%s' as an ImmLeaf, IntImmLeaf or FPImmLeaf, which both selectors run, or give it that"
          + " field."),
  NO_LEAF_PREDICATE_CODE(
      "the predicate of '%s' tests a leaf and has no GISelLeafPredicateCode",
      "Give '%s' that field, with the same test on the register Reg."),
  LEAF_PREDICATE(
      "the predicate of '%s' tests a leaf, which this release cannot import",
      "Write a pattern without it for GlobalISel."),
  NO_LOW_LEVEL_TYPE(
      "the type %s has no low-level type",
      "Give the value an integer, floating-point or vector type, or select the operation in C++."),
  UNSIZED_POINTER(
      "a value has the type %s where the generic instruction takes no pointer",
      "Give it a type with a size, such as i64, or a PtrValueType."),
  SEVERAL_VALUES(
      "the operand '%s' does not yield exactly one value", "Match that node at the root instead."),
  ROOT_WITHOUT_OPCODE(
      "its root '%s' names no operation",
      "Put a node with a GINodeEquiv at the root, or select it in C++."),
  NO_COMPARISON(
      "'%s' is no condition that the generic comparison has",
      "Use a CondCode with an ICmpPredicate for integers, or an FCmpPredicate for floating-point"
          + " values, such as SETOEQ in place of SETEQ."),
  NO_INTRINSIC("'%s' is not given an intrinsic", "Call the intrinsic by its name."),
  NARROW_SATURATION(
      "it saturates to %s, and the generic instruction only to the width of its result",
      "Select the narrower form in C++."),
  UNMATCHABLE_LEAF(
      "the leaf '%s' says nothing that GlobalISel can test",
      "Write it with a register class or a type, as in i32:$x."),
  SHARED_COMPLEX_OPERAND(
      "two complex operands both bind $%s", "Give each of them names of its own."),
  REGISTER_WITHOUT_CLASS(
      "no register class holds '%s' with the type that it has here", "Add it to such a class."),
  RESULT_WITHOUT_INSTRUCTION(
      "its result '%s' is neither an instruction nor a value with a register class",
      "Write the value with its class, as in GPR:$x, or wrap it in COPY_TO_REGCLASS."),
  UNRENDERABLE_OPERAND(
      "the result passes '%s', which GlobalISel cannot make an operand of",
      "Pass a register, a constant, a block or a complex operand that the source names."),
  BARE_NAME(
      "the result passes '%s' without a class or type, which this release needs",
      "Repeat the source's class or type, as in GPR:$x."),
  UNUSED_OPTIONAL_OUTPUT(
      "'%s' has an optional output, which this release cannot leave unused", "Select it in C++."),
  TOO_FEW_RESULTS(
      "'%s' defines fewer values than the source yields",
      "Give it an output for each, or match through a fragment with HasNoUse if it has none."),
  NO_OUTPUT("'%s' is an operand, and has no output to pass on", "Give it an output in (outs)."),
  NO_RESULT_CLASS(
      "the register class of what '%s' yields is not known",
      "Give its output a register class, or wrap it in COPY_TO_REGCLASS."),
  NO_OPERAND_CLASS(
      "the register class of '%s' is not known",
      "Write it in the result with a plain register class, as in GPR:$x, or wrap it in"
          + " COPY_TO_REGCLASS."),
  NO_WHOLE_CLASS(
      "no allocatable class has the type and the sub-register that '%s' needs",
      "Use INSERT_SUBREG on a value that COPY_TO_REGCLASS gives its class."),
  NO_INDEX("'%s' is no SubRegIndex", "Name the index itself."),
  NO_SUCH_PART(
      "no register of the class has a part '%s' that is in a class",
      "Use a class whose registers have that part."),
  NO_SUCH_PARTS(
      "the registers of '%s' do not have each part that the REG_SEQUENCE fills",
      "Use a class that has them."),
  PART_OF_SOME(
      "only some registers of '%s' have the part that is extracted",
      "First move the value with COPY_TO_REGCLASS to a class in which all have it."),
  OPERAND_COUNT(
      "'%s' is not given exactly one value for each of its inputs",
      "Pass a compound operand as one ComplexPattern, and no variable operands."),
  SETS_REGISTER(
      "it sets the physical register '%s'",
      "Leave the register to the instruction's Defs in a second pattern, or select it in C++.");

  final String cause;
  final String repair;

  SkipReason(String cause, String repair) {
    this.cause = cause;
    this.repair = repair;
  }

  /** Whether LLVM passes over the pattern before it tries, and so never warns of it. */
  public boolean isSilent() {
    return this == IGNORED || this == BFLOAT;
  }

  /** Whether a def of its own repairs it, which a wider root may well hold. */
  public boolean wantsDeclaration() {
    return this == NO_NODE_EQUIVALENT || this == NO_COMPLEX_EQUIVALENT || this == NO_RENDERER;
  }
}
