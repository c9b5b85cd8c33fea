package io.tamis.spi;

/**
 * An add or a merge did not fit. The filter keeps every key that it had accepted.
 *
 * <pre>{@code
 * try {
 *     filter.addAll(keys);
 * } catch (FilterFullException full) {
 *     spare.addAll(keys, full.accepted(), keys.length);
 * }
 * }</pre>
 */
public final class FilterFullException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final int accepted;

    /** Reports one refused add or merge. The reason names the variant, the cause and the cure. */
    public FilterFullException(String reason) {
        this(reason, 0);
    }

    /** Reports a batch of which only the first {@code accepted} keys went in. */
    public FilterFullException(String reason, int accepted) {
        super(accepted == 0 ? reason : reason + " The first " + accepted + " keys of the batch were added.");
        this.reason = reason;
        this.accepted = accepted;
    }

    /** Returns how many keys from the start of a batch, or of its range, went in: 0 for a single add or a merge. */
    public int accepted() {
        return accepted;
    }

    /** Returns the cause and the cure: the message without the count of keys that went in. */
    public String reason() {
        return reason;
    }
}
