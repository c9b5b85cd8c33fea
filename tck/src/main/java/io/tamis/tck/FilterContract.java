package io.tamis.tck;

import io.tamis.spi.FilterProvider;
import io.tamis.spi.FilterSpec;
import java.nio.file.Path;
import java.util.Optional;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;

/**
 * Every promise that a filter makes, as a test class to extend.
 *
 * <pre>{@code
 * class CuckooContractTest extends FilterContract {
 *     protected FilterProvider provider() {
 *         return new CuckooProvider();
 *     }
 *
 *     protected Optional<Path> savedFile() {
 *         return Optional.of(Path.of("src/test/resources/format-1/cuckoo.tamis"));
 *     }
 * }
 *
 * class SemiSortedContractTest extends FilterContract {
 *     protected FilterProvider provider() {
 *         return new CuckooProvider();
 *     }
 *
 *     protected FilterSpec customize(FilterSpec spec) {
 *         return spec.withOption("semi-sorted", "true");
 *     }
 * }
 * }</pre>
 *
 * <p>The provider's {@code filterType()} and its plans select the properties; the others are reported as skipped, with
 * the capability they need. Keys and hash secrets are seeded. A sound filter fails the checks of its false-positive
 * rate for at most one seed in a million. Properties that need 1e8 probes or more are tagged {@code large}.
 *
 * <p>Only the protected methods are API. A release may add, rename or tighten the inherited properties.
 */
@AddLifecycleHook(value = ContractHooks.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public abstract class FilterContract
        implements ProviderProperties,
                KeyProperties,
                TypedKeyProperties,
                KeyFormProperties,
                AddIfAbsentProperties,
                AddingProperties,
                RemovingProperties,
                SequenceProperties,
                BuilderProperties,
                ExceptionProperties,
                UpdateProperties,
                SizingProperties,
                RateProperties,
                GrowthProperties,
                ExpiryProperties,
                MergingProperties,
                ClearingProperties,
                ThreadProperties,
                WaitingProperties,
                FileProperties,
                BytesProperties,
                DamageProperties {

    /** For subclasses. */
    protected FilterContract() {}

    /** Returns the provider to test. It need not be registered as a service. */
    protected abstract FilterProvider provider();

    /**
     * Adds options, or {@code withMaxKeys}, to every spec that the properties use. Keep its keys, rate and hasher. Specs
     * come in many sizes, so derive a size from {@code spec.keys()}, which may be 0.
     */
    protected FilterSpec customize(FilterSpec spec) {
        return spec;
    }

    /**
     * Returns whether {@link #customize} pins the shape, as a fixed number of bits or a fixed fingerprint width does.
     * The filter is then held to the rate that its plan states, and no longer to the target.
     */
    protected boolean pinsShape() {
        return false;
    }

    /**
     * Returns a saved filter under version control, which must open and give the same answers for ever. To write it the
     * first time, run the tests with {@code -Dtamis.tck.writeSavedFile}; a file that exists is never replaced.
     */
    protected Optional<Path> savedFile() {
        return Optional.empty();
    }

    final Subject subject() {
        return new Subject(provider(), this::customize, pinsShape(), savedFile());
    }
}
