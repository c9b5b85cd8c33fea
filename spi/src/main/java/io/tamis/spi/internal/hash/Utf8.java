package io.tamis.spi.internal.hash;

/** Encodes a string into an array that exists already, which the JDK can do only through objects made for each call. */
public final class Utf8 {
    /** A character of four bytes takes two {@code char}s. */
    public static final int MAX_BYTES_PER_CHAR = 3;

    private Utf8() {}

    /** Stores the bytes of {@code text.getBytes(UTF_8)} from {@code start} on, and returns the index after the last. */
    public static int encode(String text, byte[] out, int start) {
        int next = 0;
        for (char c; next < text.length() && (c = text.charAt(next)) < 0x80; next++) {
            out[start + next] = (byte) c;
        }
        int end = start + next;
        while (next < text.length()) {
            int point = text.codePointAt(next);
            next += Character.charCount(point);
            if (point < 0x80) {
                out[end++] = (byte) point;
            } else if (Character.MIN_SURROGATE <= point && point <= Character.MAX_SURROGATE) {
                out[end++] = '?';
            } else {
                int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
                out[end++] = (byte) ((0xff80 >> following) | (point >> (6 * following)));
                while (following-- > 0) {
                    out[end++] = (byte) (0x80 | ((point >> (6 * following)) & 0x3f));
                }
            }
        }
        return end;
    }
}
