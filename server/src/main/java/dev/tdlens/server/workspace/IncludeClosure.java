package dev.tdlens.server.workspace;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A file with all that it includes, directly or not. */
record IncludeClosure(Map<Path, Outline> files) {
  /** The class whose def makes a file a backend's root. */
  static final String TARGET_CLASS = "Target";

  boolean contains(Path file) {
    return files.containsKey(file);
  }

  boolean declares(String name) {
    return files.values().stream().anyMatch(outline -> outline.declares(name));
  }

  boolean declaresClass(String name) {
    return files.values().stream().anyMatch(outline -> outline.classes().containsKey(name));
  }

  boolean definesTarget() {
    return classesInUse(classes()).contains(TARGET_CLASS);
  }

  /** Whether every parent class is declared, so that the file does not lean on an includer. */
  boolean standsAlone() {
    Map<String, List<String>> classes = classes();
    Set<String> parents = classesInUse(classes);
    classes.values().forEach(parents::addAll);
    return classes.keySet().containsAll(parents);
  }

  private Map<String, List<String>> classes() {
    Map<String, List<String>> classes = new HashMap<>();
    files.values().forEach(outline -> classes.putAll(outline.classes()));
    return classes;
  }

  /** The classes that some def derives from. */
  private Set<String> classesInUse(Map<String, List<String>> classes) {
    Deque<Collection<String>> waiting = new ArrayDeque<>();
    files.values().forEach(outline -> waiting.add(outline.instantiated()));
    Set<String> used = new HashSet<>();
    while (!waiting.isEmpty()) {
      for (String name : waiting.remove()) {
        if (used.add(name)) {
          waiting.add(classes.getOrDefault(name, List.of()));
        }
      }
    }
    return used;
  }
}
