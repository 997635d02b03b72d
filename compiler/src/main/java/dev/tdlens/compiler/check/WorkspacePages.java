package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.diagnostic.Severity;

/** The pages of findings that only the layer that knows a project's files can make. */
public final class WorkspacePages {
  public static final RulePage FILE_NOT_INCLUDED =
      new RulePage(
          "file-not-included",
          Group.HOUSEKEEPING,
          Severity.WARNING,
          true,
          "No root includes a file that cannot stand alone.",
          """
          The file uses names that a backend nearby or LLVM's `Target.td` declares, but no root
          includes it, so `llvm-tblgen` never reads it. Include it, or delete it. If its root is
          more than two folders above it, list that root under `roots` in `tdlens.json`.

          The finding stands for all the errors that the missing names would cause, and only
          syntax errors are reported beside it. For one of LLVM's own includes it is `info`.
          """,
          Example.of(
              """
              // In Extension.td, beside the root:
              def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
              """),
          Example.of(
              """
              // In the root:
              include "Extension.td"
              """));

  public static final RulePage BAD_SETTINGS =
      RulePage.ofError(
          "bad-settings",
          Group.HOUSEKEEPING,
          "The settings file cannot be read.",
          """
          The finding names the key and the form that it needs. `docs/settings.md` describes them all.
          """,
          "",
          "");

  private WorkspacePages() {}
}
