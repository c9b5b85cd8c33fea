package io.tamis.redis.internal;

import java.util.List;

/**
 * The commands that a journal needs of a Redis client. Each goes to the primary that has the first key. A failure is any
 * unchecked exception, whose causes hold the server's error if there was one.
 */
public interface Client {
    /** Runs a script. Its reply holds byte arrays and Longs. */
    List<?> eval(byte[] source, List<byte[]> keys, List<byte[]> arguments);

    List<?> evalSha(byte[] sha, List<byte[]> keys, List<byte[]> arguments);

    /** Returns the value of a setting, as CONFIG GET has it. */
    String setting(byte[] key, String name);
}
