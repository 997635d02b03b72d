package dev.tdlens.compiler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.pattern.Fixture;
import dev.tdlens.compiler.machine.type.TypeAlgebra;
import dev.tdlens.compiler.machine.type.TypeRelation;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeAlgebraTest {
  private static final Fixture.Outcome OUTCOME =
      new Fixture()
          .compile(
              """
              def Long : HwMode<[HasA]>;
              def word : ValueTypeByHwMode<[DefaultMode, Long], [i32, i64]>;
              """);
  private static final TypeSystem TYPES = OUTCOME.patterns().target().types();

  private static TypeSet set(String names) {
    return names.equals("?")
        ? TYPES.unknown()
        : TYPES.sortedUnion(
            Arrays.stream(names.split(" ")).map(name -> TYPES.setOf(OUTCOME.def(name))).toList());
  }

  private static String words(TypeSet set) {
    return set.describe(TYPES.modes());
  }

  @ParameterizedTest
  @CsvSource({
    "i32 f32, i32 i64, i32",
    "i32, f32, no type",
    "iPTR, i32 f32, i32",
    "i32 i64 f32, iPTR, iPTR",
    "?, vAny, 'v4i32, v2i64 or v4f32'",
    "word, i64, 'i64 in Long, no type otherwise'",
    "i32 i64, word, 'i64 in Long, i32 otherwise'",
  })
  void meets(String current, String wanted, String left) {
    assertThat(words(TYPES.algebra().meet(set(current), set(wanted)))).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource({
    "SMALLER, ?, i64, i32, i64",
    "SMALLER, i32 f32, i64 f64, i32, i64",
    "SMALLER, f32, i64, no type, no type",
    "ELEMENT_OF, f32 i8, ?, f32, v4f32",
    "SUBVECTOR_OF, v2i32 v4i32, v4i32 v4f32, v2i32, v4i32",
    "SAME_LANES, v4i8 i8, ?, i8 or v4i8, 'i32, i64, f32, v4i32 or v4f32'",
    "SAME_SIZE, v4i8, ?, v4i8, i32 or f32",
  })
  void relates(TypeRelation relation, String a, String b, String leftOfA, String leftOfB) {
    TypeAlgebra.Narrowed left = TYPES.algebra().relate(relation, set(a), set(b));

    assertThat(words(left.first())).isEqualTo(leftOfA);
    assertThat(words(left.second())).isEqualTo(leftOfB);
  }
}
