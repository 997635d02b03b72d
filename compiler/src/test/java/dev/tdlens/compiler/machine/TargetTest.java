package dev.tdlens.compiler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.pattern.Fixture;
import dev.tdlens.compiler.record.Def;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
  private static final Fixture FIXTURE = new Fixture();

  private static <T extends Symbol> T read(String statements, String name, Class<T> kind) {
    return find(FIXTURE.compile(statements).patterns().target(), name, kind);
  }

  private static <T extends Symbol> T find(Target target, String name, Class<T> kind) {
    return kind.cast(target.classify(Objects.requireNonNull(target.records().find(name))));
  }

  @Test
  void tiesCountMachineOperands() {
    Instruction update =
        read(
            """
            let Constraints = "$m.base = $back, @earlyclobber $d, $to = $other" in
            def UPDATE : Inst<(outs GPR:$d, GPR:$back, GPR:$other), (ins mem:$m, (mem $to, $by):$n)>;
            """,
            "UPDATE",
            Instruction.class);

    assertThat(update.operands())
        .extracting(Instruction.Operand::position)
        .containsExactly(0, 1, 2, 3, 5);
    assertThat(update.ties()).containsExactly(new Instruction.Tie(1, 3), new Instruction.Tie(2, 5));
  }

  @ParameterizedTest
  @CsvSource({
    "IntrNoMem, intrinsic_wo_chain, false, false, false",
    "IntrReadMem, intrinsic_w_chain, true, false, false",
    "IntrArgMemOnly, intrinsic_w_chain, true, true, false",
    "'IntrNoMem, IntrHasSideEffects', intrinsic_w_chain, false, false, true",
    "'', intrinsic_w_chain, true, true, true",
  })
  void anIntrinsicsEffectsChooseItsNode(
      String properties, String node, boolean loads, boolean stores, boolean sideEffects) {
    String def = "def int_t : Intrinsic<[llvm_i32_ty], [], [" + properties + "]>;";

    assertThat(read(def, "int_t", Intrinsic.class))
        .extracting(
            Intrinsic::nodeName, Intrinsic::mayLoad, Intrinsic::mayStore, Intrinsic::hasSideEffects)
        .containsExactly(node, loads, stores, sideEffects);
  }

  @Test
  void intrinsicsOfATargetAreNumberedLast() {
    Target target =
        FIXTURE
            .compile(
                """
                let TargetPrefix = "a" in def int_a_one : Intrinsic<[]>;
                def int_z : Intrinsic<[]>;
                def int_y : Intrinsic<[]>;
                """)
            .patterns()
            .target();
    int last = target.idOf(find(target, "int_a_one", Intrinsic.class));

    assertThat(target.intrinsicWithId(last - 1)).isSameAs(find(target, "int_z", Intrinsic.class));
    assertThat(target.intrinsicWithId(last - 2)).isSameAs(find(target, "int_y", Intrinsic.class));
    assertThat(target.intrinsicWithId(last + 1)).isNull();
  }

  @Test
  void aLoadAndAStoreOfOneWidthShareTheirCode() {
    String narrow =
        """
        let MemoryVT = i8 in {
          let IsLoad = 1 in def get : PatFrag<(ops node:$p), (load node:$p)>;
          let IsStore = 1 in def put : PatFrag<(ops node:$v, node:$p), (store node:$v, node:$p)>;
        }
        """;

    assertThat(codeKey(narrow, "get")).isEqualTo(codeKey(narrow, "put"));
    assertThat(codeKey("", "unindexedload")).isNotEqualTo(codeKey("", "unindexedstore"));
  }

  private static String codeKey(String statements, String name) {
    return Objects.requireNonNull(read(statements, name, Fragment.class).predicate()).codeKey();
  }

  @Test
  void featuresImplyThroughOthers() {
    Target target =
        FIXTURE
            .compile(
                """
                def A : SubtargetFeature<"a", "HasA", "true", "">;
                def B : SubtargetFeature<"b", "HasB", "true", "", [A]>;
                def C : SubtargetFeature<"c", "HasC", "true", "", [B]>;
                """)
            .patterns()
            .target();

    assertThat(target.features().get(2).implied())
        .extracting(Def::name)
        .containsExactly("C", "B", "A");
  }
}
