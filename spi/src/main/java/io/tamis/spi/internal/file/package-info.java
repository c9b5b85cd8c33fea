/**
 * Turns a filter into the bytes of its file and back. Start at {@code FileSaver} and {@code FileLoader}; {@code
 * HeaderCodec} and {@code SpecCodec} have the format. Not API.
 */
@NullMarked
package io.tamis.spi.internal.file;

import org.jspecify.annotations.NullMarked;
