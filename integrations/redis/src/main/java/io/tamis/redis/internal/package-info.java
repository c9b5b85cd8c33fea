/** A journal in Redis, for any client. It is for our own modules, and is not API. Start at {@code RedisStore}. */
@NullMarked
package io.tamis.redis.internal;

import org.jspecify.annotations.NullMarked;
