package dev.handseal.web.substitute;

import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Tells TeaVM which classes to take from this package, in place of ones that need a full JDK. */
public final class Substitutions extends SimpleSubstitutionPolicy {
  @Override
  public void contribute(SubstitutionSink sink) {
    sink.selectClasses(named("org.bouncycastle.crypto.CryptoServicesRegistrar"))
        .replacePackage("org.bouncycastle.crypto", "dev.handseal.web.substitute")
        .simpleNamePrefix("Web");
  }
}
