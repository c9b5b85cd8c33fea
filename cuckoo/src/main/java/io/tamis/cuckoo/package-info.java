/** A cuckoo filter that deletes, merges and grows. Start at {@link io.tamis.cuckoo.CuckooFilter}. */
@NullMarked
package io.tamis.cuckoo;

import org.jspecify.annotations.NullMarked;
