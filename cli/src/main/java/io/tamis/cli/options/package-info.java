/** Options and number spellings that several commands share. */
@NullMarked
package io.tamis.cli.options;

import org.jspecify.annotations.NullMarked;
