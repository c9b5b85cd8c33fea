/** The one reader of key files: lines and tables, in the forms that people save them in. */
@NullMarked
package io.tamis.cli.keys;

import org.jspecify.annotations.NullMarked;
