package dev.tdlens.compiler.cpp.action;

import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppSignature;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Decides whether a call in the lowering's constructor, whose body is not run, could have set
 * actions. The answer is no only where a declaration, or LLVM's own interface, rules it out.
 */
final class UnfollowedCalls {
  /** LLVM's methods that set up something other than the tables which are read. */
  private static final String OTHER_SETTERS =
      """
      addBypassSlowDiv computeRegisterProperties setAtomicLoadExtAction setBooleanContents
      setBooleanVectorContents setCmpLibcallCC setHasExtractBitsInsn setHasMultipleConditionRegisters
      setIndexedLoadAction setIndexedMaskedLoadAction setIndexedMaskedStoreAction
      setIndexedStoreAction setJumpIsExpensive setLibcallCallingConv setLibcallImpl
      setLibcallImplCallingConv setLibcallName setMaxAtomicSizeInBitsSupported setMaxBytesForAlignment
      setMaxDivRemBitWidthSupported setMaxLargeFPConvertBitWidthSupported setMaximumJumpTableSize
      setMinCmpXchgSizeInBits setMinFunctionAlignment setMinStackArgumentAlignment
      setMinimumBitTestCmps setMinimumJumpTableEntries setPartialReduceMLAAction
      setPrefFunctionAlignment setPrefLoopAlignment setSchedulingPreference
      setStackPointerRegisterToSaveRestore setSupportsUnalignedAtomics setTargetDAGCombine
      """;

  /**
   * LLVM's queries, functions and types that constructors use, and C++'s operators that look so.
   */
  private static final String WITHOUT_EFFECT =
      """
      getLibcallName getMaximumJumpTableSize getOperationAction getPointerTy getRegClassFor
      getTargetMachine getTypeAction isJumpExpensive isOperationCustom isOperationExpand
      isOperationExpandOrLibCall isOperationLegal isOperationLegalOrCustom isPositionIndependent
      isTypeLegal useSoftFloat
      APFloat APInt Align ArrayRef EVT Log2_32 Log2_64 MVT SmallVector assert dbgs decltype errs
      for_each is_contained isPowerOf2_32 isPowerOf2_64 llvm_unreachable sizeof
      """;

  private static final Set<String> HARMLESS =
      Set.of((OTHER_SETTERS + WITHOUT_EFFECT).split("\\s+"));

  private final CppIndex index;
  private final List<String> lineage;
  private final Set<String> missing = new TreeSet<>();

  /** Takes the lowering class and its bases in the backend. */
  UnfollowedCalls(CppIndex index, List<String> lineage) {
    this.index = index;
    this.lineage = lineage;
  }

  /** The functions that were called and have no body in the files that are read. */
  Set<String> missing() {
    return missing;
  }

  /** Notes a function that may matter, so that the backend's other files are searched for it. */
  void want(String callee) {
    String name = callee.substring(callee.lastIndexOf(':') + 1);
    if (!name.equals(CppExpr.Unreadable.ANYTHING) && index.functions(name).isEmpty()) {
      missing.add(name);
    }
  }

  /** The name without a qualifier that only picks a base class of the lowering. */
  String asMember(String callee) {
    int colons = callee.lastIndexOf("::");
    String qualifier = colons < 0 ? "" : callee.substring(0, colons).replace("llvm::", "");
    boolean own =
        lineage.contains(qualifier)
            || qualifier.equals("TargetLowering")
            || qualifier.equals("TargetLoweringBase");
    return own ? callee.substring(colons + 2) : callee;
  }

  /**
   * Whether a call may be of a method that changes the lowering. Its arguments are not looked at.
   */
  boolean maySetActions(String callee) {
    String name = asMember(callee);
    if (name.equals(CppExpr.Unreadable.ANYTHING) || index.isMacro(name)) {
      return true;
    }
    int colons = name.lastIndexOf("::");
    if (colons >= 0) {
      // Only a base class that is not in sight can hide behind another qualifier.
      return index.classes().isBaseOf(name.substring(0, colons), lineage.get(0));
    }
    List<CppSignature> members =
        index.signatures(name).stream().filter(each -> lineage.contains(each.owner())).toList();
    if (!members.isEmpty()) {
      boolean changes = members.stream().anyMatch(member -> !member.leavesObject());
      if (changes) {
        want(name);
      }
      return changes;
    } else if (HARMLESS.contains(name) || isNoMethod(name)) {
      return false;
    }
    // With the class's definition at hand, a name that the backend's files all lack is LLVM's.
    want(name);
    return !lineage.stream().allMatch(index.classes()::isDefined);
  }

  private boolean isNoMethod(String name) {
    return index.classes().isDefined(name)
        || index.signatures(name).stream()
            .anyMatch(each -> index.classes().isNamespace(each.owner()));
  }
}
