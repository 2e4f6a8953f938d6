package dev.handseal.web.substitute;

import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.ValueType;

/** Bouncy Castle's {@code Strings} finds a line separator with {@code String.format}: 185 KB. */
public final class FormatlessStrings implements ClassHolderTransformer {
  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    if (type.getName().equals("org.bouncycastle.util.Strings")) {
      type.removeMethod(type.getMethod(new MethodDescriptor("<clinit>", ValueType.VOID)));
    }
  }
}
