package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How types relate. */
public final class Types {
  public static final Type.ListOf INTS = new Type.ListOf(Type.INT);
  public static final Type.ListOf STRINGS = new Type.ListOf(Type.STRING);

  private Types() {}

  /** Whether every value of one type is a value of another as it stands. */
  public static boolean isA(Type type, Type wanted, World world) {
    if (type == wanted) {
      return true;
    }
    if (type instanceof Type.RecordOf record && wanted instanceof Type.RecordOf target) {
      for (int i = 0; i < target.classes().size(); i++) {
        if (!derives(record, target.classes().get(i), world)) {
          return false;
        }
      }
      return true;
    }
    if (type instanceof Type.ListOf list && wanted instanceof Type.ListOf target) {
      return isA(list.element(), target.element(), world);
    }
    return type.equals(wanted);
  }

  /** Whether a def with this layout has a type. */
  public static boolean isA(Layout layout, Type wanted, World world) {
    if (!(wanted instanceof Type.RecordOf target)) {
      return false;
    }
    for (int i = 0; i < target.classes().size(); i++) {
      if (!derives(layout, target.classes().get(i), world)) {
        return false;
      }
    }
    return true;
  }

  private static boolean derives(Layout layout, String ancestor, World world) {
    return layout.mayGainAncestors()
        ? layout.isA(ancestor, world::completionOf)
        : layout.isA(ancestor);
  }

  private static boolean derives(Type.RecordOf type, String ancestor, World world) {
    List<String> classes = type.classes();
    if (classes.contains(ancestor)) {
      return true;
    }
    for (int i = 0; i < classes.size(); i++) {
      if (derives(world.layoutOf(classes.get(i)), ancestor, world)) {
        return true;
      }
    }
    return false;
  }

  /** Whether values of one type may stand for another, perhaps only some of them. */
  public static boolean converts(Type type, Type wanted, World world) {
    if (type instanceof Type.ListOf list && wanted instanceof Type.ListOf target) {
      return converts(list.element(), target.element(), world);
    }
    if (isNumeric(type) && isNumeric(wanted)) {
      return type == Type.INT || wanted == Type.INT || widthOf(type) == widthOf(wanted);
    }
    return isA(type, wanted, world);
  }

  public static boolean isNumeric(@Nullable Type type) {
    return type == Type.INT || type == Type.BIT || type instanceof Type.Bits;
  }

  private static int widthOf(Type bitOrBits) {
    return bitOrBits instanceof Type.Bits bits ? bits.width() : 1;
  }

  /** The type that can hold values of both; of two that convert both ways, the second. */
  public static @Nullable Type common(Type first, Type second, World world) {
    if (first.equals(second)) {
      return first;
    }
    if (first instanceof Type.RecordOf a && second instanceof Type.RecordOf b) {
      List<String> shared = new ArrayList<>();
      collectShared(a, b, shared, world);
      Collections.sort(shared);
      return new Type.RecordOf(List.copyOf(shared));
    }
    if (converts(first, second, world)) {
      return second;
    }
    if (converts(second, first, world)) {
      return first;
    }
    if (first instanceof Type.ListOf a && second instanceof Type.ListOf b) {
      Type element = common(a.element(), b.element(), world);
      return element == null ? null : new Type.ListOf(element);
    }
    return null;
  }

  private static void collectShared(
      Type.RecordOf from, Type.RecordOf other, List<String> shared, World world) {
    for (String className : from.classes()) {
      world.spend(1);
      if (derives(other, className, world)) {
        shared.add(className);
      } else {
        collectShared(world.layoutOf(className).type(), other, shared, world);
      }
    }
  }
}
