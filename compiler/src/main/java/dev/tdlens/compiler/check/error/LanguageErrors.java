package dev.tdlens.compiler.check.error;

import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.Severity;
import java.util.List;

/** The pages of the errors that the parser and the evaluator report. */
public final class LanguageErrors {
  public static final List<RulePage> ALL =
      List.of(
          page(
              "syntax-error",
              "The text is not TableGen.",
              """
              The finding says what was expected. Only the statement that holds the error is lost,
              and names that it may have declared are not reported as unknown.
              """,
              "def SUB : RR<\"sub\">\n",
              "def SUB : RR<\"sub\">;\n"),
          page(
              "preprocessor-error",
              "An `#ifdef`, `#else`, `#endif` or `#define` is malformed or unmatched.",
              """
              Each `#ifdef` and `#ifndef` takes one macro name and needs an `#endif` in the same
              file.
              """,
              """
              #ifdef FAST
              def SUB : RR<"sub">;
              """,
              """
              #ifdef FAST
              def SUB : RR<"sub">;
              #endif
              """),
          page(
              "missing-include",
              "An included file is not found.",
              """
              A file is looked for beside the root and in the include folders. Add its folder with
              `-I`, or under `includes` in `tdlens.json`.
              """,
              "include \"DemoExtras.td\"\n",
              "// With DemoExtras.td gone, so is its include.\n"),
          page(
              "include-cycle",
              "A file includes itself, directly or through others.",
              """
              Includes are textual, so this would never end. Remove one include, or guard the file
              with `#ifndef`.
              """,
              "",
              ""),
          page(
              "byte-order-mark",
              "A file starts with a byte-order mark.",
              """
              `llvm-tblgen` takes the mark for a stray character. Save the file as UTF-8 without
              one.
              """,
              "",
              ""),
          page(
              "not-utf8",
              "A file is UTF-16, and not UTF-8.",
              """
              `llvm-tblgen` cannot read such a file, and tdlens does not try. Save it as UTF-8. Names
              that it may declare are not reported as unknown.
              """,
              "",
              ""),
          page(
              "unknown-name",
              "A def, class, field, variable or operator does not exist at this point.",
              """
              TableGen reads from top to bottom, so a name must be declared before its use. The
              finding offers the closest names, and says so if LLVM has renamed or removed the one
              that you wrote.
              """,
              "def : Pat<(shr GPR:$a, GPR:$b), (ADD $a, $b)>;\n",
              "def : Pat<(srl GPR:$a, GPR:$b), (ADD $a, $b)>;\n"),
          page(
              "redefinition",
              "A name is declared twice.",
              """
              Defs, classes, multiclasses and variables each need a name of their own. In a loop
              or a multiclass, paste the loop variable or `NAME` into the name.
              """,
              "foreach n = [1, 2] in def NOP : RR<\"nop\">;\n",
              "foreach n = [1, 2] in def NOP#n : RR<\"nop\">;\n"),
          page(
              "type-mismatch",
              "A value does not have the type that its place needs.",
              """
              This is about the types of TableGen, such as `int`, `string` and classes. For the
              types in a pattern, see `type-contradiction`.
              """,
              "def SUB : RR<\"sub\"> { let Size = \"four\"; }\n",
              "def SUB : RR<\"sub\"> { let Size = 4; }\n"),
          page(
              "bad-argument",
              "A class or multiclass gets too many arguments, too few, or one twice.",
              """
              Each parameter without a default needs one value, by position or by name.
              """,
              "def SUB : RR;\n",
              "def SUB : RR<\"sub\">;\n"),
          page(
              "bad-operation",
              "An operator cannot work on the values that it gets.",
              """
              Examples are a division by zero, the head of an empty list, and a `!cond` in which
              no test holds.
              """,
              "defvar share = !div(8, 0);\n",
              "defvar share = !div(8, 2);\n"),
          page(
              "misplaced-statement",
              "An included file declares a class inside a block that allows none.",
              """
              Classes, multiclasses and defsets cannot be declared inside a loop, an `if` or a
              multiclass, and that holds for a file that is included there. Move the include in
              front of the block.
              """,
              "",
              ""),
          page(
              "unresolved-value",
              "A field of a def is left with an expression in place of a value.",
              """
              Something that the expression needs is unset, out of range or too wide for the
              field. The finding names the field and what remains of it.
              """,
              "def Mode { bits<2> Field = 4; }\n",
              "def Mode { bits<3> Field = 4; }\n"),
          page(
              "assertion-failed",
              "An `assert` does not hold.",
              """
              The message is the assertion's own, and the related places lead to the def that
              broke it.
              """,
              """
              class Width<int n> { assert !le(n, 64), "too wide"; }
              def : Width<128>;
              """,
              """
              class Width<int n> { assert !le(n, 64), "too wide"; }
              def : Width<64>;
              """),
          page(
              "limit-exceeded",
              "The input is past one of the limits on size and nesting.",
              """
              The finding names the limit, and `docs/limits.md` lists them all. The usual cause is
              a recursion that never ends. The statement or pattern is left out and the rest is
              analysed.
              """,
              """
              class Up<int n> { int Next = Up<!add(n, 1)>.Next; }
              def : Up<0>;
              """,
              """
              class Up<int n> { int Next = !if(!lt(n, 3), Up<!add(n, 1)>.Next, n); }
              def : Up<0>;
              """));

  /** No error, but the evaluator reports it too. */
  public static final RulePage DUMP =
      new RulePage(
          "dump",
          RulePage.Group.HOUSEKEEPING,
          Severity.INFO,
          true,
          "A `dump` statement prints its message.",
          """
          `llvm-tblgen` prints the same text on each run. It helps to look at a value while writing
          a class; remove the statement afterwards.
          """,
          RulePage.Example.of("dump !repr(ADD.Size);\n"),
          RulePage.Example.of("assert !eq(ADD.Size, 4), \"one word\";\n"));

  private LanguageErrors() {}

  private static RulePage page(
      String code, String summary, String reason, String bad, String good) {
    return RulePage.ofError(code, RulePage.Group.LANGUAGE_ERRORS, summary, reason, bad, good);
  }
}
