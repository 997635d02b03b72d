package dev.tdlens.server.workspace;

import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works out how a file would be compiled as a root. It remembers what it has read, so it serves one
 * question and is then dropped.
 */
final class Configurator {
  /** What all roots in a folder share, if they have the same compile command or none. */
  private record Place(Path folder, List<Path> buildIncludes) {}

  private record Setup(List<Path> includeDirs, Path llvmFolder, int release) {}

  private static final String BACKENDS = "lib/Target";

  private final Sources sources;
  private final Flags flags;
  private final Supplier<List<Path>> installations;
  private final Map<Path, Settings> settingsByFolder = new HashMap<>();
  private final Map<Path, Map<Path, List<Path>>> commandsByFolder = new HashMap<>();
  private final Map<SourceFile, Map<Path, List<Path>>> commandsByFile = new HashMap<>();
  private final Map<Path, Map<Path, List<Build.Run>>> runsByFolder = new HashMap<>();
  private final Map<Place, Setup> setups = new HashMap<>();

  Configurator(Sources sources, Flags flags, Supplier<List<Path>> installations) {
    this.sources = sources;
    this.flags = flags;
    this.installations = installations;
  }

  Root configure(Path file) {
    Path folder = Folders.of(file);
    Settings settings = settings(folder);
    Place place = new Place(folder, commands(folder).getOrDefault(file, List.of()));
    Setup setup = setups.computeIfAbsent(place, this::setUp);
    Set<String> macros = new TreeSet<>(flags.macros());
    macros.addAll(settings.macros());
    int supported =
        Math.max(LlvmRelease.OLDEST.major(), Math.min(setup.release(), LlvmRelease.NEWEST.major()));
    if (BuiltinIncludes.holds(setup.llvmFolder())) {
      macros.addAll(BuiltinIncludes.macrosFor(supported));
    }
    CompileOptions options =
        new CompileOptions(
                file,
                setup.includeDirs(),
                macros,
                new LlvmRelease(supported),
                settings.actions(),
                build(file, settings))
            .enabling(
                settings.rules().keySet().stream()
                    .filter(
                        code -> settings.rules().getOrDefault(code, Optional.empty()).isPresent())
                    .toList());
    return new Root(options, settings, setup.llvmFolder(), setup.release());
  }

  Settings settings(Path folder) {
    return settingsByFolder.computeIfAbsent(
        folder, key -> settingsFile(key).map(SettingsReader::read).orElse(Settings.NONE));
  }

  /** The files that the settings or the build name as roots, for a file in this folder. */
  Set<Path> declaredRoots(Path folder) {
    Set<Path> roots = new LinkedHashSet<>(settings(folder).roots());
    roots.addAll(runsByRoot(folder).keySet());
    roots.addAll(commands(folder).keySet());
    return roots;
  }

  /** The back ends of the settings, or else those of the nearest CMakeLists.txt that has any. */
  private Build build(Path root, Settings settings) {
    Optional<Build> ofCmake =
        Folders.upFrom(Folders.of(root)).stream()
            .map(this::runsByRoot)
            .filter(byRoot -> !byRoot.getOrDefault(root, List.of()).isEmpty())
            .map(byRoot -> Build.ofCmake(root, byRoot))
            .findFirst();
    Build found = ofCmake.orElse(Build.UNKNOWN);
    return settings.backEnds().isEmpty() ? found : found.running(settings.backEnds());
  }

  private Map<Path, List<Build.Run>> runsByRoot(Path folder) {
    return runsByFolder.computeIfAbsent(folder, key -> BuildFiles.runsByRoot(sources, key));
  }

  private Optional<SourceFile> settingsFile(Path folder) {
    Path chosen = flags.settings();
    if (chosen != null) {
      return Optional.of(
          sources
              .read(chosen)
              .orElseThrow(() -> new WorkspaceException(chosen + ": no such settings file.")));
    }
    return Folders.upFrom(folder).stream()
        .flatMap(above -> sources.read(above.resolve(Settings.FILE_NAME)).stream())
        .findFirst();
  }

  private Map<Path, List<Path>> commands(Path folder) {
    return commandsByFolder.computeIfAbsent(
        folder,
        key ->
            BuildFiles.findCommands(sources, key)
                .map(file -> commandsByFile.computeIfAbsent(file, BuildFiles::readCommands))
                .orElse(Map.of()));
  }

  private Setup setUp(Place place) {
    Settings settings = settings(place.folder());
    Integer wanted = flags.release() != null ? flags.release() : settings.release();
    List<Path> dirs = new ArrayList<>();
    flags.includeDirs().forEach(dir -> dirs.add(Sources.canonical(dir)));
    dirs.addAll(settings.includeDirs());
    dirs.addAll(place.buildIncludes());
    dirs.add(place.folder());
    LlvmIncludes llvm =
        LlvmIncludes.among(sources, dirs).orElseGet(() -> discover(place.folder(), wanted, dirs));
    dirs.add(llvm.folder());
    backendsFolder(place.folder(), llvm).ifPresent(dirs::add);
    return new Setup(
        List.copyOf(new LinkedHashSet<>(dirs)),
        Sources.canonical(llvm.folder().resolve("llvm")),
        Objects.requireNonNullElse(wanted, llvm.release()));
  }

  /**
   * The {@code lib/Target} folder, which LLVM's build searches last and leaves out of its compile
   * commands. A backend that is kept elsewhere is built as part of the checkout that it uses.
   */
  private static Optional<Path> backendsFolder(Path folder, LlvmIncludes llvm) {
    return Folders.upFrom(folder).stream()
        .filter(above -> above.endsWith(BACKENDS))
        .findFirst()
        .or(() -> Optional.of(llvm.folder().resolveSibling(BACKENDS)).filter(Files::isDirectory));
  }

  /** Finds LLVM, and adds the include folder of the enclosing project, such as MLIR's. */
  private LlvmIncludes discover(Path folder, @Nullable Integer wanted, List<Path> dirs) {
    if (flags.builtinIncludes()) {
      return LlvmIncludes.BUILTIN;
    }
    List<Path> enclosing = new ArrayList<>();
    for (Path above : Folders.upFrom(folder)) {
      enclosing.addAll(List.of(above.resolve("include"), above.resolve("llvm/include")));
      if (Files.isDirectory(above.resolve("llvm/Target"))) {
        enclosing.add(above);
      }
    }
    enclosing.stream().filter(Files::isDirectory).findFirst().ifPresent(dirs::add);
    return LlvmIncludes.among(sources, enclosing)
        .or(() -> Installations.choose(sources, installations.get(), wanted))
        .orElse(LlvmIncludes.BUILTIN);
  }
}
