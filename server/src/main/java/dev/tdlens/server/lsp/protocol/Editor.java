package dev.tdlens.server.lsp.protocol;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;

/** The client, as the features need to know it. */
public record Editor(Set<ClientAbility> abilities, Uris uris) {
  public boolean can(ClientAbility ability) {
    return abilities.contains(ability);
  }

  public org.eclipse.lsp4j.Location link(Location place) {
    return Ranges.link(place, uris);
  }

  public WorkspaceEdit edit(List<Finding.Edit> edits) {
    Map<String, List<TextEdit>> changes = new LinkedHashMap<>();
    for (Finding.Edit edit : edits) {
      changes
          .computeIfAbsent(uris.toUri(edit.location().file()), unused -> new ArrayList<>())
          .add(new TextEdit(Ranges.of(edit.location()), edit.text()));
    }
    return new WorkspaceEdit(changes);
  }
}
