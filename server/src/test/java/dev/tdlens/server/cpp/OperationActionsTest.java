package dev.tdlens.server.cpp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.action.LoweringClasses;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.cpp.interpret.CppIndex;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.value.TypeLibrary;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationActionsTest {
  private static final String HELPER =
      "void DemoTargetLowering::expandRotate(MVT VT) { setOperationAction(ISD::ROTL, VT, Expand); }";
  private static final Demo DEMO = new Demo("");

  private static String rotate(CppFacts cpp, String... features) {
    Subtarget subtarget = cpp.subtarget(List.of(features), new Assumptions(Map.of()));
    return Arrays.stream(Action.values())
        .filter(each -> subtarget.decide(cpp.actions().is(Isd.ROTL, "i32", each)).orElse(false))
        .map(Action::toString)
        .findFirst()
        .orElse("unknown");
  }

  /** {@code SET} abbreviates {@code setOperationAction}; the actions are without and with +dsp. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          SET(ISD::ROTR, MVT::i32, Expand); => Legal Legal
          SET({ISD::ROTR, ISD::ROTL}, {MVT::i64, MVT::i32}, Custom); => Custom Custom
          SET(ISD::ROTL, MVT::i32, STI.hasMul() ? Custom : LibCall); => LibCall Custom
          MVT VT = STI.hasDSP() ? MVT::i64 : MVT::i32; SET(ISD::ROTL, VT, Expand); => Expand Legal
          for (MVT VT : MVT::integer_valuetypes()) { if (!isTypeLegal(VT) || STI.hasDSP()) continue; expandRotate(VT); } => Expand Legal
          for (unsigned I = MVT::FIRST_INTEGER_VALUETYPE; I <= MVT::LAST_INTEGER_VALUETYPE; ++I) expandRotate(MVT::SimpleValueType(I)); => Expand Expand
          for (unsigned Op = 0; Op < ISD::BUILTIN_OP_END; ++Op) SET(Op, MVT::i32, Expand); => Expand Expand
          static const unsigned Ops[] = {ISD::ROTL}; auto Set = [&](LegalizeAction A) { SET(Ops, MVT::i32, A); }; Set(Promote); => Promote Promote
          if (!STI.hasDSP()) return; expandRotate(MVT::i32); => Legal Expand
          if (STI.hasDSP() && TM.isPIC()) expandRotate(MVT::i32); => Legal unknown
          expandRotate(getPointerTy(DL)); => unknown unknown
          initMoreActions(); => unknown unknown
          setupMinMax(); => unknown unknown
          if (getReady()) setJumpIsExpensive(); => unknown unknown
          this->setupMinMax(); => unknown unknown
          Demo::initActions(*this); => unknown unknown
          Tables.fill({this, 1}); => unknown unknown
          Keep = new Helper(this); => unknown unknown
          Helper H(*this); expandRotate(MVT::i32); H.run(); => unknown unknown
          Demo::checkTables(STI); setBooleanContents(ZeroOrOneBooleanContent); => Legal Legal
          TargetLowering::SET(ISD::ROTL, MVT::i32, Custom); => Custom Custom
          SET(ISD::ROTL,\u00A0MVT::i32,\u2009Expand); => Expand Expand
          SET_ALL(Expand); if (STI.hasDSP()) expandRotate(MVT::i32); => unknown Expand
          for_each(Types, [&](MVT VT) { expandRotate(VT); }); => unknown unknown
          while (true) setMinFunctionAlignment(Align(4)); expandRotate(MVT::i32); => Expand Expand
          """)
  void readsTheConstructor(String statements, String actions) {
    CppFacts cpp = DEMO.lowering(statements.replace("SET(", "setOperationAction("), HELPER).cpp();
    assertThat(rotate(cpp) + " " + rotate(cpp, "dsp")).isEqualTo(actions);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          void tune(); => unknown
          bool tune(); => unknown
          void tune() const; => Legal
          static void tune(); => Legal
          void other(); => Legal
          """)
  void aMethodWithoutABodyIsJudgedByItsDeclaration(String member, String action) {
    Demo demo = new Demo("").lowering("tune();", "");
    demo.file(
        "DemoISelLowering.h", "class DemoTargetLowering : public TargetLowering {" + member + "};");
    assertThat(rotate(demo.cpp())).isEqualTo(action);

    demo.file("Tables.def", "#define tune() setOperationAction(ISD::ROTL, MVT::i32, Expand)\n");
    assertThat(rotate(demo.cpp())).isEqualTo(member.contains("other") ? "unknown" : action);
  }

  @Test
  void followsCallsIntoTheBackendsOtherFilesAsTheyChange() {
    Demo demo = new Demo("").lowering("Demo::initActions(*this);", "");
    demo.file(
        "Actions.cpp", "namespace Demo { void initActions(DemoTargetLowering &L) { L.more(); } }");
    assertThat(rotate(demo.cpp())).isEqualTo("unknown");

    String more =
        "void DemoTargetLowering::more() { setOperationAction(ISD::ROTL, MVT::i32, %s); }";
    assertThat(rotate(demo.file("More.cpp", more.formatted("Custom")).cpp())).isEqualTo("Custom");
    assertThat(rotate(demo.file("More.cpp", more.formatted("Expand")).cpp())).isEqualTo("Expand");
    assertThat(demo.cpp()).isSameAs(demo.cpp());
  }

  @Test
  void aConstMethodCannotGiveTheLoweringAway() {
    String method = "MVT DemoTargetLowering::check() %s { return verify(*this); }";
    assertThat(rotate(DEMO.lowering("check().isVector();", method.formatted("const")).cpp()))
        .isEqualTo("Legal");
    assertThat(rotate(DEMO.lowering("check().isVector();", method.formatted("")).cpp()))
        .isEqualTo("unknown");
  }

  @Test
  void classesAreKnownByTheirBases() {
    String constructor =
        """
        class Chip : public DemoGenSubtargetInfo {};
        class FakeSubtarget {};
        Rules::Rules(const TargetMachine &TM, const %s &STI) : TargetLowering(TM) {
          if (STI.hasDSP()) setOperationAction(ISD::ROTL, MVT::i32, Expand);
        }
        """;
    Demo demo = new Demo("").file("DemoISelLowering.cpp", constructor.formatted("Chip"));
    assertThat(rotate(demo.cpp(), "dsp")).isEqualTo("Expand");
    demo.file("DemoISelLowering.cpp", constructor.formatted("FakeSubtarget"));
    assertThat(rotate(demo.cpp(), "dsp")).isEqualTo("unknown");
  }

  @Test
  void aCallThatALimitCutsShortMayHaveChangedItsArguments() {
    String count = "static void count(int &N) { if (N < 3) { ++N; count(N); } }";
    String statements =
        "int N = 0; count(N); setOperationAction(ISD::ROTL, MVT::i32, N == 1 ? Custom : Expand);";
    assertThat(rotate(new Demo("").lowering(statements, count).cpp())).isEqualTo("unknown");
  }

  @Test
  void followsDirectives() {
    String call = "\nexpandRotate(MVT::i32);\n#endif";
    assertThat(rotate(DEMO.lowering("#if 0" + call, HELPER).cpp())).isEqualTo("Legal");
    assertThat(rotate(DEMO.lowering("#ifdef MORE" + call, HELPER).cpp())).isEqualTo("unknown");
  }

  @Test
  void namesTheLineThatDecidedAndKnowsTheDefaults() {
    Demo demo = new Demo("").lowering("expandRotate(MVT::i32);", HELPER);
    Span place = demo.cpp().actions().settings(Isd.ROTL, "i32").get(0).place();
    assertThat(demo.analyse().program().locate(Objects.requireNonNull(place)).text())
        .isEqualTo("setOperationAction(ISD::ROTL, VT, Expand)");
    assertThat(demo.cpp().actions().is(Isd.SMIN, "i32", Action.EXPAND).isTrue()).isTrue();
    assertThat(demo.cpp().actions().isLegal("i64").isFalse()).isTrue();
    assertThat(rotate(demo.overriding("ISD::ROTL", "i32", "Custom").cpp())).isEqualTo("Custom");
  }

  @Test
  void aConstructorCanBeCancelledAtAnyStatementAndRunAgain() {
    String statements = "setOperationAction(ISD::ROTL, MVT::i32, Custom); expandRotate(MVT::i32);";
    CppFacts cpp = new Demo("").lowering(statements, HELPER).cpp();
    CppIndex index = new CppIndex("Demo", cpp.files().stream().map(CppOutline::of).toList());
    CppProgram program =
        new CppProgram(
            new Logic(), index, (call, run) -> null, Set.of(), new TypeLibrary(cpp.types()));
    for (int allowed = 0; allowed < 6; allowed++) {
      LoweringClasses classes = new LoweringClasses(program, Set.of(), name -> List.of());
      Function<Monitor, OperationActions> read =
          monitor ->
              new OperationActions(classes, cpp.types(), LlvmRelease.NEWEST, Map.of(), monitor);
      AtomicInteger left = new AtomicInteger(allowed);
      Monitor impatient =
          () -> {
            if (left.getAndDecrement() == 0) {
              throw new CancellationException();
            }
          };

      assertThatThrownBy(() -> read.apply(impatient)).isInstanceOf(CancellationException.class);
      assertThat(read.apply(Monitor.NONE).settings(Isd.ROTL, "i32"))
          .extracting(ActionSetting::action)
          .containsExactly(Action.EXPAND);
    }
  }

  @Test
  void readsAgainOnlyWhenTheCppChanges() {
    Demo demo = new Demo("").lowering("", HELPER);
    CppFacts first = demo.cpp();
    demo.tablegen("def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;");
    assertThat(demo.cpp()).isSameAs(first);
    assertThat(rotate(demo.lowering("expandRotate(MVT::i32);", HELPER).cpp())).isEqualTo("Expand");
  }
}
