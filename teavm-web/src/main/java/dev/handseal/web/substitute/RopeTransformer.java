package dev.handseal.web.substitute;

import java.util.List;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;

/**
 * Rebuilds {@code StringBuilder} on {@link Rope}. Only what a rope can do is left, so code that
 * wants more, such as a {@code double} as text, fails to compile.
 */
public final class RopeTransformer implements ClassHolderTransformer {
  private static final String ROPE = Rope.class.getName();

  @Override
  public void transformClass(ClassHolder builder, ClassHolderTransformerContext context) {
    if (!builder.getName().equals("java.lang.StringBuilder")) {
      return;
    }
    List.copyOf(builder.getMethods()).forEach(builder::removeMethod);
    builder.getInterfaces().clear();
    builder.setParent(ROPE);
    ValueType rope = ValueType.object(ROPE);
    ValueType self = ValueType.object(builder.getName());

    ProgramEmitter code = method(builder, context, "<init>", ValueType.VOID);
    code.var(0, rope).invokeSpecial(new MethodReference(ROPE, "<init>", ValueType.VOID));
    code.exit();

    for (Class<?> type : List.of(String.class, Object.class, char.class, int.class)) {
      ValueType more = ValueType.parse(type);
      ProgramEmitter append = method(builder, context, "append", more, self);
      ValueEmitter receiver = append.var(0, rope);
      receiver.invokeSpecial(
          new MethodReference(ROPE, "add", more, ValueType.VOID), append.var(1, more));
      receiver.returnValue();
    }
  }

  private static ProgramEmitter method(
      ClassHolder owner,
      ClassHolderTransformerContext context,
      String name,
      ValueType... signature) {
    MethodHolder method = new MethodHolder(name, signature);
    owner.addMethod(method);
    return ProgramEmitter.create(method, context.getHierarchy());
  }
}
