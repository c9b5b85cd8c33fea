package io.tamis.cli.keys;

import io.tamis.spi.KeyForm;

/** How a text in a file becomes a key. All that ask a filter must do what its builder did. */
public record KeySyntax(KeyType type, KeyForm form) {}
