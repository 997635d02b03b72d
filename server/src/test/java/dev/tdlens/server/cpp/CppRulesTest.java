package dev.tdlens.server.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edges of each rule; its page and its hazard cases show the middle. */
class CppRulesTest {
  private static final String ROTATE = "Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>";
  private static final String COUNT = "setOperationAction(ISD::CTLZ, MVT::i32, Custom);";

  private static String lowerOperation(String body) {
    return "SDValue DemoTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {"
        + body
        + "}";
  }

  @Test
  void anExpandedOperationCountsOnlyWhereThePatternApplies() {
    Demo demo = new Demo("def : " + ROTATE + ";");
    demo.lowering("if (STI.hasMul()) setOperationAction(ISD::ROTL, MVT::i32, Expand);", "");
    assertThat(demo.findings("pattern-for-expanded-op")).isEmpty();
    demo.tablegen("def : " + ROTATE + ", Requires<[HasDSP]>;");
    assertThat(demo.findings("pattern-for-expanded-op"))
        .singleElement()
        .asString()
        .contains("rotl on i32 is Expand");
  }

  @Test
  void aNewBackendIsToldWhichEssentialNodesItLacks() {
    Demo demo = new Demo("def : Pat<(sext_inreg GPR:$a, i8), (ADD $a, $a)>;");
    String selector =
        """
        bool DemoDAGToDAGISel::isOffset(SDValue N) { return N.getOpcode() == ISD::Constant; }
        void DemoDAGToDAGISel::Select(SDNode *N) {
          switch (N->getOpcode()) { case ISD::FrameIndex: case ISD::LOAD: return selectByHand(N); }
        }
        """;
    demo.lowering(
        """
        setOperationAction({ISD::BR_CC, ISD::SELECT_CC, ISD::GlobalAddress}, MVT::i32, Expand);
        setOperationAction(ISD::SIGN_EXTEND_INREG, MVT::i1, Expand);
        setTruncStoreAction(MVT::i32, MVT::i16, Custom);
        """,
        "");
    assertThat(demo.findings("essential-node-without-pattern")).isEmpty();

    demo.file("DemoISelDAGToDAG.cpp", selector);

    assertThat(demo.findings("essential-node-without-pattern"))
        .map(message -> message.replaceFirst("(?s).*Nothing selects (.*?)\\. Such.*", "$1"))
        .containsExactlyInAnyOrder(
            "a constant of type i32",
            "the unconditional branch",
            "the conditional branch",
            "store of i32",
            "truncstorei8 of i32",
            "sext_inreg from i16");
  }

  @ParameterizedTest
  @CsvSource({"19, Node, 0", "19, Op, 1", "22, Op, 0", "22, Node, 1"})
  void aPredicateHasTheVariableOfItsRelease(int release, String variable, int findings) {
    Demo demo =
        new Demo(
            "def once : PatLeaf<(i32 imm), [{ return %s->hasOneUse(); }]>;".formatted(variable));

    assertThat(demo.on(release).findings("undeclared-variable")).hasSize(findings);
  }

  @Test
  void anOperationThatHasNoExpansionStillReachesTheSelector() {
    Demo demo = new Demo("def : " + ROTATE.replace("rotl", "xor") + ";");
    demo.lowering("setOperationAction(ISD::XOR, MVT::i32, Expand);", "");
    assertThat(demo.findings("pattern-for-expanded-op")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "add, Promote, 0",
    "shl, Promote, 0",
    "rotl, Promote, 0",
    "mul, Promote, 1",
    "rotl, LibCall, 0",
    "mul, LibCall, 1",
    "rotl, Expand, 1"
  })
  void anActionCountsOnlyIfTheLegalizerActsOnIt(String node, String action, int findings) {
    Demo demo = new Demo("def : " + ROTATE.replace("rotl", node) + ";");
    demo.lowering(
        "setOperationAction(ISD::%s, MVT::i32, %s);"
            .formatted(node.toUpperCase(Locale.ROOT), action),
        "");
    assertThat(demo.findings("pattern-for-expanded-op")).hasSize(findings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          MulChain, B, Op->getFlags() => 0
          MulChain, B, Op.getOperand(2) => 0
          DAG.getEntryNode(), B, Extra => 0
          DAG.getEntryNode(), B, Op.getOperand(2) => 1
          Order, B, Op => 1
          """)
  void aChainIsKnownByWhatMadeIt(String operands, int findings) {
    Demo demo =
        new Demo(
            """
            def fold : SDNode<"DemoISD::FOLD", SDTIntBinOp>;
            def : Pat<(fold GPR:$a, GPR:$b), (ADD $a, $b)>;
            """);
    String build =
        """
        SDValue f(SDValue Op, SelectionDAG &DAG) {
          SDValue MulChain = DAG.getNode(ISD::MUL, DL, MVT::i32, A, B);
          SDValue\tOrder = DAG.getNode(ISD::TokenFactor, DL, MVT::Other, Loads);
          return DAG.getNode(DemoISD::FOLD, DL, Op.getValueType(), %s);
        }
        """;
    assertThat(demo.lowering("", build.formatted(operands)).findings("sdnode-chain-mismatch"))
        .hasSize(findings);
  }

  @Test
  void constantsThatAnEarlierPatternTakesAreNoMisfits() {
    String patterns =
        """
        def wide : ImmLeaf<i32, [{ return Imm >= -2 && Imm < 16; }]>;
        def below : ImmLeaf<i32, [{ return Imm < -1; }]>;
        def : Pat<(add GPR:$a, wide:$k), (INC $a, wide:$k)>;
        let AddedComplexity = 9 in def : Pat<(add GPR:$a, below), (ADD $a, $a)>;
        """;
    String literal = "def : Pat<(add GPR:$a, -1), (ADD $a, $a)>";
    Demo demo = new Demo(patterns);
    assertThat(demo.findings("imm-range-mismatch"))
        .singleElement()
        .asString()
        .contains("accepts -1");
    assertThat(demo.tablegen(patterns + literal + ";").findings("imm-range-mismatch")).isEmpty();
    assertThat(
            demo.tablegen(patterns + literal + ", Requires<[HasMul]>;")
                .findings("imm-range-mismatch"))
        .hasSize(1);
  }

  @Test
  void theSettingsFileSuppliesActionsWithoutCpp() {
    Demo demo = new Demo("def : " + ROTATE + ";");
    assertThat(demo.findings("pattern-for-expanded-op")).isEmpty();
    assertThat(demo.overriding("ISD::ROTL", "i32", "Expand").findings("pattern-for-expanded-op"))
        .hasSize(1);
  }

  @Test
  void aCustomOperationNeedsACertainAbort() {
    String abort = "llvm_unreachable(\"\");";
    Demo demo = new Demo("");
    demo.lowering(COUNT, lowerOperation("if (Op.getOpcode() == ISD::CTTZ) return Op;" + abort));
    assertThat(demo.findings("custom-without-lowering"))
        .singleElement()
        .asString()
        .contains("ctlz on i32");
    demo.lowering(COUNT, lowerOperation("if (SDValue V = tryOthers(Op)) return V;" + abort));
    assertThat(demo.findings("custom-without-lowering")).isEmpty();
    demo.lowering(COUNT, lowerOperation("return SDValue();"));
    assertThat(demo.findings("custom-without-lowering")).isEmpty();
    demo.lowering(COUNT.replace("i32", "i64"), lowerOperation(abort));
    assertThat(demo.findings("custom-without-lowering")).isEmpty();
  }

  @Test
  void operationsThatAreLegalByDefaultMakeOneFinding() {
    Demo demo = new Demo("def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;").lowering("", "");
    demo.file(
        "DemoISelDAGToDAG.cpp",
        "void DemoDAGToDAGISel::Select(SDNode *N) { switch (N->getOpcode()) { case ISD::MUL: return; } }");
    assertThat(demo.findings("legal-op-without-pattern"))
        .singleElement()
        .asString()
        .contains("Legal by default on i32, but without a pattern: sub, mulhs,");
  }

  @Test
  void aFoldMustCoverEveryConstantOfAPattern() {
    String pattern =
        "def k : ImmLeaf<i32, [{ return %s; }]>; def : Pat<(mul GPR:$a, k), (ADD $a, $a)>;";
    assertThat(
            new Demo(pattern.formatted("Imm == 4 || Imm == 8")).findings("pattern-combined-away"))
        .hasSize(1);
    assertThat(
            new Demo(pattern.formatted("Imm == 4 || Imm == 6")).findings("pattern-combined-away"))
        .isEmpty();
  }

  @Test
  void anyFoldMayCreateACustomNode() {
    Demo demo = new Demo("def : Pat<(mul GPR:$a, GPR:$b), (ADD $a, $b)>;");
    demo.lowering("setOperationAction(ISD::SHL, MVT::i32, Custom);", "");
    assertThat(demo.findings("combine-creates-custom"))
        .singleElement()
        .asString()
        .contains("a new shl on i32, which is Custom");
  }

  @Test
  void aDeclaredChainMustBePassed() {
    Demo demo =
        new Demo(
            """
            def twice : SDNode<"DemoISD::TWICE", SDTIntBinOp, [SDNPHasChain]>;
            def : Pat<(twice GPR:$a, GPR:$b), (ADD $a, $b)>;
            """);
    String build =
        "SDValue f() { SDVTList VTs = DAG.getVTList(%s); return DAG.getNode(DemoISD::TWICE, DL, VTs, %s); }";
    demo.lowering("", build.formatted("MVT::i32", "A, B"));
    assertThat(demo.findings("sdnode-chain-mismatch"))
        .singleElement()
        .asString()
        .contains("without a chain");
    demo.lowering("", build.formatted("MVT::i32, MVT::Other", "Chain, A, B"));
    assertThat(demo.findings("sdnode-chain-mismatch")).isEmpty();
  }
}
