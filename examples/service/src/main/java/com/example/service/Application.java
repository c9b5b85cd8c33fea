package com.example.service;

import io.tamis.journal.JournaledFilter;
import io.tamis.spi.FilterGate;
import io.tamis.spi.FilterSpec;
import io.tamis.spi.KeyEncoder;
import io.tamis.spring.SpringJournal;
import java.io.IOException;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** A directory of users that rarely asks its database for a name that nobody has. Any number of instances may run. */
@SpringBootApplication
public class Application {
    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }

    @Bean
    JournaledFilter names(RedisConnectionFactory redis) throws IOException {
        return JournaledFilter.open(SpringJournal.of(redis, "users"), "cuckoo", FilterSpec.of(100_000, 0.01));
    }

    @Bean
    FilterGate<String, User> users(JournaledFilter names, UserTable table) {
        return FilterGate.of(names, KeyEncoder.strings(), table::find).rebuildWhenDue(table::forEachName);
    }
}
