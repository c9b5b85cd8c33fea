/**
 * Answers "which filter should I use?": {@link io.tamis.bench.advice.Planner} from the providers' models, and {@link
 * io.tamis.bench.advice.Recommendation} from a run's measurements. Neither knows any variant by name.
 */
@NullMarked
package io.tamis.bench.advice;

import org.jspecify.annotations.NullMarked;
