package com.example.service;

import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Knows nothing of the filter. */
@Repository
class UserTable {
    private final JdbcClient sql;

    UserTable(JdbcClient sql) {
        this.sql = sql;
    }

    Optional<User> find(String name) {
        return sql.sql("select name, email from users where name = ?")
                .param(name)
                .query(User.class)
                .optional();
    }

    void insert(User user) {
        sql.sql("insert into users values (?, ?)").params(user.name(), user.email()).update();
    }

    boolean delete(String name) {
        return sql.sql("delete from users where name = ?").param(name).update() == 1;
    }

    void forEachName(Consumer<String> names) {
        sql.sql("select name from users").query((RowCallbackHandler) row -> names.accept(row.getString(1)));
    }
}
