/** A rank-and-select quotient filter: it deletes, merges, grows and shrinks, all without the original keys. */
@NullMarked
package io.tamis.quotient;

import org.jspecify.annotations.NullMarked;
