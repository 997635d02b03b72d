package dev.tdlens.compiler.isel.matcher;

/**
 * What a step does, whichever of LLVM's shorter or longer opcodes encodes it. The comments name the
 * step's {@link Step#subject}.
 */
public enum Op {
  SCOPE(Role.BRANCH),
  /** This and the next are one case; the subject is the test that selects it. */
  SWITCH_OPCODE(Role.BRANCH),
  SWITCH_TYPE(Role.BRANCH),
  /** Closes a scope or a switch: no alternative is left. The subject is that group's op. */
  END(Role.OTHER),
  /** A {@link Step.Purpose}. */
  RECORD(Role.RECORD),
  RECORD_MEMORY(Role.OTHER),
  CAPTURE_GLUE(Role.OTHER),
  MOVE_CHILD(Role.OTHER),
  MOVE_SIBLING(Role.OTHER),
  MOVE_PARENT(Role.OTHER),
  CHECK_SAME(Role.TEST),
  /** A {@link Step.Requirement}. */
  CHECK_SUBTARGET(Role.TEST),
  /** A {@code NodePredicate}. */
  CHECK_PREDICATE(Role.TEST),
  /** An {@code SdNode}. */
  CHECK_OPCODE(Role.TEST),
  CHECK_TYPE(Role.TEST),
  /** The def of the intrinsic, if the number is its ID. */
  CHECK_INTEGER(Role.TEST),
  /** A {@code CondCode} def. */
  CHECK_CONDITION(Role.TEST),
  CHECK_TYPE_OPERAND(Role.TEST),
  CHECK_AND_MASK(Role.TEST),
  CHECK_OR_MASK(Role.TEST),
  CHECK_ALL_ONES(Role.TEST),
  CHECK_ALL_ZEROS(Role.TEST),
  CHECK_FOLDABLE(Role.TEST),
  /** A {@code ComplexPattern}. It records its results, so nothing moves across it. */
  CHECK_COMPLEX(Role.OTHER),
  /** The def of the register class or sub-register index, if the number is its ID. */
  EMIT_INTEGER(Role.BUILD),
  /** A {@code Register}, or none for {@code zero_reg}. */
  EMIT_REGISTER(Role.BUILD),
  CONVERT_TO_TARGET(Role.BUILD),
  MERGE_CHAINS(Role.OTHER),
  /** A {@code Register}. */
  COPY_TO_REGISTER(Role.BUILD),
  /** A {@code Transform}. */
  TRANSFORM(Role.BUILD),
  /** This and the next have a {@link Step.Shape}. */
  EMIT_NODE(Role.BUILD),
  MORPH_NODE(Role.FINAL),
  COMPLETE(Role.FINAL);

  private enum Role {
    BRANCH,
    RECORD,
    TEST,
    BUILD,
    FINAL,
    OTHER
  }

  private final Role role;

  Op(Role role) {
    this.role = role;
  }

  /** Whether the row opens one alternative of a scope or one case of a switch. */
  public boolean isBranch() {
    return role == Role.BRANCH;
  }

  /** Whether the step only accepts or rejects, and so may run earlier than written. */
  public boolean isTest() {
    return role == Role.TEST;
  }

  /** Whether the step is an entry's last. */
  public boolean isFinal() {
    return role == Role.FINAL;
  }

  /** Whether the step makes part of the result, and so cannot fail. */
  public boolean builds() {
    return role == Role.BUILD || role == Role.FINAL;
  }

  boolean letsTestsPass() {
    return role == Role.TEST || role == Role.RECORD;
  }
}
