package dev.tdlens.compiler.isel.global;

import static dev.tdlens.compiler.isel.global.mir.GenericSignature.INPUTS;
import static dev.tdlens.compiler.isel.global.mir.GenericSignature.RESULTS;

import dev.tdlens.compiler.isel.global.mir.GenericMatch;
import dev.tdlens.compiler.isel.global.mir.GenericOperand;
import dev.tdlens.compiler.isel.global.mir.GenericSignature;
import dev.tdlens.compiler.isel.global.mir.GenericTest;
import dev.tdlens.compiler.isel.global.mir.GenericTest.Kind;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.ImportTrait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads one entry's source as generic MIR. It goes on past a missing declaration as though that
 * were there, so that the author learns of all of them at once.
 */
final class SourceImport {
  /** The instructions whose one input is part of them, and is not written in a pattern. */
  private static final Set<String> WITH_HIDDEN_INPUT =
      Set.of(GenericMatch.CONSTANT, "G_FCONSTANT", "G_FRAME_INDEX");

  /**
   * Where an operand stands.
   *
   * @param user the generic instruction; none if the node has no equivalent
   */
  private record Slot(String path, @Nullable Def user, boolean pointer, boolean immediate) {}

  private final Importer importer;
  private final PointerCasts pointers;
  private final List<Skip> skips;
  private final Map<String, GenericOperand> operands = new HashMap<>();
  private final Set<String> instructions = new HashSet<>();

  /** For each name that a complex operand binds, that operand's key. */
  private final Map<String, String> parts = new HashMap<>();

  /** How many operands a {@code GISelPredicateCode} is still to be given. */
  private int awaited;

  private @Nullable PatternNode root;

  SourceImport(Importer importer, PointerCasts pointers, List<Skip> skips) {
    this.pointers = pointers;
    this.importer = importer;
    this.skips = skips;
  }

  /** Whether the source has given a name to an operand. */
  boolean bindsOperand(String name) {
    return operands.containsKey(name);
  }

  /** Whether the source has given a name to an instruction, such as a {@code G_CONSTANT}. */
  boolean bindsInstruction(String name) {
    return instructions.contains(name);
  }

  boolean bindsAtRoot(@Nullable String name) {
    return root != null
        && root.children().stream().anyMatch(child -> Objects.equals(child.name(), name));
  }

  /** Whether a name is that of one value of a complex operand. */
  boolean bindsPart(String name) {
    return parts.containsKey(name);
  }

  GenericMatch root(PatternNode node) {
    root = node;
    if (node.symbol() instanceof Symbol.Literal literal) {
      List<GenericOperand> all = results(node, null, "");
      List<GenericTest> value = List.of(new GenericTest(Kind.LITERAL, "" + literal.value()));
      all.add(bind(node.name(), new GenericOperand(node.name(), ".1", value, null, null)));
      return new GenericMatch(GenericMatch.CONSTANT, null, testsOf(node, null), all, 1);
    } else if (!(node.symbol() instanceof SdNode)) {
      throw new Skip.Stop(SkipReason.ROOT_WITHOUT_OPCODE, node, Importer.nameOf(node));
    }
    return instruction(node, "");
  }

  private GenericMatch instruction(PatternNode node, String path) {
    Def operator = Objects.requireNonNull(node.def());
    Def equivalent = importer.equivalents().of(operator);
    Def generic = equivalent == null ? null : GenericOpcodes.choose(equivalent, node);
    if (generic == null) {
      skips.add(Skip.forWantOf(SkipReason.NO_NODE_EQUIVALENT, node, operator));
    }
    if (node.name() != null) {
      instructions.add(node.name());
    }
    String opcode = (generic == null ? operator : generic).label();
    List<GenericOperand> all = results(node, generic, path);
    List<GenericTest> tests = testsOf(node, equivalent);
    boolean namesBlock = opcode.equals("G_BLOCK_ADDR") && importer.has(ImportTrait.BLOCK_ADDRESSES);
    if (namesBlock || WITH_HIDDEN_INPUT.contains(opcode)) {
      GenericOperand hidden = new GenericOperand(node.name(), path + ".1", List.of(), null, null);
      all.add(namesBlock ? bind(node.name(), hidden) : hidden);
    } else {
      addInputs(node, generic, path, all);
    }
    return new GenericMatch(opcode, generic, tests, all, node.typeCount());
  }

  private List<GenericOperand> results(PatternNode node, @Nullable Def generic, String path) {
    List<GenericOperand> results = new ArrayList<>();
    for (int i = 0; i < node.typeCount(); i++) {
      boolean pointer = GenericSignature.isPointer(GenericSignature.operand(generic, RESULTS, i));
      Slot slot = new Slot(path + "." + i, generic, pointer, false);
      if (node.isLeaf()) {
        LowLevelTypes.require(node, i);
      }
      results.add(new GenericOperand(null, slot.path, typeTests(node, i, slot), null, null));
    }
    return results;
  }

  private List<GenericTest> testsOf(PatternNode node, @Nullable Def equivalent) {
    List<GenericTest> tests = new ArrayList<>();
    if (equivalent != null && equivalent.find("CheckMMOIsNonAtomic") == BitValue.ONE) {
      tests.add(new GenericTest(Kind.ORDERING, "not atomic"));
    } else if (equivalent != null && equivalent.find("CheckMMOIsAtomic") == BitValue.ONE) {
      tests.add(new GenericTest(Kind.ORDERING, "atomic"));
    }
    for (PredicateCall call : node.predicates()) {
      NodePredicate predicate = call.predicate();
      if (!FragmentTests.add(predicate, node, equivalent, tests)) {
        boolean constant = node.is("imm") || node.is("fpimm");
        SkipReason reason = constant ? SkipReason.CONSTANT_PREDICATE : SkipReason.NO_PREDICATE_CODE;
        skips.add(Skip.forWantOf(reason, node, predicate.def()));
      } else if (predicate.operands() != null && FragmentTests.hasCode(predicate)) {
        awaited = predicate.operands().size();
      }
    }
    return tests;
  }

  private void addInputs(
      PatternNode node, @Nullable Def generic, String path, List<GenericOperand> all) {
    String opcode = generic == null ? "" : generic.name();
    int count = node.childCount();
    PatternNode last = count == 0 ? node : node.child(count - 1);
    if ((opcode.equals("G_ICMP") || opcode.equals("G_FCMP")) && last.isLeaf()) {
      all.add(comparison(last, opcode.equals("G_ICMP"), path + "." + all.size()));
      count--;
    } else if (opcode.matches("G_FPTO[SU]I_SAT") && importer.has(ImportTrait.SATURATION_BY_TYPE)) {
      if (!last.is(Atom.Kind.VALUE_TYPE) || widthOf(last) != node.type(0).scalar().bits()) {
        throw new Skip.Stop(SkipReason.NARROW_SATURATION, last, Importer.nameOf(last));
      }
      count--;
    }
    Intrinsic called = opcode.startsWith("G_INTRINSIC") ? node.intrinsic() : null;
    if (called == null && opcode.matches("G_INTRINSIC(_CONVERGENT)?(_W_SIDE_EFFECTS)?")) {
      throw new Skip.Stop(SkipReason.NO_INTRINSIC, node, Importer.nameOf(node));
    }
    for (int i = 0; i < count; i++) {
      String place = path + "." + all.size();
      if (called != null && i == 0) {
        GenericTest id = new GenericTest(Kind.INTRINSIC, Intrinsic.irName(called.def()));
        all.add(new GenericOperand(null, place, List.of(id), null, null));
        continue;
      }
      Def declared = GenericSignature.operand(generic, INPUTS, i);
      boolean pointer =
          GenericSignature.isPointer(declared)
              || (called != null && GenericSignature.takesPointer(called, i - 1));
      boolean immediate =
          GenericSignature.isImmediate(declared)
              || (called != null && called.immediates().contains(i - 1));
      all.add(input(node.child(i), new Slot(place, generic, pointer, immediate)));
    }
  }

  private GenericOperand comparison(PatternNode code, boolean integer, String path) {
    Def def = code.is(Atom.Kind.CONDITION_CODE) ? code.def() : null;
    String predicate = def == null ? "" : def.string(integer ? "ICmpPredicate" : "FCmpPredicate");
    if (predicate.isEmpty()) {
      throw new Skip.Stop(SkipReason.NO_COMPARISON, code, Importer.nameOf(code));
    }
    List<GenericTest> tests = List.of(new GenericTest(Kind.COMPARISON, predicate));
    return bind(code.name(), new GenericOperand(code.name(), path, tests, null, null));
  }

  private GenericOperand input(PatternNode node, Slot slot) {
    String key = keyOf(node);
    GenericOperand first = key == null ? null : operands.get(key);
    if (first != null) {
      List<GenericTest> same = List.of(new GenericTest(Kind.SAME_AS, first.path()));
      return new GenericOperand(node.name(), slot.path, same, null, first);
    } else if (node.typeCount() != 1) {
      throw new Skip.Stop(SkipReason.SEVERAL_VALUES, node, Importer.nameOf(node));
    }
    List<GenericTest> tests = testsOutsideRegister(node);
    GenericMatch definedBy = null;
    if (tests.isEmpty()) {
      tests.addAll(slot.immediate ? List.of() : typeTests(node, 0, slot));
      if (awaited > 0 && !node.scopedNames().isEmpty()) {
        awaited--;
        tests.add(new GenericTest(Kind.PASSED_TO_CODE, node.scopedNames().get(0).name()));
      }
      definedBy =
          node.symbol() instanceof SdNode && !node.isLeaf()
              ? instruction(node, slot.path)
              : splat(node, slot);
      if (definedBy != null) {
        tests.add(new GenericTest(Kind.DEFINED_BY, definedBy.opcode()));
      } else {
        addValueTests(node, slot, tests);
      }
    }
    return bind(key, new GenericOperand(node.name(), slot.path, tests, definedBy, null));
  }

  /** Operands with one key must be equal. A complex operator goes by the names that it binds. */
  private static @Nullable String keyOf(PatternNode node) {
    if (node.isLeaf() || !(node.symbol() instanceof ComplexPattern complex)) {
      return node.name();
    }
    return node.children().stream()
        .map(part -> Objects.requireNonNullElse(part.name(), ""))
        .collect(Collectors.joining(", ", complex.name() + "(", ")"));
  }

  private GenericOperand bind(@Nullable String key, GenericOperand operand) {
    if (key != null) {
      operands.putIfAbsent(key, operand);
    }
    return operand;
  }

  /** The tests of a block, an immediate or a width; none for a value in a register. */
  private static List<GenericTest> testsOutsideRegister(PatternNode node) {
    List<GenericTest> tests = new ArrayList<>();
    if (node.is("bb")) {
      tests.add(new GenericTest(Kind.BLOCK, ""));
    } else if (node.is("timm")) {
      tests.add(new GenericTest(Kind.IS_IMMEDIATE, ""));
      for (PredicateCall call : node.predicates()) {
        if (FragmentTests.isOnImmediate(call.predicate())) {
          FragmentTests.add(call.predicate(), node, null, tests);
        }
      }
    } else if (node.is(Atom.Kind.VALUE_TYPE) && node.name() == null) {
      tests.add(new GenericTest(Kind.LITERAL, "" + widthOf(node)));
    }
    return tests;
  }

  /** The bits of a lane of the type that a leaf names. */
  private static int widthOf(PatternNode typeLeaf) {
    ValueType type = ((Atom) typeLeaf.symbol()).types().single();
    return type == null ? 0 : type.scalar().bits();
  }

  private List<GenericTest> typeTests(PatternNode node, int value, Slot slot) {
    ValueType type = node.type(value);
    if (slot.pointer && (type.isPointer() || type.is("cPTR"))) {
      return List.of(new GenericTest(Kind.ANY_POINTER, "ptr"));
    } else if (slot.user == null && !LowLevelTypes.exists(type)) {
      // The equivalent that is yet to be declared may take a pointer or an immediate here.
      return List.of(new GenericTest(Kind.TYPE, type.name()));
    } else if (type.is("Metadata") && importer.has(ImportTrait.METADATA_OPERANDS)) {
      return List.of();
    }
    LowLevelTypes.require(node, value);
    if (slot.pointer) {
      return List.of(new GenericTest(Kind.ANY_POINTER, "ptr" + type.bits()));
    }
    Long space = pointers.spaceOf(node == root ? PointerCasts.ROOT : node.name());
    return List.of(
        new GenericTest(
            Kind.TYPE, space != null ? "p" + space : importer.types().spell(type, slot.user)));
  }

  private @Nullable GenericMatch splat(PatternNode node, Slot slot) {
    boolean ones = node.is(Atom.Kind.ALL_ONES);
    if (!node.predicates().isEmpty() || !(ones || node.is(Atom.Kind.ALL_ZEROS))) {
      return null;
    }
    GenericTest lanes = new GenericTest(Kind.SPLAT, ones ? "all ones" : "all zeros");
    List<GenericOperand> result = results(node, null, slot.path);
    return new GenericMatch("G_BUILD_VECTOR", null, List.of(lanes), result, 1);
  }

  /** Adds what is asked of a value that no instruction of the pattern defines. */
  private void addValueTests(PatternNode node, Slot slot, List<GenericTest> tests) {
    RegisterClass declared = importer.classes().ofAnyMode(node.def());
    if (node.isLeaf() && !node.predicates().isEmpty()) {
      node.predicates().forEach(call -> tests.add(leafTest(node, call.predicate().def())));
    } else if (node.symbol() instanceof ComplexPattern complex) {
      tests.add(complexTest(node, complex.def()));
    } else if (node.symbol() instanceof Symbol.Literal literal) {
      Kind kind = slot.immediate ? Kind.LITERAL : Kind.CONSTANT;
      tests.add(new GenericTest(kind, "" + literal.value()));
    } else if (declared != null) {
      tests.add(GenericTest.ofBank(declared));
    } else if (node.is(Atom.Kind.REGISTER)) {
      tests.add(GenericTest.ofBank(importer.classes().ofRegister(node)));
    } else if (slot.user == null && node.is(Atom.Kind.CONDITION_CODE)) {
      tests.add(new GenericTest(Kind.COMPARISON, Importer.nameOf(node)));
    } else if (!node.is(Atom.Kind.VALUE_TYPE) && !node.is(Atom.Kind.SOURCE_VALUE)) {
      throw new Skip.Stop(SkipReason.UNMATCHABLE_LEAF, node, node);
    }
  }

  private GenericTest leafTest(PatternNode node, Def fragment) {
    Value code = fragment.find("GISelLeafPredicateCode");
    if (code == null) {
      throw new Skip.Stop(SkipReason.LEAF_PREDICATE, node, fragment.label());
    } else if (!(code instanceof StringValue)) {
      skips.add(Skip.forWantOf(SkipReason.NO_LEAF_PREDICATE_CODE, node, fragment));
    }
    return new GenericTest(Kind.OPERAND_CODE, fragment.label());
  }

  private GenericTest complexTest(PatternNode node, Def complex) {
    if (importer.equivalents().of(complex) == null) {
      skips.add(Skip.forWantOf(SkipReason.NO_COMPLEX_EQUIVALENT, node, complex));
    }
    String key = node.isLeaf() ? complex.label() : Objects.requireNonNull(keyOf(node));
    for (PatternNode part : node.children()) {
      String name = part.name();
      if (name != null && !parts.computeIfAbsent(name, unbound -> key).equals(key)) {
        throw new Skip.Stop(SkipReason.SHARED_COMPLEX_OPERAND, part, name);
      }
    }
    return new GenericTest(Kind.COMPLEX, complex.label());
  }
}
