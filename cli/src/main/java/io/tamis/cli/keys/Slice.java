package io.tamis.cli.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Some bytes of UTF-8 in a reader's buffer. They are valid until the reader moves on. */
public final class Slice {
    byte[] bytes = {};
    int start;
    int end;

    Slice set(byte[] newBytes, int newStart, int newEnd) {
        // Storing a reference costs a memory fence under G1, and for most keys it is the same one.
        if (bytes != newBytes) {
            bytes = newBytes;
        }
        start = newStart;
        end = newEnd;
        return this;
    }

    Slice set(byte[] whole) {
        return set(whole, 0, whole.length);
    }

    /** Leaves out ASCII's spaces at both ends. */
    Slice trim() {
        while (start < end && isSpace(bytes[start])) {
            start++;
        }
        while (start < end && isSpace(bytes[end - 1])) {
            end--;
        }
        return this;
    }

    static boolean isSpace(int ascii) {
        return ascii <= ' ' && (ascii == ' ' || (ascii >= '\t' && ascii <= '\r'));
    }

    /** The number that these bytes spell, which may have overflowed, or -1 if one of them is no digit. */
    public long digits() {
        long number = 0;
        for (int i = start; i < end; i++) {
            if (bytes[i] < '0' || bytes[i] > '9') {
                return -1;
            }
            number = 10 * number + bytes[i] - '0';
        }
        return number;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return start;
    }

    public int length() {
        return end - start;
    }

    @Override
    public String toString() {
        return new String(bytes, start, end - start, UTF_8);
    }
}
