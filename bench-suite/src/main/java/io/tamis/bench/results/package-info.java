/** What a run found, as plain data: the shape of {@code results.json}, from which every output is drawn. */
@NullMarked
package io.tamis.bench.results;

import org.jspecify.annotations.NullMarked;
