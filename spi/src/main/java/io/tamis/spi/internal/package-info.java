/** Tuning aids for Tamis's own modules. Not API: anything here may change in any release. */
@NullMarked
package io.tamis.spi.internal;

import org.jspecify.annotations.NullMarked;
