/** Other libraries' filters and two exact sets, each driven through its own public API. */
@NullMarked
package io.tamis.bench.peers;

import org.jspecify.annotations.NullMarked;
