/** What a journal asks of the place where it is stored. It is for our own modules, and is not API. Start at {@code Store}. */
@NullMarked
package io.tamis.journal.internal;

import org.jspecify.annotations.NullMarked;
