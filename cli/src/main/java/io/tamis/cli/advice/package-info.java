/** The commands that advise without measuring: {@code plan} and {@code report}. */
@NullMarked
package io.tamis.cli.advice;

import org.jspecify.annotations.NullMarked;
