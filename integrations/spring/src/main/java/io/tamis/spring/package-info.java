/**
 * Fits gates and journaled filters into Spring Boot 3.5 and 4. {@link io.tamis.spring.SpringJournal} is all that an
 * application calls. The rest works by being on the class path.
 */
@NullMarked
package io.tamis.spring;

import org.jspecify.annotations.NullMarked;
