/**
 * The one reader of key files: lines and tables, in the forms that people save them in. Start with {@link
 * io.tamis.cli.keys.KeyReader}.
 */
@NullMarked
package io.tamis.cli.keys;

import org.jspecify.annotations.NullMarked;
