/** The binary fuse filter, for sets that are built once and then only read. See {@link io.tamis.fuse.FuseFilter}. */
@NullMarked
package io.tamis.fuse;

import org.jspecify.annotations.NullMarked;
