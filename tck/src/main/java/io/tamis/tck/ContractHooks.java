package io.tamis.tck;

import java.util.Locale;
import java.util.Optional;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.MethodLifecycleContext;
import net.jqwik.api.lifecycle.ParameterResolutionContext;
import net.jqwik.api.lifecycle.ResolveParameterHook;
import net.jqwik.api.lifecycle.SkipExecutionHook;

/** Hands each property its {@link Subject}, and skips those whose {@link Needs} it does not meet. */
final class ContractHooks implements ResolveParameterHook, SkipExecutionHook {

    @Override
    public Optional<ParameterSupplier> resolve(ParameterResolutionContext parameter, LifecycleContext context) {
        if (parameter.typeUsage().isOfType(Subject.class) && context instanceof MethodLifecycleContext method) {
            Subject subject = subjectOf(method);
            return Optional.of(attempt -> subject);
        }
        return Optional.empty();
    }

    @Override
    public SkipResult shouldBeSkipped(LifecycleContext context) {
        if (context instanceof MethodLifecycleContext method) {
            Needs needs = method.targetMethod().getAnnotation(Needs.class);
            for (Capability capability : needs == null ? new Capability[0] : needs.value()) {
                if (!subjectOf(method).has(capability)) {
                    return SkipResult.skip("needs " + capability.name().toLowerCase(Locale.ROOT));
                }
            }
        }
        return SkipResult.doNotSkip();
    }

    private static Subject subjectOf(MethodLifecycleContext method) {
        return ((FilterContract) method.testInstance()).subject();
    }
}
