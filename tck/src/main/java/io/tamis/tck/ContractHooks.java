package io.tamis.tck;

import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.MethodLifecycleContext;
import net.jqwik.api.lifecycle.ParameterResolutionContext;
import net.jqwik.api.lifecycle.ResolveParameterHook;
import net.jqwik.api.lifecycle.SkipExecutionHook;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;

/** Hands each property its {@link Subject}, skips those whose {@link Needs} it does not meet, and ends any that hangs. */
final class ContractHooks implements ResolveParameterHook, SkipExecutionHook, AroundTryHook {
    /** The properties tagged "large" take minutes when all is well. */
    private static final int LARGE_PATIENCE_FACTOR = 40;

    @Override
    public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor attempt, List<Object> parameters) {
        boolean large = context.targetMethod().isAnnotationPresent(Tag.class);
        return within(Race.PATIENCE.multipliedBy(large ? LARGE_PATIENCE_FACTOR : 2), attempt, parameters);
    }

    static TryExecutionResult within(Duration patience, TryExecutor attempt, List<Object> parameters) {
        List<TryExecutionResult> result = new ArrayList<>();
        try {
            Race.run(patience, () -> result.add(attempt.execute(parameters)));
            return result.get(0);
        } catch (AssertionError hung) {
            return TryExecutionResult.falsified(hung);
        }
    }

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
            Method property = method.targetMethod();
            Needs own = property.getAnnotation(Needs.class);
            Needs needs = own != null ? own : property.getDeclaringClass().getAnnotation(Needs.class);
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
